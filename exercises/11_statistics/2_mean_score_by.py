from hearts.coach.authoring import Text, dataframes


def mean_score_by(table, column):
    return table.groupby(column)["score"].mean()


def cases(chance):
    for table in dataframes.samples(chance):
        for column in ("player", "has_queen", "seat", "voids_after"):
            yield table, column


exercise = dataframes.exercise(
    mean_score_by,
    task=Text(
        "Return the mean score for each value of the column whose name is given.",
        "Renvoie le score moyen pour chaque valeur de la colonne dont le nom est donné.",
    ),
    cases=cases,
    result=dataframes.SCORES,
    show=lambda table, column: dataframes.columns(table, column, "score") | {"column": column},
    hints=[
        Text(
            "Three steps on one line: make the groups, choose the column to look at, sum each group up in a number.",
            "Trois étapes sur une ligne : former les groupes, choisir la colonne à étudier, résumer chaque groupe.",
        ),
        Text(
            "`column` is a variable that holds a name, so it takes no quotes. The name `score` does.",
            "`column` est une variable qui contient un nom : pas de guillemets. Le nom `score`, lui, en prend.",
        ),
        Text(
            'Start from `table.groupby("high_cards")["tricks"].mean()`, and change two things.',
            'Pars de `table.groupby("high_cards")["tricks"].mean()`, et change deux choses.',
        ),
    ],
)


@exercise.mistake(
    "fixed_column",
    Text(
        "Your groups are not the values of the column that was asked for. Does `groupby` get the parameter `column`?",
        "Tes groupes ne sont pas les valeurs de la colonne demandée. `groupby` reçoit-il bien le paramètre `column` ?",
    ),
    sign=lambda got, table, column: set(dataframes.filled(got)) != set(table[column]),
)
def always_player(table, column):
    return table.groupby("player")["score"].mean()


@exercise.mistake(
    "total_for_mean",
    Text(
        "Your groups are right, but you add their scores up, so a large group looks worse. Ask for their mean.",
        "Tes groupes sont bons, mais tu additionnes leurs scores : un grand groupe paraît pire. Il faut leur moyenne.",
    ),
)
def adds_up(table, column):
    return table.groupby(column)["score"].sum()


@exercise.mistake(
    "points_for_score",
    Text(
        "`points` is what a player took. After a moon, that is not the `score`.",
        "`points`, c'est ce qu'un joueur a ramassé. Après une lune, ce n'est pas son `score`.",
    ),
)
def what_was_taken(table, column):
    return table.groupby(column)["points"].mean()


@exercise.mistake(
    "unknown_column",
    Text(
        "The table has no column of the name in the error. A name takes quotes; the parameter `column` takes none.",
        "Aucune colonne ne porte le nom cité dans l'erreur. Un nom prend des guillemets ; le paramètre `column`, non.",
    ),
)
def in_quotes(table, column):
    return table.groupby("column")["score"].mean()


@exercise.mistake(
    "no_mean",
    Text(
        "You return the groups themselves. One step is left: sum each of them up in a number.",
        "Tu renvoies les groupes eux-mêmes. Il reste une étape : résumer chacun par un nombre.",
    ),
)
def just_groups(table, column):
    return table.groupby(column)["score"]


@exercise.mistake("not_called", dataframes.NOT_CALLED)
def no_parentheses(table, column):
    return table.groupby(column)["score"].mean


@exercise.mistake("no_column", dataframes.NO_COLUMN)
def every_column(table, column):
    return table.groupby(column).mean()


@exercise.mistake(
    "other_numbers",
    Text(
        "Your groups are right, but not their numbers. Which column do you look at, and do you take its mean?",
        "Tes groupes sont bons, mais pas leurs nombres. Quelle colonne étudies-tu, et en prends-tu bien la moyenne ?",
    ),
    sign=lambda got, table, column: set(dataframes.filled(got)) == set(table[column]),
)
def mean_tricks(table, column):
    return table.groupby(column)["tricks"].mean()


@exercise.also_right
def as_a_dictionary(table, column):
    return {value: float(table.score[table[column] == value].mean()) for value in set(table[column])}


@exercise.also_right
def as_two_columns(table, column):
    return table.groupby(column, as_index=False)["score"].mean().sort_values("score")


@exercise.also_right
def by_a_pivot(table, column):
    return table.pivot_table(index=column, values="score")


@exercise.also_right
def in_one_row(table, column):
    return table.pivot_table(columns=column, values="score").round(1)
