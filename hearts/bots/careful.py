"""A player who stays out of trouble, one trick at a time."""

from hearts.cards import HEARTS, QUEEN, QUEEN_OF_SPADES, RANKS, SPADES, Card
from hearts.game import View


def danger(card: Card) -> int:
    """How glad we are to be rid of this card."""
    if card == QUEEN_OF_SPADES:
        return 100
    if card.suit == SPADES and card.rank > QUEEN:
        return 50 + card.rank
    return 2 * card.rank + (card.suit == HEARTS)


def in_suits_still_out(view: View) -> list[Card]:
    """The legal cards whose suit another seat still holds. Any other lead takes the trick, and all the discards."""
    seen = [card.suit for card in view.hand + view.played]
    return [card for card in view.legal if seen.count(card.suit) < len(RANKS)]


class CarefulBot:
    """Passes its dangerous cards, leads low, and ducks when it can."""

    def choose_pass(self, view: View) -> list[Card]:
        return sorted(view.hand, key=danger)[-3:]

    def choose_card(self, view: View) -> Card:
        if not view.trick:
            return min(in_suits_still_out(view) or view.legal, key=danger)
        led = view.trick[0].suit
        best = max(card.rank for card in view.trick if card.suit == led)
        losing = [card for card in view.legal if card.suit != led or card.rank < best]
        if losing:
            return max(losing, key=danger)
        if len(view.trick) == 3:  # The trick is ours anyway: spend a high card, but not the queen.
            return max(view.legal, key=lambda card: (card != QUEEN_OF_SPADES, card.rank))
        return min(view.legal, key=danger)
