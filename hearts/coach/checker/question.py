"""All that the running of an answer is given: the question without its solution, and the answer's text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from hearts.coach.course.given import Given


class Question(NamedTuple):
    """An exercise, without its model answer and without the right results."""

    name: str
    parameters: Sequence[str] | None  # None if only lines of console say how to call it.
    observe: Callable[..., Any] | None
    may_change_arguments: bool
    seconds: float
    forbid: Sequence[str]
    given: Given = Given()
    exercises: Mapping[str, str] = {}  # The module of `my_hearts` for each exercise of the course.
    lend: Callable[[str], Any] = str  # A card's name, or an earlier exercise's, gives the kit's own.
    cases: Sequence[tuple[Any, ...]] = ()
    draws: int = 1  # How many seeds gave the cases. Each brings its `seconds`.
    afresh: bool = False


class Script(NamedTuple):
    """An answer, ready to run."""

    code: str  # The trial calls are left blank, so that line numbers still hold.
    modules: Mapping[str, str]  # The text of each of the learner's modules that it imports.
    given: Sequence[str]  # The names that it may use without an import.
    uses: Sequence[str]  # Those that it does use.
    own: Mapping[str, str]  # The given names that come from one of the `modules`, and not from the kit.
    may_open_files: bool


def filename(name: str) -> str:
    return f"<answer {name}>"
