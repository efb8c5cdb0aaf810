"""The teacher's pages, from the class list to the returned marks."""

import html
import json
import re
import shutil
import sqlite3
from pathlib import Path

import openpyxl
import pytest
from served_class import DOUBLE, NAMES, class_list, eventually, request, serving, stand_in_site

from hearts.classroom import CannotGrade, Results, grade
from hearts.classroom.live import by_exercise, records

ZOE, ADAM, LEA = NAMES
RIGHT = "def is_heart(card):\n    return card.suit == HEARTS\n"
WRONG = RIGHT.replace("HEARTS", "SPADES")


@pytest.fixture
def server(tmp_path):
    stand_in_site(tmp_path / "class")
    with serving(tmp_path / "class", "--class-list", class_list(tmp_path), "--lang", "en") as running:
        yield running


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_the_board_shows_who_is_stuck_whose_hand_is_up_and_what_they_share(server, tmp_path):
    zoe, adam, lea = map(server.pupil, NAMES)
    for pupil, tries in ((zoe, 3), (adam, 1)):
        for _ in range(tries):
            pupil.attempt("is_heart", f"# By Zoé\n{WRONG}", "failed", mistake="suit", advice="Mind the suit.")
    lea.ask("class/hand", "PUT", "is_heart")
    page = text_of(server.page())
    assert f"Hands up: 1 {LEA} · is_heart · 0 min" in page and f"Stuck: 1 {ZOE} · is_heart · 3 tries" in page
    assert "2 pupils make the same mistake in is_heart Mind the suit." in page
    projected = text_of(server.page(f"?projector=on&pupil={zoe.number}&exercise=is_heart"))
    assert "SPADES" in projected and not re.search("Zoé|Adam|Léa", projected)
    lea.attempt("is_heart", RIGHT, "passed")
    assert "Hands up: 0" in server.page() and "Continue: Lesson 01" in lea.ask("").text

    server.do("work", "open_lessons", open="02_lesson.ipynb")
    assert "01_lesson" not in lea.ask("").text + lea.ask("api/contents/all.json").text
    assert [lea.ask(f"files/0{n}_lesson.ipynb").status for n in (1, 2)] == [404, 200]

    adam.attempt("is_heart", WRONG, "passed")  # A browser's word earns nothing.
    rows = grade(server.folder, tmp_path / "out", exercises=["is_heart"]).rows
    assert [(row.learner, row.grade) for row in rows] == [(ZOE, 0), (ADAM, 0), (LEA, 20)]


def test_the_board_counts_each_pupils_practice_and_it_is_no_attempt_at_an_exercise(server, tmp_path):
    zoe, adam, _lea = map(server.pupil, NAMES)
    assert "Practice" not in server.page()

    def send(pupil, series, day, lines):
        attempt = {"source": lines, "status": None, "saved": None, "time": f"2031-01-0{day}T00:00:00+00:00"}
        assert pupil.save(f".hearts/history/0_practice/{series}.json", json.dumps(attempt)).status == 200

    send(zoe, "b", 2, "is_heart bug wrong\n")
    send(zoe, "b", 2, "is_heart bug wrong\nis_heart blank right\n")  # Each reply saves its series again.
    send(zoe, "a", 1, "card_points order wrong\nis_heart bug right\nis_heart bug right\n")
    send(adam, "a", 1, "<b>not</b> a reply\nunknown bug wrong\n")
    page = server.page()
    assert f"Practice {ZOE} 3 / 5 {ADAM} 0 / 1 {LEA} At this moment" in text_of(page)
    assert re.findall('title="Last missed: (.*?)"', page) == ["is_heart"] and "Stuck: 0" in page
    zoe.attempt("is_heart", RIGHT, "passed")
    assert grade(server.folder, tmp_path / "out", exercises=["is_heart"]).rows[0].grade == 20


