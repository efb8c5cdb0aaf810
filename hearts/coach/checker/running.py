"""Setting an answer its question, and having it run."""

import inspect
import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

import hearts
from hearts._support.locales.card_letters import english_letters
from hearts.coach.checker import desk
from hearts.coach.checker.evidence import Evidence
from hearts.coach.checker.guard import Guard, Stop
from hearts.coach.checker.question import Question, Script, filename
from hearts.coach.checker.trial import Crash, Halt, Outcome, Trial
from hearts.coach.course import mentions, own_classes, reach, slicing, transcripts, withheld
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import CARD_NAMES, EXTRA
from hearts.coach.course.exercise import ONE_AT_A_TIME, Case, Exercise
from hearts.coach.course.values import unchanged

SEEDS = (0,)  # The cases that a learner sees. Marking adds other seeds.


@lru_cache(maxsize=256)
def cases(exercise: Exercise, seeds: Sequence[int] = SEEDS) -> list[tuple[Case, Any]]:
    """Each case, with what the model answer gives on it."""
    with english_letters():
        first, *others = ([tuple(case) for case in exercise.cases(random.Random(seed))] for seed in seeds)
    found = list(first)
    for draw in others:  # Built cases come back with every seed: once is enough.
        new = [case for n, case in enumerate(draw) if n >= len(first) or not all(map(unchanged, case, first[n]))]
        found += random.Random(len(found)).sample(new, len(new))  # Their order must not give the results away.
    quiet = Guard(seconds=3600)  # Only to keep what the model prints off the screen.
    with ONE_AT_A_TIME:
        return [(case, quiet.call(exercise.expected, case)) for case in found]


@lru_cache(maxsize=256)
def commonest_result(exercise: Exercise, seeds: Sequence[int]) -> int:
    """In how many cases an answer can be right by always giving the same result."""
    if exercise.accepts:  # Several results are right, so the model's says little.
        return 0
    return max(Counter(repr(right) for _case, right in cases(exercise, seeds)).values())


def question_of(answer: Answer, seeds: Sequence[int] = (), around: Callable[[str], Any] | None = None) -> Question:
    """With no seeds, it has no cases. `around` supplies the earlier exercises, in place of their model answers."""
    catalogue = answer.catalogue

    def lend(name: str) -> Any:
        if name in CARD_NAMES:
            return getattr(hearts, name)
        return around(name) if around and name in answer.earlier else catalogue.model(name)

    modules = {name: f"my_hearts.{entry.topic}.{name.lower()}" for name, entry in catalogue.entries.items()}
    drawn = [case for case, _right in cases(answer.exercise, seeds)] if seeds else ()
    return _bare_question(answer.exercise)._replace(exercises=modules, lend=lend, cases=drawn, draws=len(seeds))


@lru_cache(maxsize=256)
def _bare_question(exercise: Exercise) -> Question:
    how = exercise.observe, exercise.may_change_arguments, exercise.seconds, exercise.forbid, exercise.handed
    # The model's `__init__` may take more than is asked.
    is_free = exercise.console and inspect.isclass(exercise.model)
    return Question(exercise.name, None if is_free else exercise.parameters, *how, afresh=exercise.afresh)


def script_of(answer: Answer) -> Script:
    catalogue, modules, own = answer.catalogue, dict(answer.modules), {}
    for name in catalogue if modules else ():
        earlier_question = f"my_hearts.{EXTRA}.{name.lower()}"
        if own_classes.module_of(name) in modules:
            own[name] = own_classes.module_of(name)
        elif earlier_question in modules and catalogue.exercise(name).on_paper:  # A paper has no model to lend.
            own[name] = earlier_question
    code = answer.code_in_place
    return Script(code, modules, answer.given, answer.uses, own, reach.could_read_code(answer))


def load(answer: Answer, guard: Guard, around: Callable[[str], Any] | None = None) -> dict[str, Any]:
    """Run the answer's definitions afresh, and return its globals."""
    return desk.load(question_of(answer, around=around), script_of(answer), guard)


def attempt(exercise: Exercise, function: Any, case: Case, guard: Guard) -> Outcome:
    """Try a function on a copy of one case."""
    outcome = desk.attempt(_bare_question(exercise), function, case, guard)
    return _settled(exercise, outcome, exercise.expected(case)) if any(outcome.raised) else outcome


