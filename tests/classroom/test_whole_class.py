"""One command on a whole Moodle download, and everything that it leaves."""

import re
import subprocess
import sys
import zipfile
from html.parser import HTMLParser
from types import SimpleNamespace
from urllib.parse import unquote

import openpyxl
import pytest
from damaged_class import CLASS, download
from handed_in import RIGHT, as_csv, read_csv, worksheet, write

from hearts.classroom import Results

STATUSES = {"p": "passed", "f": "failed", "e": "error", "t": "todo", "b": "borrowed"}
FORMULA = "900107"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    people = {number: learner.name for number, learner in CLASS.items()} | {"900999": "Absent"}
    given = {"class.zip": download(), "sheet.csv": as_csv(worksheet(people, "fr"))}
    root = tmp_path_factory.mktemp("class")
    folder = write(root / "desk" / "tonight", given)
    command = [sys.executable, "-X", "utf8", "-m", "hearts", "grade", "class.zip", "--out", "out"]
    done = subprocess.run([*command, "--worksheet", "sheet.csv"], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    out = folder / "out"
    rows = {row["id"]: row for row in read_csv(out / "grades.csv")}
    named = {row["learner"]: row for row in rows.values()}
    return SimpleNamespace(root=root, folder=folder, given=given, out=out, done=done, rows=rows, named=named)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_there_is_one_row_for_each_of_the_35_submissions_and_for_the_absent_learner(graded):
    assert len(CLASS) == 35 and len(read_csv(graded.out / "grades.csv")) == 36
    assert (graded.named["Absent"]["grade"], graded.named["Absent"]["remarks"]) == ("", "Absent.")
    assert list(graded.rows[FORMULA]) == ["learner", "id", *RIGHT, "grade", "remarks"]


@pytest.mark.parametrize("number", CLASS, ids=[learner.name for learner in CLASS.values()])
def test_every_mark_is_right(graded, number):
    learner, row = CLASS[number], graded.rows[number]
    assert row["learner"] == ("'" if number == FORMULA else "") + learner.name
    if learner.marks:
        assert [row[name] for name in RIGHT] == [STATUSES[letter] for letter in learner.marks]
        assert float(row["grade"]) == 5 * learner.marks.count("p")
    else:
        assert {row[name] for name in [*RIGHT, "grade"]} == {""}


@pytest.mark.parametrize(
    ("name", "remark"),
    [
        ("Cut short", "a.ipynb was not read: it is not a notebook, or it was cut short"),
        ("Only a picture", "No notebook and no Python code"),
        ("Damaged zip", "work.zip was not read"),
        ("Too large", "a.ipynb was not read: it is larger than 20 MB"),
        ("Too many files", "more than 1000 files"),
        ("Escaping entry", "../../escaped.py was not read: it points outside the folder"),
        ("Typed again", "`card_points` has several versions. The last one counts: a.ipynb, code cell 6."),
        ("Spoilt later", "The last one counts: a.ipynb, code cell 6. Another one passes: a.ipynb, code cell 5."),
    ],
)
def test_the_teacher_is_told_why(graded, name, remark):
    assert remark in graded.named[name]["remarks"]
    assert remark in graded.done.stdout
    assert remark.replace("`", "") in Page(graded.out / "report.html").text


def test_harmless_damage_draws_no_remark(graded):
    for name in ("Duplicated cell", "Moved cells no magic", "Other cells", "Checkpoint", "Zip 学生"):
        assert graded.named[name]["remarks"] == ""


def test_nothing_is_changed_or_written_outside_the_results(graded):
    files = [path for path in graded.root.rglob("*") if path.is_file() and graded.out not in path.parents]
    assert {path.name: path.read_bytes() for path in files} == graded.given
    assert "../stray.py was not read" in graded.done.stderr


def test_a_progress_bar_shows(graded):
    assert re.search(r"Grading: 100% \|.*\| 35/35", graded.done.stderr)


def test_the_worksheet_is_filled_in_and_otherwise_unchanged(graded):
    before, after = read_csv(graded.folder / "sheet.csv"), read_csv(graded.out / "moodle_worksheet.csv")
    for old, new in zip(before, after, strict=True):
        learner = CLASS.get(old["Identifiant"].removeprefix("Participant"))
        if learner and learner.marks:
            assert new["Note"] == f"{25 * learner.marks.count('p')},00"
            assert ("card_points" in new["Feedback par commentaires"]) == (learner.marks[0] != "p")
            new |= {"Note": "", "Feedback par commentaires": ""}
        assert list(new.items()) == list(old.items())


def test_moodle_can_hand_each_page_to_its_owner(graded):
    pages = {row.id: (graded.out / row.page).read_bytes() for row in Results.load(graded.out).rows if row.handed_in}
    with zipfile.ZipFile(graded.out / "moodle_feedback.zip") as archive:
        parts = {name: name.split("_", 4) for name in archive.namelist()}  # As Moodle splits them.
        assert {number: archive.read(name) for name, (_name, number, *_rest) in parts.items()} == pages
    assert {tuple(part[2:]) for part in parts.values()} == {("assignsubmission", "file", "feedback.html")}


def test_the_workbook_holds_numbers_as_numbers_and_names_as_text(graded):
    header, *lines = openpyxl.load_workbook(graded.out / "grades.xlsx").active.iter_rows()
    assert [cell.value for cell in header[6:-1]] == list(RIGHT) and len(lines) == 36
    words = {"p": "passed", "f": "wrong", "e": "crashed or stopped", "t": "not attempted", "b": "calls the kit's own"}
    assert [cell.value for cell in lines[0][:3]] == [CLASS[FORMULA].name, FORMULA, 10]
    for name, number, grade, _kits, _yours, _comment, *statuses, _remarks in lines:
        if number.value not in CLASS:
            assert (name.value, grade.value) == ("Absent", "absent")
            continue
        learner = CLASS[number.value]
        assert (name.value, name.data_type) == (learner.name, "s")
        assert grade.value == (5 * learner.marks.count("p") if learner.marks else "?")
        shown = [cell.value.replace("near miss", "wrong") for cell in statuses if cell.value]
        assert shown == [words[letter] for letter in learner.marks]


def test_the_dataframes_say_the_same(graded):
    results = Results.load(graded.out)
    grades = results.grades.set_index("id")["grade"]
    assert grades.dropna().to_dict() == {n: 5 * one.marks.count("p") for n, one in CLASS.items() if one.marks}
    assert grades.isna().sum() == 6 and len(results.answers) == 30 * 4
    near = results.answers.query("near_miss")
    assert {("Namesake", "card_points"), ("Spoilt later", "lead_cards")} <= set(
        map(tuple, near[["learner", "exercise"]].values)
    )
    assert not {"Edits the check", "Equals anything", "Calls the kit", "Endless loop"} & set(near["learner"])


def test_pages_stand_alone_and_keep_names_and_answers_as_text(graded):
    paths = [*graded.out.glob("*.html"), *(graded.out / "feedback").iterdir()]
    assert len(paths) == 3 + 36
    for path in paths:
        for tag, attributes in Page(path).tags:
            assert tag not in ("script", "link", "img") and attributes.get("id") != "name"
            assert (path.parent / unquote(attributes.get("href", "").partition("#")[0])).exists()
    text = Page(next(path for path in paths if FORMULA in path.name)).text
    assert CLASS[FORMULA].name in text and "lambda p: '<img>'" in text


def test_a_learners_page_draws_the_verdict_and_names_nobody_else(graded):
    text = Page(graded.out / "feedback" / "Namesake_900102.html").text
    assert "5 / 20" in text and "The queen of spades slips through" in text and "♠" in text
    assert [learner.name for learner in CLASS.values() if learner.name in text] == ["Namesake", "Namesake"]


def test_the_report_has_a_heat_map_and_starts_from_the_commonest_mistakes(graded):
    page = Page(graded.out / "report.html")
    assert sum(tag == "td" and "title" in attributes for tag, attributes in page.tags) == 30 * 4
    mistakes = page.text.partition("The most common mistakes")[2]
    assert [int(count) for count in re.findall(r"· (\d+) learner", mistakes)][:2] == [2, 2]
    assert re.search(r"follow_suit · 2 learners\n.*nothing to play.*\nLeft undone, Namesake 900102", mistakes)
