# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.deal, task=Text(rules.deal.__doc__), cases=lambda chance: [(situations.shuffled_deck(chance),) for _ in range(5)], result=results.HANDS)
