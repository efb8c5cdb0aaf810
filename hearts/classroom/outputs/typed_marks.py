"""Reading back what the teacher typed in grades.xlsx: in the columns meant for it, or over the kit's own cells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hearts.classroom.archives import clean
from hearts.classroom.errors import CannotGrade
from hearts.classroom.outputs.spreadsheets import AS_WRITTEN, TITLES, WORDS
from hearts.classroom.results import Results, Row, number
from hearts.classroom.roster import tables
from hearts.classroom.roster.names import plain_name
from hearts.classroom.roster.tables import cell_text
from hearts.locales import LANGUAGES, _, speaking

Line = dict[str, Any]  # Cells by the key of their column, which for an exercise is its name.
NUMBER = r"[0-9]{1,7}(?:[.,][0-9]+)?"
FRACTION = re.compile(rf"(?P<value>{NUMBER})(?:\s*/\s*(?P<top>{NUMBER}))?")


def read_typed_marks(path: Path, results: Results) -> list[str]:
    """Put them in the rows of the results that the file was written with. Returns the cells that were not taken up."""
    reader = _Reader(path, results)
    reader.read()
    return reader.left_over


class _Reader:
    def __init__(self, path: Path, results: Results) -> None:
        self.path, self.results = path, results
        self.left_over: list[str] = []
        self.keys, self.statuses = _in_any_language(TITLES), _in_any_language(WORDS)
        self.rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in results.rows:
            self.rows[row.learner.strip(), row.id].append(row)

    def read(self) -> None:
        book = tables.open_workbook(self.path)
        if AS_WRITTEN in book:
            written = {
                row.page: {key: cell.value for key, cell in line.items()} for row, line in self.lines(book[AS_WRITTEN])
            }
        elif self.results.written:
            written = {}
        else:  # Version 1 wrote the same table as in grades.csv.
            header, *table = self.results.table()
            written = {
                row.page: dict(zip(header, line, strict=True))
                for row, line in zip(self.results.rows, table, strict=True)
            }

        self.left_over.clear()
        lines = [found for sheet in book.worksheets if sheet.title != AS_WRITTEN for found in self.lines(sheet)]
        for row, line in lines:
            if "exercise" in line:
                self.read_exercise(row, line)
        seen = set()
        for row, line in lines:  # These come last: what is typed over a result is newer than the other sheet.
            if "exercise" not in line and row.page in seen:
                self.leave(*line.values())
            elif "exercise" not in line:
                seen.add(row.page)
                self.read_own_columns(row, line)
                self.read_typed_over(row, line, written.get(row.page))

    def lines(self, sheet: Any) -> Iterator[tuple[Row, Line]]:
        """Columns go by their titles and lines by their names, so that the teacher may sort, move and insert."""
        columns: dict[str, int] = {}
        for line_number, cells in tables.filled_cells(sheet).items():
            self.left_over += [_address(cell) for cell in cells.values() if cell.comment]
            is_header = not columns
            if is_header:
                found = {self.key(cell.value): column for column, cell in reversed(cells.items())}
                columns = {key: column for key, column in found.items() if key} if "learner" in found else {}
            line = {key: sheet.cell(line_number, column) for key, column in columns.items()}
            self.leave(*(cell for column, cell in cells.items() if column not in columns.values()))
            if not is_header:
                who = (clean(cell_text(line["learner"].value)), cell_text(line["id"].value) if "id" in line else "")
                if rows := self.rows.get(who):
                    rows.append(rows.pop(0))  # Namesakes without a number take their turns.
                    yield rows[-1], line
                else:
                    self.leave(*line.values())

    def key(self, title: object) -> str:
        text = cell_text(title)
        return text if text in self.results.weights else self.keys.get(plain_name(text), "")

    def leave(self, *cells: Any) -> None:
        self.left_over += [_address(cell) for cell in cells if cell_text(cell.value)]

    def read_exercise(self, row: Row, line: Line) -> None:
        name = cell_text(line["exercise"].value)
        if name not in self.results.weights:
            self.leave(*(cell for key, cell in line.items() if key.startswith("your_")))
            return
        if "your_points" in line:
            row.teacher.points.pop(name, None)
            if cell_text(line["your_points"].value):
                row.teacher.points[name] = self.mark(line["your_points"], self.results.weights[name])
        if "your_comment" in line:
            row.teacher.comments.pop(name, None)
            if comment := cell_text(line["your_comment"].value):
                row.teacher.comments[name] = comment
        if "kit_points" in line and line["kit_points"].value != (
            self.results.kit_points(row, name) if row.marks else None
        ):
            self.leave(line["kit_points"])
        if "status" in line and row.marks:
            status = self.statuses.get(plain_name(cell_text(line["status"].value)))
            if not status or (status == "passed") != (row.marks[name].status == "passed"):
                self.leave(line["status"])

    def read_own_columns(self, row: Row, line: Line) -> None:
        if "your_grade" in line:
            self.read_grade(row, line["your_grade"])
        if "your_comment" in line:
            row.teacher.comment = cell_text(line["your_comment"].value)

    def read_typed_over(self, row: Row, line: Line, written: dict[str, Any] | None) -> None:
        for key, cell in line.items():
            if key in ("learner", "id") or key.startswith("your_"):
                continue
            text, before = cell_text(cell.value), cell_text((written or {}).get(key))
            status = self.statuses.get(plain_name(text))
            if text.split() == before.split() or (status and status == self.statuses.get(plain_name(before))):
                continue
            if written is None or key not in ("grade", "remarks", *self.results.weights):
                self.leave(cell)
            elif key in self.results.weights:
                self.read_result(row, key, cell)
            elif key == "remarks" and before not in text:
                self.leave(cell)  # The kit's remarks may name other learners, so no part of them becomes a comment.
            elif key == "remarks":
                row.teacher.comment = f"{row.teacher.comment} {text.replace(before, '').strip()}".strip()
            elif "your_grade" in line and cell_text(line["your_grade"].value) != cell_text(written.get("your_grade")):
                self.leave(cell)  # Both were typed in, and the column meant for it counts.
            else:
                self.read_grade(row, cell)

    def read_grade(self, row: Row, cell: Any) -> None:
        text = cell_text(cell.value)
        row.teacher.absent = plain_name(text) in ("abs", "absent", "absente")
        row.teacher.grade = self.mark(cell, self.results.out_of) if text and not row.teacher.absent else None

    def read_result(self, row: Row, name: str, cell: Any) -> None:
        """Over an exercise's result, the teacher may type points, or another result."""
        text, weight = cell_text(cell.value), self.results.weights[name]
        if not text:
            row.teacher.points.pop(name, None)
        elif status := self.statuses.get(plain_name(text)):
            row.teacher.points[name] = weight if status == "passed" else 0
        else:
            row.teacher.points[name] = self.mark(cell, weight)

    def mark(self, cell: Any, top: float) -> float:
        """A number, or "15,5", or "15/20". Anything else is refused: a mark is never guessed."""
        if match := FRACTION.fullmatch(cell_text(cell.value)):
            value, out_of = (float(part.replace(",", ".")) for part in match.groups(default=str(top)))
            if value <= top and out_of == top:
                return value
        message = _("{path}, cell {cell}: {value!r} is not a mark from 0 to {top}. Correct it, and grade again.")
        raise CannotGrade(
            message.format(path=self.path, cell=_address(cell), value=cell_text(cell.value), top=number(top))
        )


def _address(cell: Any) -> str:
    return f"{cell.parent.title}!{cell.coordinate}"


def _in_any_language(words: dict[str, str]) -> dict[str, str]:
    """From each word to its key. The keys themselves are the words of version 1."""
    keys = {plain_name(key): key for key in words}
    for code in LANGUAGES:
        with speaking(code):
            keys |= {plain_name(_(word)): key for key, word in words.items()}
    return keys
