"""What the causes have in common.

A `Cause` is the points that it explains, and its sentence. One that does not hold has no sentence.
"""

from hearts._support.locales import _
from hearts.bots.reasons import Outlook, compared, enough
from hearts.cards import QUEEN, QUEEN_OF_SPADES, SPADES, Card, by_suit
from hearts.game import View

NOTICEABLE, SOMETIMES, OFTEN = 0.03, 0.1, 0.3  # Differences between two shares of the deals.
LOW, HIGH = 6, 9  # Ranks.

Cause = tuple[float, str]
NO_CAUSE = (0.0, "")
MAIN, ALL = 100, 200  # In place of its points, for a cause that is told first, or alone.


def is_top_spade(card: Card) -> bool:
    return card.suit == SPADES and card.rank >= QUEEN


def only_in(one: Outlook, other: Outlook) -> list[Card]:
    """The cards of one move, less those for which the other has the same card or its neighbour."""
    theirs = [card for card in other.move if card not in one.move]
    return [card for card in by_suit(one.move) if card not in other.move and not any(_touch(card, it) for it in theirs)]


def _touch(one: Card, other: Card) -> bool:
    return one.suit == other.suit and abs(one.rank - other.rank) == 1 and QUEEN_OF_SPADES not in (one, other)


def saved(cards: list[Card], good: Outlook, bad: Outlook) -> float:
    """The points that these cards no longer win after the better move."""
    return sum(bad.fate[card].harm - good.fate[card].harm for card in cards)


def unseen(view: View, suit: str) -> list[int]:
    seen = {card.rank for card in view.hand + view.played if card.suit == suit}
    return [rank for rank in range(2, 15) if rank not in seen]


def unseen_above(view: View, card: Card) -> int:
    return sum(rank > card.rank for rank in unseen(view, card.suit))


def is_low(view: View, card: Card) -> bool:
    """Whether most of the cards still out in its suit would beat it."""
    return card != QUEEN_OF_SPADES and unseen_above(view, card) > 0.5 * len(unseen(view, card.suit))


def who_wins(more: Outlook, less: Outlook) -> str:
    if (more.wins, less.wins) == (1, 0):
        return _("With {one} you take this trick; with {other}, you do not.").format(one=more.name, other=less.name)
    words = _("With {one} you take this trick in {deals}; with {other}, in {count}.")
    return compared(words, more, less, more.wins, less.wins) if more.wins >= less.wins + SOMETIMES else ""


def main_ones(found: list[Cause], good: Outlook, bad: Outlook) -> list[str]:
    """The sentences of the causes that explain enough of the gap, the main one first."""
    return [words for points, words in sorted(found, reverse=True) if words and points >= enough(good, bad)]


def emptied(view: View, good: Outlook, bad: Outlook) -> tuple[str, list[Card]]:
    """A suit that only the better move empties, and the cards that are then discarded more often."""
    kept = [card for card in view.hand if card not in good.move]
    suits = sorted({card.suit for card in good.move if card not in bad.move} - {card.suit for card in kept})
    suits = [suit for suit in suits if len(unseen(view, suit)) > 1 and suit != SPADES]
    both = [card for card in kept if card not in bad.move]
    thrown = [card for card in both if good.fate[card].discarded >= bad.fate[card].discarded + NOTICEABLE]
    return (suits[0], thrown) if suits and thrown else ("", [])
