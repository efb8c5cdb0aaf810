"""A class list: one name a line, or a table as school software exports it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from hearts.classroom.archives import clean
from hearts.classroom.errors import CannotGrade
from hearts.classroom.roster import tables
from hearts.classroom.roster.names import Names, plain_name, words_of
from hearts.classroom.roster.tables import Table
from hearts.locales import _

MAX_NAMES = 2_000
TITLES = {
    "whole": r"full name|nom complet|(noms? (et )?prenoms?|prenoms? (et )?noms?)( de l eleve)?"
    r"|(student|pupil|learner)s?( name)?|eleves?|etudiants?",
    "last": r"names?|(last|family) ?name|surname|noms?( de famille| de l eleve| eleve| d usage)?",
    "first": r"(first|given) ?name|forename|prenoms?( 1| de l eleve| eleve| d usage| usuel)?",
}


def read_class_list(path: Path) -> list[str]:
    readings = _readings(path)
    names = next(filter(None, map(_under_a_header, readings)), None) or _without_a_header(readings, path)
    names = [" ".join(clean(name).split()) for name in names if re.search(r"[^\W\d_]", name)]
    if not names:
        raise CannotGrade(_("There is no name in {path}.").format(path=path))
    if len(names) > MAX_NAMES:
        raise CannotGrade(_("{path} holds more than {count} names.").format(path=path, count=MAX_NAMES))
    return names


def call_the_roll(listed: Sequence[str], present: Sequence[str]) -> tuple[list[str], list[int]]:
    """The listed names that nobody present bears, and the places in `present` of the names that are not listed."""
    index, seen, others = Names(listed), set[int](), []
    for place, name in enumerate(present):
        if found := index.find(name):
            seen.add(next((one for one in found if one not in seen), found[0]))
        else:
            others.append(place)

    # A file is often called "zoe" or "martin_zoe_tp1". That will do if it can mean only one learner.
    words = [words_of(name) for name in listed]
    bearers: dict[str, set[int]] = defaultdict(set)
    for place, own in enumerate(words):
        for word in own:
            bearers[word].add(place)
    strangers = []
    for place in others:
        own = words_of(present[place])
        rarest = min((bearers[word] for word in own if word in bearers), key=len, default=set())
        found = [one for one in rarest if own <= words[one] or words[one] <= own]
        if len(found) == 1:
            seen.add(found[0])
        else:
            strangers.append(place)
    return [name for place, name in enumerate(listed) if place not in seen], strangers


def _readings(path: Path) -> list[Table]:
    """The ways to read the file, from the one that finds the most cells."""
    if path.suffix.lower() == ".xlsx":
        rows = tables.filled_cells(tables.open_workbook(path).worksheets[0]).values()
        columns = sorted({column for row in rows for column in row})
        return [[[tables.cell_text(row[at].value) if at in row else "" for at in columns] for row in rows]]
    data = tables.read_file(path)
    readings = sorted(tables.csv_readings(data), key=lambda table: -sum(len(line) > 1 for line in table))
    if not readings or data.startswith((b"PK\3\4", b"%PDF", b"\xd0\xcf")):
        raise CannotGrade(_("Save the class list {path} as text, CSV or .xlsx.").format(path=path))
    return readings


def _under_a_header(table: Table) -> list[str]:
    for number, line in enumerate(table[: tables.TITLE_LINES]):
        found = {
            kind: column
            for column, title in reversed(list(enumerate(line)))
            for kind, pattern in TITLES.items()
            if re.fullmatch(pattern, plain_name(title))
        }
        kinds = next((kinds for kinds in (["last", "first"], ["whole"], ["last"]) if found.keys() >= set(kinds)), [])
        below = [cells for cells in table[number + 1 :] if cells != line]  # A header may stand again on each page.
        is_split_wrongly = len(line) == 1 and (re.search("[,;\t|]", line[0]) or any(len(cells) > 1 for cells in below))
        if kinds and not is_split_wrongly:
            columns = [found[kind] for kind in kinds]
            return [" ".join(cells[at] for at in columns if at < len(cells)) for cells in below]
    return []


def _without_a_header(readings: list[Table], path: Path) -> list[str]:
    """One name a line, which may be numbered, or written "Family name, first name"."""
    lines = [[cell for cell in line if re.search(r"[^\W\d_]", cell) and "@" not in cell] for line in readings[0]]
    if any(len(line) > 2 for line in lines):
        message = _("Which column of {path} holds the names? Give it the title 'Name', or keep one name a line.")
        raise CannotGrade(message.format(path=path))
    return [re.sub(r"^\s*(\d+[.)]?|[-•*])\s+", "", " ".join(line)) for line in lines]
