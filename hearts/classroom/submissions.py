"""Sorting a folder or a zip into one submission for each learner."""

import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from hearts.classroom.archives import MOODLE, File, clean, in_zip, on_disk, open_zip
from hearts.classroom.errors import CannotGrade, Unreadable, not_read
from hearts.locales import _
from hearts.workspace import create

MAX_SUBMISSIONS = 2_000
PAPERWORK = (".csv", ".xlsx", ".ods", ".md", ".ini")  # Beside the submissions, these are the teacher's own.


@dataclass
class Submission:
    """What one learner handed in. `id` is Moodle's participant number, if there is one."""

    learner: str
    id: str = ""
    files: list[File] = field(default_factory=list)


@dataclass
class HandedIn:
    submissions: list[Submission] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # Entries that point outside the zip, and belong to nobody.

    def warnings(self) -> list[str]:
        return [not_read(name, _("it points outside the folder")) for name in self.outside]


@contextmanager
def open_submissions(path: Path, leave_out: Collection[Path] = ()) -> Iterator[HandedIn]:
    """The submissions at this path, in the order of their learners' names. They can be read inside the `with` block."""
    path = path.resolve()
    if not path.exists():
        raise CannotGrade(_("There is nothing at {path}.").format(path=path))
    if path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)):
        try:
            archive = open_zip(path)
        except Unreadable as reason:
            raise CannotGrade(not_read(path, reason)) from None
        with archive:
            yield _sort(list(in_zip(archive)), clean(path.stem))
    else:
        yield _sort(list(on_disk(path, leave_out=[other.resolve() for other in leave_out])), clean(path.name))


def _sort(files: list[File], title: str) -> HandedIn:
    handed_in, submissions, others = HandedIn(), dict[str, Submission](), []
    for file in files:
        found = [(place, match) for place, part in enumerate(file.parts) if (match := MOODLE.match(part))]
        if found:
            place, match = found[0]
            parts = tuple(filter(None, (match["file"], *file.parts[place + 1 :])))
            submission = submissions.setdefault(f"/{match['id']}", Submission(match["learner"].strip(), match["id"]))
            submission.files.append(replace(file, parts=parts if parts and "/" not in file.parts[0] else file.parts))
        elif "/" in file.parts[0]:
            handed_in.outside.append(file.name)
        else:
            others.append(file)
    if not submissions:
        others = _unwrapped(others)
    elif wrapper := {file.parts[0] for file in files if any(map(MOODLE.match, file.parts[1:]))}:
        others = [replace(file, parts=file.parts[1:]) if file.parts[0] in wrapper else file for file in others]
    if not submissions and _is_one_submission(others):
        submissions[title], others = Submission(title, files=others), []
    for file in others:
        if _is_work(file):
            name = file.parts[0] if len(file.parts) > 1 else file.parts[0].removesuffix(".txt").rsplit(".", 1)[0]
            submissions.setdefault(file.parts[0], Submission(name)).files.append(file)
    if len(submissions) > MAX_SUBMISSIONS:
        message = _("{path} holds more than {count} submissions. Grade them in several parts.")
        raise CannotGrade(message.format(path=title, count=MAX_SUBMISSIONS))
    namesakes = Counter((submission.learner, submission.id) for submission in submissions.values())
    for key, submission in submissions.items():
        submission.learner = key if namesakes[submission.learner, submission.id] > 1 else submission.learner
    handed_in.submissions = sorted(submissions.values(), key=lambda one: (plain_name(one.learner), one.learner, one.id))
    return handed_in


def plain_name(name: str) -> str:
    """Without accents, capitals or punctuation, to sort and to compare."""
    letters = "".join(sign for sign in unicodedata.normalize("NFKD", name) if not unicodedata.combining(sign))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


def _unwrapped(files: list[File]) -> list[File]:
    """Zipping a class's folder puts everything inside that one folder."""
    work = [file for file in files if _is_work(file)]
    if len({file.parts[0] for file in work}) != 1 or any(len(file.parts) == 1 for file in work):
        return files
    inside = [replace(file, parts=file.parts[1:]) for file in work]
    if _is_one_submission(files) or _is_one_submission(inside) or len({file.parts[0] for file in inside}) == 1:
        return files
    return inside


def _is_work(file: File) -> bool:
    return file.parts[0] != ".hearts" and (len(file.parts) > 1 or file.suffix not in PAPERWORK)


def _is_one_submission(files: list[File]) -> bool:
    """Whether this is a workspace, or parts of one. Running a submission leaves a `my_hearts` beside the others."""
    tops = {file.parts[0] for file in files if _is_work(file)}
    lessons = {path.name for path in create.lessons("en")}
    is_workspace = any(file.parts == (".hearts", "workspace.json") for file in files)
    return is_workspace or (bool(tops) and tops <= {*lessons, "my_hearts"})
