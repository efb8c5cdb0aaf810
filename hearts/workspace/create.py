"""Making a workspace, or bringing one up to date: the lessons, and the package that plays by borrowed rules."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from hearts.checker import pages
from hearts.course import catalogue
from hearts.course.answers import Answer, model_answer
from hearts.course.find_answers import MAGIC, notebook_cells
from hearts.files import read_text
from hearts.game.ruleset import REQUIRED_RULES
from hearts.locales import _, speaking
from hearts.workspace import package
from hearts.workspace.folder import Attempt, Workspace, WorkspaceError, digest

GIVEN = Path(__file__).parent / "given"
PYTEST_INI = "[pytest]\naddopts = --nbval-current-env --nbval-cell-timeout=120 -p no:cacheprovider\n"


@dataclass
class Created:
    """What `init` did to the lessons. `kept` holds those that the kit would refresh, but the learner has changed."""

    workspace: Workspace
    added: list[Path] = field(default_factory=list)
    refreshed: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)


def lessons(language: str) -> list[Path]:
    """The kit's own copy of each lesson."""
    return sorted((catalogue.COURSE / "notebooks" / language).glob("[0-9][0-9]_*.ipynb"))


def init(folder: Path, language: str | None = None, solved: bool = False, answers: bool = True) -> Created:
    """Add what is missing, and refresh the lessons that nobody has changed. Choices made earlier are kept."""
    workspace = Workspace(folder)
    if workspace.folder.is_file():
        raise WorkspaceError(_("{path} is a file. A workspace is a folder: choose another name.").format(path=folder))
    settings = workspace.settings()
    language = language or workspace.language
    solved = solved or settings.get("solved", False)
    answers = answers and settings.get("answers", True)
    handed_out, created = dict(settings.get("lessons", {})), Created(workspace)
    with speaking(language):
        for original in lessons(language):
            path, text = workspace.folder / original.name, _edition(read_text(original), solved, answers)
            new, now = _fingerprint(text), _fingerprint(workspace.read(path)) if path.exists() else None
            if now not in (None, new, handed_out.get(path.name)):
                if new != handed_out.get(path.name):
                    created.kept.append(path)
                continue
            if now != new:
                workspace.write(path, text)
                (created.refreshed if now else created.added).append(path)
            handed_out[path.name] = new
        for name in catalogue.names():
            if solved and workspace.answer(name) is None:
                workspace.save(Answer(name, model_answer(name)), Attempt(model_answer(name), "passed"))
        complete_package(workspace)
        if not (workspace.folder / "pytest.ini").exists():
            workspace.write(workspace.folder / "pytest.ini", PYTEST_INI)
    settings.update(language=language, solved=solved, answers=answers, lessons=handed_out)
    workspace.save_settings(settings)
    return created


def complete_package(workspace: Workspace) -> None:
    """Write the files that `my_hearts` lacks."""
    for template in sorted(GIVEN.glob("*.py.jinja")):
        path = workspace.package / template.stem
        if not path.exists():
            text = pages.render(template.name, import_line=package.import_line, rules=list(REQUIRED_RULES))
            workspace.write(path, text)
    for name in [*REQUIRED_RULES, "play_game"]:
        if not workspace.path(name).exists():
            workspace.provide(name)


def first_unfinished(workspace: Workspace) -> Path:
    """The first lesson with an exercise that has not passed, or the last one."""
    paths = [workspace.folder / original.name for original in lessons(workspace.language)]
    for path in paths:
        if any(workspace.recorded_status(name) != "passed" for name in catalogue.names(path.name[:2])):
            return path
    return paths[-1]


def _edition(text: str, solved: bool, answers: bool) -> str:
    notebook = json.loads(text)
    for cell in [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]:
        source = "".join(cell["source"])
        if solved and (magic := MAGIC.match(source)):
            source = f"{magic[0]}\n{model_answer(magic['name']).rstrip()}"
        if not answers:  # In the notebook itself, so that it holds when a teacher hands out that file alone.
            source = re.sub(r"(?m)^(lesson = start\(.*)\)$", r"\1, answers=False)", source)
        cell["source"] = source.splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _fingerprint(text: str) -> str:
    """The same for two notebooks whose cells say the same: running a lesson does not change it."""
    try:
        return digest(json.dumps([cell["source"] for cell in notebook_cells(text)]))
    except ValueError:
        return digest(text)
