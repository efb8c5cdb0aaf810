import random

from hearts import HEARTS, QUEEN_OF_SPADES, RANKS, SPADES, SUITS, Card, parse_card, parse_cards
from hearts.bots import BOTS
from hearts.cards import by_suit
from hearts.coach.authoring import Prediction, Text, earlier, results, searches
from hearts.game.positions import round_at

after_card = earlier("after_card")
imagine_hands = earlier("imagine_hands")
playout = earlier("playout")


def playout_card(view, worlds, chance):
    totals = {}
    for card in view.legal:
        totals[card] = 0
    for _ in range(worlds):
        hands = imagine_hands(view, chance)
        world = round_at(hands, view.trick, view.leader, taken=view.taken)
        for card in view.legal:
            totals[card] += playout(after_card(world, card), chance)[view.seat]
    return min(view.legal, key=lambda card: totals[card])


WORLDS = 40
# Hands, trick, leader, best card. Over 40 worlds it leads by more than 7 standard errors, yet one world often misleads.
CLEAR = [
    (["4♣ 3♦", "9♣ 5♠", "J♣ Q♠", "K♣ 8♥"], "", 0, "4♣"),
    (["4♥", "4♣", "3♣", "10♣ 7♦"], "4♠ 3♠ Q♠", 0, "10♣"),
    (["A♣ 6♥", "Q♥", "K♦ A♥", "2♥ Q♠"], "K♠", 1, "A♥"),
    (["9♠", "5♣ Q♠", "K♣ Q♥", "6♠ J♠"], "A♥", 0, "Q♠"),
    (["9♠ J♠", "8♠", "J♦ Q♠", "K♣ 10♦"], "3♣", 1, "Q♠"),
    (["7♠", "2♠ Q♠", "J♥ 4♠", "8♥ 3♠"], "5♦", 0, "Q♠"),
    (["5♦ 6♥", "10♣ A♣", "10♥ Q♠", "4♣ K♣"], "", 0, "6♥"),
    (["A♥ 8♠ J♠", "2♦ 5♦ 5♥", "J♣ 5♠ Q♠", "A♣ Q♥ A♠"], "", 1, "5♥"),
    (["10♠", "9♠ Q♠", "Q♣ 10♥", "6♦ 3♠"], "2♠", 0, "9♠"),
    (["3♣ A♠", "Q♦ 8♠", "7♥ Q♠", "7♣ 7♦"], "", 3, "7♦"),
    (["Q♣ 8♥", "4♣ Q♥", "5♥ 4♠", "J♣ Q♠"], "", 3, "J♣"),
]
POINTS_SO_FAR = [QUEEN_OF_SPADES, *(Card(rank, HEARTS) for rank in RANKS if rank not in (2, 3, 4, 5, 13))]
MOON = round_at(["4♥ K♥", "A♣", "6♦", "7♦"], "5♥ 2♥ 3♥", 1, taken=["", POINTS_SO_FAR, "", ""])
LONG = [
    (["", "Q♦ 4♦ 3♣ 6♣ 9♣ 5♠ 8♠ 4♥ 7♥"], "10♦ Q♠ 3♦", 2, "4♦"),
    (["", "", "Q♠ 2♠ A♣ K♣ Q♣ A♦ K♦"], "A♠ K♠ 3♠", 3, "Q♠"),
]
BEST = [(round_at(hands, trick, leader, seed=0), parse_card(best)) for hands, trick, leader, best in CLEAR + LONG]
BEST.append((MOON, parse_card("K♥")))


def in_hands(position):
    return by_suit(card for hand in position.hands for card in hand)


def disguised(chance, hands, trick, leader):
    """The same problem with other ranks, so that its answer cannot be learnt by heart."""
    piles, renamed = [parse_cards(pile) for pile in (trick, *hands)], {}
    for suit in SUITS:
        cards = sorted(card for pile in piles for card in pile if card.suit == suit)
        ranks = sorted(chance.sample(RANKS[1:], len(cards)))  # The 2 of clubs is long gone.
        renamed |= {card: card if suit == SPADES else Card(rank, suit) for card, rank in zip(cards, ranks, strict=True)}
    trick, *hands = [[renamed[card] for card in pile] for pile in piles]
    return round_at(hands, trick, leader)


def shape(position):
    """What a disguise leaves as it is: who holds each card of each suit, from low to high."""
    holders = {card: seat for seat, hand in enumerate(position.hands) for card in hand}
    return [(card.suit, holders[card]) for card in in_hands(position)]


