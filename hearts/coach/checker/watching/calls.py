"""Recording one call: of an answer in a failing situation, or of any function that a learner wrote."""

import ast
import inspect
import itertools
import random
import textwrap
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from types import FunctionType
from typing import Any

from hearts._support import syntax
from hearts._support.chance import drawing_from
from hearts._support.locales import _
from hearts.coach.checker.desk import crash_of
from hearts.coach.checker.guard import Guard, Stop, compile_guarded
from hearts.coach.checker.mending.code import names_in
from hearts.coach.checker.question import filename
from hearts.coach.checker.rewriting import LISTENER, reporting
from hearts.coach.checker.running import SEEDS, attempt, cases, load
from hearts.coach.checker.trial import Halt
from hearts.coach.checker.watching.recording import MOST_STEPS, Recorder, Step
from hearts.coach.course import transcripts
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import CARD_NAMES, OURS
from hearts.coach.course.console import Console
from hearts.coach.course.exercise import Case, Exercise
from hearts.coach.course.values import fresh

SECONDS = 2.0  # For a call that is no exercise.
STEPS_OF_AN_ENDLESS_RECURSION = 40
Recording = dict[str, Any]  # As JSON, for coach/watch.js.


class CannotWatch(ValueError):
    """The message says why."""


def of_case(answer: Answer, case: Case) -> Recording:
    """The answer in one of its exercise's situations, as the check ran it."""
    exercise = answer.exercise
    program = _of_answer(answer, answer.catalogue.model)
    if exercise.console and exercise.console.lines(case):
        return _of_console(program, exercise, exercise.console, case)
    with drawing_from(random.Random(0)):
        earlier = [other for other, _right in cases(exercise, SEEDS)]
        place = next((number for number, other in enumerate(earlier) if other is case), 0)
        for other in earlier[: 0 if exercise.observe else place]:  # The answer may remember them.
            attempt(exercise, program.function, other, program.guard)
        if exercise.result.drawn_case:
            case = exercise.result.drawn_case(attempt(exercise, program.function, case, program.guard).value, case)
        got = program.run(exercise.call, program.function, fresh(case))
    right, last = exercise.expected(case), program.recorder.steps[-1]
    drawn_got, drawn_right = exercise.result.brief(got, right)
    if drawn_got is got and drawn_right is right:  # Else the verdict has its own way to show them.
        last.results = {} if last.failed else {_("Your result"): program.recorder.number(got)}
        last.results[_("One right result") if exercise.accepts else _("Right result")] = program.recorder.number(right)
    return program.recording()


def _of_console(program: "_Program", exercise: Exercise, console: Console, case: Case) -> Recording:
    """Each command is announced, as far as the first that goes wrong."""
    with drawing_from(random.Random(0)):
        outcome = attempt(exercise, program.function, case, program.guard)
    parting = transcripts.parting(outcome.value, exercise.expected(case), exercise.sizes)
    recorder, numbers = program.recorder, itertools.count()

    def goes_on(command: str) -> bool:
        if parting and next(numbers) > parting.number:
            return False
        if not recorder.is_full:
            words = _("The console runs `{command}`.").format(command=" ".join(command.replace("`", "'").split()))
            recorder.steps.append(Step(0, words, printed=len(program.guard.printed)))
        return True

    def play() -> None:
        error = console.play(program.function, fresh(case), goes_on).errors[-1]
        if error and outcome.crash:
            raise error

    with drawing_from(random.Random(0)):
        program.run(play)
    if parting and not outcome.crash:
        results = {_("Your result"): parting.got, _("Right result"): parting.right}
        recorder.steps[-1].results = {label: recorder.number(text) for label, text in results.items()}
    return program.recording()


def of_answer(answer: Answer, arguments: Sequence[Any], around: Callable[[str], Any]) -> Recording:
    """Any call of an answer. `around` supplies the earlier exercises."""
    return _of_answer(answer, around).called_with(arguments)


def of_function(function: Any, arguments: Sequence[Any]) -> Recording:
    """A call of a function that a cell or a file defines, and of the functions that it calls from the same place."""
    if inspect.ismethod(function):
        function, arguments = function.__func__, [function.__self__, *arguments]
    if not isinstance(function, FunctionType) or function.__name__ == "<lambda>":
        raise CannotWatch(
            _("Give `watch` a function made with `def`, without brackets, then its arguments: `lesson.watch(f, hand)`.")
        )
    function = inspect.unwrap(function)
    try:
        source = "\n".join(textwrap.dedent(inspect.getsource(one)) for one in _with_helpers(function))
        tree = syntax.module(source)
    except (OSError, SyntaxError) as error:
        raise CannotWatch(_("The code of `{name}` cannot be found.").format(name=function.__name__)) from error
    namespace = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    program = _Program(function.__name__, source, tree, namespace, Guard(SECONDS))
    return program.called_with(arguments)


