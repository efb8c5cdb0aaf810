"""Running an answer on cases. This is the only step that runs a learner's code, and it knows no right result.

Under grading it is done in a sandbox, which has neither the exercises nor the rest of the checker.
"""

import __future__

import inspect
import random
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NamedTuple

from hearts._support import syntax
from hearts._support.chance import drawing_from
from hearts._support.locales.card_letters import in_readers_letters
from hearts.coach.checker import forbidding, surroundings
from hearts.coach.checker.evidence import Evidence, Witness
from hearts.coach.checker.guard import Guard, Stop, compile_guarded
from hearts.coach.checker.question import Question, Script, filename
from hearts.coach.checker.rewriting import LISTENER, reporting
from hearts.coach.checker.trial import PRINTED, Crash, Halt, Outcome, Trial
from hearts.coach.course.console import HOME, Played
from hearts.coach.course.values import ANSWER_MODULE, fresh, plain, unchanged

PROFILED_SECONDS = 0.1


class Watch(NamedTuple):
    """The cases to run again under a witness. In those that are `spoiling`, an argument was changed."""

    numbers: Sequence[int]
    spoiling: Collection[int]
    seconds: float
    sees_all: bool  # Every case runs to its end, so a test that never varies means something.
    passed: Collection[int] = ()  # These matter only until every line has run and every test has gone both ways.


def load(question: Question, script: Script, guard: Guard) -> dict[str, Any]:
    """Run the answer's definitions afresh, and return its globals."""
    namespace = surroundings.namespace(question, script, guard)
    flags = __future__.annotations.compiler_flag if question.forbid else 0  # `-> list` does no work: do not run it.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code = compile_guarded(syntax.module(script.code), filename(question.name), flags)
    namespace.update(question.given.copies())
    guard.call(exec, code, namespace)
    if question.given.callers:
        namespace.update(guard.call(question.given.around, namespace))
    if question.parameters is None and getattr(namespace.get(question.name), "__module__", "") == ANSWER_MODULE:
        setattr(namespace[question.name], HOME, namespace)  # A class without a method would not lead to the others.
    return namespace


def attempt(question: Question, function: Any, case: tuple[Any, ...], guard: Guard) -> Outcome:
    """Try a function on a copy of one case."""

    def result() -> Any:
        got = question.observe(function, *arguments) if question.observe else function(*arguments)
        if isinstance(got, Played):
            raised.extend(crash_of(one, question.name, question.exercises) if one else None for one in got.errors)
        return plain(got)

    arguments, value, crash, raised = fresh(case), None, None, list[Crash | None]()
    try:
        value = guard.call(result)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        crash = crash_of(error, question.name, question.exercises)
    changed = not question.may_change_arguments and not all(map(unchanged, arguments, case))
    return Outcome(value, crash, guard.printed[:PRINTED].encode(errors="replace").decode(), changed, tuple(raised))


def run(question: Question, script: Script) -> Trial:
    """Try an answer on every case."""
    guard = forbidding.guard_for(question)
    try:
        with apart(script):
            trial = _run(question, script, guard)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        trial = Trial(crash_of(error, question.name, question.exercises))
        if not (trial.crash and trial.crash.line) and not isinstance(error, Stop):
            raise  # The fault is in the exercise, not in the answer.
    crashes = [trial.crash, *(outcome.crash for outcome in trial.outcomes[-1:])]
    if any(crash and crash.kind == Halt.BORROWED for crash in crashes):
        trial = Trial(borrowed=True)
    trial.forbidden = guard.forbidden
    return trial


