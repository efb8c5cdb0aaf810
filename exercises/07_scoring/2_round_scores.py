# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.round_scores, task=Text(rules.round_scores.__doc__), cases=lambda chance: [(situations.taken(chance, *p), 'add') for p in ((), ('',))], result=results.NUMBERS)
