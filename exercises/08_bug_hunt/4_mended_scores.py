from hearts import rules
from hearts.coach.authoring import Exercise, Text, results, situations
from hearts.rules import card_points, moon_shooter

BROKEN = '''
def mended_scores(taken, moon):
    """{}"""
    shooter = moon_shooter(taken)
    scores = []
    total = 0
    for seat in range(1, 4):
        for card in taken[seat]:
            total = total + card_points(card)
        scores.append(total)
    if shooter:
        if moon == "add":
            scores = [26, 26, 26, 26]
            scores[shooter] = 0
        else:
            scores[shooter] = -26
    return scores
'''
TASK = Text(
    "This should work like round_scores. It has three bugs: mend them one at a time.",
    "Cette fonction devrait agir comme round_scores. Elle a trois bugs : corrige-les un à un.",
)


def mended_scores(taken, moon):
    shooter = moon_shooter(taken)
    scores = []
    for seat in range(4):
        total = 0
        for card in taken[seat]:
            total = total + card_points(card)
        scores.append(total)
    if shooter is not None:
        if moon == "add":
            scores = [26, 26, 26, 26]
            scores[shooter] = 0
        else:
            scores[shooter] = -26
    return scores


def cases(chance):
    for points in (["Q♠", "2♥ 3♥", "4♥"], [""], ["Q♠"]):
        taken = situations.taken(chance, *points)
        for shift in range(4):
            for moon in ("add", "subtract"):
                yield taken[shift:] + taken[:shift], moon
    for taken in situations.with_an_empty_pile(chance):
        yield taken, "add"


def scores_with(taken, moon, seats, running, sees_seat_zero):
    """The scores of the starter, with some of its bugs left in."""
    points = [sum(map(card_points, taken[seat])) for seat in seats]
    scores = [sum(points[: place + 1]) for place in range(len(points))] if running else points
    shooter = moon_shooter(taken)
    if shooter or (shooter == 0 and sees_seat_zero):
        scores = [26, 26, 26, 26] if moon == "add" else scores
        scores[shooter] = 0 if moon == "add" else -26
    return scores


exercise = Exercise(
    mended_scores,
    task=TASK,
    starter=Text(**{language: BROKEN.format(task) for language, task in TASK.editions.items()}),
    cases=cases,
    result=results.NUMBERS,
    focus=lambda taken, moon: [card for cards in taken for card in cards if card_points(card)],
    borrows=[rules.round_scores],
    hints=[
        Text(
            "How many scores come back? Print `seat` in the loop.",
            "Combien de scores obtiens-tu ? Affiche `seat` dans la boucle.",
        ),
        Text(
            "What is `total` worth when the second seat's turn begins?",
            "Que vaut `total` quand vient le tour de la deuxième place ?",
        ),
        Text("Which seat does `if shooter:` take for nobody?", "Quelle place `if shooter:` prend-il pour personne ?"),
    ],
)


@exercise.mistake(
    "seat_missing",
    Text(
        "Look at the length of your result. Which seats does the loop visit?",
        "Regarde la longueur de ton résultat. Quelles places la boucle visite-t-elle ?",
    ),
    sign=lambda got, taken, moon: len(got) != 4,
)
def as_given(taken, moon):
    return scores_with(taken, moon, range(1, 4), running=True, sees_seat_zero=False)


@exercise.mistake(
    "running_total",
    Text(
        "Four scores: good. But they grow from one seat to the next. Print `total` at the start of each seat's turn.",
        "Quatre scores : c'est bien. Mais ils grossissent d'une place à l'autre. "
        "Affiche `total` au début du tour de chaque place.",
    ),
    sign=lambda got, taken, moon: (
        len(got) == 4 and moon_shooter(taken) is None and 0 < got[-1] == max(got) and list(got) == sorted(got)
    ),
)
def one_mended(taken, moon):
    return scores_with(taken, moon, range(4), running=True, sees_seat_zero=False)


@exercise.mistake("running_total")
def two_others_mended(taken, moon):
    return scores_with(taken, moon, range(4), running=True, sees_seat_zero=True)


@exercise.mistake(
    "seat_zero_is_false",
    Text(
        "One bug left, and it shows only when one particular seat shoots the moon. What is special about its number?",
        "Il reste un bug, qui ne se montre que si une certaine place fait la lune. Qu'a son numéro de particulier ?",
    ),
)
def two_mended(taken, moon):
    return scores_with(taken, moon, range(4), running=False, sees_seat_zero=False)


@exercise.also_right
def with_a_helper(taken, moon):
    return scores_with(taken, moon, range(4), running=False, sees_seat_zero=True)


@exercise.also_right
def written_again(taken, moon):
    scores = [sum(map(card_points, cards)) for cards in taken]
    if max(scores) < 26:
        return scores
    return [26 - score if moon == "add" else -score for score in scores]
