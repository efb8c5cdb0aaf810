"""What came of running an answer, as plain data that can come back from a sandbox."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from hearts.coach.checker.evidence import Evidence
from hearts.coach.course.values import decode, encode

if TYPE_CHECKING:
    from hearts.coach.checker.mending.mend import Mend

PRINTED = 800  # Letters kept of what one case prints.


class Halt(StrEnum):
    """The kinds of crash that are not exceptions: the answer was stopped, or could not be called."""

    LOOP, SLOW, FLOOD, INPUT, EXIT, KILLED = "loop", "slow", "flood", "input", "exit", "killed"
    WRONG_NAME, WRONG_PARAMETERS = "name", "parameters"
    BODY_AT_MARGIN = "margin"
    BORROWED = "borrowed"  # It called a function that it is not lent.
    NOT_RUN = "not_run"  # The sandbox cannot run this exercise, whatever the answer.


class Crash(NamedTuple):
    """`line` is the learner's own."""

    kind: Halt | str  # Or the name of an exception.
    detail: str = ""
    line: int = 0
    inside: str = ""  # The earlier exercise, called from that line, in which it happened.
    span: tuple[int, ...] = ()  # Lines and columns of the code that raised, if that code is the learner's own.
    meant: str = ""  # For an unknown name: another, which was seen to get past the error.
    received: tuple[str, ...] = ()  # The types of the arguments that `inside` was given.

    @property
    def is_runaway(self) -> bool:
        """Whether another case would only waste as much time again."""
        return self.kind in (*Halt, "RecursionError", "MemoryError") and self.kind != Halt.BODY_AT_MARGIN


class Outcome(NamedTuple):
    """What came of one case."""

    value: Any = None
    crash: Crash | None = None
    printed: str = ""  # The start of it.
    changed: bool = False  # An argument is no longer what it was.
    # What each command of a console raised. It may be right to, so only `running`, which knows, makes it the `crash`.
    raised: tuple[Crash | None, ...] = ()

    def to_json(self) -> list[Any]:
        return [encode(self.value), *self[1:]]

    @classmethod
    def from_json(cls, data: Any) -> "Outcome":
        value, crash, printed, changed, raised = data
        return cls(decode(value), _crash(crash), str(printed)[:PRINTED], bool(changed), tuple(map(_crash, raised)))


def _crash(parts: Any) -> Crash | None:
    if not parts:
        return None
    kind, detail, line, inside, span, meant, received = parts
    span, received = tuple(map(int, span)), tuple(map(str, received))
    return Crash(str(kind), str(detail), int(line), str(inside), span, str(meant), received)


@dataclass
class Trial:
    """What an answer did. `outcomes` follows the cases, and ends early if the answer had to be stopped."""

    crash: Crash | None = None  # The answer could not even be called.
    outcomes: list[Outcome] = field(default_factory=list)
    borrowed: bool = False
    forbidden: tuple[int, str] | None = None  # The line, and the forbidden word that was used there.
    leaves_loop: bool = False  # A loop never got to its second turn.
    recurses: bool = False  # Looked for only where loops are forbidden.
    # The rest is filled in by `examining`.
    remembers: int | None = None  # A case that is right on its own, and wrong after the others.
    evidence: Evidence = field(default_factory=Evidence)
    mend: "Mend | None" = None

    def to_json(self) -> list[Any]:
        outcomes = [outcome.to_json() for outcome in self.outcomes]
        return [self.crash, outcomes, self.borrowed, self.forbidden, self.leaves_loop, self.recurses]

    @classmethod
    def from_json(cls, data: Any) -> "Trial":
        """What another process says of a run. It may have sent anything, so any error may come of it."""
        crash, outcomes, borrowed, use, leaves_loop, recurses = data
        forbidden = (int(use[0]), str(use[1])) if use else None
        outcomes = list(map(Outcome.from_json, outcomes))
        return cls(_crash(crash), outcomes, bool(borrowed), forbidden, bool(leaves_loop), bool(recurses))
