"""Grading a class. The submissions are read once to see what was set, then marked a few at a time."""

import pickle
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO, TypeVar

from hearts._support import locales
from hearts._support.drafts import Draft
from hearts._support.locales import _
from hearts.classroom import marking, scheme
from hearts.classroom.cannot import CannotGrade
from hearts.classroom.outputs import moodle
from hearts.classroom.outputs.destination import check_folder
from hearts.classroom.outputs.likenesses import Likenesses
from hearts.classroom.outputs.publishing import publish
from hearts.classroom.outputs.reports import Reports
from hearts.classroom.reading import Work, read_work
from hearts.classroom.regrading.earlier import Earlier
from hearts.classroom.regrading.pairing import fingerprint
from hearts.classroom.regrading.request import Request, gather
from hearts.classroom.results import Results, Row
from hearts.classroom.roster.class_list import as_listed, read_class_list
from hearts.classroom.roster.rows import Roster
from hearts.classroom.roster.worksheet import Worksheet
from hearts.classroom.runs.runner import Runner
from hearts.classroom.submissions import HandedIn, Submission, in_order
from hearts.coach.checker.running import SEEDS
from hearts.coach.checker.verdict import Verdict
from hearts.coach.course.catalogue import OURS, Catalogue, UnknownExercise
from hearts.coach.workspace.edition import Course
from hearts.coach.workspace.folder import WorkspaceError

OUT_OF = 20
MARKING_SEEDS = (*SEEDS, 101, 102)  # Fixed, so that grading again gives the same marks.
AHEAD = 8  # Submissions whose answers run while an earlier one is judged.
Item = TypeVar("Item")


@dataclass
class Survey:
    """What the class did, before anything is run. The submissions wait in `spool`, a temporary file."""

    spool: IO[bytes]
    catalogue: Catalogue
    in_course: list[str] | None = None  # What a teacher has dropped is not surveyed.
    attempts: Counter[str] = field(default_factory=Counter)
    starters: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)

    def add(self, work: Work) -> None:
        counted = set(self.in_course or self.catalogue)
        self.attempts.update(counted.intersection(work.attempts))
        self.starters.update(counted.intersection(work.starters))
        self.languages.update([work.language] if work.language else [])
        _Pickler(self.spool).dump((locales.language(), work))

    def read_again(self, submissions: Iterable[Submission]) -> Iterator[Work]:
        self.spool.seek(0)
        for submission in submissions:
            language, work = _Unpickler(self.spool, self.catalogue).load()
            # Reasons were worded before the class's language was known.
            if work.problems and language != locales.language():
                work = read_work(submission.files, self.catalogue)
            work.unproven = [read_work(files, self.catalogue) for files in submission.unproven]
            yield work


class _Pickler(pickle.Pickler):
    """Every answer names its catalogue, which stays in memory."""

    def persistent_id(self, value: object) -> str | None:
        return "catalogue" if isinstance(value, Catalogue) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], catalogue: Catalogue) -> None:
        super().__init__(file)
        self.catalogue = catalogue

    def persistent_load(self, _name: str) -> Catalogue:
        return self.catalogue


def grade(
    path: Path | str,
    out: Path | str,
    *,
    lessons: str | None = None,
    exercises: Sequence[str] = (),
    exercise_files: Sequence[Path | str] = (),
    weights: Mapping[str, float] | None = None,
    out_of: float | None = None,
    worksheet: Path | str | None = None,
    language: str | None = None,
    progress: bool = False,
    class_list: Path | str | None = None,
    rounding: float | None = None,
    round_up: bool = False,
    course: Path | str | None = None,
    trust: bool = False,
) -> Results:
    """Grade the submissions in a folder or a zip, and write the marks and the reports into `out`.

    `course` is the folder of a teacher's own edition: it says which exercises each lesson has.
    The answers run in a sandbox, unless you `trust` them with your files.
    """
    path, out, weights = Path(path), Path(out), weights or {}
    check_folder(out, path)
    try:
        edition = Course(Path(course)) if course else None
        of_the_course = edition.catalogue if edition else OURS
        catalogue = of_the_course.plus(*map(Path, exercise_files))
        names = scheme.named(lessons, exercises, catalogue, edition.lessons if edition else None)
        names += [] if exercises else [name for name in catalogue.added_to(of_the_course) if name not in names]
        scheme.check_numbers(weights, OUT_OF if out_of is None else out_of, catalogue)
    except (UnknownExercise, WorkspaceError) as error:
        raise CannotGrade(str(error)) from None
    _refuse_papers(catalogue)
    if rounding is not None and not 0.01 <= rounding <= 1e6:
        raise CannotGrade(_("Grades are rounded to a step of 0.01 or more, such as 0.5."))
    lists = [Path(file) if file else None for file in (worksheet, class_list)]
    request = Request(catalogue, [path], names, weights, out_of, rounding, round_up, lists[0], lists[1], language)
    request.in_course = edition.exercises if edition else None
    earlier = Earlier(out)
    with ExitStack() as stack:
        handed_in = gather(
            request, earlier, [out, *map(Path, exercise_files), *([Path(course)] if course else [])], stack
        )
        try:
            return _grade(handed_in, request, earlier, progress, trust)
        except OSError as error:
            message = _("The results could not be written ({reason}). {path} is as it was.")
            raise CannotGrade(message.format(reason=error.strerror or error, path=out)) from error


