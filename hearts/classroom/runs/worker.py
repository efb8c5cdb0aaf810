"""Runs answers as `Runs` does, but in a sandbox. What comes back may be forged, and is read as such."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hearts._support.isolation import kit_files
from hearts._support.isolation.child import Child
from hearts._support.isolation.kit_files import Files
from hearts._support.isolation.sandbox import Sandbox
from hearts._support.locales import _
from hearts.classroom.cannot import CannotGrade
from hearts.classroom.runs import parcel
from hearts.classroom.runs.host import Host, Mender
from hearts.coach.checker.desk import Watch
from hearts.coach.checker.evidence import Evidence
from hearts.coach.checker.examining import examine_by
from hearts.coach.checker.mending.mend import Mend
from hearts.coach.checker.running import Runs, script_of
from hearts.coach.checker.trial import Crash, Halt, Outcome, Trial
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import Catalogue
from hearts.coach.course.helper_modules import imports
from hearts.coach.course.reach import is_tame, way_inside

MAX_MEMORY = 1024**3
LOAD_SECONDS = 120  # Importing a large library on a school computer takes a while.
SEARCH_SECONDS = 4
COMPILED: dict[object, Files] = {}  # By sandbox and kit.


class NotAsked(Exception):
    """The question could not be packed, or not unpacked in the sandbox. Its arguments are those of a `Crash`."""


class Worker(Runs):
    """One process at a time, which has this kit. It is replaced as soon as it fails to reply."""

    def __init__(self, sandbox: Sandbox, kit: parcel.Kit, seeds: tuple[int, ...]) -> None:
        super().__init__(seeds)
        self.sandbox, self.kit = sandbox, kit
        self.child: Child | None = None
        self.parcel = b""  # The one that the child holds.
        self.risks: object = None  # Those of the answer that is being examined.
        self.is_killed = False

    def examine(self, answer: Answer) -> Trial:
        self.risks = self._risks(answer)
        try:
            return examine_by(self, answer)
        except CannotGrade:
            raise
        except NotAsked as error:
            return Trial(Crash(*error.args))
        except Exception as error:  # It ended, took too much, or sent something that is no trial.
            self.stop()
            return Trial(Crash("MemoryError" if isinstance(error, MemoryError) else Halt.KILLED))

    def run_readable(self, answer: Answer) -> Trial:
        trial = Trial.from_json(self._try(answer, "run"))
        if trial.crash and trial.crash.kind == Halt.NOT_RUN:
            raise ValueError("Only we may say that.")
        return trial

    def attempts(self, answer: Answer, numbers: Sequence[int]) -> list[Outcome]:
        """The coach also tries corrections. One that could reach further than the answer has a process to itself."""
        if self._risks(answer) == self.risks:
            return self._attempts(answer, numbers)
        if way_inside(answer):
            return []
        self.stop()
        try:
            return self._attempts(answer, numbers)
        finally:
            self.stop()

    def watch(self, answer: Answer, plan: Watch) -> Evidence:
        return _about(answer, Evidence.from_json(self._try(answer, "watch", plan)))

    def add_mends(self, trials: dict[Answer, Trial], catalogue: Catalogue) -> None:
        """Search for the edits that mend these answers, in another process, which has the model answers."""
        self.stop()
        paths = [catalogue.entries[name].path for name in catalogue.teachers]
        teachers = {f"teacher/{number}/{path.name}": path.read_bytes() for number, path in enumerate(paths)}
        for answer, trial in trials.items():
            with suppress(Exception):  # The verdict stands, and only says less.
                if not self.child:
                    self._start(kit_files.whole("en") | parcel.NO_CLASSROOM | teachers, Mender)
                    self._ask(LOAD_SECONDS, "add_exercises", list(teachers))
                seconds = 2 * self._seconds(answer) + SEARCH_SECONDS
                mend, evidence = self._ask(seconds, "mend", answer.name, answer.written, answer.modules, self.seeds)
                if mend:
                    trial.mend, trial.evidence = Mend.from_json(mend), _about(answer, Evidence.from_json(evidence))

    def kill(self) -> None:
        """From another thread: wake the one that waits for the child, and start no other."""
        self.is_killed = True
        if child := self.child:
            child.kill()

    def stop(self) -> None:
        if self.child:
            self.child.stop()
        self.child, self.parcel = None, b""

    def _risks(self, answer: Answer) -> tuple[bool, ...]:
        """What decides who shares its process, and what its page may show."""
        return is_tame(answer), bool(way_inside(answer)), parcel.holds_a_secret(answer, tuple(self.seeds))

    def _attempts(self, answer: Answer, numbers: Sequence[int]) -> list[Outcome]:
        return self.settled(answer, list(map(Outcome.from_json, self._try(answer, "attempts", numbers))), numbers)

    def _seconds(self, answer: Answer) -> float:
        """More than the guard allows, so that the guard, which knows the line, speaks first."""
        return answer.exercise.seconds * (len(self.seeds) + 2) + 1

    def _try(self, answer: Answer, method: str, *arguments: Any) -> Any:
        packed = self._pack(answer)
        if not self.child:
            self._start_host()
        if packed is not self.parcel:
            self.parcel = b""
            if problem := self._ask(LOAD_SECONDS, "prepare", packed, _libraries(answer)):
                raise NotAsked(Halt.KILLED, str(problem)[:300])
            self.parcel = packed
        return self._ask(self._seconds(answer), method, script_of(answer), *arguments)

    def _pack(self, answer: Answer) -> bytes:
        try:
            return parcel.pack(answer, tuple(self.seeds), self.kit)
        except Exception as error:
            raise NotAsked(Halt.NOT_RUN, f"{type(error).__name__}: {error}") from error

    def _start_host(self) -> None:
        """Compiling the kit is much of a process's work. The first does it for all, before it has seen an answer."""
        key = self.sandbox.name, self.kit
        self._start(parcel.files_of(self.kit) | COMPILED.get(key, {}), Host)
        if key not in COMPILED:
            COMPILED[key] = {path: bytes.fromhex(text) for path, text in self._ask(LOAD_SECONDS, "compiled").items()}

    def _start(self, files: Files, host: type) -> None:
        if self.is_killed:
            raise InterruptedError
        self.child = Child(self.sandbox, files, host, MAX_MEMORY)
        try:
            self._ask(LOAD_SECONDS, "is_ready")
        except Exception:
            raise CannotGrade(_("Python cannot be started to run the answers. `hearts doctor` may say why.")) from None

    def _ask(self, seconds: float, method: str, *arguments: Any) -> Any:
        assert self.child
        try:
            return self.child.ask(seconds, method, *arguments)
        except Exception:
            self.stop()
            raise


def _libraries(answer: Answer) -> list[tuple[str, list[str]]]:
    own = {"my_hearts", *(name.partition(".")[0] for name, _text in answer.modules)}
    texts = (answer.code, *dict(answer.modules).values()) if "import" in answer.source else ()
    return [(module, names) for text in texts for module, names in imports(text) if module.split(".")[0] not in own]


def _about(answer: Answer, evidence: Evidence) -> Evidence:
    """The advice quotes these tests, so they must be the answer's own."""
    evidence.stuck = [stuck for stuck in evidence.stuck if stuck[1] in answer.source]
    return evidence
