"""The verdict on an answer: its status, the simplest situation that goes wrong, and what to think about."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from hearts._support.locales import _, ngettext
from hearts._support.locales.card_letters import in_readers_letters
from hearts.card_text import card_label
from hearts.cards import Card, is_card
from hearts.coach.checker import crashes
from hearts.coach.checker.diagnosis import Diagnosis, diagnose, signature
from hearts.coach.checker.examining import examine, failures
from hearts.coach.checker.failing import Failing
from hearts.coach.checker.known_mistakes import all_alike
from hearts.coach.checker.mending import telling
from hearts.coach.checker.mending.mend import Kind, Mend
from hearts.coach.checker.running import SEEDS, cases, commonest_result
from hearts.coach.checker.trial import Crash, Halt, Outcome, Trial
from hearts.coach.course import blanks, own_classes, transcripts
from hearts.coach.course.answers import Answer, the_model
from hearts.coach.course.console import is_console
from hearts.coach.course.exercise import ONE_AT_A_TIME, Case, Exercise, Text, is_labelled
from hearts.coach.course.forbidden import Use, first_use, is_a_key
from hearts.coach.course.replies import InWords
from hearts.coach.course.transcripts import Screen
from hearts.coach.course.values import DEFAULT_REPR, as_code, cards_in


@dataclass
class Verdict:
    """`status` is "passed", "failed", "error", "todo" or "borrowed". Words are in the language spoken when judging."""

    name: str
    status: str
    headline: str
    advice: str = ""
    mistake: str | None = None
    right: int = 0  # Of `total` situations.
    total: int = 0
    case: Case | None = None
    scene: str = ""
    shown: dict[str, Any] = field(default_factory=dict)  # The situation.
    console: str = ""  # Its lines of console, as far as the one whose results these are.
    results: dict[str, Any] = field(default_factory=dict)  # The learner's, then the right one.
    line: str = ""  # The learner's lines that the verdict speaks of, each with its number.
    error: str = ""  # Python's own message.
    printed: str = ""  # What the answer printed in that situation.
    notes: list[str] = field(default_factory=list)
    line_number: int | None = None  # The line pointed at, counted as the cell or the file shows it.
    pointer: str = ""  # Where an edit mends the answer, if the advice does not say so itself.
    edit: str = ""  # What to change there. It gives the answer away, so it is no part of `message`.
    mended: str | None = None  # The whole answer after that edit.
    for_the_teacher: str = ""  # The answer's own words, where its learner must not see them.
    answer: Answer | None = None  # The one that was run on `case`.
    behaviour: str = field(default="", compare=False)  # In grading: a digest of what it did on every case.
    recurses: bool = field(default=False, compare=False)  # In grading: it passed by calling itself, without loops.

    @property
    def message(self) -> str:
        """The whole verdict as plain text."""
        shown, results = (list(map(_row, rows, rows.values())) for rows in (self.shown, self.results))
        rows = [*shown, textwrap.indent(self.console, "  "), *results]
        parts = [self.headline, self.scene, *rows, self.line, self.error, self.advice, self.pointer, *self.notes]
        return "\n".join(part for part in parts if part)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "mistake": self.mistake,
            "message": self.message,
            "advice": self.advice,
            "line": self.line_number,
            "mended": self.mended,
        }


def _row(label: str, value: Any) -> str:
    if isinstance(value, Screen) and ("\n" in value or value.startswith(" ")):
        return f"  {label}:\n{textwrap.indent(value, '    ')}"
    return f"  {label}: {as_text(value)}"


def check(answer: Answer, seeds: Sequence[int] = SEEDS, search: bool = False) -> Verdict:
    """Run an answer in this process, and judge it. With `search`, look for the edit that mends a failing one."""
    return todo(answer) if answer.is_todo else judge(answer, examine(answer, seeds, search), seeds)


def todo(answer: Answer) -> Verdict:
    name = answer.name
    if asked := answer.in_words:
        return Verdict(name, "todo", _("`{name}` is waiting for your answer.").format(name=name), asked.how_to_answer)
    if answer.exercise.starter:
        advice = _("Change the code in the cell, then run it again with Shift+Enter.")
        return Verdict(name, "todo", _("`{name}` is still as it was handed out.").format(name=name), advice)
    advice = _("Write your code in the cell, then run it again with Shift+Enter.")
    return Verdict(name, "todo", _("`{name}` is waiting for your code.").format(name=name), advice)


def judge(answer: Answer, trial: Trial, seeds: Sequence[int] = SEEDS) -> Verdict:
    """Judge what an answer did. None of the learner's code runs here, and nothing it claims is believed."""
    if asked := answer.in_words:
        return _judge_reply(asked, answer.reply)
    if not trial.crash and (use := first_use(answer)):
        return _forbidden(answer, use)
    if trial.forbidden and trial.forbidden[1] in answer.exercise.forbid:
        return _forbidden(answer, Use(*trial.forbidden))
    if answer.exercise.on_paper and not trial.crash and (undefined := answer.undefined):
        return _undefined(answer, *min((line, word) for word, line in undefined.items()))
    with ONE_AT_A_TIME:
        verdict = _judge_results(answer, trial, seeds)
    verdict.answer = answer
    note = _("`{name}` is given, so the check uses the original, and not your changed copy.")
    verdict.notes += [note.format(name=name) for name in answer.changed_copies]
    if not trial.crash and not trial.borrowed:
        if change := blanks.first_change(answer):
            return _skeleton_changed(answer, change)
        # An answer that passes may keep a blank in a method that another question asks for.
        if not (verdict.status == "passed" and verdict.total) and (line := blanks.first_left(answer)):
            advice = _("Replace the three dots with your code.")
            return _refused(answer, _("Not yet: `{name}` still has a blank."), advice, "blank_left", line)
    return _without_help(verdict) if answer.exercise.on_paper else verdict


