from hearts import rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations


def cases(chance):
    built = [
        *(
            [40, 100, 52, 42],
            [61, 38, 110, 25],
            [31, 104, 31, 42],
            [31, 31, 104, 42],
            [26, 26, 26, 104],
            [0, 104, 50, 54],
        ),
        *([-26, 104, 30, 48], [-8, 101, -20, 57], [105, 104, 104, 103], [9, 100, 10, 89], [20, 109, 53, 0]),
    ]
    for totals in built:
        for shift in range(4):
            yield (totals[shift:] + totals[:shift],)
    yield ([104, 104, 104, 104],)
    yield ([1013, 1002, 1040, 1001],)
    for _ in range(6):
        totals = [0, 0, 0, 0]
        while max(totals) < 100:
            scores = rules.round_scores(situations.taken(chance), "add")
            totals = [total + score for total, score in zip(totals, scores, strict=True)]
        yield (totals,)


exercise = Exercise(
    rules.winners,
    task=Text(
        "Return the list of the seats with the lowest total. Players who tie share the win.",
        "Renvoie la liste des places qui ont le plus petit total. Les ex æquo gagnent ensemble.",
    ),
    cases=cases,
    result=results.SEATS,
    prediction=Prediction(
        Text("which seats win?", "quelles places gagnent ?"),
        case=([42, 31, 104, 31],),
        choices=[0, 1, 2, 3],
        because=Text(
            "The lowest total is 31, and two seats have it.", "Le plus petit total est 31, et deux places l'ont."
        ),
    ),
    hints=[
        Text(
            "Two steps: find the lowest total, then find who has it.",
            "Deux étapes : trouve le plus petit total, puis cherche qui l'a.",
        ),
        Text(
            "`min` does the first. The second is a filter over the seats, `range(4)`.",
            "`min` fait la première. La seconde est un filtre sur les places, `range(4)`.",
        ),
    ],
)


@exercise.mistake(
    "highest_wins",
    Text(
        "Points are penalties: the highest total loses.", "Les points sont des pénalités : le plus gros total a perdu."
    ),
    sign=lambda got, totals: got and all(totals[seat] == max(totals) > min(totals) for seat in got),
)
def highest(totals):
    return [seat for seat in range(4) if totals[seat] == max(totals)]


@exercise.mistake(
    "tie_forgotten",
    Text(
        "Several seats share the lowest total, and you leave one out. They all win: finding the first is not enough.",
        "Plusieurs places ont le plus petit total, et tu en oublies une. Elles gagnent toutes : trouver la première "
        "ne suffit pas.",
    ),
    sign=lambda got, totals: set() < set(got) < set(rules.winners(totals)),
)
def first_only(totals):
    return [totals.index(min(totals))]


@exercise.mistake(
    "totals_for_seats",
    Text(
        "Your list holds totals. The game wants the seats with the lowest total: their indexes in `totals`.",
        "Ta liste contient des totaux. Le jeu attend les places qui ont le plus petit total : leurs indices dans "
        "`totals`.",
    ),
    sign=lambda got, totals: set(got) == {min(totals)} or (got and set(got) <= set(totals) - set(range(5))),
)
def the_totals(totals):
    return [total for total in totals if total == min(totals)]


@exercise.mistake(
    "counts_from_one",
    Text(
        "You are one seat off. Seats are 0, 1, 2 and 3, like the indexes of `totals`.",
        "Tu es décalé d'une place. Les places sont 0, 1, 2 et 3, comme les indices de `totals`.",
    ),
)
def from_one(totals):
    return [seat + 1 for seat in range(4) if totals[seat] == min(totals)]


@exercise.mistake(
    "nobody_wins",
    Text(
        "You find no winner, and there always is one. The lowest total may be 0, negative, or over 100: does yours "
        "come from `totals` itself?",
        "Tu ne trouves aucun gagnant, or il y en a toujours un. Le plus petit total peut être nul, négatif ou "
        "supérieur à 100 : le tien vient-il bien de `totals` ?",
    ),
    sign=lambda got, totals: not got,
)
def starts_at_100(totals):
    return [seat for seat in range(4) if totals[seat] == min(100, *totals)]


@exercise.mistake("nobody_wins")
def starts_at_zero(totals):
    return [seat for seat in range(4) if totals[seat] == min(0, *totals)]


@exercise.mistake(
    "loser_included",
    Text(
        "A seat in your list does not have the lowest total. Is the lowest of all four known before the seats are "
        "chosen?",
        "Une place de ta liste n'a pas le plus petit total. Le plus petit des quatre est-il connu avant que les "
        "places soient choisies ?",
    ),
    sign=lambda got, totals: set(got) <= set(range(4)) and set(got) - set(rules.winners(totals)),
)
def lowest_so_far(totals):
    return [seat for seat in range(4) if totals[seat] == min(totals[: seat + 1])]


@exercise.also_right
def nobody_lower(totals):
    return {seat for seat, total in enumerate(totals) if all(total <= other for other in totals)}


@exercise.also_right
def in_one_pass(totals):
    best = [0]
    for seat in range(1, 4):
        if totals[seat] < totals[best[0]]:
            best = [seat]
        elif totals[seat] == totals[best[0]]:
            best.append(seat)
    return best
