"""Reading cards as people type them. Spellings are in lower case and without accents."""

import re
import unicodedata

from hearts.cards import ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, Card
from hearts.locales import _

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
