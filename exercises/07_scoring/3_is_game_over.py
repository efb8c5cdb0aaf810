# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.is_game_over, task=Text(rules.is_game_over.__doc__), cases=lambda chance: [([n, 0, 5, 9], 100) for n in (90, 100, 110)], result=results.TRUTH)
