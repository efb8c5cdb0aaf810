# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.count_points, task=Text(rules.count_points.__doc__), cases=lambda chance: [(v.hand,) for v in situations.turns(chance, 3)], result=results.WHOLE_NUMBER)
