"""Running a failing answer some more, to find out why it fails."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hearts.coach.checker import desk
from hearts.coach.checker.desk import Watch
from hearts.coach.checker.errors import corrections
from hearts.coach.checker.evidence import Evidence, Witness
from hearts.coach.checker.guard import Stop
from hearts.coach.checker.mending.mend import Kind
from hearts.coach.checker.mending.search import mends
from hearts.coach.checker.running import SEEDS, Runs, cases, question_of, run, script_of
from hearts.coach.checker.slips import slips_in
from hearts.coach.checker.trial import Halt, Outcome, Trial
from hearts.coach.course import blanks, mentions
from hearts.coach.course.answers import Answer
from hearts.coach.course.exercise import RULE_SECONDS, Case, Exercise
from hearts.coach.course.forbidden import first_use

Failures = dict[int, Outcome]  # By the number of the case.
WATCHED_SECONDS = 0.02  # The guard's budget for watching a call that is known to be endless.


def examine(answer: Answer, seeds: Sequence[int] = SEEDS, search: bool = False) -> Trial:
    """Run an answer in this process. With `search`, look for a small change that mends a failing one."""
    if answer.in_words:
        return Trial()
    trial = examine_by(Runs(seeds), answer)
    if search and may_be_mended(answer, trial, seeds):
        with suppress(Exception, Stop), warnings.catch_warnings(), desk.apart(script_of(answer)):
            warnings.simplefilter("ignore")
            _add_mend(answer, trial, seeds)
    return trial


def examine_by(runs: Runs, answer: Answer) -> Trial:
    """Have an answer run and, if it fails, run some more to gather evidence. Only the first run decides."""
    trial = runs.run(answer)
    failed = list(_failures(answer, trial, runs.seeds))
    with suppress(Exception, Stop):  # Whatever goes wrong from here on, the verdict stands: it only says less.
        corrections.note(answer, trial, runs)
        if failed and not _is_runaway(trial):
            trial.remembers = _right_alone(answer, trial, runs)
        if failed and not answer.exercise.remark:
            trial.evidence = runs.watch(answer, _plan(answer, trial, failed))
    return trial


def may_be_mended(answer: Answer, trial: Trial, seeds: Sequence[int]) -> bool:
    exercise = answer.exercise
    return not exercise.remark and not exercise.on_paper and bool(_failures(answer, trial, seeds))


def failures(exercise: Exercise, outcomes: Sequence[Outcome], expected: Sequence[tuple[Case, Any]]) -> Failures:
    return {
        number: outcome
        for number, (outcome, right) in enumerate(zip(outcomes, expected, strict=False))
        if is_failure(exercise, outcome, *right)
    }


def is_failure(exercise: Exercise, outcome: Outcome, case: Case, right: Any) -> bool:
    return bool(outcome.crash) or outcome.changed or not exercise.is_right(outcome.value, case, right)


def _failures(answer: Answer, trial: Trial, seeds: Sequence[int]) -> Failures:
    exercise = answer.exercise
    return {} if trial.crash or trial.borrowed else failures(exercise, trial.outcomes, cases(exercise, seeds))


def _is_runaway(trial: Trial) -> bool:
    last = trial.outcomes[-1].crash
    return bool(last and last.is_runaway)


def _right_alone(answer: Answer, trial: Trial, runs: Runs) -> int | None:
    """A failed case that goes right when it is the first call."""
    exercise = answer.exercise
    expected = cases(exercise, runs.seeds)

    def passes(outcome: Outcome, number: int) -> bool:
        return not outcome.crash and exercise.is_right(outcome.value, *expected[number])

    if "random" in mentions.imported(answer):  # It could be luck.
        return None
    failed = [number for number, outcome in enumerate(trial.outcomes) if not passes(outcome, number)]
    for number in failed[:3] + failed[3:][-3:] if exercise.seconds <= RULE_SECONDS else failed[:2]:
        if any(passes(outcome, number) for outcome in runs.attempts(answer, [number])):
            return number
    return None


def _plan(answer: Answer, trial: Trial, failed: list[int]) -> Watch:
    """The cases to run again under a witness: all of them for a rule, a few failing ones for a longer exercise."""
    seconds, last = answer.exercise.seconds, trial.outcomes[-1].crash
    spoiling = [number for number, outcome in enumerate(trial.outcomes) if outcome.changed]
    if last and last.is_runaway:
        is_endless = last.kind in (Halt.LOOP, Halt.FLOOD, "RecursionError")
        return Watch(failed[-1:] if is_endless else [], spoiling, WATCHED_SECONDS, sees_all=False)
    if seconds > RULE_SECONDS:
        return Watch(failed[:3], spoiling, seconds, sees_all=False)
    numbers, sees_all = range(len(trial.outcomes)), not any(one.crash for one in trial.outcomes)
    calls_are_apart = trial.remembers is None and not mentions.imported(answer)  # No call depends on those before it.
    return Watch(numbers, spoiling, seconds, sees_all, set(numbers).difference(failed) if calls_are_apart else ())


def _watch(answer: Answer, trial: Trial, failed: list[int], seeds: Sequence[int]) -> tuple[Witness, Evidence]:
    question = question_of(answer, seeds)
    return desk.watch(question, script_of(answer), _plan(answer, trial, failed))


def _add_mend(answer: Answer, trial: Trial, seeds: Sequence[int]) -> None:
    before, _evidence = _watch(answer, trial, list(_failures(answer, trial, seeds)), seeds)
    for mend in mends(answer, seeds, stuck=[test for _line, test, _is_true in before.stuck()]):
        if _is_sound(replace(answer, source=mend.source), seeds, before):
            trial.mend = mend
            break
    if trial.mend and trial.evidence.stuck:  # A test that never varies in the mended answer either is harmless.
        _witness, after = _watch(replace(answer, source=trial.mend.source), trial, [], seeds)
        harmless = [test for _line, test, _is_true in after.stuck]
        trial.evidence.stuck = [stuck for stuck in trial.evidence.stuck if stuck[1] not in harmless]


def _is_sound(mended: Answer, seeds: Sequence[int], before: Witness) -> bool:
    """Whether the checker passes the mended answer, and the edit has not just put a line or a test out of use."""
    exercise, trial = mended.exercise, run(mended, seeds)
    if trial.crash or trial.borrowed or trial.forbidden or first_use(mended) or _failures(mended, trial, seeds):
        return False
    if blanks.first_change(mended):
        return False
    slips = [slip for statement in mended.statements() for slip in slips_in(statement.node, ())]
    if any(slip.kind == Kind.BARE_OPERAND for slip in slips):
        return False  # The advice would name a slip that the hint leaves in place.
    if exercise.seconds > RULE_SECONDS:
        return True  # Too long to watch whole.
    after, evidence = _watch(mended, trial, [], seeds)
    if after.lines_that(ran=False) & before.lines_that(ran=True) - before.lines_that(ran=False):
        return False
    revived = [line for line, _test, is_true in before.stuck() if not is_true]  # A last `elif` is rightly always true.
    written = [test for _line, test in before.tests]
    return all(test in written or (is_true and line in revived) for line, test, is_true in evidence.stuck)
