"""Grading into a folder that holds results already: the teacher's marks stay, and late submissions join the class."""
