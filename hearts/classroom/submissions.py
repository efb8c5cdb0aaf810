"""Sorting a folder or a zip into one submission for each learner."""

import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from hearts._support.files import decode_text
from hearts._support.locales import _
from hearts.classroom import platforms
from hearts.classroom.archives import File, clean, in_zip, on_disk, open_zip
from hearts.classroom.cannot import CannotGrade, Unreadable, not_read
from hearts.classroom.file_names import CHECKPOINT, VERSION, is_full_name, is_stray, says_nothing, stem
from hearts.classroom.live import records
from hearts.classroom.loose_work import Loose, by_learner, same_workspace
from hearts.classroom.roster.names import Names, plain_name
from hearts.coach.workspace import create

MAX_SUBMISSIONS = 2_000
PAPERWORK = (".csv", ".xlsx", ".ods", ".md", ".ini")  # The teacher's own, unless they bear a learner's name.
RECEIPT = re.compile(
    r"(?:Name|Nom)\s?: *(?P<learner>[^\n(]{1,200})\((?P<id>[^\n()]{1,200})\)"
)  # Blackboard's first line.
STARTS_LESSON = re.compile(rb"""\bstart\(\\?["'](\d\d)\\?["']""")


@dataclass
class Submission:
    """What one learner handed in. `id` is the platform's name or number for them or their group, if there is one."""

    learner: str
    id: str = ""
    files: list[File] = field(default_factory=list)
    replaces: bool = False  # It came late, and takes the place of another.
    is_late: bool = False  # The platform says so.
    downloads: list[str] = field(default_factory=list)  # The files that were taken for this learner's, if several.
    unproven: list[list[File]] = field(default_factory=list)  # All of them but the last, if only their names say so.
    namesakes: list[str] = field(default_factory=list)  # Those under the same name that were not.

    def notes(self) -> list[str]:
        """For the teacher."""
        notes = [_("This late submission replaces an earlier one.")] if self.replaces else []
        if self.downloads:
            message = _("{files} were graded as one learner's work. If they are not, give each learner a folder.")
            notes.append(message.format(files=", ".join(self.downloads)))
        if self.namesakes:
            message = _(
                "{files} bear the same name, and were graded apart. If they are one learner's, put them in one folder."
            )
            notes.append(message.format(files=", ".join(self.namesakes)))
        return notes


@dataclass
class HandedIn:
    submissions: list[Submission] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # Entries that point outside the zip, and belong to nobody.
    joined: list[str] = field(default_factory=list)  # Loose notebooks that were taken for one learner's.
    apart: list[str] = field(default_factory=list)  # Loose notebooks that could be, and were not.
    paperwork: list[str] = field(default_factory=list)  # Files that were taken for the teacher's own.
    listed: list[str] = field(default_factory=list)  # The class list, where the submissions came with one.
    absent: list[tuple[str, str]] = field(default_factory=list)  # The name and number of those who have no work in it.

    def warnings(self) -> list[str]:
        warnings = [not_read(name, _("it points outside the folder")) for name in self.outside]
        if self.paperwork:
            message = _("Not graded, as they seem to be your own files and no learner's: {files}.")
            warnings.append(message.format(files=", ".join(self.paperwork)))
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
                self.submissions[pairs[place]] = replace(
                    submission, learner=earlier.learner, id=earlier.id, replaces=True
                )
            else:
                self.submissions.append(submission)
        self.submissions.sort(key=in_order)
        self.outside += late.outside
        self.joined += late.joined
        self.apart += late.apart
        self.paperwork += late.paperwork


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
    if (pupils := _of_a_class(path)) is not None:
        yield pupils
    elif path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)):
        try:
            archive = open_zip(path)
        except Unreadable as reason:
            raise CannotGrade(not_read(path, reason)) from None
        with archive:
            yield _sort(list(in_zip(archive)), clean(path.stem))
    else:
        yield _sort(list(on_disk(path, leave_out=[other.resolve() for other in leave_out])), clean(path.name))


def _of_a_class(path: Path) -> HandedIn | None:
    """In the folder of `hearts class`, the list says whose work each workspace is."""
    try:
        pupils = records.workspaces_in(path)
    except records.Refused as refusal:
        raise CannotGrade(str(refusal)) from refusal
    if pupils is None:
        return None
    found = [Submission(name, number, list(on_disk(folder))) for name, number, folder in pupils if folder.is_dir()]
    absent = [(name, number) for name, number, folder in pupils if not folder.is_dir()]
    return HandedIn(sorted(found, key=in_order), listed=[name for name, _number, _folder in pupils], absent=absent)


