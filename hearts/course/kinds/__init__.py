"""The kinds of exercise that are more than a function and its result."""
