from hearts.coach import tables
from hearts.coach.authoring import Exercise, Text


def void_scores(table):
    return table.pivot_table(index="voids_after", columns="has_queen_after", values="score")


exercise = Exercise(
    void_scores,
    task=Text(
        "Return a table of mean scores: a row for each value of voids_after, a column for each value of "
        "has_queen_after.",
        "Renvoie un tableau de scores moyens : une ligne par valeur de voids_after, une colonne par valeur de "
        "has_queen_after.",
    ),
    cases=lambda chance: [(table,) for table in tables.samples(chance)],
    result=tables.GRID,
    observe=tables.observe,
    show=lambda table: {"table": table[["voids_after", "has_queen_after", "score"]]},
    seconds=tables.SECONDS,
    may_change_arguments=True,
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
            "Chacun des trois reçoit un nom de colonne, entre guillemets. L'énoncé en donne deux ; l'autre est `score`.",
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


@exercise.mistake(
    "before_the_pass",
    Text(
        "You use a column about the hand that was dealt. The hand that is played has the columns that end in `_after`.",
        "Tu utilises une colonne de la main distribuée. Celles de la main jouée se terminent par `_after`.",
    ),
)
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


@exercise.also_right
def by_two_columns(table):
    return table.groupby(["voids_after", "has_queen_after"])["score"].mean()


@exercise.also_right
def values_in_a_list(table):
    return table.pivot_table(["score"], ["voids_after"], ["has_queen_after"]).round(2).iloc[::-1]
