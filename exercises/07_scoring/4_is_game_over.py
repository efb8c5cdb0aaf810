from hearts import rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations


def cases(chance):
    built = [
        *(([100, 40, 52, 42], 100), ([99, 41, 52, 42], 100), ([101, 39, 52, 42], 100), ([104, 110, 30, 16], 100)),
        *(([50, 20, 4, 30], 50), ([49, 21, 4, 30], 50), ([120, 60, 50, 30], 150), ([-52, 13, 6, 7], 50)),
        *(([80, 34, 34, 34], 100), ([-104, 5, 20, 1], 100)),
    ]
    for totals, target in built:
        for shift in range(4):
            yield totals[shift:] + totals[:shift], target
    yield [0, 0, 0, 0], 100
    yield [105, 104, 104, 103], 100
    for target in (100, 100, 50, 75):
        totals = [0, 0, 0, 0]
        while max(totals) < target:
            scores = rules.round_scores(situations.taken(chance), "add")
            totals = [total + score for total, score in zip(totals, scores, strict=True)]
            yield totals, target


exercise = Exercise(
    rules.is_game_over,
    task=Text(
        "Return True if at least one of the four totals has reached the target, else False.",
        "Renvoie True si au moins un des quatre totaux a atteint la limite `target`, sinon False.",
    ),
    cases=cases,
    result=results.TRUTH,
    prediction=Prediction(
        Text("is the game over?", "la partie est-elle finie ?"),
        case=([42, 100, 52, 40], 100),
        choices=[True, False],
        because=Text(
            "Reaching the target is enough: there is no need to go past it.",
            "Atteindre la limite suffit : inutile de la dépasser.",
        ),
    ),
    hints=[
        Text(
            "Write the test for one total first. Should it be true at exactly the target?",
            "Écris d'abord le test pour un seul total. Doit-il être vrai pile sur la limite ?",
        ),
        Text(
            "One total is enough to end the game. Is that `any` or `all`?",
            "Un seul total suffit à terminer la partie. Est-ce `any` ou `all` ?",
        ),
    ],
)


@exercise.mistake(
    "boundary",
    Text(
        "A total is exactly on the target here. Reaching it already ends the game.",
        "Ici, un total est pile sur la limite. L'atteindre suffit à terminer la partie.",
    ),
)
def strictly_above(totals, target):
    return max(totals) > target


@exercise.mistake(
    "exactly_the_target",
    Text(
        "A total can jump past the target without landing on it. That ends the game too.",
        "Un total peut dépasser la limite sans tomber dessus. Cela termine aussi la partie.",
    ),
)
def equal(totals, target):
    return target in totals


@exercise.mistake(
    "target_ignored",
    Text(
        "You always play to 100. This game has another target: use the parameter.",
        "Tu joues toujours en 100 points. Cette partie a une autre limite : sers-toi du paramètre.",
    ),
)
def hundred(totals, target):
    return max(totals) >= 100


@exercise.mistake(
    "adds_the_totals",
    Text(
        "You add the four totals together. Each player's total is compared with the target on its own.",
        "Tu additionnes les quatre totaux. Chaque total doit être comparé à la limite séparément.",
    ),
)
def summed(totals, target):
    return sum(totals) >= target


@exercise.mistake(
    "every_total",
    Text(
        "You wait for all four players to reach the target. One is enough.",
        "Tu attends que les quatre joueurs atteignent la limite. Un seul suffit.",
    ),
)
def everyone(totals, target):
    return min(totals) >= target


@exercise.mistake(
    "total_overlooked",
    Text(
        "One total has reached the target, and you miss it. It can be any of the four, and a low total that comes "
        "later must not undo it.",
        "Un total a atteint la limite, et tu ne le vois pas. Ce peut être n'importe lequel des quatre, "
        "et un petit total examiné ensuite ne doit pas l'effacer.",
    ),
    sign=lambda got, totals, target: not got,
)
def last_decides(totals, target):
    return totals[-1] >= target


@exercise.mistake(
    "ends_too_soon",
    Text(
        "Every total is below the target here, and you end the game. Is each total compared with the target, and the "
        "right way round?",
        "Ici, tous les totaux sont sous la limite, et tu arrêtes la partie. Chaque total est-il comparé à "
        "la limite, et dans le bon sens ?",
    ),
    sign=lambda got, totals, target: got,
)
def one_early(totals, target):
    return max(totals) >= target - 1


@exercise.mistake(
    "any_of_the_totals",
    Text(
        "With your function, the game never ends. Is each total compared with the target?",
        "Avec ta fonction, la partie ne finit jamais. Chaque total est-il comparé à la limite ?",
    ),
    tips={
        r"any\(\w+\) *[<>=]": Text(
            "The comparison goes inside the brackets of `any`.",
            "La comparaison se place entre les parenthèses de `any`.",
        ),
    },
)
def compared_afterwards(totals, target):
    return any(totals) >= target


@exercise.also_right
def with_max(totals, target):
    return max(totals) >= target


@exercise.also_right
def with_a_loop(totals, target):
    over = False
    for total in totals:
        if not total < target:
            over = True
    return over
