from itertools import product

from hearts.coach.authoring import Exercise, Text, earlier, results

standard_error = earlier("standard_error")


def rule_effect(before, after):
    changes = after - before
    margin = 2 * standard_error(changes)
    return changes.mean() - margin, changes.mean() + margin


def cases(chance):
    import pandas as pd

    for deals, lean in ((6, 1), (8, -1), (10, 1), (50, -1), (400, 1)):
        before = [chance.randint(8, 26) for _ in range(deals)]
        changes = [2, 5, 13, *chance.choices([0, 0, 0, 1, 3, 13], k=deals - 3)]
        after = [score + lean * change for score, change in zip(before, changes, strict=True)]
        rounds = pd.RangeIndex(1, deals + 1, name="round")
        yield pd.Series(before, rounds), pd.Series(after, rounds)


def is_pair(got):
    return type(got) in (list, tuple) and len(got) == 2 and all(type(end) in (int, float) for end in got)


def near(one, other):
    """An answer may round to two decimals."""
    return abs(one - other) <= 0.006


def is_centred(got, before, after):
    return near(sum(got) / 2, (after - before).mean())


def accepts(got, before, after):
    """Books take 2 standard errors or 1.96, and divide the squares by n - 1 or by n."""
    changes = after - before
    errors = [changes.std(ddof=less) / len(changes) ** 0.5 for less in (0, 1)]
    margins = [times * error for times in (2, 1.96) for error in errors]
    return is_centred(got, before, after) and any(near((got[1] - got[0]) / 2, margin) for margin in margins)


def is_rounded(got, before, after):
    """Whether the right calculation gives this, when some of its steps are rounded."""
    changes = after - before
    mean, error = changes.mean(), changes.sem()
    for times, (of_mean, of_error, of_margin, of_ends) in product((2, 1.96), product((0, 1, 2, 12), repeat=4)):
        margin = round(times * round(float(error), of_error), of_margin)
        ends = [round(round(float(mean), of_mean) + sign * margin, of_ends) for sign in (-1, 1)]
        if abs(got[0] - ends[0]) + abs(got[1] - ends[1]) < 1e-9:
            return True
    return False


def rounded(got):
    return tuple(round(end, 2) for end in got) if is_pair(got) else got


exercise = Exercise(
    rule_effect,
    task=Text(
        "before and after are two columns, with a number for each of the same deals.\nReturn (low, high): the mean "
        "of after minus before, less and plus two standard errors of these changes.",
        "before et after sont deux colonnes, avec un nombre pour chacune des mêmes donnes.\nRenvoie (low, high) : "
        "la moyenne de after moins before, diminuée puis augmentée de deux erreurs types de ces écarts.",
    ),
    cases=cases,
    result=results.Result("`(low, high)`", is_pair, brief=lambda got, right: (rounded(got), rounded(right))),
    accepts=accepts,
    show=lambda before, after: {"before": before.tolist(), "after": after.tolist()},
    seconds=3,
    hints=[
        Text(
            "`after - before` is a column too: what the rule changed, deal by deal. Work on that column only.",
            "`after - before` est aussi une colonne : ce que la règle a changé, donne par donne. "
            "Ne travaille que sur elle.",
        ),
        Text(
            "You need its `.mean()`, and a margin: twice its `standard_error`, from lesson 11.",
            "Il te faut sa moyenne, `.mean()`, et une marge : deux fois sa `standard_error`, écrite à la leçon 11.",
        ),
        Text(
            "`return a, b` gives two values back. The mean minus the margin comes first.",
            "`return a, b` renvoie deux valeurs. La moyenne moins la marge vient en premier.",
        ),
    ],
)


@exercise.mistake(
    "rounded",
    Text(
        "Your interval is the right one but for rounding. Keep every digit in the function, and round only what you "
        "print.",
        "Ton intervalle est le bon, aux arrondis près. Garde tous les chiffres dans la fonction, et n'arrondis que "
        "ce que tu affiches.",
    ),
    sign=is_rounded,
)
def to_one_decimal(before, after):
    changes = after - before
    margin = 2 * standard_error(changes)
    return round(changes.mean() - margin, 1), round(changes.mean() + margin, 1)


@exercise.mistake("rounded")
def error_rounded(before, after):
    changes = after - before
    margin = 2 * round(standard_error(changes), 2)
    return changes.mean() - margin, changes.mean() + margin


@exercise.mistake(
    "wrong_way",
    Text(
        "Your change has the wrong sign. A rule that raises the scores should give a positive one.",
        "Ton écart a le mauvais signe. Une règle qui fait monter les scores doit donner un écart positif.",
    ),
    sign=lambda got, before, after: is_centred(got, after, before),
)
def before_minus_after(before, after):
    changes = before - after
    return changes.mean() - 2 * standard_error(changes), changes.mean() + 2 * standard_error(changes)


@exercise.mistake(
    "ends_swapped",
    Text("The low end of the interval comes first.", "La borne basse de l'intervalle vient en premier."),
    sign=lambda got, before, after: accepts(got[::-1], before, after),
)
def high_first(before, after):
    changes = after - before
    return changes.mean() + 2 * standard_error(changes), changes.mean() - 2 * standard_error(changes)


@exercise.mistake(
    "one_error",
    Text(
        "Your interval is half as wide as it should be. How many standard errors make the margin?",
        "Ton intervalle est deux fois trop étroit. Combien d'erreurs types faut-il pour la marge ?",
    ),
    sign=lambda got, before, after: (
        is_centred(got, before, after) and 1.7 < (got[1] - got[0]) / (after - before).sem() < 2.1
    ),
)
def narrow(before, after):
    changes = after - before
    return changes.mean() - standard_error(changes), changes.mean() + standard_error(changes)


@exercise.mistake(
    "not_deal_by_deal",
    Text(
        "The centre is right, but not the margin. Is it two standard errors of the changes, deal by deal? Those of "
        "`before` and `after` would count the luck of the deals.",
        "Le centre est bon, mais pas la marge. Vaut-elle deux erreurs types des écarts, donne par donne ? Celles de "
        "`before` et de `after` compteraient aussi la chance des donnes.",
    ),
    sign=is_centred,
)
def two_separate_errors(before, after):
    change, margin = after.mean() - before.mean(), 2 * (standard_error(before) + standard_error(after))
    return change - margin, change + margin


@exercise.mistake(
    "not_the_change",
    Text(
        "The middle of your interval should be the mean change, from `before` to `after`.",
        "Le milieu de ton intervalle doit être l'écart moyen entre `before` et `after`.",
    ),
    sign=lambda got, before, after: not is_centred(got, before, after),
)
def after_alone(before, after):
    return after.mean() - 2 * standard_error(after), after.mean() + 2 * standard_error(after)


@exercise.also_right
def as_in_books(before, after):
    return [round((after - before).mean() + sign * 1.96 * (after - before).sem(), 2) for sign in (-1, 1)]


@exercise.also_right
def without_pandas(before, after):
    from statistics import mean, pstdev

    changes = [new - old for old, new in zip(before, after, strict=True)]
    margin = 2 * pstdev(changes) / len(changes) ** 0.5
    return mean(changes) - margin, mean(changes) + margin
