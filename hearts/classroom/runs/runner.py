"""Verdicts on other people's code: it runs in limited processes, and is judged in this one."""

import ast
import os
import re
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from hearts.checker.running import Crash, Halt, Trial, cases
from hearts.checker.verdict import Verdict, judge
from hearts.classroom.errors import CannotGrade
from hearts.classroom.runs.host import Setup
from hearts.classroom.runs.worker import Worker
from hearts.course import catalogue
from hearts.course.answers import Answer, model_answer
from hearts.isolation import sandbox
from hearts.locales import _

WORKERS = min(os.cpu_count() or 1, 4)  # Each may be made to fill its share of memory.
FORKS = sys.platform == "linux"  # Windows cannot fork, and on macOS it is not safe.
REMEMBERED = 256  # Identical answers are common, and are run once.
WAY_OUT = re.compile(r"__|(_|gi_|cr_|ag_|tb_|f_)\w|(eval|exec|open|vars|globals|locals|breakpoint|help|\w+attr)$")


@dataclass
class Job:
    """An answer on its way to a verdict."""

    answer: Answer
    trial: Future[Trial] | None
    verdict: Verdict | None = None


class Runner:
    """Use it in a `with` block. `hidden` are paths that the sandbox must not show, wherever they stand."""

    def __init__(
        self, seeds: tuple[int, ...], hidden: Sequence[Path] = (), workers: int = WORKERS, search: bool = False
    ) -> None:
        self.seeds = seeds
        extras = [catalogue.entries()[name].path for name in catalogue.names(catalogue.EXTRA)]
        self.walls = sandbox.walls(extras, hidden)
        self.setup = Setup(FORKS, seeds, search, extras)
        self.turns = _Turns(workers)
        self.threads = ThreadPoolExecutor(workers)
        self.jobs: OrderedDict[Answer, Job] = OrderedDict()
        self.workers: dict[int, tuple[Worker, object]] = {}  # For each thread, with the submission that it last served.
        self.closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.closed = True
        self.threads.shutdown(wait=False, cancel_futures=True)
        for worker, _submission in list(self.workers.values()):
            worker.kill()  # Wakes a thread that waits for it.
        self.threads.shutdown()
        for worker, _submission in self.workers.values():
            worker.stop()

    @property
    def is_sandboxed(self) -> bool:
        return bool(self.walls)

    def start(self, answer: Answer, submission: object = None) -> Job:
        """Have an answer run, without waiting for it. Answers of different submissions never share a process."""
        if answer not in self.jobs:
            catalogue.exercise(answer.name)  # Loaded here, so that two threads do not both load it.
            self.jobs[answer] = Job(answer, self.threads.submit(self._run, answer, submission))
        self.jobs.move_to_end(answer)
        if len(self.jobs) > REMEMBERED:
            self.jobs.popitem(last=False)
        return self.jobs[answer]

    def verdict(self, job: Job) -> Verdict:
        """Wait for an answer, and judge the values that it returned."""
        if job.trial:
            cases(catalogue.exercise(job.answer.name), self.seeds)  # While the answer runs.
            trial, job.trial = job.trial.result(), None
            try:
                job.verdict = judge(job.answer, trial, self.seeds)
            except Exception:  # An answer can forge its trial, and fill it with anything.
                job.verdict = judge(job.answer, Trial(Crash(Halt.KILLED)), self.seeds)
        assert job.verdict
        return replace(job.verdict, notes=list(job.verdict.notes))

    def try_models(self, names: Sequence[str]) -> None:
        """Refuse an exercise that its own model answer fails, before anyone is marked on it."""
        for job in [self.start(Answer(name, model_answer(name))) for name in names]:
            verdict = self.verdict(job)
            if verdict.status != "passed" and verdict.mistake != "forbidden":  # A teacher may use what they forbid.
                message = _(
                    "The model answer of `{name}` does not pass. Its cases must be the same each time: "
                    "draw them from `chance` alone."
                )
                raise CannotGrade(f"{message.format(name=verdict.name)}\n{verdict.message}")

    def _run(self, answer: Answer, submission: object) -> Trial:
        with self.turns.take():
            trial = self._run_once(answer, submission)
        crashes = [trial.crash, *(outcome.crash for outcome in trial.outcomes[-1:])]
        if any(crash and crash.kind in (Halt.SLOW, Halt.KILLED) for crash in crashes) and not self.closed:
            with self.turns.take(alone=True):  # The others may have taken the memory, or slowed the processor.
                return self._run_once(answer, submission)
        return trial

    def _run_once(self, answer: Answer, submission: object) -> Trial:
        # Without fork, a new process takes a while to start, so the tame answers of one submission share theirs.
        company = None if FORKS else (submission,) if _is_tame(answer) else object()
        worker, served = self.workers.get(threading.get_ident(), (None, None))
        if worker is None or not worker.is_fit or served != company:
            if worker:
                worker.stop()
            worker = Worker(self.walls, self.setup)
            self.workers[threading.get_ident()] = worker, company
        return Trial(Crash(Halt.KILLED)) if self.closed else worker.run(answer)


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


def _is_tame(answer: Answer) -> bool:
    """Whether the code shows no way to change what outlives it: it imports nothing, and sets no attribute."""
    return not any(_reaches_out(node) for statement in answer.statements() for node in ast.walk(statement.node))


def _reaches_out(node: ast.AST) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.MatchClass() | ast.Attribute(ctx=ast.Store() | ast.Del()):
            return True
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return bool(WAY_OUT.match(name))
    return False
