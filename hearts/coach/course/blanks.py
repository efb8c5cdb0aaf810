"""A teacher's starter with blanks (`...`) is a skeleton: an answer fills them in, and keeps the rest."""

import ast
import builtins
import fnmatch
import glob
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hearts.coach.course import mentions, slicing
from hearts.coach.course.answers import Answer, the_model

BLANK = "..."
GAPS = (BLANK, "pass")  # Alone on its line, each stands for any number of lines.
WORD = re.compile(r"\.\.\.|\w+|[^\s()]")  # Without round brackets, which come and go with what fills a blank.
DECORATORS = ("functools", "cache", "lru_cache", "dataclasses", "dataclass", "staticmethod")  # They keep the code.
REPLACES = {"globals", "vars", "locals", "setattr", "exec", "eval", "__code__", "__dict__", "__globals__"}
SIGNS = {ast.comprehension: "for", ast.Starred: "*", ast.NamedExpr: ":=", ast.Lambda: "lambda", ast.Set: "{…}"}
SIGNS |= {ast.Pow: "**", ast.In: "in", ast.NotIn: "in"}
METHODS = {name for kind in (dict, list, set, str) for name in vars(kind)}
DO_NO_SEARCH = {".append", ".floor", "abs", "floor", "int", "len", "print", "range", "round"}


class Line(NamedTuple):
    """A statement without its body, written in one way whatever its spacing, quotes and comments."""

    depth: int
    text: str
    number: int
    node: ast.AST | None = None  # An `else` has none.


class Change(NamedTuple):
    line: int  # The answer's, where it parts from the skeleton.
    given: str = ""  # What the skeleton has there, if it goes on.


def first_change(answer: Answer) -> Change | None:
    """Where the answer does not keep the skeleton. That of any language will do."""
    changes = [_change(answer, skeleton) for skeleton in _skeletons(answer)]
    return max(filter(None, changes)) if changes and all(changes) else None


def first_left(answer: Answer, within: str = "") -> int | None:
    """The line of a blank that is not filled in, anywhere or `within` one function."""
    left = []
    for skeleton in _skeletons(answer):
        given = _functions(slicing.tree_of(skeleton).body)
        for name, lines in _functions(_body(answer)).items():
            if within and name != within:
                continue
            has_grown = len(lines) > len(given.get(name, ()))  # Then code may stand under a lone `...`.
            left += [line.number for line in lines if _has_blank(line) and not (has_grown and line.text == BLANK)]
    return min(left, default=None)


def way_round(answer: Answer) -> str:
    """A word by which the answer could do the work elsewhere than in the skeleton's lines, if it has one."""
    skeletons = _skeletons(answer)
    if all(_is_empty(lines) for text in skeletons for lines in _functions(slicing.tree_of(text).body).values()):
        return ""
    used = {getattr(node, "id", None) or getattr(node, "attr", "") for node in mentions.nodes(answer)}
    doubts = used & REPLACES - set(re.findall(r"\w+", " ".join(skeletons)))
    model = the_model(answer.name, answer.catalogue)
    doubts |= {answer.name} & _variables(answer) - _variables(model)  # The name could then stand for other code.
    doubts |= _out_of_sight(answer, skeletons[0])
    doubts |= {BLANK} if first_left(answer, within=answer.name) else set()
    has_a_loop = any(isinstance(node, ast.For | ast.While) for node in ast.walk(slicing.tree_of(skeletons[0])))
    if answer.exercise.forbid or has_a_loop:  # The teacher minds the method, and one blank has room for another.
        redefined = mentions.own_names(answer) - mentions.own_names(model)
        attributes = mentions.attributes_set(answer) - mentions.attributes_set(model)
        redefined |= {f".{name}" for name in redefined | attributes}
        foreseen = _means(mentions.nodes(model)) | DO_NO_SEARCH | {"lru_cache", ".lru_cache"}
        doubts |= _means(mentions.nodes(answer)) - (foreseen - redefined)
        doubts |= mentions.libraries(answer) - mentions.libraries(model) - {"functools", "hearts", "math", "typing"}
        doubts |= {str(node.asname) for node in mentions.nodes(answer) if isinstance(node, ast.alias)} & foreseen
    return min((re.sub(r"^(\.|def )\b", "", word) for word in doubts), default="")


