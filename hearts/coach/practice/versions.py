"""The code that a question may show: right versions of an exercise, and wrong ones."""

import ast
import builtins
import random
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from hearts._support import syntax
from hearts._support.locales import _
from hearts.cards import RANKS, SUITS, SYMBOLS
from hearts.coach.checker.verdict import as_text
from hearts.coach.course import mentions
from hearts.coach.course.answers import Answer, source_of
from hearts.coach.course.catalogue import Catalogue
from hearts.coach.course.exercise import Case, Exercise
from hearts.coach.course.mutants import beginners_variants, mutant, variants
from hearts.coach.practice.runs import fault_of, parameters_of, small_calls

MOST_LINES = 16
# Changes that nobody would write, and that catch the eye without being read.
CONTRIVED = re.compile(
    r"""\bif (True|False)\b|not not |\bis (not )?\d|\bpass$|list\(.*\)\[|x["']|not .* (==|!=|<|>|is|in) """
)


@dataclass
class Subject:
    """An exercise, and what the learner may see of it."""

    exercise: Exercise
    code: Answer  # The model answer, or the learner's own.
    is_open: bool  # The other answers in the exercise's file may be shown too.
    helpers: list[Answer] | None  # To show above it, for a result to be worked out. None if they may not be shown.
    seed: int

    @cached_property
    def calls(self) -> list[list[Case]]:
        """Those that can be worked out by hand from the code that may be shown, grouped by their result."""
        is_known = self.helpers is not None and "random" not in mentions.imported(self.code)
        is_known = is_known and parameters_of(self.code) is not None
        by_result = defaultdict(list)
        for arguments, result in small_calls(self.exercise, self.seed) if is_known else []:
            by_result[repr(result)].append(arguments)
        return list(by_result.values())

    def whole(self, answer: Answer) -> Answer:
        """With all the code that its result depends on."""
        sources = [one.source for one in [*(self.helpers or []), answer]]
        return answer.rewritten("\n".join(sources)) if self.helpers else answer

    def right(self, chance: random.Random) -> Answer:
        others = self.exercise.other_answers
        other = self._one_of(others, chance) if chance.random() < 0.4 and not self.exercise.remark else None
        return other if other and not fault_of(other) else self.code

    def mistaken(self, chance: random.Random) -> Answer | None:
        examples = [example for mistake in self.exercise.mistakes.values() for example in mistake.examples]
        return self._one_of(examples, chance)

    def _one_of(self, functions: list[Any], chance: random.Random) -> Answer | None:
        return _in_the_file(chance.choice(functions), self.code) if functions and self.is_open else None


def tidy(source: str) -> str:
    """Without comments, docstrings or annotations, and with one statement on each line."""
    tree = syntax.module(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return _as_in_lessons(ast.unparse(tree))


def _as_in_lessons(unparsed: str) -> str:
    """With double quotes, and single brackets around a generator, where that means the same."""
    text = re.sub(r"\n+", "\n", unparsed)
    for node in ast.walk(syntax.module(text)):
        if isinstance(node, ast.GeneratorExp):
            text = text.replace(f"({ast.unparse(node)})", ast.unparse(node))
    return text if '"' in text or "\\" in text else text.replace("'", '"')


def shown(name: str, source: str, catalogue: Catalogue) -> Answer | None:
    """This code as a question shows it, unless it is too long."""
    text = tidy(source)
    return Answer(name, text, catalogue=catalogue) if text.count("\n") < MOST_LINES else None


@lru_cache(maxsize=512)
def _in_the_file(function: Any, model: Answer) -> Answer | None:
    """Another answer, if it needs no more of Python than the model and an `if`: the rest may not be taught yet."""
    known = {"If", "Compare", "BoolOp", "Assign", "Constant", "Attribute", "rank", "suit", *_features(model.source)}
    with suppress(OSError, TypeError, SyntaxError, AttributeError):  # Not all were written with `def`.
        answer = shown(model.name, source_of(function, model.name, model.catalogue), model.catalogue)
        if answer and _features(answer.source) <= known and answer.statements() and not answer.undefined:
            return answer
    return None


def _features(source: str) -> set[str]:
    nodes = list(ast.walk(syntax.module(source)))
    kinds = {type(node).__name__ for node in nodes if isinstance(node, ast.stmt | ast.expr)}
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return kinds | methods | {node.id for node in nodes if isinstance(node, ast.Name) and hasattr(builtins, node.id)}


@lru_cache(maxsize=512)
def changed_at(answer: Answer, line: int) -> list[str]:
    """Each text that one small change makes of that line."""
    code = answer.source.split("\n")[line - 1]
    indent, has_block = code[: -len(code.lstrip())], code.endswith(":")
    word = "el" if code.lstrip().startswith("elif ") else ""
    try:  # The line alone: copying the whole function for each change would be slow.
        tree = syntax.module(code.lstrip().removeprefix(word) + " ..." * has_block)
    except SyntaxError:
        return []
    changes = [(node, one) for node in ast.walk(tree) for one in (*variants(node), *beginners_variants(node))]
    texts = [indent + word + _as_in_lessons(mutant(tree, *change)).split("\n")[0] for change in changes]
    return [text for text in dict.fromkeys(texts) if text != code]


def with_line(answer: Answer, line: int, text: str) -> str:
    lines = answer.source.split("\n")
    return "\n".join([*lines[: line - 1], text, *lines[line:]])


def slipped(answer: Answer, chance: random.Random) -> tuple[Answer, int] | None:
    """The code with a likely slip, and its line. Only a run can tell whether it does any harm."""
    for line in chance.sample(range(1, answer.source.count("\n") + 2), answer.source.count("\n") + 1):
        if texts := [text for text in changed_at(answer, line) if _is_likely(text, str(answer.line(line)))]:
            return answer.rewritten(with_line(answer, line, chance.choice(texts))), line
    return None


def _is_likely(changed: str, line: str) -> bool:
    """It is not contrived, and puts no `<` between what may be two suits or two cards."""
    before, after = (len(re.findall(r"(?<!rank)(?<![\d)]) [<>]=? (?!\d)", text)) for text in (line, changed))
    return after <= before and not CONTRIVED.search(changed)


@lru_cache(maxsize=512)
def _uses(answer: Answer) -> list[str]:
    return answer.uses


def reminders(*answers: Answer) -> list[str]:
    """What the names in this code stand for."""
    used = list(dict.fromkeys(name for answer in answers for name in _uses(answer)))
    catalogue = answers[0].catalogue
    notes = [f"`{name}` → {catalogue.exercise(name).task}" for name in used if name in catalogue]
    notes += [f"`SUITS` = `{as_text(SUITS)}`"] * ("SUITS" in used)
    notes += [f"`RANKS` = `{RANKS[0]}, {RANKS[1]}, …, {RANKS[-1]}`"] * ("RANKS" in used)
    if re.search("(?i)clubs|diamonds|hearts\\b|spades", "".join(answer.source for answer in answers)):
        notes.append(", ".join(f"`{suit.upper()}` {SYMBOLS[suit]}" for suit in SUITS))
    if any(".rank" in answer.source for answer in answers):
        notes.append(_("Ranks: jack (`JACK`) 11, queen (`QUEEN`) 12, king (`KING`) 13, ace (`ACE`) 14."))
    return notes
