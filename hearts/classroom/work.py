"""What was found in one submission, and which version of each answer counts."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts._support.locales import _
from hearts.classroom.file_names import is_later, is_stray
from hearts.coach.course.answers import Answer
from hearts.coach.workspace.folder import Attempt, digest


class Version(NamedTuple):
    """An attempt at an exercise. `cell` counts a notebook's code cells from 1, and is 0 anywhere else."""

    answer: Answer
    file: str
    cell: int = 0
    is_saved: bool = False  # It stands in `my_hearts`.
    is_aside: bool = False  # It may be only a helper of that name, or stands in a cell that does not run.
    readings: tuple[Answer, ...] = ()  # The same text, with other choices of whose helpers it calls.

    @property
    def place(self) -> str:
        return _("{file}, code cell {number}").format(file=self.file, number=self.cell) if self.cell else self.file

    @property
    def bears_the_name(self) -> bool:
        """Unlike a function with a near name, or a bare import."""
        name = self.answer.name
        return bool(re.search(rf"(?m)^[ \t]*((def|class)\s+{name}\b|{name}\s*=)", self.answer.source))

    @property
    def standing(self) -> tuple[bool, ...]:
        """Of two versions whose order is not known, the one that stands higher counts."""
        return self.is_saved, self.bears_the_name, not self.is_aside, not is_stray(self.file)

    @property
    def code(self) -> list[str]:
        """The same for a cell and for the module that it was saved as."""
        answer = self.answer
        text = answer.code if answer.statements() else answer.source
        return [line.rstrip() for line in text.split("\n") if line.strip()]


@dataclass
class Work:
    attempts: dict[str, Version] = field(default_factory=dict)  # For each exercise, the version that counts.
    reserves: dict[str, list[Version]] = field(default_factory=dict)  # If it fails, the first of these to pass does.
    rivals: dict[str, list[Version]] = field(default_factory=dict)  # All the versions that differ from it.
    doubts: dict[str, list[Version]] = field(default_factory=dict)  # The rivals that may be later than it.
    drafts: dict[str, Version] = field(default_factory=dict)  # From files that were not handed in.
    draft_files: list[str] = field(default_factory=list)  # Those files, if nothing else came.
    cells: dict[str, Version] = field(default_factory=dict)  # The cell that a saved answer came from, if it is there.
    history: dict[str, list[Attempt]] = field(default_factory=dict)  # Oldest first.
    starters: set[str] = field(default_factory=set)  # Exercises that stand untouched in some cell or file.
    in_cells: set[str] = field(default_factory=set)  # The names that its cells make, if a teacher's exercise is set.
    lessons: set[str] = field(default_factory=set)  # Those with an attempt, or with a starter outside `my_hearts`.
    opened: set[str] = field(default_factory=set)  # Exercises whose model answer was opened.
    problems: list[str] = field(default_factory=list)  # A sentence for each file that could not be read.
    other_files: list[str] = field(default_factory=list)  # Those of a kind that the kit does not read.
    not_theirs: list[str] = field(default_factory=list)  # The teacher's exercise files, and the kit's own.
    signatures: set[str] = field(default_factory=set)  # The names in its hand-ins.
    language: str | None = None
    has_code: bool = False
    unproven: list["Work"] = field(default_factory=list)  # Its earlier downloads, if only their names join them.

    @property
    def is_readable(self) -> bool:
        """Whether it can be marked. With no attempt to be seen, the work may be in the file that was refused."""
        return bool(self.attempts) or (self.has_code and not self.problems)

    def choose(self, name: str, versions: list[Version]) -> None:
        """Among the latest files, the saved version counts, or else the last. `versions` are in the order read."""
        outdated = self._outdated(versions)
        current = [version for version in versions if version.file not in outdated] or versions
        chosen = self.attempts[name] = max(reversed(current), key=lambda version: version.standing)
        ranked = sorted(versions, key=lambda version: (version.file not in outdated, version.standing))
        others = [other for other in ranked if other.answer != chosen.answer and other.bears_the_name]
        others = [other for other in others if other.code != chosen.code]
        if rivals := [other for other in others if not other.is_aside]:
            self.rivals[name] = rivals
            self.doubts[name] = [
                one for one in _last_of_each_file(current) if one in rivals and one.file != chosen.file
            ]
        if chosen.answer.in_words:  # To take whichever passes would give two tries at a choice.
            self.doubts[name], self.reserves[name] = rivals, []
            return
        typed = [version for version in current if not version.is_saved and version.bears_the_name]
        typed.sort(key=lambda version: not is_stray(version.file))
        for version in typed if chosen.is_saved else ():
            if version.cell and (version.code, version.answer.modules) == (chosen.code, chosen.answer.modules):
                self.cells[name] = version._replace(is_saved=True, readings=())
        # A version typed last may be newer than the saved one, and one set aside may be the real answer.
        last = [version for version in typed if not version.is_aside][-1:] + typed[-1:]
        reserves = [chosen, *(version for version in dict.fromkeys(last) if version in others)]
        self.reserves[name] = [
            version._replace(answer=answer) for version in reserves for answer in (version.answer, *version.readings)
        ][1:]

    def _outdated(self, versions: list[Version]) -> set[str]:
        """The files whose answer has a later one in another file, as their names tell, or else the history."""
        lasts = _last_of_each_file(versions)
        files = {version.file for version in versions}
        outdated = {file for file in files if any(is_later(other.file, file) for other in lasts)}
        lasts = [version for version in lasts if version.file not in outdated]
        for standing in {version.standing for version in lasts} if len(lasts) > 1 else ():
            times = {one.file: seen.time for one in lasts if one.standing == standing and (seen := self._seen(one))}
            outdated |= {file for file, time in times.items() if time < max(times.values())}
        return outdated

    def status_seen(self, version: Version) -> str | None:
        """The verdict that this version got in the learner's notebook, if the history tells."""
        attempt = self._seen(version)
        return attempt.status if attempt else None

    def _seen(self, version: Version) -> Attempt | None:
        text = version.answer.written
        for attempt in reversed(self.history.get(version.answer.name, [])):
            if attempt.source.strip() == text.strip() or (version.is_saved and attempt.saved == digest(text)):
                return attempt
        return None


def _last_of_each_file(versions: list[Version]) -> list[Version]:
    return list({one.file: one for one in versions if one.bears_the_name and not one.is_aside}.values())