def cases(chance):
    for hands, trick, leader, _best in CLEAR:
        yield disguised(chance, hands, trick, leader), WORLDS, chance.randrange(1000)
    for position, _best in BEST[len(CLEAR) :]:
        yield position, WORLDS, chance.randrange(1000)
    for cards_left in (1, 6, 11, 16, 21, 30, 39, 49, 51, 52):
        yield searches.ending(chance, cards_left), 1, chance.randrange(1000)


def accepts(got, position, worlds, seed):
    """The best card is no part of the case, which goes to the learner's process."""
    for known, best in BEST if worlds == WORLDS else ():
        if shape(known) == shape(position):
            return got == in_hands(position)[in_hands(known).index(best)]
    return got in position.legal_cards()


def show(position, worlds, seed):
    return searches.show_view(position) | {"view.points": position.scores(), "worlds": worlds}


exercise = searches.exercise(
    playout_card,
    task=Text(
        "Imagine this many worlds. In each, try every legal card and finish with a playout. Return the card with "
        "the lowest total score for you (any of them, if they tie). The check may take 10 seconds.",
        "Imagine autant de mondes que demandé. Dans chacun, essaie chaque carte permise et termine par une simulation. "
        "Renvoie la carte qui te donne le plus petit total (n'importe laquelle en cas d'égalité). "
        "La vérification peut durer 10 secondes.",
    ),
    cases=cases,
    result=results.CARD,
    accepts=accepts,
    observe=lambda answer, position, worlds, seed: answer(position.view(position.turn), worlds, random.Random(seed)),
    show=show,
    seconds=10,
    borrows=[BOTS["expert"]],
    prediction=Prediction(
        Text("which lead costs less?", "quelle entame coûte le moins cher ?"),
        case=(round_at(CLEAR[0][0]), WORLDS, 0),
        choices=[parse_card("3♦"), parse_card("4♣")],
        right=parse_card("4♣"),
        because=Text(
            "Nobody else has a diamond, so the little 3 would take the trick and all that is dropped on it. "
            "Somebody has to beat the 4 of clubs.",
            "Personne d'autre n'a de carreau : le petit 3 prendrait le pli, et tout ce qu'on y jette. "
            "Le 4 de trèfle, lui, sera forcément battu.",
        ),
    ),
    hints=[
        Text(
            "Keep a dictionary with a total for each card of `view.legal`, starting at 0.",
            "Tiens un dictionnaire avec un total pour chaque carte de `view.legal`, en partant de 0.",
        ),
        Text(
            "Two loops. The outer one makes a world with `imagine_hands` and `round_at`; the inner one tries "
            "each card.",
            "Deux boucles. La première crée un monde avec `imagine_hands` et `round_at` ; la seconde y essaie "
            "chaque carte.",
        ),
        Text(
            "`playout(after_card(world, card), chance)` gives four scores: add yours to the card's total. "
            "End with `min` and a `key`.",
            "`playout(after_card(world, card), chance)` donne quatre scores : ajoute le tien au total de la carte. "
            "Termine par `min` avec une `key`.",
        ),
    ],
    starter=Text(
        '''
        from hearts.game.positions import round_at


        def playout_card(view, worlds, chance):
            """Imagine this many worlds. In each, try every legal card and finish with a playout.
            Return the card with the lowest total score for you (any of them, if they tie).
            The check may take 10 seconds.
            """
            ...  # Replace the three dots with your code.
        ''',
        '''
        from hearts.game.positions import round_at


        def playout_card(view, worlds, chance):
            """Imagine autant de mondes que demandé. Dans chacun, essaie chaque carte permise et
            termine par une simulation. Renvoie la carte qui te donne le plus petit total (n'importe
            laquelle en cas d'égalité). La vérification peut durer 10 secondes.
            """
            ...  # Remplace les trois points par ton code.
        ''',
    ),
)


def cost(view, card, worlds, chance, seat, taken):
    total = 0
    for _ in range(worlds):
        world = round_at(imagine_hands(view, chance), view.trick, view.leader, taken=taken)
        total += playout(after_card(world, card), chance)[seat]
    return total


@exercise.mistake(
    "highest_total",
    Text(
        "You choose the card that costs you the most. Is a good total high or low?",
        "Tu choisis la carte qui te coûte le plus. Un bon total est-il haut ou bas ?",
    ),
)
def worst(view, worlds, chance):
    return max(view.legal, key=lambda card: cost(view, card, worlds, chance, view.seat, view.taken))


