"""A learner's bot as one file, for a tournament."""

import ast
import re
import tempfile
from pathlib import Path

from hearts.course import catalogue
from hearts.course.answers import Answer, model_answer
from hearts.course.exercise import Text
from hearts.workspace import package
from hearts.workspace.folder import WorkspaceError
from hearts.workspace.saved_answers import NotYet, SavedAnswers

ENTRY_HEADER = "# Made by lesson.enter_bot, which replaces it. / Créé par lesson.enter_bot, qui le remplace.\n"


def write(saved: SavedAnswers, name: str) -> Path:
    """Put the learner's `champion` and `choose_pass` into one file for `hearts tournament`: `tournament/NAME.py`."""
    if not isinstance(name, str) or not re.fullmatch(r"[^\W_][\w '’-]{0,39}", name):
        advice = Text(
            "A bot's name has up to 40 letters, digits, spaces, hyphens and apostrophes, between quotes.",
            "Le nom d'un robot compte au plus 40 lettres, chiffres, espaces, tirets et apostrophes, entre guillemets.",
        )
        raise NotYet(str(advice))
    # A check sees only this notebook's answers, so it must not replace the real entry.
    folder = Path(tempfile.mkdtemp()) if saved.checking else saved.workspace.folder
    path = folder / "tournament" / f"{name}.py"
    try:
        if path.exists() and not saved.workspace.read(path).startswith(ENTRY_HEADER.strip()):
            advice = Text(
                f"{path} is someone's own file. Choose another name.", f"{path} existe. Choisis un autre nom."
            )
            raise NotYet(str(advice))
        saved.workspace.write(path, _entry(saved))
    except WorkspaceError as error:
        raise NotYet(str(error)) from None
    return path


def _entry(saved: SavedAnswers) -> str:
    """The answers that the bot needs, as the notebook uses them: the learner's own, or else borrowed."""
    needed, answers = {"champion", "choose_pass"}, list[Answer]()
    for name in reversed(catalogue.names()):
        if name in needed:
            own = saved.answer(name)
            if own and not own.is_todo and (name in catalogue.names("13") or saved.status(name) == "passed"):
                answers.insert(0, own)
            else:
                called = "".join(f", {other}={other}" for other in package.calls(Answer(name, model_answer(name))))
                answers.insert(0, Answer(name, f'from hearts.coach import borrow\n{name} = borrow("{name}"{called})'))
            needed.update(answers[0].uses)
    parts, taken = [ENTRY_HEADER + f"from hearts import {', '.join(catalogue.CARD_NAMES)}\n"], set(needed)
    for answer in answers:
        code = answer.code
        defined = [one for one in answer.statements() if not isinstance(one.node, ast.Import | ast.ImportFrom)]
        for helper in {bound for statement in defined for bound in statement.binds} - {answer.name}:
            if helper in taken:  # Two answers may each have a helper of the same name.
                code = _renamed(code, helper, f"{helper}_of_{answer.name}")
            taken.add(helper)
        parts.append(_renamed(code, "choose_card", "first_choose_card"))
    return "\n\n".join([*parts, "choose_card = champion\n"])


def _renamed(code: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![.\w\"']){old}\b", new, code)
