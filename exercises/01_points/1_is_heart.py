from hearts import DIAMONDS, HEARTS, rules
from hearts.coach.authoring import Exercise, Text, results


def is_heart(card):
    return card.suit == HEARTS


exercise = Exercise(
    is_heart,
    task=Text("Return True if the card is a heart, else False.", "Renvoie True si la carte est un cœur, sinon False."),
    cases=lambda chance: [(card,) for card in rules.new_deck()],
    result=results.TRUTH,
    scene=lambda card: Text("Is this card a heart?", "Cette carte est-elle un cœur ?"),
    hints=[
        Text(
            "Which part of a card says that it is a heart: `card.rank` or `card.suit`?",
            "Quelle partie d'une carte indique que c'est un cœur : `card.rank` ou `card.suit` ?",
        ),
        Text(
            "Compare the suit with `HEARTS`, using `==`. The comparison is already `True` or `False`.",
            "Compare la couleur à `HEARTS`, avec `==`. La comparaison vaut déjà `True` ou `False`.",
        ),
        Text(
            "One line is enough: `return`, then the comparison. Start it with four spaces, as in `is_ace`.",
            "Une ligne suffit : `return`, puis la comparaison. Commence-la par quatre espaces, comme dans `is_ace`.",
        ),
    ],
)


@exercise.mistake(
    "never_true",
    Text(
        "No card passes your test, not even a heart. For a heart, `card.suit` equals `HEARTS`, in capitals and "
        "without quotes. Is that exactly what you test?",
        "Aucune carte ne passe ton test, pas même un cœur. Pour un cœur, `card.suit` est égal à `HEARTS`, en "
        "majuscules et sans guillemets. Est-ce exactement ce que tu testes ?",
    ),
)
def whole_card(card):
    return card == HEARTS


@exercise.mistake(
    "reversed",
    Text(
        "You tell hearts from the rest, but every answer is the wrong way round. `==` means equal, `!=` different.",
        "Tu distingues bien les cœurs, mais toutes tes réponses sont inversées. `==` veut dire égal, `!=` différent.",
    ),
)
def all_but_hearts(card):
    return card.suit != HEARTS


@exercise.mistake(
    "other_suit",
    Text(
        "This card passes your test, and it is not a heart. Which suit do you compare with?",
        "Cette carte passe ton test, alors que ce n'est pas un cœur. À quelle couleur compares-tu ?",
    ),
    sign=lambda got, card: got is True,
)
def any_red_card(card):
    return card.suit in (DIAMONDS, HEARTS)


@exercise.also_right
def with_if(card):
    if card.suit == "hearts":
        return True
    else:
        return False


@exercise.also_right
def unpacked(card):
    _rank, suit = card
    return suit in {HEARTS}
