from hearts import HEARTS, QUEEN_OF_SPADES, RANKS, Card
from hearts.coach.authoring import Exercise, Text, earlier, results, situations
from hearts.rules import count_points

whole_suit = earlier("whole_suit")


def is_moon(cards):
    needed = whole_suit(HEARTS) + [QUEEN_OF_SPADES]
    return all(card in cards for card in needed)


def cases(chance):
    points = [*whole_suit(HEARTS), QUEEN_OF_SPADES]
    yield from [(points,), ([],), (points[-2:],)]
    for missing in points:
        yield ([card for card in points if card != missing],)
    for pile in situations.taken(chance, "") + situations.taken(chance):
        yield (pile,)


exercise = Exercise(
    is_moon,
    task=Text(
        "Return True if these cards include all 13 hearts and the queen of spades, else False.",
        "Renvoie True si ces cartes comprennent les 13 cœurs et la dame de pique, False sinon.",
    ),
    cases=cases,
    result=results.TRUTH,
    hints=[
        Text(
            "Make the list of the 14 cards that are needed: `whole_suit` gives 13, and `+` joins two lists.",
            "Dresse la liste des 14 cartes nécessaires : `whole_suit` en donne 13, et `+` met deux listes bout à bout.",
        ),
        Text(
            "Ask of each needed card whether it is `in` `cards`. `all` says whether every answer is yes.",
            "Demande pour chaque carte nécessaire si elle est dans `cards`, avec `in`. `all` dit si toutes les "
            "réponses sont oui.",
        ),
    ],
)


@exercise.mistake(
    "queen_forgotten",
    Text(
        "All the hearts are not enough: a moon needs the queen of spades too.",
        "Tous les cœurs ne suffisent pas : pour la lune, il faut aussi la dame de pique.",
    ),
    sign=lambda got, cards: got and count_points(cards) == 13 and QUEEN_OF_SPADES not in cards,
)
def hearts_alone(cards):
    return all(card in cards for card in whole_suit(HEARTS))


@exercise.mistake(
    "question_reversed",
    Text(
        "You answer whether every card taken is worth points. The question is whether every card worth points was "
        "taken.",
        "Tu dis si toutes les cartes ramassées valent des points. La question est de savoir si toutes les cartes à "
        "points ont été ramassées.",
    ),
)
def all_are_points(cards):
    return all(card.suit == HEARTS or card == QUEEN_OF_SPADES for card in cards)


@exercise.also_right
def by_points(cards):
    return count_points(cards) == 26


@exercise.also_right
def by_ranks(cards):
    return QUEEN_OF_SPADES in cards and all(Card(rank, HEARTS) in cards for rank in RANKS)
