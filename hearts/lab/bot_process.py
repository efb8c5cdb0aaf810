"""A bot kept in a process of its own, where it can crash, stall or exit without harming anyone."""

import json
import pickle
from pathlib import Path
from typing import Any

from hearts.cards import Card
from hearts.game import View
from hearts.isolation.child import Child
from hearts.locales import _

HOST = Path(__file__).with_name("bot_host.py")
LOAD_SECONDS = 20  # Importing a large library on a school computer takes a while.
STRIKES = 3
MAX_MEMORY = 3 * 1024**3


class Forfeit(Exception):
    """The bot gave no move. `reason` is one word, the same in every language."""

    def __init__(self, reason: str, detail: str, asked: bool = True) -> None:
        super().__init__(reason, detail, asked)
        self.reason, self.detail, self.asked = reason, detail, asked


class BotProcess:
    """A player whose moves may raise `Forfeit`. A lost process is started again, until the bot is `out`."""

    def __init__(self, setup: tuple[Any, ...], time_limit: float, out: Forfeit | None = None) -> None:
        self.setup = setup  # The arguments of the host's `load`.
        self.time_limit = time_limit
        self.out = out  # Why the bot is no longer asked.
        self.strikes = 0
        self.process: Child | None = None

    def choose_card(self, view: View) -> Card:
        return _card(self._move("choose_card", view))

    def choose_pass(self, view: View) -> list[Card]:
        return [_card(answer) for answer in self._move("choose_pass", view)]

    def stop(self) -> None:
        """End the process, if there is one."""
        if self.process:
            self.process.stop()
        self.process = None

    def _move(self, method: str, view: View) -> Any:
        if self.process is None and self.out is None:
            self._start()
        if self.out:
            raise Forfeit(self.out.reason, self.out.detail, asked=False)
        try:
            return self._ask(self.time_limit, method, view._replace(rules=None))  # type: ignore[arg-type]
        except Forfeit as forfeit:
            self.strikes += self.process is None
            if self.strikes == STRIKES:
                message = _("{detail} After {count} such moves, it was no longer asked.")
                self.out = Forfeit(forfeit.reason, message.format(detail=forfeit.detail, count=STRIKES))
            raise

    def _start(self) -> None:
        self.process = Child(str(HOST), MAX_MEMORY, trusted=True)
        # One pickler for the life of the process: it sends each card and each finished trick only once.
        self.questions = pickle.Pickler(self.process)
        try:
            self._ask(max(LOAD_SECONDS, self.time_limit), "load", *self.setup)
        except Forfeit as forfeit:
            self.stop()
            self.out = Forfeit("load", forfeit.detail)

    def _ask(self, seconds: float, method: str, *arguments: Any) -> Any:
        assert self.process
        self.questions.dump((seconds, method, arguments))
        try:
            line = self.process.reply(seconds)
        except (TimeoutError, MemoryError) as error:
            line = type(error).__name__.encode()
        if not line.startswith(b"["):
            self.stop()
            if line.startswith(b"Timeout"):
                raise Forfeit("stall", _("No answer within {seconds:g} s.").format(seconds=seconds))
            raise Forfeit("exit", _("Its process ended."))
        outcome, answer = json.loads(line)
        if outcome != "ok":
            raise Forfeit(outcome, answer)
        return answer


def _card(answer: Any) -> Card:
    if isinstance(answer, str):
        raise Forfeit("illegal", _("It answered {answer}, which is not a card.").format(answer=answer))
    return Card(*answer)
