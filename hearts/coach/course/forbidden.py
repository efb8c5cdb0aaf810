"""Where an answer uses a word that its exercise forbids. A learner's own function or variable may bear that name."""

import __future__

import ast
import dis
import io
import keyword
import re
import tokenize
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from hearts._support import syntax
from hearts.coach.course import slicing
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import EXTRA

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
TAKE_NAMES_AS_TEXT = ("getattr", "eval", "exec", "__import__", "import_module", "methodcaller")


class Use(NamedTuple):
    line: int
    word: str


def first_use(answer: Answer) -> Use | None:
    """The first forbidden word in the function and its helpers. Trial calls, comments and texts are free."""
    forbid = answer.exercise.forbid
    if not forbid:
        return None
    code = answer.code_in_place
    modules = _helpers(answer)
    in_own_modules = {name for text in modules for name in _bound(slicing.tree_of(text))} - set(keyword.kwlist)
    uses = [use for use in _uses(code) if use.word not in in_own_modules] + list(_uses_in_modules(modules, code))
    return min((use for use in uses if use.word in forbid), default=None)


def is_a_key(answer: Answer, use: Use) -> bool:
    """Whether the word stands as in `{max: 3}` or `found[max]`, where it only lacks its quotes."""
    nodes = list(ast.walk(slicing.tree_of(answer.source)))
    keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    keys += [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    return any(isinstance(key, ast.Name) and (key.lineno, key.id) == use for key in keys)


def in_helpers(answer: Answer) -> str:
    """A forbidden word anywhere in the learner's modules that the answer reaches, though it may serve another."""
    for text in _helpers(answer):
        try:
            words = [*(use.word for use in _uses(text)), *_bound(slicing.parse(text))]
        except slicing.UNREADABLE:
            words = re.findall(r"\w+", text)
        if found := set(words).intersection(answer.exercise.forbid):
            return min(found)
    return ""


def _helpers(answer: Answer) -> list[str]:
    """Another question of a test paper comes as a module too, but it has its own rules."""
    questions = [f"my_hearts.{EXTRA}.{name.lower()}" for name in answer.earlier] if answer.exercise.on_paper else []
    return [text for module, text in answer.modules if module not in questions]


def _uses(code: str) -> list[Use]:
    tree = syntax.module(code)
    own = _bound(tree)
    with warnings.catch_warnings(action="ignore"):  # With this flag, an annotation such as `-> list` reads nothing.
        compiled = compile(tree, "<answer>", "exec", __future__.annotations.compiler_flag, dont_inherit=True)
    outside = [use for use in _globals_read(compiled) if use.word not in own]
    return [*_keywords(code), *outside, *_methods_and_others(tree)]


def _uses_in_modules(modules: list[str], code: str) -> Iterator[Use]:
    """What the answer takes from the learner's own modules counts too, at the line that names it."""
    for text in modules:
        offered = _bound(slicing.tree_of(text))
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.string in offered:
                part = slicing.only(text, slicing.needed(text, token.string, ()))
                yield from (Use(token.start[0], use.word) for use in _uses(part))


def _keywords(code: str) -> Iterator[Use]:
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        # The `in` of a loop does no work, unlike that of a test.
        if token.type == tokenize.NAME and keyword.iskeyword(token.string) and token.string != "in":
            yield Use(token.start[0], token.string)


def _globals_read(code: CodeType) -> Iterator[Use]:
    """The compiler has told them from parameters and local variables of the same name."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.positions:
            yield Use(step.positions.lineno or 0, step.argval)
        elif isinstance(step.argval, CodeType):
            yield from _globals_read(step.argval)


def _bound(scope: ast.AST) -> set[str]:
    """The names that a module or a class binds, other than by importing them."""
    names, waiting = set(), list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case ast.AnnAssign(value=None) if isinstance(scope, ast.Module):  # `name: int` gives it no value.
                continue
            case ast.Name(id=name, ctx=ast.Store()) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.MatchAs(name=str(name)):
                names.add(name)
        if not isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)):
            waiting += ast.iter_child_nodes(node)
    if isinstance(scope, ast.Module):
        names.update(name for node in ast.walk(scope) if isinstance(node, ast.Global) for name in node.names)
    return names


def _methods_and_others(tree: ast.Module) -> Iterator[Use]:
    own = {name for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for name in _bound(node)}
    own |= {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and type(node.ctx) is ast.Store}
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) if name not in own:
                yield Use(node.end_lineno or node.lineno, name)
            case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                yield from (Use(node.lineno, part) for part in name.split("."))
            case ast.Compare(ops=operators) if any(isinstance(one, ast.In | ast.NotIn) for one in operators):
                yield Use(node.lineno, "in")
            case ast.FormattedValue(value=inside):  # Before Python 3.12, all of an f-string is one token.
                yield from (Use(node.lineno, use.word) for use in _keywords(ast.unparse(inside)))
            case ast.MatchClass(kwd_attrs=names):
                yield from (Use(node.lineno, name) for name in names)
            case ast.Match():
                yield Use(node.lineno, "match")
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in TAKE_NAMES_AS_TEXT:
                texts = [str(part.value) for part in node.args if isinstance(part, ast.Constant)]
                yield from (Use(node.lineno, word) for word in re.findall(r"\w+", " ".join(texts)))
