"""Looking for the smallest change of the learner's own code that passes every case and a fresh draw.

Single edits are tried from the cheapest. One that helps without mending is a *lead*, and the best leads are given a
second edit. The search ends after a fixed amount of counted work, so an answer gets the same verdict on any computer.
"""

import difflib
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hearts.coach.checker.mending import expressions, fairness, from_model, statements
from hearts.coach.checker.mending.code import Code, Edit, tokens
from hearts.coach.checker.mending.mend import LONGEST, Change, Kind, Mend
from hearts.coach.checker.mending.model import model_of
from hearts.coach.checker.mending.tester import Tester, is_safe
from hearts.coach.course.answers import Answer

WORK = 500_000  # As the tester counts it: about half a second.
SMALL = 2.5  # The cost up to which a second edit is tried first.
LENT = 3.5  # From this cost, an edit adds code of the model's. It may hide two small faults, so those are sought first.
# These are leads even if they do not help, since the mistake that they mend can hide another.
SUSPECT = {Kind.RETURN_IN_LOOP, Kind.COMPARES_FOR_ASSIGNS, Kind.NOT_CALLED, Kind.QUOTED_NAME, Kind.NONE_KEPT}
SUSPECT |= {Kind.TRIAL_INSIDE, Kind.RESET_IN_LOOP, Kind.BACKWARDS}

Edits = tuple[Edit, ...]  # One, or two. The second is an edit of the text that the first gives.


def mends(answer: Answer, seeds: Sequence[int], stuck: list[str]) -> Iterator[Mend]:
    """The fair mends of an answer, the likeliest first. `stuck` has the tests of the answer that never vary."""
    source = answer.source.removesuffix("\n") + "\n"
    if len(source) > LONGEST or not is_safe(answer):
        return
    code = Code(_without_trials(source, answer), answer.name)
    if fairness.is_a_test(code):
        return
    tester = Tester(answer, seeds, WORK)
    found = _Search(answer, code, tester, stuck).fair_edits()
    while edits := tester.guard.call(next, found, None):  # Edited code only ever runs inside this call.
        yield Mend(_after(edits, source), _changes(code.text, edits))
        tester.work += WORK // 20  # The caller has checked that one in full, and wants another.


def _without_trials(source: str, answer: Answer) -> str:
    """The trial calls give way to spaces, so that an edit fits both this text and the whole one."""
    kept = {number for statement in answer.statements() for number in statement.lines}
    return "\n".join(line if number in kept else " " * len(line) for number, line in enumerate(source.split("\n")))


def _after(edits: Edits, text: str) -> str:
    for edit in edits:
        text = edit.apply(text)
    return text


class Lead(NamedTuple):
    gain: float  # How much nearer to right the edit brings the answer, up to 1.
    edit: Edit

    def rank(self) -> float:
        return self.edit.cost - 4 * self.gain

    def adds_nothing_to(self, other: "Lead") -> bool:
        mine, theirs = self.edit.change, other.edit.change
        return (mine.kind, mine.line, mine.old) == (theirs.kind, theirs.line, theirs.old) and self.gain <= other.gain


