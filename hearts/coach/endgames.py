"""For exercises that look ahead: rounds stopped a few tricks from their end, and how to show them."""

import random
from typing import Any

from hearts.cards import Card, by_suit
from hearts.coach import situations
from hearts.coach.exercise import Text
from hearts.game import Round

MOST_ENDINGS = 40  # A taller tree cannot be read.
TOO_TALL = Text(
    f"This tree has over {MOST_ENDINGS} endings, too many to draw. Try a position with fewer cards.",
    f"Cet arbre a plus de {MOST_ENDINGS} fins : c'est trop pour le dessiner. Essaie avec moins de cartes.",
)
POSITION_MOVES_ON = Text(
    "Each card must be tried from the same position, but yours has moved on since the first. "
    "Leave it as it is, and work with what `after_card` returns.",
    "Chaque carte doit s'essayer depuis la même position, or la tienne a avancé depuis la première. "
    "N'y touche pas, et sers-toi de ce que renvoie `after_card`.",
)
NOT_LEGAL = Text(
    "You try a card that the rules refuse here. Not all of a hand may be played: use the list of legal cards.",
    "Tu essaies une carte que les règles refusent ici. Toute la main n'est pas jouable : pars des cartes permises.",
)
BRANCH = "display:flex;align-items:center;gap:8px;padding:2px 0;white-space:nowrap"
NEW_TRICK = '<span style="margin-left:14px"></span>'
FORK = "border-left:3px solid #1976d2;border-radius:10px;padding-left:8px"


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


class Drawing(str):
    """HTML that a notebook draws."""

    def _repr_html_(self) -> str:
        return str(self)


def draw(position: Round) -> Drawing:
    """The four hands by seat, the trick, and whose turn it is."""
    from hearts.coach.widgets import note  # Only now: checking an answer needs no widgets.

    return Drawing(note(words=scene(position), shown=show(position)))


def draw_tree(position: Round, seat: int = 0) -> Drawing:
    """Every way to end the round, from left to right, with this seat's score at each leaf."""
    endings = 0

    def branch(position: Round, card: Card | None) -> str:
        nonlocal endings
        position, start = position.copy(), len(position.played)
        if card:
            position.play(card)
        while len(position.legal_cards()) == 1:
            position.play(position.legal_cards()[0])
        if position.is_over:
            endings += 1
            if endings > MOST_ENDINGS:
                raise ValueError(str(TOO_TALL))
            rest = f"<b>→ {position.scores()[seat]}</b>"
        else:
            who = Text(f"seat {position.turn}<br>chooses", f"la place {position.turn}<br>choisit")
            branches = "".join(branch(position, card) for card in position.legal_cards())
            rest = f'<div style="text-align:center">{who}</div><div style="{FORK}">{branches}</div>'
        cards = "".join(
            (NEW_TRICK if place and place % 4 == 0 else "") + (card._repr_html_() or "")
            for place, card in enumerate(position.played[start:], start)
        )
        return f'<div style="{BRANCH}"><div>{cards}</div>{rest}</div>'

    return Drawing(f'<div style="overflow-x:auto">{branch(position, None)}</div>')
