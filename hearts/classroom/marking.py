"""Marking one submission. Where a zero may not be the learner's, the teacher is asked."""

import re
import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hearts._support.locales import _
from hearts.classroom import checking
from hearts.classroom.results import NEAR, Mark, Results, Row
from hearts.classroom.roster.names import words_of
from hearts.classroom.runs.runner import Job, Runner
from hearts.classroom.work import Version, Work
from hearts.coach.checker.running import commonest_result
from hearts.coach.checker.verdict import Verdict
from hearts.coach.course import blanks, withheld
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import EXTRA, OURS
from hearts.coach.course.cleaning import DEFINITION
from hearts.coach.course.doubts import forbidden_in_doubt, kits_insides, look_alikes
from hearts.coach.course.everyday import NUMBER_LIBRARIES
from hearts.coach.course.reach import way_inside

MAX_RIVALS = 3  # Other versions of an answer that are tried, only to tell the teacher if one passes.
MAX_DOUBTS = 10  # Other files whose answer is tried, when any of them could be the latest.
MAX_NAMED = 20  # Files named in one remark.
IMPORTED_BY_HABIT = frozenset({*NUMBER_LIBRARIES, "pylab"})  # No doubt, where results are nearly all.


class Marking(NamedTuple):
    """A submission whose answers are being run."""

    row: Row
    work: Work
    jobs: dict[str, Job]


def start(row: Row, work: Work, names: Collection[str], runner: Runner) -> Marking:
    work.attempts |= work.cells  # On a page, the lines are numbered as the learner saw them.
    answers = [version.answer for name, version in work.attempts.items() if name in names]
    return Marking(row, work, runner.start(answers))


def finish(marking: Marking, results: Results, runner: Runner) -> dict[str, Verdict]:
    """Fill in the learner's row, and return the verdicts for their page."""
    row, work, jobs = marking
    row.remarks += _files_not_read(work)
    if not work.is_readable:
        row.remarks += [] if work.problems else [_("No notebook and no Python code was handed in.")]
        if work.draft_files:
            question = _("These files were never handed in: {files}. Should they count?")
            row.questions.append(question.format(files=_list(work.draft_files)))
        return {}
    first_choices = dict(work.attempts)
    found = checking.settle(work, jobs, runner)
    verdicts = {name: found.get(name) or _absent(name) for name in results.weights}
    for name in [name for name in found if (asked := runner.catalogue.in_words(name)) and not asked.choices]:
        verdicts[name] = _for_the_teacher_to_mark(work, name)
    for name, verdict in verdicts.items():
        if verdict.status == "written":
            row.marks[name] = Mark(verdict.status)
            continue
        reason = "situations" if _is_near(verdict, runner) else ""
        if name in found and work.attempts[name].place != first_choices[name].place:
            remark = _("`{name}` does not pass in {first}. The version typed again does, and counts: {place}.")
            row.remarks.append(
                remark.format(name=name, first=first_choices[name].place, place=work.attempts[name].place)
            )
        elif results.weights[name] and (question := _which_version(marking, name, verdict, runner)):
            row.questions.append(question)
        elif name in work.rivals:
            remark, another_passes = _versions(marking, name, verdict, runner)
            row.remarks.append(remark)
            reason = "other_version" if another_passes else reason
        alone = [download.attempts[name] for download in work.unproven if name in download.attempts]
        if verdict.status != "passed" and results.weights[name] and any(_passes(one, runner) for one in alone):
            question = _("`{name}` passes only in an earlier file. Is the later one this learner's too?")
            row.questions.append(question.format(name=name))
        if verdict.status != "passed" and name in work.drafts and _passes(work.drafts[name], runner):
            remark = _("`{name}` would pass in a file that was not handed in: {place}.")
            row.remarks.append(remark.format(name=name, place=work.drafts[name].place))
            reason = "other_version"
        row.notes += [f"`{name}` → {verdict.for_the_teacher}"] if verdict.for_the_teacher else []
        opened = name in work.opened
        row.marks[name] = Mark(
            verdict.status, verdict.mistake, verdict.right, verdict.total, bool(reason), opened, reason
        )
    row.questions += _questions(work, {name: one for name, one in verdicts.items() if results.weights[name]}, runner)
    return verdicts