def _judge_reply(asked: InWords, text: str) -> Verdict:
    """Without a key, as on a paper, to pass is only to be saved in a form that can be marked."""
    name, letters = asked.name, asked.letters_in(text)
    if asked.choices and (not letters or (len(letters) > 1 and not asked.several)):
        headline = _("The kit cannot tell which choice this is, for `{name}`.").format(name=name)
        return Verdict(name, "failed", headline, asked.how_to_answer, "several_choices" if letters else "no_choice")
    chosen = _("Your choice: {choices}").format(choices=" · ".join(asked.listed(letters))) if letters else ""
    if not asked.key:
        headline = _("`{name}` is saved. Your teacher will mark it.").format(name=name)
        return Verdict(name, "passed", headline, chosen, console="" if chosen else text)
    if letters == asked.key:
        return Verdict(name, "passed", _("Right."), str(asked.because), scene=f"{asked.task} {chosen}")
    right = _("The answer is: {answer}").format(answer=" · ".join(asked.listed(asked.key)))
    advice = f"{chosen} — {right}"
    notes = [str(asked.because)] if str(asked.because) else []
    details: dict[str, Any] = {"notes": notes, "behaviour": letters, "scene": str(asked.task)}
    return Verdict(name, "failed", _("Wrong choice."), advice, f"chose_{letters}", **details)


def _forbidden(answer: Answer, use: Use) -> Verdict:
    headline = _("Not yet: `{name}` uses `{word}`.").format(name=answer.name, word=use.word)
    advice = _("This exercise does not allow `{word}`. Write that part in another way.").format(word=use.word)
    line = quote_line(answer, Crash("forbidden", line=use.line))
    if is_a_key(answer, use):
        advice = _(
            "Without quotes, `{word}` is Python's own, which is not allowed here. A key that is a text takes quotes."
        )
        advice = advice.format(word=use.word)
    return Verdict(answer.name, "failed", headline, advice, "forbidden", line=line, line_number=use.line)


def _undefined(answer: Answer, line: int, word: str) -> Verdict:
    """A paper has few examples, or none. Marking would reach the line that they miss."""
    headline = _("Not yet: `{name}` uses `{word}`.").format(name=answer.name, word=word)
    advice = _(
        "Nothing in this cell defines `{word}`, and your answer is this cell alone. "
        "Check its spelling, or put its definition or its `import` in this cell."
    ).format(word=word)
    if word == "self":
        advice = _("Only a method has `self`, and it must name it as its first parameter.")
    return Verdict(answer.name, "failed", headline, advice, line=_quote(answer, [line]), line_number=line)


