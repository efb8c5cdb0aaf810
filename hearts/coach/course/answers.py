"""An answer, and the two that the kit writes itself: the starter and the model."""

import ast
import builtins
import inspect
import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hearts._support import syntax
from hearts._support.files import plain_line_ends, read_text
from hearts._support.locales import _
from hearts.coach.course import cleaning, replies, slicing
from hearts.coach.course.catalogue import CARD_NAMES, OURS, Catalogue
from hearts.coach.course.exercise import Exercise


@dataclass(frozen=True)
class Answer:
    """What a learner wrote for an exercise, trial calls included. `origin` says where it was found.

    Every answer is read here, in one way: `source` becomes plain Python, line for line.
    """

    name: str
    source: str
    origin: str = ""
    modules: tuple[tuple[str, str], ...] = ()  # The name and the text of each of the learner's modules that it imports.
    catalogue: Catalogue = field(default=OURS, repr=False)  # The one that has its exercise.
    written: str = field(init=False, compare=False, repr=False)  # The text as it was typed.
    unread: tuple[tuple[int, str], ...] = field(init=False, compare=False, repr=False)  # Trials: line, SyntaxError.

    def __post_init__(self) -> None:
        if self.in_words:
            vars(self).update(written=self.source, source=replies.as_python(self.source, self.name), unread=())
            return
        also = self.catalogue.companions(self.name) if self.source else []
        written = plain_line_ends(self.source)  # Python also ends a line at a lone \r: check the lines that it runs.
        source, unread = cleaning.clean(written, self.name, self.given, also) if written else ("", ())
        modules = tuple((name, plain_line_ends(text)) for name, text in self.modules)
        vars(self).update(written=written, source=source, unread=unread, modules=modules)  # The class is frozen.

    @property
    def exercise(self) -> Exercise:
        return self.catalogue.exercise(self.name)

    @property
    def in_words(self) -> replies.InWords | None:
        """Its exercise, if that asks for a choice or a text."""
        return self.catalogue.in_words(self.name)

    @property
    def reply(self) -> str:
        """That choice or that text, as it was typed."""
        return replies.text_of(self.source, self.name)

    @property
    def earlier(self) -> list[str]:
        """The exercises that it may call."""
        return self.catalogue.before(self.name)

    @property
    def given(self) -> list[str]:
        """The names that it may use without an import."""
        return [*CARD_NAMES, *self.earlier]

    def rewritten(self, source: str) -> "Answer":
        """Another answer to the same exercise."""
        return Answer(self.name, source, catalogue=self.catalogue)

    def line(self, number: int) -> str | None:
        """That line of the text, counted from 1, if there is one."""
        lines = self.source.split("\n")
        return lines[number - 1] if 1 <= number <= len(lines) else None

    def statements(self) -> list[slicing.Statement]:
        """The function and what it needs. Empty if the text cannot be read or does not define it."""
        try:
            kept = self.catalogue.needed(self.source, self.name)
        except slicing.UNREADABLE:
            return []
        return kept if any(self.name in statement.binds for statement in kept) else []

    @property
    def code(self) -> str:
        """The answer without its trial calls: what goes into the learner's package."""
        return slicing.joined(self.source, self.statements())

    @property
    def code_in_place(self) -> str:
        """The text that runs: the same lines as `code`, with the others left blank so that their numbers hold."""
        return slicing.only(self.source, self.statements())

    @property
    def uses(self) -> list[str]:
        """The given names that it relies on."""
        kept = self.statements()
        used = {name for statement in kept for name in statement.uses}
        if self.name in self.catalogue.teachers and self.exercise.console:
            used.update(self.exercise.console.others)
        own = {name for statement in kept if not statement.imports_ours for name in statement.binds}
        return [name for name in self.given if name in used - own]

    @property
    def undefined(self) -> dict[str, int]:
        """The names that it reads and that nothing gives it, each with its first line. A run may never reach them."""
        kept = self.statements()
        nodes = [node for statement in kept for node in ast.walk(statement.node)]
        if any(isinstance(node, ast.alias) and node.name == "*" for node in nodes):
            return {}
        known = {*self.given, *self.exercise.handed.names, *vars(builtins), "display"}
        known.update(*(statement.binds for statement in kept))
        known.update(*(node.names for node in nodes if isinstance(node, ast.Global)))
        unknown = {name for statement in kept for name in statement.uses} - known
        annotations = [getattr(node, part, None) for node in nodes for part in ("annotation", "returns")]
        unread = {node for annotation in annotations if annotation for node in ast.walk(annotation)}
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):  # One may have it, and one not.
            inside = list(ast.walk(function))
            names = [node for node in inside if isinstance(node, ast.Name)]
            own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
            own.update(node.arg for node in inside if isinstance(node, ast.arg))
            unread.update(node for node in names if node.id in own)
        names = [node for node in nodes if isinstance(node, ast.Name) and node.id in unknown and node not in unread]
        return {node.id: node.lineno for node in sorted(names, key=lambda node: -node.lineno)}

    @property
    def changed_copies(self) -> list[str]:
        """The functions and classes of the exercise's given code that this text defines in another way."""
        if not (given := self.exercise.handed).names:
            return []
        originals = {_shape(ast.unparse(node)) for node in slicing.tree_of(given.text).body}
        copies = [
            node for node in slicing.tree_of(self.source).body if isinstance(node, ast.FunctionDef | ast.ClassDef)
        ]
        return [node.name for node in copies if node.name in given.names and _shape(ast.unparse(node)) not in originals]

    @property
    def margin_line(self) -> int | None:
        """The first line of a body that was written at the left margin, under a function left empty."""
        nodes = [statement.node for statement in self.statements() if self.name in statement.binds]
        if not nodes or not _is_empty(nodes[-1]):
            return None
        body = slicing.body_at_margin(self.source, nodes[-1])
        return body[0].node.lineno if body else None

    @property
    def is_todo(self) -> bool:
        """Whether nothing was attempted: the text is empty, an empty function, or the starter."""
        try:
            if not slicing.statements(self.source):
                return True
        except slicing.UNREADABLE:
            return False
        nodes = [statement.node for statement in self.statements() if self.name in statement.binds]
        if not nodes:
            return False
        if _is_empty(nodes[-1]):
            return not self.margin_line
        custom = self.exercise.starter
        starters = list(custom.editions.values()) if custom else []
        if custom and self.exercise.companions:
            starters = [*starters, starter(self.name, self.catalogue)]
        return any(_shape(self.code) == _shape(self.rewritten(textwrap.dedent(text)).code) for text in starters)


