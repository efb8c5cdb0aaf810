# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.winners, task=Text(rules.winners.__doc__), cases=lambda chance: [([n, 5, 5, 100],) for n in (1, 5, 9)], result=results.SEATS)
