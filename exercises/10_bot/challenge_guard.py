from hearts import HEARTS, QUEEN_OF_SPADES, RANKS, Card
from hearts.coach.authoring import Exercise, Text, earlier, results
from hearts.game.positions import round_at

choose_card = earlier("choose_card")
CAN_DUCK = ["4♦ 7♦ K♦", "2♦ 8♦ 10♦", "3♦ 5♦ A♦"]
OTHER_HANDS = ["4♦ K♦ A♠", "3♦ 10♦ Q♦", "2♦ 3♦ 8♦", "5♦ K♣ 9♠", "A♣ 6♠ K♠", "Q♣ 7♠ 9♠"]


def guard(view):
    total = sum(view.points)
    for seat in range(4):
        if seat != view.seat and total >= 15 and view.points[seat] == total:
            return max(view.legal)
    return choose_card(view)


def cases(chance):
    """The last three tricks, after each way of sharing the points so far."""
    hearts = [Card(rank, HEARTS) for rank in RANKS]
    for seat in range(4):
        for taker in range(4):
            for points, elsewhere in [(14, 0), (15, 0), (20, 0), (16, 1)]:
                taken = [[], [], [], []]
                taken[taker] = [QUEEN_OF_SPADES, *hearts[: points - 13]]
                taken[taker - 1] = hearts[13 - elsewhere :]
                for own in (CAN_DUCK, OTHER_HANDS):
                    hands = ["2♣ 3♣ 2♠", "4♣ 5♣ 3♠", "6♣ 7♣ 4♠", "8♣ 9♣ 5♠"]
                    hands[seat], hands[seat - 1] = chance.choice(own), "10♣ J♣"
                    yield (round_at(hands, "9♦", (seat - 1) % 4, taken=taken, seed=1).view(seat),)


exercise = Exercise(
    guard,
    task=Text(
        "If one opponent has taken all the points so far, and 15 or more, return your legal card with the highest "
        "rank. Otherwise return what choose_card plays.",
        "Si un adversaire a ramassé tous les points jusqu'ici, et au moins 15, renvoie ta carte permise la plus "
        "forte. Sinon, renvoie ce que joue choose_card.",
    ),
    cases=cases,
    result=results.CARD,
    show=lambda view: {
        "view.seat": view.seat,
        "view.points": list(view.points),
        "view.trick": view.trick,
        "view.legal": view.legal,
    },
    may_change_arguments=True,
    hints=[
        Text(
            "`sum(view.points)` is all the points so far. A seat has them all when its own points equal that total.",
            "`sum(view.points)` donne tous les points ramassés. Une place les a tous quand ses propres points "
            "égalent ce total.",
        ),
        Text(
            "Loop over the seats with three tests: it is not `view.seat`, the total is 15 or more, and the seat has "
            "it all. Then play `max(view.legal)`.",
            "Parcours les places avec trois tests : ce n'est pas `view.seat`, le total atteint 15, et cette place a "
            "tout. Joue alors `max(view.legal)`.",
        ),
        Text(
            "After the loop, nobody threatens a moon: hand the view to `choose_card`.",
            "Après la boucle, personne ne menace de faire la lune : transmets la vue à `choose_card`.",
        ),
    ],
)


@exercise.mistake(
    "moon_missed",
    Text(
        "One opponent has all the points here, and 15 or more, yet you do not play your highest card.",
        "Ici, un adversaire a tous les points, et au moins 15 ; pourtant, tu ne joues pas ta plus forte carte.",
    ),
    sign=lambda got, view: view.points[view.seat] == 0 and max(view.points) == sum(view.points) >= 15,
)
def never_on_guard(view):
    return choose_card(view)


@exercise.mistake(
    "own_moon",
    Text(
        "The points are all your own here, and you play high. The guard is only against an opponent.",
        "Ici, tous les points sont chez toi, et tu joues gros. La parade ne vise qu'un adversaire.",
    ),
    sign=lambda got, view: got == max(view.legal) and view.points[view.seat] == sum(view.points) >= 15,
)
def any_seat(view):
    return max(view.legal) if max(view.points) == sum(view.points) >= 15 else choose_card(view)


@exercise.mistake(
    "points_shared",
    Text(
        "Two seats have points here, so there can be no moon, and you play high all the same.",
        "Ici, deux places ont des points : la lune est impossible, et tu joues gros quand même.",
    ),
    sign=lambda got, view: got == max(view.legal) and max(view.points) < sum(view.points),
)
def anyone_with_fifteen(view):
    others = [view.points[seat] for seat in range(4) if seat != view.seat]
    return max(view.legal) if max(others) >= 15 else choose_card(view)


@exercise.also_right
def without_a_loop(view):
    if view.points[view.seat] == 0 and max(view.points) == sum(view.points) > 14:
        return max(view.legal, key=lambda card: card.rank)
    return choose_card(view)


@exercise.also_right
def by_takers(view):
    takers = [seat for seat in range(4) if view.points[seat]]
    threat = len(takers) == 1 and takers != [view.seat] and sum(view.points) >= 15
    return sorted(view.legal)[-1] if threat else choose_card(view)
