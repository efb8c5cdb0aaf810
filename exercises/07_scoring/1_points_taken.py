from hearts.coach.authoring import Exercise, Text, results, situations
from hearts.rules import card_points, count_points


def points_taken(taken):
    return [count_points(cards) for cards in taken]


def cases(chance):
    for points in (["Q♠", "2♥ 3♥", "4♥"], ["", "Q♠"], [""], ["5♥", "", "Q♠ A♥"]):
        yield (situations.taken(chance, *points),)
    for taken in situations.with_an_empty_pile(chance):
        yield (taken,)
    for _ in range(12):
        yield (situations.taken(chance),)


exercise = Exercise(
    points_taken,
    task=Text(
        "Return a list of four numbers: the points in the cards that each seat took.",
        "Renvoie une liste de quatre nombres : les points des cartes ramassées par chaque place.",
    ),
    cases=cases,
    result=results.NUMBERS,
    focus=lambda taken: [card for cards in taken for card in cards if card_points(card)],
    hints=[
        Text(
            "`taken` holds four lists of cards, and the result one number for each of them.",
            "`taken` contient quatre listes de cartes, et le résultat un nombre pour chacune.",
        ),
        Text(
            "`count_points` turns one list into its number. A comprehension does it for all four.",
            "`count_points` transforme une liste en nombre. Une liste en compréhension le fait pour les quatre.",
        ),
    ],
)


@exercise.mistake(
    "counts_cards",
    Text(
        "You count each seat's cards. Count their points.",
        "Tu comptes les cartes de chaque place. Compte leurs points.",
    ),
)
def lengths(taken):
    return [len(cards) for cards in taken]


@exercise.mistake(
    "running_total",
    Text(
        "Each seat also gets the points of the seats before it. The count must start again from 0 for each seat.",
        "Chaque place reçoit aussi les points des précédentes. Le compte doit repartir de 0 pour chaque place.",
    ),
)
def never_reset(taken):
    return [sum(map(count_points, taken[: seat + 1])) for seat in range(4)]


@exercise.mistake(
    "not_four_numbers",
    Text(
        "There must be four numbers, one for each seat, even for a seat that took nothing.",
        "Il faut quatre nombres, un par place, même pour une place qui n'a rien ramassé.",
    ),
    sign=lambda got, taken: len(got) != 4,
)
def skips_zero(taken):
    return [count_points(cards) for cards in taken if count_points(cards)]


@exercise.also_right
def with_map(taken):
    return tuple(map(count_points, taken))


@exercise.also_right
def card_by_card(taken):
    points = [0, 0, 0, 0]
    for seat in range(4):
        for card in taken[seat]:
            points[seat] += card_points(card)
    return points
