"""Recognising a mistake by what the code does: it goes wrong on the same cases, in the same way, as a known one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from hearts.cards import Card
from hearts.checker import crashes
from hearts.checker.guard import Guard
from hearts.checker.running import Crash, Outcome, Trial, attempt, cases
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.course.exercise import Case, Exercise, Mistake, holds
from hearts.course.result_types import NUMBER, TRUTH, alike
from hearts.course.values import Opaque
from hearts.locales import _

Failures = dict[int, Outcome]  # By the number of the case.


class Diagnosis(NamedTuple):
    """A mistake, what to say about it, and the cases that show it."""

    mistake: str | None
    advice: str
    cases: list[int]


def failures(exercise: Exercise, outcomes: Sequence[Outcome], expected: Sequence[tuple[Case, Any]]) -> Failures:
    return {
        number: outcome
        for number, (outcome, right) in enumerate(zip(outcomes, expected, strict=False))
        if outcome.crash or outcome.changed or not exercise.is_right(outcome.value, *right)
    }


def diagnose(answer: Answer, trial: Trial, failed: Failures, seeds: Sequence[int]) -> Diagnosis:
    """The surest explanation of these failures."""
    return next(found for found in _explanations(answer, trial, failed, seeds) if found.cases)


def _explanations(answer: Answer, trial: Trial, failed: Failures, seeds: Sequence[int]) -> Iterator[Diagnosis]:
    exercise = catalogue.exercise(answer.name)
    likeness = [(mistake, twin, _shared(exercise, failed, twin)) for mistake, twin in _twins(exercise, seeds)]
    yield from _crashes(answer, {n: o.crash for n, o in failed.items() if o.crash and o.crash.is_runaway})
    yield from _habits(answer, trial, failed)
    yield from (_known(mistake, same) for mistake, twin, same in likeness if len(same) == len(failed) == len(twin))
    advice = _(
        "Your function changes a list that it was given, and the game still needs that list. "
        "Build a new one, or work on a copy made with `list(...)`."
    )
    yield Diagnosis("changes_argument", advice, [n for n, outcome in failed.items() if outcome.changed])
    yield from _crashes(answer, {n: outcome.crash for n, outcome in failed.items() if outcome.crash})
    if trial.leaves_loop:
        advice = _(
            "One of your loops always stops during its first turn, because `return` ends the function at once. "
            "Which `return` should wait until the loop is over?"
        )
        yield Diagnosis("return_in_loop", advice, list(failed))
    yield from _wrong_types(exercise, trial, [n for n, o in failed.items() if not exercise.result.fits(o.value)])
    got, right = [outcome.value for outcome in trial.outcomes], [value for _case, value in cases(exercise, seeds)]
    if not exercise.observe and _all_alike(got) and not _all_alike(right):
        advice = _(
            "Your function gives the same result in every situation. Look for a test that is always true or always "
            "false: a function named without its brackets, a bare value on one side of an `or`, "
            "a whole card compared with a rank or a suit."
        )
        yield Diagnosis("always_the_same", advice, list(failed))
    yield from _resemblances(exercise, failed, seeds)
    advice = _("Follow your code line by line with this situation. Where does it part from the rule?")
    yield Diagnosis(None, advice, list(failed))


def _crashes(answer: Answer, crashed: dict[int, Crash]) -> Iterator[Diagnosis]:
    for crash in crashed.values():
        yield Diagnosis(*crashes.explain(crash, answer), [n for n in crashed if crashed[n] == crash])


def _habits(answer: Answer, trial: Trial, failed: Failures) -> Iterator[Diagnosis]:
    exercise = catalogue.exercise(answer.name)
    ended = [number for number, outcome in failed.items() if not outcome.crash]
    if _swaps_parameters(answer, exercise):
        advice = _("Your parameters are in another order. Values arrive by position: `{call}`.")
        yield Diagnosis("wrong_parameters", advice.format(call=signature(exercise)), list(failed))
    advice = _("Your function prints its result. `print` shows a value to you; only `return` gives it to the game.")
    yield Diagnosis("print_for_return", advice, [n for n in ended if failed[n].printed and failed[n].value is None])
    advice = _(
        "This situation goes right when it comes first, and wrong after others: your function remembers earlier "
        "calls. Create its variables inside it, so that each call starts afresh."
    )
    yield Diagnosis("keeps_state", advice, [number for number in failed if number == trial.remembers])
    advice = _(
        "You remove items from a list while a loop goes through it, so the loop skips some. "
        "Build a new list of the items to keep."
    )
    yield Diagnosis("removes_while_looping", advice, ended if trial.shrinks_list else [])


def _resemblances(exercise: Exercise, failed: Failures, seeds: Sequence[int]) -> Iterator[Diagnosis]:
    expected = cases(exercise, seeds)
    signs = [
        _known(mistake, [n for n in failed if holds(mistake.sign, failed[n].value, expected[n][0])])
        for mistake in exercise.mistakes.values()
        if mistake.sign
    ]
    yield from (sign for sign in signs if len(sign.cases) == len(failed))
    likeness = [(mistake, twin, _shared(exercise, failed, twin)) for mistake, twin in _twins(exercise, seeds)]
    for mistake, twin, shared in sorted(likeness, key=lambda row: -len(row[2]) / len(failed | row[1])):
        overlap = len(shared) / len(failed | twin)
        if overlap >= 0.8 or (overlap >= 0.4 and len(shared) in (len(twin), len(failed))):
            yield _known(mistake, shared)
    yield from sorted((sign for sign in signs if 3 * len(sign.cases) >= len(failed)), key=lambda sign: -len(sign.cases))


def signature(exercise: Exercise) -> str:
    return f"{exercise.name}({', '.join(exercise.parameters)})"


def _known(mistake: Mistake, numbers: list[int]) -> Diagnosis:
    return Diagnosis(mistake.id, str(mistake.advice), numbers)


@lru_cache(maxsize=128)
def _twins(exercise: Exercise, seeds: Sequence[int]) -> list[tuple[Mistake, Failures]]:
    """How each example of each known mistake fails."""
    expected, guard = cases(exercise, seeds), Guard(exercise.seconds)
    return [
        (mistake, failures(exercise, [attempt(exercise, example, case, guard) for case, _right in expected], expected))
        for mistake in exercise.mistakes.values()
        for example in mistake.examples
    ]


def _shared(exercise: Exercise, failed: Failures, twin: Failures) -> list[int]:
    """The cases on which the answer and the twin go wrong in the same way."""

    def same(one: Outcome, other: Outcome) -> bool:
        if one.crash or other.crash:
            return bool(one.crash and other.crash and one.crash.kind == other.crash.kind)
        fit = exercise.result.fits(one.value) and exercise.result.fits(other.value)
        return one.changed == other.changed and (exercise.result.same if fit else alike)(one.value, other.value)

    return [number for number in failed if number in twin and same(failed[number], twin[number])]


def _all_alike(values: list[Any]) -> bool:
    return all(alike(value, values[0]) for value in values)


def _swaps_parameters(answer: Answer, exercise: Exercise) -> bool:
    arguments = getattr(answer.statements()[-1].node, "args", None)
    names = [argument.arg for argument in arguments.args] if arguments else []
    return names != exercise.parameters and sorted(names) == sorted(exercise.parameters)


def _wrong_types(exercise: Exercise, trial: Trial, misfits: list[int]) -> Iterator[Diagnosis]:
    wanted = _(exercise.result.wanted)
    nothing = [number for number in misfits if trial.outcomes[number].value is None]
    advice = _(
        "Here your function ends with nothing to give back, so the result is `None`. Every path must `return` {wanted}."
    )
    yield Diagnosis("missing_return", advice.format(wanted=wanted), nothing)
    if misfits:
        value = trial.outcomes[misfits[0]].value
        advice = _("Your function returns {kind}. It should return {wanted}.").format(kind=_kind(value), wanted=wanted)
        if exercise.result is TRUTH and isinstance(value, str | Card):
            advice += " " + _("Each side of an `and` or an `or` needs its own comparison, and `True` takes no quotes.")
        if exercise.result is NUMBER and type(value) is tuple:
            advice += " " + _("A decimal number takes a point, not a comma: `0.5`.")
        yield Diagnosis("wrong_type", advice, [n for n in misfits if _kind(trial.outcomes[n].value) == _kind(value)])


def _kind(value: Any) -> str:
    if isinstance(value, Card):
        return _("one card")
    if isinstance(value, Opaque):
        return _("a value of type `{kind}`").format(kind=value.kind)
    if isinstance(value, list | tuple | frozenset):
        inside = sorted({f"`{getattr(part, 'kind', type(part).__name__)}`" for part in value})
        name = "set" if isinstance(value, frozenset) else type(value).__name__
        if not inside:
            return _("an empty `{kind}`").format(kind=name)
        return _("a `{kind}` that holds values of type {inside}").format(kind=name, inside=", ".join(inside))
    kinds = {bool: _("`True` or `False`"), int: _("a whole number"), float: _("a decimal number"), str: _("a text")}
    return kinds.get(type(value), _("a dictionary"))
