from hearts import QUEEN, SPADES, parse_cards
from hearts.coach.authoring import Text, bots, earlier
from hearts.game.positions import round_at
from hearts.rules import card_points

danger = earlier("danger")


def choose_pass(view):
    return sorted(view.hand, key=danger)[-3:]


exercise = bots.exercise(
    choose_pass,
    matches=["pass"],
    share=0.6,
    task=Text(
        "Return a list of three cards of view.hand, to pass. Choose them as you like, but do clearly better than "
        "chance.",
        "Renvoie la liste des trois cartes de view.hand à passer. Choisis-les comme tu veux, mais fais nettement "
        "mieux que le hasard.",
    ),
    built=[
        round_at([hand], direction="left", leader=1, seed=0)
        for hand in ("3♣ 4♣ 5♣ 6♣ 7♣ 2♦ 3♦ 4♦ 5♦ 6♦ 2♠ 3♠ 4♠", "A♣ A♦ K♦ 2♥ 3♥ J♥ Q♥ K♥ A♥ 2♠ Q♠ K♠ A♠")
    ],
    hints=[
        Text(
            "Which three cards would you least like to keep? You already have a function that rates them.",
            "Quelles sont les trois cartes que tu voudrais le moins garder ? Tu as déjà une fonction pour les noter.",
        ),
        Text(
            "`sorted(view.hand, key=danger)` puts the hand in order, the safest card first.",
            "`sorted(view.hand, key=danger)` range la main en commençant par la carte la plus sûre.",
        ),
        Text(
            "The slice `[-3:]` takes the last three items of a list.",
            "La tranche `[-3:]` prend les trois derniers éléments d'une liste.",
        ),
    ],
)


@exercise.mistake(
    "not_three_cards",
    Text(
        "The rules refuse this pass. It must be exactly three different cards of `view.hand`, whatever the hand holds.",
        "Les règles refusent cette passe. Il faut exactement trois cartes différentes de `view.hand`, "
        "quelle que soit la main.",
    ),
    sign=exercise.drill.illegal,
)
def two_cards(view):
    return sorted(view.hand, key=danger)[-3:-1]


@exercise.mistake("not_three_cards")
def same_card(view):
    return [max(view.hand, key=danger) for _ in range(3)]


@exercise.mistake("not_three_cards")
def always_the_spades(view):
    return parse_cards("Q♠ K♠ A♠")


@exercise.mistake(
    "passes_safe_cards",
    Text(
        "You give away your low cards, the very ones that let you lose tricks. "
        "Which end of the sorted hand are you taking?",
        "Tu donnes tes petites cartes, justement celles qui permettent de ne pas prendre. "
        "De quel côté de la main triée te sers-tu ?",
    ),
    sign=exercise.drill.habit(lambda view, cards, better: max(card.rank for card in cards) < 8),
)
def wrong_end(view):
    return sorted(view.hand, key=danger)[:3]


@exercise.mistake(
    "passes_guards",
    Text(
        "You pass small spades. They are what you play when others lead spades to chase the queen: keep them.",
        "Tu passes de petits piques. C'est eux que tu joues quand les autres entament pique pour faire tomber "
        "la dame : garde-les.",
    ),
    sign=exercise.drill.habit(
        lambda view, cards, better: any(card.suit == SPADES and card.rank < QUEEN for card in cards)
    ),
)
def spades_first(view):
    return sorted(view.hand, key=lambda card: (card.suit == SPADES, card.rank))[-3:]


@exercise.mistake(
    "keeps_high_cards",
    Text(
        "You keep cards that will take tricks. What costs you is the points that a card wins, not those it is worth.",
        "Tu gardes des cartes qui prendront des plis. Ce qui te coûte, ce sont les points qu'une carte ramasse, "
        "pas ceux qu'elle vaut.",
    ),
    sign=exercise.drill.habit(lambda view, cards, better: True),
)
def by_points(view):
    return sorted(view.hand, key=card_points)[-3:]


@exercise.also_right
def empties_a_suit(view):
    def wish(card):
        return danger(card) > 20, card.suit != SPADES, -sum(one.suit == card.suit for one in view.hand), card.rank

    return set(sorted(view.hand, key=wish, reverse=True)[:3])


@exercise.also_right
def highest_ranks(view):
    view.hand.sort()
    return view.hand.pop(), view.hand.pop(), view.hand.pop()
