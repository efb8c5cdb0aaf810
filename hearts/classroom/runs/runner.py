"""Verdicts on other people's code: it runs in a sandbox, and is judged in this process."""

import builtins
import hashlib
import os
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from hearts._support.isolation import sandbox
from hearts._support.locales import _
from hearts.classroom.cannot import CannotGrade
from hearts.classroom.runs import parcel
from hearts.classroom.runs.worker import Worker
from hearts.coach.checker.examining import may_be_mended
from hearts.coach.checker.running import cases
from hearts.coach.checker.trial import Crash, Halt, Trial
from hearts.coach.checker.verdict import Verdict, as_text, judge
from hearts.coach.course.answers import Answer, the_model
from hearts.coach.course.catalogue import Catalogue
from hearts.coach.course.reach import could_read_code, is_tame, way_inside
from hearts.coach.course.values import plain

FEW_NUMBERS = re.compile(r"True|False|None|[-0-9.,()\[\] ]{1,24}")  # A result that has no room for a model answer.
REMEMBERED = 64  # Identical submissions are run once.


class Job(NamedTuple):
    """An answer on its way to a verdict, with those that share its process."""

    answer: Answer
    trials: Future[dict[Answer, Trial]]


class Runner:
    """Use it in a `with` block. `hidden` are paths that the sandbox must not show, wherever they stand.

    With `search`, a failing answer gets a search for a mend. `trust` and `is_own` are those of `sandbox.choose`.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        seeds: tuple[int, ...],
        hidden: Sequence[Path] = (),
        search: bool = False,
        trust: bool = False,
        is_own: bool = False,
    ) -> None:
        extras = [catalogue.entries[name].path for name in catalogue.teachers]
        try:
            self.sandbox = sandbox.choose(trust, [*hidden, *extras], is_own)
        except sandbox.NoSandbox as error:
            raise CannotGrade(str(error)) from error
        self.catalogue, self.seeds, self.search = catalogue, seeds, search
        places = min(os.cpu_count() or 1, self.sandbox.at_once)
        self.turns, self.threads = _Turns(places), ThreadPoolExecutor(places)
        self.workers: set[Worker] = set()
        self.closed = False
        self.submit = lru_cache(REMEMBERED)(self._submit)
        self.models: dict[str, Job] = {}
        self.model_fault = cache(self._model_fault)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.closed = True
        self.threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self.workers):
            worker.kill()
        self.threads.shutdown()

    def start(self, answers: Iterable[Answer]) -> dict[str, Job]:
        """Have the answers of one submission run, without waiting. Its tame ones share a process, to save time."""
        answers, order = list(answers), list(self.catalogue)
        companies: dict[object, list[Answer]] = {}
        coded = [answer for answer in answers if not answer.in_words]
        for answer in sorted(coded, key=lambda answer: order.index(answer.name)):  # None meets a later one's model.
            cases(answer.exercise, self.seeds)  # Drawn here, so that two threads do not both draw.
            for name in parcel.lent_to(answer):
                self.catalogue.exercise(name)
            shared = parcel.kit_for(answer), parcel.holds_a_secret(answer, self.seeds)
            companies.setdefault(shared if is_tame(answer) else answer, []).append(answer)
        jobs = {answer: Job(answer, self.submit(*company)) for company in companies.values() for answer in company}
        return {answer.name: jobs.get(answer) or Job(answer, Future()) for answer in answers}

    def check(self, answer: Answer) -> Verdict:
        return self.verdict(self.start([answer])[answer.name])

    def verdict(self, job: Job) -> Verdict:
        """Wait for an answer, and judge the values that it returned."""
        if job.answer.in_words:  # It is only read.
            return judge(job.answer, Trial())
        verdict, name, crash = self._judge(job), job.answer.name, job.trials.result()[job.answer].crash
        may_be_the_sandbox = bool(crash and crash.kind == Halt.KILLED) or not self.sandbox.is_our_python
        company = tuple(answer.name for answer in job.trials.result())
        if verdict.status in ("failed", "error") and may_be_the_sandbox and (fault := self.model_fault(name, company)):
            return judge(job.answer, Trial(Crash(Halt.NOT_RUN, fault.error)), self.seeds)
        is_for_a_page = not self.search or could_read_code(job.answer)
        could_tell = is_for_a_page and parcel.holds_a_secret(job.answer, self.seeds)
        return _without_its_words(verdict, bool(way_inside(job.answer))) if could_tell else verdict

    def lacks_recursion(self, verdict: Verdict) -> bool:
        """Whether loops are forbidden, and the model was seen to call itself, unlike this answer."""
        model = self.models.get(verdict.name)
        return model is not None and model.trials.result()[model.answer].recurses and not verdict.recurses

    def try_models(self, names: Sequence[str]) -> None:
        """Refuse an exercise that its own model answer fails, before anyone is marked on it."""
        for name in [name for name in names if not self.catalogue.in_words(name)]:
            exercise = self.catalogue.exercise(name)
            once, again = cases(exercise, self.seeds), cases.__wrapped__(exercise, self.seeds)
            # Equal sets may be written in two orders, and `nan` equals nothing.
            is_steady = plain(once) == plain(again) or repr(plain(once)) == repr(plain(again))
            fault = self.model_fault(name)
            if fault and fault.status == "borrowed":
                message = _(
                    "The cases or the `observe` of `{name}` use its model answer, which learners' code must not be "
                    "given. Let `observe` return what the answer does: the kit compares that with the model by itself."
                )
                raise CannotGrade(message.format(name=name))
            if not is_steady or (fault and self.sandbox.is_our_python):
                message = _(
                    "The model answer of `{name}` does not pass. Its cases must be the same each time: "
                    "draw them from `chance` alone."
                )
                raise CannotGrade(f"{message.format(name=name)}\n{fault.message if fault else ''}".strip())

    def _model_fault(self, name: str, company: tuple[str, ...] = ()) -> Verdict | None:
        """The verdict on the model answer, if it does not pass in this sandbox. One process tries its company's too."""
        if name not in self.models:
            self.models |= self.start(the_model(one, self.catalogue) for one in {name, *company} - self.models.keys())
        job = self.models[name]
        verdict, crash = self._judge(job), job.trials.result()[job.answer].crash
        verdict.error = verdict.error or (crash.detail if crash else "")
        # A teacher may use what they forbid, and need not follow their own skeleton.
        is_fine = verdict.status == "passed" or verdict.mistake in ("forbidden", "skeleton_changed")
        return None if is_fine else verdict

    def _judge(self, job: Job) -> Verdict:
        trial = job.trials.result()[job.answer]
        try:
            verdict = judge(job.answer, trial, self.seeds)
            if verdict.status == "passed":
                return replace(verdict, recurses=trial.recurses)
            return replace(verdict, behaviour=_behaviour(trial))
        except Exception:  # An answer can forge its trial, and fill it with anything.
            return judge(job.answer, Trial(Crash(Halt.KILLED)), self.seeds)

    def _submit(self, *company: Answer) -> Future[dict[Answer, Trial]]:
        return self.threads.submit(copy_context().run, self._run_together, company)  # It speaks our language.

    def _run_together(self, company: tuple[Answer, ...]) -> dict[Answer, Trial]:
        # A process that holds a teacher's model could signal it to a neighbour, by locks on the files that both see.
        trials = self._run(company, alone=parcel.holds_a_secret(company[0], self.seeds))
        for answer, trial in trials.items():
            crashes = [trial.crash, *(outcome.crash for outcome in trial.outcomes[-1:])]
            if any(crash and crash.kind in (Halt.SLOW, Halt.KILLED) for crash in crashes):
                trials |= self._run([answer], alone=True)  # Others may have taken the memory, or the processor.
        return trials

    def _run(self, company: Sequence[Answer], alone: bool) -> dict[Answer, Trial]:
        worker = Worker(self.sandbox, parcel.kit_for(company[0]), self.seeds)
        with self.turns.take(alone):
            self.workers.add(worker)
            worker.is_killed = self.closed
            try:
                trials = {answer: worker.examine(answer) for answer in company}
                if self.search:
                    failing = {one: run for one, run in trials.items() if may_be_mended(one, run, self.seeds)}
                    worker.add_mends(failing, self.catalogue)
                return trials
            finally:
                worker.stop()
                self.workers.remove(worker)