def _of_answer(answer: Answer, around: Callable[[str], Any]) -> "_Program":
    guard, source = Guard(answer.exercise.seconds), answer.code_in_place
    return _Program(answer.name, source, syntax.module(source), load(answer, guard, around), guard)


def _with_helpers(function: FunctionType) -> list[FunctionType]:
    found = [function]
    for caller in found:
        for name in names_in(syntax.module(textwrap.dedent(inspect.getsource(caller)))):
            helper: Any = function.__globals__.get(name)
            is_own = isinstance(helper, FunctionType) and helper.__globals__ is function.__globals__
            if is_own and helper.__name__ == name and helper not in found:
                found.append(helper)
    return found[::-1]


class _Program:
    """A text whose functions report to a recorder, under a guard."""

    def __init__(self, name: str, source: str, tree: ast.Module, namespace: Mapping[str, Any], guard: Guard) -> None:
        self.name, self.source, self.guard = name, source, guard
        self.recorder = Recorder(filename(name), set(names_in(tree)) - set(CARD_NAMES), lambda: guard.printed)
        names = {**namespace, **guard.names(), LISTENER: self.recorder}
        guard.call(exec, compile_guarded(reporting(source, self.recorder), filename(name)), names)
        self.function = names[name]

    def called_with(self, arguments: Sequence[Any]) -> Recording:
        try:
            inspect.signature(self.function).bind(*arguments)
        except TypeError as error:
            call = f"{self.name}({', '.join(inspect.signature(self.function).parameters)})"
            message = _("After the function, give `watch` one value for each parameter of `{call}`.")
            raise CannotWatch(message.format(call=call)) from error
        got = self.run(self.function, *arguments)
        if not (last := self.recorder.steps[-1]).failed:
            last.results = {_("Value returned"): self.recorder.number(got)}
        return self.recording()

    def run(self, function: Any, *arguments: Any) -> Any:
        recorder = self.recorder
        recorder.is_on = True
        try:
            got = self.guard.call(function, *arguments)
        except (Exception, Stop) as error:
            recorder.is_on = False
            self._explain(error)
            return None
        recorder.is_on = False
        if recorder.is_full or not recorder.steps:
            recorder.steps.append(Step(0, _("The call ends."), printed=len(self.guard.printed)))
        return got

    def _explain(self, error: BaseException) -> None:
        recorder, crash = self.recorder, crash_of(error, self.name, OURS.entries)
        if crash.kind in (Halt.LOOP, Halt.SLOW, Halt.FLOOD) and (endless := recorder.endless_loop(error)):
            line, still = endless
            words = _("This loop was still turning when it was stopped. Only its first turns are shown.")
            if still:
                words += " " + _("In those turns, this never changes: {names}.").format(names=_quoted(still))
            recorder.steps.append(
                replace(recorder.steps[-1], line=line, words=words, changed=[], still=still, failed=True)
            )
            recorder.is_full = False
        elif isinstance(error, RecursionError):
            del recorder.steps[STEPS_OF_AN_ENDLESS_RECURSION:]
            words = _("The calls went on until Python stopped them. Only the first ones are shown.")
            recorder.steps.append(Step(crash.line, words, failed=True))
            recorder.is_full = False
        elif isinstance(error, Stop):
            recorder.crashed(error, crash.line, _("The call had to be stopped here."))
        else:
            message = traceback.format_exception_only(error)[0].strip()[:300].replace("`", "'")
            recorder.crashed(error, crash.line, _("Python stops here: `{error}`").format(error=message))

    def recording(self) -> Recording:
        limit = _("Only the first {count} steps are shown, and then the end.").format(count=MOST_STEPS)
        return {
            "lines": [[number, text] for number, text in enumerate(self.source.split("\n"), start=1) if text.strip()],
            "steps": [asdict(step) for step in self.recorder.steps],
            "values": self.recorder.values,
            "printed": self.guard.printed.encode(errors="replace").decode(),
            "limit": limit if self.recorder.is_full else "",
        }


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
