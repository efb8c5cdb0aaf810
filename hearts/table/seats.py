"""Who sits where: the people, the bots, and their names."""

from collections.abc import Iterable, Sequence
from typing import Any

from hearts import bots
from hearts.cards import Card
from hearts.game import View
from hearts.game.round import SEATS
from hearts.locales import N_, _

COMPASS = (N_("South"), N_("West"), N_("North"), N_("East"))
BOT_TITLES = {"random": N_("random bot"), "careful": N_("careful bot"), "expert": N_("expert bot")}
STAND_IN = bots.make("careful")


class BotFailure(Exception):
    """A bot's failure, in words that give none of its cards away."""


class Seats:
    """The four players. `kinds` holds, for each seat, a bot's name or a player given as code."""

    def __init__(self, opponents: Any, by_hand: Iterable[int], names: Sequence[str] | None) -> None:
        three = list(opponents) if isinstance(opponents, list | tuple) else [opponents] * 3
        if len(three) != 3:
            raise ValueError(_("Give one opponent or three, not {count}.").format(count=len(three)))
        self.kinds = ["careful", *three]
        self.by_hand = sorted(set(by_hand))
        for seat in self.by_hand:
            if seat not in SEATS:
                raise ValueError(_("There is no seat {seat!r}: seats are 0, 1, 2 and 3.").format(seat=seat))
        if names is not None and (isinstance(names, str) or len(names) != 4):
            raise ValueError(_("Give four names, one for each seat, not {names!r}.").format(names=names))
        self.you = self.by_hand[0] if len(self.by_hand) == 1 and names is None else None
        self.names = [_("You") if seat == self.you else _(COMPASS[seat]) for seat in SEATS]
        if names is not None:
            self.names = [str(name) for name in names]
        self.complaint = ""  # About a bot that failed.
        self.sit_down(0)

    def sit_down(self, seed: int) -> None:
        """Make the bots afresh, so that the same seed gives the same game."""
        self._bots = [
            bots.make(kind, abs(seed) * 4 + seat) if isinstance(kind, str) else bots.as_player(kind)
            for seat, kind in enumerate(self.kinds)
        ]

    def bot_names(self) -> list[str | None]:
        """The seats held by the kit's bots: the others cannot be written in a file."""
        return [
            kind if isinstance(kind, str) and seat not in self.by_hand else None for seat, kind in enumerate(self.kinds)
        ]

    def title(self, seat: int) -> str:
        kind = self.kinds[seat]
        if seat in self.by_hand:
            return ""
        if isinstance(kind, str):
            return _(BOT_TITLES.get(kind, kind))
        return str(getattr(kind, "__name__", type(kind).__name__))

    def choose_pass(self, view: View) -> list[Card]:
        try:
            cards = list(self._bots[view.seat].choose_pass(_spare(view)))
            if len(cards) == len(set(cards).intersection(view.hand)) == 3:
                return cards
            self._complain(view.seat, _("its pass is not 3 cards of its hand"))
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self._complain(view.seat, _cause(error))
        return STAND_IN.choose_pass(view)

    def choose_card(self, view: View) -> Card:
        try:
            card = self._bots[view.seat].choose_card(_spare(view))
            if card in view.legal:
                return Card(*card)
            self._complain(view.seat, _("its card is not among view.legal"))
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self._complain(view.seat, _cause(error))
        return STAND_IN.choose_card(view)

    def _complain(self, seat: int, cause: str) -> None:
        message = _("The bot of {name} failed ({cause}), so the careful bot made that move for it.")
        self.complaint = message.format(name=self.names[seat], cause=cause)


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, BotFailure) else type(error).__name__


def _spare(view: View) -> View:
    """A view that a bot may spoil."""
    return view._replace(hand=view.hand[:], legal=view.legal[:], trick=view.trick[:])
