"""The grades as CSV and as a workbook. A name stays text in both, even one that looks like a formula."""

import csv
import io
from pathlib import Path

from hearts.classroom.results import Results
from hearts.files import never_a_formula, write_text

COLOURS = {"passed": "b7e1c1", "failed": "f8c98f", "error": "f2a7a7", "todo": "eceff3", "borrowed": "d5c8f0"}
NEAR_MISS_COLOUR = "fbf0a6"


def write_csv(results: Results, path: Path) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(never_a_formula, line) for line in results.table())
    write_text(path, text.getvalue())


def write_workbook(results: Results, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "grades"
    fills = {
        word: PatternFill("solid", fgColor=colour) for word, colour in {**COLOURS, "near": NEAR_MISS_COLOUR}.items()
    }
    for number, line in enumerate(results.table(), start=1):
        for column, value in enumerate(line, start=1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"
    for number, row in enumerate(results.rows, start=2):
        for column, mark in enumerate(row.marks.values(), start=3):
            sheet.cell(number, column).fill = fills["near" if mark.near_miss else mark.status]
        sheet.cell(number, 1).number_format = "@"
        grade = sheet.cell(number, 3 + len(results.weights))
        grade.number_format, grade.font = "0.00", Font(bold=True)
    for cell, width in zip(sheet[1], [30, 10, *[10] * len(results.weights), 9, 90], strict=True):
        cell.font = Font(bold=True)
        cell.alignment = Alignment(text_rotation=60 if cell.value in results.weights else 0)
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.row_dimensions[1].height = 25 + 5 * max(map(len, results.weights))
    sheet.freeze_panes, sheet.auto_filter.ref = "C2", sheet.dimensions
    book.save(path)