def test_a_paper_keeps_its_points_and_its_key_and_a_written_answer_is_marked_on_the_page(server):
    head = "from hearts.coach.authoring import Prediction, Written\nexercise = "
    half = 'Prediction("6 / 2?", choices=[3, 3.0], right=3.0, because="secret", name="half")'
    server.add_paper("Words", half=head + half, why=head + 'Written("Why?", name="why", points=3)')
    assert "shows its points" in server.do("work", "weigh", 422, assignment=1, weights="why=1")
    assert "card game" in request(server.address).text
    server.do("work", "open", assignment=1)
    assert "card game" not in request(server.address).text
    zoe = server.pupil(NAMES[0])
    assert not [name for name in zoe.files() if "secret" in zoe.ask(f"class/files/{name}").text]
    zoe.attempt("half", "half = 'b)'\n", "passed", "extra")
    zoe.attempt("why", 'why = "It\'s <i>so</i>."\n', "passed", "extra")
    server.do("work", "close", assignment=1)
    server.wait_until_graded(1)
    marking = server.page("marking?exercise=why")
    assert "s &lt;i&gt;so" in marking and "waits for the teacher" in server.page("marks")
    server.do("marking", "mark", exercise="why", page=re.findall(r'name="page" value="(.*?)"', marking), points="2")
    assert re.findall(r"data-live><b>(.*?)</b>", server.page("marks"))[0] == "15"


def test_what_counts_is_what_the_server_held_at_the_close(server):
    server.do("pupils", "add", name="Noé Absent")
    zoe, adam, lea, absent = map(server.pupil, [*NAMES, "Noé Absent"])
    assert "cannot be loaded" in server.add_paper("Broken", double="1 / 0").text
    server.add_paper("Doubles", double=DOUBLE)
    server.do("work", "extra_time", assignment=2, pupil=lea.number, minutes="20")
    server.do("work", "open", assignment=2)
    for pupil, result in ((zoe, "n + 2"), (adam, "2 + n"), (lea, "0")):
        pupil.attempt("double", f"def double(n):\n    return {result}\n", "passed", "extra")
    assert "Doubles" in absent.ask("class/state").text  # A page left open at home.
    server.do("work", "close", assignment=2)
    for pupil in (zoe, lea):
        pupil.attempt("double", "def double(n):\n    return n * 2\n", "passed", "extra")
    assert "Doubles" in lea.ask("class/state").text and "Doubles" not in zoe.ask("class/state").text
    server.do("work", "extra_time", assignment=2, pupil=lea.number, minutes="0")
    server.wait_until_graded(2)

    marking = server.page("marking")
    assert f"wrong {ZOE}, {ADAM}" in text_of(marking) and f"passed {LEA}" in text_of(marking)
    edit = server.do("edit", "", 200, assignment=2, exercise="double", source="def double(n):\n    return n + 2\n")
    assert re.search(r"<del>- +return n \+ 2</del><ins>\+ +return n (\* 2|\+ n)</ins>", edit)
    pages = re.findall(r'name="page" value="(.*?)"', marking)[:2]
    assert "from 0 to 1" in server.do("marking", "mark", 422, page=pages, points="3")
    server.do("marking", "mark", page=pages, points="0,25", comment="Times, not plus.")
    assert zoe.ask("feedback/2").status == 404
    server.do("marks", "give_back", assignment=2)
    assert "Times, not plus." in eventually(lambda: (reply := zoe.ask("feedback/2")).status == 200 and reply.text)
    assert "5 / 20" in zoe.ask("").text and "Times" not in lea.ask("feedback/2").text

    lea.attempt("is_heart", WRONG, "failed")
    server.do("work", "take_in", title="First lesson", lessons="1")
    server.wait_until_graded(3)
    columns = re.findall(r"(?s)<textarea[^>]*>\n(.*?)</textarea>", marks := server.page("marks"))
    assert columns[0].split("\n") == ["5", "5", "20", "Abs"] and columns[1].split("\n")[-1] == "Abs"
    assert re.findall(r"data-live><b>(.*?)</b>", marks) == ["5", "5", "10", ""]

    absents_page = re.findall(r'name="page" value="(.*?Absent.*?)"', marks)[0]
    server.do("marks", "set_grade", assignment=2, page=absents_page, grade="12")
    server.do("marks", "give_back", assignment=2)
    eventually(lambda: "12 / 20" in absent.ask("").text)
    eventually(lambda: "is grading" not in server.page("marks"))

    server.do("pupils", "erase", pupil=zoe.number)
    server.wait_until_graded(2)
    server.wait_until_graded(3)
    assert re.findall(r"data-live><b>(.*?)</b>", server.page("marks")) == ["5", "10", "12"]
    assert not [path for path in server.folder.rglob("*") if path.is_file() and b"Martin" in path.read_bytes()]
    server.do("pupils", "erase_class")
    assert not server.codes() and not list(server.folder.glob("*/[0-9]*"))