def _skeleton_changed(answer: Answer, change: blanks.Change) -> Verdict:
    headline = _("Not yet: `{name}` does not keep the code that was given.")
    advice = _("Fill in the blanks, and leave the rest as it is.")
    if change.given:
        advice += " " + _("At this point, the given code has `{code}`.").format(code=change.given)
    return _refused(answer, headline, advice, "skeleton_changed", change.line)


def _refused(answer: Answer, headline: str, advice: str, mistake: str, number: int) -> Verdict:
    headline, line = headline.format(name=answer.name), _quote(answer, [number])
    return Verdict(answer.name, "failed", headline, advice, mistake, line=line, line_number=number)


def _without_help(verdict: Verdict) -> Verdict:
    """A test paper shows what happened on an example, and no advice but on the function's name and parameters."""
    if verdict.mistake not in ("wrong_name", "wrong_parameters"):
        verdict.mistake, verdict.advice = None, ""
    verdict.pointer, verdict.edit, verdict.mended = "", "", None
    if verdict.status != "error":
        verdict.line, verdict.line_number = "", None
    if verdict.status == "passed":
        headline = ngettext(
            "`{name}` gives the right result on the example.",
            "`{name}` gives the right result on the {total} examples.",
            verdict.total,
        )
        if not verdict.total:
            headline = _("`{name}` is saved. This question has no example to check it on.")
        verdict.headline = headline.format(name=verdict.name, total=verdict.total)
        verdict.notes.append(_("Passing the examples is not the mark: your teacher will try other cases."))
    elif verdict.status == "failed" and verdict.case is not None:
        verdict.headline = _("Not yet: `{name}` goes wrong on this example.").format(name=verdict.name)
    return verdict


def _judge_results(answer: Answer, trial: Trial, seeds: Sequence[int]) -> Verdict:
    name, exercise = answer.name, answer.exercise
    if trial.crash:
        return _could_not_run(answer, trial.crash)
    if trial.borrowed:
        advice = _("Your answer hands the work to the kit's own code. Write it yourself to make it yours.")
        return Verdict(name, "borrowed", _("`{name}` is still borrowed.").format(name=name), advice)
    expected = cases(exercise, seeds)
    failed, total = failures(exercise, trial.outcomes, expected), len(expected)
    if len(trial.outcomes) != total and not any(outcome.crash for outcome in failed.values()):
        return _could_not_run(answer, Crash(Halt.KILLED))
    remark = str(exercise.remark([outcome.value for outcome in trial.outcomes])) if exercise.remark else ""
    if remark:
        remark = f"{remark} {_played_by_the_kit(answer)}".strip()
    if not failed:
        headline = ngettext(
            "Well done: `{name}` is right.", "Well done: `{name}` is right in all {total} situations.", total
        )
        return Verdict(name, "passed", headline.format(name=name, total=total), remark, right=total, total=total)
    return _not_yet(Failing(answer, trial, failed, seeds), remark)


def _not_yet(failing: Failing, remark: str) -> Verdict:
    """The verdict on an answer that ran and failed: its score, one situation, the advice, and the line."""
    answer, exercise, trial = failing.answer, failing.exercise, failing.trial
    total = len(failing.expected)
    right = min(len(trial.outcomes), total) - len(failing.failed)
    headline = _score(failing, right)
    if exercise.remark:
        headline, right = f"{_('Not yet: `{name}` falls short.').format(name=answer.name)} {remark}".strip(), 0

    diagnosis = diagnose(failing)
    number = _most_telling(failing, diagnosis)
    case, right_result = failing.expected[number]
    outcome = failing.failed[number]
    verdict = Verdict(answer.name, "failed", headline, diagnosis.advice, diagnosis.mistake, right, total, case)
    verdict.scene = str(exercise.scene(*case)) if exercise.scene and not is_console(case) else ""
    verdict.shown = exercise.describe(case)
    verdict.printed = in_readers_letters(outcome.printed.rstrip())  # A sandbox speaks English.
    if transcripts.is_transcript(right_result):
        _show_the_console(verdict, outcome, right_result, exercise)
    elif outcome.crash or failing.is_wrong(number):
        verdict.results = _results(exercise, outcome, right_result)

    if outcome.crash:
        _point_at(verdict, answer, outcome.crash._replace(line=diagnosis.line or outcome.crash.line))
    elif answer.line(diagnosis.line) is not None:
        verdict.line_number, verdict.line = diagnosis.line, _quote(answer, [diagnosis.line])
    if trial.mend and all(answer.line(line) is not None for line in failing.mended_lines):
        _add_the_mend(verdict, answer, trial.mend)
    return verdict