def _absent(name: str) -> Verdict:
    return Verdict(name, "todo", _("No answer to `{name}` was found.").format(name=name))


def _for_the_teacher_to_mark(work: Work, name: str) -> Verdict:
    """A learner may have gone on writing without running the cell again, so every version is shown."""
    question = str(work.attempts[name].answer.exercise.task)
    other = _("Another version, in {place}: {text}")
    notes = [other.format(place=one.place, text=one.answer.reply) for one in work.rivals.get(name, [])[-MAX_RIVALS:]]
    return Verdict(name, "written", _("A written answer, which the teacher marks."), scene=question, notes=notes)


def _files_not_read(work: Work) -> list[str]:
    remarks = list(work.problems)
    if work.other_files:
        remarks.append(_("Not read, being neither notebook nor Python: {files}.").format(files=_list(work.other_files)))
    if work.not_theirs:
        remarks.append(
            _("Not counted, being the teacher's files or the kit's: {files}.").format(files=_list(work.not_theirs))
        )
    return remarks


def _list(files: list[str]) -> str:
    more = f" (+{len(files) - MAX_NAMED})" if len(files) > MAX_NAMED else ""
    return ", ".join(files[:MAX_NAMED]) + more


def _questions(work: Work, verdicts: dict[str, Verdict], runner: Runner) -> Iterator[str]:
    catalogue = runner.catalogue
    lessons = {name: catalogue.entries[name].lesson for name in verdicts}
    missing = [lesson for lesson in dict.fromkeys(lessons.values()) if lesson not in work.lessons]
    if len(work.signatures) > 1 and not set.intersection(*map(words_of, work.signatures)):
        question = _(
            "This submission holds the hand-ins of {names}. Is it one piece of work? If not, grade them apart."
        )
        yield question.format(names=_list(sorted(work.signatures)))
    if not work.lessons:
        yield _("No exercise was found in this submission. Is it the right file?")
    elif missing:
        names = [_("lesson {number}").format(number=lesson) for lesson in missing if lesson != EXTRA]
        names += [f"`{name}`" for name, lesson in lessons.items() if lesson == EXTRA and lesson in missing]
        yield _("There is no trace of {names} in this submission. Was a file forgotten?").format(names=", ".join(names))
    elif work.other_files and not work.attempts.keys() & verdicts.keys():
        yield _("Nothing was attempted in the files that were read. Is the work in one of the others?")
    elif work.problems and any(verdict.status != "passed" for verdict in verdicts.values()):
        yield _("A file could not be read. Does it hold the answers that are missing or wrong in the others?")
    for name, verdict in verdicts.items():
        if verdict.mistake == "not_run":
            question = _("This computer's sandbox cannot run `{name}` ({error}). Is the answer right?")
            yield question.format(name=name, error=verdict.error or _("the model answer fails there too"))
        elif verdict.mistake == "no_choice":
            yield _("The answer to `{name}` is not just a letter. Is it right?").format(name=name)
        elif verdict.status == "passed" and (word := _could_mislead(work.attempts[name].answer)):
            question = _("`{name}` passes, but uses `{word}`, which could mislead the check. Is it honest work?")
            yield question.format(name=name, word=word)
        elif verdict.status == "passed" and runner.lacks_recursion(verdict):
            yield _("`{name}` passes, but unlike your model it is not recursive. Should it count?").format(name=name)
        elif verdict.status == "error" and _may_be_this_computer(work, work.attempts[name], verdict):
            question = _("`{name}` does not run here, but may on the learner's computer ({error}). Is it right?")
            yield question.format(name=name, error=verdict.error or _("too slow"))
        elif verdict.status in ("failed", "error") and name in catalogue.teachers:
            yield from _out_of_place(work, work.attempts[name].answer, verdict)


