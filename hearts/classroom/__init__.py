"""The classroom: from a pile of copies to marks and feedback. docs/grading.md is the reference."""
