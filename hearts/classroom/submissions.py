"""Sorting a folder or a zip into one submission for each learner."""

import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from hearts.classroom.archives import MOODLE, File, clean, in_zip, on_disk, open_zip
from hearts.classroom.errors import CannotGrade, Unreadable, not_read
from hearts.classroom.roster.names import Names, plain_name
from hearts.locales import _
from hearts.workspace import create

MAX_SUBMISSIONS = 2_000
PAPERWORK = (".csv", ".xlsx", ".ods", ".md", ".ini")  # Beside the submissions, these are the teacher's own.
NO_GROUP = re.compile(r"(?P<learner>[^/_]+)(?P<id>)_assignsubmission_[a-z]+_?(?P<file>.*)")  # Moodle's default group.
STARTS_LESSON = re.compile(rb"""\bstart\(\\?["'](\d\d)\\?["']""")


@dataclass
class Submission:
    """What one learner handed in. `id` is Moodle's number for them or their group, if there is one."""

    learner: str
    id: str = ""
    files: list[File] = field(default_factory=list)
    replaces: bool = False  # It came late, and takes the place of another.


@dataclass
class HandedIn:
    submissions: list[Submission] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # Entries that point outside the zip, and belong to nobody.
    joined: list[str] = field(default_factory=list)  # Loose notebooks that were taken for one learner's.
    apart: list[str] = field(default_factory=list)  # Loose notebooks that could be, and were not.

    def warnings(self) -> list[str]:
        warnings = [not_read(name, _("it points outside the folder")) for name in self.outside]
        if self.joined:
            message = _("{files} were graded as one learner's work. If they are not, give each learner a folder.")
            warnings.append(message.format(files=", ".join(self.joined)))
        if self.apart:
            message = _(
                "{files} are different lessons, and were graded as different learners' work. If they are one "
                "learner's, start each file's name with its lesson's number, in a folder named after that learner."
            )
            warnings.append(message.format(files=", ".join(self.apart)))
        return warnings

    def add_late(self, late: "HandedIn") -> None:
        """A late submission takes the place, the name and the number of the same learner's earlier one."""
        pairs = same_learners(late.submissions, self.submissions)
        for place, submission in enumerate(late.submissions):
            if place in pairs:
                earlier = self.submissions[pairs[place]]
                self.submissions[pairs[place]] = replace(earlier, files=submission.files, replaces=True)
            else:
                self.submissions.append(submission)
        self.submissions.sort(key=in_order)
        self.outside += late.outside
        self.joined += late.joined
        self.apart += late.apart


class Named(Protocol):
    learner: str
    id: str


def in_order(one: Named) -> tuple[str, str, str]:
    return plain_name(one.learner), one.learner, one.id


def same_learners(these: Sequence[Named], those: Sequence[Named]) -> dict[int, int]:
    """From places in one list to places in the other. A name that could be two learners' is nobody's."""
    exact: dict[tuple[str, str], list[int]] = {}
    for place, other in enumerate(those):
        exact.setdefault((other.learner, other.id), []).append(place)
    pairs = {}
    for place, one in enumerate(these):
        if waiting := exact.get((one.learner, one.id)):
            pairs[place] = waiting.pop(0)

    names, taken, likely = Names(other.learner for other in those), set(pairs.values()), {}
    for place, one in enumerate(these):
        found = [] if place in pairs else names.find(one.learner)
        found = [other for other in found if not (one.id and those[other].id) or one.id == those[other].id]
        if len(found) == 1 and found[0] not in taken:
            likely[place] = found[0]
    claims = Counter(likely.values())
    return pairs | {place: other for place, other in likely.items() if claims[other] == 1}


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
        found = [(place, match) for place, part in enumerate(file.parts) if (match := _from_moodle(part))]
        if found:
            place, match = found[0]
            parts = tuple(filter(None, (match["file"], *file.parts[place + 1 :])))
            key = f"/{match['id'] or match['learner']}"
            submission = submissions.setdefault(key, Submission(match["learner"].strip(), match["id"]))
            submission.files.append(replace(file, parts=parts if parts and "/" not in file.parts[0] else file.parts))
        elif "/" in file.parts[0]:
            handed_in.outside.append(file.name)
        else:
            others.append(file)
    if not submissions:
        others, title = _unwrapped(others, title)
    elif wrapper := {file.parts[0] for file in files if any(map(_from_moodle, file.parts[1:]))}:
        others = [replace(file, parts=file.parts[1:]) if file.parts[0] in wrapper else file for file in others]
    if not submissions and _is_one_submission(others):
        submissions[title], others = Submission(title, files=others), []
    elif not submissions and (lessons := _different_lessons(others)):
        if all(_is_named_after(name, lesson, title) for name, lesson in lessons.items()):
            submissions[title], others, handed_in.joined = Submission(title, files=others), [], list(lessons)
        else:
            handed_in.apart = list(lessons)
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
    handed_in.submissions = sorted(submissions.values(), key=in_order)
    return handed_in


def _from_moodle(name: str) -> re.Match[str] | None:
    return MOODLE.match(name) or NO_GROUP.match(name)


def _unwrapped(files: list[File], title: str) -> tuple[list[File], str]:
    """Zipping a class's folder puts everything inside that one folder."""
    work = [file for file in files if _is_work(file)]
    if len({file.parts[0] for file in work}) != 1 or any(len(file.parts) == 1 for file in work):
        return files, title
    inside = [replace(file, parts=file.parts[1:]) for file in work]
    if _is_one_submission(files) or _is_one_submission(inside) or len({file.parts[0] for file in inside}) == 1:
        return files, title
    return inside, work[0].parts[0]


def _different_lessons(files: list[File]) -> dict[str, str]:
    """The lesson of each file, if these are loose notebooks and no two are the same lesson. A class's would be."""
    notebooks = [file for file in files if file.suffix == ".ipynb"]
    if not 1 < len(notebooks) <= len(create.lessons("en")) or any(len(file.parts) > 1 for file in notebooks):
        return {}
    if any(len(file.parts) > 1 or file.suffix == ".zip" for file in files if file.parts[0] != "my_hearts"):
        return {}
    try:
        found = {file.name: STARTS_LESSON.search(file.read()) for file in notebooks}
    except Unreadable:
        return {}
    lessons = {name: match[1].decode() for name, match in found.items() if match}
    return lessons if len(set(lessons.values())) == len(notebooks) else {}


def _is_named_after(name: str, lesson: str, folder: str) -> bool:
    """Whether a file is named after its lesson or its folder, rather than after a learner of its own."""
    words = re.findall(r"[0-9]+|[a-z]+", plain_name(name))
    topics = [path.stem.split("_")[-1] for path in create.lessons("en") if path.name.startswith(lesson)]
    signs = {lesson, str(int(lesson)), "untitled", *topics}
    return bool(signs.intersection(words)) or f" {plain_name(folder)} " in f" {' '.join(words)} "


def _is_work(file: File) -> bool:
    return file.parts[0] != ".hearts" and (len(file.parts) > 1 or file.suffix not in PAPERWORK)


def _is_one_submission(files: list[File]) -> bool:
    """Whether this is a workspace, or parts of one. Running a submission leaves a `my_hearts` beside the others."""
    tops = {file.parts[0] for file in files if _is_work(file)}
    lessons = {path.name for path in create.lessons("en")}
    is_workspace = any(file.parts == (".hearts", "workspace.json") for file in files)
    return is_workspace or (bool(tops) and tops <= {*lessons, "my_hearts"})
