"""Cards: what they are, and how they are shown."""

from collections.abc import Iterable
from typing import NamedTuple

from hearts.locales import N_, _

CLUBS, DIAMONDS, HEARTS, SPADES = "clubs", "diamonds", "hearts", "spades"
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
SUITS = (CLUBS, DIAMONDS, HEARTS, SPADES)
RANKS = (2, 3, 4, 5, 6, 7, 8, 9, 10, JACK, QUEEN, KING, ACE)

SYMBOLS = {CLUBS: "♣", DIAMONDS: "♦", HEARTS: "♥", SPADES: "♠"}
LETTERS = {JACK: N_("J"), QUEEN: N_("Q"), KING: N_("K"), ACE: N_("A")}
RANK_NAMES = {JACK: N_("jack"), QUEEN: N_("queen"), KING: N_("king"), ACE: N_("ace")}
SUIT_NAMES = {CLUBS: N_("clubs"), DIAMONDS: N_("diamonds"), HEARTS: N_("hearts"), SPADES: N_("spades")}


class Card(NamedTuple):
    """A playing card: a rank from 2 to 14 (the ace), and a suit."""

    rank: int
    suit: str

    def __repr__(self) -> str:
        if not is_card(self):
            return f"Card({self.rank!r}, {self.suit!r})"
        return f"{LETTERS.get(self.rank, self.rank)}{SYMBOLS[self.suit]}"

    def _repr_html_(self) -> str | None:
        """Draw the card in a notebook. Styles are inline: an untrusted notebook keeps no others."""
        if not is_card(self):
            return None
        ink = "#c1121f" if self.suit in (DIAMONDS, HEARTS) else "#16181d"
        return (
            f'<span role="img" aria-label="{card_name(self)}" style="display:inline-block;width:38px;margin:2px;'
            f"padding:4px 0;border:1px solid #8a8f98;border-radius:6px;background-color:#fff;color:{ink};"
            f'font-family:sans-serif;font-size:18px;line-height:23px;text-align:center;vertical-align:middle">'
            f'<b>{rank_label(self.rank)}</b><br><span style="font-size:24px">{SYMBOLS[self.suit]}&#xFE0E;</span></span>'
        )


QUEEN_OF_SPADES = Card(QUEEN, SPADES)
TWO_OF_CLUBS = Card(2, CLUBS)


def is_card(value: object) -> bool:
    """Whether this is one of the 52 cards."""
    return isinstance(value, tuple) and len(value) == 2 and value[0] in RANKS and value[1] in SUITS


def by_suit(cards: Iterable[Card]) -> list[Card]:
    """The cards as a player holds them: suit by suit, from low to high."""
    return sorted(cards, key=lambda card: (card.suit, card.rank))


def rank_label(rank: int) -> str:
    """What is printed in a card's corner: Q in English, D in French."""
    return _(LETTERS[rank]) if rank in LETTERS else str(rank)


def card_label(*cards: Card) -> str:
    """Cards as they are written in the reader's language: "Q♠ 5♥" or "D♠ 5♥"."""
    return " ".join(rank_label(rank) + SYMBOLS[suit] for rank, suit in cards)


def card_name(card: Card) -> str:
    """The card as it is said aloud: "queen of spades"."""
    rank = _(RANK_NAMES[card.rank]) if card.rank in RANK_NAMES else card.rank
    return _("{rank} of {suit}").format(rank=rank, suit=_(SUIT_NAMES[card.suit]))
