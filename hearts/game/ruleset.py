"""A set of rule functions in which replacing one changes every rule that calls it."""

from collections.abc import Callable, Mapping
from functools import partial
from types import FunctionType, MappingProxyType
from typing import TYPE_CHECKING, Any

from hearts import rules
from hearts.locales import _

Rule = Callable[..., Any]

REQUIRED_RULES: Mapping[str, Rule] = MappingProxyType({name: getattr(rules, name) for name in rules.__all__})
DEFAULT_OPTIONS: Mapping[str, Any] = MappingProxyType(
    {
        "moon": "add",
        "target": 100,
        "play_on_ties": False,
        "passing": True,
        "queen_breaks_hearts": False,
        "must_break_hearts": True,
        "points_on_first_trick": False,
        "any_club_opens": False,
        "hearts_instead_of_queen": False,
        "jack_of_diamonds": False,
        "no_trick_bonus": False,
    }
)


class Rules:
    """The rules in force, as attributes: `rules.card_points(card)`. `Rules()` is the required rules.

    `functions` holds the functions as they were given, and `options` the house rules chosen.
    """

    def __init__(
        self, functions: Mapping[str, Rule] = REQUIRED_RULES, options: Mapping[str, Any] = DEFAULT_OPTIONS
    ) -> None:
        self.functions = MappingProxyType(dict(functions))
        self.options = MappingProxyType(dict(options))
        # A function finds the rules it calls among its globals. So each gets a copy of its globals,
        # and we point the rules' names in that copy at this set.
        namespaces: dict[str, list[dict[str, Any]]] = {name: [] for name in functions}
        linked = {name: _copy(function, namespaces[name]) for name, function in functions.items()}
        for name in functions:
            # A rule's own name keeps its meaning, so that a variant can call the rule it replaces.
            others = {other: function for other, function in linked.items() if other != name}
            for namespace in namespaces[name]:
                namespace.update(others)
                # That rule is copied as well. The copy adds a namespace to this list, and is linked in its turn.
                for alias, value in namespace.items():
                    if callable(value) and value is REQUIRED_RULES.get(name):
                        namespace[alias] = _copy(value, namespaces[name])
        vars(self).update(linked)

    def replace(self, **functions: Rule) -> "Rules":
        """A copy with these functions swapped in: `rules.replace(follow_suit=mine)`."""
        for name, function in functions.items():
            if name not in self.functions:
                message = _("There is no rule called {name!r}. The rules are: {valid}.")
                raise ValueError(message.format(name=name, valid=", ".join(self.functions)))
            if not callable(function):
                raise TypeError(_("{name} must be a function, not {value!r}.").format(name=name, value=function))
        return Rules({**self.functions, **functions}, self.options)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the functions as given: the linked copies have no name to be found by."""
        return Rules, (dict(self.functions), dict(self.options))

    def __repr__(self) -> str:
        options = [f"{name}={value!r}" for name, value in self.options.items() if value != DEFAULT_OPTIONS[name]]
        swapped = [f"{name}=…" for name, rule in self.functions.items() if rule is not REQUIRED_RULES[name]]
        return f"Rules({', '.join(options + swapped)})"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Rule: ...


def _copy(function: Any, namespaces: list[dict[str, Any]]) -> Any:
    """The same function over globals of its own, which are added to `namespaces`.

    A `partial(wrapper, rule)` is copied part by part, so a wrapped rule is linked like any other.
    """
    if isinstance(function, partial):
        wrapper, *arguments = (_copy(part, namespaces) for part in (function.func, *function.args))
        return partial(wrapper, *arguments, **function.keywords)
    if not isinstance(function, FunctionType):
        return function
    namespace = dict(function.__globals__)
    for name, helper in function.__globals__.items():
        if isinstance(helper, FunctionType) and helper.__globals__ is function.__globals__:
            namespace[name] = _with_globals(helper, namespace)
    namespaces.append(namespace)
    return _with_globals(function, namespace)


def _with_globals(function: FunctionType, namespace: dict[str, Any]) -> FunctionType:
    copy = FunctionType(function.__code__, namespace, function.__name__, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    vars(copy).update(vars(function))
    return copy
