# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.follow_suit, task=Text(rules.follow_suit.__doc__), cases=lambda chance: [(v.hand, v.trick) for v in situations.turns(chance, 3) if v.trick], result=results.CARDS)
