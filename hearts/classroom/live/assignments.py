"""Test papers, and lessons taken in for marking. What counts is the copy that the server takes, by its own clock."""

import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from hearts._support.files import swap, write_bytes
from hearts._support.locales import _, number
from hearts.classroom.live.pupil_files import PupilFiles, is_allowed
from hearts.classroom.live.records import Records, Refused
from hearts.classroom.results import Results
from hearts.coach.course.catalogue import OURS, UnknownExercise
from hearts.coach.teaching import paper
from hearts.coach.workspace.edition import NUMBERED

# Each pupil's sitting of a paper that is open for them, with the time at which it ends, if that is known.
SITTINGS = """SELECT sittings.*, title, notebook, questions, closes + 60 * extra AS ends
    FROM sittings JOIN assignments ON id = assignment WHERE opened AND NOT is_over"""


class Assignments:
    """`files_of` gives a pupil's files."""

    def __init__(self, records: Records, files_of: Callable[[int], PupilFiles]) -> None:
        self.records, self.files_of = records, files_of

    def all(self) -> list[sqlite3.Row]:
        writing = "(SELECT count(*) FROM sittings WHERE assignment = id AND NOT is_over)"
        return self.records.rows(f"SELECT *, {writing} AS writing FROM assignments ORDER BY id")

    def one(self, assignment: int) -> sqlite3.Row:
        for row in self.all():
            if row["id"] == assignment:
                return row
        raise Refused(_("That assignment no longer exists."))

    def folder(self, kind: str, assignment: int) -> Path:
        """`kind` is "papers", "handed_in" or "results"."""
        return self.records.folder / kind / str(assignment)

    def exercise_files(self, assignment: int) -> Path:
        return self.folder("papers", assignment) / "exercises"

    def is_a_paper_open(self) -> bool:
        return bool(self.records.rows(SITTINGS))

    # Setting work

    def add_paper(self, title: str, files: Mapping[str, bytes]) -> int:
        """Make a paper from the teacher's exercise files. No pupil can have it until it is opened."""
        if not files or not all(name.endswith(".py") and "/" not in name and is_allowed(name) for name in files):
            raise Refused(_("Choose the paper's exercise files: one .py file for each question."))
        taken = {name for row in self.all() for name in (row["questions"] or "").split()}
        assignment = self._add(title)
        try:
            for name, data in files.items():
                write_bytes(self.exercise_files(assignment) / name, data)
            words = "_".join(re.findall(r"[^\W_]+", title))[:30]
            out = self.folder("papers", assignment) / "public" / f"{words}_{assignment}".lstrip("_")
            notebook, questions, _notice = paper.write([self.exercise_files(assignment)], out, title)
            names = [question.exercise.name for question in questions]
            for name in sorted(taken.intersection(names)):  # Pupils would find their earlier answer to it.
                raise Refused(_("An earlier paper has a question called `{name}`. Rename yours.").format(name=name))
        except (UnknownExercise, Refused, OSError) as error:
            self.remove(assignment)
            raise Refused(str(error)) from error
        changes = "UPDATE assignments SET notebook = ?, questions = ? WHERE id = ?"
        self.records.rows(changes, notebook.name, " ".join(names), assignment)
        self._seat_everyone(assignment)
        return assignment

    def take_in_lessons(self, title: str, lessons: str) -> int:
        assignment = self._add(title, lessons=lessons)
        papers = {name for row in self.all() if row["notebook"] for name in self._to_give(row["id"])}
        for pupil in self.records.pupils():
            if self.files_of(pupil["id"]).versions().keys() - papers:  # Even a pupil who never came has those.
                self._take_copy(assignment, pupil["id"], lambda name: True)
        self._seat_everyone(assignment)
        self.records.rows("UPDATE sittings SET is_over = 1 WHERE assignment = ?", assignment)
        self.records.rows("UPDATE assignments SET opened = ?1, closes = ?1 WHERE id = ?2", time.time(), assignment)
        return assignment

    def weigh(self, assignment: int, weights: str) -> None:
        """The points that a paper prints are a promise to the pupils."""
        if weights.strip() and self.one(assignment)["notebook"]:
            catalogue = OURS.plus(self.exercise_files(assignment))
            if any(catalogue.exercise(name).points is not None for name in catalogue.teachers):
                message = _(
                    "This paper shows its points, so they cannot be changed here. "
                    "Change `points` in your files and make it again, or give other points on the page Marking."
                )
                raise Refused(message)
        self.records.rows("UPDATE assignments SET weights = ? WHERE id = ?", weights, assignment)

    def remove(self, assignment: int) -> None:
        for kind in ("papers", "handed_in", "results"):
            if self.folder(kind, assignment).exists():
                shutil.rmtree(self.folder(kind, assignment))
        self.records.rows("DELETE FROM assignments WHERE id = ?", assignment)

    def _add(self, title: str, lessons: str | None = None) -> int:
        if not title.strip():
            raise Refused(_("Give it a title."))
        adding = "INSERT INTO assignments (title, lessons, weights) VALUES (?, ?, '')"
        return int(self.records.database.execute(adding, (title.strip()[:100], lessons)).lastrowid or 0)

    def _seat_everyone(self, assignment: int) -> None:
        self.records.rows("INSERT OR IGNORE INTO sittings (pupil, assignment) SELECT id, ? FROM pupils", assignment)

    # Sitting a paper

    def open(self, assignment: int, minutes: float | None) -> None:
        closes = time.time() + 60 * minutes if minutes else None
        changes = "UPDATE assignments SET opened = ?, closes = ? WHERE id = ? AND opened IS NULL"
        self.records.rows(changes, time.time(), closes, assignment)

    def close(self, assignment: int) -> None:
        """Those who have extra time go on for that long."""
        changes = "UPDATE assignments SET closes = ?1 WHERE id = ?2 AND opened AND coalesce(closes > ?1, 1)"
        self.records.rows(changes, time.time(), assignment)

    def give_extra_time(self, assignment: int, pupil: int, minutes: float) -> None:
        changes = "UPDATE sittings SET extra = ? WHERE assignment = ? AND pupil = ? AND NOT is_over"
        self.records.rows(changes, minutes, assignment, pupil)

    def keep_time(self) -> None:
        """Call it every second."""
        for row in self.all():
            if not row["opened"] or not row["closes"] or row["closes"] > time.time():
                self._seat_everyone(row["id"])  # A pupil may have been added.
        for pupil in {sitting["pupil"] for sitting in self.records.rows(SITTINGS)}:
            self.sitting_now(pupil)

    def sitting_now(self, pupil: int, saving: str = "") -> list[sqlite3.Row]:
        """The papers that a pupil is sitting. Call it before each save: it first takes in those whose time is up."""
        sitting_now = []
        for sitting in self.records.rows(f"{SITTINGS} AND pupil = ?", pupil):
            if sitting["ends"] and sitting["ends"] <= time.time():
                self._take_in(sitting)
                continue
            if not sitting["is_given"]:
                self._give(sitting)
            is_at_it = saving == sitting["notebook"] or Path(saving).stem in sitting["questions"].split()
            if is_at_it and not sitting["is_seen"]:  # A page that was left open does not make a pupil present.
                self._mark(sitting, "is_seen")
            sitting_now.append(sitting)
        return sitting_now

    def _give(self, sitting: sqlite3.Row) -> None:
        for name, path in self._to_give(sitting["assignment"]).items():
            self.files_of(sitting["pupil"]).write(name, path.read_bytes())
        self._mark(sitting, "is_given")

    def _to_give(self, assignment: int) -> dict[str, Path]:
        """A paper's files, by their names in a pupil's folder."""
        (public,) = (self.folder("papers", assignment) / "public").iterdir()
        return {path.relative_to(public).as_posix(): path for path in [*public.glob("*/*.py"), *public.glob("*.ipynb")]}

    def _take_in(self, sitting: sqlite3.Row) -> None:
        """A pupil who never came has no copy, and is absent."""
        stems = [row["notebook"].removesuffix(".ipynb") for row in self.all() if row["notebook"]]

        def counts(name: str) -> bool:
            is_set_work = NUMBERED.match(name) and name.endswith(".ipynb") or name.startswith(tuple(stems))
            return name == sitting["notebook"] or not is_set_work

        if sitting["is_seen"]:
            self._take_copy(sitting["assignment"], sitting["pupil"], counts)
        self._mark(sitting, "is_over")

    def _take_copy(self, assignment: int, pupil: int, counts: Callable[[str], bool]) -> None:
        files, copy = self.files_of(pupil), self.folder("handed_in", assignment) / str(pupil)
        draft = copy.with_name(f".{pupil}")
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not copy.exists():  # It does if the server was stopped just after taking it.
            for name in filter(counts, files.versions()):
                write_bytes(draft / name, files.read(name), flush=False)
            if draft.exists():
                swap(draft, copy)

    def _mark(self, sitting: sqlite3.Row, column: str) -> None:
        changes = f"UPDATE sittings SET {column} = 1 WHERE pupil = ? AND assignment = ?"
        self.records.rows(changes, sitting["pupil"], sitting["assignment"])

    # Giving it back

    def give_back(self, assignment: int) -> None:
        """Each pupil gets their page as it is now, and nothing else of the results."""
        folder = self.folder("results", assignment)
        results = Results.load(folder)
        for row in results.rows:
            if row.id and not row.is_left_over:
                grade = "" if row.grade is None else f"{number(row.grade)} / {number(results.out_of)}"
                changes = "UPDATE sittings SET grade = ?, page = ? WHERE assignment = ? AND pupil = ?"
                self.records.rows(changes, grade, (folder / row.page).read_text("utf-8"), assignment, int(row.id))
        self.records.rows("UPDATE assignments SET returned = ? WHERE id = ?", time.time(), assignment)
