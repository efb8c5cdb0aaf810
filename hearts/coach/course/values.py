"""Results as plain data. Once copied so, none of the learner's code can run when they are compared or shown."""

import ast
import math
import pickle
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from hearts.cards import Card

MAX_PARTS = 50_000
MAX_DEPTH = 20
MAX_TEXT = 10_000
MAX_BITS = 14_000  # Python refuses to write a whole number of more than 4,300 digits.
DIGEST = 999_999_937  # A prime. The remainder tells two such numbers apart.
MAX_OBJECTS = 60  # Written out in one value.
OBJECT = "\0"  # In plain data, starts a text that stands for an object. No ordinary text can pass for it.
ANSWER_MODULE = "__answer__"  # The `__name__` of every answer.
EXERCISE_MODULES = ("hearts_exercise:", "lent_")  # How their names start: as they are loaded, and in a sandbox.
DEFAULT_REPR = re.compile(r" at 0x[0-9a-fA-F]+>|<(class|built-in|method) ")


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data, such as a function or a generator."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def plain(value: Any, other: Callable[[Any], Any] | None = None) -> Any:
    """A copy made of None, numbers, text, cards, lists, tuples, frozensets and dicts. `other` makes one of the rest."""
    room = MAX_PARTS

    def copy(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_DEPTH:
            raise OverflowError
        kind = type(value)
        if value is None or kind is bool or (kind is Card and type(value[0]) is int and type(value[1]) is str):
            return value
        if kind.__module__ == "numpy" and hasattr(value, "tolist"):
            return copy(value.tolist(), depth + 1)
        if isinstance(value, int):
            whole = int.__int__(value)
            return whole if whole.bit_length() < MAX_BITS else Opaque(f"int #{whole % DIGEST}")
        if isinstance(value, float):
            return float.__float__(value)
        if isinstance(value, str):
            return _short(str.__str__(value).encode(errors="backslashreplace").decode())
        if isinstance(value, Mapping):
            return {copy(key, depth + 1): copy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, tuple | list | deque | range | Set) or kind.__name__ == "dict_values":
            parts = [copy(part, depth + 1) for part in value]
            if getattr(value, "_fields", None) == Card._fields:  # The learner's package has a Card of its own.
                return Card(*parts)
            return tuple(parts) if isinstance(value, tuple) else frozenset(parts) if isinstance(value, Set) else parts
        if other:
            return other(value)
        return Opaque(str(value.kind)[:40] if kind is Opaque else kind.__name__)

    try:
        return copy(value, 0)
    except (OverflowError, TypeError):
        return Opaque(type(value).__name__)


def unfit(value: Any) -> Any:
    """For an `observe` that makes a dictionary: a result of the wrong kind, which must not pass for that one."""
    copy = plain(value)
    return Opaque(type(value).__name__) if isinstance(copy, dict) else copy


def _short(text: str) -> str:
    """A text that is too long ends with a digest of the whole, so that two different ones stay different."""
    if len(text) <= MAX_TEXT:
        return text
    import hashlib  # Only now: every answer's process loads this module, and OpenSSL is slow to load.

    ending = "… " + hashlib.sha256(text.encode()).hexdigest()
    return text[: MAX_TEXT - len(ending)] + ending


def leaves(value: Any) -> Iterator[Any]:
    """Everything inside plain data that holds nothing else."""
    if isinstance(value, dict | list | tuple | frozenset):
        for part in value.items() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def encode(value: Any) -> Any:
    """Plain data as JSON, which unlike a pickle is safe to read from a learner's process."""
    if type(value) is Card and type(value[0]) is int and type(value[1]) is str:
        return ["Card", *value]
    if isinstance(value, Opaque):
        return ["Opaque", value.kind]
    if isinstance(value, dict):
        return ["dict", *map(encode, value.items())]
    if isinstance(value, list | tuple | frozenset):
        return [type(value).__name__, *map(encode, value)]
    return value


def decode(data: Any) -> Any:
    """The reverse of `encode`."""
    if not isinstance(data, list):
        return data
    kind, parts = data[0], data[1:]
    if kind == "Card" and type(parts[0]) is int and type(parts[1]) is str:  # Most of what a class sends.
        return Card(*parts)
    parts = [decode(part) for part in parts]
    if kind == "Opaque":
        return Opaque(str(*parts))
    if kind == "Card":
        return Card(*parts)
    return {"list": list, "tuple": tuple, "frozenset": frozenset, "dict": dict}[kind](parts)


def as_code(value: Any) -> str:
    """Plain data as Python reads it: unlike its `repr`, that of a card is a call of `Card`.

    An object that has no `repr` of its own is written with its attributes, once: it may lead back to itself.
    """
    met = set[int]()

    def write(value: Any) -> str:
        if isinstance(value, Card):
            return f"Card({value.rank!r}, {value.suit!r})"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{write(key)}: {write(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(write, value)) + "]"
        if isinstance(value, deque):
            return f"deque({write(list(value))})"
        if isinstance(value, tuple):
            return "(" + ", ".join(map(write, value)) + (",)" if len(value) == 1 else ")")
        if isinstance(value, set | frozenset):
            return "{" + ", ".join(sorted(map(write, value))) + "}" if value else "set()"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if callable(value) and hasattr(value, "__name__"):
            return _lambda(value) if value.__name__ == "<lambda>" else str(value.__qualname__).split(">.")[-1]
        if isinstance(value, str) and value.startswith(OBJECT):
            return value.removeprefix(OBJECT)
        if isinstance(value, str | bytes) or not DEFAULT_REPR.search(repr(value)):
            return repr(value)
        attributes = {} if id(value) in met or len(met) >= MAX_OBJECTS else attributes_of(value)
        met.add(id(value))
        inside = ", ".join(f"{name}={write(part)}" for name, part in attributes.items())
        return f"{type(value).__name__}({inside or '…'})"

    return write(value)


def attributes_of(value: Any) -> dict[str, Any]:
    slots = {name: getattr(value, name) for name in getattr(value, "__slots__", ()) if hasattr(value, name)}
    return getattr(value, "__dict__", slots)


def _lambda(function: Any) -> str:
    from hearts._support.isolation.by_source import definition  # An answer's process has this module, and not that.

    try:
        return ast.unparse(definition(function.__code__))
    except pickle.PicklingError:
        return "lambda …"


def fresh(value: Any, copies: dict[int, Any] | None = None) -> Any:
    """A copy of an argument that an answer may spoil. Much quicker than `copy.deepcopy`, which is kept for objects.

    `copies` holds the objects met so far, so that a node which is in a tree is also in the copy of that tree.
    """
    kind = type(value)
    if kind is Card or kind is int or kind is str:
        return value
    copies = {} if copies is None else copies
    if kind in (list, tuple):
        return kind([part if type(part) is Card else fresh(part, copies) for part in value])
    if isinstance(value, tuple):
        return kind(*[fresh(item, copies) for item in value])
    if kind is dict:
        return {key: fresh(item, copies) for key, item in value.items()}
    if is_an_authors(value):
        return deepcopy(value, copies)
    return value.copy() if hasattr(value, "copy") else value


def is_an_authors(value: Any) -> bool:
    """Whether this is an object of a class that an exercise's file defines."""
    return type(value).__module__.startswith(EXERCISE_MODULES)


def holds_an_object(value: Any) -> bool:
    if type(value) in (list, tuple, dict):
        return any(map(holds_an_object, value.values() if type(value) is dict else value))
    return is_an_authors(value)


def unchanged(copy: Any, original: Any) -> bool:
    """Whether a `fresh` copy still equals its original, be it a list, a DataFrame or an object that has no `==`."""
    compared = set[tuple[int, int]]()

    def same(one: Any, other: Any) -> bool:
        if is_an_authors(other) and type(one) is type(other) and one is not other:
            if (id(one), id(other)) in compared:  # It leads back to itself.
                return True
            compared.add((id(one), id(other)))
            is_collection = isinstance(other, list | tuple | dict | set | deque)
            return bool(one == other) if is_collection else same(attributes_of(one), attributes_of(other))
        if other.equals(one) if hasattr(other, "equals") else one == other:
            return True
        if type(one) is type(other) is dict:
            return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
        is_sequence = type(one) is type(other) and type(one) in (list, tuple, deque)
        return is_sequence and len(one) == len(other) and all(map(same, one, other))

    return same(copy, original)


def cards_in(value: Any) -> list[Card]:
    """Every card inside a value."""
    if isinstance(value, Card):
        return [value]
    if isinstance(value, dict):
        return cards_in(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return [card for part in value for card in cards_in(part)]
    return []
