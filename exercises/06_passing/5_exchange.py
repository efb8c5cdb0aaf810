# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.exchange, task=Text(rules.exchange.__doc__), cases=lambda chance: [(h, [x[:3] for x in h], 'left') for h in [situations.hands(chance)]], result=results.HANDS)
