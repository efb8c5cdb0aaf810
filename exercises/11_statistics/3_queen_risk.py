from hearts.coach import tables
from hearts.coach.authoring import Exercise, Text


def queen_risk(table):
    holders = table[table["has_queen_after"]]
    return holders.groupby("spades_after")["took_queen"].mean()


exercise = Exercise(
    queen_risk,
    task=Text(
        "Among the players who hold the queen after the pass, return the share (from 0 to 1) who take her, "
        "for each value of spades_after.",
        "Parmi les joueurs qui ont la dame après la passe, renvoie la proportion (de 0 à 1) de ceux qui la prennent, "
        "pour chaque valeur de spades_after.",
    ),
    cases=lambda chance: [(table,) for table in tables.samples(chance)],
    result=tables.SERIES,
    observe=tables.observe,
    show=lambda table: {"table": table[["has_queen_after", "spades_after", "took_queen"]]},
    seconds=tables.SECONDS,
    may_change_arguments=True,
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
    "all_rows",
    Text(
        "Your groups also hold players who do not have the queen. Filter first, then group the rows that you kept.",
        "Tes groupes comptent aussi des joueurs qui n'ont pas la dame. Filtre d'abord, puis groupe les lignes gardées.",
    ),
)
def no_filter(table):
    return table.groupby("spades_after")["took_queen"].mean()


@exercise.mistake(
    "before_the_pass",
    Text(
        "You use a column about the hand that was dealt. The hand that is played has the columns that end in `_after`.",
        "Tu utilises une colonne de la main distribuée. Celles de la main jouée se terminent par `_after`.",
    ),
)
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
    sign=lambda got, table: max(got.values()) > 1,
)
def counts(table):
    return table[table["has_queen_after"]].groupby("spades_after")["took_queen"].sum()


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
