from hearts import SUITS, parse_cards
from hearts.cards import by_suit
from hearts.coach.authoring import Exercise, Text, results, situations


def suit_then_rank(card):
    return (card.suit, card.rank)


def sort_hand(hand):
    return sorted(hand, key=suit_then_rank)


def cases(chance):
    for text in ("K♦ 4♦", "3♠ 9♣", "9♣ 3♠", "K♦ 5♥ 4♦", "10♥ 2♥ A♥ J♥", "2♠ 3♥ 4♦ 5♣", "7♣"):
        yield (parse_cards(text),)
    for _ in range(4):
        for hand in situations.hands(chance):
            yield (hand,)


exercise = Exercise(
    sort_hand,
    task=Text(
        "Return a new list of the hand's cards: clubs, diamonds, hearts, then spades, each suit from low to high.",
        "Renvoie une nouvelle liste des cartes de la main : trèfles, carreaux, cœurs, puis piques, "
        "par valeur croissante dans chaque couleur.",
    ),
    cases=cases,
    result=results.CARDS_IN_ORDER,
    borrows=[by_suit],
    hints=[
        Text(
            "Write two functions in this cell: first a key, like `suit_of`, then `sort_hand`, which uses it.",
            "Écris deux fonctions dans cette cellule : d'abord une clé, "
            "comme `suit_of`, puis `sort_hand`, qui s'en sert.",
        ),
        Text(
            "The key returns a pair. What matters most comes first in it.",
            "La clé renvoie un couple. Le critère le plus important vient en premier.",
        ),
        Text(
            "`sort_hand` returns `sorted(hand, key=...)`, with the key's name and no brackets after it.",
            "`sort_hand` renvoie `sorted(hand, key=...)`, avec le nom de la clé, sans parenthèses derrière.",
        ),
    ],
)


@exercise.mistake(
    "rank_first",
    Text(
        "Your cards are in order of rank, with the suits mixed. The suit must count first.",
        "Tes cartes sont rangées par valeur, toutes couleurs mêlées. C'est la couleur qui doit compter en premier.",
    ),
    sign=lambda got, hand: [card.rank for card in got] == sorted(card.rank for card in hand),
)
def no_key(hand):
    return sorted(hand)


@exercise.mistake(
    "ranks_not_sorted",
    Text(
        "The suits are in order, but inside a suit the cards do not go from low to high. A key can return a pair.",
        "Les couleurs sont dans l'ordre, mais dans une couleur les valeurs ne sont pas croissantes. "
        "Une clé peut renvoyer un couple.",
    ),
    sign=lambda got, hand: [card.suit for card in got] == sorted(card.suit for card in hand),
)
def suit_alone(hand):
    return sorted(hand, key=lambda card: card.suit)


@exercise.mistake(
    "not_sorted",
    Text(
        "The hand comes back as it went in. `sorted` makes a new list: that is the one to return.",
        "La main ressort telle qu'elle est entrée. "
        "`sorted` fabrique une nouvelle liste : c'est elle qu'il faut renvoyer.",
    ),
)
def result_dropped(hand):
    sorted(hand, key=suit_then_rank)
    return hand


@exercise.also_right
def in_two_passes(hand):
    return sorted(sorted(hand), key=lambda card: card.suit)


@exercise.also_right
def suit_by_suit(hand):
    return [card for suit in SUITS for card in sorted(hand) if card.suit == suit]
