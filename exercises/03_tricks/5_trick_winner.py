# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.trick_winner, task=Text(rules.trick_winner.__doc__), cases=lambda chance: [(v.trick + v.legal[:1], v.leader) for v in situations.turns(chance, 3) if len(v.trick) == 3], result=results.SEAT)
