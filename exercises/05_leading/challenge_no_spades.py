from hearts import SPADES, parse_cards
from hearts.coach.authoring import Exercise, Text, results, situations


def no_spades(cards):
    return [card for card in cards if card.suit != SPADES] or list(cards)


def cases(chance):
    for text in ("4♦ A♠", "3♠ Q♠", "5♥ 9♣", "7♠", "2♠ K♠ 8♥"):
        yield (parse_cards(text),)
    for hand in situations.hands(chance):
        yield (hand,)


exercise = Exercise(
    no_spades,
    task=Text(
        "Return the list of the cards that are not spades, unless there is none: then return them all.",
        "Renvoie la liste des cartes qui ne sont pas des piques, sauf s'il n'y en a aucune : renvoie-les alors toutes.",
    ),
    cases=cases,
    result=results.CARDS,
    hints=[
        Text(
            "Write the filter first, as a comprehension. When does it give an empty list?",
            "Écris d'abord le filtre, sous forme de liste en compréhension. Quand donne-t-il une liste vide ?",
        ),
        Text(
            "On the left of `or` goes the list that you prefer; on the right, the one to fall back on, `list(cards)`.",
            "À gauche de `or`, mets la liste que tu préfères ; à droite, celle sur laquelle te rabattre, "
            "`list(cards)`.",
        ),
    ],
)


@exercise.mistake(
    "nothing_else",
    Text(
        "These cards are all spades, and you leave none. What does the task say after “unless”?",
        "Ces cartes sont toutes des piques, et tu n'en laisses aucune. Que dit l'énoncé après « sauf » ?",
    ),
    sign=lambda got, cards: not got and all(card.suit == SPADES for card in cards),
)
def no_fallback(cards):
    return [card for card in cards if card.suit != SPADES]


@exercise.mistake(
    "spades_kept",
    Text(
        "You keep a spade, although there is something else. If you use `or`, it gives the first of its two lists "
        "that is not empty.",
        "Tu gardes un pique alors qu'il y a autre chose. Si tu te sers de `or`, il donne la première de ses deux "
        "listes qui n'est pas vide.",
    ),
    sign=lambda got, cards: any(card.suit == SPADES for card in set(got) - set(no_spades(cards))),
)
def wrong_order(cards):
    return list(cards) or [card for card in cards if card.suit != SPADES]


@exercise.also_right
def with_if(cards):
    others = [card for card in cards if card.suit != SPADES]
    return others if others else cards


@exercise.also_right
def all_spades_first(cards):
    if all(card.suit == SPADES for card in cards):
        return cards
    return [card for card in cards if card.suit != SPADES]
