import random

from hearts import rules
from hearts.cards import by_suit
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import card_points, count_points, moon_shooter


def cases(chance):
    for points in (["Q♠", "2♥ 3♥", "4♥"], [""], ["Q♠"], ["2♥"]):  # The next seat takes all the other points.
        taken = situations.taken(chance, *points)
        for shift in range(4):
            for moon in ("add", "subtract"):
                yield taken[shift:] + taken[:shift], moon
    for moon in ("add", "subtract") * 5:
        yield situations.taken(chance), moon
    yield [[], [], rules.new_deck(), []], "add"
    for taken in situations.with_an_empty_pile(chance):
        yield taken, "add"


def points(taken):
    return [count_points(cards) for cards in taken]


def scored(taken, shooters, others):
    """The scores, if a moon is worth this to the shooter and to the others."""
    shooter = moon_shooter(taken)
    return points(taken) if shooter is None else [shooters if seat == shooter else others for seat in range(4)]


exercise = Exercise(
    rules.round_scores,
    task=Text(
        "Return the four scores of a round: the points taken, unless someone shot the moon.\n"
        'Then, with "add": 0 for the shooter and 26 for the others.\n'
        'With "subtract": -26 for the shooter and 0 for the others.',
        "Renvoie les quatre scores d'une manche : les points ramassés, sauf en cas de lune.\n"
        'Dans ce cas, avec "add" : 0 pour son auteur et 26 pour les autres.\n'
        'Avec "subtract" : -26 pour son auteur et 0 pour les autres.',
    ),
    cases=cases,
    result=results.NUMBERS,
    focus=lambda taken, moon: [card for cards in taken for card in cards if card_points(card)],
    prediction=Prediction(
        Text("what are the four scores?", "quels sont les quatre scores ?"),
        case=(list(map(by_suit, situations.taken(random.Random(1), ""))), "subtract"),
        choices=[[0, 26, 0, 0], [26, 0, 26, 26], [0, -26, 0, 0], [26, -26, 26, 26]],
        because=Text(
            'Seat 1 shot the moon. With `"subtract"`, only the shooter\'s total moves.',
            'La place 1 a fait la lune. Avec `"subtract"`, seul son total change.',
        ),
    ),
    hints=[
        Text(
            "Ask `moon_shooter` first, and keep its answer. There are then three cases: nobody, add, subtract.",
            "Interroge d'abord `moon_shooter`, et garde sa réponse. "
            "Il y a ensuite trois cas : personne, add, subtract.",
        ),
        Text(
            "Test for nobody with `is None`: seat 0 can shoot the moon too.",
            "Teste le cas « personne » avec `is None` : la place 0 aussi peut faire la lune.",
        ),
        Text(
            "Each case is one comprehension. With no moon, it calls `count_points` on each pile. With a moon, it "
            "chooses each score with `... if seat == shooter else ...`.",
            "Chaque cas tient en une liste en compréhension. Sans lune, elle appelle `count_points` sur chaque tas. "
            "Avec une lune, elle choisit chaque score par `... if seat == shooter else ...`.",
        ),
    ],
)


@exercise.mistake(
    "seat_zero_is_false",
    Text(
        "You see every moon except seat 0's. In an `if`, 0 counts as false, just like `None`: does your code tell "
        "them apart?",
        "Tu vois toutes les lunes, sauf celle de la place 0. Dans un `if`, 0 compte comme faux, tout comme `None` : "
        "ton code les distingue-t-il ?",
    ),
)
def truthy(taken, moon):
    if not moon_shooter(taken):
        return points(taken)
    return scored(taken, 0, 26) if moon == "add" else scored(taken, -26, 0)


@exercise.mistake(
    "moon_ignored",
    Text(
        "One seat took all 26 points, and you score it as an ordinary round. "
        '`moon_shooter` says who; `moon` is the text `"add"` or `"subtract"`.',
        "Une place a ramassé les 26 points, et tu comptes comme pour une manche ordinaire. "
        '`moon_shooter` dit laquelle ; `moon` est le texte `"add"` ou `"subtract"`.',
    ),
    sign=lambda got, taken, moon: list(got) == points(taken),
)
def no_moon(taken, moon):
    return points(taken)


@exercise.mistake(
    "option_ignored",
    Text(
        "This is how the other option scores a moon. Compare `moon` with the text that names each option.",
        "C'est ainsi que l'autre option compte une lune. Compare `moon` au texte qui désigne chaque option.",
    ),
    sign=lambda got, taken, moon: list(got) == rules.round_scores(taken, "subtract" if moon == "add" else "add"),
)
def always_adds(taken, moon):
    return scored(taken, 0, 26)


@exercise.mistake(
    "subtract_wrong",
    Text(
        'Your scores for a moon with `"subtract"` are wrong. The shooter must score -26, in place of the points '
        "taken, and the others 0.",
        'Tes scores d\'une lune avec `"subtract"` sont faux. Son auteur doit marquer -26, à la place des points '
        "ramassés, et les autres 0.",
    ),
    sign=lambda got, taken, moon: moon == "subtract" and moon_shooter(taken) is not None and len(got) == 4,
)
def takes_off_what_was_taken(taken, moon):
    return scored(taken, 0, 26 if moon == "add" else 0)


@exercise.mistake(
    "add_wrong",
    Text(
        'Your scores for a moon with `"add"` are wrong. The shooter must score 0, in place of the points taken, and '
        "each of the three others 26.",
        'Tes scores d\'une lune avec `"add"` sont faux. Son auteur doit marquer 0, à la place des points ramassés, '
        "et chacun des trois autres 26.",
    ),
    sign=lambda got, taken, moon: moon == "add" and moon_shooter(taken) is not None and len(got) == 4,
)
def shooter_keeps_the_points(taken, moon):
    return scored(taken, 26, 26) if moon == "add" else scored(taken, -26, 0)


@exercise.mistake(
    "ordinary_round",
    Text(
        "Nobody shot the moon here, so `moon` plays no part: "
        "each of the four seats scores the points in its own cards.",
        "Ici, personne n'a fait la lune, donc `moon` ne joue aucun rôle : "
        "chacune des quatre places marque les points de ses cartes.",
    ),
    sign=lambda got, taken, moon: moon_shooter(taken) is None,
)
def always_a_moon(taken, moon):
    mine, theirs = (0, 26) if moon == "add" else (-26, 0)
    return [mine if seat == moon_shooter(taken) else theirs for seat in range(4)]


@exercise.mistake("ordinary_round")
def none_as_an_index(taken, moon):
    scores = [26 if moon == "add" else 0] * 4
    scores[moon_shooter(taken)] = 0 if moon == "add" else -26
    return scores


@exercise.also_right
def from_the_points(taken, moon):
    scores = points(taken)
    if 26 not in scores:
        return scores
    return [26 - score if moon == "add" else -score for score in scores]


@exercise.also_right
def with_a_table(taken, moon):
    return tuple(scored(taken, *{"add": (0, 26), "subtract": (-26, 0)}[moon]))
