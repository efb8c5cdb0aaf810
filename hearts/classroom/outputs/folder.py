"""The results' folder. New results are written aside, then replace the old ones all together or not at all."""

import hashlib
import shutil
import uuid
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Self

from hearts.classroom.errors import CannotGrade
from hearts.files import swap
from hearts.locales import _

WRITTEN = ("grades.csv", "grades.xlsx", "report.html", "results.json", "moodle_worksheet.csv", "moodle_feedback.zip")
DRAFTS = ".grading-"
KEPT = "kept"  # Where a file goes that holds something of the teacher's, instead of being lost.


def check_folder(out: Path, submissions: Path) -> None:
    """Results may replace earlier results. They never go into a submission, or over a file of the teacher's."""
    out, submissions = out.resolve(), submissions.resolve()
    inside = submissions / out.relative_to(submissions).parts[0] if submissions in out.parents else None
    if out == submissions or (inside and inside.exists() and not _holds_results(inside)):
        raise CannotGrade(_("The results need a folder of their own, apart from the submissions."))
    for draft in list(out.glob(f"{DRAFTS}*")):  # Left by a power cut, or a closed window.
        _undo(draft)
    if not (out / "results.json").exists():
        for path in filter(Path.exists, (out / name for name in WRITTEN)):
            raise CannotGrade(_("{path} would be overwritten. Choose another folder.").format(path=path))
    check_nothing_is_open(out)


def check_nothing_is_open(out: Path) -> None:
    """An open spreadsheet may hold marks that are not saved yet, and would later be saved over the new one."""
    for path in filter(Path.exists, (out / name for name in WRITTEN)):
        for lock in filter(Path.exists, [out / f"~${path.name}", out / f".~lock.{path.name}#"]):
            message = _("{path} is open. Save it, close it, and grade again. If it is not open, delete {lock}.")
            raise CannotGrade(message.format(path=path, lock=lock))
        try:
            path.open("r+b").close()
        except OSError:
            raise CannotGrade(_("{path} cannot be replaced. If it is open, close it.").format(path=path)) from None


def digest(path: Path) -> str:
    """Empty where there is no file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


class Draft:
    """New results on their way. Use it in a `with` block: unless `publish` ends, `out` is left as it was."""

    def __init__(self, out: Path) -> None:
        self.out, self.folder = out, out / f"{DRAFTS}{uuid.uuid4().hex[:8]}"
        self.names: list[str] = []
        self.kept = Path(KEPT, datetime.now().strftime("%Y-%m-%d_%H-%M-%S_") + self.folder.name[-4:])

    def __enter__(self) -> Self:
        self.folder.mkdir(parents=True)
        return self

    def __exit__(self, *error: object) -> None:
        _undo(self.folder)
        with suppress(OSError):
            self.out.rmdir()  # If it is empty.

    def path(self, name: str) -> Path:
        return self.folder / "new" / name

    def open(self, name: str) -> IO[bytes]:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.names.append(name)
        return self.path(name).open("wb")

    def write(self, name: str, text: str) -> None:
        with self.open(name) as file:
            file.write(text.encode(errors="replace"))

    def keep(self, names: Iterable[str]) -> None:
        """Have these files of `out` copied to a safe place when the new results are published."""
        for name in names:
            with (self.out / name).open("rb") as old, self.open((self.kept / name).as_posix()) as new:
                shutil.copyfileobj(old, new)

    def publish(self, obsolete: Collection[str]) -> None:
        """Each move is a renaming, which needs no room on the disk and can be undone."""
        listing = self.folder / "moving.txt"
        listing.write_text("\n".join(self.names), encoding="utf-8")
        for name in [*obsolete, *self.names]:
            if (self.out / name).is_file():
                _move(self.out / name, self.folder / "old" / name)
        for name in self.names:
            _move(self.path(name), self.out / name)
        listing.unlink()  # From here on, there is nothing to undo.


def _undo(draft: Path) -> None:
    """Put back the files that a draft had begun to replace, and remove it."""
    out, listing = draft.parent, draft / "moving.txt"
    if listing.exists():
        for name in listing.read_text(encoding="utf-8", errors="replace").split("\n"):
            has_moved = not (draft / "new" / name).exists()
            if has_moved and (out / name).is_file() and out.resolve() in (out / name).resolve().parents:
                _move(out / name, draft / "new" / name)
        for path in list(filter(Path.is_file, (draft / "old").rglob("*"))):
            _move(path, out / path.relative_to(draft / "old"))
        listing.unlink()
    shutil.rmtree(draft, ignore_errors=True)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    swap(source, target)


def _holds_results(folder: Path) -> bool:
    """Whether a folder is empty, or was written by a grading, even one that was interrupted."""
    return folder.is_dir() and (not any(folder.iterdir()) or any(folder.glob("**/feedback")))
