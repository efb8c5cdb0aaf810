"""The table of a lesson, which plays by the learner's saved rules."""

import sys
import time
import traceback
from types import FrameType
from typing import Any

from hearts import bots, table
from hearts.cards import Card
from hearts.checker.guard import Guard, Stop
from hearts.coach.referee import Referee
from hearts.course.exercise import Case, Exercise
from hearts.game import Rules, View, house_rules
from hearts.game.ruleset import DEFAULT_OPTIONS
from hearts.locales import _
from hearts.table.autosave import FOLDER
from hearts.table.seats import BotFailure
from hearts.workspace.folder import Workspace, WorkspaceError
from hearts.workspace.saved_answers import NotYet

BOT_SECONDS = 5.0  # For one move.
SHOWN_ON_A_TABLE = ("opening_player", "trick_winner", "follow_suit", "first_trick_cards", "lead_cards", "legal_cards")


def play(workspace: Workspace, rules: Rules = Rules(), opponents: Any = "careful", **options: Any) -> table.Table:
    """Take the options of `hearts.table.play`; with `hands=`, those of `hearts.table.position`; and house rules."""
    house = {name: options.pop(name) for name in DEFAULT_OPTIONS if name in options}
    try:
        referee = Referee(workspace, house_rules(rules, **house), answers=options.pop("answers", True))
    except WorkspaceError as error:
        raise NotYet(str(error)) from None
    three = opponents if isinstance(opponents, list | tuple) else [opponents] * 3
    options |= {"rules": referee, "opponents": [bot if isinstance(bot, str) else GuardedBot(bot) for bot in three]}
    if options.get("save", True) is True:
        options["save"] = workspace.folder / FOLDER
    return table.position(**options) if "hands" in options else table.play(**options)


def can_show(exercise: Exercise) -> bool:
    return exercise.name in SHOWN_ON_A_TABLE


def show_case(workspace: Workspace, exercise: Exercise, case: Case) -> table.Table | None:
    """A failing case as a position, with the kit's rules around the learner's, as in the check."""
    if not can_show(exercise):
        return None
    given = dict(zip(exercise.parameters, case, strict=True))
    if exercise.name == "opening_player":
        setting = {"hands": given["hands"], "first_trick": True}
    elif exercise.name == "trick_winner":  # The last card is still to play.
        trick, leader = given["trick"], given["leader"]
        hands: list[list[Card]] = [trick[3:] if seat == (leader + 3) % 4 else [] for seat in range(4)]
        setting = {"hands": hands, "trick": trick[:3], "leader": leader, "size": 1}
    else:
        trick = given.get("trick", [])
        first_trick = given.get("first_trick", exercise.name == "first_trick_cards")
        setting = {"hands": [given["hand"]], "trick": trick, "leader": -len(trick) % 4, "first_trick": first_trick}
        setting["broken"] = given.get("broken", False if first_trick else None)
    referee = Referee(workspace, only=exercise.name, answers=False)
    return table.position(**setting, rules=referee, by_hand=range(4), open_hands=True, seed=0)


class GuardedBot:
    """A learner's bot, stopped if it runs away. With no source for the guard to rewrite, a tracer watches the clock."""

    def __init__(self, player: Any) -> None:
        self.__name__ = getattr(player, "__name__", type(player).__name__)
        self._player = player if isinstance(player, type) else bots.as_player(player)
        self._guard = Guard(BOT_SECONDS)
        self._stalled = self._watching = False

    def choose_pass(self, view: View) -> list[Card]:
        cards: list[Card] = self._ask(lambda player: list(player.choose_pass(view)))
        return cards

    def choose_card(self, view: View) -> Card:
        card: Card = self._ask(lambda player: player.choose_card(view))
        return card

    def _ask(self, question: Any) -> Any:
        if not self._stalled:  # Once is enough: nobody should wait for it at every card.
            try:
                return self._guard.call(self._traced, question)
            except NotYet as error:  # An exercise, which has its own guard. The first line quotes its code.
                raise BotFailure(str(error).split("\n")[0]) from None
            except Exception as error:
                line = traceback.extract_tb(error.__traceback__)[-1].lineno
                raise BotFailure(_("{error} at line {line}").format(error=type(error).__name__, line=line)) from None
            except Stop as stop:
                if str(stop) in ("input", "exit"):
                    raise BotFailure(f"{stop}()") from None
                self._stalled = True
        raise BotFailure(_("it did not stop"))

    def _traced(self, question: Any) -> Any:
        usual, self._deadline = sys.gettrace(), time.monotonic() + BOT_SECONDS
        self._watching = True
        sys.settrace(self._trace)
        try:
            self._player = bots.as_player(self._player)
            return question(self._player)
        finally:
            self._watching = False
            sys.settrace(usual)

    def _trace(self, frame: FrameType, event: str, _argument: Any) -> Any:
        if frame.f_globals.get("__name__", "").startswith(("hearts.", "numpy", "pandas")):
            return None  # These do not run away, and would be slowed down.
        if event == "line" and time.monotonic() > self._deadline:
            raise _TimeUp(self, frame)
        return self._trace

    def resume_tracing(self, frame: FrameType | None) -> None:
        while self._watching and frame and frame.f_globals is not globals():
            sys.settrace(self._trace)
            frame.f_trace, frame = self._trace, frame.f_back


class _TimeUp(Stop):
    """Python stops tracing when a tracer raises. If a bare `except:` swallows this, its disposal starts it again."""

    def __init__(self, bot: GuardedBot, frame: FrameType) -> None:
        super().__init__("slow")
        self.bot, self.frame = bot, frame

    def __del__(self) -> None:
        self.bot.resume_tracing(self.frame)
