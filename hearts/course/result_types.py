"""The kinds of result that an exercise can ask for: what fits, and when two are the same."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hearts.cards import Card
from hearts.locales import N_


def alike(one: Any, other: Any) -> bool:
    """Equal, but for rounding and for tuples in place of lists. True is not 1."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(alike(one[key], other[key]) for key in one)
    if isinstance(one, float) and isinstance(other, int | float) or isinstance(other, float) and isinstance(one, int):
        return math.isclose(one, other, abs_tol=1e-9) or (math.isnan(one) and math.isnan(other))
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)


@dataclass(frozen=True)
class Result:
    """`wanted` ends the sentence "It should return…"; `same` is only asked about values that fit."""

    wanted: str
    fits: Callable[[Any], bool]
    same: Callable[[Any, Any], bool] = alike
    # What a verdict draws of the learner's result and of the right one, when they are too long to show whole.
    brief: Callable[[Any, Any], tuple[Any, Any]] = lambda got, right: (got, right)
    # When a case is many calls and `brief` draws one of them: that call as a case, from the result and the case.
    drawn_case: Callable[[Any, Any], Any] | None = None


def _many(value: Any, fits: Callable[[Any], bool], ordered: bool = False) -> bool:
    kinds = (list, tuple) if ordered else (list, tuple, frozenset)
    return type(value) in kinds and all(map(fits, value))


def _is_whole(value: Any) -> bool:
    return type(value) is int


def _is_card(value: Any) -> bool:
    return isinstance(value, Card) and type(value[0]) in (int, str) and type(value[1]) in (int, str)


def _any_order(one: Any, other: Any) -> bool:
    return bool(one == other) or Counter(one).items() == Counter(other).items()  # Quicker than comparing Counters.


ANYTHING = Result(N_("a result"), lambda value: True)
TRUTH = Result(N_("`True` or `False`"), lambda value: isinstance(value, bool))
WORD = Result(N_('a text, such as `"left"`'), lambda value: isinstance(value, str))
# True counts as 1 in a sum, so an answer that relies on it scores rightly.
WHOLE_NUMBER = Result(N_("a whole number"), lambda value: isinstance(value, int), lambda one, other: one == other)
NUMBER = Result(N_("a number"), lambda value: type(value) in (int, float))
NUMBERS = Result(N_("a list of whole numbers, in order"), lambda value: _many(value, _is_whole, ordered=True))
SEAT = Result(N_("a seat: 0, 1, 2 or 3"), _is_whole)
SEAT_OR_NONE = Result(N_("a seat (0, 1, 2 or 3) or `None`"), lambda value: value is None or _is_whole(value))
SEATS = Result(N_("a list of seats"), lambda value: _many(value, _is_whole), _any_order)
CARD = Result(N_("one card"), _is_card)
CARDS = Result(N_("a list of cards"), lambda value: _many(value, _is_card), _any_order)
CARDS_IN_ORDER = Result(N_("a list of cards, in order"), lambda value: _many(value, _is_card, ordered=True))
HANDS = Result(
    N_("a list of hands, each a list of cards"),
    lambda value: _many(value, CARDS.fits, ordered=True),
    lambda one, other: len(one) == len(other) and all(map(_any_order, one, other)),
)


def like(results: list[Any]) -> Result:
    """The kind of all these results, for a teacher who named none."""
    kinds: list[tuple[set[type], Result]] = [
        ({bool}, TRUTH),
        ({int, float}, NUMBER),
        ({Card}, CARD),
        ({str}, Result(N_("a text"), lambda value: isinstance(value, str))),
        ({list}, Result(N_("a list"), lambda value: isinstance(value, list))),
        ({tuple}, Result(N_("a tuple"), lambda value: isinstance(value, tuple))),
        ({dict}, Result(N_("a dictionary"), lambda value: isinstance(value, dict))),
    ]
    for types, kind in kinds:
        if all(type(result) in types for result in results):
            return kind
    return ANYTHING if None in results else Result(ANYTHING.wanted, lambda value: value is not None)
