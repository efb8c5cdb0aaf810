from hearts import QUEEN, SPADES
from hearts.coach.authoring import Text, bots, earlier
from hearts.game.positions import round_at

danger = earlier("danger")


def choose_lead(view):
    return min(view.legal, key=danger)


exercise = bots.exercise(
    choose_lead,
    matches=["lead"],
    share=0.6,
    task=Text(
        "You lead. Return one card of view.legal, and do clearly better than chance.",
        "Tu entames. Renvoie une carte de view.legal, et fais nettement mieux que le hasard.",
    ),
    built=[
        round_at(hand, broken=False, seed=0) for hand in ("9♣ 8♦ 2♥ K♥", "3♥ 5♥ 9♥ K♥", "3♥ 5♥ 9♥ Q♠", "4♥ Q♠ K♠ A♠")
    ],
    hints=[
        Text(
            "You want someone else to take this trick. Which card gives them the best chance?",
            "Tu veux qu'un autre prenne ce pli. Quelle carte lui en laisse le plus de chances ?",
        ),
        Text(
            "`min` takes a `key`, as `sorted` does. Choose in `view.legal`, since the hand may hold forbidden hearts.",
            "`min` accepte une `key`, comme `sorted`. Choisis dans `view.legal` : la main peut contenir des cœurs "
            "interdits.",
        ),
    ],
)


@exercise.mistake(
    "illegal_card",
    Text(
        "The rules do not allow this card here. Choose in `view.legal`, not in the whole hand.",
        "Les règles ne permettent pas cette carte ici. Choisis dans `view.legal`, et non dans toute la main.",
    ),
    sign=exercise.drill.illegal,
)
def from_the_hand(view):
    return min(view.hand, key=danger)


@exercise.mistake(
    "leads_high_spade",
    Text(
        "You lead the queen of spades, or a spade above her. Who takes the trick then, and what is in it?",
        "Tu entames la dame de pique, ou un pique plus fort qu'elle. Qui prend alors le pli, et que contient-il ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: card.suit == SPADES and card.rank >= QUEEN),
)
def gets_rid_of_danger(view):
    return max(view.legal, key=danger)


@exercise.mistake(
    "leads_high",
    Text(
        "Your leads are too high. A high lead takes the trick, with all that the others drop on it.",
        "Tes entames sont trop hautes. Une entame haute prend le pli, avec tout ce que les autres y jettent.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: True),
)
def highest_ordinary_card(view):
    return max([card for card in view.legal if danger(card) < 20] or view.legal)


@exercise.also_right
def shortest_suit(view):
    suits = [card.suit for card in view.hand]
    return min(view.legal, key=lambda card: (suits.count(card.suit), card.rank))


@exercise.also_right
def lowest_by_a_loop(view):
    best = view.legal[-1]
    for card in view.legal:
        if card.rank < best.rank:
            best = card
    return best
