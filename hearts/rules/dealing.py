"""The deck and the deal."""

from hearts.cards import RANKS, SUITS, Card


def new_deck() -> list[Card]:
    """The 52 cards: every rank in every suit."""
    deck = []
    for suit in SUITS:
        for rank in RANKS:
            deck.append(Card(rank, suit))
    return deck


def deal(deck: list[Card]) -> list[list[Card]]:
    """Share the deck into four hands of 13 cards."""
    hands = []
    for seat in range(4):
        start = seat * 13
        hands.append(deck[start : start + 13])
    return hands
