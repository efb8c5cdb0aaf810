from hearts import QUEEN_OF_SPADES, parse_card, parse_cards
from hearts.coach.authoring import Prediction, Text, bots, earlier
from hearts.game.positions import round_at

danger = earlier("danger")


def choose_follow(view):
    led = view.trick[0].suit
    best = max([card.rank for card in view.trick if card.suit == led])
    losing = [card for card in view.legal if card.rank < best]
    if losing:
        return max(losing, key=danger)
    return min(view.legal, key=danger)


BUILT = [
    round_at(hand, trick, leader=4 - len(trick.split()), seed=0)
    for hand, trick in [("3♦ 9♦ K♦", "7♦ 10♦ A♥"), ("J♦ K♦ 2♣", "5♦"), ("Q♠ K♠", "A♠"), ("Q♠ 2♦", "4♠ 9♠")]
]

exercise = bots.exercise(
    choose_follow,
    matches=["follow"],
    share=0.6,
    task=Text(
        "You follow suit: every card of view.legal is of the suit led. Return one of them, and do clearly better "
        "than chance.",
        "Tu fournis : toutes les cartes de view.legal sont de la couleur demandée. Renvoie l'une d'elles, et fais "
        "nettement mieux que le hasard.",
    ),
    built=BUILT,
    prediction=Prediction(
        Text("which card is best?", "quelle est la meilleure carte ?"),
        case=("", [BUILT[0].view(0)]),
        choices=parse_cards("3♦ 9♦ K♦"),
        right=parse_card("9♦"),
        because=Text(
            "The ace is not a diamond, so the 10 is winning and your king would take the heart. "
            "The 3 and the 9 both lose: spend the 9, and keep the 3 for a harder day.",
            "L'as n'est pas un carreau : le 10 est maître, et ton roi ramasserait le cœur. "
            "Le 3 et le 9 passent dessous : dépense le 9, et garde le 3 pour un jour plus difficile.",
        ),
    ),
    hints=[
        Text(
            "First find the rank that is winning so far. Only the cards of the suit of `view.trick[0]` count.",
            "Trouve d'abord la valeur de la carte maîtresse. Seules comptent les cartes de la couleur de "
            "`view.trick[0]`.",
        ),
        Text(
            "Make the list of your legal cards that are below that rank. They are all sure to lose the trick.",
            "Construis la liste de tes cartes permises qui sont sous cette valeur. Aucune ne peut prendre le pli.",
        ),
        Text(
            "If that list is not empty, play its most dangerous card. If it is, play your least dangerous one.",
            "Si cette liste n'est pas vide, joue sa carte la plus dangereuse. Sinon, ta carte la moins dangereuse.",
        ),
    ],
)


@exercise.mistake(
    "illegal_card",
    Text(
        "The rules do not allow this card here: you must follow suit. Choose in `view.legal`.",
        "Les règles ne permettent pas cette carte ici : tu dois fournir. Choisis dans `view.legal`.",
    ),
    sign=exercise.drill.illegal,
)
def from_the_hand(view):
    return min(view.hand, key=danger)


@exercise.mistake(
    "takes_needlessly",
    Text(
        "You go above the card that is winning, when you could stay under it. "
        "Which card is that? Only the suit led counts.",
        "Tu montes sur la carte maîtresse alors que tu pouvais rester dessous. "
        "Quelle est cette carte ? Seule compte la couleur demandée.",
    ),
    sign=exercise.drill.habit(
        lambda view, card, better: bots.takes_the_trick(view, card) and not bots.takes_the_trick(view, better)
    ),
)
def always_highest(view):
    return max(view.legal)


@exercise.mistake("takes_needlessly")
def under_any_suit(view):
    losing = [card for card in view.legal if card.rank < max(view.trick).rank]
    return max(losing) if losing else min(view.legal)


@exercise.mistake(
    "own_queen",
    Text(
        "You play the queen of spades when no higher spade is on the table, so she often comes back to you.",
        "Tu joues la dame de pique alors qu'aucun pique plus fort n'est sur la table : elle te revient souvent.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: card == QUEEN_OF_SPADES),
)
def worst_card_anyway(view):
    best = max(card.rank for card in view.trick if card.suit == view.trick[0].suit)
    return max([card for card in view.legal if card.rank < best] or view.legal, key=danger)


@exercise.mistake(
    "wastes_low_cards",
    Text(
        "You lose the trick, which is good, but a more dangerous card would have lost it too. "
        "Which of the two would you rather still hold at the end?",
        "Tu ne prends pas le pli, c'est bien, mais une carte plus dangereuse ne l'aurait pas pris non plus. "
        "Laquelle des deux préfères-tu avoir encore en fin de manche ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: not bots.takes_the_trick(view, card)),
)
def always_lowest(view):
    return min(view.legal, key=danger)


@exercise.mistake(
    "climbs_too_high",
    Text(
        "You cannot stay under, so you play high. But with a milder card, someone after you may still take the trick.",
        "Tu ne peux pas rester dessous, alors tu joues gros. Avec une carte plus modeste, un joueur placé après toi "
        "pourrait encore prendre le pli.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: True),
)
def high_when_stuck(view):
    best = max(card.rank for card in view.trick if card.suit == view.trick[0].suit)
    if view.legal[0].rank < best or len(view.trick) == 3:
        return max([card for card in view.legal if card.rank < best] or view.legal[:1])
    return max([card for card in view.legal if card != QUEEN_OF_SPADES] or view.legal)


@exercise.also_right
def by_rank_alone(view):
    winning = max(card for card in view.trick if card.suit == view.legal[0].suit)
    for card in sorted(view.legal, reverse=True):
        if card < winning:
            return card
    return min(view.legal)


@exercise.also_right
def takes_it_high(view):
    best = max(card.rank for card in view.trick if card.suit == view.trick[0].suit)
    losing = [card for card in view.legal if card.rank < best]
    return max(losing or [card for card in view.legal if card != QUEEN_OF_SPADES] or view.legal)
