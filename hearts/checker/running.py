"""Running an answer on the cases. This is the only step that runs a learner's code, so it can be done elsewhere."""

import ast
import inspect
import random
import re
import statistics
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from hearts.checker import names
from hearts.checker.evidence import Evidence
from hearts.checker.guard import Guard, Stop, compile_guarded
from hearts.checker.mending.mend import Mend
from hearts.course import catalogue, slicing
from hearts.course.answers import Answer
from hearts.course.exercise import Case, Exercise
from hearts.course.values import decode, encode, fresh, unchanged

SEEDS = (0,)  # The cases that a learner sees. Marking adds other seeds.
PRINTED = 800  # Letters kept of what one case prints.
REACHES_OUT = re.compile(r"\b(import|eval|exec|globals|vars|getattr|__\w+__)\b")


class Halt(StrEnum):
    """The kinds of crash that are not exceptions: the answer was stopped, or could not be called."""

    LOOP, SLOW, FLOOD, INPUT, EXIT, KILLED = "loop", "slow", "flood", "input", "exit", "killed"
    WRONG_NAME, WRONG_PARAMETERS = "name", "parameters"
    BODY_AT_MARGIN = "margin"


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


@dataclass
class Trial:
    """What an answer did. `outcomes` follows the cases, and ends early if the answer had to be stopped."""

    crash: Crash | None = None  # The answer could not even be called.
    outcomes: list[Outcome] = field(default_factory=list)
    borrowed: bool = False
    remembers: int | None = None  # A case that is right on its own, and wrong after the others.
    leaves_loop: bool = False  # A loop never got to its second turn.
    evidence: Evidence = field(default_factory=Evidence)  # This and the next are filled in by `examining`.
    mend: Mend | None = None

    def to_json(self) -> dict[str, Any]:
        outcomes = [[encode(value), *rest] for value, *rest in self.outcomes]
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        return {**parts, "outcomes": outcomes, "evidence": self.evidence.to_json()}

    @classmethod
    def from_json(cls, data: Any) -> "Trial":
        """Read what another process sent. Raises ValueError if it is not a trial."""

        def crash(parts: Any) -> Crash | None:
            if not parts:
                return None
            kind, detail, line, inside, span, meant, received = parts
            span, received = tuple(map(int, span)), tuple(map(str, received))
            return Crash(str(kind), str(detail), int(line), str(inside), span, str(meant), received)

        try:
            outcomes = [Outcome(decode(v), crash(c), str(p)[:PRINTED], bool(ch)) for v, c, p, ch in data["outcomes"]]
            evidence, mend = Evidence.from_json(data["evidence"]), data["mend"] and Mend.from_json(data["mend"])
            return cls(
                **{**data, "crash": crash(data["crash"]), "outcomes": outcomes, "evidence": evidence, "mend": mend}
            )
        except (TypeError, LookupError, RecursionError, OverflowError) as error:
            raise ValueError("not a trial") from error


@lru_cache(maxsize=256)
def cases(exercise: Exercise, seeds: Sequence[int] = SEEDS) -> list[tuple[Case, Any]]:
    """Each case, with what the model answer gives on it."""
    first, *others = ([tuple(case) for case in exercise.cases(random.Random(seed))] for seed in seeds)
    found = list(first)
    for draw in others:  # Built cases come back with every seed: once is enough.
        found += [case for n, case in enumerate(draw) if n >= len(first) or not all(map(unchanged, case, first[n]))]
    quiet = Guard(seconds=3600)  # Only to keep what the model prints off the screen.
    return [(case, quiet.call(exercise.expected, case)) for case in found]


def filename(name: str) -> str:
    return f"<answer {name}>"


def load(answer: Answer, guard: Guard, around: Callable[[str], Any] = catalogue.model) -> dict[str, Any]:
    """Run the answer's definitions afresh, and return its globals. `around` supplies the earlier exercises."""
    namespace = names.namespace(answer, guard, around)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code = compile_guarded(ast.parse(slicing.only(answer.source, answer.statements())), filename(answer.name))
    guard.call(exec, code, namespace)
    return namespace


def crash_of(error: BaseException, name: str) -> Crash:
    """An exception as plain data, at the last line of the learner's that it went through."""
    if isinstance(error, SyntaxError) and error.filename in ("<unknown>", "<answer>"):
        return Crash(type(error).__name__, error.msg, error.lineno or 0)
    lines, line, inside, received = [], 0, "", list[str]()
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == filename(name):
            line, inside = number or 0, ""
            lines.append(line)
        elif line and not inside and frame.f_code.co_name in catalogue.entries():
            inside, parameters = frame.f_code.co_name, frame.f_code.co_varnames[: frame.f_code.co_argcount]
            received = [type(frame.f_locals.get(parameter)).__name__ for parameter in parameters]
    if isinstance(error, RecursionError) and line:  # The line that calls itself, not the one that overflowed.
        line, inside = statistics.mode(lines), ""
    if isinstance(error, Stop):
        return Crash(str(error), "", line)
    detail = str(error)[:300].encode(errors="replace").decode()
    return Crash(type(error).__name__, detail, line, inside, span_of(error, filename(name)), received=tuple(received))


