"""The one trick of the game: making rules call each other, whoever wrote them. You can skip this file.

`legal_cards` calls `follow_suit` by name, and Python looks that name up among the globals of `legal_cards`. So each
rule is copied with globals of its own, in which the other rules' names point at the copies. The originals never change.
"""

import inspect
from collections.abc import Mapping
from functools import partial
from types import CellType, FunctionType
from typing import Any


def link(functions: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """Copies of these functions that call each other. `usual` holds the rules that they may be variants of."""
    copiers = {name: _Copier(usual.get(name)) for name in functions}
    linked = {name: copiers[name].copy(function) for name, function in functions.items()}
    for name, copier in copiers.items():
        # A rule's own name keeps its meaning, so that a variant can call the rule that it replaces.
        others = {other: function for other, function in linked.items() if other != name}
        for namespace in copier.namespaces.values():
            namespace.update(others)
    return linked


class _Copier:
    """Copies one rule, with its helpers, whatever it wraps, and the usual rule if it calls that."""

    def __init__(self, usual: Any) -> None:
        self.usual = usual
        self.namespaces: dict[int, dict[str, Any]] = {}  # The copied globals, by the id of the original.
        self.copies: dict[FunctionType, FunctionType] = {}

    def copy(self, function: Any) -> Any:
        if isinstance(function, partial):
            return partial(self.copy(function.func), *map(self.copy, function.args), **function.keywords)
        if hasattr(function, "cache_info"):  # What it remembers was worked out under other rules.
            return self.copy(function.__wrapped__)
        if not isinstance(function, FunctionType):
            return function
        if function in self.copies:
            return self.copies[function]
        # A decorator's wrapper keeps the function that it wraps in a cell of its closure.
        cells = tuple(CellType(cell.cell_contents) if _wraps(cell) else cell for cell in function.__closure__ or ())
        is_new_module = id(function.__globals__) not in self.namespaces
        namespace = self.namespaces.setdefault(id(function.__globals__), dict(function.__globals__))
        twin = FunctionType(function.__code__, namespace, function.__name__, function.__defaults__, cells)
        twin.__kwdefaults__ = function.__kwdefaults__
        vars(twin).update(vars(function))
        self.copies[function] = twin
        for cell in filter(_wraps, cells):
            cell.cell_contents = self.copy(cell.cell_contents)
        if is_new_module:
            for name, value in function.__globals__.items():
                if value is self.usual or _is_helper(value, function):
                    namespace[name] = self.copy(value)
        return twin


def _wraps(cell: CellType) -> bool:
    return cell != CellType() and isinstance(cell.cell_contents, FunctionType)


def _is_helper(value: Any, of: FunctionType) -> bool:
    return isinstance(value, FunctionType) and getattr(inspect.unwrap(value), "__globals__", None) is of.__globals__
