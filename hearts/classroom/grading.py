"""Grading a class. The submissions are read once to see what was set, then marked a few at a time."""

import pickle
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TypeVar

from hearts import locales
from hearts.checker.running import SEEDS
from hearts.classroom import marking, scheme
from hearts.classroom.errors import CannotGrade
from hearts.classroom.outputs.moodle import Worksheet, write_feedback_zip
from hearts.classroom.outputs.reports import Reports, check_folder
from hearts.classroom.reading import Work, read_work
from hearts.classroom.results import Results
from hearts.classroom.runner import Runner
from hearts.classroom.submissions import HandedIn, Submission, open_submissions
from hearts.course import catalogue
from hearts.locales import _

MARKING_SEEDS = (*SEEDS, 101, 102)  # Fixed, so that grading again gives the same marks.
AHEAD = 8  # Submissions whose answers run while an earlier one is judged.
Item = TypeVar("Item")


@dataclass
class Survey:
    """What the class did, before anything is run. The submissions wait in `spool`, a temporary file."""

    spool: IO[bytes]
    attempts: Counter[str] = field(default_factory=Counter)
    starters: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)

    def add(self, work: Work) -> None:
        self.attempts.update(work.attempts.keys())
        self.starters.update(work.starters)
        self.languages.update([work.language] if work.language else [])
        pickle.dump((locales.language(), work), self.spool)

    def read_again(self, submissions: Iterable[Submission]) -> Iterator[tuple[Submission, Work]]:
        self.spool.seek(0)
        for submission in submissions:
            language, work = pickle.load(self.spool)
            # Reasons were worded before the class's language was known.
            if work.problems and language != locales.language():
                work = read_work(submission.files)
            yield submission, work


def grade(
    path: Path | str,
    out: Path | str,
    *,
    lessons: str | None = None,
    exercises: Sequence[str] = (),
    exercise_files: Sequence[Path | str] = (),
    weights: Mapping[str, float] | None = None,
    out_of: float = 20,
    worksheet: Path | str | None = None,
    language: str | None = None,
    progress: bool = False,
) -> Results:
    """Grade the submissions in a folder or a zip, and write the marks and the reports into `out`."""
    path, out, weights = Path(path), Path(out), weights or {}
    check_folder(out, path)
    try:
        own = [name for file in exercise_files for name in catalogue.add(Path(file))]
        names = scheme.named(lessons, exercises)
        scheme.check_numbers(weights, out_of)
    except catalogue.UnknownExercise as error:
        raise CannotGrade(str(error)) from None
    sheet = Worksheet(Path(worksheet)) if worksheet else None
    earlier_results = [
        report.parent for report in path.glob("*/report.html") if report.with_name("results.json").exists()
    ]
    not_work = [out, *earlier_results, *map(Path, exercise_files), *([sheet.path] if sheet else [])]

    with open_submissions(path, not_work) as handed_in, tempfile.TemporaryFile() as spool:
        if not handed_in.submissions:
            message = _("There is no submission in {path}.").format(path=path)
            raise CannotGrade(" ".join([message, *handed_in.warnings()]))
        if sheet:
            sheet.check_against(handed_in.submissions)
        survey = Survey(spool)
        for submission in _shown(handed_in.submissions, _("Reading"), progress):
            survey.add(read_work(submission.files))
        spoken = language or next((code for code, _count in survey.languages.most_common()), locales.language())
        with locales.speaking(spoken), Runner(MARKING_SEEDS, hidden=[path, out]) as runner:
            if not exercises:
                names += own
            names, basis = (names, "") if names else _default_exercises(survey)
            results = Results(scheme.weighed(names, weights), out_of, spoken, basis, handed_in.warnings())
            if not runner.is_sandboxed:
                results.warnings.append(_no_sandbox())
            runner.try_models(own)
            reports = Reports(out, results)
            _mark(handed_in, survey, runner, reports, progress)
            if sheet:
                results.warnings += sheet.fill(results, out)
            elif (stale := out / "moodle_worksheet.csv").exists():
                results.warnings.append(_("{path} still holds the grades of an earlier run.").format(path=stale))
            write_feedback_zip(results.rows, sheet, out)
            reports.finish()
    return results


def _mark(handed_in: HandedIn, survey: Survey, runner: Runner, reports: Reports, progress: bool) -> None:
    results, waiting, running = reports.results, survey.read_again(handed_in.submissions), deque[marking.Marking]()
    for _submission in _shown(handed_in.submissions, _("Grading"), progress):
        while len(running) < AHEAD and (following := next(waiting, None)):
            submission, work = following
            running.append(marking.start(reports.new_row(submission), work, results.weights, runner))
        first = running.popleft()
        reports.add(first.row, first.work, marking.finish(first, results, runner))


def _default_exercises(survey: Survey) -> tuple[list[str], str]:
    if not survey.attempts:
        if not survey.starters:
            raise CannotGrade(_("No exercise was found in any submission. Name the lessons, or your exercise file."))
        return scheme.commonly_attempted(survey.starters), _("No exercise was named, and none was attempted.")
    names = scheme.commonly_attempted(survey.attempts)
    basis = _("No exercise was named, so those that the class attempted are graded.")
    if rare := [
        f"{name} ({survey.attempts[name]})" for name in catalogue.names() if survey.attempts[name] and name not in names
    ]:
        basis += " " + _("Left out, as too few attempted them: {names}.").format(names=", ".join(rare))
    return names, basis


def _no_sandbox() -> str:
    return _(
        "The answers ran without a sandbox, which needs Linux and bubblewrap. Their time and memory were limited, "
        "but they could read and change your files, and use the network."
    )


def _shown(items: Sequence[Item], label: str, progress: bool) -> Iterable[Item]:
    if not progress:
        return items
    from tqdm import tqdm

    look = "{desc}: {percentage:3.0f}% |{bar}| {n}/{total} [{elapsed}<{remaining}]"
    bar: Iterable[Item] = tqdm(items, label, bar_format=look)
    return bar
