from hearts import CLUBS, HEARTS, TWO_OF_CLUBS, Card, parse_card, rules
from hearts.coach.authoring import Exercise, Text, results


def is_opening_card(card):
    opening_card = Card(2, CLUBS)
    return card == opening_card


exercise = Exercise(
    is_opening_card,
    task=Text("Say whether this card opens the round.", "Indique si cette carte ouvre la manche."),
    starter=Text(
        '''
        def is_opening_card(card):
            """Say whether this card opens the round."""
            opening_card = Card(7, DIAMONDS)  # Change this line only.
            return card == opening_card
        ''',
        '''
        def is_opening_card(card):
            """Indique si cette carte ouvre la manche."""
            opening_card = Card(7, DIAMONDS)  # Ne modifie que cette ligne.
            return card == opening_card
        ''',
    ),
    cases=lambda chance: [(card,) for card in rules.new_deck()],
    result=results.TRUTH,
    scene=lambda card: Text(
        "Does this card open the round? `True` means yes, `False` means no.",
        "Cette carte ouvre-t-elle la manche ? `True` veut dire oui, `False` veut dire non.",
    ),
    hints=[
        Text(
            "Every round starts with the same card. The page of rules, above, shows it.",
            "Toutes les manches commencent par la même carte. Tu la trouveras plus haut, sur la page des règles.",
        ),
        Text(
            "It is the lowest club. In `Card(7, DIAMONDS)`, change the number and the suit, and keep the rest.",
            "C'est le plus petit trèfle. Dans `Card(7, DIAMONDS)`, change le nombre et la couleur, et garde le reste.",
        ),
    ],
)


@exercise.mistake(
    "wrong_suit",
    Text(
        "The rank is right: it is a two. Now look at the page of rules: which suit?",
        "La valeur est la bonne : c'est bien un deux. Regarde maintenant la page des règles : de quelle couleur ?",
    ),
    sign=lambda got, card: got and card.rank == 2,
)
def two_of_hearts(card):
    return card == Card(2, HEARTS)


@exercise.mistake(
    "wrong_rank",
    Text(
        "The suit is right: it is a club. Now look at the page of rules: which one?",
        "La couleur est la bonne : c'est bien un trèfle. Regarde maintenant la page des règles : lequel ?",
    ),
    sign=lambda got, card: got and card.suit == CLUBS,
)
def seven_of_clubs(card):
    return card == Card(7, CLUBS)


@exercise.mistake(
    "wrong_card",
    Text(
        "This card does not open the round. Look for the one that does on the page of rules, above.",
        "Cette carte n'ouvre pas la manche. Cherche la bonne plus haut, sur la page des règles.",
    ),
    sign=lambda got, card: got,
)
def five_of_hearts(card):
    return card == Card(5, HEARTS)


@exercise.mistake(
    "not_a_card",
    Text(
        "None of the 52 cards matches yours. Write the rank first, from 2 to 14, then the suit in capitals, "
        "with no quotes: `Card(7, DIAMONDS)`.",
        "Aucune des 52 cartes ne correspond à la tienne. Écris d'abord la valeur, de 2 à 14, puis la couleur "
        "en majuscules, sans guillemets : `Card(7, DIAMONDS)`.",
    ),
)
def suit_first(card):
    return card == Card(CLUBS, 2)


@exercise.also_right
def with_the_constant(card):
    return card == TWO_OF_CLUBS


@exercise.also_right
def from_text(card):
    if card == parse_card("2♣"):
        return True
    return False
