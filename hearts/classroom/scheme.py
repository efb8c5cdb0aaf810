"""The marking scheme: which exercises count, and for how much."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from hearts._support.locales import _
from hearts.classroom.cannot import CannotGrade
from hearts.coach.course.catalogue import Catalogue

SHARE = 0.25  # Of the class. One learner who runs ahead must not lower everybody else's mark.


def named(
    lessons: str | None, exercises: Sequence[str], catalogue: Catalogue, course: Mapping[int, list[str]] | None
) -> list[str]:
    """The exercises asked for, such as those of lessons "1-3,5", in the order of the course.

    `course` gives the exercises of each lesson, in a teacher's own edition.
    """
    wanted = set(exercises)
    for name in exercises:
        catalogue.exercise(name)  # Refuses an unknown one, with a suggestion.
    ours = {entry.lesson for entry in catalogue.entries.values() if entry.lesson.isdigit()}
    course = course or {int(lesson): catalogue.names(lesson) for lesson in ours}
    highest = max(*course, *map(int, ours))
    for piece in re.split(r"[,;]", lessons) if lessons is not None else ():
        match = re.fullmatch(r"\s*([0-9]{1,2})\s*(?:[-–]\s*([0-9]{1,2})\s*)?", piece)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, -1)
        if not first <= last <= highest:
            message = _("Cannot read the lessons {text!r}. They go from {first} to {last}: write 3, 1-7 or 1,3,5.")
            raise CannotGrade(message.format(text=lessons, first=min(course), last=max(course)))
        wanted.update(name for number in range(first, last + 1) for name in course.get(number, []))
    if lessons is not None and not wanted:
        raise CannotGrade(_("Your course has no exercise in the lessons {text}.").format(text=lessons))
    return [name for name in catalogue if name in wanted]


def commonly_attempted(attempts: Counter[str], catalogue: Catalogue) -> list[str]:
    """The exercises tried by at least a quarter as many learners as the most tried one, and not by one alone."""
    most = max(attempts[name] for name in catalogue.names())
    enough = max(2 if most > 2 else 1, SHARE * most)
    return [name for name in catalogue.names() if attempts[name] >= enough]


def check_numbers(weights: Mapping[str, float], out_of: float, catalogue: Catalogue) -> None:
    for name, weight in weights.items():
        catalogue.exercise(name)
        if not (math.isfinite(weight) and 0 <= weight <= 1e6):
            raise CannotGrade(_("The weight of `{name}` must be a number from 0 to a million.").format(name=name))
    if not 0 < out_of <= 1e6:
        raise CannotGrade(_("The top grade must be a number above 0, up to a million."))


def weighed(names: Sequence[str], weights: Mapping[str, float], catalogue: Catalogue) -> dict[str, float]:
    """Each exercise with its weight, which is its own unless given."""
    for name in weights.keys() - set(names):
        raise CannotGrade(_("`{name}` has a weight, but is not among the exercises graded.").format(name=name))
    scheme = {name: weights.get(name, catalogue.exercise(name).weight) for name in names}
    if not any(scheme.values()):
        raise CannotGrade(_("At least one exercise must weigh more than 0."))
    return scheme