def _settled(exercise: Exercise, outcome: Outcome, right: Any) -> Outcome:
    """An exception in a console is a crash if it is the first thing to go wrong, and is no mere wrong choice."""
    number = transcripts.crashed_at(outcome.value, right, exercise.sizes) if any(outcome.raised) else None
    crash = None if number is None else outcome.raised[number]
    is_the_cases_own = crash and crash.kind == "AssertionError" and not crash.line
    return outcome._replace(crash=outcome.crash or (None if is_the_cases_own else crash), raised=())


def run(answer: Answer, seeds: Sequence[int] = SEEDS) -> Trial:
    """Try an answer on every case, with the right rules around it."""
    return Runs(seeds).run(answer)


class Runs:
    """Runs answers in this process, as a notebook does. Grading has the same methods done in a sandbox."""

    def __init__(self, seeds: Sequence[int]) -> None:
        self.seeds = seeds

    def run(self, answer: Answer) -> Trial:
        try:
            slicing.statements(answer.source)
        except slicing.UNREADABLE as error:
            return Trial(desk.crash_of(error, answer.name, ()))
        if answer.margin_line:
            return Trial(Crash(Halt.BODY_AT_MARGIN, line=answer.margin_line))
        trial = self.run_readable(answer) if answer.statements() else Trial(Crash(Halt.WRONG_NAME))
        trial.outcomes = self.settled(answer, trial.outcomes, range(len(trial.outcomes)))
        return trial

    def settled(self, answer: Answer, outcomes: list[Outcome], numbers: Sequence[int]) -> list[Outcome]:
        if not answer.exercise.console:
            return outcomes
        expected = cases(answer.exercise, self.seeds)
        return [_settled(answer.exercise, one, expected[n][1]) for one, n in zip(outcomes, numbers, strict=False)]

    def run_readable(self, answer: Answer) -> Trial:
        question, script = question_of(answer, self.seeds), script_of(answer)
        trial = desk.run(question, script)
        ran_to_the_end = not trial.crash and not any(one.crash and one.crash.is_runaway for one in trial.outcomes)
        names_one = any(getattr(thing, "__name__", "") in answer.uses for thing in answer.exercise.borrows)
        if ran_to_the_end and (names_one or mentions.imported(answer) or reach.way_inside(answer)):
            trial.borrowed = _calls_the_kit(answer, question, script)
        return trial

    def attempts(self, answer: Answer, numbers: Sequence[int]) -> list[Outcome]:
        return self.settled(answer, desk.attempts(question_of(answer, self.seeds), script_of(answer), numbers), numbers)

    def watch(self, answer: Answer, plan: desk.Watch) -> Evidence:
        _witness, evidence = desk.watch(question_of(answer, self.seeds), script_of(answer), plan)
        return evidence


def _calls_the_kit(answer: Answer, question: Question, script: Script) -> bool:
    """Watch the answer run: does it enter code that a sandbox would not be given, under whatever name?"""
    later = [name for name in withheld.exercises_named(answer) if not withheld.may_call(answer, name)]
    functions = [*withheld.functions(answer), *map(answer.catalogue.model, later)]
    codes, parts = {id(code) for function in functions for code in _codes(function)}, withheld.parts(answer)
    entered = False

    def notice(frame: FrameType, event: str, _argument: Any) -> None:
        nonlocal entered
        if event != "call" or entered:
            return
        if id(frame.f_code) in codes or f"{frame.f_globals.get('__name__')}.".startswith(parts):
            callers = [caller.f_code.co_filename for caller, _line in traceback.walk_stack(frame)]
            is_import = any(file.startswith("<frozen importlib") for file in callers[: _depth(callers, answer)])
            entered = not is_import and (not question.observe or filename(answer.name) in callers)

    with desk.apart(script):
        with suppress(Exception, Stop):  # It may be the kit's own function, which no line of the answer then calls.
            itself = desk.load(question, script, Guard(question.seconds))[answer.name]
            entered = any(id(code) in codes for code in _codes(itself))
        return not desk.run_profiled(question, script, notice) or entered


def _depth(callers: list[str], answer: Answer) -> int:
    """How many calls lie between the answer and the code that is running."""
    return callers.index(filename(answer.name)) if filename(answer.name) in callers else len(callers)


def _codes(thing: Any) -> list[CodeType]:
    """Without those of the standard library: all dataclasses share that of their `__repr__`."""
    parts = vars(thing).values() if isinstance(thing, type) else [thing]
    functions = [part for part in parts if hasattr(part, "__code__")]
    return [one.__code__ for one in functions if one.__globals__.get("__name__") not in sys.stdlib_module_names]
