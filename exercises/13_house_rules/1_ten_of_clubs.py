from hearts import CLUBS, Card
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import count_points, moon_shooter, new_deck, round_scores


def ten_of_clubs(taken, moon):
    scores = round_scores(taken, moon)
    for seat in range(4):
        if Card(10, CLUBS) in taken[seat]:
            scores[seat] = 2 * scores[seat]
    return scores


TEN = Card(10, CLUBS)


def turned(taken):
    """The same round, with each pile in turn at seat 0."""
    return [taken[seat:] + taken[:seat] for seat in range(4)]


def cases(chance):
    # Any points that are not named go to the next seat: the last two rounds are moons.
    for piles in (["10♣ Q♠", "2♥ 3♥"], ["10♣ 5♥", "Q♠"], ["10♣", "Q♠ 2♥"], ["10♣"], ["", "", ""]):
        for taken in turned(situations.taken(chance, *piles)):
            yield taken, "add"
            yield taken, "subtract"
    points = " ".join(str(card) for card in situations.shuffled_deck(chance) if count_points([card]))
    for taken in turned(situations.taken(chance, f"10♣ {points}")):
        yield taken, "subtract"
    for taken in situations.with_an_empty_pile(chance):
        yield taken, "add"
    for _ in range(20):
        yield situations.taken(chance), chance.choice(["add", "subtract"])


def holder(taken):
    return next(seat for seat in range(4) if TEN in taken[seat])


def show(taken, moon):
    return {
        "taken": [sorted(card for card in pile if card == TEN or count_points([card])) for pile in taken],
        "moon": moon,
    }


def scene(taken, moon):
    return Text(
        "The round is over. Only the points and the ten of clubs are drawn.",
        "La manche est finie. Seuls les points et le dix de trèfle sont dessinés.",
    )


exercise = Exercise(
    ten_of_clubs,
    task=Text(
        "Return the four scores of round_scores, with that of the seat that took the ten of clubs doubled.",
        "Renvoie les quatre scores de round_scores, en doublant celui de la place qui a pris le dix de trèfle.",
    ),
    cases=cases,
    result=results.NUMBERS,
    scene=scene,
    show=show,
    prediction=Prediction(
        Text("what does seat 0 score?", "combien marque la place 0 ?"),
        case=([[TEN], [card for card in new_deck() if count_points([card])], [], []], "add"),
        choices=[0, 26, 52],
        right=52,
        because=Text(
            "Seat 1 shot the moon, so seat 0 scores 26 as usual. Then the ten doubles it.",
            "La place 1 a fait la lune : la place 0 marque donc 26, comme d'habitude. Puis le dix double ce score.",
        ),
    ),
    hints=[
        Text(
            "Do not count the points again. `round_scores(taken, moon)` gives the usual four scores, moon included.",
            "Ne recompte pas les points. `round_scores(taken, moon)` donne les quatre scores habituels, lune comprise.",
        ),
        Text(
            "Go through the four seats. `Card(10, CLUBS) in taken[seat]` tells you who took the ten.",
            "Parcours les quatre places. `Card(10, CLUBS) in taken[seat]` te dit qui a pris le dix.",
        ),
        Text(
            "Change `scores[seat]` for that seat only, and return the list after the loop.",
            "Modifie `scores[seat]` pour cette place seulement, et renvoie la liste après la boucle.",
        ),
    ],
)


@exercise.mistake(
    "not_four_scores",
    Text(
        "The game needs four scores. Multiplying a list repeats it: double one of its items instead.",
        "Le jeu a besoin de quatre scores. Multiplier une liste la répète : double plutôt un de ses éléments.",
    ),
    sign=lambda got, taken, moon: len(got) > 4,
)
def doubles_the_list(taken, moon):
    return round_scores(taken, moon) * 2


@exercise.mistake(
    "moon_lost",
    Text(
        "Someone shot the moon here. Start from the usual scores, with the `moon` that you were given, then double.",
        "Ici, quelqu'un a fait la lune. Pars des scores habituels, avec le `moon` que tu as reçu, puis double.",
    ),
    sign=lambda got, taken, moon: moon_shooter(taken) is not None,
)
def counts_again(taken, moon):
    return [count_points(cards) * (2 if Card(10, CLUBS) in cards else 1) for cards in taken]


@exercise.mistake("moon_lost")
def always_adds(taken, moon):
    scores = round_scores(taken, "add")
    return [scores[seat] * (2 if Card(10, CLUBS) in taken[seat] else 1) for seat in range(4)]


@exercise.mistake(
    "never_doubled",
    Text(
        "These are the usual scores. Do you look for the ten in one seat's cards, as `Card(rank, suit)`, "
        "and store the doubled score in the list?",
        "Ce sont les scores habituels. Cherches-tu le dix dans les cartes d'une place, sous la forme "
        "`Card(rank, suit)`, et ranges-tu le score doublé dans la liste ?",
    ),
    sign=lambda got, taken, moon: list(got) == round_scores(taken, moon),
)
def looks_among_the_piles(taken, moon):
    scores = round_scores(taken, moon)
    return [2 * score if Card(10, CLUBS) in taken else score for score in scores]


@exercise.mistake(
    "others_changed",
    Text(
        "A seat that did not take the ten of clubs has its score changed. Only one seat is concerned.",
        "Une place qui n'a pas pris le dix de trèfle voit son score changer. Une seule place est concernée.",
    ),
    sign=lambda got, taken, moon: any(
        got[seat] != usual for seat, usual in enumerate(round_scores(taken, moon)) if seat != holder(taken)
    ),
)
def doubles_everyone(taken, moon):
    return [2 * score for score in round_scores(taken, moon)]


@exercise.mistake(
    "not_twice",
    Text(
        "The seat that took the ten of clubs does not get twice its usual score.",
        "La place qui a ramassé le 10 de trèfle ne reçoit pas le double de son score habituel.",
    ),
    sign=lambda got, taken, moon: len(got) == 4 and got[holder(taken)] != 2 * round_scores(taken, moon)[holder(taken)],
)
def adds_the_double(taken, moon):
    scores = round_scores(taken, moon)
    for seat in range(4):
        if Card(10, CLUBS) in taken[seat]:
            scores[seat] += 2 * scores[seat]
    return scores


@exercise.also_right
def side_by_side(taken, moon):
    pairs = zip(round_scores(taken, moon), taken, strict=True)
    return tuple(score * (1 + cards.count(Card(10, CLUBS))) for score, cards in pairs)


@exercise.also_right
def finds_the_seat(taken, moon):
    seat = 0
    while not any(card.rank == 10 and card.suit == CLUBS for card in taken[seat]):
        seat += 1
    scores = round_scores(taken, moon)
    scores[seat] += scores[seat]
    return scores
