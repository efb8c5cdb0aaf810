"""After lesson 09, the learner's package plays on a Python that does not have the kit."""

import os
import re
import subprocess
import sys

import pytest

from hearts.course import catalogue
from hearts.course.answers import Answer, model_answer
from hearts.locales import speaking
from hearts.workspace.create import init
from hearts.workspace.folder import Attempt

BARE_PYTHON = [sys.executable, "-S", "-E"]  # No site-packages.
WORDS = {
    "en": ("Your hand", "is not a card", "is not in your hand", "Game over"),
    "fr": ("Ta main", "n'est pas une carte", "n'est pas dans ta main", "Partie terminée"),
}


def up_to_lesson_09(folder, language):
    workspace = init(folder, language).workspace
    with speaking(language):
        for name in [*catalogue.before("play_game"), "play_game"]:
            workspace.save(Answer(name, model_answer(name)), Attempt(model_answer(name), "passed"))


def play(folder, language, python):
    """Play as a person would, from what the screen says, with a slip before each card. Returns the screen."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    screen, played, slips = "", [], []
    with subprocess.Popen([*python, "-X", "utf8", "-m", "my_hearts"], cwd=folder, **pipes) as game:
        while chunk := os.read(game.stdout.fileno(), 65536):
            screen += chunk.decode()
            question = screen.rpartition("\n")[2]
            if not re.search(r"[:)] $", question):
                continue
            if legal := re.search(r"\[(\S+).*\]", question):
                reply = slips.pop() if slips else legal[1]
                if reply == legal[1]:
                    slips = [reply, "banana"] if len(played) % 13 < 12 else []
                    played.append(reply)
            elif "(" in question:
                reply = ""
            else:
                reply = " ".join(re.findall(rf"{WORDS[language][0]}\s?: (.*)", screen)[-1].split()[:3])
            screen += "\n"
            game.stdin.write(f"{reply}\n".encode())
            game.stdin.flush()
    assert game.returncode == 0, screen
    assert len(played) >= 4 * 13
    return screen


@pytest.mark.parametrize("language", WORDS)
def test_it_plays_a_whole_game_without_the_kit_and_asks_again_for_a_mistyped_card(tmp_path, language):
    up_to_lesson_09(tmp_path, language)
    assert subprocess.run([*BARE_PYTHON, "-c", "import hearts"], cwd=tmp_path, capture_output=True).returncode
    screen = play(tmp_path, language, BARE_PYTHON)
    assert all(words in screen for words in WORDS[language]), screen[-2000:]


def test_on_day_one_it_plays_by_borrowed_rules(tmp_path):
    init(tmp_path, "en")
    assert "Game over" in play(tmp_path, "en", [sys.executable])
