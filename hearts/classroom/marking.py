"""Marking one submission."""

from collections.abc import Collection
from typing import NamedTuple

from hearts.checker.verdict import Verdict
from hearts.classroom.reading import Work
from hearts.classroom.results import NEAR, Mark, Results, Row
from hearts.classroom.runner import Job, Runner
from hearts.locales import _

MAX_RIVALS = 3  # Other versions of an answer that are tried, only to tell the teacher if one passes.


class Marking(NamedTuple):
    """A submission whose answers are being run."""

    row: Row
    work: Work
    jobs: dict[str, Job]


def start(row: Row, work: Work, names: Collection[str], runner: Runner) -> Marking:
    answers = {name: version.answer for name, version in work.attempts.items() if name in names}
    return Marking(row, work, {name: runner.start(answer, row.page) for name, answer in answers.items()})


def finish(marking: Marking, results: Results, runner: Runner) -> dict[str, Verdict]:
    """Fill in the learner's row, and return the verdicts for their page."""
    row, work, jobs = marking
    row.remarks += work.problems
    if not work.is_readable:
        row.remarks += [] if work.problems else [_("No notebook and no Python code was handed in.")]
        return {}
    if not work.attempts and not work.starters:
        row.remarks.append(_("No exercise was found in this submission. Is it the right file?"))
    verdicts = {name: runner.verdict(jobs[name]) if name in jobs else _absent(name) for name in results.weights}
    for name, verdict in verdicts.items():
        near = verdict.right >= NEAR * verdict.total > 0 and verdict.mistake != "always_the_same"
        another_passes = False
        if name in work.rivals:
            remark, another_passes = _versions(marking, name, verdict, runner)
            row.remarks.append(remark)
            near = near or another_passes
        near = near and verdict.status != "passed"
        reason = "" if not near else "other_version" if another_passes else "situations"
        opened = name in work.opened
        row.marks[name] = Mark(verdict.status, verdict.mistake, verdict.right, verdict.total, near, opened, reason)
    return verdicts


def _absent(name: str) -> Verdict:
    return Verdict(name, "todo", _("No answer to `{name}` was found.").format(name=name))


def _versions(marking: Marking, name: str, verdict: Verdict, runner: Runner) -> tuple[str, bool]:
    chosen, rivals = marking.work.attempts[name], marking.work.rivals[name]
    if chosen.is_saved:
        remark = _("`{name}` has several versions. The saved one counts: {place}.")
    else:
        remark = _("`{name}` has several versions. The last one counts: {place}.")
    remark = remark.format(name=name, place=chosen.place)
    for rival in rivals[-MAX_RIVALS:] if verdict.status != "passed" else ():
        if runner.verdict(runner.start(rival.answer, marking.row.page)).status == "passed":
            return remark + " " + _("Another one passes: {place}.").format(place=rival.place), True
    return remark, False
