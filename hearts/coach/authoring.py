"""All that an exercise file imports. docs/exercises.md shows how to write one."""

from hearts.course import result_types as results
from hearts.course import situations
from hearts.course.catalogue import model as earlier
from hearts.course.exercise import Exercise, Prediction, Text

__all__ = ["Exercise", "Prediction", "Text", "earlier", "results", "situations"]
