"""The three cards passed before a round."""

from hearts.cards import Card


def pass_direction(round_number: int) -> str:
    """Left, right, across, no pass, and again; rounds count from 1."""
    cycle = ["left", "right", "across", "none"]
    return cycle[(round_number - 1) % 4]


def pass_target(seat: int, direction: str) -> int:
    """The seat that receives; on your left sits whoever plays after you."""
    steps = {"none": 0, "left": 1, "across": 2, "right": 3}
    return (seat + steps[direction]) % 4


def is_valid_pass(hand: list[Card], chosen: list[Card]) -> bool:
    """A pass is three different cards of the hand."""
    different = set(chosen)
    return len(chosen) == 3 and len(different) == 3 and different <= set(hand)


def exchange(hands: list[list[Card]], passes: list[list[Card]], direction: str) -> list[list[Card]]:
    """Everyone gives their pass away, then picks up what they were given."""
    after = []
    for seat in range(4):
        after.append([card for card in hands[seat] if card not in passes[seat]])
    for seat in range(4):
        after[pass_target(seat, direction)].extend(passes[seat])
    return after
