"""What an answer finds around it: the same names and the same imports in a notebook as under grading."""

import ast
import builtins
import contextlib
import copy
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any

import hearts
from hearts._support.locales import _
from hearts.coach.checker import forbidding
from hearts.coach.checker.guard import Guard, compile_guarded
from hearts.coach.checker.question import Question, Script
from hearts.coach.course.values import ANSWER_MODULE

JUPYTERS_OWN = ("get_ipython", "__IPYTHON__")  # A kernel adds these to Python's built-in names.

sys.modules.setdefault(ANSWER_MODULE, ModuleType(ANSWER_MODULE))  # A dataclass looks its module up.


def namespace(question: Question, script: Script, guard: Guard) -> dict[str, Any]:
    """The globals in which to run an answer."""
    importer = _Importer(question, script, guard)
    return importer.empty_globals() | {name: importer.given(name) for name in script.uses}


@contextlib.contextmanager
def away_from_files(script: Script) -> Iterator[None]:
    """Work in an empty folder, as grading does, if the answer could open a file."""
    if not script.may_open_files:
        yield
        return
    import tempfile

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.chdir(folder):
        yield


def display(*values: Any, **_options: Any) -> None:
    """Jupyter's would draw its value once for each situation. Printed, it is kept for the verdict."""
    print(*map(repr, values), sep="\n")


def _input(*prompt: Any) -> str:
    return builtins.input(*prompt)  # Looked up at each call, since the guard replaces it.


class _Module:
    """One of the learner's modules. What it does not hold itself, it asks for."""

    def __init__(self, name: str, ask: Callable[[str, str], Any]) -> None:
        self.__place, self.__ask = name, ask

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "_Module")):
            raise AttributeError(name)
        return self.__ask(self.__place, name)


class _Importer:
    """Serves `my_hearts` and the helper modules from the answer itself, never from the disk."""

    def __init__(self, question: Question, script: Script, guard: Guard) -> None:
        self.question, self.script, self.guard = question, script, guard
        self.texts = script.modules
        self.modules: dict[str, _Module] = {}

    def empty_globals(self, is_watched: bool = True) -> dict[str, Any]:
        built_in = {name: value for name, value in vars(builtins).items() if name not in JUPYTERS_OWN}
        built_in.update(__import__=self.import_module, display=display, input=_input)
        if self.question.forbid and is_watched:
            built_in = forbidding.WatchedBuiltins(built_in, self.question, self.guard)
        return {"__name__": ANSWER_MODULE, "__builtins__": built_in, **self.guard.names()}

    def given(self, name: str) -> Any:
        if name in self.script.own:
            return vars(self._module(self.script.own[name])).get(name)
        return self.question.lend(name)

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        """Stands for `__import__`, whose parameters these are."""
        if level:
            name = f"my_hearts.{name}".rstrip(".")
        top = name.partition(".")[0]
        if top == "my_hearts" or self._exists(top):
            module = self._module(name)
            return module if fromlist else self._module(top)
        if top in self.question.forbid and not self.texts:  # A module of the learner's may import it for another use.
            forbidding.note(top, self.question, self.guard)
        if name == "time":  # With a `sleep` that the guard counts.
            clock = ModuleType("time")
            vars(clock).update(vars(time), sleep=self.guard.sleep)
            return clock
        library = builtins.__import__(name, globals, locals, fromlist)
        if not _is_installed(top):
            message = _("`{name}` would not reach your teacher. Put your own modules in the folder of the lessons.")
            raise ImportError(message.format(name=top))
        return library

    def _exists(self, name: str) -> bool:
        if name in self.texts or any(other.startswith(name + ".") for other in self.texts):
            return True
        places = (f"{module}." for module in self.question.exercises.values())
        return name == "my_hearts.cards" or any(place.startswith(name + ".") for place in places)

    def _module(self, name: str) -> _Module:
        if name not in self.modules:
            if not self._exists(name):
                raise ModuleNotFoundError(f"No module named {name!r}")
            self.modules[name] = _Module(name, self._attribute)
            if name in self.texts:
                self._run(name)
        return self.modules[name]

    def _run(self, name: str) -> None:
        from hearts.coach.course import slicing

        try:
            tree = slicing.parse(self.texts[name])
        except SyntaxError as error:
            raise ImportError(f"{name}.py:{error.lineno}: {error.msg}") from None
        names = vars(self.modules[name])
        is_another_question = name in self.script.own.values()  # It has rules of its own.
        names.update(self.empty_globals(is_watched=not is_another_question))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:  # Relative to this module, not to `my_hearts`.
                package = name.split(".")[: -node.level] or [name]
                node.module, node.level = ".".join(filter(None, [*package, node.module])), 0
        exec(compile_guarded(tree, f"{name}.py"), names)
        if name.startswith("my_hearts."):  # Cards and earlier exercises are the kit's, as everywhere in a check.
            names.update({given: self.given(given) for given in self.script.given if given in names})

    def _attribute(self, module: str, name: str) -> Any:
        is_ours = module.partition(".")[0] == "my_hearts"
        is_given = is_ours and (name in self.script.given or name in self.question.exercises)
        if self._exists(f"{module}.{name}") and not (is_given and module == "my_hearts"):
            return self._module(f"{module}.{name}")
        if is_given:
            return self.given(name)
        if module == "my_hearts.cards" and not name.startswith("_"):
            return copy.copy(getattr(hearts.cards, name))  # Or its dictionaries would outlive the answer.
        raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _is_installed(name: str) -> bool:
    """Whether a module that was just imported is part of Python, of the kit or of a library."""
    if name == "hearts" or name in sys.stdlib_module_names:
        return True
    places = [getattr(sys.modules.get(name), attribute, "") for attribute in ("__file__", "__path__")]
    return bool(re.search(r"(site|dist)-packages", str(places)))
