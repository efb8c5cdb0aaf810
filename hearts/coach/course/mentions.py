"""The names that an answer's text uses, binds and imports, and those of its exercise's file."""

import ast
import re
from functools import lru_cache
from importlib import import_module
from typing import Any

from hearts._support.files import read_text
from hearts.coach.course import slicing
from hearts.coach.course.answers import Answer
from hearts.coach.course.everyday import NAMES, NUMBER_LIBRARIES, WHOLE_MODULES, is_everyday

MAKE_CARDS = {"Card", "parse_card", "parse_cards", *(name for name in NAMES["hearts"].split() if name.isupper())}
AS_CODE = re.compile(r"`[^`]*`|\bimport .*|\w+(?=\()|\w*_\w*")


@lru_cache(maxsize=256)
def nodes(answer: Answer) -> list[ast.AST]:
    """Those of the very text that runs, and of its own modules. Comments have none."""
    found: list[ast.AST] = []
    for text in (answer.code_in_place, *dict(answer.modules).values()):
        try:
            found += ast.walk(slicing.parse(text))
        except slicing.UNREADABLE:
            found.append(ast.Name("__unreadable__", ast.Load()))  # A newer Python, in a sandbox, may yet run it.
    changed: list[Any] = [node.target for node in found if isinstance(node, ast.AugAssign)]  # `x += 1` reads `x` too.
    return found + [type(node)(**vars(node) | {"ctx": ast.Load()}) for node in changed]


def imported(answer: Answer) -> set[str]:
    """The packages that it imports, other than the learner's own modules."""
    own = {name.partition(".")[0] for name, _text in answer.modules} - {"my_hearts"}
    return {module.partition(".")[0] for node in nodes(answer) for module in modules_named(node)} - own


def libraries(answer: Answer) -> set[str]:
    """`my_hearts` is none: the checker serves it, with what any answer is given."""
    return imported(answer) - {"my_hearts"}


def modules_named(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return ["my_hearts" if node.level else str(node.module)]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def from_libraries(answer: Answer) -> list[str]:
    """The full name of each thing that it takes from a library, such as `collections.deque`."""
    found, paths = nodes(answer), []
    outer = {node.value: node for node in found if isinstance(node, ast.Attribute)}
    for name, start in imported_names(answer):
        uses = [node for node in found if isinstance(node, ast.Name) and node.id == name]
        if answer.modules or not uses:  # Another text could use it under any name.
            paths.append(start)
        for use in uses:
            path, place = start, outer.get(use)
            while place and not is_everyday(path):
                path, place = f"{path}.{place.attr}", outer.get(place)
            paths.append(path)
    return paths


def imported_names(answer: Answer) -> list[tuple[str, str]]:
    """Each name that an import of a library binds, and what it stands for."""
    bound = []
    for node in nodes(answer):
        if isinstance(node, ast.ImportFrom):
            bound += [(one.asname or one.name, f"{modules_named(node)[0]}.{one.name}") for one in node.names]
        elif isinstance(node, ast.Import):
            for one in node.names:
                package = one.name.partition(".")[0]
                bound.append((one.asname, one.name) if one.asname else (package, package))
    used = libraries(answer) if bound else ()
    return [(name, path) for name, path in bound if path.partition(".")[0] in used]


def starred(answer: Answer) -> set[str]:
    """The names that `import *` could bring it. From any other library, that raises a doubt by itself."""
    has_a_star = "*" in own_names(answer)
    known = libraries(answer) & {*WHOLE_MODULES, "hearts"} if has_a_star else set()
    return {name for library in known for name in dir(import_module(library))}


def names_asked(answer: Answer) -> set[str]:
    """The names that it could ask the kit for: those that it uses, or that its imports could name."""
    words = set(answer.uses)
    if answer.modules or "my_hearts" in imported(answer):
        words |= words_used(answer)
        words |= {word for node in nodes(answer) if isinstance(node, ast.MatchClass) for word in node.kwd_attrs}
    return words


def own_names(answer: Answer) -> set[str]:
    """Those to which it gives a value, anywhere."""
    return {name for node in nodes(answer) for name in names_bound(node)}


def names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    is_given = isinstance(node, ast.alias) and node.name == "Card" and not node.asname
    return [] if is_given else [str(getattr(node, part, "")) for part in ("name", "asname", "arg", "rest")]


def attributes_set(answer: Answer) -> set[str]:
    return {node.attr for node in nodes(answer) if isinstance(node, ast.Attribute) and type(node.ctx) is ast.Store}


def special_names(answer: Answer) -> set[str]:
    """Those that it defines and that Python acts on, such as `__eq__`."""
    return {name for name in own_names(answer) | attributes_set(answer) if re.fullmatch(r"__\w+__", name)}


def words_used(answer: Answer) -> set[str]:
    return {getattr(node, part, "") for node in nodes(answer) for part in ("id", "attr", "name")}


def in_the_file(answer: Answer) -> frozenset[str]:
    """The names in its exercise's file. A word of a sentence is one only if it is written as code."""
    return _names_in(read_text(answer.catalogue.entries[answer.name].path))


@lru_cache(maxsize=128)
def _names_in(text: str) -> frozenset[str]:
    names = []
    for node in ast.walk(slicing.tree_of(text)):
        if isinstance(node, ast.Constant):
            names += AS_CODE.findall(str(node.value))
        else:
            names += [str(getattr(node, part, "")) for part in ("id", "attr", "name", "module")]
    return frozenset(re.findall(r"\w+", " ".join(names)))


def number_libraries(answer: Answer) -> set[str]:
    """Those that its exercise is about."""
    words = in_the_file(answer)
    return NUMBER_LIBRARIES & words | ({"numpy", "pandas"} if {"dataframes", "pandas"} & words else set())
