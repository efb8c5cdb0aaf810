"""One `host` process, to which the runner gives answers."""

import json
import pickle
from collections.abc import Sequence
from pathlib import Path

from hearts.checker.running import Crash, Trial
from hearts.classroom import host
from hearts.classroom.errors import CannotGrade
from hearts.course.answers import Answer
from hearts.isolation.child import Child
from hearts.locales import _

LOAD_SECONDS = 120  # Importing a large library on a school computer takes a while.
GRACE_SECONDS = 5  # The host stops an answer on time. This is for a host that cannot even do that.


class Worker(Child):
    """With `forks`, the host gives each answer a process of its own."""

    def __init__(self, walls: list[str], forks: bool, seeds: tuple[int, ...], extras: Sequence[Path]) -> None:
        super().__init__(host.__file__, host.MAX_MEMORY * (2 if forks else 1), walls)
        self.seeds, self.is_fit = seeds, True
        if self._ask((forks, seeds, list(extras)), LOAD_SECONDS) != b"true\n":
            self.stop()
            raise CannotGrade(_("Python cannot be started to run the answers. `hearts doctor` may say why."))

    def run(self, answer: Answer) -> Trial:
        """What the answer did. Afterwards, `is_fit` says whether this worker may be given another."""
        self.is_fit = False
        if (ready := self._ask(answer.name, LOAD_SECONDS)) != b"true\n":
            message = _("The exercise `{name}` cannot be prepared. {error}")
            raise CannotGrade(message.format(name=answer.name, error=ready.decode(errors="replace")[:500].strip()))
        try:
            reply = self._ask(answer, 2 * host.processor_seconds(answer.name, self.seeds) + GRACE_SECONDS)
            self.is_fit = reply.startswith(b"1") and reply.endswith(b"\n")
            return Trial.from_json(json.loads(reply[1:]))
        except (ValueError, RecursionError, MemoryError) as error:
            return Trial(Crash("MemoryError" if isinstance(error, MemoryError) else "killed"))

    def _ask(self, question: object, seconds: float) -> bytes:
        self.write(pickle.dumps(question))
        try:
            return self.reply(seconds)
        except TimeoutError:
            return b""
