from hearts import rules
from hearts.coach.authoring import Exercise, Prediction, Text, results

CYCLE = ["left", "right", "across", "none"]

exercise = Exercise(
    rules.pass_direction,
    task=Text(
        'Return "left", "right", "across" or "none", for rounds 1, 2, 3 and 4. Then the cycle starts again.',
        'Renvoie "left", "right", "across" ou "none", pour les manches 1, 2, 3 et 4. Ensuite, le cycle recommence.',
    ),
    cases=lambda chance: [(number,) for number in [*range(1, 26), *chance.sample(range(26, 200), 8)]],
    result=results.WORD,
    prediction=Prediction(
        Text("which way do the cards go in this round?", "dans quel sens passe-t-on à cette manche ?"),
        case=(7,),
        choices=CYCLE,
        because=Text(
            "Round 5 starts the cycle again, so round 7 is like round 3.",
            "Le cycle recommence à la manche 5 : la manche 7 est donc comme la manche 3.",
        ),
    ),
    hints=[
        Text(
            "Put the four directions in a list, in order. What is left to find is the right index.",
            "Range les quatre sens dans une liste, dans l'ordre. Il reste à trouver le bon indice.",
        ),
        Text(
            "Rounds 1, 2, 3, 4, 5 need indexes 0, 1, 2, 3, 0. Rounds count from 1, and indexes from 0.",
            "Aux manches 1, 2, 3, 4, 5 correspondent les indices 0, 1, 2, 3, 0. "
            "Les manches se comptent à partir de 1, les indices à partir de 0.",
        ),
        Text(
            "Take 1 off the round's number, then take the remainder by 4. Mind the brackets.",
            "Retire 1 au numéro de la manche, puis prends le reste de la division par 4. Attention aux parenthèses.",
        ),
    ],
)


@exercise.mistake(
    "cycle_shifted",
    Text(
        "Your cycle is in the right order, but shifted. Rounds count from 1, while indexes and remainders start at 0.",
        "Ton cycle est dans le bon ordre, mais décalé. Les manches se comptent à partir de 1, "
        "alors que les indices et les restes commencent à 0.",
    ),
)
def from_zero(round_number):
    return CYCLE[round_number % 4]


@exercise.mistake("cycle_shifted")
def plus_one(round_number):
    return CYCLE[(round_number + 1) % 4]


@exercise.mistake(
    "no_repeat",
    Text(
        "This round comes after the fourth, so the cycle has started again: round 5 is like round 1, and so on for "
        "ever. `%` does that.",
        "Cette manche vient après la quatrième : le cycle a recommencé. La manche 5 est comme la manche 1, et ainsi "
        "de suite. C'est le rôle de `%`.",
    ),
    sign=lambda got, round_number: round_number > 4 and got in CYCLE,
)
def stays_at_none(round_number):
    return CYCLE[min(round_number, 4) - 1]


@exercise.mistake("no_repeat")
def runs_off_the_list(round_number):
    return CYCLE[round_number - 1]


@exercise.mistake("no_repeat")
def four_rounds(round_number):
    return dict(enumerate(CYCLE, start=1)).get(round_number)


@exercise.mistake("no_repeat")
def four_keys(round_number):
    return dict(enumerate(CYCLE, start=1))[round_number]


@exercise.mistake(
    "cycle_of_three",
    Text(
        "The round without a pass never comes. It is part of the cycle, which lasts four rounds.",
        "La manche sans passe n'arrive jamais. Elle fait pourtant partie du cycle, qui dure quatre manches.",
    ),
)
def three_rounds(round_number):
    return CYCLE[(round_number - 1) % 3]


@exercise.mistake(
    "fourth_round",
    Text(
        'This round has no pass, so its result must be the text `"none"`.',
        'Cette manche est sans passe : son résultat doit être le texte `"none"`.',
    ),
    sign=lambda got, round_number: round_number % 4 == 0,
    tips={
        r"(?s)% *4.*(== *4|\b4 *:)|\b4 *:.*% *4": Text(
            "A remainder is never 4: `4 % 4` is 0.",
            "Un reste ne vaut jamais 4 : `4 % 4` vaut 0.",
        ),
    },
)
def nothing(round_number):
    return ["left", "right", "across", None][(round_number - 1) % 4]


@exercise.mistake("fourth_round")
def key_four(round_number):
    return dict(enumerate(CYCLE, start=1))[round_number % 4]


@exercise.mistake(
    "misspelt",
    Text(
        'The game knows only these four texts, in lower case: `"left"`, `"right"`, `"across"`, `"none"`.',
        'Le jeu ne connaît que ces textes, en minuscules : `"left"`, `"right"`, `"across"`, `"none"`.',
    ),
    sign=lambda got, round_number: got not in CYCLE,
)
def two_c(round_number):
    return ["left", "right", "accross", "none"][(round_number - 1) % 4]


@exercise.mistake(
    "wrong_order",
    Text(
        "The directions come in another order. It is left, then right, then across, then no pass.",
        "Les sens ne se suivent pas dans cet ordre : à gauche, puis à droite, puis en face, puis pas de passe.",
    ),
    sign=lambda got, round_number: got in CYCLE,
)
def round_the_table(round_number):
    return ["left", "across", "right", "none"][(round_number - 1) % 4]


@exercise.also_right
def with_a_dictionary(round_number):
    return {1: "left", 2: "right", 3: "across", 0: "none"}[round_number % 4]


@exercise.also_right
def recursive(round_number):
    return CYCLE[round_number - 1] if round_number <= 4 else recursive(round_number - 4)