def _score(failing: Failing, right: int) -> str:
    """A count of successes would flatter an answer that does no better than to give the same result every time."""
    outcomes, wrong = failing.trial.outcomes, len(failing.failed)
    results = [outcome.value for outcome in outcomes]
    if not 0 < right <= commonest_result(failing.exercise, failing.seeds):
        words = ngettext(
            "Not yet: `{name}` is right in {right} situation out of {total}.",
            "Not yet: `{name}` is right in {right} situations out of {total}.",
            right,
        )
    elif all_alike(results) and not failing.exercise.observe and not any(one.crash or one.changed for one in outcomes):
        words = _("Not yet: `{name}` gives `{result}` in every situation.")
    else:
        words = ngettext(
            "Not yet: `{name}` goes wrong in {wrong} situation.",
            "Not yet: `{name}` goes wrong in {wrong} situations.",
            wrong,
        )
    counts = {"right": right, "wrong": wrong, "total": len(failing.expected)}
    return words.format(name=failing.answer.name, result=as_text(results[0]), **counts)


def _add_the_mend(verdict: Verdict, answer: Answer, mend: Mend) -> None:
    # What is missing at the end stands on no line, so the other change is the one to quote.
    placed = [change for change in mend.changes if change.kind != Kind.ADD_AT_END] or mend.changes
    lines = sorted({change.line for change in placed})
    verdict.line = _quote(answer, sorted({*lines, verdict.line_number or lines[0]}))
    if verdict.error and "\n" in verdict.line:  # The advice speaks of "this line": say which.
        verdict.error = _("{error} (line {number})").format(error=verdict.error, number=verdict.line_number)
    if verdict.line_number not in lines:
        verdict.line_number = lines[0]
    verdict.edit, verdict.mended = telling.what_to_change(mend, answer.source), mend.source
    if (pointer := telling.where_to_look(mend, answer.source)) not in verdict.advice:
        verdict.pointer = pointer


def _most_telling(failing: Failing, diagnosis: Diagnosis) -> int:
    """The smallest case; if possible, one whose result is of the right kind, yet wrong."""
    fitting = [number for number in diagnosis.cases if failing.exercise.result.fits(failing.result(number))]
    wrong = [number for number in fitting if failing.is_wrong(number)]
    return min(wrong or fitting or diagnosis.cases, key=lambda number: _size(failing.expected[number][0]))


def _size(case: Case) -> tuple[int, int]:
    cards = cards_in(case)
    return len(cards), 0 if cards else sum(len(part) for part in case if isinstance(part, list | tuple | str | dict))


def _played_by_the_kit(answer: Answer) -> str:
    """A bot's points owe much to the parts that it calls, and in a check those are the model answers."""
    parts = [name for name in answer.uses if name in answer.catalogue and answer.catalogue.exercise(name).remark]
    words = _("This was measured with the kit's {names} in place of yours.")
    return words.format(names=", ".join(f"`{name}`" for name in parts)) if parts else ""


def note_what_needs_mending(verdict: Verdict, answer: Answer, status_of: Callable[[str], str]) -> None:
    """Say which of the learner's earlier answers, among those that this one leans on, do not pass."""
    if answer.exercise.on_paper or answer.in_words:  # A paper has no right answer to use instead.
        return
    catalogue, leaned_on = answer.catalogue, [*answer.uses, answer.name]
    for name in leaned_on:
        if name in catalogue:
            leaned_on += [used for used in the_model(name, catalogue).uses if used not in leaned_on]
    for name in answer.earlier:
        if name in leaned_on and status_of(name) in ("failed", "error"):
            note = _("Your `{name}` (lesson {lesson}) still needs mending. This check used a right one instead.")
            if own_classes.module_of(name) in dict(answer.modules):
                note = _("Your `{name}` (lesson {lesson}) still needs mending, and this answer relies on it.")
            verdict.notes.append(note.format(name=name, lesson=catalogue.entries[name].lesson))


