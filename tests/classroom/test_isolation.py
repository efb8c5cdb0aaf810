"""What an answer can reach, with and without the sandbox. The files and the server are the tests' own."""

import socket

import psutil
import pytest
from handed_in import RIGHT, SCRIPT, points_after, write

from hearts.checker.running import cases
from hearts.checker.verdict import check
from hearts.classroom import grade
from hearts.classroom.grading import MARKING_SEEDS
from hearts.classroom.runs import runner
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.isolation import sandbox


def statuses(results, name="card_points"):
    return {row.learner: row.marks[name].status for row in results.rows}


@pytest.fixture
def no_sandbox(monkeypatch):
    monkeypatch.setattr(sandbox, "command", lambda *_: [])


@pytest.fixture
def reaching(tmp_path, monkeypatch):
    """Grades answers that pass only if they reach something, and returns the results."""
    monkeypatch.setenv("TEACHERS_WORD", "x")
    with socket.create_server(("127.0.0.1", 0)) as server:
        steps = {
            "reads the teacher's file": f"open({str(tmp_path / 'notes.txt')!r}).close()",
            "reads another copy": f"open({str(tmp_path / 'in' / 'plain.py')!r}).close()",
            "writes a file": f"open({str(tmp_path / 'left.txt')!r}, 'w').close()",
            "uses the network": f"socket.create_connection({server.getsockname()}, 2).close()",
            "reads a variable": "os.environ['TEACHERS_WORD']",
            "plain": "pass",
        }
        copies = {
            f"in/{name}.py": points_after("import os, socket", f"if card == TWO_OF_CLUBS: {step}")
            for name, step in steps.items()
        }
        write(tmp_path, {**copies, "notes.txt": "private"})
        yield lambda: grade(tmp_path / "in", tmp_path / "out")


def test_in_the_sandbox_an_answer_reaches_nothing(tmp_path, reaching):
    with runner.Runner(MARKING_SEEDS) as trial:
        if not trial.is_sandboxed:
            pytest.skip("Bubblewrap does not work here.")
    results = reaching()
    assert [name for name, status in statuses(results).items() if status != "error"] == ["plain"]
    assert not results.warnings and not (tmp_path / "left.txt").exists()


@pytest.mark.parametrize("walls", [[], ["no-such-bwrap"]], ids=["not installed", "does not start"])
def test_without_it_the_same_answers_get_through_and_the_teacher_is_warned(tmp_path, reaching, monkeypatch, walls):
    monkeypatch.setattr(sandbox, "command", lambda *_: walls)
    results = reaching()
    assert [name for name, status in statuses(results).items() if status != "passed"] == ["reads a variable"]
    assert "without a sandbox" in results.warnings[0]
    assert results.warnings[0] in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("forks", {False, runner.FORKS}, ids=lambda forks: "forking" if forks else "as on Windows")
def test_one_answers_mess_costs_only_that_answer(tmp_path, monkeypatch, no_sandbox, forks):
    monkeypatch.setattr(runner, "FORKS", forks)
    messes = {
        "a spoils the kit": ["import hearts", "hearts.HEARTS = 'spades'", "return 0"],
        "b ends its process": ["import os", "os._exit(1)"],
        "c writes without end": ["import os", "while True: os.write(1, b'passed' * 1000)"],
        "d fills the memory": ["cards = [card]", "while True: cards += cards"],
        "e returns too much": ["return ['x' * 10_000] * 10_000"],
    }
    copies = {
        f"{name}.py": SCRIPT.replace(RIGHT["card_points"], points_after(*lines)).replace(
            "(played):", f"(played):#{name}"
        )
        for name, lines in messes.items()
    }
    before = set(psutil.Process().children(recursive=True))
    results = grade(write(tmp_path / "in", copies), tmp_path / "out")
    assert "passed" not in statuses(results).values()
    assert [row.grade for row in results.rows] == [15] * len(messes)
    assert set(psutil.Process().children(recursive=True)) <= before


def test_an_answer_that_knows_only_the_notebooks_cases_earns_nothing(tmp_path):
    seen = {repr(case): right for case, right in cases(catalogue.exercise("hearts_broken"))}
    source = f"SEEN = {seen}\n\ndef hearts_broken(played):\n    return SEEN.get(repr((played,)), False)\n"
    assert check(Answer("hearts_broken", source)).status == "passed"
    results = grade(write(tmp_path / "in", {"a.py": source}), tmp_path / "out")
    assert statuses(results, "hearts_broken") == {"a": "failed"}
