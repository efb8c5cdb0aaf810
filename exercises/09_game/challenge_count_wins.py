from hearts.coach.authoring import Exercise, Text, earlier, game_loops, results

play_game = earlier("play_game")


def count_wins(games, target, table):
    wins = [0, 0, 0, 0]
    for _ in range(games):
        for seat in play_game("add", target, table):
            wins[seat] += 1
    return wins


exercise = Exercise(
    count_wins,
    task=Text(
        'Play this many games at this table, with moon "add" and this target. Return a list of four numbers: how '
        "many games each seat won. A shared win counts for each winner.",
        'Joue ce nombre de parties à cette table, avec moon "add" et cette limite. Renvoie une liste de quatre '
        "nombres : les parties gagnées par chaque place. Une victoire partagée compte pour chaque gagnant.",
    ),
    cases=lambda chance: [(0, 1, 0), (1, 1, 1), (2, 30, 2), (6, 1, 3), (6, 1, chance.randrange(100))],
    result=results.NUMBERS,
    observe=lambda answer, games, target, seed: answer(games, target, game_loops.ScriptedTable(seed)),
    show=lambda games, target, seed: {"games": games, "target": target},
    seconds=3,
    hints=[
        Text(
            "The state that lasts is a list of four counters, all 0 before the first game.",
            "L'état qui dure est une liste de quatre compteurs, tous à 0 avant la première partie.",
        ),
        Text(
            "Call `play_game` once for each game. It returns a list of seats: an inner loop adds 1 to the counter of "
            "each.",
            "Appelle `play_game` une fois par partie. Elle renvoie une liste de places : une boucle intérieure "
            "ajoute 1 au compteur de chacune.",
        ),
    ],
)


@exercise.mistake(
    "shared_win",
    Text(
        "When a win is shared, only one of the winners gets it in your count.",
        "Quand une victoire est partagée, un seul des gagnants la reçoit dans ton décompte.",
    ),
)
def first_winner(games, target, table):
    wins = [0, 0, 0, 0]
    for _ in range(games):
        wins[play_game("add", target, table)[0]] += 1
    return wins


@exercise.mistake(
    "never_above_one",
    Text(
        "A seat that wins several games still counts 1. Each win must add to its counter.",
        "Une place qui gagne plusieurs parties n'en compte qu'une. Chaque victoire doit s'ajouter à son compteur.",
    ),
)
def sets_to_one(games, target, table):
    wins = [0, 0, 0, 0]
    for _ in range(games):
        for seat in play_game("add", target, table):
            wins[seat] = 1
    return wins


@exercise.also_right
def by_counting(games, target, table):
    seats = [seat for _ in range(games) for seat in play_game("add", target, table)]
    return [seats.count(seat) for seat in range(4)]


@exercise.also_right
def game_by_game(games, target, table):
    played = [play_game("add", target, table) for _ in range(games)]
    return [sum(seat in won for won in played) for seat in range(4)]
