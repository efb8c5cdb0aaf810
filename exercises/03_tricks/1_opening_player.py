from hearts import CLUBS, TWO_OF_CLUBS, Card, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations

DEAL = [
    "5♣ 9♣ K♣ 2♦ 7♦ J♦ 3♥ 8♥ Q♥ 4♠ 6♠ 10♠ A♠",
    "3♣ 7♣ A♣ 4♦ 8♦ K♦ 2♥ 6♥ 10♥ 3♠ 7♠ J♠ Q♠",
    "2♣ 6♣ 10♣ Q♣ 3♦ 9♦ Q♦ 4♥ 9♥ K♥ A♥ 5♠ 9♠",
    "4♣ 8♣ J♣ 5♦ 6♦ 10♦ A♦ 5♥ 7♥ J♥ 2♠ 8♠ K♠",
]


def cases(chance):
    for place in (5, 0, 12, 1, 11, 7):
        for seat in range(4):
            hands = situations.hands(chance)
            while TWO_OF_CLUBS not in hands[seat]:
                hands = hands[1:] + hands[:1]
            hands[seat].remove(TWO_OF_CLUBS)
            hands[seat].insert(place, TWO_OF_CLUBS)
            yield (hands,)


def holds_a_two(got, hands):
    holders = [seat for seat in range(4) if any(card.rank == 2 for card in hands[seat])]
    return got in (holders[0], holders[-1])


exercise = Exercise(
    rules.opening_player,
    task=Text(
        "Return the seat (0, 1, 2 or 3) whose hand holds the two of clubs.",
        "Renvoie la place (0, 1, 2 ou 3) dont la main contient le 2 de trèfle.",
    ),
    cases=cases,
    result=results.SEAT,
    focus=lambda hands: [TWO_OF_CLUBS],
    prediction=Prediction(
        Text("which seat starts?", "quelle place commence ?"),
        case=([parse_cards(hand) for hand in DEAL],),
        choices=[0, 1, 2, 3],
        because=Text(
            "The two of clubs is in the third hand, and seats count from 0.",
            "Le 2 de trèfle est dans la troisième main, et les places se comptent à partir de 0.",
        ),
    ),
    hints=[
        Text(
            "You want a seat's number, so loop over numbers: `for seat in range(4)`.",
            "Tu cherches un numéro de place : parcours donc des numéros, avec `for seat in range(4)`.",
        ),
        Text(
            "`hands[seat]` is that seat's hand. Ask it a question with `in`.",
            "`hands[seat]` est la main de cette place. Interroge-la avec `in`.",
        ),
        Text(
            "When `TWO_OF_CLUBS` is in it, keep that seat in a variable. Return the variable after the loop.",
            "Quand `TWO_OF_CLUBS` s'y trouve, garde cette place dans une variable. Renvoie cette variable après la "
            "boucle.",
        ),
    ],
)


@exercise.mistake(
    "counts_from_one",
    Text(
        "You are one seat off. Seats are 0, 1, 2 and 3, like the indexes of `hands`.",
        "Tu es décalé d'une place. Les places sont 0, 1, 2 et 3, comme les indices de `hands`.",
    ),
    sign=lambda got, hands: got % 4 == (rules.opening_player(hands) + 1) % 4,
)
def from_one(hands):
    return next(seat for seat, hand in enumerate(hands, start=1) if TWO_OF_CLUBS in hand)


@exercise.mistake(
    "hand_for_seat",
    Text(
        "You have found the right hand, and you return its cards. "
        "The game wants its seat: the hand's index in `hands`.",
        "Tu as trouvé la bonne main, et tu renvoies ses cartes. "
        "Le jeu attend sa place : l'indice de cette main dans `hands`.",
    ),
)
def the_hand(hands):
    return next(hand for hand in hands if TWO_OF_CLUBS in hand)


@exercise.mistake(
    "place_in_hand",
    Text(
        "You return where the card is inside its hand. The game wants where that hand is inside `hands`.",
        "Tu renvoies la position de la carte dans sa main. Le jeu attend la position de cette main dans `hands`.",
    ),
)
def inner_index(hands):
    return next(hand.index(TWO_OF_CLUBS) for hand in hands if TWO_OF_CLUBS in hand)


@exercise.mistake(
    "seat_skipped",
    Text(
        "You miss the two of clubs whenever this seat holds it. Are all four seats looked at? `range(4)` gives 0, 1, "
        "2 and 3.",
        "Tu rates le 2 de trèfle chaque fois qu'il est à cette place. Les quatre places sont-elles examinées ? "
        "`range(4)` donne 0, 1, 2 et 3.",
    ),
)
def three_seats(hands):
    for seat in range(3):
        if TWO_OF_CLUBS in hands[seat]:
            return seat


@exercise.mistake("seat_skipped")
def not_seat_zero(hands):
    for seat in range(1, 4):
        if TWO_OF_CLUBS in hands[seat]:
            return seat


@exercise.mistake(
    "first_card_only",
    Text(
        "You find the two of clubs only when it is the first card of a hand, and it can be anywhere. `in` searches a "
        "whole list.",
        "Tu ne trouves le 2 de trèfle que s'il est la première carte d'une main, or il peut être n'importe où. `in` "
        "cherche dans toute une liste.",
    ),
)
def first_card(hands):
    for seat in range(4):
        if hands[seat][0] == TWO_OF_CLUBS:
            return seat


@exercise.mistake(
    "never_found",
    Text(
        "Whatever the hands, your function returns nothing. Is the seat returned, and can your test be true? The "
        "card is `TWO_OF_CLUBS`, or `Card(2, CLUBS)`, and it lies inside one hand: `hands` itself holds lists.",
        "Quelles que soient les mains, ta fonction ne renvoie rien. La place est-elle renvoyée, et ton test peut-il "
        "être vrai ? La carte est `TWO_OF_CLUBS`, ou `Card(2, CLUBS)`, et elle se trouve dans une main : `hands`, "
        "lui, contient des listes.",
    ),
)
def swapped_card(hands):
    for seat in range(4):
        if Card(CLUBS, 2) in hands[seat]:
            return seat


@exercise.mistake(
    "another_card",
    Text(
        "The seat that you name does not hold the two of clubs. Could another card pass your test? The rank must be "
        "2 and the suit clubs, both at once.",
        "La place que tu désignes n'a pas le 2 de trèfle. Une autre carte pourrait-elle passer ton test ? Il faut à "
        "la fois la valeur 2 et la couleur trèfle.",
    ),
    sign=holds_a_two,
)
def any_two(hands):
    return next(seat for seat in range(4) if any(card.rank == 2 for card in hands[seat]))


@exercise.mistake("another_card")
def a_two_or_a_club(hands):
    return next(seat for seat in range(4) if any(card.rank == 2 or card.suit == CLUBS for card in hands[seat]))


@exercise.also_right
def returns_at_once(hands):
    for seat, hand in enumerate(hands):
        for card in hand:
            if card.rank == 2 and card.suit == CLUBS:
                return seat


@exercise.also_right
def with_index(hands):
    return [Card(2, CLUBS) in hand for hand in hands].index(True)