def _refuse_papers(catalogue: Catalogue) -> None:
    for name in catalogue.teachers:
        if catalogue.exercise(name).on_paper:
            message = _(
                "`{name}` comes from a test paper, which holds its examples alone. "
                "Grade with --exercise-file and your own files."
            )
            raise CannotGrade(message.format(name=name))


def _grade(handed_in: HandedIn, request: Request, earlier: Earlier, progress: bool, trust: bool) -> Results:
    sheet = Worksheet(request.worksheet) if request.worksheet else None
    present = [submission.learner for submission in handed_in.submissions]
    listed = read_class_list(request.class_list, present) if request.class_list else handed_in.listed
    if sheet:
        sheet.owners(handed_in.submissions)  # Refuses another assignment's before the wait.
    with tempfile.TemporaryFile() as spool:
        survey = Survey(spool, request.catalogue, request.in_course)
        for submission in _shown(handed_in.submissions, _("Reading"), progress):
            survey.add(read_work(submission.files, request.catalogue))
        spoken = request.language or next((code for code, _count in survey.languages.most_common()), None)
        with locales.speaking(spoken or locales.language()):
            results = _empty_results(request, survey, earlier)
            results.warnings += handed_in.warnings()
            roster = Roster(handed_in, sheet, listed)
            for row, submission in zip(roster.rows, handed_in.submissions, strict=False):
                row.handed_in_as, row.work = submission.learner, fingerprint(submission)
            results.rows = as_listed(sorted(roster.rows, key=in_order), listed)
            earlier.hand_over(roster, results)
            hidden = [*request.sources, earlier.out]
            trust = trust or all(map(request.catalogue.in_words, results.weights))  # No learner's code will run.
            with Runner(request.catalogue, MARKING_SEEDS, hidden, trust=trust) as runner, Draft(earlier.out) as draft:
                runner.try_models(request.catalogue.teachers)
                reports, likenesses = Reports(draft, results), Likenesses(results.weights)
                marked = _marked(roster.rows, handed_in.submissions, survey, results, runner, progress)
                for row, work, verdicts in marked:
                    results.set_grade(row)
                    earlier.note_changes(row, results)
                    likenesses.add(row, work)
                    reports.add(row, work, verdicts)
                likenesses.remark()
                if sheet:
                    moodle.write_worksheet(sheet, roster.owners, results, draft)
                    moodle.write_feedback_zip(roster.owners, results, draft)
                publish(reports, earlier)
    return results


def _empty_results(request: Request, survey: Survey, earlier: Earlier) -> Results:
    names, basis = (request.names, request.basis) if request.names else _default_exercises(survey)
    weights = scheme.weighed(names, request.weights, request.catalogue)
    results = Results(weights, request.out_of or OUT_OF, locales.language(), basis)
    results.rounding, results.round_up = request.rounding, request.round_up
    results.sources = [earlier.stored(source) for source in request.sources]
    results.worksheet = earlier.stored(request.worksheet) if request.worksheet else None
    results.class_list = earlier.stored(request.class_list) if request.class_list else None
    if late := [source.name for source in request.sources[1:]]:
        message = _("Late submissions added to {path}: {names}.")
        results.warnings.append(message.format(path=request.sources[0].name, names=", ".join(late)))
    return results


def _marked(
    rows: list[Row], submissions: list[Submission], survey: Survey, results: Results, runner: Runner, progress: bool
) -> Iterator[tuple[Row, Work, dict[str, Verdict]]]:
    """Each row with its verdicts. The rows that have no submission come last."""
    waiting, running = zip(rows, survey.read_again(submissions), strict=False), deque[marking.Marking]()
    for _submission in _shown(submissions, _("Grading"), progress):
        for row, work in islice(waiting, AHEAD - len(running)):
            running.append(marking.start(row, work, results.weights, runner))
        first = running.popleft()
        yield first.row, first.work, marking.finish(first, results, runner)
    for row in rows[len(submissions) :]:
        yield row, Work(), {}


def _default_exercises(survey: Survey) -> tuple[list[str], str]:
    if not survey.attempts:
        if not survey.starters:
            raise CannotGrade(_("No exercise was found in any submission. Name the lessons, or your exercise file."))
        return scheme.commonly_attempted(survey.starters, survey.catalogue), _(
            "No exercise was named, and none was attempted."
        )
    names = scheme.commonly_attempted(survey.attempts, survey.catalogue)
    basis = _("No exercise was named, so those that the class attempted are graded.")
    if rare := [
        f"{name} ({survey.attempts[name]})"
        for name in survey.catalogue.names()
        if survey.attempts[name] and name not in names
    ]:
        basis += " " + _("Left out, as too few attempted them: {names}.").format(names=", ".join(rare))
    return names, basis


def _shown(items: Sequence[Item], label: str, progress: bool) -> Iterable[Item]:
    if not progress:
        return items
    from tqdm import tqdm

    look = "{desc}: {percentage:3.0f}% |{bar}| {n}/{total} [{elapsed}<{remaining}]"
    bar: Iterable[Item] = tqdm(items, label, bar_format=look)
    return bar
