from hearts import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS, parse_cards
from hearts.coach.authoring import Exercise, Text, results, situations


def cards_of_suit(cards, suit):
    found = []
    for card in cards:
        if card.suit == suit:
            found.append(card)
    return found


def cases(chance):
    for text, suit in [("7♣ 4♦", DIAMONDS), ("4♦ 7♣ K♦", DIAMONDS), ("7♣ 3♠", HEARTS), ("3♠ Q♠", SPADES), ("", CLUBS)]:
        yield parse_cards(text), suit
    for hand in situations.hands(chance) + situations.hands(chance):
        for suit in SUITS:
            yield hand, suit


exercise = Exercise(
    cards_of_suit,
    task=Text(
        "Return a new list of those cards that are of this suit. It may be empty.",
        "Renvoie une nouvelle liste : celle des cartes qui sont de cette couleur. Elle peut être vide.",
    ),
    cases=cases,
    result=results.CARDS,
    hints=[
        Text(
            "It has the shape of `high_cards`: an empty list, a loop, a test, `append`.",
            "C'est le plan de `high_cards` : une liste vide, une boucle, un test, `append`.",
        ),
        Text(
            "The test compares the card's suit with the parameter `suit`.",
            "Le test compare la couleur de la carte au paramètre `suit`.",
        ),
    ],
)


@exercise.mistake(
    "other_suit_kept",
    Text(
        "You keep a card of another suit. Is each card's suit compared with the parameter `suit`, and is the card "
        "kept only when they match?",
        "Tu gardes une carte d'une autre couleur. La couleur de chaque carte est-elle comparée au paramètre `suit`, "
        "et la carte n'est-elle gardée qu'en cas d'égalité ?",
    ),
    sign=lambda got, cards, suit: any(card.suit != suit for card in got),
)
def always_hearts(cards, suit):
    return [card for card in cards if card.suit == HEARTS]


@exercise.mistake(
    "nothing_matches",
    Text(
        "Your list is always empty. Does your test compare `card.suit` with `suit`, without quotes? Do the cards "
        "that pass go into the list that you return?",
        "Ta liste est toujours vide. Ton test compare-t-il `card.suit` à `suit`, sans guillemets ? Les cartes qui le "
        "passent vont-elles dans la liste que tu renvoies ?",
    ),
)
def card_for_suit(cards, suit):
    return [card for card in cards if card == suit]


@exercise.mistake(
    "card_missing",
    Text(
        "A card of this suit is missing. Is every card looked at, and does each one that you find stay in the list "
        "until the end?",
        "Il manque une carte de cette couleur. Toutes les cartes sont-elles examinées, et chacune de celles que tu "
        "trouves reste-t-elle dans la liste jusqu'au bout ?",
    ),
    sign=lambda got, cards, suit: set(got) < set(cards_of_suit(cards, suit)),
)
def first_only(cards, suit):
    return [card for card in cards if card.suit == suit][:1]


@exercise.also_right
def comprehension(cards, suit):
    return [card for card in cards if card.suit == suit]


@exercise.also_right
def with_filter(cards, suit):
    return set(filter(lambda card: suit in card, cards))
