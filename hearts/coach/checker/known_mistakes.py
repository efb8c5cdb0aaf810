"""Recognising one of an exercise's known mistakes: the answer goes wrong on the same cases, in the same way."""

import inspect
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from hearts.coach.checker.errors.lines import code_alone
from hearts.coach.checker.examining import Failures, is_failure
from hearts.coach.checker.guard import Guard
from hearts.coach.checker.running import attempt, cases
from hearts.coach.checker.trial import Crash, Outcome
from hearts.coach.course.answers import Answer
from hearts.coach.course.exercise import Exercise, Mistake, holds
from hearts.coach.course.result_types import alike

TELLING_WORDS = re.compile(r"\b(and|or|any|all|None|sum|min|max|sorted)\b")
TELLING_ERRORS = ("'mean'|how->mean", "is ambiguous")  # pandas raises the same two classes for nearly everything.


class Example:
    """One example of a known mistake. It is tried on a case only when needed: most differ from an answer at once."""

    def __init__(self, exercise: Exercise, mistake: Mistake, function: Any, seeds: Sequence[int]) -> None:
        self.exercise, self.mistake, self.function = exercise, mistake, function
        self.cases, self.outcomes = cases(exercise, seeds), dict[int, Outcome]()

    def failures(self) -> Iterator[tuple[int, Outcome]]:
        for number, (case, right) in enumerate(self.cases):
            if number not in self.outcomes:
                self.outcomes[number] = attempt(self.exercise, self.function, case, Guard(self.exercise.seconds))
            if is_failure(self.exercise, self.outcomes[number], case, right):
                yield number, self.outcomes[number]

    @cached_property
    def failed(self) -> Failures:
        return dict(self.failures())

    def is_constant(self) -> bool:
        """Whether it gave one result on all the cases tried, as a great many wrong answers do."""
        return not self.exercise.observe and all_alike([outcome.value for outcome in self.outcomes.values()])


def all_alike(values: list[Any]) -> bool:
    return all(alike(value, values[0]) for value in values)


def advice(mistake: Mistake, answer: Answer) -> str:
    """Its sentence, then those of its tips that the code matches."""
    tips = [tip for pattern, tip in mistake.tips.items() if re.search(pattern, code_alone(answer.code))]
    return " ".join(map(str, [mistake.advice, *tips]))


def twin(answer: Answer, failed: Failures, seeds: Sequence[int]) -> Mistake | None:
    """A mistake with an example that fails exactly as the answer does."""
    words = set(TELLING_WORDS.findall(code_alone(answer.code)))
    for example in _examples(answer.exercise, seeds):
        if _is_part_of(example, failed, answer.exercise) and example.failed.keys() == failed.keys():
            # One result for all says nothing of its cause, so the code must show it too.
            if not example.is_constant() or _telling_words(example.function) <= words:
                return example.mistake
    return None


def resemblance(answer: Answer, failed: Failures, seeds: Sequence[int]) -> tuple[Mistake, list[int]] | None:
    """A mistake whose sign holds on every failure, or else one that accounts for half of them; and those cases."""
    exercise = answer.exercise
    expected = cases(exercise, seeds)
    if not _is_stuck(failed):
        for mistake in exercise.mistakes.values():
            if mistake.sign and all(holds(mistake.sign, failed[n].value, expected[n][0]) for n in failed):
                return mistake, list(failed)
    parts = [example for example in _examples(exercise, seeds) if _is_part_of(example, failed, exercise)]
    for example in sorted(parts, key=lambda example: -len(example.failed)):
        if 2 * len(example.failed) >= len(failed) and not example.is_constant():
            return example.mistake, list(example.failed)
    return None


def explains_the_change(answer: Answer, failed: Failures, seeds: Sequence[int]) -> bool:
    """Whether the answer resembles a mistake that changes an argument too. Working on a copy would not mend it."""
    found = resemblance(answer, failed, seeds)
    examples = [example for example in _examples(answer.exercise, seeds) if found and example.mistake is found[0]]
    return any(outcome.changed for example in examples for outcome in example.failed.values())


def _is_stuck(failed: Failures) -> bool:
    """A variable left at 0 fits many a sign by chance."""
    return len(failed) > 1 and all(type(outcome.value) is int and not outcome.value for outcome in failed.values())


@lru_cache(maxsize=128)
def _examples(exercise: Exercise, seeds: Sequence[int]) -> list[Example]:
    mistakes = exercise.mistakes.values()
    return [Example(exercise, mistake, function, seeds) for mistake in mistakes for function in mistake.examples]


def _telling_words(function: Any) -> set[str]:
    try:
        source = code_alone(inspect.getsource(function))
    except (OSError, TypeError):
        return set()
    *_decorators, code = re.split(r"(?m)^(?:def|class) ", source)
    return set(TELLING_WORDS.findall(code))


def _is_part_of(example: Example, failed: Failures, exercise: Exercise) -> bool:
    """Whether the answer goes wrong, in the same way, wherever the example does."""

    def same(one: Outcome, other: Outcome) -> bool:
        if one.crash or other.crash:
            return bool(one.crash and other.crash and _nature(one.crash) == _nature(other.crash))
        fit = exercise.result.fits(one.value) and exercise.result.fits(other.value)
        return one.changed == other.changed and (exercise.result.same if fit else alike)(one.value, other.value)

    return all(number in failed and same(failed[number], outcome) for number, outcome in example.failures())


def _nature(crash: Crash) -> list[str]:
    return [crash.kind, *(words for words in TELLING_ERRORS if re.search(words, crash.detail))]
