# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.new_deck, task=Text(rules.new_deck.__doc__), cases=lambda chance: [(), (), ()], result=results.CARDS)
