from hearts import HEARTS, RANKS, SUITS, Card
from hearts.coach.authoring import Exercise, Text, results


def whole_suit(suit):
    cards = []
    for rank in RANKS:
        cards.append(Card(rank, suit))
    return cards


exercise = Exercise(
    whole_suit,
    task=Text("Return the list of the 13 cards of this suit.", "Renvoie la liste des 13 cartes de cette couleur."),
    cases=lambda chance: [(suit,) for suit in SUITS],
    result=results.CARDS,
    hints=[
        Text(
            "Start from `four_of`, just above: an empty list, a loop that fills it, then `return`.",
            "Inspire-toi de `four_of`, juste au-dessus : une liste vide, une boucle qui la remplit, puis `return`.",
        ),
        Text(
            "This time the suit stays the same and the rank changes. `RANKS` holds all thirteen.",
            "Cette fois, la couleur reste la même et c'est la valeur qui change. `RANKS` les contient toutes.",
        ),
        Text(
            "In the loop, append `Card(rank, suit)`. "
            "Line `return` up with `for`, so that it waits for the loop to end.",
            "Dans la boucle, ajoute `Card(rank, suit)`. "
            "Aligne `return` sur `for`, pour qu'il attende la fin de la boucle.",
        ),
    ],
)


@exercise.mistake(
    "wrong_ranks",
    Text(
        "The suit is right, but there must be one card of each rank, from 2 to 14, the ace. Which ranks are missing "
        "or extra?",
        "La couleur est la bonne, mais il faut une carte de chaque valeur, de 2 à 14, l'as. Lesquelles manquent, ou "
        "sont en trop ?",
    ),
    sign=lambda got, suit: len(got) > 1 and all(card.suit == suit for card in got),
    tips={
        r"range\(.*\b(1[34]|ACE)\)": Text(
            "`range` stops just before its second number.",
            "`range` s'arrête juste avant son second nombre.",
        ),
    },
)
def no_ace(suit):
    return [Card(rank, suit) for rank in range(2, 14)]


@exercise.mistake(
    "suit_ignored",
    Text(
        "Your cards are not of the suit that was asked for. It arrives in the parameter `suit`, without quotes.",
        "Tes cartes ne sont pas de la couleur demandée. Elle arrive dans le paramètre `suit`, sans guillemets.",
    ),
    sign=lambda got, suit: any(isinstance(card.suit, str) and card.suit != suit for card in got),
)
def always_hearts(suit):
    return [Card(rank, HEARTS) for rank in RANKS]


@exercise.mistake(
    "rank_and_suit_swapped",
    Text("`Card` takes the rank first, then the suit.", "`Card` attend d'abord la valeur, puis la couleur."),
    sign=lambda got, suit: got and all(card.rank == suit for card in got),
)
def swapped(suit):
    return [Card(suit, rank) for rank in RANKS]


@exercise.mistake(
    "last_card_only",
    Text(
        "Only the last card is left. Is the list created before the loop, and is `append` inside it?",
        "Il ne reste que la dernière carte. La liste est-elle créée avant la boucle, et `append` est-il bien dedans ?",
    ),
)
def emptied_each_turn(suit):
    for rank in RANKS:
        cards = []
        cards.append(Card(rank, suit))
    return cards


@exercise.also_right
def with_range(suit):
    return [Card(rank, suit) for rank in range(14, 1, -1)]


@exercise.also_right
def by_adding(suit):
    cards = ()
    for step in range(13):
        cards += (Card(suit=suit, rank=step + 2),)
    return cards