def _sort(files: list[File], title: str) -> HandedIn:
    owners = platforms.owners([file.parts for file in files], title, guess=not _is_one_submission(files))
    handed_in, submissions = HandedIn(), _from_platform(files, owners)
    others = [file for file in files if file.parts not in owners]
    handed_in.outside = [file.name for file in others if "/" in file.parts[0]]
    others = [file for file in others if "/" not in file.parts[0]]
    if submissions:
        folders = {owner.folder for owner in owners.values()}
        entries = _entries([_beside_the_download(file, folders) for file in others], handed_in)
    else:
        entries = _without_a_platform(others, title, handed_in)
    if len(submissions) + len(entries) > MAX_SUBMISSIONS:
        message = _("{path} holds more than {count} submissions. Grade them in several parts.")
        raise CannotGrade(message.format(path=title, count=MAX_SUBMISSIONS))
    keyed = [*submissions.items(), *_from_entries(entries)]
    namesakes = Counter((submission.learner, submission.id) for _key, submission in keyed)
    for key, submission in keyed:
        submission.learner = key if namesakes[submission.learner, submission.id] > 1 else submission.learner
    handed_in.submissions = sorted((submission for _key, submission in keyed), key=in_order)
    return handed_in


def _from_platform(files: list[File], owners: platforms.Owners) -> dict[str, Submission]:
    submissions = dict[str, Submission]()
    with_files = {(owner.key, owner.parts[0]) for owner in owners.values() if not owner.is_receipt}
    for file in files:
        if owner := owners.get(file.parts):
            submission = submissions.setdefault(owner.key, Submission(owner.learner, owner.id))
            submission.is_late = submission.is_late or owner.is_late
            if owner.is_receipt:
                _take_name(submission, file)
            if not owner.is_receipt or (owner.key, owner.parts[0]) not in with_files:  # It may hold a typed answer.
                submission.files.append(replace(file, parts=owner.parts, is_draft=owner.is_draft))
    return submissions


def _take_name(submission: Submission, receipt: File) -> None:
    with suppress(Unreadable):  # The user name stands in.
        if found := RECEIPT.match(decode_text(receipt.read())):
            submission.learner, submission.id = " ".join(clean(found["learner"]).split()), clean(found["id"])


def _beside_the_download(file: File, folders: set[platforms.Parts]) -> File:
    """Without the folders that it shares with a download: a teacher drops late work among the rest."""
    shared = max(size for folder in folders for size in range(len(folder) + 1) if file.parts[:size] == folder[:size])
    return replace(file, parts=file.parts[shared:] or file.parts)


def _without_a_platform(files: list[File], title: str, handed_in: HandedIn) -> list[Loose]:
    files, title = _unwrapped(files, title)
    if _is_one_submission(files):
        return [Loose(title, title, files)]
    if lessons := _different_lessons(files):
        if all(_is_named_after(name, lesson, title) for name, lesson in lessons.items()):
            handed_in.joined = list(lessons)
            return [Loose(title, title, files)]
        handed_in.apart = list(lessons)
    return _entries(files, handed_in)


def _entries(files: list[File], handed_in: HandedIn) -> list[Loose]:
    """Each file and each folder is somebody's work."""
    entries = dict[str, Loose]()
    for file in files:
        top = CHECKPOINT.sub("", file.parts[0])
        if _is_work(file):
            entries.setdefault(top, Loose(top, top if len(file.parts) > 1 else stem(top))).files.append(file)
        elif top not in (".hearts", "pytest.ini"):  # The kit wrote those.
            handed_in.paperwork.append(file.name)
    return list(entries.values())


def _from_entries(entries: list[Loose]) -> Iterator[tuple[str, Submission]]:
    for learner, own, namesakes in by_learner(entries):
        submission = Submission(learner, files=[file for entry in own for file in entry.files])
        submission.downloads = [entry.entry for entry in own] if len(own) > 1 else []
        submission.unproven = [entry.files for entry in own[:-1]] if len(own) > 1 and not same_workspace(own) else []
        submission.namesakes = [entry.entry for entry in namesakes]
        yield own[0].entry, submission


def _unwrapped(files: list[File], title: str) -> tuple[list[File], str]:
    """Zipping a class's folder puts everything inside that one folder, and unzipping it may add another."""
    work = [file for file in files if _is_work(file)]
    if len({file.parts[0] for file in work}) != 1 or any(len(file.parts) == 1 for file in work):
        return files, title
    inside = [replace(file, parts=file.parts[1:]) for file in work]
    if _is_one_submission(files) or _is_one_submission(inside):
        return files, title
    folder, tops = work[0].parts[0], {file.parts[0] for file in inside}
    if tops == {folder}:
        inside, folder = _unwrapped(inside, folder)
    if len({file.parts[0] for file in inside}) == 1:
        return files, title
    return inside + [file for file in files if not _is_work(file)], folder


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
    if len(file.parts) > 1 or file.suffix not in PAPERWORK:
        return file.parts[0] != ".hearts"
    return not says_nothing(stem(file.name)) if file.suffix == ".md" else is_full_name(stem(file.name))


def _is_one_submission(files: list[File]) -> bool:
    """Whether this is a workspace, or parts of one. Running a submission leaves a `my_hearts` beside the others."""
    tops = {file.parts[0] for file in files if _is_work(file) and not is_stray(file.parts[0])}
    tops = {top for top in tops if not top.lower().endswith(PAPERWORK)}
    lessons = {path.name for path in create.lessons("en")}
    is_workspace = any(file.parts == (".hearts", "workspace.json") for file in files)
    are_versions = all(top.lower().startswith("version") and VERSION.fullmatch(top) for top in tops)
    return is_workspace or (bool(tops) and (tops <= {*lessons, "my_hearts"} or are_versions))
