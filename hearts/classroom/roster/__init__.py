"""Who is in the class: lists of names, Moodle's worksheet, and telling when two names are one learner's."""
