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
        "You keep a card of another suit. "
        "Compare with the parameter `suit`, and check that `append` is inside the `if`.",
        "Tu gardes une carte d'une autre couleur. "
        "Compare au paramètre `suit`, et vérifie que `append` est dans le `if`.",
    ),
    sign=lambda got, cards, suit: any(card.suit != suit for card in got),
)
def always_hearts(cards, suit):
    return [card for card in cards if card.suit == HEARTS]


@exercise.mistake(
    "nothing_matches",
    Text(
        "You never keep a card. Compare a suit with a suit: a whole card never equals one, and `suit` takes no quotes.",
        "Tu ne gardes jamais de carte. Compare une couleur à une couleur : une carte entière ne lui est jamais égale, "
        "et `suit` s'écrit sans guillemets.",
    ),
)
def card_for_suit(cards, suit):
    return [card for card in cards if card == suit]


@exercise.mistake(
    "card_missing",
    Text(
        "A card of this suit is missing. Create the list before the loop, and return it only after the loop.",
        "Il manque une carte de cette couleur. Crée la liste avant la boucle, et ne la renvoie qu'après la boucle.",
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
