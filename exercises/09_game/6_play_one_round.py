from hearts.coach.authoring import Text, earlier, game_loops, results
from hearts.rules import count_points, pass_direction, round_scores

fresh_hands = earlier("fresh_hands")
play_all_tricks = earlier("play_all_tricks")
play_pass = earlier("play_pass")


def play_one_round(round_number, moon, table):
    hands = fresh_hands(table)
    direction = pass_direction(round_number)
    if direction != "none":
        hands = play_pass(hands, direction, table)
    taken = play_all_tricks(hands, table)
    return round_scores(taken, moon)


def cases(chance):
    for round_number in (1, 2, 3, 4, 5, 8, 11, 12):
        yield round_number, chance.choice(["add", "subtract"]), chance.randrange(10_000)
    seed = chance.randrange(10_000)
    while -26 not in play_one_round(4, "subtract", game_loops.ScriptedTable(seed)):
        seed += 1
    yield 4, "add", seed
    yield 4, "subtract", seed


def observe(answer, round_number, moon, seed):
    table = game_loops.ScriptedTable(seed)
    return table.story(answer(round_number, moon, table), results.NUMBERS)


exercise = game_loops.exercise(
    play_one_round,
    task=Text(
        "Deal, pass unless this round has no pass, play the tricks, and return the four scores.",
        "Distribue, fais passer les cartes sauf dans une manche sans passe, joue les plis, et renvoie les "
        "quatre scores.",
    ),
    cases=cases,
    observe=observe,
    result=results.NUMBERS,
    show=lambda round_number, moon, seed: {"round_number": round_number, "moon": moon},
    seconds=2,
    hints=[
        Text(
            "No loop here. Each stage of a round is already one of your functions: list them in order.",
            "Aucune boucle ici. Chaque étape d'une manche est déjà l'une de tes fonctions : énumère-les dans l'ordre.",
        ),
        Text(
            "`pass_direction` says whether there is a pass. If so, the hands to play with are those that "
            "`play_pass` returns.",
            "`pass_direction` dit s'il y a une passe. Si oui, on joue avec les mains que renvoie `play_pass`.",
        ),
        Text(
            "`play_all_tricks` returns `taken`, which is just what `round_scores` needs, with `moon`.",
            "`play_all_tricks` renvoie `taken` : c'est justement ce qu'attend `round_scores`, avec `moon`.",
        ),
    ],
)


@exercise.mistake(
    "pass_in_wrong_round",
    Text(
        "The pass does not follow the round number. `pass_direction` gives the direction, and when it is the "
        'text `"none"`, nobody is asked.',
        "La passe ne suit pas le numéro de la manche. `pass_direction` donne le sens, et quand c'est le texte "
        '`"none"`, on ne demande rien à personne.',
    ),
    sign=game_loops.parts_at(exercise, "ask_pass.extra", "ask_pass.missing", "ask_pass.direction"),
)
def none_is_not_a_text(round_number, moon, table):
    hands = fresh_hands(table)
    direction = pass_direction(round_number)
    if direction is not None:
        hands = play_pass(hands, direction, table)
    taken = play_all_tricks(hands, table)
    return round_scores(taken, moon)


@exercise.mistake(
    "pass_lost",
    Text(
        "The players do not hold the right cards. Start from `fresh_hands`, and keep what `play_pass` returns: "
        "it leaves the old hands as they were.",
        "Les joueurs n'ont pas les bonnes cartes en main. Pars de `fresh_hands`, et garde ce que renvoie "
        "`play_pass` : elle laisse les anciennes mains intactes.",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.seat", "ask_card.hand", "ask_pass.hand"),
)
def result_dropped(round_number, moon, table):
    hands = fresh_hands(table)
    direction = pass_direction(round_number)
    if direction != "none":
        play_pass(hands, direction, table)
    taken = play_all_tricks(hands, table)
    return round_scores(taken, moon)


@exercise.mistake(
    "moon_forgotten",
    Text(
        "The play is right, but not the scores. Which of your rules knows about the moon, and does it get `moon`?",
        "Le jeu est juste, mais pas les scores. Laquelle de tes règles connaît la lune, et reçoit-elle bien `moon` ?",
    ),
    sign=game_loops.parts_at(exercise, "return.return"),
)
def points_only(round_number, moon, table):
    hands = fresh_hands(table)
    direction = pass_direction(round_number)
    if direction != "none":
        hands = play_pass(hands, direction, table)
    taken = play_all_tricks(hands, table)
    return [count_points(cards) for cards in taken]


@exercise.also_right
def every_fourth(round_number, moon, table):
    if round_number % 4 == 0:
        return round_scores(play_all_tricks(fresh_hands(table), table), moon)
    hands = play_pass(fresh_hands(table), pass_direction(round_number), table)
    return round_scores(play_all_tricks(hands, table), moon)


@exercise.also_right
def direction_first(round_number, moon, table):
    direction = pass_direction(round_number)
    dealt = fresh_hands(table)
    held = dealt if direction == "none" else play_pass(dealt, direction, table)
    return tuple(round_scores(play_all_tricks(held, table), moon))
