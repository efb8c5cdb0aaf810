"""For exercises that look ahead: rounds stopped a few tricks from their end, and how a verdict shows them."""

import random
from typing import Any

from hearts.cards import by_suit
from hearts.coach import situations
from hearts.coach.exercise import Text
from hearts.game import Round


def ending(chance: random.Random, cards_left: int) -> Round:
    """A round played at random, until the four hands hold this many cards in all."""
    round = Round(situations.hands(chance))
    for _ in range(52 - cards_left):
        round.play(chance.choice(round.legal_cards()))
    return round


def scene(position: Round, *_more: Any) -> Text:
    if position.is_over:
        return Text("The round is over.", "La manche est finie.")
    return Text(f"It is seat {position.turn}'s turn.", f"C'est à la place {position.turn} de jouer.")


def show(position: Round, *_more: Any) -> dict[str, Any]:
    return {".hands": [by_suit(hand) for hand in position.hands], ".trick": position.trick}


def show_view(position: Round, *_more: Any) -> dict[str, Any]:
    """What the seat whose turn it is can see."""
    view = position.view(position.turn or 0)
    unseen = [card for hand in position.hands for card in hand if card not in view.hand]
    rows = {"view.hand": by_suit(view.hand), "view.trick": view.trick}
    return rows | {str(Text("unseen", "cartes cachées")): by_suit(unseen)}
