"""Which statements of a text make up an answer: its function, with the helpers and constants it needs."""

import ast
import re
import symtable
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)  # All that Python's parser may raise.
OUR_MODULES = re.compile(r"(hearts(\.cards|\.rules(\.\w+)?)?|my_hearts(\.\w+)*)$")


@dataclass(frozen=True)
class Statement:
    """A top-level statement. Its `lines`, counted from 0, include the comments above it."""

    node: ast.stmt
    lines: range
    binds: frozenset[str]
    uses: frozenset[str]

    @property
    def imports_ours(self) -> bool:
        node = self.node
        return isinstance(node, ast.ImportFrom) and bool(node.level or OUR_MODULES.match(node.module or ""))


def parse(source: str) -> ast.Module:
    """Parse, and raise the errors that only compiling finds, such as a `return` outside a function."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source)
        compile(tree, "<answer>", "exec", dont_inherit=True)
    return tree


@lru_cache(maxsize=256)
def statements(source: str) -> tuple[Statement, ...]:
    nodes, lines = parse(source).body, source.split("\n")
    found, start = [], 0
    for node in nodes:
        end = len(lines) if node is nodes[-1] else node.end_lineno or node.lineno
        found.append(Statement(node, range(min(start, node.lineno - 1), end), *_names(node)))
        start = end
    return tuple(found)


def needed(source: str, name: str, given: Collection[str], answered: Collection[str] = ()) -> list[Statement]:
    """The statements that the function `name` needs. All the others are trials.

    The `given` names need no import. Of those, the `answered` ones are left out even when the text defines them.
    """
    everything = [statement for statement in statements(source) if not _is_main_block(statement.node)]
    functions = {s.node.name: s.uses for s in everything if isinstance(s.node, ast.FunctionDef)}
    own = {bound for s in everything if not isinstance(s.node, ast.Import | ast.ImportFrom) for bound in s.binds}
    wanted = {name}

    def is_needed(statement: Statement) -> bool:
        node = statement.node
        if statement.imports_ours:
            return bool(statement.binds & wanted - set(given))
        if isinstance(node, ast.ImportFrom) and (node.module == "__future__" or node.names[0].name == "*"):
            return True
        return bool(statement.binds & wanted or _may_fill(statement, name, wanted & own, functions))

    while True:
        kept = [statement for statement in everything if is_needed(statement)]
        more = {used for statement in kept for used in statement.uses} - set(answered) - wanted
        if not more:
            return kept
        wanted |= more


def only(source: str, kept: Collection[Statement]) -> str:
    """The text with all other lines left blank, so that line numbers still hold."""
    numbers = {number for statement in kept for number in statement.lines}
    return "\n".join(line if number in numbers else "" for number, line in enumerate(source.split("\n")))


def joined(source: str, kept: Collection[Statement]) -> str:
    """The text of these statements alone, spaced as a person would space them."""
    lines, text, done, apart = source.split("\n"), "", 0, False
    for statement in kept:
        piece = "\n".join(lines[max(done, statement.lines.start) : statement.lines.stop]).strip("\n").rstrip()
        is_definition = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
        text += ("\n\n\n" if is_definition or apart else "\n") + piece
        done, apart = statement.lines.stop, is_definition
    return text.strip() + "\n"


def _names(node: ast.stmt) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that a statement binds, and those that it uses."""
    top = symtable.symtable(ast.unparse(node), "<answer>", "exec")
    binds = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() or symbol.is_imported()}
    uses = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_referenced()}
    scopes = top.get_children()
    for scope in scopes:
        uses |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
        scopes += scope.get_children()
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        loops = [part.target for part in ast.walk(node) if isinstance(part, ast.For | ast.comprehension)]
        uses -= {part.id for target in loops for part in ast.walk(target) if isinstance(part, ast.Name)}
    return frozenset(binds), frozenset(uses)


def _may_fill(statement: Statement, name: str, wanted: set[str], functions: dict[str, frozenset[str]]) -> bool:
    """Whether the statement changes a wanted value in place: `POINTS[card] = 1`, `DECK.append(card)`, `fill()`."""
    if isinstance(statement.node, ast.FunctionDef | ast.ClassDef):
        return False
    reached = statement.uses.union(*(functions.get(used, ()) for used in statement.uses))
    variables = wanted - functions.keys()
    for part in ast.walk(statement.node):
        if isinstance(part, ast.Subscript | ast.Attribute) and not isinstance(part.ctx, ast.Load):
            if _base(part) in wanted:
                return True
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call) and name not in reached:
            called = _base(part.value.func)
            if isinstance(part.value.func, ast.Attribute) and called in variables:
                return True
            if called in functions and reached & variables:
                return True
    return False


def _base(node: ast.expr) -> str | None:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__ == '__main__'" == ast.unparse(node.test)
