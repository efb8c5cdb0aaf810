"""What goes back to Moodle: its grading worksheet filled in, and a zip of feedback files."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from hearts.classroom.archives import on_disk
from hearts.classroom.errors import CannotGrade, Unreadable, not_read
from hearts.classroom.results import Results, Row
from hearts.classroom.submissions import Submission, plain_name
from hearts.files import decode_text, write_text
from hearts.locales import _

HEADERS = {
    "id": ("Identifier", "Identifiant"),
    "grade": ("Grade", "Note"),
    "maximum": ("Maximum Grade", "Note maximale"),
    "modified": ("Last modified (grade)", "Dernière modification (note)"),
    "name": ("Full name", "Nom complet"),
    "group": ("Group", "Groupe"),  # Only where learners hand in as groups.
    "feedback": ("Feedback comments", "Feedback par commentaires"),
}
REQUIRED = ("id", "grade", "maximum", "modified")  # Moodle refuses a worksheet without the last.
SIGNATURE = "[hearts]"  # Opens our part of a comment, so that grading again replaces it and keeps the teacher's.


class Worksheet:
    """Moodle's grading worksheet. It is read before any submission is run, so that a wrong file costs no wait."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            data = next(on_disk(path)).read()
        except Unreadable as reason:
            raise CannotGrade(not_read(path, reason)) from None
        header, *self.lines = self._table(decode_text(data))
        self.header = [title.strip() for title in header]  # Moodle wants its titles to the letter.
        self.columns = _columns(self.header)
        for missing in [HEADERS[column] for column in REQUIRED if column not in self.columns]:
            message = _(
                "{path} has no column {english!r} ({french!r}). Download it again, from an assignment graded in points."
            )
            raise CannotGrade(message.format(path=path, english=missing[0], french=missing[1]))
        self.by_id: dict[str, list[str]] = {}
        for line in self.lines:
            line += [""] * (len(self.header) - len(line))
            if number := re.search(r"([0-9]+)\s*$", line[self.columns["id"]]):
                self._check_line(line, number[1])
                self.by_id[number[1]] = line

    def check_against(self, submissions: Sequence[Submission]) -> None:
        if not any(self.participants(submission, submissions) for submission in submissions):
            message = _("No submission matches a participant of {path}. Are they from the same assignment?")
            raise CannotGrade(message.format(path=self.path))

    def participants(self, submission: Submission | Row, everyone: Sequence[Submission | Row]) -> list[str]:
        """Whose submission this is. One with no number goes by its name, if nobody else bears it."""
        name = plain_name(submission.learner)
        if members := self._with("group", name):  # The number on a group's submission is not a participant's.
            return members
        if submission.id:
            return [submission.id] if submission.id in self.by_id else []
        found = self._with("name", name)
        return found if len(found) == 1 == sum(plain_name(other.learner) == name for other in everyone) else []

    def fill(self, results: Results, out: Path) -> list[str]:
        """Write the worksheet as Moodle reads it by default: UTF-8, with commas. Returns warnings."""
        strangers, replaced = [], []
        for row in results.rows:
            lines = [self.by_id[number] for number in self.participants(row, results.rows)]
            strangers += [] if lines else [row.learner]
            for line in lines if row.grade is not None else ():
                before = line[self.columns["grade"]]
                self._write(line, row, results)
                replaced += [row.learner] if _number(before) not in (None, _number(line[self.columns["grade"]])) else []
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(line[: len(self.header)] for line in [self.header, *self.lines])
        write_text(out / "moodle_worksheet.csv", "\ufeff" + text.getvalue())
        warnings = [
            (strangers, _("Not found in the worksheet, so to be entered by hand: {names}.")),
            (replaced, _("The worksheet held another grade, now replaced, for: {names}.")),
        ]
        return [message.format(names=", ".join(names)) for names, message in warnings if names]

    def _table(self, text: str) -> list[list[str]]:
        """The header and the lines under it, with whichever separator shows Moodle's columns."""
        for separator in ",;\t|":
            try:
                lines = [line for line in csv.reader(io.StringIO(text), delimiter=separator) if "".join(line).strip()]
            except csv.Error:
                continue
            for number, line in enumerate(lines[:10]):
                if "id" in (columns := _columns(line)) and len(columns) > 1:
                    return lines[number:]
        message = _("{path} is not a Moodle grading worksheet, in English or French, saved as CSV.")
        raise CannotGrade(message.format(path=self.path))

    def _check_line(self, line: list[str], number: str) -> None:
        maximum = line[self.columns["maximum"]]
        if number in self.by_id:
            message = _("{path}: {participant} stands twice. Download the worksheet again.")
        elif any(line[len(self.header) :]):
            message = _("{path}: the line of {participant} has too many cells. Download the worksheet again.")
        elif self._maximum(line) is None:
            message = _("{path}: the maximum grade of {participant} is {value!r}. It must be a number such as 100.")
        else:
            return
        raise CannotGrade(message.format(path=self.path, participant=line[self.columns["id"]], value=maximum))

    def _maximum(self, line: list[str]) -> float | None:
        return _number(line[self.columns["maximum"]]) or None

    def _with(self, column: str, name: str) -> list[str]:
        lines = self.by_id.items() if column in self.columns and name else ()
        return [number for number, line in lines if plain_name(line[self.columns[column]]) == name]

    def _write(self, line: list[str], row: Row, results: Results) -> None:
        grade = f"{(self._maximum(line) or 0) * results.share(row):.2f}"
        # Moodle reads a decimal point in any language, and a comma only in its own.
        is_french = plain_name(self.header[self.columns["id"]]) == plain_name(HEADERS["id"][1])
        line[self.columns["grade"]] = grade.replace(".", ",") if is_french else grade
        if "feedback" in self.columns:
            left = ", ".join(name for name, mark in row.marks.items() if mark.status != "passed")
            comment = _("To work on: {names}.").format(names=left) if left else _("Every exercise passes.")
            comment += " " + _("Read the remarks on your feedback page.") if row.remarks else ""
            teachers = line[self.columns["feedback"]].partition(SIGNATURE)[0].rstrip()
            line[self.columns["feedback"]] = f"{teachers} {SIGNATURE} {comment}".lstrip()


def write_feedback_zip(rows: Sequence[Row], sheet: Worksheet | None, out: Path) -> None:
    """The learners' pages, under the names by which Moodle hands each to its owner."""
    pages = {
        f"{plain_name(row.learner)[:60]}_{number}_assignsubmission_file_feedback.html": out / row.page
        for row in rows
        for number in (sheet and sheet.participants(row, rows)) or filter(None, [row.id])
    }
    if pages:
        with zipfile.ZipFile(out / "moodle_feedback.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, page in pages.items():
                archive.write(page, name)


def _columns(header: list[str]) -> dict[str, int]:
    titles = [plain_name(title) for title in header]
    return {
        column: titles.index(plain_name(title))
        for column, spellings in HEADERS.items()
        for title in spellings
        if plain_name(title) in titles
    }


def _number(text: str) -> float | None:
    """A grade as Moodle writes it, which is never with a separator of thousands."""
    match = re.fullmatch(r"[0-9]{1,6}([.,][0-9]+)?", text.strip())
    return float(match[0].replace(",", ".")) if match else None
