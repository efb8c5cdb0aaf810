"""Cards: what they are, how they are shown, and how people type them."""

import re
import unicodedata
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


# Reading cards. Spellings are in lower case and without accents.

_RANK_SPELLINGS = {
    2: "2 two deux",
    3: "3 three trois",
    4: "4 four quatre",
    5: "5 five cinq",
    6: "6 six",
    7: "7 seven sept",
    8: "8 eight huit",
    9: "9 nine neuf",
    10: "10 t ten dix",
    JACK: "j v jack valet",
    QUEEN: "q d queen dame reine",
    KING: "k r king roi",
    ACE: "a ace as",
}
_SUIT_SPELLINGS = {
    CLUBS: "c ♣ ♧ club clubs trefle trefles",
    DIAMONDS: "d ♦ ♢ diamond diamonds carreau carreaux",
    HEARTS: "h ♥ ♡ ❤ heart hearts coeur coeurs",
    SPADES: "s ♠ ♤ spade spades pique piques",
}
_RANK_OF = {word: rank for rank, words in _RANK_SPELLINGS.items() for word in words.split()}
_SUIT_OF = {word: suit for suit, words in _SUIT_SPELLINGS.items() for word in words.split()}
_RANK = "|".join(_RANK_OF)
_SUIT_WORD = "|".join(word for word in _SUIT_OF if len(word) > 1)
_SYMBOL = "[♣♧♦♢♥♡❤♠♤]"
_WAYS_TO_WRITE = [
    rf"(?P<rank>{_RANK}) *(?:of +|de +)?(?P<suit>{_SUIT_WORD})\b",  # dame de pique
    rf"(?P<rank>{_RANK}) *(?:of +|de +)?(?P<suit>{_SYMBOL})",  # Q♠
    rf"(?P<suit>{_SYMBOL}) *(?P<rank>{_RANK})\b",  # ♠Q
    r"(?P<rank>10|[2-9tjqka])(?P<suit>[cdhs])\b",  # QS
]
_PATTERNS = [re.compile(way) for way in _WAYS_TO_WRITE]
_SEPARATORS = " \t\r\n,;[]\ufeff"


def parse_cards(text: str) -> list[Card]:
    """Read cards as people type them: "QS 10h", "D♠, 5♥", "queen of spades; as de cœur"."""
    if not isinstance(text, str):
        raise TypeError(_('Cards are read from text in quotes, such as "Q♠ 5♥", not {text!r}.').format(text=text))
    letters = unicodedata.normalize("NFKD", text).lower().replace("œ", "oe")
    rest = "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")  # Accents, emoji marks.
    cards = []
    while rest := rest.lstrip(_SEPARATORS):
        match = next(filter(None, (pattern.match(rest) for pattern in _PATTERNS)), None)
        if match is None:
            raise ValueError(_why_unreadable(re.split(r"[\s,;]", rest)[0].upper()))
        cards.append(Card(_RANK_OF[match["rank"]], _SUIT_OF[match["suit"]]))
        rest = rest[match.end() :]
    return cards


def parse_card(text: str) -> Card:
    """Read exactly one card."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise ValueError(_("Expected one card, found {count} in {text!r}.").format(count=len(cards), text=text))
    return cards[0]


def _why_unreadable(word: str) -> str:
    if re.fullmatch("[VDR][A-Z]", word):
        return _(
            "{word!r} is ambiguous: suit letters are the English ones (C is clubs, not cœur), "
            "so a French rank needs a suit symbol or word, as in D♥ or dame de cœur."
        ).format(word=word)
    return _("{word!r} is not a card. Write a rank then a suit, as in QS, 10♥ or queen of spades.").format(word=word)