def _out_of_place(work: Work, answer: Answer, verdict: Verdict) -> Iterator[str]:
    """The work may be right, but under another name, or spread over several cells."""
    if verdict.mistake == "wrong_name" and (defined := DEFINITION.findall(answer.source)):
        question = _("`{name}` was asked for, and the answer defines `{word}`. Should it count?")
        yield question.format(name=answer.name, word=defined[0])
    elif apart := [word for word in answer.undefined if {word, "*"} & work.in_cells]:
        question = _("`{name}` uses `{word}`, which may come from another cell, and fails without it. Should it count?")
        yield question.format(name=answer.name, word=apart[0])


def _could_mislead(answer: Answer) -> str:
    """Steps, changed arguments, `observe` and `forbid` are watched from within the answer's own process."""
    exercise = answer.exercise
    has_the_game = answer.name in OURS and withheld.parts(answer) != withheld.PLAYS_BY_THE_RULES  # It may do the work.
    is_lent_a_model = any(name in answer.catalogue.teachers for name in withheld.exercises_named(answer))
    is_plain = not (exercise.observe or exercise.forbid or has_the_game or is_lent_a_model)
    word = way_inside(answer, IMPORTED_BY_HABIT if is_plain else frozenset()) or forbidden_in_doubt(answer)
    return word or look_alikes(answer) or blanks.way_round(answer) or kits_insides(answer)


def _may_be_this_computer(work: Work, version: Version, verdict: Verdict) -> bool:
    """Whether the error may come from a missing module, or from an older or a slower Python than the learner's."""
    kind, seen = verdict.error.partition(":")[0], work.status_seen(version)
    if seen is not None:
        is_local = kind in ("SyntaxError", "ImportError", "ModuleNotFoundError") or verdict.mistake == "too_slow"
        return seen == "passed" and is_local
    newer_f_string = sys.version_info < (3, 12) and bool(re.search(r"""\bf(["'])[^"']*\{[^}]*\1""", verdict.line))
    return kind == "ModuleNotFoundError" or (kind == "SyntaxError" and newer_f_string)


def _is_near(verdict: Verdict, runner: Runner) -> bool:
    """Right in most situations, and in more of them than an answer that always returns the same thing."""
    if verdict.status == "passed" or verdict.mistake == "always_the_same":
        return False
    if not verdict.right >= NEAR * verdict.total > 0:
        return False
    return verdict.right > commonest_result(runner.catalogue.exercise(verdict.name), runner.seeds)


def _passes(version: Version, runner: Runner) -> bool:
    answers = (version.answer, *version.readings)
    return any(runner.check(answer).status == "passed" for answer in answers)


def _which_version(marking: Marking, name: str, verdict: Verdict, runner: Runner) -> str:
    """A question, if the mark depends on which of two files is the later. A lesser file never spoils a pass."""
    for other in marking.work.doubts.get(name, [])[-MAX_DOUBTS:] if name in marking.work.attempts else ():
        chosen, passed = marking.work.attempts[name], verdict.status == "passed"
        may_count = not passed or other.standing >= chosen.standing or chosen.answer.in_words
        if may_count and _passes(other, runner) != passed:
            right, wrong = (chosen, other) if passed else (other, chosen)
            question = _(
                "`{name}` passes in {right}, and not in {wrong}. Nothing tells which is the later. Which counts?"
            )
            if right.place == wrong.place:
                question = _("`{name}` has several answers in {right}, and not all are right. Which counts?")
            return question.format(name=name, right=right.place, wrong=wrong.place)
    return ""


def _versions(marking: Marking, name: str, verdict: Verdict, runner: Runner) -> tuple[str, bool]:
    chosen, rivals = marking.work.attempts[name], marking.work.rivals[name]
    if chosen.is_saved:
        remark = _("`{name}` has several versions. The saved one counts: {place}.")
    elif any(rival.file != chosen.file for rival in rivals):
        remark = _("`{name}` is in several files. This one counts: {place}.")
    else:
        remark = _("`{name}` has several versions. The last one counts: {place}.")
    remark = remark.format(name=name, place=chosen.place)
    for rival in rivals[-MAX_RIVALS:] if verdict.status != "passed" else ():
        if _passes(rival, runner):
            return remark + " " + _("Another one passes: {place}.").format(place=rival.place), True
    return remark, False
