"""Verdicts on other people's code: it runs in limited processes, and is judged in this one."""

import ast
import os
import re
import sys
import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from hearts.checker.running import Crash, Trial, cases
from hearts.checker.verdict import Verdict, judge
from hearts.classroom.errors import CannotGrade
from hearts.classroom.worker import Worker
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

    def __init__(self, seeds: tuple[int, ...], hidden: Sequence[Path] = (), workers: int = WORKERS) -> None:
        self.seeds = seeds
        self.extras = [catalogue.entries()[name].path for name in catalogue.names(catalogue.EXTRA)]
        self.walls = sandbox.command(self.extras, hidden)
        self.threads = ThreadPoolExecutor(workers)
        self.jobs: OrderedDict[tuple[str, str], Job] = OrderedDict()
        self.workers: dict[int, tuple[Worker, object]] = {}  # For each thread, with the submission that it last served.
        self.closed = False

    def __enter__(self) -> Self:
        try:
            self.threads.submit(self._try_the_walls).result()
        except BaseException:
            self.__exit__()
            raise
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
        key = (answer.name, answer.source)
        if key not in self.jobs:
            catalogue.exercise(answer.name)  # Loaded here, so that two threads do not both load it.
            self.jobs[key] = Job(answer, self.threads.submit(self._run, answer, submission))
        self.jobs.move_to_end(key)
        if len(self.jobs) > REMEMBERED:
            self.jobs.popitem(last=False)
        return self.jobs[key]

    def verdict(self, job: Job) -> Verdict:
        """Wait for an answer, and judge the values that it returned."""
        if job.trial:
            cases(catalogue.exercise(job.answer.name), self.seeds)  # While the answer runs.
            trial, job.trial = job.trial.result(), None
            try:
                job.verdict = judge(job.answer, trial, self.seeds)
            except Exception:  # An answer can forge its trial, and fill it with anything.
                job.verdict = judge(job.answer, Trial(Crash("killed")), self.seeds)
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

    def _try_the_walls(self) -> None:
        """Bubblewrap may be installed and yet forbidden, as it is in many containers."""
        if self.walls:
            try:
                self.workers[threading.get_ident()] = Worker(self.walls, FORKS, self.seeds, self.extras), None
            except (CannotGrade, OSError):
                self.walls = []

    def _run(self, answer: Answer, submission: object) -> Trial:
        # Without fork, a new process takes a while to start, so the tame answers of one submission share theirs.
        company = None if FORKS else (submission,) if _is_tame(answer) else object()
        worker, served = self.workers.get(threading.get_ident(), (None, None))
        if worker is None or not worker.is_fit or served != company:
            if worker:
                worker.stop()
            worker = Worker(self.walls, FORKS, self.seeds, self.extras)
            self.workers[threading.get_ident()] = worker, company
        return Trial(Crash("killed")) if self.closed else worker.run(answer)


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
