"""All that an exercise file imports, beside the public API. docs/exercises.md shows how to write one."""

from importlib import import_module
from types import ModuleType

from hearts.course import result_types as results
from hearts.course import situations
from hearts.course.catalogue import exercise as earlier_exercise
from hearts.course.catalogue import model as earlier
from hearts.course.exercise import Exercise, Prediction, Text
from hearts.course.values import plain

__all__ = ["Exercise", "Prediction", "Text", "earlier", "earlier_exercise", "plain", "results", "situations"]
KINDS = ("bots", "bug_hunts", "dataframes", "game_loops", "searches")


def __getattr__(name: str) -> ModuleType:
    """A kind is imported when it is asked for, since `bots` needs NumPy."""
    if name not in KINDS:
        raise AttributeError(name)
    return import_module(f"hearts.course.kinds.{name}")
