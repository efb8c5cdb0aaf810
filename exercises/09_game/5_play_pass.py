from hearts.coach.authoring import Text, game_loops, results, situations
from hearts.rules import exchange, is_valid_pass


def play_pass(hands, direction, table):
    passes = []
    for seat in range(4):
        chosen = table.ask_pass(seat, hands[seat], direction)
        while not is_valid_pass(hands[seat], chosen):
            table.refuse_pass(hands[seat], chosen)
            chosen = table.ask_pass(seat, hands[seat], direction)
        passes.append(chosen)
    return [sorted(hand) for hand in exchange(hands, passes, direction)]


def cases(chance):
    for seed in range(15):
        yield situations.hands(chance), ["left", "right", "across"][seed // 5], seed


def observe(answer, hands, direction, seed):
    table = game_loops.ScriptedTable(seed)
    return table.story(answer(hands, direction, table), results.HANDS, game_loops.sorted_hands)


exercise = game_loops.exercise(
    play_pass,
    task=Text(
        "Ask each seat with table.ask_pass(seat, hand, direction). While its pass is not valid, call "
        "table.refuse_pass(hand, chosen) and ask again.\nReturn the hands after the exchange, each put in order "
        "with `sorted`.",
        "Interroge chaque place avec table.ask_pass(seat, hand, direction). Tant que sa passe n'est pas "
        "valable, appelle table.refuse_pass(hand, chosen) et redemande.\nRenvoie les mains après l'échange, "
        "chacune rangée avec `sorted`.",
    ),
    cases=cases,
    observe=observe,
    result=results.HANDS,
    scene=lambda hands, direction, seed: Text(
        "Some players get their pass wrong, once or twice.", "Certains joueurs se trompent de passe, une ou deux fois."
    ),
    show=lambda hands, direction, seed: {"hands": hands, "direction": direction},
    hints=[
        Text(
            "First write it for players who never slip: a loop collects the four passes in a list, then `exchange` "
            "moves the cards.",
            "Écris-la d'abord pour des joueurs qui ne se trompent jamais : une boucle réunit les quatre passes dans "
            "une liste, puis `exchange` déplace les cartes.",
        ),
        Text(
            "Between asking and keeping a pass, add a `while` that runs as long as `is_valid_pass` says no.",
            "Entre la demande et l'ajout à la liste, glisse un `while` qui tourne tant que `is_valid_pass` dit non.",
        ),
        Text(
            "Inside the `while`, refuse, then ask again into the same variable. End as in `fresh_hands`, with "
            "`sorted`.",
            "Dans le `while`, refuse, puis redemande dans la même variable. Termine comme dans `fresh_hands`, avec "
            "`sorted`.",
        ),
    ],
)


@exercise.mistake(
    "bad_pass_not_refused",
    Text(
        "A pass that is not valid was not refused. Each one needs a `refuse_pass`, even when a player slips twice in "
        "a row.",
        "Une passe incorrecte n'a pas été refusée. Chacune demande un `refuse_pass`, même quand un joueur se trompe "
        "deux fois de suite.",
    ),
    sign=game_loops.parts_at(exercise, "refuse_pass.missing"),
)
def checks_once(hands, direction, table):
    passes = []
    for seat in range(4):
        chosen = table.ask_pass(seat, hands[seat], direction)
        if not is_valid_pass(hands[seat], chosen):
            table.refuse_pass(hands[seat], chosen)
            chosen = table.ask_pass(seat, hands[seat], direction)
        passes.append(chosen)
    return [sorted(hand) for hand in exchange(hands, passes, direction)]


@exercise.mistake(
    "hands_after_pass",
    Text(
        "The questions are right, but not the hands that you return. `exchange` gives back new hands, and each "
        "of them goes through `sorted`.",
        "Les questions sont justes, mais pas les mains renvoyées. `exchange` renvoie de nouvelles mains, et "
        "chacune doit passer par `sorted`.",
    ),
    sign=game_loops.parts_at(exercise, "return.return"),
)
def unsorted(hands, direction, table):
    passes = []
    for seat in range(4):
        chosen = table.ask_pass(seat, hands[seat], direction)
        while not is_valid_pass(hands[seat], chosen):
            table.refuse_pass(hands[seat], chosen)
            chosen = table.ask_pass(seat, hands[seat], direction)
        passes.append(chosen)
    return exchange(hands, passes, direction)


@exercise.mistake(
    "wrong_refusal",
    Text(
        "`refuse_pass` is only for a pass that is not valid. It takes the hand, then the cards just refused: "
        "call it before you ask again.",
        "`refuse_pass` ne sert que pour une passe non valable. Elle prend la main, puis les cartes refusées : "
        "appelle-la avant de redemander.",
    ),
    sign=game_loops.parts_at(exercise, "refuse_pass.extra", "refuse_pass.chosen", "refuse_pass.hand"),
)
def refuses_too_late(hands, direction, table):
    passes = []
    for seat in range(4):
        chosen = table.ask_pass(seat, hands[seat], direction)
        while not is_valid_pass(hands[seat], chosen):
            chosen = table.ask_pass(seat, hands[seat], direction)
            table.refuse_pass(hands[seat], chosen)
        passes.append(chosen)
    return [sorted(hand) for hand in exchange(hands, passes, direction)]


def one_pass(seat, hand, direction, table):
    while True:
        chosen = table.ask_pass(seat, hand, direction)
        if is_valid_pass(hand, chosen):
            return chosen
        table.refuse_pass(hand, chosen)


@exercise.also_right
def last_seat_first(hands, direction, table):
    passes = [one_pass(seat, hands[seat], direction, table) for seat in (3, 2, 1, 0)]
    return list(map(sorted, exchange(hands, passes[::-1], direction)))


@exercise.also_right
def round_the_table(hands, direction, table):
    passes = {}
    while len(passes) < 4:
        for seat in set(range(4)) - set(passes):
            chosen = table.ask_pass(seat, hands[seat], direction)
            if is_valid_pass(hands[seat], chosen):
                passes[seat] = chosen
            else:
                table.refuse_pass(hands[seat], chosen)
    return [sorted(hand) for hand in exchange(hands, [passes[seat] for seat in range(4)], direction)]
