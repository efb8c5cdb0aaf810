"""Playing `python -m my_hearts` through its pipes."""

import os
import re
import subprocess

WORDS = {
    "en": ("Your hand", "is not a card", "is not in your hand", "Game over"),
    "fr": ("Ta main", "n'est pas une carte", "n'est pas dans ta main", "Partie terminée"),
}


def play(folder, language, python, **options):
    """Play as a person would, from what the screen says, with a slip before each card. Returns the screen."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    screen, played, slips = "", [], []
    with subprocess.Popen([*python, "-X", "utf8", "-m", "my_hearts"], cwd=folder, **pipes, **options) as game:
        while chunk := os.read(game.stdout.fileno(), 65536):
            screen += chunk.decode().replace("\r", "")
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
