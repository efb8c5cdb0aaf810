"""Everything that grading writes: a page for each learner as it goes, then the class's report and spreadsheets."""

import re
import statistics
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hearts.checker import pages
from hearts.checker.verdict import Verdict
from hearts.classroom.errors import CannotGrade
from hearts.classroom.outputs import spreadsheets
from hearts.classroom.reading import Work
from hearts.classroom.results import NEAR, Results, Row
from hearts.classroom.submissions import Submission
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.files import read_text, write_text
from hearts.locales import _, language, ngettext

WRITTEN = ("grades.csv", "grades.xlsx", "report.html", "results.json", "moodle_worksheet.csv")
MAX_LISTING = 6_000  # Characters of an answer shown on a page.


@dataclass
class CommonMistake:
    """A mistake on one exercise, with the shortest answer that makes it."""

    exercise: str
    advice: str
    example: str
    rows: list[Row] = field(default_factory=list)


def check_folder(out: Path, submissions: Path) -> None:
    """Results may replace earlier results. They never go into a submission, or over a file of the teacher's."""
    out, submissions = out.resolve(), submissions.resolve()
    is_ours = (out / "results.json").exists() and (out / "feedback").is_dir()
    inside = submissions / out.relative_to(submissions).parts[0] if submissions in out.parents else None
    if out == submissions or (inside and inside.exists() and not _holds_results(inside)):
        raise CannotGrade(_("The results need a folder of their own, apart from the submissions."))
    for path in filter(Path.exists, (out / name for name in WRITTEN)):
        if not is_ours:
            raise CannotGrade(_("{path} would be overwritten. Choose another folder.").format(path=path))
        try:
            path.open("r+b").close()  # Excel locks a file that it has open: say so before the wait.
        except OSError:
            raise CannotGrade(_("{path} cannot be replaced. If it is open, close it.").format(path=path)) from None


class Reports:
    def __init__(self, out: Path, results: Results) -> None:
        self.out, self.results = out, results
        self.mistakes: dict[tuple[str, str], CommonMistake] = {}
        self.pages_taken: set[str] = set()
        (out / "feedback").mkdir(parents=True, exist_ok=True)

    def new_row(self, submission: Submission) -> Row:
        """A row whose page has a name of its own, that every system accepts."""
        stem = re.sub(r"[^\w-]+", "_", f"{submission.learner[:50]} {submission.id[:20]}").strip("_-")
        stem = f"_{stem}" if re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\d", stem) else stem
        name, number = stem, 1
        while name.casefold() in self.pages_taken:
            number += 1
            name = f"{stem}_{number}"
        self.pages_taken.add(name.casefold())
        return Row(submission.learner, submission.id, f"feedback/{name}.html")

    def add(self, row: Row, work: Work, verdicts: dict[str, Verdict]) -> None:
        self.results.rows.append(row)
        listings = {name: _listing(version.answer) for name, version in work.attempts.items() if name in verdicts}
        for name, verdict in verdicts.items():
            if verdict.mistake:
                key = (name, verdict.mistake)
                mistake = self.mistakes.setdefault(key, CommonMistake(name, verdict.advice, listings[name]))
                mistake.rows.append(row)
                if len(listings[name]) < len(mistake.example):
                    mistake.advice, mistake.example = verdict.advice, listings[name]
        page = _render("learner.html", results=self.results, row=row, work=work, verdicts=verdicts, listings=listings)
        (self.out / row.page).write_text(page, encoding="utf-8", errors="replace")

    def finish(self) -> None:
        results, out = self.results, self.out
        self._remove_old_pages()
        results.save(out)
        spreadsheets.write_csv(results, out / "grades.csv")
        grades = [row.grade for row in results.rows if row.grade is not None]
        mistakes = sorted(self.mistakes.values(), key=lambda mistake: -len(mistake.rows))
        figures = (statistics.mean(grades), statistics.median(grades)) if grades else None
        write_text(out / "report.html", _render("report.html", results=results, mistakes=mistakes, figures=figures))
        if not (out / "teacher.ipynb").exists():  # The teacher may have added to it.
            write_text(out / "teacher.ipynb", read_text(catalogue.COURSE / "notebooks" / language() / "teacher.ipynb"))
        spreadsheets.write_workbook(results, out / "grades.xlsx")

    def _remove_old_pages(self) -> None:
        """A page from an earlier grading, for a submission that is gone, would be handed out by mistake."""
        with suppress(CannotGrade):
            old = {row.page for row in Results.load(self.out).rows}
            for page in (self.out / "feedback").glob("*.html"):
                if f"feedback/{page.name}" in old and page.stem.casefold() not in self.pages_taken:
                    page.unlink()


def _holds_results(folder: Path) -> bool:
    """Whether a folder is empty, or was written by a grading, even one that was interrupted."""
    return folder.is_dir() and (not any(folder.iterdir()) or any(folder.glob("**/feedback")))


def number(value: float) -> str:
    """A grade as the language writes it: 12.5, or 12,5."""
    text = f"{value:.2f}".rstrip("0").rstrip(".")
    return text if language() == "en" else text.replace(".", ",")


def _listing(answer: Answer) -> str:
    code = (answer.code if answer.statements() else answer.source).strip("\n")
    return code if len(code) <= MAX_LISTING else code[:MAX_LISTING] + "…"


@cache
def _templates() -> Environment:
    folder = Path(__file__).with_name("templates")
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_=_, ngettext=ngettext, language=language, near=NEAR)
    environment.globals.update(colours={**spreadsheets.COLOURS, "near": spreadsheets.NEAR_MISS_COLOUR})
    environment.filters.update(prose=pages.prose, drawn=pages.verdict_html, number=number, address=quote)
    return environment


def _render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)
