"""Which cards may be played."""

from hearts.cards import HEARTS, TWO_OF_CLUBS, Card
from hearts.rules.scoring import card_points


def follow_suit(hand: list[Card], trick: list[Card]) -> list[Card]:
    """Follow the suit that was led if you can; if you cannot, play anything."""
    led = trick[0].suit
    same_suit = [card for card in hand if card.suit == led]
    if same_suit:
        return same_suit
    return list(hand)


def first_trick_cards(hand: list[Card], trick: list[Card]) -> list[Card]:
    """The two of clubs opens, and no points fall on the first trick unless nothing else is left."""
    if not trick:
        return [TWO_OF_CLUBS]
    allowed = follow_suit(hand, trick)
    harmless = [card for card in allowed if card_points(card) == 0]
    if harmless:
        return harmless
    return allowed


def hearts_broken(played: list[Card]) -> bool:
    """Hearts are broken once a heart has been played."""
    for card in played:
        if card.suit == HEARTS:
            return True
    return False


def lead_cards(hand: list[Card], broken: bool) -> list[Card]:
    """Hearts cannot be led before they are broken, unless nothing else is left."""
    others = [card for card in hand if card.suit != HEARTS]
    if broken or not others:
        return list(hand)
    return others


def legal_cards(hand: list[Card], trick: list[Card], first_trick: bool, broken: bool) -> list[Card]:
    """What may be played, all rules together."""
    if first_trick:
        return first_trick_cards(hand, trick)
    if trick:
        return follow_suit(hand, trick)
    return lead_cards(hand, broken)
