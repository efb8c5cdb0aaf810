"""Finding answers by name, in a Python file or a notebook, without running anything."""

import ast
import difflib
import json
import re
from typing import Any

from hearts.course import catalogue, slicing
from hearts.course.answers import Answer
from hearts.game.ruleset import REQUIRED_RULES
from hearts.locales import _

MAGIC = re.compile(r"\A(?P<above>(?:[ \t]*(?:#.*)?\n)*)[ \t]*%%? ?exercise\b[ \t]*(?P<name>\w*).*")
DEFINITION = re.compile(r"(?m)^(?:def|class)[ \t]+(\w+)")
STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally|return)\b)[A-Za-z_@%!]")


def in_python(source: str, origin: str = "") -> list[Answer]:
    """The answers in a text that may hold several. Each comes with its helpers, and without the other answers."""
    readable, broken = _mend(source)
    everything = slicing.statements(readable)
    bound = {name for statement in everything for name in statement.binds}
    used = {name for statement in everything for name in statement.uses - statement.binds}
    attempted = [name for name in catalogue.names() if _is_attempted(name, everything, used)]
    answers = {}
    for name in attempted:
        given = Answer(name, "").given
        kept = slicing.needed(readable, name, given, answered=[other for other in attempted if other in given])
        missing = {used for statement in kept for used in statement.uses} - bound - set(given)
        text = next((broken[helper] for helper in sorted(missing) if helper in broken), slicing.only(readable, kept))
        answers[name] = Answer(name, text, origin)
    for name, text in broken.items():
        if name in catalogue.entries() and (name not in answers or answers[name].is_todo):
            answers[name] = Answer(name, text, origin)
    for statement in everything:  # A misspelt name is an attempt, and deserves to be told so.
        node = statement.node
        if isinstance(node, ast.FunctionDef) and node.name not in used and node.name not in catalogue.entries():
            for name in difflib.get_close_matches(node.name.lower(), catalogue.names(), n=1, cutoff=0.88):
                answers.setdefault(name, Answer(name, slicing.only(readable, [statement]), origin))
    return list(answers.values())


def in_cell(source: str, origin: str = "") -> list[Answer]:
    """The answers in one code cell, with or without its `%%exercise` line."""
    magic = MAGIC.match(source)
    if magic:
        source = magic["above"] + source[magic.end() :]
    if not magic or magic["name"] not in catalogue.entries():
        return in_python(source, origin)
    answer = Answer(magic["name"], source, origin)
    helpers = {name for statement in answer.statements() for name in statement.binds}
    return [answer, *(other for other in in_python(source, origin) if other.name not in {answer.name, *helpers})]


def notebook_cells(text: str) -> list[dict[str, Any]]:
    """A notebook's cells, each with its source as one string. Raises ValueError if it is no notebook."""
    try:
        return [{**cell, "source": "".join(cell["source"]).replace("\r\n", "\n")} for cell in json.loads(text)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ValueError(_("it is not a notebook, or it was cut short")) from error


def _is_attempted(name: str, everything: tuple[slicing.Statement, ...], used: set[str]) -> bool:
    nodes = [statement.node for statement in everything if name in statement.binds]
    if not nodes:
        return False
    match nodes[-1]:
        case ast.FunctionDef(args=arguments) if name in used and name not in REQUIRED_RULES:
            # A learner's helper may happen to bear the name of a small exercise, and mean something else.
            return [argument.arg for argument in arguments.args] == catalogue.exercise(name).parameters
        case ast.FunctionDef() | ast.ClassDef():
            return True
        case ast.ImportFrom(module=module):  # Imported for nothing else, the kit's function is the answer.
            return name not in used and (module or "").split(".")[0] == "hearts"
        case ast.Assign(value=ast.Lambda() | ast.Name() | ast.Attribute()):
            return True
        case ast.Assign(value=ast.Call(func=maker)):  # `winners = sorted(...)` is only a variable.
            return ast.unparse(maker).split(".")[-1] in ("partial", "getattr", "cache")
    return False


def _mend(source: str) -> tuple[str, dict[str, str]]:
    """Blank out what Python cannot read. Returns the rest, and the text of each broken definition by name."""
    lines, broken = source.split("\n"), dict[str, str]()
    for _attempt in range(100):
        try:
            slicing.statements("\n".join(lines))
            return "\n".join(lines), broken
        except slicing.UNREADABLE as error:
            block = _broken_block(lines, getattr(error, "lineno", None) or 1)
        text = "\n" * block.start + "\n".join(lines[block])
        broken.update(dict.fromkeys(DEFINITION.findall(text), text))
        lines[block] = [""] * len(lines[block])
    return "", broken


def _broken_block(lines: list[str], line_number: int) -> slice:
    """The top-level statement to blame: Python often notices a fault on the statement after it."""
    starts = sorted({0, *(number for number, line in enumerate(lines) if STARTS_STATEMENT.match(line))})
    blocks = [slice(start, end) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
    reached = [block for block in blocks if block.start < line_number]
    for block in reached[-2:][::-1]:
        try:
            slicing.statements("\n".join(lines[block]))
        except slicing.UNREADABLE:
            return block
    return reached[-1]
