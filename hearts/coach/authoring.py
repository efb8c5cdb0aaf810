"""All that an exercise file imports. docs/exercises.md shows how to write one."""

from hearts.coach import results, situations
from hearts.coach.catalogue import model as earlier
from hearts.coach.exercise import Exercise, Prediction, Text

__all__ = ["Exercise", "Prediction", "Text", "earlier", "results", "situations"]
