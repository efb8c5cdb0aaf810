"""What a line of console compares. An answer's object that says "equal" to everything must not decide the result."""

from collections import deque
from types import FunctionType, MethodDescriptorType, WrapperDescriptorType
from typing import Any

from hearts._support.stop import GUARD
from hearts.coach.course.values import ANSWER_MODULE, Opaque, plain

OPERATORS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__", "__sub__", "__rsub__")
ORDINARY = {bool, int, float, str, type(None)}


def has_operators(kind: type) -> bool:
    """Whether this class has a say in a comparison, or in a test with `in`."""
    names = (*OPERATORS, "__iter__", "__getitem__")
    return any(getattr(kind, name, None) is not getattr(object, name, None) for name in names)


def fair(value: Any) -> Any:
    """The value itself, unless a learner wrote how it compares. Then a copy, where an object only equals itself."""
    if not _holds_a_judge(value, set()):
        return value
    return plain(value, lambda part: Opaque(str(id(part))) if _is_a_judge(type(part)) else part)


def _holds_a_judge(value: Any, met: set[int]) -> bool:
    if type(value) in ORDINARY or id(value) in met:
        return False
    met.add(id(value))
    if _is_a_judge(type(value)):
        return True
    if isinstance(value, dict):
        return any(_holds_a_judge(part, met) for part in (*value, *value.values()))
    is_a_collection = isinstance(value, list | tuple | set | frozenset | deque)
    return is_a_collection and any(_holds_a_judge(part, met) for part in value)


def _is_a_judge(kind: type) -> bool:
    """Whether one of its operators is anything but a library's own, under its own name and out of a learner's reach."""
    for base in kind.__mro__:
        is_extended = kind.__module__ == ANSWER_MODULE != base.__module__  # Its Python may call the learner's methods.
        for name, method in vars(base).items():
            if name not in OPERATORS:
                continue
            if not _is_a_librarys(method) or method.__name__ != name or (is_extended and type(method) is FunctionType):
                return True
    return False


def _is_a_librarys(method: Any) -> bool:
    if type(method) is FunctionType:
        return GUARD not in method.__globals__
    return type(method) in (WrapperDescriptorType, MethodDescriptorType)
