from dataclasses import replace

from hearts import Round
from hearts.coach.authoring import Text, plain, results, searches, unfit


def after_card(position, card):
    future = position.copy()
    future.play(card)
    return future


def cases(chance):
    for cards_left in (8, 7, 6, 5, 4, 1, 12, 23, 52):
        position = searches.ending(chance, cards_left)
        for card in position.legal_cards():
            yield position, card


def last_cards(answer, position, card):
    """The cards played during the call: in the round returned, and in the round given."""
    before = len(position.played)
    hands = [[held for held in hand if held != card] for hand in position.hands]
    trick, turn = [*position.trick, card], (position.turn + 1) % 4
    if len(trick) == 4:
        trick, turn = [], position.rules.trick_winner(trick, position.leader) if any(hands) else None
    given = plain((position.hands, position.trick, position.turn))
    result = answer(position, card)
    if type(result) is not Round:
        return unfit(result)
    played = plain(list(result.played[before:]))
    state = plain((result.hands, result.trick, result.turn, sum(map(len, result.taken))))
    is_only_noted = results.alike(played, [card]) and state != (hands, trick, turn, before + 1 - len(trick))
    has_moved = plain((position.hands, position.trick, position.turn)) != given
    return {"return": [] if is_only_noted else played, "position": position.played[before:] or [card] * has_moved}


def labelled(result):
    if not (isinstance(result, dict) and result.keys() == {"return", "position"}):
        return result
    return {Text("returned", "renvoyée"): result["return"], Text("given", "reçue"): result["position"]}


exercise = searches.exercise(
    after_card,
    task=Text(
        "Return the position after this card is played. The position given must not change.",
        "Renvoie la position obtenue en jouant cette carte. La position reçue ne doit pas changer.",
    ),
    cases=cases,
    result=replace(results.ANYTHING, brief=lambda got, right: (labelled(got), labelled(right))),
    observe=last_cards,
    scene=lambda position, card: Text(
        "The results show what gets played in the position that you return, and in the one that you were given.",
        "Les résultats montrent ce qui est joué dans la position que tu renvoies, et dans celle que tu as reçue.",
    ),
    show=lambda position, card: searches.show(position) | {"card": card},
    hints=[
        Text(
            "A card cannot be taken back, so play it somewhere else than in `position`.",
            "Une carte jouée ne se reprend pas : joue-la donc ailleurs que dans `position`.",
        ),
        Text(
            "`position.copy()` gives a second round. Keep it in a variable.",
            "`position.copy()` donne une seconde manche. Garde-la dans une variable.",
        ),
        Text(
            "Three lines: copy, play in the copy, return the copy.",
            "Trois lignes : copier, jouer dans la copie, renvoyer la copie.",
        ),
    ],
)


@exercise.mistake(
    "no_copy",
    Text(
        "The card is played in the position that you were given. Make a real copy first, and play in that: a plain "
        "`=` only gives a round a second name.",
        "La carte est jouée dans la position que tu as reçue. Fais d'abord une vraie copie, et joue dans celle-ci : "
        "un simple `=` ne fait que donner un second nom à la manche.",
    ),
    sign=lambda got, position, card: got["position"],
)
def second_name(position, card):
    future = position
    future.play(card)
    return future


@exercise.mistake(
    "returns_nothing",
    Text(
        "Your function returns `None`. `.play(card)` changes a round and gives nothing back: return the round itself.",
        "Ta fonction renvoie `None`. `.play(card)` modifie une manche sans rien renvoyer : "
        "renvoie la manche elle-même.",
    ),
)
def returns_play(position, card):
    return position.copy().play(card)


@exercise.mistake(
    "card_not_played",
    Text(
        "The card has not been played in the position that you return. Do you return the copy in which you played?",
        "La carte n'est pas jouée dans la position que tu renvoies. Renvoies-tu bien la copie où tu as joué ?",
    ),
)
def returns_the_old(position, card):
    position.copy().play(card)
    return position


@exercise.mistake(
    "not_a_position",
    Text(
        "You return something other than a round. Return the whole copy, not one of its parts.",
        "Tu renvoies autre chose qu'une manche. Renvoie la copie entière, pas l'une de ses parties.",
    ),
    sign=lambda got, position, card: not isinstance(got, dict),
)
def returns_the_trick(position, card):
    future = position.copy()
    future.play(card)
    return future.trick


@exercise.mistake(
    "not_a_round",
    Text(
        "The value before the dot is not the round that you expect. Does `.copy()` have its parentheses?",
        "Ce qui précède le point n'est pas la manche attendue. `.copy()` a-t-il bien ses parenthèses ?",
    ),
)
def no_parentheses(position, card):
    future = position.copy
    future.play(card)
    return future


@exercise.also_right
def reuses_the_name(position, card):
    position = position.copy()
    position.play(card)
    return position


@exercise.also_right
def deep(position, card):
    from copy import deepcopy

    twin = deepcopy(position, {id(position.rules): position.rules})
    twin.play(card=card)
    return twin
