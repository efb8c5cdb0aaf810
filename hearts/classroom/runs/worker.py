"""One `host` process, to which the runner gives answers."""

import json
import pickle

from hearts.checker.running import Crash, Trial
from hearts.classroom.errors import CannotGrade
from hearts.classroom.runs import host
from hearts.course.answers import Answer
from hearts.isolation.child import Child
from hearts.locales import _


class Worker(Child):
    def __init__(self, walls: list[str], setup: host.Setup) -> None:
        super().__init__(host.__file__, host.MAX_MEMORY * (2 if setup.forks else 1), walls)
        self.setup, self.is_fit = setup, True
        if self._ask(tuple(setup)) != b"true\n":
            self.stop()
            raise CannotGrade(_("Python cannot be started to run the answers. `hearts doctor` may say why."))

    def run(self, answer: Answer) -> Trial:
        """What the answer did. Afterwards, `is_fit` says whether this worker may be given another."""
        self.is_fit = False
        if (ready := self._ask(answer.name)) != b"true\n":
            message = _("The exercise `{name}` cannot be prepared. {error}")
            raise CannotGrade(message.format(name=answer.name, error=ready.decode(errors="replace")[:500].strip()))
        try:
            reply = self._ask(answer) and self.reply(self.setup.seconds(answer.name) + 1)
            self.is_fit = reply.startswith(b"1") and reply.endswith(b"\n")
            return Trial.from_json(json.loads(reply[1:]))
        except (ValueError, TimeoutError, RecursionError, MemoryError) as error:
            return Trial(Crash("MemoryError" if isinstance(error, MemoryError) else "killed"))

    def _ask(self, question: object) -> bytes:
        self.write(pickle.dumps(question))
        try:
            return self.reply(host.LOAD_SECONDS)
        except TimeoutError:
            return b""
