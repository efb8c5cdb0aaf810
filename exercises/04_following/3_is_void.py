from hearts import DIAMONDS, SUITS, parse_cards
from hearts.coach.authoring import Exercise, Text, earlier, results, situations

cards_of_suit = earlier("cards_of_suit")


def is_void(hand, suit):
    return not cards_of_suit(hand, suit)


def cases(chance):
    for text in ("7♣", "4♦", "7♣ 4♦", "4♦ 7♣", "7♣ 3♠", "4♦ K♦", "7♣ 4♦ 3♠"):
        yield parse_cards(text), DIAMONDS
    for hand in situations.hands(chance) + situations.hands(chance):
        for suit in SUITS:
            yield hand[: chance.randint(1, 13)], suit


exercise = Exercise(
    is_void,
    task=Text(
        "Return True if the hand has no card of this suit, else False.",
        "Renvoie True si la main n'a aucune carte de cette couleur, sinon False.",
    ),
    cases=cases,
    result=results.TRUTH,
    hints=[
        Text(
            "What does `cards_of_suit` return for a hand with no card of the suit?",
            "Que renvoie `cards_of_suit` pour une main qui n'a aucune carte de la couleur ?",
        ),
        Text(
            "A list is empty when its `len` is 0, or when `not` of it is `True`.",
            "Une liste est vide quand sa longueur `len` vaut 0, ou quand `not` appliqué à cette liste donne `True`.",
        ),
    ],
)


@exercise.mistake(
    "reversed",
    Text(
        "You answer the opposite question. A void is having none of the suit.",
        "Tu réponds à la question contraire. Avoir une chicane, c'est n'avoir aucune carte de la couleur.",
    ),
)
def has_some(hand, suit):
    return len(cards_of_suit(hand, suit)) > 0


@exercise.mistake(
    "never_void",
    Text(
        "You never find a void. Can your test be true?",
        "Tu ne trouves jamais de chicane. Ton test peut-il être vrai ?",
    ),
    tips={
        r"(=|is|not) (None|False)|\w [=!]= 0": Text(
            "An empty list equals `[]`, and never `None`, `0` or `False`.",
            "Une liste vide est égale à `[]`, jamais à `None`, `0` ou `False`.",
        ),
    },
)
def against_none(hand, suit):
    return cards_of_suit(hand, suit) is None


@exercise.mistake(
    "card_overlooked",
    Text(
        "This hand does hold the suit, and you call it void. A single card of that suit, anywhere in the hand, is "
        "enough to answer `False`.",
        "Cette main a bien la couleur, et tu y vois une chicane. Une seule carte de cette couleur, n'importe où dans "
        "la main, suffit pour répondre `False`.",
    ),
    sign=lambda got, hand, suit: got,
)
def one_other_card(hand, suit):
    return any(card.suit != suit for card in hand)


@exercise.also_right
def with_a_loop(hand, suit):
    for card in hand:
        if card.suit == suit:
            return False
    return True


@exercise.also_right
def with_a_set(hand, suit):
    return suit not in {card.suit for card in hand}
