"""What lives in a notebook: the lesson, `%%exercise`, help, predictions, and the lesson's table."""

from pathlib import Path
from typing import TYPE_CHECKING

from hearts.workspace.package import borrow

if TYPE_CHECKING:
    from hearts.coach.lesson import Lesson

__all__ = ["borrow", "start"]


def start(lesson: str | Path, language: str | None = None, answers: bool = True) -> "Lesson":
    """Begin a lesson in a notebook: `start("01", "en")`, or the path of a teacher's exercise file or folder.

    With `answers=False`, help stops short of the model answer.
    """
    from hearts.coach.lesson import Lesson  # Checking outside a notebook must not load IPython.

    return Lesson(lesson, language, answers)
