"""The kit's own code that would do an exercise's work. An answer that calls it is still borrowed."""

from typing import Any

from hearts.coach.course import mentions
from hearts.coach.course.answers import Answer
from hearts.game.ruleset import REQUIRED_RULES

PLAYS_BY_THE_RULES = ("hearts.game.", "hearts.bots.", "hearts.lab.")
CHOOSES_CARDS = ("hearts.bots.batch.", "hearts.bots.expert.", "hearts.bots.ladder.", "hearts.lab.")


def functions(answer: Answer) -> list[Any]:
    """The model answer, what the exercise says that it `borrows`, and the rules that come later in the course."""
    later = [rule for name, rule in REQUIRED_RULES.items() if not may_call(answer, name)]
    return [answer.exercise.model, *answer.exercise.companions.values(), *answer.exercise.borrows, *later]


def parts(answer: Answer) -> tuple[str, ...]:
    """The packages that do the same work in another way. Each name ends with a dot."""
    if not all(may_call(answer, rule) for rule in REQUIRED_RULES):
        return PLAYS_BY_THE_RULES
    homes = [getattr(function, "__module__", "") for function in answer.exercise.borrows]
    if answer.name not in answer.catalogue.teachers and any(home.startswith("hearts.rules") for home in homes):
        return PLAYS_BY_THE_RULES
    return CHOOSES_CARDS if any(home.startswith("hearts.bots") for home in homes) else ()


def may_call(answer: Answer, other: str) -> bool:
    """Whether it may call the kit's answer to another exercise. An earlier challenge needs an import."""
    order = list(answer.catalogue)
    return order.index(other) < order.index(answer.name)


def exercises_named(answer: Answer) -> list[str]:
    """The other exercises that an answer could ask the kit for."""
    words = mentions.names_asked(answer)
    return [name for name in answer.catalogue if name in words and name != answer.name]
