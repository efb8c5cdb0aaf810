"""What one seat can know."""

from typing import NamedTuple

from hearts.cards import Card
from hearts.game.ruleset import Rules


class Trick(NamedTuple):
    """A finished trick: who led, the cards in the order played, who took it."""

    leader: int
    cards: tuple[Card, ...]
    winner: int


class View(NamedTuple):
    """All that a player has seen, and nothing else. Changing its lists does not change the round."""

    seat: int
    hand: list[Card]
    legal: list[Card]  # Empty unless it is this seat's turn.
    trick: list[Card]
    leader: int | None  # None during the pass.
    first_trick: bool
    broken: bool
    tricks: tuple[Trick, ...]
    direction: str
    passed: tuple[Card, ...]
    received: tuple[Card, ...]  # Empty until all four have passed.
    totals: tuple[int, ...]  # Of the earlier rounds.
    rules: Rules

    @property
    def played(self) -> list[Card]:
        """Every card played this round, in order."""
        return [card for trick in self.tricks for card in trick.cards] + self.trick

    @property
    def taken(self) -> list[list[Card]]:
        """For each seat, the cards it has won."""
        return [[card for trick in self.tricks if trick.winner == seat for card in trick.cards] for seat in range(4)]

    @property
    def points(self) -> list[int]:
        """For each seat, the points it has taken this round."""
        return [self.rules.count_points(cards) for cards in self.taken]
