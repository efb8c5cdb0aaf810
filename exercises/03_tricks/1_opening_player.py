# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.opening_player, task=Text(rules.opening_player.__doc__), cases=lambda chance: [(situations.hands(chance),) for _ in range(20)], result=results.SEAT)
