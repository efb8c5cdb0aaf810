"""Checking a learner's test: it must accept the right rule, and catch every rule with a planted bug."""

import os
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hearts._support.chance import drawing_from
from hearts.coach.course.exercise import Exercise, Message, Text
from hearts.coach.course.result_types import TRUTH
from hearts.coach.course.values import plain

Rule = Callable[..., Any]
RIGHT_RULE = Message("Your test is given the right rule.")
CAUGHT = Message("An `assert` fails.")
ACCEPTED = Message("Every `assert` holds.")
CATCHES_NOTHING = Message(
    "Your test accepts every suspect. It must call `rule`, the function that it is given, and `assert` what comes "
    "back. `print` and `return` stop nothing."
)
BUG_SLIPS = Message("This suspect has a bug, yet it gets all your examples right. Add one that fits the clue.")
FAILS = replace(TRUTH, brief=lambda got, right: (CAUGHT if got else ACCEPTED, CAUGHT if right else ACCEPTED))


def _lifeless(value: Any) -> Any:
    """An empty object whose class has the same name, for the error that the rule will raise."""
    return type(type(value).__name__, (), {})()


def exercise(model: Rule, rule: Rule, bugs: dict[Rule, Text], **details: Any) -> Exercise:
    """An exercise whose answer tests `rule`. `bugs` gives each wrong version, and a clue to where it goes wrong."""
    suspects = [rule, *bugs]

    def catches(test: Rule, number: int) -> bool:
        def suspect(*arguments: Any, **keywords: Any) -> Any:
            arguments, keywords = plain((arguments, keywords), _lifeless)  # No object can watch how it is used.
            rule(*arguments, **keywords)  # All have one name, and one error for a bad call: only results differ.
            return suspects[number](*arguments, **keywords)

        try:
            with drawing_from(random.Random(0)):  # Every suspect meets the same chance, which then tells none apart.
                test(suspect)
        except AssertionError:
            if number == 0:
                raise  # The verdict then quotes the line.
            return True
        return False

    def observe(test: Rule, number: int) -> bool:
        """A catch is tried again beside the right rule, in an order that a test which counts its runs cannot guess."""
        again = sorted([0, 0, number, number], key=lambda _one: os.urandom(8))  # A test could tamper with `random`.
        return catches(test, number) and all(catches(test, one) == bool(one) for one in again)

    def scene(number: int) -> Text:
        if number == 0:
            return RIGHT_RULE
        return Message(
            "Your test is given suspect {number} of {count}. Clue: {clue}",
            number=number,
            count=len(bugs),
            clue=bugs[suspects[number]],
        )

    numbers = [(number,) for number in range(len(suspects))]
    details = {"result": FAILS, "observe": observe, "scene": scene, "show": lambda number: {}, **details}
    return Exercise(model, cases=lambda chance: numbers, afresh=True, **details)
