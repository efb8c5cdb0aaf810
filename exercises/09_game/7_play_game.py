from hearts.coach.authoring import Text, earlier, game_loops, results
from hearts.rules import is_game_over, winners

Scoreboard = earlier("Scoreboard")
play_one_round = earlier("play_one_round")


def play_game(moon, target, table):
    board = Scoreboard()
    while not is_game_over(board.totals, target):
        scores = play_one_round(board.round_number, moon, table)
        board.add(scores)
        table.show_scores(scores, board.totals)
    return winners(board.totals)


def first_round(seed):
    return play_one_round(1, "subtract", game_loops.ScriptedTable(seed))


def cases(chance):
    tie = shot = chance.randrange(10_000)
    while first_round(tie).count(0) != 2:
        tie += 1
    while -26 not in first_round(shot):
        shot += 1
    yield "add", max(first_round(tie)), tie  # The target is reached exactly, and two players share the win.
    yield "add", max(first_round(tie)) + 1, tie
    yield "add", 26, shot
    yield "subtract", 26, shot
    yield "subtract", 50, chance.randrange(10_000)
    yield "add", 120, chance.randrange(10_000)


def observe(answer, moon, target, seed):
    table = game_loops.ScriptedTable(seed, unwatched=("ask_card", "show_trick", "refuse_pass"))
    return table.story(answer(moon, target, table), results.SEATS, sorted)


exercise = game_loops.exercise(
    play_game,
    task=Text(
        "Play rounds until the game is over, and return the winning seats.\nAfter each round, call "
        "table.show_scores(scores, totals), with that round already counted in the totals.",
        "Joue des manches jusqu'à la fin de la partie, et renvoie les places gagnantes.\nAprès chaque manche, "
        "appelle table.show_scores(scores, totals), cette manche étant déjà comptée dans les totaux.",
    ),
    cases=cases,
    observe=observe,
    result=results.SEATS,
    show=lambda moon, target, seed: {"moon": moon, "target": target},
    seconds=2,
    hints=[
        Text(
            "Make one `Scoreboard`, before any loop. It knows the totals and the number of the next round.",
            "Crée un seul `Scoreboard`, avant toute boucle. Il connaît les totaux et le numéro de la prochaine manche.",
        ),
        Text(
            "Nobody knows how many rounds there will be: that calls for `while`, with `is_game_over`.",
            "Personne ne sait combien il y aura de manches : c'est un travail pour `while`, avec `is_game_over`.",
        ),
        Text(
            "In the loop: play a round, add its scores, show them. After the loop, ask `winners`.",
            "Dans la boucle : joue une manche, ajoute ses scores, montre-les. Après la boucle, interroge `winners`.",
        ),
    ],
)


@exercise.mistake(
    "scores_shown_wrongly",
    Text(
        "After each round, the table needs that round's scores, under this `moon`, then the totals with those "
        "scores already added. Check the order of your lines and of your arguments.",
        "Après chaque manche, la table attend les scores de cette manche, selon `moon`, puis les totaux où ils "
        "sont déjà comptés. Vérifie l'ordre de tes lignes et de tes arguments.",
    ),
    sign=game_loops.parts_at(exercise, "show_scores.scores", "show_scores.totals", "show_scores.missing"),
)
def shows_too_soon(moon, target, table):
    board = Scoreboard()
    while not is_game_over(board.totals, target):
        scores = play_one_round(board.round_number, moon, table)
        table.show_scores(scores, board.totals)
        board.add(scores)
    return winners(board.totals)


@exercise.mistake(
    "ends_at_wrong_time",
    Text(
        "The game stops too soon or too late. It must go on exactly as long as `is_game_over` says no, for these "
        "totals and this `target`.",
        "La partie s'arrête trop tôt ou trop tard. Elle doit continuer exactement tant que `is_game_over` dit non, "
        "pour ces totaux et ce `target`.",
    ),
    sign=game_loops.parts_at(exercise, "return.extra", "return.missing"),
)
def always_to_100(moon, target, table):
    board = Scoreboard()
    while not is_game_over(board.totals, 100):
        scores = play_one_round(board.round_number, moon, table)
        board.add(scores)
        table.show_scores(scores, board.totals)
    return winners(board.totals)


@exercise.mistake("ends_at_wrong_time")
def not_forgotten(moon, target, table):
    board = Scoreboard()
    while is_game_over(board.totals, target):
        scores = play_one_round(board.round_number, moon, table)
        board.add(scores)
        table.show_scores(scores, board.totals)
    return winners(board.totals)


@exercise.mistake(
    "round_number_wrong",
    Text(
        "The pass does not turn as it should. `play_one_round` needs 1 for the first round, then 2, and so on: "
        "the scoreboard keeps that count.",
        "Le sens de la passe ne tourne pas comme il faut. `play_one_round` attend 1 pour la première manche, "
        "puis 2, etc. : le tableau des scores tient ce compte.",
    ),
    sign=game_loops.parts_at(exercise, "ask_pass.direction", "ask_pass.missing", "ask_pass.extra"),
)
def always_round_one(moon, target, table):
    board = Scoreboard()
    while not is_game_over(board.totals, target):
        scores = play_one_round(1, moon, table)
        board.add(scores)
        table.show_scores(scores, board.totals)
    return winners(board.totals)


@exercise.mistake(
    "wrong_winners",
    Text(
        "The game is right, but not its result. The lowest totals win, and there may be several: one of your "
        "rules says who.",
        "La partie est juste, mais pas son résultat. Les plus petits totaux gagnent, et ils peuvent être "
        "plusieurs : l'une de tes règles les désigne.",
    ),
    sign=game_loops.parts_at(exercise, "return.return"),
)
def returns_totals(moon, target, table):
    board = Scoreboard()
    while not is_game_over(board.totals, target):
        scores = play_one_round(board.round_number, moon, table)
        board.add(scores)
        table.show_scores(scores, board.totals)
    return board.totals


@exercise.also_right
def without_a_board(moon, target, table):
    totals, number = (0, 0, 0, 0), 0
    while True:
        number += 1
        scores = play_one_round(number, moon, table)
        totals = tuple(total + score for total, score in zip(totals, scores, strict=True))
        table.show_scores(scores, totals)
        if max(totals) >= target:
            return set(winners(totals))


@exercise.also_right
def recursive(moon, target, table, board=None):
    board = board or Scoreboard()
    board.add(scores := play_one_round(board.round_number, moon, table))
    table.show_scores(totals=board.totals, scores=scores)
    return winners(board.totals) if is_game_over(board.totals, target) else recursive(moon, target, table, board)