def as_text(value: Any) -> str:
    """A value as a learner would write it, cut short if it is long."""
    if isinstance(value, Screen):
        return str(value)
    if isinstance(value, Card) and is_card(value):
        return card_label(value)
    if is_labelled(value):
        return "; ".join(f"{label} = {as_text(part)}" for label, part in value.items())
    if isinstance(value, list | tuple | frozenset) and not isinstance(value, Card):
        parts = sorted(map(as_text, value)) if isinstance(value, frozenset) else list(map(as_text, value))
        opening, closing = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        text = opening + ", ".join(parts) + closing
    else:
        text = str(value) if isinstance(value, Text) else repr(value)
        text = as_code(value) if DEFAULT_REPR.search(text) and not isinstance(value, Text) else text
    return text if len(text) <= 400 else text[:400] + "…"


def _results(exercise: Exercise, outcome: Outcome, right: Any) -> dict[str, Any]:
    got, right = exercise.result.brief(outcome.value, right)
    if outcome.crash and exercise.observe and right is None:
        return {}
    results = {} if outcome.crash else {_("Your result"): got}
    return results | {_("One right result") if exercise.accepts else _("Right result"): right}


def _show_the_console(verdict: Verdict, outcome: Outcome, right: Any, exercise: Exercise) -> None:
    """The commands as far as the first that goes wrong, and what that one gives."""
    parting = transcripts.parting(outcome.value, right, exercise.sizes)
    verdict.console = transcripts.as_text(right, until=parting.number if parting else None)
    if not parting:  # It had to be stopped, or it changed an argument.
        return
    if outcome.crash:
        is_explained = verdict.mistake in ("unknown_name", "self_forgotten", "misspelt_init")
        if not outcome.crash.line and not is_explained:  # No line of the answer was running.
            verdict.advice = _(
                "Python stopped on the last command shown. Check that your code has the names and the parameters "
                "that it uses, and that the commands before it give what it needs."
            )
        return
    verdict.results = {_("Your result"): parting.got, _("Right result"): parting.right}
    if verdict.printed and verdict.printed in parting.got:
        verdict.printed = ""
    if parting.remark and not verdict.mistake:
        verdict.advice = f"{parting.remark} {verdict.advice}"


def _could_not_run(answer: Answer, crash: Crash) -> Verdict:
    exercise = answer.exercise
    verdict = Verdict(answer.name, "failed", _("Not yet: `{name}` cannot be called.").format(name=answer.name))
    if crash.kind == Halt.NOT_RUN:
        verdict.status, verdict.mistake, verdict.error = "error", "not_run", crash.detail
        verdict.headline = _("`{name}` could not be checked: this computer's sandbox cannot run that exercise.")
        verdict.headline = verdict.headline.format(name=answer.name)
    elif crash.kind == Halt.WRONG_NAME:
        advice = _(
            "The check looks for `{call}`, and does not find it here. The name must be exactly that, capitals included."
        )
        verdict.mistake, verdict.advice = "wrong_name", advice.format(call=signature(exercise))
    elif crash.kind == Halt.WRONG_PARAMETERS:
        advice = _("The check calls `{call}`. Your `def` line needs these parameters, no more and no fewer.")
        verdict.mistake, verdict.advice = "wrong_parameters", advice.format(call=signature(exercise))
    else:
        verdict.mistake, verdict.advice = crashes.explain(crash, answer)
        _point_at(verdict, answer, crash)
    return verdict


def _point_at(verdict: Verdict, answer: Answer, crash: Crash) -> None:
    verdict.status = "error"
    stopped, crashed = _("Not yet: `{name}` had to be stopped."), _("Not yet: `{name}` ran into an error.")
    verdict.headline = (stopped if crash.is_runaway else crashed).format(name=answer.name)
    verdict.line = quote_line(answer, crash)
    verdict.line_number = crash.line if verdict.line else None
    verdict.error = f"{crash.kind}: {in_readers_letters(crash.detail)}" if crash.kind[:1].isupper() else ""


def quote_line(answer: Answer, crash: Crash) -> str:
    return "" if answer.line(crash.line) is None else _quote(answer, [crash.line])


def _quote(answer: Answer, numbers: list[int]) -> str:
    quoted = _("Line {number}: {code}")
    return "\n".join(quoted.format(number=n, code=(answer.line(n) or "").strip()[:200]) for n in numbers)
