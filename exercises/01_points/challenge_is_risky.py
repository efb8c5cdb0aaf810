from hearts import ACE, KING, QUEEN, SPADES
from hearts.coach.authoring import Exercise, Text, results
from hearts.rules import new_deck


def is_risky(card):
    return card.suit == SPADES and card.rank > QUEEN


exercise = Exercise(
    is_risky,
    task=Text(
        "Return True if the card is the king or the ace of spades, else False.",
        "Renvoie True si la carte est le roi ou l'as de pique, False sinon.",
    ),
    cases=lambda chance: [(card,) for card in new_deck()],
    result=results.TRUTH,
    hints=[
        Text(
            "The two cards share a suit. What do their ranks have in common, next to the queen's?",
            "Ces deux cartes sont de la même couleur. Qu'ont en commun leurs valeurs, comparées à celle de la dame ?",
        ),
        Text(
            "Join two comparisons with `and`: one on the suit, with `==`, and one on the rank, with `>`.",
            "Relie deux comparaisons par `and` : l'une sur la couleur, avec `==`, l'autre sur la valeur, avec `>`.",
        ),
    ],
)


@exercise.mistake(
    "other_suit",
    Text(
        "This card is not a spade, and you accept it. If you use both, know that `and` is worked out before `or`.",
        "Cette carte n'est pas un pique, et tu l'acceptes. Si tu emploies les deux mots, sache que `and` passe avant "
        "`or`.",
    ),
    sign=lambda got, card: got is True and card.suit != SPADES,
)
def no_brackets(card):
    return card.suit == SPADES and card.rank == KING or card.rank == ACE


@exercise.mistake(
    "lower_spade",
    Text(
        "This spade is not above the queen, so it cannot take her.",
        "Ce pique n'est pas plus fort que la dame : il ne peut pas la ramasser.",
    ),
    sign=lambda got, card: got is True and card.suit == SPADES,
)
def from_the_queen(card):
    return card.suit == SPADES and card.rank >= QUEEN


@exercise.also_right
def with_brackets(card):
    return card.suit == SPADES and (card.rank == KING or card.rank == ACE)


@exercise.also_right
def suit_first(card):
    if card.suit != SPADES:
        return False
    return card.rank >= KING
