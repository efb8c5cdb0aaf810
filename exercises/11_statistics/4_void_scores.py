from hearts.coach.authoring import Text, dataframes


def void_scores(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after", values="score")


def has_right_labels(got, table):
    cells = {(row, column) for row in got for column in got[row]}
    return cells == set(zip(table["voids_after"], table["has_queen_after"], strict=True))


exercise = dataframes.exercise(
    void_scores,
    task=Text(
        "Return a table of mean scores: a row for each value of voids_after, a column for each value of "
        "has_queen_after.",
        "Renvoie un tableau de scores moyens : une ligne par valeur de voids_after, une colonne par valeur de "
        "has_queen_after.",
    ),
    result=dataframes.SCORE_GRID,
    show=lambda table: dataframes.columns(table, "voids_after", "has_queen_after", "score"),
    hints=[
        Text(
            "Two questions at once, one down and one across: this is a job for `pivot_table`.",
            "Deux questions à la fois, l'une en lignes et l'autre en colonnes : c'est un travail pour `pivot_table`.",
        ),
        Text(
            "`index=` makes the rows, `columns=` the columns, and `values=` names what is averaged in each cell.",
            "`index=` donne les lignes, `columns=` les colonnes, et `values=` ce dont chaque case fait la moyenne.",
        ),
        Text(
            "Each of the three gets a column's name, in quotes. The task gives two of them; the third is `score`.",
            "Chacun des trois reçoit un nom de colonne, entre guillemets. "
            "L'énoncé en donne deux ; l'autre est `score`.",
        ),
    ],
)


@exercise.mistake(
    "turned_round",
    Text(
        "Your numbers are right, but your table lies on its side. What should make the rows?",
        "Tes nombres sont justes, mais ton tableau est couché sur le côté. Qu'est-ce qui doit donner les lignes ?",
    ),
)
def transposed(table):
    return table.pivot_table(index="has_queen_after", columns="voids_after", values="score")


@exercise.mistake("before_the_pass", dataframes.BEFORE_THE_PASS)
def voids_dealt(table):
    return table.pivot_table(index="voids", columns="has_queen_after", values="score")


@exercise.mistake("before_the_pass")
def queen_dealt(table):
    return table.pivot_table(index="voids_after", columns="has_queen", values="score")


@exercise.mistake("before_the_pass")
def both_dealt(table):
    return table.pivot_table(index="voids", columns="has_queen", values="score")


@exercise.mistake(
    "total_for_mean",
    Text(
        "Each of your cells adds scores up. It should hold their mean, which `pivot_table` gives by itself.",
        "Chacune de tes cases additionne des scores. Il faut leur moyenne, que `pivot_table` calcule de lui-même.",
    ),
)
def adds_up(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after", values="score", aggfunc="sum")


@exercise.mistake(
    "zero_for_empty",
    Text(
        "You write 0 where there is no hand at all, and 0 reads as a perfect score. Leave such a cell empty.",
        "Tu écris 0 là où il n'y a aucune main, et 0 se lit comme un score parfait. Laisse cette case vide.",
    ),
)
def filled(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after", values="score", fill_value=0)


@exercise.mistake("no_column", dataframes.NO_COLUMN)
def no_values(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after")


@exercise.mistake(
    "pivot_alone",
    Text(
        "pandas cannot arrange these rows. Do you call `pivot_table`? `pivot` is another method, which takes no mean.",
        "pandas ne peut pas ranger ces lignes. Appelles-tu bien `pivot_table` ? `pivot`, elle, ne fait pas de moyenne.",
    ),
)
def short_name(table):
    return table.pivot(index="voids_after", columns="has_queen_after", values="score")


@exercise.mistake(
    "wrong_labels",
    Text(
        "Your rows or your columns are not those asked for. "
        "Check which name goes to `index=`, and which to `columns=`.",
        "Tes lignes ou tes colonnes ne sont pas celles demandées. "
        "Quel nom donnes-tu à `index=`, et lequel à `columns=` ?",
    ),
    sign=lambda got, table: not has_right_labels(got, table),
)
def as_in_the_lesson(table):
    return table.pivot_table(index="direction", columns="has_queen", values="score")


@exercise.mistake(
    "other_numbers",
    Text(
        "Your rows and columns are right, but the cells do not hold the mean of `score`. "
        "What do you give to `values=`?",
        "Tes lignes et tes colonnes sont bonnes, mais pas tes cases : il faut la moyenne de `score`. "
        "Que reçoit `values=` ?",
    ),
    sign=has_right_labels,
)
def what_was_taken(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after", values="points")


@exercise.also_right
def by_two_columns(table):
    return table.groupby(["voids_after", "has_queen_after"])["score"].mean()


@exercise.also_right
def values_in_a_list(table):
    return table.pivot_table(["score"], ["voids_after"], ["has_queen_after"]).round(2).iloc[::-1]


@exercise.also_right
def as_three_columns(table):
    return table.groupby(["voids_after", "has_queen_after"], as_index=False)["score"].mean().round(1)


@exercise.also_right
def rows_as_a_column(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after", values="score").reset_index()