class _Search:
    """Each `until` is the share of the work at which a step gives up, so that the later steps get their turn."""

    def __init__(self, answer: Answer, code: Code, tester: Tester, stuck: list[str]) -> None:
        self.code, self.tester, self.stuck = code, tester, stuck
        self.model = model_of(answer)
        self.edits = self._edits_of(code)
        self.tried = {code.text}
        self.leads: list[Lead] = []
        self.unfair: set[Change] = set()  # They pass by a trick, and another edit beside them would only hide that.

    def fair_edits(self) -> Iterator[Edits]:
        for edits in self._passing_edits():
            if self._is_fair(edits):
                yield edits
                continue
            self.tester.work += 40 * len(self.code.nodes)
            if len(edits) == 1:
                self.unfair.add(edits[0].change)

    def _passing_edits(self) -> Iterator[Edits]:
        self.tester.choose_probes(self.code.text)
        yield from self._singles([edit for edit in self.edits if edit.cost < LENT], until=0.6)
        yield from self._pairs(leads=1, dearest=SMALL)
        yield from self._singles(self.edits, until=0.8)
        yield from self._pairs(leads=6, dearest=math.inf)

    def _singles(self, edits: list[Edit], until: float) -> Iterator[Edits]:
        """The edits that pass by themselves. Those that only help are kept as leads."""
        for edit, function in self._untried(self.code, edits, until):
            gain, is_all_right = self.tester.probe(function)
            if is_all_right and self.tester.passes(function):
                yield (edit,)
            elif gain > 0 or edit.change.kind in SUSPECT:
                lead = Lead(gain if gain > 0 else 0.1, edit)
                if not any(map(lead.adds_nothing_to, self.leads)):
                    self.leads.append(lead)

    def _pairs(self, leads: int, dearest: float) -> Iterator[Edits]:
        """The best leads, each with a second edit that makes it pass."""
        for lead in sorted(self.leads, key=Lead.rank)[:leads]:
            for second in self._after_first(lead.edit, dearest, share=0.25):
                yield from self._simpler_than(lead.edit, second)
                if second.change not in self.unfair:
                    yield lead.edit, second

    def _simpler_than(self, first: Edit, second: Edit) -> Iterator[Edits]:
        """The second edit may be the real mend: it is tried alone, then beside an edit cheaper than the first."""
        alone = next((edit for edit in self.edits if edit.change == second.change), None)
        if alone is None:  # It changes something that the first edit wrote.
            return
        yield from self._singles([alone], until=1)
        if alone.change not in self.unfair:
            for cheaper in self._after_first(alone, dearest=first.cost - 0.001, share=1):
                yield alone, cheaper

    def _after_first(self, first: Edit, dearest: float, share: float) -> Iterator[Edit]:
        """The second edits that pass after this one, as far as that share of the work finds them."""
        if self.tester.spent() > 1:
            return
        begun = Code(first.apply(self.code.text), self.code.name)
        edits = [edit for edit in self._edits_of(begun) if edit.cost <= dearest and not _redoes(edit, first)]
        for edit, function in self._untried(begun, edits, until=min(1, self.tester.spent() + share)):
            if self.tester.passes(function):
                yield edit

    def _untried(self, code: Code, edits: list[Edit], until: float) -> Iterator[tuple[Edit, Any]]:
        """Each edit that gives a new text which runs, with the function that this text defines."""
        for edit in edits:
            if self.tester.spent() > until:
                return
            text = edit.apply(code.text)
            if text not in self.tried:
                self.tried.add(text)
                if function := self.tester.load(text):
                    yield edit, function

    def _is_fair(self, edits: Edits) -> bool:
        edited = Code(_after(edits, self.code.text), self.code.name)
        if all(edit.change.kind != Kind.DELETE for edit in edits):
            for function in map(self.tester.load, fairness.without_a_loop(edited)):
                if function and self.tester.passes(function):
                    return False
        return fairness.keeps_the_answer(self.code, edits)

    def _edits_of(self, code: Code) -> list[Edit]:
        """Every edit of that text, the cheapest first."""
        edits = [edit for family in (statements, expressions, from_model) for edit in family.edits(code, self.model)]
        self.tester.work += 15 * len(edits) + 30 * len(code.nodes)
        shared = self.model.spans_shared_with(code)
        priced = [edit._replace(cost=edit.cost - self._discount(edit, shared)) for edit in edits]
        return sorted(priced, key=lambda edit: edit.cost)

    def _discount(self, edit: Edit, shared: list[tuple[int, int]]) -> float:
        """How much likelier an edit is than its size says. `shared` is where the answer does as the model does."""
        change, (start, end, _text) = edit.change, edit.splices[0]
        if change.kind == Kind.DELETE and any(change.old.endswith(f"if {test}:") for test in self.stuck):
            return 0.6
        if change.kind != Kind.REPLACE or change.is_repeated:
            return 0
        old, new, words = set(tokens(change.old)), set(tokens(change.new)), self.model.words
        discount = 0.0
        if (new - old) & words:
            discount += 0.2
        if (old - new) & words:
            discount -= 0.15
        if any(change.old in test.split() for test in self.stuck):
            discount += 0.6  # One side of such a test is the likeliest fault of all.
        # These two would more often offset a fault than mend it, and so blame an innocent line.
        if any(word.isdecimal() for word in new - old - words - {"0"}):
            discount -= 0.5
        is_renaming = change.old.isidentifier() and change.new.isidentifier()
        if not is_renaming and any(first <= start and end <= last for first, last in shared):
            discount -= 0.8
        return discount


def _redoes(edit: Edit, earlier: Edit) -> bool:
    """Two edits of one expression would add up to something that nobody writes."""
    first, second = earlier.change, edit.change
    is_still_there = first.old in first.new
    return second.old == first.new or (is_still_there and (second.line, second.old) == (first.line, first.old))


def _changes(text: str, edits: Edits) -> tuple[Change, ...]:
    """The edits as they will be told: the second one's line is counted in the text as it was before the first."""
    first = _unmistakable(edits[0], text)
    if len(edits) == 1:
        return (first,)
    begun = edits[0].apply(text)
    second = _unmistakable(edits[1], begun, earlier=(first.line, edits[0].change.old))
    before, after = ([line.strip() for line in one.split("\n")] for one in (text, begun))
    for tag, old, old_end, new, new_end in difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if new < second.line <= new_end and (tag == "equal" or old_end - old == new_end - new):
            return first, second._replace(line=old + second.line - new)
    return first, second._replace(line=first.line)  # The first edit wrote that line.


def _unmistakable(edit: Edit, text: str, earlier: tuple[int, str] | None = None) -> Change:
    """Where the old word stands twice on its line, or has just done so, the whole line is given."""
    change = edit.change
    before = text.split("\n")[change.line - 1]
    is_twice = tokens(before).count(change.old) > 1 or (change.line, change.old) == earlier
    if change.kind != Kind.REPLACE or change.is_repeated or not is_twice:
        return change
    return change._replace(old=before.strip(), new=edit.apply(text).split("\n")[change.line - 1].strip())
