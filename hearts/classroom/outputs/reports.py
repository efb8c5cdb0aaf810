"""The pages: each learner's as the marking goes, then those of the class."""

import ast
import json
import shutil
import statistics
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment

from hearts._support import syntax
from hearts._support.drafts import Draft
from hearts._support.files import read_text
from hearts._support.locales import language, number
from hearts._support.templates import templates_in
from hearts.classroom.outputs import history, spreadsheets
from hearts.classroom.reading import Work
from hearts.classroom.results import NEAR, Results, Row
from hearts.coach.checker import pages
from hearts.coach.checker.verdict import Verdict
from hearts.coach.course import slicing
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import COURSE

ANSWERS = "answers.jsonl"  # Each answer with its verdict, for the page that marks them.
MAX_LISTING = 6_000  # Characters of an answer shown on a page.
STUCK = 3  # Attempts in a row at an exercise that does not pass.


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class CommonMistake:
    """A mistake on one exercise, with the shortest answer that makes it."""

    exercise: str
    advice: str
    example: Answer
    rows: list[Row] = field(default_factory=list)


class Reports:
    def __init__(self, draft: Draft, results: Results) -> None:
        self.draft, self.results = draft, results
        self.mistakes: dict[tuple[str, str], CommonMistake] = {}
        self.histories: dict[str, str] = {}  # By the learner's page.
        self.written: dict[str, list[tuple[Row, str]]] = {}  # By exercise: the answers that the teacher marks.
        self.sheets = draft.folder / "sheets"  # What is to be printed waits on disk, as a class can be large.
        self.sheets.mkdir()
        (self.sheets / ANSWERS).touch()

    def add(self, row: Row, work: Work, verdicts: dict[str, Verdict]) -> None:
        answers = {name: version.answer for name, version in work.attempts.items() if name in verdicts}
        for name, verdict in verdicts.items():
            if verdict.status == "written":
                texts = [answers[name].reply, *verdict.notes]
                self.written.setdefault(name, []).append((row, "\n\n".join(texts)))
            if verdict.mistake and name in answers:
                key = (name, verdict.mistake)
                mistake = self.mistakes.setdefault(key, CommonMistake(name, verdict.advice, answers[name]))
                mistake.rows.append(row)
                if len(_code(answers[name])) < len(_code(mistake.example)):
                    mistake.advice, mistake.example = verdict.advice, answers[name]
        listings = {name: _listing(answer) for name, answer in answers.items()}
        drawn = {name: pages.verdict_html(verdict) for name, verdict in verdicts.items()}
        values = {"row": row, "work": work, "verdicts": verdicts, "listings": listings, "drawn": drawn}
        self.draft.write(row.page, self._render("learner.html", **values))
        with (self.sheets / ANSWERS).open("a", encoding="utf-8") as file:
            for name, answer in answers.items():
                lines = [line._asdict() for line in listings[name]]
                shown = {"code": _code(answer), "lines": lines, "verdict": drawn[name]}
                text = "".join([answer.reply, *verdicts[name].notes]) if answer.in_words else _code(answer)
                about = {"page": row.page, "name": name, "behaviour": verdicts[name].behaviour or text}
                file.write(json.dumps(about | shown) + "\n")
        if row.handed_in or (row.teacher and not row.is_left_over):
            sheet = self._render("sheet.html", **values)
            (self.sheets / Path(row.page).name).write_text(sheet, encoding="utf-8", errors="replace")
        history.count_attempts(row, work)
        if growth := history.growth(work, self.results.weights):
            self.histories[row.page] = f"history/{Path(row.page).name}"
            self.draft.write(self.histories[row.page], self._render("history.html", row=row, growth=growth))

    def write_overviews(self) -> None:
        draft, results = self.draft, self.results
        spreadsheets.write_both(results, draft)
        draft.copy(ANSWERS, self.sheets / ANSWERS)
        self._write_printout()
        draft.write("projector.html", self._class_page(named=False))
        if not (draft.out / "teacher.ipynb").exists():  # The teacher may have added to it.
            draft.write("teacher.ipynb", read_text(COURSE / "notebooks" / language() / "teacher.ipynb"))

    def write_report(self) -> None:
        self.draft.write("report.html", self._class_page(named=True))

    def _write_printout(self) -> None:
        top, end_of_body, bottom = self._render("printout.html").rpartition("</body>")
        with self.draft.open("feedback.html") as file:
            file.write(top.encode())
            for path in filter(Path.exists, (self.sheets / Path(row.page).name for row in self.results.rows)):
                with path.open("rb") as sheet:
                    shutil.copyfileobj(sheet, file)
            file.write((end_of_body + bottom).encode())

    def _class_page(self, named: bool) -> str:
        rows = self.results.rows
        grades = [row.grade for row in rows if row.grade is not None]
        stuck = [
            row
            for row in rows
            if row.last_attempt and not row.last_attempt.passed and row.attempts[row.last_attempt.exercise] >= STUCK
        ]
        if not named:  # The order of the alphabet would give the names away.
            rows = sorted((row for row in rows if row.marks), key=_progress, reverse=True)
        return self._render(
            "report.html",
            named=named,
            rows=rows,
            stuck=stuck,
            namesakes=Counter(row.learner for row in rows),
            histories=self.histories,
            written=self.written,
            mistakes=sorted(self.mistakes.values(), key=lambda mistake: -len(mistake.rows)),
            figures=(statistics.mean(grades), statistics.median(grades)) if grades else None,
            now=datetime.now(UTC),
        )

    def _render(self, template: str, **values: Any) -> str:
        return _templates().get_template(template).render(results=self.results, **values)


def _progress(row: Row) -> tuple[int, list[str], int]:
    statuses = [mark.status for mark in row.marks.values()]
    return statuses.count("passed"), statuses, -sum(row.attempts.values())


def _listing(answer: Answer) -> list[Line]:
    """The lines that were run, as the learner wrote them and with the numbers that their editor shows."""
    if answer.in_words:  # The teacher marks it from this page, so it is never cut short.
        return [Line(*line) for line in enumerate(answer.reply.split("\n"), start=1)]
    lines = answer.written.split("\n")
    places = sorted({place for statement in answer.statements() for place in statement.lines}) or range(len(lines))
    listing, size = [], 0
    for place in places:
        if place < len(lines) and lines[place].strip():
            listing.append(Line(place + 1, lines[place][: MAX_LISTING - size]))
            size += len(lines[place]) + 1
            if size >= MAX_LISTING:
                return [*listing, Line(place + 2, "…")]
    return listing


def _code(answer: Answer) -> str:
    if answer.in_words:
        return ""
    code = (answer.code if answer.statements() else answer.source).strip("\n")
    return code if len(code) <= MAX_LISTING else code[:MAX_LISTING] + "…"


def bare_code(code: str) -> str:
    """Without comments and docstrings, where learners sign their work. Empty if Python cannot read it."""
    try:
        tree = syntax.module(code)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                node.body = node.body[1:] or [ast.Pass()]
        return ast.unparse(tree)
    except slicing.UNREADABLE:
        return ""


@cache
def _templates() -> Environment:
    environment = templates_in(Path(__file__).with_name("templates"))
    environment.globals.update(near=NEAR)
    environment.globals.update(colours=spreadsheets.COLOURS, words=spreadsheets.WORDS, kind_of=spreadsheets.kind_of)
    environment.filters.update(prose=pages.prose, number=number, address=quote, code=_code, bare_code=bare_code)
    environment.filters.update(clock=history.clock, ago=history.ago)
    return environment
