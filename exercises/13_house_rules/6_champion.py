from hearts import CLUBS, DIAMONDS, HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES
from hearts.coach.authoring import Text, bots, earlier
from hearts.game.positions import round_at
from hearts.rules import card_points, count_points

danger = earlier("danger")
choose_lead = earlier("choose_lead")
choose_follow = earlier("choose_follow")
choose_card = earlier("choose_card")
cards_out = earlier("cards_out")


def champion(view):
    if not view.trick:
        return min(view.legal, key=lambda card: (not cards_out(view, card.suit), danger(card)))
    led = view.trick[0].suit
    if view.legal[0].suit != led:
        return max(view.legal, key=lambda card: (card_points(card), card.rank))
    if led in (CLUBS, DIAMONDS) and count_points(view.trick) == 0:
        if len(view.trick) == 3 or len(cards_out(view, led)) >= 7:
            return max(view.legal)
    return choose_card(view)


exercise = bots.exercise(
    champion,
    matches=["any"],
    share=1.02,
    task=Text(
        "It is your turn. Return one card of view.legal, and do clearly better than the model bot of lesson 10. The "
        "check plays 3,000 cards, and may take 60 seconds.",
        "C'est ton tour. Renvoie une carte de view.legal, et fais nettement mieux que le robot du corrigé de la "
        "leçon 10. La vérification joue 3 000 cartes, et peut durer 60 secondes.",
    ),
    built=[
        round_at("3♥ 5♥ 9♥ K♥", broken=False, seed=0),
        round_at("2♦ 4♦ 6♦ 8♦ 10♦ 3♥ 5♥ 7♥ K♥ A♥ 2♠ 5♠ Q♠", "2♣", leader=3, seed=0),
    ],
    seconds=60,
    hints=[
        Text(
            "Start with `return choose_card(view)` and read the verdict. Add one special case above that line, "
            "and see whether the points saved go up.",
            "Commence par `return choose_card(view)` et lis le verdict. Ajoute un cas particulier au-dessus de cette "
            "ligne, et regarde si les points évités augmentent.",
        ),
        Text(
            "A club or diamond trick with no points is free if you play last, and nearly so while `cards_out` is long, "
            "since everyone will follow. Play your highest card on it.",
            "Un pli de trèfle ou de carreau sans points est gratuit si tu joues en dernier, et presque gratuit tant "
            "que `cards_out` est longue, car tous fourniront. Joues-y ta plus haute carte.",
        ),
        Text(
            "Do not lead a suit whose `cards_out` is empty. And when you discard, a heart that you give away is a "
            "point that you cannot take: rate by points first, then by rank.",
            "N'entame pas une couleur dont `cards_out` est vide. Et quand tu te défausses, un cœur donné est un point "
            "que tu ne prendras pas : note d'abord selon les points, puis selon la valeur.",
        ),
    ],
)


@exercise.mistake(
    "illegal_card",
    Text(
        "The rules do not allow this card here. In a tournament, that move would be forfeited: choose in `view.legal`.",
        "Les règles ne permettent pas cette carte ici. En tournoi, ce coup serait perdu par forfait : "
        "choisis dans `view.legal`.",
    ),
    sign=exercise.drill.illegal,
)
def from_the_hand(view):
    return min(view.hand, key=danger)


@exercise.mistake(
    "leads_dead_suit",
    Text(
        "You lead a suit that nobody else holds. However low, that card takes the trick, and everyone discards on it.",
        "Tu entames une couleur que personne d'autre n'a. Si basse soit-elle, ta carte prend le pli, "
        "et tout le monde s'y défausse.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: not view.trick and not cards_out(view, card.suit)),
)
def leads_what_nobody_has(view):
    if view.trick:
        return choose_card(view)
    return min(view.legal, key=lambda card: (len(cards_out(view, card.suit)) > 0, danger(card) > 20, card.rank))


@exercise.mistake(
    "risky_leads",
    Text(
        "Your leads lose the most points. Which lead are the others most likely to have to beat?",
        "Ce sont tes entames qui perdent le plus de points. Sur quelle entame les autres devront-ils le plus "
        "sûrement monter ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: not view.trick),
)
def leads_high(view):
    return choose_card(view) if view.trick else max(view.legal)


@exercise.mistake(
    "weak_discards",
    Text(
        "Your discards lose the most points. Think of what a card is worth as well as of its rank: "
        "points that you give away cannot come back to you.",
        "Ce sont tes défausses qui perdent le plus de points. Pense à ce que vaut une carte, et pas seulement à sa "
        "force : les points que tu donnes ne te reviendront pas.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: bots.kind_of(view) == "discard"),
)
def highest_discard(view):
    return max(view.legal) if view.trick and view.legal[0].suit != view.trick[0].suit else choose_card(view)


@exercise.mistake("weak_discards")
def first_bot(view):
    return choose_card(view)


@exercise.mistake(
    "takes_costly_tricks",
    Text(
        "You go for a trick that holds points, or may soon. Who has yet to play, and what could they drop on it?",
        "Tu montes sur un pli qui contient des points, ou qui risque d'en recevoir. Qui doit encore jouer, "
        "et que peut-il y jeter ?",
    ),
    sign=exercise.drill.habit(lambda view, card, better: bots.takes_the_trick(view, card) and card > better),
)
def always_high(view):
    return max(view.legal, key=danger) if view.trick else choose_lead(view)


@exercise.mistake(
    "misses_free_tricks",
    Text(
        "You follow with a low card when a high one would cost nothing, or nearly. "
        "That high card will take a trick later, when there are points in it.",
        "Tu fournis une petite carte alors qu'une grosse ne coûterait rien, ou presque. "
        "Cette grosse carte prendra un pli plus tard, quand il contiendra des points.",
    ),
    sign=exercise.drill.habit(lambda view, card, better: True),
)
def only_better_discards(view):
    if view.trick and view.legal[0].suit != view.trick[0].suit:
        return max(view.legal, key=lambda card: (card_points(card), card.rank))
    return choose_card(view)


@exercise.also_right
def short_suits_first(view):
    def held(suit):
        return len([card for card in view.hand if card.suit == suit])

    if not view.trick:
        return min(view.legal, key=lambda card: (danger(card) > 20, held(card.suit), card.rank))
    if held(view.trick[0].suit) == 0:
        return max(view.legal, key=lambda card: (danger(card) > 20 and danger(card), card.suit == HEARTS, card.rank))
    if view.first_trick or (
        len(view.trick) == 3 and not count_points(view.trick) and QUEEN_OF_SPADES not in view.legal
    ):
        return max(view.legal)
    return choose_card(view)


@exercise.also_right
def one_rating(view):
    def rating(card):
        out = cards_out(view, card.suit)
        if not view.trick:
            return -20 * (card.suit == SPADES and card.rank >= QUEEN) + sum(other > card for other in out)
        if card.suit != view.trick[0].suit:
            return 15 * card_points(card) + card.rank
        is_free = count_points([*view.trick, card]) == 0 and (len(view.trick) == 3 or view.first_trick)
        is_under = any(other.suit == card.suit and other > card for other in view.trick)
        return danger(card) if is_free or is_under else -danger(card)

    return max(view.legal, key=rating)
