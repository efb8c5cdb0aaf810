"""Running a failing answer some more, to find out why it fails. Like `running`, this can be done in a sandbox."""

import ast
import random
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import hearts
from hearts.checker.errors import corrections
from hearts.checker.evidence import WITNESS, Evidence, Witness
from hearts.checker.guard import Guard, Stop, compile_guarded
from hearts.checker.mending.mend import Kind, Mend
from hearts.checker.mending.model import model_of
from hearts.checker.mending.search import find_mend
from hearts.checker.mending.tester import Tester
from hearts.checker.names import away_from_files
from hearts.checker.running import SEEDS, Halt, Outcome, Trial, attempt, cases, filename, load, run
from hearts.checker.slips import slips_in
from hearts.course import catalogue, slicing
from hearts.course.answers import Answer
from hearts.course.exercise import RULE_SECONDS, Case, Exercise
from hearts.course.forbidden import first_use

Failures = dict[int, Outcome]  # By the number of the case.
FRESH_SEED = 1_000  # A mend must also pass on these cases, which played no part in finding it.
WATCHED_SECONDS = 0.02  # The guard's budget for watching a call that is known to be endless.


def examine(answer: Answer, seeds: Sequence[int] = SEEDS, search: bool = False) -> Trial:
    """Run an answer. If it fails, gather evidence; with `search`, also look for a small change that mends it."""
    exercise, trial = catalogue.exercise(answer.name), run(answer, seeds)
    corrections.note(answer, trial, seeds)
    failed = failures(exercise, trial.outcomes, cases(exercise, seeds))
    if trial.crash or trial.borrowed or not failed or exercise.remark:
        return trial
    state = random.getstate()
    # Whatever goes wrong from here on, the verdict stands: it only says less.
    with suppress(Exception, Stop), warnings.catch_warnings(), away_from_files(answer):
        warnings.simplefilter("ignore")
        random.seed(0)
        witness, trial.evidence = _watch(answer, trial, list(failed), seeds)
        if search and not exercise.on_paper:
            trial.mend = _search(answer, seeds, witness)
        if trial.mend and trial.evidence.stuck:  # A test that never varies in the mended answer either is harmless.
            _witness, after = _watch(replace(answer, source=trial.mend.source), trial, [], seeds)
            harmless = [test for _line, test, _is_true in after.stuck]
            trial.evidence.stuck = [stuck for stuck in trial.evidence.stuck if stuck[1] not in harmless]
    random.setstate(state)
    return trial


def failures(exercise: Exercise, outcomes: Sequence[Outcome], expected: Sequence[tuple[Case, Any]]) -> Failures:
    return {
        number: outcome
        for number, (outcome, right) in enumerate(zip(outcomes, expected, strict=False))
        if outcome.crash or outcome.changed or not exercise.is_right(outcome.value, *right)
    }


def _watch(answer: Answer, trial: Trial, failed: list[int], seeds: Sequence[int]) -> tuple[Witness, Evidence]:
    """Run the cases again under a witness: all of them for a rule, a few failing ones for a longer exercise."""
    exercise, last = catalogue.exercise(answer.name), trial.outcomes[-1].crash
    is_runaway = bool(last and last.is_runaway)
    guard = Guard(WATCHED_SECONDS if is_runaway else exercise.seconds)
    witness, evidence = Witness(answer.source, answer.name), Evidence()
    tree = witness.visit(ast.parse(slicing.only(answer.source, answer.statements())))
    names = {**load(answer, guard), WITNESS: witness}
    guard.call(exec, compile_guarded(tree, filename(answer.name)), names)
    is_quick = exercise.seconds <= RULE_SECONDS and not is_runaway
    for number in range(len(trial.outcomes)) if is_quick else failed[-1:] if is_runaway else failed[:3]:
        if not is_runaway or (last and last.kind in (Halt.LOOP, Halt.FLOOD, "RecursionError")):
            witness.start_case()
            function = names[answer.name]
            if trial.outcomes[number].changed and not exercise.observe:
                function = witness.watching_arguments(function)
            guard.list_shrank = False
            attempt(exercise, function, cases(exercise, seeds)[number][0], guard)
            evidence.endings[number] = witness.ending()._replace(shrank=guard.list_shrank)
    if is_quick and not any(outcome.crash for outcome in trial.outcomes):
        evidence.stuck = witness.stuck()
    return witness, evidence


def _search(answer: Answer, seeds: Sequence[int], before: Witness) -> Mend | None:
    exercise, guard = catalogue.exercise(answer.name), Guard(seconds=3600)  # The tester has a stricter count.
    wider = (*seeds, FRESH_SEED)
    names = {name: getattr(hearts, name) for name in catalogue.CARD_NAMES}
    questions = [name for name in catalogue.before(answer.name) if name.startswith("is_")]  # One is taken for another.
    names |= {name: catalogue.model(name) for name in (*model_of(exercise).functions, *questions)}
    tester = Tester(exercise, cases(exercise, wider), names | load(answer, Guard(exercise.seconds)) | guard.names())
    return find_mend(
        answer,
        tester,
        len(cases(exercise, seeds)),
        [test for _line, test, _is_true in before.stuck()],
        lambda text: _is_sound(replace(answer, source=text), seeds, before),
        guard,
    )


def _is_sound(mended: Answer, seeds: Sequence[int], before: Witness) -> bool:
    """Whether the checker passes the mended answer, and the edit has not just put a line or a test out of use."""
    exercise, trial = catalogue.exercise(mended.name), run(mended, seeds)
    if trial.crash or trial.borrowed or first_use(mended) or failures(exercise, trial.outcomes, cases(exercise, seeds)):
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
