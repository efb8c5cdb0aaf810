# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.pass_direction, task=Text(rules.pass_direction.__doc__), cases=lambda chance: [(n,) for n in range(1, 12)], result=results.WORD)
