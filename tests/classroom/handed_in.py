"""Building what a class hands in: answers, notebooks, zips and Moodle's worksheet."""

import csv
import io
import json
import zipfile

from click.testing import CliRunner

from hearts.cli import main

RIGHT = {
    "card_points": "def card_points(card):\n    return 13 if card == QUEEN_OF_SPADES else int(card.suit == HEARTS)\n",
    "follow_suit": "def follow_suit(hand, trick):\n    return [c for c in hand if c.suit == trick[0].suit] or hand\n",
    "hearts_broken": "def hearts_broken(played):\n    return HEARTS in [card.suit for card in played]\n",
    "lead_cards": (
        "def lead_cards(hand, broken):\n    return [c for c in hand if broken or c.suit != HEARTS] or hand[:]\n"
    ),
}
WRONG = {
    "card_points": "def card_points(card):\n    return int(card.suit == HEARTS)\n",
    "follow_suit": "def follow_suit(hand, trick):\n    return [c for c in hand if c.suit == trick[0].suit]\n",
    "lead_cards": "def lead_cards(hand, broken):\n    return [c for c in hand if broken or c.suit != HEARTS]\n",
}
SCRIPT = "\n\n".join(RIGHT.values())
HEADERS = {
    "en": "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "fr": "Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,La note peut être modifiée,"
    "Dernière modification (travail remis),Dernière modification (note),Feedback par commentaires",
}


def cells(**changes):
    """The four exercise cells, right unless changed."""
    return [f"%%exercise {name}\n{source}" for name, source in (RIGHT | changes).items()]


def notebook(sources, language="en", lesson="05"):
    first = f'from hearts.coach import start\n\nlesson = start("{lesson}", "{language}")'
    code = [
        {"cell_type": "code", "source": source.splitlines(True), "metadata": {}, "outputs": [], "execution_count": None}
        for source in [first, *sources]
    ]
    return json.dumps({"cells": code, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, ensure_ascii=False)


def points_after(*lines):
    """A right `card_points` that first does something else."""
    head, last = RIGHT["card_points"].splitlines(True)
    return head + "".join(f"    {line}\n" for line in lines) + last


class Unflagged(zipfile.ZipInfo):
    """An entry whose name is in some encoding that the zip does not state, as Windows and macOS write them."""

    def __init__(self, name, encoding):
        super().__init__(name)
        self.raw = name.encode(encoding, errors="replace")

    def _encodeFilenameFlags(self):
        return self.raw, self.flag_bits


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def worksheet(people, language="en"):
    """The lines of Moodle's worksheet for these names, by participant number."""
    label, top, date = {
        "en": ("Participant ", "100.00", "Monday, 5 January 2026, 9:05 AM"),
        "fr": ("Participant", "100,00", "lundi 5 janvier 2026, 09:05"),
    }[language]
    lines = [
        [f"{label}{number}", name, f"{number}@example.org", "-", "", top, "-", date, "-", ""]
        for number, name in people.items()
    ]
    return [HEADERS[language].split(","), *lines]


def as_csv(lines, separator=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(lines)
    return text.getvalue().encode(encoding)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hearts(*arguments, expect=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), prog_name="hearts", catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return result.output
