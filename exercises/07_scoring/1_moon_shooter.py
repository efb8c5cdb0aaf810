# PLACEHOLDER: replace this whole file.
from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations

exercise = Exercise(rules.moon_shooter, task=Text(rules.moon_shooter.__doc__), cases=lambda chance: [(situations.taken(chance, *p),) for p in ((), ('',))], result=results.SEAT_OR_NONE)
