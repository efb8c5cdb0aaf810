# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.is_valid_pass, task=Text(rules.is_valid_pass.__doc__), cases=lambda chance: [(h, h[:n]) for n, h in enumerate(situations.hands(chance), 1)], result=results.TRUTH)
