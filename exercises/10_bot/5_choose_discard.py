from hearts import QUEEN_OF_SPADES
from hearts.coach.authoring import Text, bots, earlier
from hearts.game.positions import round_at
from hearts.rules import card_points

danger = earlier("danger")


def choose_discard(view):
    return max(view.legal, key=danger)


exercise = bots.exercise(
    choose_discard,
    matches=["discard"],
    share=0.6,
    task=Text(
        "You cannot follow suit. Return one card of view.legal, and do clearly better than chance.",
        "Tu ne peux pas fournir. Renvoie une carte de view.legal, et fais nettement mieux que le hasard.",
    ),
    built=[
        round_at(hand, trick, leader=3, seed=0)
        for hand, trick in [
            ("2♦ 4♦ 6♦ 8♦ 10♦ 3♥ 5♥ 7♥ K♥ A♥ 2♠ 5♠ Q♠", "2♣"),
            ("3♦ 9♦ 4♠", "7♣"),
            ("2♥ J♥", "7♣"),
            ("Q♠", "7♣"),
        ]
    ],
    hints=[
        Text(
            "A card of another suit never takes the trick. So what is there to fear?",
            "Une carte d'une autre couleur ne prend jamais le pli. Qu'as-tu donc à craindre ?",
        ),
        Text(
            "This is the moment to get rid of your worst card. Use `max` with a `key`, on `view.legal`.",
            "C'est le moment de te débarrasser de ta pire carte. Utilise `max` avec une `key`, sur `view.legal`.",
        ),
    ],
)


@exercise.mistake(
    "illegal_card",
    Text(
        "The rules do not allow this card here. Even a discard comes from `view.legal`: think of the first trick.",
        "Les règles ne permettent pas cette carte ici. Même une défausse se choisit dans `view.legal` : "
        "pense au premier pli.",
    ),
    sign=exercise.drill.illegal,
)
def from_the_hand(view):
    return max(view.hand, key=danger)


@exercise.mistake(
    "keeps_queen",
    Text(
        "You could give the queen of spades away, and you keep her. The chance may not come again.",
        "Tu pouvais donner la dame de pique, et tu la gardes. L'occasion ne reviendra peut-être pas.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: better == QUEEN_OF_SPADES),
)
def highest_rank(view):
    return max(view.legal)


@exercise.mistake(
    "discards_low",
    Text(
        "You throw a mild card away and keep one that will take a trick. A discard never wins, however high it is.",
        "Tu jettes une carte inoffensive et tu en gardes une qui prendra un pli. "
        "Une défausse ne prend jamais, si haute soit-elle.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: True),
)
def by_points_alone(view):
    return max(view.legal, key=card_points)


@exercise.mistake("discards_low")
def safest_card(view):
    return min(view.legal, key=danger)


@exercise.also_right
def points_then_rank(view):
    return sorted(view.legal, key=lambda card: (card_points(card), card.rank))[-1]


@exercise.also_right
def queen_or_highest(view):
    if QUEEN_OF_SPADES in view.legal:
        return QUEEN_OF_SPADES
    return max(view.legal)
