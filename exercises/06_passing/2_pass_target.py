# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.pass_target, task=Text(rules.pass_target.__doc__), cases=lambda chance: [(s, d) for s in range(4) for d in ('left', 'right', 'across', 'none')], result=results.SEAT)