def _behaviour(trial: Trial) -> str:
    """The same for two answers that did the same on every case. Empty where a crash hides what they would do."""
    if not trial.outcomes or trial.forbidden or any(outcome.crash for outcome in trial.outcomes):
        return ""
    return hashlib.sha256(ascii(trial.outcomes).encode()).hexdigest()[:16]


def _without_its_words(verdict: Verdict, pries: bool) -> Verdict:
    """What the answer returned, printed or raised could be the teacher's model for an earlier question."""
    if verdict.mistake == "not_run" or (verdict.case is None and verdict.status != "error"):
        return verdict
    kind, results = verdict.error.partition(":")[0], dict(verdict.results)
    got = as_text(results.get(_("Your result"), 0))
    if is_free := pries or not FEW_NUMBERS.fullmatch(got):  # A few digits on each question would add up.
        results.pop(_("Your result"), None)
    return replace(
        verdict,
        headline=_("Not yet: `{name}` falls short.").format(name=verdict.name),
        results=results,
        error=kind if hasattr(builtins, kind) else "",
        for_the_teacher=got if is_free and _("Your result") in verdict.results else verdict.error[:400],
        advice="",
        printed="",
        pointer="",
        edit="",
        mended=None,
    )


class _Turns:
    """Lets several threads work at once, or one alone."""

    def __init__(self, places: int) -> None:
        self.places, self.free, self.queue = places, threading.Semaphore(places), threading.Lock()

    @contextmanager
    def take(self, alone: bool = False) -> Iterator[None]:
        count = self.places if alone else 1
        with self.queue:
            for _place in range(count):
                self.free.acquire()
        try:
            yield
        finally:
            self.free.release(count)
