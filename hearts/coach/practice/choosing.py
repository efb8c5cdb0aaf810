"""Which question comes next, and which code this learner may be shown."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import product

from hearts._support.locales import _
from hearts.coach.course.answers import Answer, model_answer
from hearts.coach.practice import memory, mending, reading, runs, versions
from hearts.coach.practice.question import Question
from hearts.coach.practice.versions import Subject
from hearts.coach.workspace.saved_answers import SavedAnswers

LEGAL = "legal"  # The one form that shows no code.
ON_CODE: dict[str, Callable[[Subject, random.Random], Question | None]] = {
    "returns": reading.returns,
    "variable": reading.variable,
    "differ": reading.differ,
    "bug": mending.bug,
    "order": mending.order,
    "blank": mending.blank,
}
AT_ONCE = ("blank", LEGAL)  # The learner waits for the first question, and these forms need no search among the cases.
FROM_MISSES, FROM_THIS_LESSON = 0.4, 0.7  # How often a question comes from there, when it can.
DRAWS = 3  # For one exercise in one form, before another is tried.
GIVING_UP = 12  # Draws in a row that gave nothing: that form does not suit that exercise.
SEEDS = 1000  # Of the cases. Each run of the cell draws its own.
LONGEST_CHECK = 5  # Seconds. An exercise that is allowed more would keep the learner waiting.


class Chooser:
    """`here` are the lesson's exercises. Without `answers`, the only code shown is the learner's own."""

    def __init__(self, saved: SavedAnswers, here: Sequence[str], answers: bool, seed: int | None = None) -> None:
        self.saved, self.catalogue, self.answers = saved, saved.workspace.catalogue, answers
        self.here = list(here)
        self.earlier = [name for name in self.catalogue.before(here[0]) if name not in here] if here else []
        self.chance = random.Random(seed)
        self.asked: list[Question] = []
        self.in_vain = Counter[tuple[str, str]]()
        self.subject = cache(self._subject)  # Only when it is drawn: reading files is slow in a browser.

    def next(self) -> Question | None:
        """None if nothing has passed yet. A question is repeated only when no new one turns up."""
        seen, repeat = {question.identity for question in self.asked}, None
        for name, form in self._candidates():
            for question in self._drawn(name, form):
                if question.identity not in seen:
                    self.asked.append(question)
                    return question
                repeat = question
        return repeat

    def _drawn(self, name: str, form: str) -> Iterator[Question]:
        try:
            for _draw in range(DRAWS):
                self.in_vain[name, form] += 1
                if question := self.make(name, form):
                    self.in_vain[name, form] = 0
                    yield question
        except Exception:  # A teacher's code, or the learner's, may be of a shape that no form foresaw.
            if self.answers and name not in self.catalogue.teachers:
                raise

    def make(self, name: str, form: str) -> Question | None:
        question = None
        if form == LEGAL and (name in self.here or self.subject(name)):
            question = reading.legal(self.catalogue.exercise(name), self.subject(name), self.chance)
        elif form != LEGAL and (subject := self.subject(name)):
            question = ON_CODE[form](subject, self.chance)
        if not question:
            return None
        given = self.catalogue.exercise(name).handed.text.strip()
        listings = ({_("Given code"): given} if given else {}) | question.listings
        return replace(question, exercise=name, form=form, listings=listings)

    def _candidates(self) -> list[tuple[str, str]]:
        """Every exercise in every form, in the order in which to try them."""
        chance, today = self.chance, datetime.now(UTC).date()
        names = self.here + self.earlier
        pairs = [*product(names, ON_CODE), *((name, LEGAL) for name in names if name in reading.RULINGS)]
        pairs = [pair for pair in pairs if self.in_vain[pair] < GIVING_UP]
        missed = memory.due(self.saved.workspace.history(memory.PRACTICE), today)
        missed = missed if chance.random() < FROM_MISSES else []
        first = self.here if chance.random() < FROM_THIS_LESSON else self.earlier
        latest = [(question.exercise, question.form) for question in self.asked[-1:]]
        forms = Counter(question.form for question in self.asked[-3:])  # Those that have just been asked wait.
        shown = Counter(question.exercise for question in self.asked[-4:])  # One listing may answer the next question.
        chance.shuffle(pairs)
        pairs.sort(key=lambda it: (it in latest, it not in missed, it[0] not in first, shown[it[0]], forms[it[1]]))
        return pairs if self.asked else sorted(pairs, key=lambda it: it[1] not in AT_ONCE)

    def _subject(self, name: str) -> Subject | None:
        """None unless its code may be shown."""
        if self.saved.status(name) != "passed" or not (own := self.saved.answer(name)):
            return None
        exercise = own.exercise
        if exercise.on_paper or exercise.seconds > LONGEST_CHECK or (own.modules and not self.answers):
            return None
        code = versions.shown(name, model_answer(name, self.catalogue) if self.answers else own.code, self.catalogue)
        is_ours = self.answers and name not in self.catalogue.teachers
        if code is None or (not is_ours and runs.fault_of(code)):
            return None
        return Subject(exercise, code, self.answers, self._helpers(code), self.chance.randrange(SEEDS))

    def _helpers(self, code: Answer) -> list[Answer] | None:
        """Where an earlier exercise has several right results, its task does not tell what a call of it gives."""
        used = [name for name in code.uses if name in self.catalogue and self.catalogue.exercise(name).accepts]
        helpers = [subject.code for subject in map(self.subject, used) if subject and subject.helpers == []]
        return helpers if len(helpers) == len(used) else None