def _out_of_sight(answer: Answer, skeleton: str) -> set[str]:
    """The skeleton's functions that it defines elsewhere, as under an `if`, where their lines are not compared."""
    written = _functions(_body(answer))
    given = _functions(slicing.tree_of(skeleton).body)
    absent = {path.split(".")[-1] for path, lines in given.items() if path not in written and not _is_empty(lines)}
    return absent & (mentions.own_names(answer) | mentions.attributes_set(answer))


def _variables(answer: Answer) -> set[str]:
    """The names that it binds other than by `def` and `class`."""
    others = [node for node in mentions.nodes(answer) if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names = {name for node in others for name in mentions.names_bound(node)}
    return names | ({answer.name} if "*" in names and answer.modules else mentions.starred(answer))


def _means(nodes: list[ast.AST]) -> set[str]:
    """What this code calls or defines, and the signs by which one expression could go through a whole list."""
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    names = {f".{one.attr}" if isinstance(one, ast.Attribute) else getattr(one, "id", "(…)(…)") for one in called}
    read = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load)]  # Python may call them itself.
    names |= {node.id for node in read if isinstance(node, ast.Name)} & set(vars(builtins))
    names |= {f".{node.attr}" for node in read if isinstance(node, ast.Attribute) and node.attr in METHODS}
    names |= {f"def {node.name}" for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names |= {"[::]" for node in nodes if isinstance(node, ast.Slice) and node.step}
    return names | {SIGNS[type(node)] for node in nodes if type(node) in SIGNS}


def _body(answer: Answer) -> list[ast.stmt]:
    """Read from the very text that runs. Two statements on one line could make it differ from what was sliced."""
    return slicing.tree_of(answer.code_in_place).body


def _skeletons(answer: Answer) -> list[str]:
    starter = answer.exercise.starter
    if not starter or answer.name not in answer.catalogue.teachers or not answer.statements():
        return []
    texts = [textwrap.dedent(text) for text in starter.editions.values()]
    functions = {text: _functions(slicing.tree_of(text).body).values() for text in texts}
    return [text for text in texts if any(_has_blank(line) for lines in functions[text] for line in lines)]


def _is_empty(lines: list[Line]) -> bool:
    return all(line.text in (*GAPS, f"return {BLANK}") for line in lines)


def _has_blank(line: Line) -> bool:
    return BLANK in re.sub(r"""(["']).*?\1""", "", line.text)


def _change(answer: Answer, skeleton: str) -> Change | None:
    nodes = _body(answer)
    written = _functions(nodes)
    for name, given in _functions(slicing.tree_of(skeleton).body).items():
        if _is_empty(given) or (name not in written and name != answer.name):
            continue
        lines = written.get(name, [])
        if parting := _parting(given, lines):
            wanted, place = parting
            number = lines[min(place, len(lines) - 1)].number if lines else answer.statements()[-1].node.lineno
            shown = wanted and (skeleton.split("\n")[wanted.number - 1].strip() if wanted.node else "else:")
            return Change(number, shown or "")
        if replacing := _replacing(name, slicing.tree_of(skeleton).body, nodes):
            return Change(replacing[0].lineno)
    return None


def _replacing(path: str, given: Sequence[ast.stmt], body: Sequence[ast.stmt]) -> list[Any]:
    """What puts other code under the name of a function, or of a `Class.method`: then its kept lines never run."""
    name, _dot, method = path.partition(".")
    original, kept = _definition(name, given), _definition(name, body)
    if not original or not kept:
        return []
    nodes = [node for statement in body for node in ast.walk(statement)]
    pythons = {word for word in DECORATORS if not any(_binds(statement, word) for statement in body)}
    added = [one for one in kept.decorator_list if ast.unparse(one) not in map(ast.unparse, original.decorator_list)]
    found: list[Any] = [one for one in added if not pythons.issuperset(ast.unparse(one).partition("(")[0].split("."))]
    found += [one for one in added if isinstance(one, ast.Call) and not _has_constants_only(one)]
    found += [statement for statement in body[body.index(kept) + 1 :] if _binds(statement, name)]
    found += [node for node in nodes if isinstance(node, ast.Global) and name in node.names]
    stores = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    found += [node for node in stores if ast.unparse(node) == path]
    return found + (_replacing(method, original.body, kept.body) if method else [])


def _has_constants_only(call: ast.Call) -> bool:
    """`lru_cache(other)` is that other function, and not a decorator."""
    return all(isinstance(one, ast.Constant) for one in [*call.args, *(keyword.value for keyword in call.keywords)])


def _definition(name: str, body: Sequence[ast.stmt]) -> ast.FunctionDef | ast.ClassDef | None:
    definitions = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name]
    return definitions[-1] if definitions else None