@exercise.mistake(
    "moon_unseen",
    Text(
        "Here one player is about to take all 26 points. Do your worlds know who took what? See `taken=view.taken`.",
        "Ici, un joueur va prendre les 26 points. Tes mondes savent-ils qui a pris quoi ? Pense à `taken=view.taken`.",
    ),
)
def forgets_taken(view, worlds, chance):
    return min(view.legal, key=lambda card: cost(view, card, worlds, chance, view.seat, []))


@exercise.mistake(
    "cards_compared",
    Text(
        "You return the lowest card, whatever the playouts say. Do you compare the cards' totals? Without a `key`, "
        "`min` compares the cards themselves.",
        "Tu renvoies la plus petite carte, quoi que disent les simulations. Compares-tu les totaux des cartes ? Sans "
        "`key`, `min` compare les cartes elles-mêmes.",
    ),
)
def no_key(view, worlds, chance):
    return min(view.legal)


@exercise.mistake(
    "costly_card",
    Text(
        "Over many worlds, this card costs clearly more than another. Check that you imagine new hands each time, "
        "that the totals add up over all the worlds, and that you read the score of `view.seat`.",
        "Sur beaucoup de mondes, cette carte coûte nettement plus qu'une autre. Vérifie que tu imagines de nouvelles "
        "mains à chaque fois, que les totaux s'accumulent sur tous les mondes, et que tu lis le score de `view.seat`.",
    ),
    sign=lambda got, position, worlds, seed: worlds == WORLDS and got in position.legal_cards(),
)
def one_world(view, worlds, chance):
    return min(view.legal, key=lambda card: cost(view, card, 1, chance, view.seat, view.taken))


@exercise.mistake(
    "wrong_turn",
    Text(
        "In your world, it is not your turn. `round_at` needs the trick so far, and the seat that led it.",
        "Dans ton monde, ce n'est pas ton tour. `round_at` a besoin du pli en cours, et de la place qui l'a entamé.",
    ),
)
def no_trick(view, worlds, chance):
    totals = dict.fromkeys(view.legal, 0)
    for _ in range(worlds):
        world = round_at(imagine_hands(view, chance), taken=view.taken)
        for card in totals:
            totals[card] += playout(after_card(world, card), chance)[view.seat]
    return min(totals, key=totals.get)


@exercise.mistake("wrong_turn")
def always_leads(view, worlds, chance):
    totals = dict.fromkeys(view.legal, 0)
    for _ in range(worlds):
        world = round_at(imagine_hands(view, chance), view.trick, view.seat, taken=view.taken)
        for card in totals:
            totals[card] += playout(after_card(world, card), chance)[view.seat]
    return min(totals, key=totals.get)


@exercise.mistake("not_legal", searches.NOT_LEGAL)
def whole_hand(view, worlds, chance):
    totals = dict.fromkeys(view.hand, 0)
    for _ in range(worlds):
        world = round_at(imagine_hands(view, chance), view.trick, view.leader, taken=view.taken)
        for card in totals:
            totals[card] += playout(after_card(world, card), chance)[view.seat]
    return min(totals, key=totals.get)


@exercise.mistake("position_moves_on", searches.POSITION_MOVES_ON)
def plays_in_the_world(view, worlds, chance):
    totals = dict.fromkeys(view.legal, 0)
    for _ in range(worlds):
        world = round_at(imagine_hands(view, chance), view.trick, view.leader, taken=view.taken)
        for card in totals:
            world.play(card)
            totals[card] += playout(world, chance)[view.seat]
    return min(totals, key=totals.get)


@exercise.also_right
def new_worlds_for_each_card(view, worlds, chance):
    means = [(cost(view, card, worlds, random, view.seat, view.taken) / worlds, card) for card in view.legal]
    return sorted(means)[0][1]


@exercise.also_right
def careful_playouts(view, worlds, chance):
    from hearts.bots import make, play_round

    scores = {card: [] for card in view.legal}
    for hands in [imagine_hands(view, chance) for _ in range(worlds)]:
        for card in scores:
            world = round_at(hands, view.trick, view.leader, taken=view.taken)
            world.play(card)
            scores[card].append(play_round(world, [make("careful")] * 4)[view.seat])
    return min(reversed(scores), key=lambda card: sum(scores[card]))
