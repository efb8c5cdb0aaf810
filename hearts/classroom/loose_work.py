"""Whose work a file or a folder is, where no platform says. Two are joined only on a sign that they go together."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from hearts._support.files import decode_text
from hearts.classroom.archives import File, clean, unpacked
from hearts.classroom.cannot import TooMuch, Unreadable
from hearts.classroom.file_names import COPY, says_nothing
from hearts.classroom.roster.names import plain_name
from hearts.coach.workspace import handin

MAX_DOWNLOADS = 4  # More files than this under one name, with no name inside, are a class's.


@dataclass
class Loose:
    """A file or a folder that holds one learner's work. `stem` is its `entry` in the folder, without the extension."""

    entry: str
    stem: str
    files: list[File] = field(default_factory=list)

    def inside(self) -> list[File]:
        with suppress(TooMuch):  # It is said when the work is read.
            return list(unpacked(self.files))
        return []

    @cached_property
    def signature(self) -> str:
        """The name that the learner gave when making the hand-in."""
        names = set()
        for file in self.inside():
            if f"/{file.name}".endswith(f"/{handin.LEARNER}"):
                with suppress(Unreadable):
                    names.add(signature(file))
        return names.pop() if len(names) == 1 else ""

    @cached_property
    def history(self) -> set[tuple[str, ...]]:
        """Each attempt has a random name, which every later hand-in from the same workspace holds too."""
        return {file.parts[-2:] for file in self.inside() if file.is_attempt}

    @property
    def number(self) -> int:
        """That which a browser gave to this download, or 0."""
        return int(found[1]) if (found := COPY.search(self.stem)) else 0

    @property
    def is_nameless(self) -> bool:
        return says_nothing(self.stem)

    @property
    def learner(self) -> str:
        return (self.signature or self.stem) if self.is_nameless else COPY.sub("", self.stem)


def signature(file: File) -> str:
    """The name in a hand-in, unless it is nobody's: by default it is that of the computer's account, like "eleve"."""
    name = clean(decode_text(file.read())[: handin.MAX_NAME]).strip()
    return "" if says_nothing(name) else name


def by_learner(entries: list[Loose]) -> Iterator[tuple[str, list[Loose], list[Loose]]]:
    """Each learner's name and downloads. Then, if some under that name were kept apart, all those that bear it."""
    groups = defaultdict[str, list[Loose]](list)
    for entry in sorted(entries, key=lambda entry: entry.number):
        groups[entry.learner.casefold()].append(entry)
    for group in groups.values():
        if len(group) == 1 or same_workspace(group) or _downloaded_again(group):
            yield group[0].learner, group, []
        else:
            yield from ((_name_apart(entry), [entry], group[:MAX_DOWNLOADS]) for entry in group)


def _name_apart(entry: Loose) -> str:
    return f"{entry.signature} ({entry.stem})" if entry.is_nameless and entry.signature else entry.stem


def same_workspace(group: list[Loose]) -> bool:
    signatures = {plain_name(entry.signature) for entry in group}
    return len(signatures) == 1 and all(signatures) and bool(set.intersection(*(entry.history for entry in group)))


def _downloaded_again(group: list[Loose]) -> bool:
    """A browser counts from (1), after the plain name. Windows counts from (2), when a namesake's file is copied in."""
    numbers = [entry.number for entry in group]
    if numbers[:2] != [0, 1] or len(set(numbers)) < len(numbers) or any(entry.is_nameless for entry in group):
        return False
    if len(group) > MAX_DOWNLOADS and not all(entry.signature for entry in group):
        return False
    if len({plain_name(entry.signature) for entry in group if entry.signature}) > 1:
        return False
    histories = [entry.history for entry in group if entry.history]
    return all(one & other for one, other in combinations(histories, 2))
