"""Points, the moon, and the end of the game."""

from hearts.cards import HEARTS, QUEEN, SPADES, Card


def card_points(card: Card) -> int:
    """A heart is 1 point, the queen of spades is 13."""
    if card.suit == HEARTS:
        return 1
    if card.rank == QUEEN and card.suit == SPADES:
        return 13
    return 0


def count_points(cards: list[Card]) -> int:
    """The points of all these cards together."""
    total = 0
    for card in cards:
        total = total + card_points(card)
    return total


def moon_shooter(taken: list[list[Card]]) -> int | None:
    """The seat that took all 26 points, or None."""
    for seat in range(4):
        if count_points(taken[seat]) == 26:
            return seat
    return None


def round_scores(taken: list[list[Card]], moon: str) -> list[int]:
    """Everyone scores the points they took, unless someone shot the moon."""
    shooter = moon_shooter(taken)
    if shooter is None:
        return [count_points(cards) for cards in taken]
    if moon == "add":
        return [0 if seat == shooter else 26 for seat in range(4)]
    return [-26 if seat == shooter else 0 for seat in range(4)]


def is_game_over(totals: list[int], target: int) -> bool:
    """The game ends when a total reaches the target."""
    return any(total >= target for total in totals)


def winners(totals: list[int]) -> list[int]:
    """The lowest total wins; players who tie share the win."""
    lowest = min(totals)
    return [seat for seat in range(4) if totals[seat] == lowest]