def span_of(error: BaseException, file: str) -> tuple[int, ...]:
    """The first and last lines, then columns, of what raised the error. Empty if that is in another file."""
    entry, last = error.__traceback__, None
    while entry:
        if entry.tb_frame.f_code is not Guard.watch.__code__:  # It only stands in for a `for` loop.
            last = entry
        entry = entry.tb_next
    if last is None or last.tb_frame.f_code.co_filename != file:
        return ()
    positions = list(last.tb_frame.f_code.co_positions())  # One for each instruction, of two bytes.
    return tuple(number or 0 for number in positions[last.tb_lasti // 2])


def attempt(exercise: Exercise, function: Any, case: Case, guard: Guard) -> Outcome:
    """Try a function on a copy of one case."""
    arguments, value, crash = fresh(case), None, None
    try:
        value = guard.call(exercise.call, function, arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        crash = crash_of(error, exercise.name)
    changed = not exercise.may_change_arguments and not all(map(unchanged, arguments, case))
    return Outcome(value, crash, guard.printed[:PRINTED].encode(errors="replace").decode(), changed)


def run(answer: Answer, seeds: Sequence[int] = SEEDS) -> Trial:
    """Try an answer on every case, with the right rules around it."""
    state = random.getstate()
    try:
        random.seed(0)
        slicing.statements(answer.source)
        if answer.margin_line:
            return Trial(Crash(Halt.BODY_AT_MARGIN, line=answer.margin_line))
        cases(catalogue.exercise(answer.name), seeds)  # First, as an exercise may read its own files.
        with names.away_from_files(answer):
            return _run(answer, seeds) if answer.statements() else Trial(Crash(Halt.WRONG_NAME))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        crash = crash_of(error, answer.name)
        if not crash.line and answer.statements() and not isinstance(error, Stop):
            raise  # The fault is in the exercise, not in the answer.
        return Trial(crash)
    finally:
        random.setstate(state)


def _run(answer: Answer, seeds: Sequence[int]) -> Trial:
    exercise = catalogue.exercise(answer.name)
    guard, expected = Guard(exercise.seconds), cases(exercise, seeds)
    function = load(answer, guard).get(answer.name)
    if not callable(function):
        return Trial(Crash(Halt.WRONG_NAME))
    if not _takes(function, exercise.parameters):
        return Trial(Crash(Halt.WRONG_PARAMETERS))
    trial, deadline, seconds = Trial(), None, exercise.seconds * len(seeds)
    for case, _right in expected:
        outcome = attempt(exercise, function, case, guard)
        if deadline is None:  # Only now, since the first call may have imported a library.
            deadline = guard.used + seconds
        if not outcome.crash and guard.used > deadline:
            outcome = Outcome(crash=Crash(Halt.FLOOD if guard.letters > 2_000 else Halt.SLOW))
        trial.outcomes.append(outcome)
        if outcome.crash and outcome.crash.is_runaway:
            return trial
    trial.leaves_loop = bool(guard.loops_entered - guard.loops_repeated)
    trial.borrowed = bool(REACHES_OUT.search(answer.code)) and _calls_the_kit(exercise, function, expected, guard)
    trial.remembers = _right_alone(answer, expected, trial.outcomes)
    return trial


def _takes(function: Any, parameters: list[str]) -> bool:
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def _right_alone(answer: Answer, expected: list[tuple[Case, Any]], outcomes: list[Outcome]) -> int | None:
    """A failed case that goes right when it is the first call."""
    exercise = catalogue.exercise(answer.name)
    guard, deadline = Guard(exercise.seconds), time.process_time() + 0.05

    def passes(outcome: Outcome, number: int) -> bool:
        return not outcome.crash and exercise.is_right(outcome.value, *expected[number])

    if "random" in answer.code:  # It could be luck.
        return None
    failed = [number for number, outcome in enumerate(outcomes) if not passes(outcome, number)]
    for number in failed[:3] + failed[3:][-3:]:
        if passes(attempt(exercise, load(answer, guard)[answer.name], expected[number][0], guard), number):
            return number
        if time.process_time() > deadline:
            break
    return None


def _calls_the_kit(exercise: Exercise, function: Any, expected: list[tuple[Case, Any]], guard: Guard) -> bool:
    """Watch the answer run: does it enter the model answer's code, under whatever name?"""
    forbidden = {id(code) for kits in (exercise.model, *exercise.borrows) for code in _codes(kits)}
    entered = any(id(code) in forbidden for code in _codes(function))

    def notice(frame: FrameType, event: str, _argument: Any) -> None:
        nonlocal entered
        if event == "call" and id(frame.f_code) in forbidden:
            callers = (caller.f_code.co_filename for caller, _line in traceback.walk_stack(frame))
            entered = entered or not exercise.observe or filename(exercise.name) in callers

    usual, deadline = sys.getprofile(), time.process_time() + 0.1
    sys.setprofile(notice)
    try:
        for case, _right in expected:
            if entered or time.process_time() > deadline:
                break
            attempt(exercise, function, case, guard)
    finally:
        sys.setprofile(usual)
    return entered


def _codes(thing: Any) -> list[CodeType]:
    parts = vars(thing).values() if isinstance(thing, type) else [thing]
    return [part.__code__ for part in parts if hasattr(part, "__code__")]
