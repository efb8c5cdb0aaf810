from hearts import QUEEN, QUEEN_OF_SPADES, SPADES, rules
from hearts.coach.authoring import Exercise, Text, results


def is_queen_of_spades(card):
    return card.rank == QUEEN and card.suit == SPADES


exercise = Exercise(
    is_queen_of_spades,
    task=Text(
        "Return True if the card is the queen of spades, else False.",
        "Renvoie True si la carte est la dame de pique, sinon False.",
    ),
    cases=lambda chance: [(card,) for card in rules.new_deck()],
    result=results.TRUTH,
    scene=lambda card: Text("Is this card the queen of spades?", "Cette carte est-elle la dame de pique ?"),
    hints=[
        Text(
            "Two things must be true: one about the rank, one about the suit.",
            "Deux conditions doivent être vraies : l'une porte sur la valeur, l'autre sur la couleur.",
        ),
        Text(
            "Compare `card.rank` with `QUEEN`, and `card.suit` with `SPADES`.",
            "Compare `card.rank` à `QUEEN`, et `card.suit` à `SPADES`.",
        ),
        Text(
            "Join the two comparisons with `and`, and put `return` in front.",
            "Relie les deux comparaisons par `and`, et mets `return` devant.",
        ),
    ],
)


@exercise.mistake(
    "or_for_and",
    Text(
        "You accept every queen and every spade. One of the two is not enough: which word asks for both at once?",
        "Tu acceptes toutes les dames et tous les piques. Une des deux conditions ne suffit pas : quel mot exige les "
        "deux à la fois ?",
    ),
)
def either(card):
    return card.rank == QUEEN or card.suit == SPADES


@exercise.mistake(
    "every_queen",
    Text(
        "This queen is not the queen of spades, and you accept her. Does the suit get a whole comparison of its own, "
        "with `==`?",
        "Cette dame n'est pas la dame de pique, et tu l'acceptes. La couleur a-t-elle sa propre comparaison, "
        "complète, avec `==` ?",
    ),
    sign=lambda got, card: got is True and card.rank == QUEEN,
)
def rank_alone(card):
    return card.rank == QUEEN


@exercise.mistake(
    "other_spade",
    Text(
        "This is a spade, but not the queen. Do you compare the rank, and with `QUEEN`, which is 12?",
        "C'est un pique, mais pas la dame. Compares-tu bien la valeur à `QUEEN`, qui vaut 12 ?",
    ),
    sign=lambda got, card: got is True and card.suit == SPADES,
)
def suit_alone(card):
    return card.suit == SPADES


@exercise.mistake("other_spade")
def rank_thirteen(card):
    return card.rank == 13 and card.suit == SPADES


@exercise.mistake(
    "never_true",
    Text(
        "No card passes your test, not even her. Is `card.rank` compared with `QUEEN`, and `card.suit` with "
        "`SPADES`, both without quotes?",
        "Aucune carte ne passe ton test, pas même elle. Compares-tu `card.rank` à `QUEEN`, et `card.suit` à "
        "`SPADES`, sans guillemets ?",
    ),
)
def rank_as_text(card):
    return card.rank == "Q" and card.suit == SPADES


@exercise.also_right
def with_the_constant(card):
    return card == QUEEN_OF_SPADES


@exercise.also_right
def nested(card):
    if card.suit == "spades":
        if card.rank == 12:
            return True
    return False