def starter(name: str, catalogue: Catalogue = OURS) -> str:
    """The code that the learner starts from, in the language being spoken."""
    exercise = catalogue.exercise(name)
    if exercise.starter:
        own = textwrap.dedent(str(exercise.starter)).strip() + "\n"
    else:
        own = f"{_heading(exercise)}    ...  # {_('Replace the three dots with your code.')}\n"
    defined = cleaning.DEFINITION.findall(own)
    parts = [_empty(other, model) for other, model in exercise.companions.items() if other not in defined]
    if exercise.handed.names and not set(exercise.handed.names) & set(defined):
        parts.insert(0, f"# {_('This code is given. Use it as it is.')}\n{exercise.handed.text}")
    return "\n\n".join([*parts, own])


def _empty(name: str, model: Any) -> str:
    return (
        f"class {name}:\n    ...\n" if inspect.isclass(model) else f"def {name}({bare_parameters(model)}):\n    ...\n"
    )


def bare_parameters(model: Any) -> str:
    """As they stand in a `def`, without their annotations."""
    parameters = inspect.signature(model).parameters.values()
    return ", ".join(str(parameter.replace(annotation=parameter.empty)) for parameter in parameters)


def model_answer(name: str, catalogue: Catalogue = OURS) -> str:
    """The model answer as a learner would write it: no annotations, and a docstring in their language."""
    if asked := catalogue.in_words(name):
        return ", ".join(asked.key)
    source = source_of(catalogue.model(name), name, catalogue)
    node = [one.node for one in Answer(name, source, catalogue=catalogue).statements() if name in one.binds][-1]
    if not isinstance(node, ast.FunctionDef):
        return source
    lines = source.split("\n")
    body = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
    above = "".join(line + "\n" for line in lines[: node.lineno - 1])
    return above + _heading(catalogue.exercise(name)) + "\n".join(lines[body:])


def the_model(name: str, catalogue: Catalogue = OURS) -> Answer:
    return Answer(name, model_answer(name, catalogue), catalogue=catalogue)


def source_of(function: Any, name: str, catalogue: Catalogue = OURS) -> str:
    """A function or class of an exercise file, with its helpers, as the text of an answer to `name`."""
    text, given = read_text(Path(inspect.getfile(function))), [*CARD_NAMES, *catalogue.before(name)]
    text = re.sub(r"(?ms)^@exercise\..*?^(?=def |class )", "", text)
    old, exercise = function.__name__, catalogue.exercise(name)
    answered = [*given, *exercise.handed.names, *([name] if exercise.companions else [])]
    code = slicing.joined(text, slicing.needed(text, old, given, answered, exercise.companions))
    return re.sub(rf"\b{old}\b", name, code)


def _heading(exercise: Exercise) -> str:
    task = "\n".join(textwrap.fill(line, 84) for line in exercise.statement.split("\n"))
    task = task.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    docstring = f'"""{task}\n"""' if "\n" in task or task.endswith('"') else f'"""{task}"""'
    return f"def {exercise.name}({bare_parameters(exercise.model)}):\n{textwrap.indent(docstring, '    ')}\n"


def _is_filler(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _is_empty(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    return all(_is_filler(line) or ast.unparse(line).startswith("raise NotImplementedError") for line in node.body)


def _shape(code: str) -> str:
    """The code without its layout, comments and docstrings."""
    tree = syntax.module(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = [line for line in node.body if not _is_filler(line)]
    return ast.dump(tree)
