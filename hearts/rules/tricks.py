"""Who starts, and who takes a trick."""

from hearts.cards import TWO_OF_CLUBS, Card


def opening_player(hands: list[list[Card]]) -> int:
    """Whoever holds the two of clubs starts."""
    opener = 0
    for seat in range(4):
        if TWO_OF_CLUBS in hands[seat]:
            opener = seat
    return opener


def trick_winner(trick: list[Card], leader: int) -> int:
    """The highest card of the suit led wins the trick."""
    best = trick[0]
    for card in trick:
        if card.suit == best.suit and card.rank > best.rank:
            best = card
    return (leader + trick.index(best)) % 4
