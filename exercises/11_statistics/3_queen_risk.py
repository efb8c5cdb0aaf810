from hearts.coach.authoring import Text, dataframes


def queen_risk(table):
    holders = table[table["has_queen_after"]]
    return holders.groupby("spades_after")["took_queen"].mean()


exercise = dataframes.exercise(
    queen_risk,
    task=Text(
        "Among the players who hold the queen after the pass, return the share (from 0 to 1) who take her, "
        "for each value of spades_after.",
        "Parmi les joueurs qui ont la dame après la passe, renvoie la proportion (de 0 à 1) de ceux qui la prennent, "
        "pour chaque valeur de spades_after.",
    ),
    result=dataframes.SHARES,
    show=lambda table: dataframes.columns(table, "has_queen_after", "spades_after", "took_queen"),
    hints=[
        Text(
            "It is the question of `queen_share`, asked once for each number of spades.",
            "C'est la question de `queen_share`, posée une fois pour chaque nombre de piques.",
        ),
        Text(
            "Filter first, and keep the result in a variable. Then make groups in that smaller table.",
            "Filtre d'abord, et garde le résultat dans une variable. Forme ensuite les groupes dans ce tableau réduit.",
        ),
        Text(
            "The groups come from `spades_after`. The column to average is `took_queen`.",
            "Les groupes viennent de `spades_after`. La colonne dont on fait la moyenne est `took_queen`.",
        ),
    ],
)


@exercise.mistake(
    "empty_row",
    Text(
        "One of your rows holds `NaN`, “not a number”, although players do hold the queen with that many spades. "
        "When none of them takes her, their share is 0.",
        "L'une de tes lignes contient `NaN`, « pas un nombre », alors que des joueurs ont bien la dame avec ce "
        "nombre de piques. Quand aucun d'eux ne la prend, leur proportion vaut 0.",
    ),
    sign=lambda got, table: any(dataframes.is_empty(got.get(spades)) for spades in queen_risk(table).index),
)
def two_counts(table):
    holders = table[table["has_queen_after"]]
    return holders[holders["took_queen"]].groupby("spades_after").size() / holders.groupby("spades_after").size()


@exercise.mistake(
    "all_rows",
    Text(
        "Your groups also hold players who do not have the queen. Filter first, then group the rows that you kept.",
        "Tes groupes comptent aussi des joueurs qui n'ont pas la dame. Filtre d'abord, puis groupe les lignes gardées.",
    ),
)
def no_filter(table):
    return table.groupby("spades_after")["took_queen"].mean()


@exercise.mistake("before_the_pass", dataframes.BEFORE_THE_PASS)
def spades_dealt(table):
    return table[table["has_queen_after"]].groupby("spades")["took_queen"].mean()


@exercise.mistake("before_the_pass")
def queen_dealt(table):
    return table[table["has_queen"]].groupby("spades_after")["took_queen"].mean()


@exercise.mistake("before_the_pass")
def both_dealt(table):
    return table[table["has_queen"]].groupby("spades")["took_queen"].mean()


@exercise.mistake(
    "not_a_share",
    Text(
        "A share lies between 0 and 1. Are you taking the mean, and of the column `took_queen`?",
        "Une proportion est comprise entre 0 et 1. Prends-tu bien la moyenne, et celle de la colonne `took_queen` ?",
    ),
    sign=lambda got, table: max(dataframes.filled(got).values()) > 1,
)
def counts(table):
    return table[table["has_queen_after"]].groupby("spades_after")["took_queen"].sum()


@exercise.mistake(
    "wrong_groups",
    Text(
        "Your labels are not numbers of spades. Which column should make the groups?",
        "Tes étiquettes ne sont pas des nombres de piques. Quelle colonne doit former les groupes ?",
    ),
    sign=lambda got, table: not set(dataframes.filled(got)) <= set(table["spades_after"]),
)
def by_seat(table):
    return table[table["has_queen_after"]].groupby("seat")["took_queen"].mean()


@exercise.mistake(
    "question_reversed",
    Text(
        "You answer another question: among those who took her, how many held her? Start from those who hold her.",
        "Tu réponds à une autre question : parmi ceux qui l'ont prise, combien l'avaient ? Pars de ceux qui l'ont.",
    ),
)
def columns_swapped(table):
    return table[table["took_queen"]].groupby("spades_after")["has_queen_after"].mean()


@exercise.mistake(
    "holders_counted",
    Text(
        "You measure who holds the queen. That column is for the filter: which one says who takes her?",
        "Tu mesures qui a la dame en main. Cette colonne sert au filtre : laquelle dit qui la ramasse ?",
    ),
)
def who_holds(table):
    return table.groupby("spades_after")["has_queen_after"].mean()


@exercise.mistake("holders_counted")
def all_hold_her(table):
    return table[table["has_queen_after"]].groupby("spades_after")["has_queen_after"].mean()


@exercise.mistake(
    "one_total",
    Text(
        "You divide every group by the same total. Each share is taken out of its own group.",
        "Tu divises tous les groupes par le même total. Chaque proportion se calcule dans son propre groupe.",
    ),
)
def out_of_all(table):
    holders = table[table["has_queen_after"]]
    return holders.groupby("spades_after")["took_queen"].sum() / len(holders)


@exercise.mistake("not_called", dataframes.NOT_CALLED)
def no_parentheses(table):
    return table[table["has_queen_after"]].groupby("spades_after")["took_queen"].mean


@exercise.mistake("no_column", dataframes.NO_COLUMN)
def every_column(table):
    return table[table["has_queen_after"]].groupby("spades_after").mean()


@exercise.mistake("column_tested", dataframes.COLUMN_TESTED)
def with_if(table):
    if table["has_queen_after"]:
        return table.groupby("spades_after")["took_queen"].mean()


@exercise.mistake(
    "too_many_labels",
    Text(
        "Your Series holds more than was asked. "
        "Keep only the rows that hold the queen, and give one number for each group.",
        "Ta Series en contient trop. Ne garde que les lignes qui ont la dame, et donne un seul nombre par groupe.",
    ),
)
def groups_by_both(table):
    return table.groupby(["has_queen_after", "spades_after"])["took_queen"].mean()


@exercise.also_right
def with_a_loop(table):
    took = {}
    for row in table.itertuples():
        if row.has_queen_after:
            took.setdefault(row.spades_after, []).append(row.took_queen)
    return {spades: sum(times) / len(times) for spades, times in took.items()}


@exercise.also_right
def by_a_query(table):
    groups = table.query("has_queen_after").groupby("spades_after").took_queen
    return (groups.sum() / groups.size()).astype("float32").sort_values()


@exercise.also_right
def by_a_pivot(table):
    return table[table["has_queen_after"]].pivot_table("took_queen", "spades_after", "has_queen_after")