def _run(question: Question, script: Script, guard: Guard) -> Trial:
    function = load(question, script, guard).get(question.name)
    if not callable(function):
        return Trial(Crash(Halt.WRONG_NAME))
    if question.parameters is not None and not _takes(function, question.parameters):
        return Trial(Crash(Halt.WRONG_PARAMETERS))
    trial, deadline = Trial(), None
    for case in question.cases:
        if question.afresh and trial.outcomes:
            random.seed(0)  # As `apart` does, or the draws would tell which case this is.
            function = load(question, script, guard)[question.name]
        outcome = attempt(question, function, case, guard)
        if deadline is None:  # Only now, since the first call may have imported a library.
            deadline = guard.used + question.seconds * question.draws
        if not outcome.crash and guard.used > deadline:
            outcome = Outcome(crash=Crash(Halt.FLOOD if guard.letters > 2_000 else Halt.SLOW))
        trial.outcomes.append(outcome)
        if outcome.crash and outcome.crash.is_runaway:
            return trial
    trial.leaves_loop = bool(guard.loops_entered - guard.loops_repeated)
    trial.recurses = isinstance(guard, forbidding.DepthGuard) and guard.saw_recursion(len(trial.outcomes))
    if question.forbid:
        run_profiled(question, script, forbidding.noticing_calls(question, script, guard))
    return trial


def run_profiled(question: Question, script: Script, notice: Callable[[FrameType, str, Any], None]) -> bool:
    """Load the answer and try it again for a moment, under a profiler. False if it took the profiler away."""
    usual, guard = sys.getprofile(), Guard(question.seconds)
    sys.setprofile(notice)
    try:
        with suppress(Exception, Stop):
            function = load(question, script, guard)[question.name]
            deadline = time.process_time() + PROFILED_SECONDS
            for case in question.cases:
                attempt(question, function, case, guard)
                if time.process_time() > deadline:
                    break
        return sys.getprofile() is notice
    finally:
        sys.setprofile(usual)


def attempts(question: Question, script: Script, numbers: Sequence[int]) -> list[Outcome]:
    """Load the answer afresh, and try these cases until one crashes. Empty if it cannot be loaded."""
    guard, outcomes = Guard(question.seconds), list[Outcome]()
    with suppress(Exception, Stop), apart(script):
        function = load(question, script, guard)[question.name]
        for number in numbers:
            outcomes.append(attempt(question, function, question.cases[number], guard))
            if outcomes[-1].crash:
                break
    return outcomes


def watch(question: Question, script: Script, plan: Watch) -> tuple[Witness, Evidence]:
    """Run some cases again, noting what each line does."""
    guard, witness, evidence = Guard(plan.seconds), Witness(script.code, question.name), Evidence()
    with apart(script), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = reporting(script.code, witness)
        namespace = {**load(question, script, guard), LISTENER: witness}
        guard.call(exec, compile_guarded(tree, filename(question.name)), namespace)
        for number in plan.numbers:
            if number in plan.passed and witness.has_seen_all():
                continue
            witness.start_case()
            function = namespace[question.name]
            if number in plan.spoiling and not question.observe:
                function = witness.watching_arguments(function)
            guard.list_shrank = False
            attempt(question, function, question.cases[number], guard)
            evidence.endings[number] = witness.ending()._replace(shrank=guard.list_shrank)
    if plan.sees_all:
        evidence.stuck = witness.stuck()
    return witness, evidence


@contextmanager
def apart(script: Script) -> Iterator[None]:
    """With the same chance each time, so that an answer always gets the same verdict, and away from the files."""
    with drawing_from(random.Random(0)), surroundings.away_from_files(script):
        yield


def _takes(function: Any, parameters: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def crash_of(error: BaseException, name: str, exercises: Collection[str]) -> Crash:
    """An exception as plain data, at the last line of the learner's that it went through."""
    if isinstance(error, SyntaxError) and error.filename in ("<unknown>", "<answer>"):
        return Crash(type(error).__name__, error.msg, error.lineno or 0)
    lines, line, inside, received = [], 0, "", list[str]()
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == filename(name):
            line, inside = number or 0, ""
            lines.append(line)
        elif line and not inside and frame.f_code.co_name in exercises:
            inside, parameters = frame.f_code.co_name, frame.f_code.co_varnames[: frame.f_code.co_argcount]
            received = [type(frame.f_locals.get(parameter)).__name__ for parameter in parameters]
    if isinstance(error, RecursionError) and line:  # The line that calls itself, not the one that overflowed.
        line, inside = Counter(lines).most_common(1)[0][0], ""
    if isinstance(error, Stop):
        return Crash(str(error), "", line)
    detail = in_readers_letters(str(error)[:300]).encode(errors="replace").decode()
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
