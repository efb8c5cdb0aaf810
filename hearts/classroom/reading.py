"""One learner's submission: the answers in its files, found by name. Nothing is run."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from hearts.classroom.archives import MOODLE, File, in_zip, open_zip
from hearts.classroom.errors import Unreadable, not_read
from hearts.course import catalogue, find_answers, slicing
from hearts.course.answers import Answer
from hearts.files import decode_text
from hearts.locales import LANGUAGES, _
from hearts.workspace import package
from hearts.workspace.folder import Attempt

MAX_FILES = 1_000
MAX_BYTES = 100_000_000
MAX_CODE = 100_000  # Characters of code in one file.
MAX_ALL_CODE = 500_000
MAX_ZIP_DEPTH = 2
GIVEN = {path.stem for path in (catalogue.PACKAGE / "coach" / "given").glob("*.py.jinja")}
LANGUAGE = re.compile(r"""(?:\bstart\([^,\n]*,\s*(?:language=)?|"language":\s*)["'](\w+)["']""")


class Version(NamedTuple):
    """An attempt at an exercise. `cell` counts a notebook's code cells from 1, and is 0 in a Python file."""

    answer: Answer
    file: str
    cell: int = 0
    is_saved: bool = False  # It stands in `my_hearts`.

    @property
    def place(self) -> str:
        return _("{file}, code cell {number}").format(file=self.file, number=self.cell) if self.cell else self.file

    @property
    def rank(self) -> tuple[bool, bool]:
        """A function with a near name, or a bare import, never outweighs one that bears the name."""
        name = self.answer.name
        return self.is_saved, bool(re.search(rf"(?m)^\s*((def|class)\s+{name}\b|{name}\s*=)", self.answer.source))


@dataclass
class Work:
    """What was found in one submission."""

    attempts: dict[str, Version] = field(default_factory=dict)  # For each exercise, the version that counts.
    rivals: dict[str, list[Version]] = field(default_factory=dict)  # The versions that differ from it.
    starters: set[str] = field(default_factory=set)  # Exercises that stand untouched in some cell or file.
    opened: set[str] = field(default_factory=set)  # Exercises whose model answer was opened.
    problems: list[str] = field(default_factory=list)
    language: str | None = None
    has_code: bool = False
    history: dict[str, list[Attempt]] = field(default_factory=dict)  # By exercise, oldest first.

    @property
    def is_readable(self) -> bool:
        """Whether it can be marked. With no attempt to be seen, the work may be in the file that was refused."""
        return bool(self.attempts) or (self.has_code and not self.problems)


def read_work(files: Iterable[File]) -> Work:
    """The saved answer counts; failing that, the last attempt, with files in the order of their names."""
    reader = _Reader()
    try:
        reader.read_all(files, depth=0)
    except _TooMuch as error:
        return Work(problems=[str(error)])
    work = reader.work
    for name in catalogue.names():
        if versions := sorted(reader.versions.get(name, []), key=lambda version: version.rank):
            chosen = work.attempts[name] = versions[-1]
            others = [other for other in versions[:-1] if other.answer != chosen.answer and other.rank[1]]
            if rivals := [other for other in others if _code(other.answer) != _code(chosen.answer)]:
                work.rivals[name] = rivals
    return work


class _TooMuch(Exception):
    """The whole submission is refused."""


class _Reader:
    def __init__(self) -> None:
        self.work = Work()
        self.versions: dict[str, list[Version]] = {}
        self.files = self.bytes = self.code = 0

    def read_all(self, files: Iterable[File], depth: int) -> None:
        # The dot sorts first, so that "a (1).ipynb", a later download, comes after "a.ipynb".
        for file in sorted(self.counted(files), key=lambda file: file.name.casefold().replace(".", "\0")):
            try:
                self.read(file, depth)
            except (Unreadable, ValueError) as reason:
                self.work.problems.append(not_read(file.name, reason))

    def counted(self, files: Iterable[File]) -> Iterator[File]:
        for file in files:
            self.files += 1
            if self.files > MAX_FILES:
                raise _TooMuch(_("The submission holds more than {count} files.").format(count=MAX_FILES))
            yield file

    def read(self, file: File, depth: int) -> None:
        if file.parts[-3:-1] == (".hearts", "opened"):
            self.work.opened.add(file.parts[-1])
        elif file.parts[-2:] == (".hearts", "workspace.json"):
            self.work.language = _language(decode_text(self.data(file))) or self.work.language
        elif file.suffix == ".zip":
            if depth == MAX_ZIP_DEPTH:
                raise Unreadable(_("it is inside too many zips"))
            with open_zip(self.data(file)) as archive:
                if len({found["id"] for found in map(MOODLE.match, archive.namelist()) if found}) > 1:
                    raise Unreadable(_("it holds a whole class, so grade that zip itself"))
                self.read_all(in_zip(archive, file.parts), depth + 1)
        elif re.search(r"(?i)\.ipynb( ?\(\d+\))?(\.json|\.txt)?$", file.name):  # Browsers add to the name.
            self.read_notebook(file)
        elif re.search(r"(?i)\.py(\.txt)?$", file.name):
            self.read_python(file)
        elif file.refusal:
            raise Unreadable(file.refusal)

    def data(self, file: File) -> bytes:
        data = file.read()
        self.bytes += len(data)
        if self.bytes > MAX_BYTES:
            raise _TooMuch(_("The submission is larger than {size} MB.").format(size=MAX_BYTES // 1_000_000))
        return data

    def count_code(self, size: int) -> None:
        if size > MAX_CODE:
            raise Unreadable(_("it holds more than {count} characters of code").format(count=MAX_CODE))
        self.code += size
        if self.code > MAX_ALL_CODE:
            raise _TooMuch(_("The submission holds more than {count} characters of code.").format(count=MAX_ALL_CODE))
        self.work.has_code = self.work.has_code or size > 0

    def read_notebook(self, file: File) -> None:
        cells = find_answers.notebook_cells(decode_text(self.data(file)))
        code = [cell for cell in cells if cell.get("cell_type") == "code"]
        self.count_code(sum(len(cell["source"]) for cell in code))
        for number, cell in enumerate(code, start=1):
            self.work.language = self.work.language or _language(cell["source"])
            self.work.opened.update(_opened(cell))
            self.add(cell["source"], "cell", file, number)

    def read_python(self, file: File) -> None:
        in_package, name = "my_hearts" in file.parts[:-1], file.parts[-1].removesuffix(".py")
        if in_package and name in GIVEN:
            self.work.has_code = True
            return
        text = decode_text(self.data(file))
        if "\0" in text:
            raise Unreadable(_("it is not a text file"))
        if re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
            return self.read_notebook(file)
        self.count_code(len(text))
        modules = {package.module_path(exercise).stem: exercise for exercise in catalogue.names()}
        self.add(text, modules.get(name, "file") if in_package else "file", file)

    def add(self, text: str, kind: str, file: File, cell: int = 0) -> None:
        text = text.encode(errors="replace").decode()  # JSON can carry halves of characters, which no page can.
        for answer, is_todo in _answers(text, kind, tuple(catalogue.entries())):
            if is_todo:
                self.work.starters.add(answer.name)
            else:
                self.versions.setdefault(answer.name, []).append(Version(answer, file.name, cell, kind == answer.name))


@lru_cache(maxsize=512)
def _answers(text: str, kind: str, _course: tuple[str, ...]) -> list[tuple[Answer, bool]]:
    """The answers in a "cell", a "file" or an exercise's module. Most cells are the same in every submission."""
    if kind in ("cell", "file"):
        found = find_answers.in_cell(text) if kind == "cell" else find_answers.in_python(text)
    else:
        found = [Answer(kind, text)]
    return [(answer, _is_todo(answer)) for answer in found]


def _is_todo(answer: Answer) -> bool:
    try:
        return answer.is_todo or package.is_borrowed(answer)
    except slicing.UNREADABLE:
        return False


def _code(answer: Answer) -> list[str]:
    """The same for a cell and for the module that it was saved as."""
    return answer.code.split() if answer.statements() else answer.source.split()


def _language(text: str) -> str | None:
    return next((code for code in LANGUAGE.findall(text) if code in LANGUAGES), None)


def _opened(cell: dict[str, Any]) -> Iterator[str]:
    outputs = cell.get("outputs")
    for output in outputs if isinstance(outputs, list) else ():
        match output:
            case {"metadata": {"hearts": {"opened": str(name)}}}:
                yield name