@pytest.mark.slow
def test_the_pupils_bots_play_a_tournament(server):
    server.pupil(ZOE).save("tournament/zoe.py", "def choose_card(view):\n    return view.legal[0]\n")
    server.do("pupils", "tournament")
    eventually(lambda: "are playing" not in server.page("pupils"))
    assert re.search(rf"Forfeits 1 \(careful\) .* 2 {ZOE} ", text_of(server.page("pupils")))


def test_a_results_folder_is_marked_on_the_same_page_and_agrees_with_its_spreadsheet(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("Ann", "Bo"):
        (tmp_path / "in" / f"{name}.py").write_text(WRONG + f"# {name}")
    grade(tmp_path / "in", tmp_path / "out")
    book = openpyxl.load_workbook(tmp_path / "out" / "grades.xlsx")
    book["Exercises"]["G3"] = 0.75
    book.save(tmp_path / "out" / "grades.xlsx")
    with serving(tmp_path / "out") as server:
        assert 'value="0.75"' in request(server.link + "?apart=on").text
        server.do("", "mark", page="feedback/Ann.html", points="0.5")
        (tmp_path / "out" / "~$grades.xlsx").touch()
        assert "is open" in server.do("", "mark", 422, page="feedback/Ann.html", points="1")
        (tmp_path / "out" / "~$grades.xlsx").unlink()
    sheet = openpyxl.load_workbook(tmp_path / "out" / "grades.xlsx")["Grades"]
    assert (
        [sheet["C2"].value, sheet["C3"].value] == [row.grade for row in Results.load(tmp_path / "out").rows] == [10, 15]
    )
    again = grade(tmp_path / "in", tmp_path / "out")
    assert [row.grade for row in again.rows] == [10, 15] and not again.warnings


def test_twins_are_those_whose_short_answer_is_odd_for_this_class():
    usual = "def total(xs):\n    t = 0\n    for x in xs:\n        t {}\n    return t\n"
    odd = "def total({0}):\n    {1} = 0\n    {2} = len({0}) - 1\n    while not {2} < 0:\n        {1} -= -{0}[{2}]\n"
    odd += "        {2} -= 1\n    return {1}\n"
    codes = {f"usual {n}": usual.format(step) for n, step in enumerate(["+= x"] * 5 + ["= t + x"] * 2 + ["= x + t"])}
    codes |= {"one": odd.format("xs", "t", "i"), "other": "# Mine\n" + odd.format("values", "s", "k")}
    assert list(by_exercise._twins("total", codes)) == [["one", "other"]]


def test_the_list_is_followed_and_brings_no_erased_pupil_back(tmp_path):
    mine = records.Records(tmp_path)
    mine.follow_list(["Bo", "Ann", "Bo"])
    mine.erase(3)
    mine.follow_list(["Bo", "Ann", "Bo"])
    assert [pupil["name"] for pupil in mine.pupils()] == ["Bo", "Bo"]
    mine.follow_list(["Cy", "Bo", "Bo"])
    assert [pupil["id"] for pupil in mine.pupils()] == [4, 1, 2]
    mine.add_before("Al", 1)
    assert [pupil["name"] for pupil in mine.pupils()] == ["Cy", "Al", "Bo", "Bo"]


def test_points_for_one_exercise_do_not_answer_a_question_on_another(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "Ann.py").write_text(RIGHT + "def is_penalty(card):\n    return False\n")
    results = grade(tmp_path / "in", tmp_path / "out", exercises=["is_heart", "is_penalty"])
    (row,) = results.rows
    row.questions = ["`is_heart` passes, but is it honest work?"]
    for name, expected in (("is_penalty", None), ("is_heart", 10)):
        row.teacher.points[name] = 0.5
        results.set_grade(row)
        assert row.grade == expected


def test_a_class_of_version_1_opens_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).parent.parent / "formats" / "class_v1.zip", tmp_path)
    stand_in_site(tmp_path)
    with serving(tmp_path) as server:
        zoe = server.pupil(ZOE)
        assert list(server.codes()) == NAMES and zoe.read("my_hearts/points/is_heart.py") == RIGHT
        assert "5 / 20" in zoe.ask("").text and "Times, not plus." in zoe.ask("feedback/1").text
        assert 'value="0.25"' in server.page("marking") and "5\nAbs\nAbs" in server.page("marks")


def test_a_class_of_a_later_release_is_refused(tmp_path):
    database = sqlite3.connect(tmp_path / records.DATABASE)
    database.execute("PRAGMA user_version = 99")
    database.close()
    with pytest.raises(CannotGrade, match="newer version"):
        grade(tmp_path, tmp_path.parent / "out")
