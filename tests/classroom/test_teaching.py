"""The commands as a teacher and a learner use them: options, hand-ins, own exercises, the teacher's notebook."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from itertools import product
from pathlib import Path

import nbformat
import pytest
from handed_in import RIGHT, SCRIPT, WRONG, cells, hearts, notebook, read_csv, write
from nbclient import NotebookClient

from hearts._support.locales import LANGUAGES
from hearts.classroom import CannotGrade, Results, grade
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import OURS
from hearts.coach.workspace.create import init
from hearts.coach.workspace.folder import Attempt

ROOT = Path(__file__).parents[2]
OWN_EXERCISE = (ROOT / "tests" / "formats" / "exercise_v1.py").read_text(encoding="utf-8")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(tmp_path, {"in/a.py": SCRIPT, "in/b.ipynb": notebook(cells(card_points=WRONG["card_points"]))})


def grades(out="out"):
    return {row["learner"]: float(row["grade"]) for row in read_csv(Path(out, "grades.csv"))}


def run(*command, cwd):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", *command], cwd=cwd, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_weights_and_the_top_grade(here):
    options = "--exercises lead_cards,card_points,deal --weights card_points=2,5;deal=0 --out-of 10"
    hearts("grade", "in", "--out", "out", *options.split())
    assert grades() == {"a": 10, "b": 2.86}


def test_lessons_choose_the_columns(here):
    hearts("grade", "in", "--out", "out", "--lessons", "0-1,5")
    names = [name for lesson in ("00", "01", "05") for name in OURS.names(lesson)]
    assert list(read_csv(here / "out" / "grades.csv")[0])[2:-2] == names
    results = Results.load("out")
    row = results.rows[0]
    assert results.share(row) == 3 / len(names)
    assert row.is_question and row.grade is None  # It shows no trace of lesson 0.


@pytest.mark.parametrize("others", [2, 5])
def test_by_default_one_learner_who_runs_ahead_lowers_nobodys_grade(here, others):
    write(here, {f"more/{number}.py": RIGHT["card_points"] for number in range(others)} | {"more/ahead.py": SCRIPT})
    assert "too few attempted them: follow_suit (1)" in hearts("grade", "more", "--out", "out")
    assert set(grades().values()) == {20}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("in --out out --lessons 7-1", "Cannot read the lessons '7-1'"),
        ("in --out out --lessons 99", "Cannot read the lessons"),
        ("in --out out --exercises card_point", "Did you mean `card_points`"),
        ("in --out out --weights deal=2", "`deal` has a weight, but is not among"),
        ("in --out out --exercises deal --weights deal=0", "must weigh more than 0"),
        ("in --out out --out-of nan", "The top grade must be"),
        ("in --out in", "a folder of their own"),
        ("in --out in/c", "a folder of their own"),
        ("in --out in/c/results", "a folder of their own"),
        ("in --out mine", "grades.csv would be overwritten"),
        ("mine --out out", "There is no submission in mine"),
        ("in/c --out out", "No exercise was found"),
        ("bad.zip --out out", "it is not a zip"),
        ("in --out out --exercise-file in/a.py", "it must define `exercise"),
    ],
)
def test_a_wrong_request_is_refused_and_writes_nothing(here, arguments, reason):
    write(here, {"in/c/x.py": "print(1)", "mine/grades.csv": "mine", "bad.zip": "PK"})
    before = sorted(here.rglob("*"))
    assert reason in hearts("grade", *arguments.split(), expect=1)
    assert sorted(here.rglob("*")) == before


def test_grading_again_among_the_submissions_keeps_the_teachers_notebook_and_drops_old_pages(here):
    hearts("grade", "in", "--out", "in/first")
    hearts("grade", "in", "--out", "in/out")
    write(here, {"in/out/teacher.ipynb": "mine"})
    (here / "in" / "a.py").rename(here / "in" / "c.py")
    hearts("grade", "in", "--out", "in/out")
    assert grades("in/out") == {"b": 15, "c": 20}
    assert sorted(path.name for path in (here / "in/out/feedback").iterdir()) == ["b.html", "c.html"]
    assert (here / "in/out/teacher.ipynb").read_text() == "mine"


def test_grading_again_tells_of_an_old_worksheet_and_of_a_file_that_cannot_be_replaced(here):
    hearts("grade", "in", "--out", "out")
    write(here, {"out/moodle_worksheet.csv": ""})
    assert "moodle_worksheet.csv still holds the grades of an earlier run" in hearts("grade", "in", "--out", "out")
    (here / "out/grades.xlsx").unlink()
    (here / "out/grades.xlsx").mkdir()  # No system can open it, as when Excel has it.
    assert "grades.xlsx cannot be replaced" in hearts("grade", "in", "--out", "out", expect=1)


def test_each_learner_has_a_page_whatever_their_name(here):
    write(here, {f"odd/{name}.py": RIGHT["card_points"] for name in ("a b", "A+b", "!", "con!", "é" * 100)})
    pages = [row.page for row in grade("odd", "out").rows]
    assert len({page.casefold() for page in pages}) == 5 and all((here / "out" / page).exists() for page in pages)
    assert "feedback/con.html" not in pages  # Windows keeps that name for itself.


def test_the_pages_speak_the_language_of_the_class(here):
    wrong = notebook(cells(**WRONG), "fr")
    write(here, {"in/c.ipynb": wrong, "in/d.ipynb": wrong, "in/e.ipynb": "{"})
    assert "e (sans note) · e.ipynb n'a pas été lu" in hearts("grade", "in", "--out", "out")
    assert "La dame de pique passe entre les mailles" in (here / "out/feedback/b.html").read_text(encoding="utf-8")
    assert "Bilan de la classe" in (here / "out/report.html").read_text(encoding="utf-8")
    hearts("grade", "in", "--out", "out", "--lang", "en")
    assert "The queen of spades slips through" in (here / "out/feedback/c.html").read_text(encoding="utf-8")


def test_a_hand_in_is_graded_and_shows_who_opened_an_answer(here):
    workspace = init(here / "work", "en").workspace
    for name, source in (RIGHT | {"lead_cards": WRONG["lead_cards"]}).items():
        workspace.save(Answer(name, source), Attempt(source))
    workspace.note_opened("card_points")
    write(here / "work", {"diary.txt": "private"})
    for _again in range(2):
        assert "4 answers are in the zip" in hearts("handin", "work", "--name", "Élève 1/2")
    with zipfile.ZipFile(here / "work" / "Élève 1 2.zip") as archive:
        assert not [name for name in archive.namelist() if re.search(r"diary|\.zip", name)]
    (here / "work" / "Élève 1 2.zip").rename(here / "in" / "Élève.zip")
    results = grade("in", "out")
    assert grades() == {"a": 20, "b": 15, "Élève": 15} and not results.rows[2].remarks
    assert results.answers.query("opened")[["learner", "exercise"]].values.tolist() == [["Élève", "card_points"]]
    report = (here / "out/report.html").read_text(encoding="utf-8")
    assert re.search(r"Model answers opened.*\s*<li>.*Élève</a> · <code>card_points</code></li>", report)


def test_a_hand_in_overwrites_nothing_else_and_needs_a_workspace(here):
    assert "There is no workspace" in hearts("handin", "in", expect=1)
    write(init(here / "work").workspace.folder, {"a.zip": "mine"})
    assert "is not a hand-in" in hearts("handin", "work", "--name", "a", expect=1)
    assert (here / "work" / "a.zip").read_text() == "mine"


def test_a_teachers_own_exercise_is_graded_like_ours(here):
    right = "def hearts_held(hand):\n    return sum(card_points(card) == 1 for card in hand)"
    write(here, {"own/held.py": OWN_EXERCISE, "in/a.py": f"{SCRIPT}\n{right}"})
    write(here, {"in/b.ipynb": notebook([*cells(), "%%exercise hearts_held\ndef hearts_held(hand): return len(hand)"])})
    run("hearts", "grade", "in", "--out", "out", "--exercise-file", "own", cwd=here)
    assert grades() == {"a": 20, "b": 0}  # The other answers in the submissions were not asked for.
    run("hearts", "grade", "in", "--out", "out", "--exercise-file", "own", "--lessons", "1", cwd=here)
    assert grades() == {"a": 8, "b": 4}  # Both have card_points, one of the four exercises of that lesson.
    assert Results.load("out").rows[1].marks["hearts_held"].mistake == "all_cards"
    assert "You count every card." in (here / "out/feedback/b.html").read_text(encoding="utf-8")

    write(here, {"own/held.py": "import random\n" + OWN_EXERCISE.replace("turns(chance", "turns(random.Random()")})
    with pytest.raises(AssertionError, match="The model answer of `hearts_held` does not pass"):
        run("hearts", "grade", "in", "--out", "out", "--exercise-file", "own", cwd=here)


def test_a_question_that_fails_but_serves_the_next_one_was_attempted(here):
    question = "from hearts.coach.authoring import Exercise\ndef {0}(numbers): return {1}\n"
    question += "exercise = Exercise({0}, task='Do it.', cases=[([1, 2],), ([4],)], forbid={2})"
    write(here, {"own/1.py": question.format("add_up", "numbers[0] + sum(numbers[1:])", ["max"])})
    write(here, {"own/2.py": question.format("mean", "sum(numbers) / len(numbers)", [])})
    answers = "def add_up(numbers): return max(0, sum(numbers))\n"
    write(here, {"in/a.py": answers + "def mean(numbers): return add_up(numbers) / len(numbers)"})
    run("hearts", "grade", "in", "--out", "out", "--exercise-file", "own", cwd=here)
    row = read_csv(here / "out/grades.csv")[0]
    assert (row["add_up"], row["mean"]) == ("failed", "passed")


@pytest.mark.slow
def test_a_teachers_own_exercise_goes_from_a_notebook_to_the_marks(here):
    write(init(here / "work").workspace.folder, {"held.py": OWN_EXERCISE})
    sources = [
        'from hearts.coach import start\nlesson = start("held.py", "en")',
        "%%exercise hearts_held\ndef hearts_held(hand):\n    return [card.suit for card in hand].count(HEARTS)",
        "lesson.progress()",
    ]
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    NotebookClient(book, resources={"metadata": {"path": here / "work"}}).execute()
    hearts("handin", "work", "--name", "a")
    write(here, {"class/a.zip": (here / "work" / "a.zip").read_bytes()})
    run("hearts", "grade", "class", "--out", "out", "--exercise-file", "work/held.py", cwd=here)
    assert read_csv(here / "out/grades.csv")[0]["hearts_held"] == "passed" and grades() == {"a": 20}


@pytest.mark.parametrize(("text", "reason"), [("[", "damaged"), (json.dumps({"version": 99}), "newer version")])
def test_results_that_cannot_be_loaded_say_why(here, text, reason):
    with pytest.raises(CannotGrade, match=reason):
        Results.load(write(here, {"results.json": text}))


@pytest.mark.slow
@pytest.mark.parametrize(("submissions", "expected"), [("in", "17.5"), ("in/a.py", "20.0"), (None, "Learner 12")])
def test_the_teachers_notebook_runs(here, submissions, expected):
    """On a class with a near miss, on one with no mistake, and on its own made-up class."""
    folder = here / "out" if submissions else ROOT / "notebooks" / "en"
    if submissions:
        grade(submissions, folder)
    book = nbformat.read(folder / "teacher.ipynb", 4)
    NotebookClient(book, resources={"metadata": {"path": folder if submissions else here}}).execute()
    assert expected in book.cells[-1].outputs[0].data["text/plain"].splitlines()[-1]


@pytest.mark.slow
def test_the_solved_course_earns_full_marks_however_it_is_handed_in(here):
    for language, state in product(LANGUAGES, ["solved", "untouched"]):
        name = f"class/{state} {language}"
        folder = init(here / f"{name} workspace", language, solved=state == "solved").workspace.folder
        write(here / f"{name} notebooks", {path.name: path.read_bytes() for path in folder.glob("*.ipynb")})
        shutil.copytree(folder / "my_hearts", here / f"{name} renamed package")
    results = grade("class", "out")
    assert list(results.weights) == OURS.names() and len(results.rows) == 6 * len(LANGUAGES)
    for row in results.rows:
        expected = "todo" if "untouched" in row.learner else "passed"
        assert {name: mark.status for name, mark in row.marks.items() if mark.status != expected} == {}, row.learner
        shows_nothing = expected == "todo" and "renamed" in row.learner
        assert row.grade == (None if shows_nothing else 20 if expected == "passed" else 0)
        assert bool(row.questions) == shows_nothing and not row.remarks, row
