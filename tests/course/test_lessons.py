"""Every lesson, in every language, under the command that learners and teachers run."""

import json
import re
import subprocess
import sys

import pytest

from hearts.checker.verdict import check
from hearts.course import catalogue
from hearts.course.answers import Answer, source_of
from hearts.course.find_answers import MAGIC, in_cell
from hearts.locales import LANGUAGES, speaking
from hearts.workspace.create import init
from tools.notebooks import SOURCES, build, built_path

LESSONS = [source for source in SOURCES if source.name[:2].isdigit()]
EDITIONS = [pytest.param(source, code, id=f"{source.stem}-{code}") for source in LESSONS for code in LANGUAGES]
every_edition = pytest.mark.parametrize(("source", "language"), EDITIONS)
every_run = pytest.mark.parametrize(
    ("source", "language"),
    [
        pytest.param(*one.values, id=one.id, marks=() if one.id == "01_points-fr" else pytest.mark.slow)
        for one in EDITIONS
    ],
)


def code_cells(notebook):
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def exercise_cells(notebook):
    """The number of each exercise's cell, as nbval counts."""
    magics = [MAGIC.match("".join(cell["source"])) for cell in code_cells(notebook)]
    return {magic["name"]: number for number, magic in enumerate(magics) if magic}


def exercises_of(source):
    return catalogue.names(source.name[:2]) + catalogue.challenges(source.name[:2])


def required_cells(notebook):
    return {name: number for name, number in exercise_cells(notebook).items() if name in catalogue.names()}


def handed_out(folder, source, language, solved):
    init(folder, language, solved=solved)
    path = folder / f"{source.stem}.ipynb"
    return path, json.loads(path.read_text(encoding="utf-8"))


def nbval(path, notebook=None):
    """The numbers of the cells that fail, and the report."""
    if notebook:
        path.write_text(json.dumps(notebook), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--nbval-lax", path.name, "-rf"]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8", timeout=600)
    failed = {int(number) for number in re.findall(r"(?m)^FAILED .*::Cell (\d+)", done.stdout)}
    assert done.returncode == bool(failed), done.stdout + done.stderr
    return failed, done.stdout


def files_of(folder):
    return {path: path.read_bytes() for part in ("my_hearts", ".hearts") for path in (folder / part).rglob("*.py")}


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_notebook_is_built_from_its_source(source, language):
    assert built_path(source, language).read_text(encoding="utf-8") == build(source, language), (
        "python -m tools.notebooks"
    )


@every_edition
def test_a_lesson_holds_its_exercises_and_predictions_and_ends_at_the_table(source, language):
    notebook = json.loads(build(source, language))
    code = ["".join(cell["source"]) for cell in code_cells(notebook)]
    cells = exercise_cells(notebook)
    assert list(cells) == exercises_of(source)
    for name, number in cells.items():
        assert (f'lesson.predict("{name}")' in code[:number]) == bool(catalogue.exercise(name).prediction), name
    assert f'lesson = start("{source.name[:2]}", "{language}")' in code[0]
    assert any("lesson.play(" in cell for cell in code)
    assert code[-1] == "lesson.progress()"


@every_edition
def test_no_example_of_a_lesson_is_taken_for_an_answer(source, language):
    cells = code_cells(json.loads(build(source, language)))
    found = [answer for cell in cells for answer in in_cell("".join(cell["source"]))]
    assert [(answer.name, answer.is_todo) for answer in found] == [(name, True) for name in exercises_of(source)]


@every_run
def test_solved_it_passes(tmp_path, source, language):
    path, _ = handed_out(tmp_path, source, language, solved=True)
    failed, report = nbval(path)
    assert not failed, report


@every_run
def test_as_handed_out_it_fails_at_the_exercises_and_the_progress_cell_only(tmp_path, source, language):
    path, notebook = handed_out(tmp_path, source, language, solved=False)
    failed, report = nbval(path)
    assert failed == {*required_cells(notebook).values(), len(code_cells(notebook)) - 1}, report


@every_run
def test_a_wrong_answer_fails_at_its_cell_with_the_diagnosis_and_is_not_saved(tmp_path, source, language):
    path, notebook = handed_out(tmp_path, source, language, solved=True)
    name, number = list(required_cells(notebook).items())[-1]
    mistake = next(iter(catalogue.exercise(name).mistakes.values()))
    wrong = source_of(mistake.examples[0], name)
    code_cells(notebook)[number]["source"] = f"%%exercise {name}\n{wrong}"
    before = files_of(tmp_path)
    failed, report = nbval(path, notebook)
    assert failed == {number, len(code_cells(notebook)) - 1}, report
    with speaking(language):
        in_the_cell = Answer(name, "\n" + wrong)  # Line 1 is the magic.
        assert check(in_the_cell, search=True).advice in report
    assert files_of(tmp_path) == before


@pytest.mark.parametrize(
    "damage",
    [lambda text: "", lambda text: text.split("\n", 1)[1], lambda text: text.replace("%%exercise", "%%exrecise")],
    ids=["cell emptied", "magic deleted", "magic misspelt"],
)
def test_a_lesson_with_an_unchecked_exercise_fails(tmp_path, damage):
    path, notebook = handed_out(tmp_path, SOURCES[1], "en", solved=True)
    cell = code_cells(notebook)[exercise_cells(notebook)["card_points"]]
    cell["source"] = damage("".join(cell["source"]))
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["source"]]
    failed, report = nbval(path, notebook)
    assert len(code_cells(notebook)) - 1 in failed
    assert "Not passed yet: card_points" in report
