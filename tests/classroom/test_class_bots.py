"""A tournament takes what grading takes, and keeps its bots in the same sandbox."""

import subprocess
import sys

import pandas as pd
import psutil
import pytest
from handed_in import hearts, notebook, write, zipped

from hearts import Rules
from hearts.classroom import read_bots
from hearts.course.answers import Answer
from hearts.isolation import sandbox
from hearts.lab import play_deals, tournament
from hearts.workspace.create import init
from hearts.workspace.folder import Attempt
from hearts.workspace.handin import zip_bytes

LOWEST = "def choose_card(view):\n    return view.legal[0]\n"
# These two give themselves away, by one illegal move a round.
CHAMPION = "def champion(view):\n    return 'champion' if len(view.hand) == 1 else choose_card(view)\n"
FIRST_BOT = "def choose_card(view):\n    return 'first' if len(view.hand) == 1 else max(view.legal, key=danger)\n"


def workspace(folder, answers, status="passed"):
    made = init(folder, "en").workspace
    for name, source in answers.items():
        made.save(Answer(name, source), Attempt(source, "passed" if name == "champion" else status))
    return folder


def play(entrants):
    return tournament(entrants, deals=2, seed=1, time_limit=60, progress=False)


def test_a_moodle_download_plays_as_it_is(tmp_path):
    helped = "from mine import say\n" + CHAMPION.replace("'champion'", "say()")
    write(tmp_path / "c", {"mine.py": "def say():\n    return 'champion'\n"})
    crashing = {"choose_card": "def choose_card(view):\n    return 1 / 0", "champion": helped}
    files = {
        "No lesson 10_1": {"me.zip": zip_bytes(workspace(tmp_path / "a", {"champion": CHAMPION}))[0]},
        "No champion_2": {"me.zip": zip_bytes(workspace(tmp_path / "b", {"choose_card": FIRST_BOT}))[0]},
        "Wrong lesson 10_3": {"me.zip": zip_bytes(workspace(tmp_path / "c", crashing, "error"))[0]},
        "Notebook_4": {"13.ipynb": notebook([f"%%exercise champion\n{CHAMPION}"])},
        "Twin_5": {"bot.py": "from mine import *\n" + LOWEST, "mine.py": "x = 1"},
        "Twin_6": {"bot.py": LOWEST},
        "No bot_7": {"me.zip": zip_bytes(workspace(tmp_path / "d", {}))[0]},
    }
    download = {f"{who}_assignsubmission_file/{name}": data for who in files for name, data in files[who].items()}
    entrants, left_out = read_bots(write(tmp_path, {"class.zip": zipped(download)}) / "class.zip")
    assert left_out == {"No bot": "No `champion` and no `choose_card` was found."}
    result = play(entrants)
    assert {"Twin 5", "Twin 6"} <= set(result.leaderboard.index)
    said = {row.bot: (row.moves, row.example.split("'")[1]) for row in result.forfeits.itertuples()}
    champions = dict.fromkeys(["No lesson 10", "Wrong lesson 10", "Notebook"], (8, "champion"))
    assert said == {**champions, "No champion": (8, "first")}


@pytest.mark.slow
def test_a_workspace_plays_its_champion(tmp_path):
    folder = workspace(tmp_path / "me", {"champion": CHAMPION.replace("choose_card(view)", "view.legal[0]")})
    assert play(folder).forfeits[["bot", "moves"]].values.tolist() == [["me", 8]]
    assert "- me (8) It answered 'champion'" in hearts("tournament", folder, "--deals", 2, "--workers", 1)


@pytest.mark.parametrize("has_sandbox", [True, False])
def test_a_bot_reaches_files_only_without_the_sandbox_and_leaves_no_process(tmp_path, monkeypatch, has_sandbox):
    if not has_sandbox:
        monkeypatch.setattr(sandbox, "command", lambda *_: [])
    elif not sandbox.walls():
        pytest.skip("Bubblewrap does not work here.")
    notes, mark = write(tmp_path, {"notes.txt": "private"}) / "notes.txt", f"import time; time.sleep(60)  # {tmp_path}"
    bots = {
        "reads.py": f"open({str(notes)!r}).close()\n{LOWEST}",
        "writes.py": f"open({str(tmp_path / 'left.txt')!r}, 'w').close()\n{LOWEST}",
        "starts.py": f"import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {mark!r}])\n{LOWEST}",
    }
    result = play(write(tmp_path / "class", bots))
    assert list(result.forfeits.bot) == (["reads", "writes"] if has_sandbox else [])
    assert (tmp_path / "left.txt").exists() != has_sandbox
    left = [process for process in psutil.process_iter(["cmdline"]) if mark in (process.info["cmdline"] or ())]
    assert not psutil.wait_procs(left, timeout=20)[1]


def test_the_command_warns_where_there_is_no_sandbox(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "command", lambda *_: [])
    assert "without a sandbox" in hearts("tournament", write(tmp_path, {"a.py": LOWEST}), "--deals", 2, "--workers", 1)


def test_a_rule_from_the_teachers_module_reaches_the_sandbox(tmp_path, monkeypatch):
    write(tmp_path, {"own_rule.py": "def one(card):\n    return 1\n", "class/a.py": LOWEST})
    monkeypatch.syspath_prepend(tmp_path)
    rules = Rules().replace(card_points=__import__("own_rule").one)
    assert tournament(tmp_path / "class", deals=2, rules=rules, time_limit=60).forfeits.empty


@pytest.mark.slow
def test_where_there_is_no_other_process_the_result_is_the_same(tmp_path, monkeypatch, capsys):
    chancy = "import random, mine\ndef choose_card(view):\n    print(1)\n    return random.choice(view.legal[mine.x:])"
    bots = {"a/bot.py": chancy, "a/mine.py": "x = 0", "b/bot.py": chancy, "b/mine.py": "x = -1"}
    bots |= {"asks.py": LOWEST.replace("view.legal[0]", "input()"), "spoils.py": LOWEST.replace("[0]", ".pop()")}
    entrants = [*write(tmp_path, bots).iterdir(), lambda view: view.legal[-1]]
    apart = play(entrants)
    monkeypatch.setattr(play_deals, "HAS_PROCESSES", False)
    monkeypatch.setattr(subprocess, "Popen", None)
    here = play(entrants)
    pd.testing.assert_frame_equal(here.scores, apart.scores)
    pd.testing.assert_frame_equal(here.forfeits, apart.forfeits)
    assert list(here.forfeits.bot) == ["asks"] and not capsys.readouterr().out
    assert not {"mine", "entrant"} & set(sys.modules)

    endless = write(tmp_path, {"endless.py": "def choose_card(view):\n    while True: view = view"}) / "endless.py"
    assert list(tournament([endless], deals=2, time_limit=0.05).forfeits.reason) == ["stall"]


def test_a_tournament_and_a_hand_in_import_nothing_that_a_browser_lacks():
    code = "import sys; sys.modules.update(psutil=None, resource=None); import hearts.lab, hearts.workspace.handin"
    subprocess.run([sys.executable, "-c", code], check=True)
