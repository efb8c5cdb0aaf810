"""What serves inside the sandbox. Each method is a question that a `Worker` asks, and returns plain data.

A process is started for each learner, so what only some questions need is imported by those.
"""

import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import hearts
from hearts.coach.checker import desk
from hearts.coach.checker.guard import borrowed
from hearts.coach.checker.question import Question, Script


class Host:
    """Runs answers. It is never told a right result, so an answer that takes it over can only say its own."""

    question: Question

    def is_ready(self) -> bool:
        return True

    def compiled(self) -> dict[str, str]:
        """The modules that it has imported, as .pyc files in hexadecimal, by their path."""
        import py_compile
        from pathlib import Path

        sources = [str(module.__file__) for name, module in sys.modules.items() if name.split(".")[0] == "hearts"]
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        paths = [Path(str(py_compile.compile(source, invalidation_mode=mode))) for source in sources]
        return {path.relative_to(sys.path[0]).as_posix(): path.read_bytes().hex() for path in paths}

    def prepare(self, parcel: bytes, imports: list[tuple[str, list[str]]]) -> str:
        """Take a question, and say what went wrong, if anything. Loading libraries is not the learner's slowness."""
        try:
            question, lent = pickle.loads(parcel)
        except Exception as error:
            return f"{type(error).__name__}: {error}"

        def lend(name: str) -> Any:
            return lent.get(name, borrowed) if name in question.exercises else getattr(hearts, name)

        self.question = question._replace(lend=lend)
        for module, names in imports:
            with suppress(BaseException):  # The run itself will report it.
                __import__(module, fromlist=names)
        return ""

    def run(self, script: Script) -> list[Any]:
        return desk.run(self.question, script).to_json()

    def attempts(self, script: Script, numbers: Sequence[int]) -> list[Any]:
        return [outcome.to_json() for outcome in desk.attempts(self.question, script, numbers)]

    def watch(self, script: Script, plan: desk.Watch) -> list[Any]:
        _witness, evidence = desk.watch(self.question, script, plan)
        return evidence.to_json()


class Mender(Host):
    """Searches for the edit that mends an answer. That takes the whole kit, so no status may rest on what it says."""

    def add_exercises(self, files: list[str]) -> None:
        from pathlib import Path

        from hearts.coach.course.catalogue import OURS

        self.catalogue = OURS.plus(*(Path(hearts.__file__).parents[1] / file for file in files))

    def mend(self, name: str, source: str, modules: tuple[tuple[str, str], ...], seeds: tuple[int, ...]) -> list[Any]:
        from hearts.coach.checker.examining import examine
        from hearts.coach.course.answers import Answer

        trial = examine(Answer(name, source, "", modules, self.catalogue), seeds, search=True)
        return [trial.mend, trial.evidence.to_json()]
