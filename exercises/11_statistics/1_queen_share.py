import math

from hearts.coach.authoring import Prediction, Text, dataframes


def queen_share(table):
    holders = table[table["has_queen_after"]]
    return holders["took_queen"].mean()


BY_HAND = {
    "has_queen_after": [True, False, True, False, True, False, True, False],
    "took_queen": [False, True, True, False, False, True, False, False],
}

exercise = dataframes.exercise(
    queen_share,
    task=Text(
        "Among the rows where has_queen_after is True, return the share (from 0 to 1) where took_queen is True.",
        "Parmi les lignes où has_queen_after vaut True, renvoie la proportion (de 0 à 1) où took_queen vaut True.",
    ),
    result=dataframes.NUMBER,
    show=lambda table: dataframes.columns(table, "has_queen", "has_queen_after", "took_queen"),
    prediction=Prediction(
        Text(
            "of the players who hold the queen, what share take her?",
            "parmi les joueurs qui ont la dame, quelle proportion la ramasse ?",
        ),
        case=(BY_HAND,),
        choices=[0.125, 0.25, 0.375, 0.5],
        right=0.25,
        because=Text(
            "Four rows hold the queen, and one of them takes her. The other rows do not count.",
            "Quatre lignes ont la dame, et l'une d'elles la ramasse. Les autres lignes ne comptent pas.",
        ),
    ),
    hints=[
        Text(
            "Two steps: keep the rows of the players who hold the queen, then look at what happened to them.",
            "Deux étapes : garde les lignes des joueurs qui ont la dame, puis regarde ce qui leur est arrivé.",
        ),
        Text(
            '`table[table["shot_moon"]]` keeps the rows where `shot_moon` is true. Which column do you need?',
            '`table[table["shot_moon"]]` garde les lignes où `shot_moon` est vrai. Quelle colonne te faut-il ?',
        ),
        Text(
            "In the rows that you kept, the `.mean()` of a column of `True` and `False` is the share of `True`.",
            "Dans les lignes gardées, le `.mean()` d'une colonne de `True` et de `False` est la proportion de `True`.",
        ),
    ],
)


@exercise.mistake(
    "all_rows",
    Text(
        "Your share is taken out of all the rows. Only the players who hold the queen after the pass should count.",
        "Ta proportion porte sur toutes les lignes. Seuls doivent compter les joueurs qui ont la dame après la passe.",
    ),
)
def no_filter(table):
    return table["took_queen"].mean()


@exercise.mistake("all_rows")
def divides_by_all(table):
    return (table["has_queen_after"] & table["took_queen"]).mean()


@exercise.mistake(
    "before_the_pass",
    Text(
        "`has_queen` is about the hand that was dealt, and the queen is often passed. Which column says who keeps her?",
        "`has_queen` décrit la main distribuée, or la dame est souvent passée. Quelle colonne dit qui l'a ensuite ?",
    ),
)
def hand_dealt(table):
    return table[table["has_queen"]]["took_queen"].mean()


@exercise.mistake(
    "question_reversed",
    Text(
        "You answer another question: among those who took her, how many held her? Start from those who hold her.",
        "Tu réponds à une autre question : parmi ceux qui l'ont prise, combien l'avaient ? Pars de ceux qui l'ont.",
    ),
)
def columns_swapped(table):
    return table[table["took_queen"]]["has_queen_after"].mean()


@exercise.mistake(
    "not_a_share",
    Text(
        "A share lies between 0 and 1. Is your result a count, a percentage, or the mean of another column?",
        "Une proportion est comprise entre 0 et 1. Renvoies-tu un effectif, un pourcentage, une autre moyenne ?",
    ),
    sign=lambda got, table: got > 1,
)
def counts(table):
    return table[table["has_queen_after"]]["took_queen"].sum()


@exercise.mistake(
    "no_mean",
    Text(
        "You return a whole column. One more step turns a column of `True` and `False` into a single share.",
        "Tu renvoies toute une colonne. "
        "Il manque l'étape qui fait d'une colonne de `True` et de `False` une proportion.",
    ),
)
def whole_column(table):
    return table[table["has_queen_after"]]["took_queen"]


@exercise.mistake("not_called", dataframes.NOT_CALLED)
def no_parentheses(table):
    return table[table["has_queen_after"]]["took_queen"].mean


@exercise.mistake("no_column", dataframes.NO_COLUMN)
def every_column(table):
    return table[table["has_queen_after"]].mean()


@exercise.mistake("column_tested", dataframes.COLUMN_TESTED)
def with_if(table):
    if table["has_queen_after"]:
        return table["took_queen"].mean()


@exercise.mistake(
    "no_rows_kept",
    Text(
        "Your result is `nan`, which is what the mean of no rows gives. Does your filter keep any? The column holds "
        "`True` and `False`, with no quotes.",
        "Ton résultat est `nan`, ce que donne la moyenne de zéro ligne. Ton filtre en garde-t-il ? La colonne "
        "contient `True` et `False`, sans guillemets.",
    ),
    sign=lambda got, table: math.isnan(got),
)
def in_quotes(table):
    return table[table["has_queen_after"] == "True"]["took_queen"].mean()


@exercise.mistake(
    "others_counted",
    Text(
        "You count players who took the queen without holding her. Only the rows that hold her should count.",
        "Tu comptes des joueurs qui ont pris la dame sans l'avoir en main. Seules comptent les lignes qui l'ont.",
    ),
)
def all_takers(table):
    return table["took_queen"].sum() / table["has_queen_after"].sum()


@exercise.mistake("others_counted")
def filter_reversed(table):
    return table[~table["has_queen_after"]]["took_queen"].mean()


@exercise.mistake(
    "holders_counted",
    Text(
        "That is the share of players who hold the queen. Keep their rows, then see what happened to them.",
        "C'est la proportion des joueurs qui ont la dame. Garde leurs lignes, puis regarde ce qui leur est arrivé.",
    ),
)
def who_holds(table):
    return table["has_queen_after"].mean()


@exercise.also_right
def with_a_loop(table):
    took = [row.took_queen for row in table.itertuples() if row.has_queen_after]
    return round(sum(took) / len(took), 2)


@exercise.also_right
def from_groups(table):
    return table.groupby("has_queen_after").took_queen.mean()[True]


@exercise.also_right
def in_a_series(table):
    return table.loc[table["has_queen_after"], ["took_queen"]].mean()
