from hearts import SUITS, parse_cards
from hearts.coach.authoring import Exercise, Text, earlier, results, situations

cards_of_suit = earlier("cards_of_suit")


def suit_lengths(hand):
    return [len(cards_of_suit(hand, suit)) for suit in SUITS]


def cases(chance):
    for text in ("7♣ 4♦ K♦", "5♥", "3♠ Q♠ 7♣", "7♣ 4♦ 5♥ 3♠", "5♥ 9♥ K♥ 4♦"):
        yield (parse_cards(text),)
    for _ in range(4):
        for hand in situations.hands(chance):
            yield (hand,)


exercise = Exercise(
    suit_lengths,
    task=Text(
        "Return a list of four numbers: how many clubs, diamonds, hearts and spades the hand holds.",
        "Renvoie une liste de quatre nombres : "
        "combien la main contient de trèfles, de carreaux, de cœurs et de piques.",
    ),
    cases=cases,
    result=results.NUMBERS,
    hints=[
        Text(
            "The result has one number for each suit, so go through `SUITS`, not through the hand.",
            "Le résultat contient un nombre par couleur : parcours donc `SUITS`, et non la main.",
        ),
        Text(
            "For one suit, `cards_of_suit` gives the cards and `len` counts them.",
            "Pour une couleur, `cards_of_suit` donne les cartes, et `len` les compte.",
        ),
    ],
)


@exercise.mistake(
    "not_four_numbers",
    Text(
        "There must be exactly four numbers, one for each suit of `SUITS`, even when it is 0.",
        "Il faut exactement quatre nombres, un par couleur de `SUITS`, même quand il vaut 0.",
    ),
    sign=lambda got, hand: len(got) != 4,
)
def one_for_each_card(hand):
    return [len(cards_of_suit(hand, card.suit)) for card in hand]


@exercise.mistake(
    "cards_for_numbers",
    Text(
        "You return the cards of each suit. Only their number is wanted.",
        "Tu renvoies les cartes de chaque couleur. On n'en veut que le nombre.",
    ),
)
def no_len(hand):
    return [cards_of_suit(hand, suit) for suit in SUITS]


@exercise.mistake(
    "wrong_order",
    Text(
        "The numbers are right, in another order. Follow `SUITS`: clubs, diamonds, hearts, spades.",
        "Les nombres sont justes, mais dans un autre ordre. Suis celui de `SUITS` : trèfle, carreau, cœur, pique.",
    ),
    sign=lambda got, hand: sorted(got) == sorted(suit_lengths(hand)),
)
def spades_first(hand):
    return [len(cards_of_suit(hand, suit)) for suit in reversed(SUITS)]


@exercise.also_right
def with_counters(hand):
    lengths = [0, 0, 0, 0]
    for card in hand:
        lengths[SUITS.index(card.suit)] += 1
    return lengths


@exercise.also_right
def with_count(hand):
    return tuple(map([card.suit for card in hand].count, SUITS))