def _binds(node: ast.AST, name: str) -> bool:
    """Whether it gives the name a value in its own scope. To import Python's own decorators does not count."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name == name or any(_binds(part, name) for part in _outside_its_body(node))
        case ast.MatchAs(name=bound) | ast.MatchStar(name=bound) | ast.ExceptHandler(name=bound) if bound == name:
            return True
        case ast.Name(ctx=ast.Store()):
            return node.id == name
        case ast.alias():
            return (node.asname or node.name) == name and (
                bool(node.asname) or name not in ("functools", "dataclasses")
            )
        case ast.ImportFrom(module="functools" | "dataclasses"):
            return False
        case ast.Lambda():
            return _binds(node.args, name)
        case ast.comprehension():
            return any(_binds(test, name) for test in node.ifs)  # By `:=`, which binds outside it.
    return any(_binds(part, name) for part in ast.iter_child_nodes(node))


def _outside_its_body(definition: Any) -> list[ast.AST]:
    return [part for part in ast.iter_child_nodes(definition) if part not in definition.body]


def _parting(given: list[Line], lines: list[Line]) -> tuple[Line | None, int] | None:
    """The first given line that is not found, and how far the answer's lines had kept to the others."""
    names = {word for line in given for word in WORD.findall(line.text)}

    def with_asides(places: set[int]) -> set[int]:
        for place, line in enumerate(lines):
            if place in places and _is_aside(line, names):
                places.add(place + 1)
        return places

    places = with_asides({0})  # All those that the given lines so far can lead to.
    for wanted in given:
        pattern = "".join("*" if word == BLANK else f" {glob.escape(word)} " for word in WORD.findall(wanted.text))
        after = set(places) if wanted.text in GAPS else set()
        for place, line in enumerate(lines):
            if wanted.text in GAPS:
                fits = place in after and line.depth >= wanted.depth
            else:
                words = "".join(f" {word} " for word in WORD.findall(line.text))
                fits = place in places and line.depth == wanted.depth and fnmatch.fnmatchcase(words, pattern)
            if fits:
                after.add(place + 1)
        if not after:
            return wanted, max(places)
        places = with_asides(after)
    return None if len(lines) in places else (None, max(places))


def _is_aside(line: Line, names: set[str]) -> bool:
    """Whether the line can be added without changing what the given ones do."""
    match line.node:
        case ast.Assert() | ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
        case ast.Assign(targets=targets):
            written = " ".join(map(ast.unparse, targets))  # A new name may stand for a given list: `u[:] = …`.
            return "[" not in written and names.isdisjoint(re.findall(r"\w+", written))
    return line.text in GAPS


def _functions(body: Sequence[ast.stmt], prefix: str = "") -> dict[str, list[Line]]:
    """The lines of each function and method."""
    found = {}
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found[prefix + node.name] = list(_lines(node.body, 0))
        elif isinstance(node, ast.ClassDef):
            found |= _functions(node.body, f"{node.name}.")
    return found


def _lines(body: Sequence[Any], depth: int) -> Iterator[Line]:
    for node in body:
        match node:
            case ast.Expr(value=ast.Constant(value=str())) | ast.AnnAssign(value=None):
                continue
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                node = ast.copy_location(ast.Assign([target], value), node)
        text = f"def {node.name}" if isinstance(node, ast.FunctionDef) else ast.unparse(node).strip().split("\n")[0]
        yield Line(depth, text, getattr(node, "pattern", node).lineno, node)
        for part in ("body", "cases", "handlers", "orelse", "finalbody"):
            inside = getattr(node, part, [])
            if inside and part in ("orelse", "finalbody"):
                is_elif = inside[0].col_offset == node.col_offset
                yield Line(depth, part, inside[0].lineno, inside[0] if is_elif else None)
            yield from _lines(inside, depth + 1)
