from hearts.coach.authoring import Text, dataframes


def standard_error(values):
    return values.std() / len(values) ** 0.5


def cases(chance):
    for table in dataframes.samples(chance):
        yield (table["score"],)
    yield (table[table["seat"] == 2]["tricks"],)


def is_either(got, values):
    """pandas divides the squares by n - 1; NumPy and school books divide by n."""
    return any(dataframes.close(got, float(values.std(ddof=less)) / len(values) ** 0.5) for less in (0, 1))


exercise = dataframes.exercise(
    standard_error,
    task=Text(
        "Return the standard error of a column: its standard deviation, divided by the square root of its length.",
        "Renvoie l'erreur type d'une colonne : son écart type, divisé par la racine carrée de sa longueur.",
    ),
    cases=cases,
    may_change_arguments=False,
    result=dataframes.NUMBER,
    accepts=is_either,
    show=lambda values: {"values": values.tolist()},
    hints=[
        Text(
            "You need two numbers: how spread out the values are, and how many there are.",
            "Il te faut deux nombres : la dispersion des valeurs, et leur nombre.",
        ),
        Text(
            "`values.std()` is the standard deviation, and `len(values)` the length.",
            "`values.std()` est l'écart type, et `len(values)` la longueur.",
        ),
        Text(
            "`n ** 0.5` is the square root of `n`. Take the root of the length only.",
            "`n ** 0.5` est la racine carrée de `n`. Ne prends la racine que de la longueur.",
        ),
    ],
)


@exercise.mistake(
    "no_root",
    Text(
        "Your error is too small. Do you divide by the square root of the length? It is written `** 0.5`; `* 0.5` "
        "and `** 1/2` only halve a number.",
        "Ton erreur type est trop petite. Divises-tu par la racine carrée de la longueur ? Elle s'écrit `** 0.5` ; "
        "`* 0.5` et `** 1/2` ne font que diviser par deux.",
    ),
    sign=lambda got, values: got < 0.8 * values.sem(),
)
def divides_by_length(values):
    return values.std() / len(values)


@exercise.mistake(
    "spread_alone",
    Text(
        "That is how much one value varies. A mean of many varies less: their number must come in.",
        "C'est la dispersion d'une seule valeur. Une moyenne varie moins : le nombre de valeurs doit intervenir.",
    ),
)
def deviation(values):
    return values.std()


@exercise.mistake(
    "root_of_everything",
    Text(
        "Your square root covers the whole division. It belongs to the length alone.",
        "Ta racine carrée porte sur toute la division. Elle ne concerne que la longueur.",
    ),
)
def brackets(values):
    return (values.std() / len(values)) ** 0.5


@exercise.mistake(
    "doubled",
    Text(
        "That is the whole margin, two standard errors. Return just one.",
        "C'est la marge entière, soit deux erreurs types. N'en renvoie qu'une.",
    ),
)
def margin(values):
    return 2 * values.std() / len(values) ** 0.5


@exercise.mistake(
    "not_the_deviation",
    Text(
        "You divide the wrong number. Luck is measured by the standard deviation, not by the mean or the variance.",
        "Tu ne divises pas le bon nombre. La chance se mesure par l'écart type, pas par la moyenne ni par la variance.",
    ),
)
def from_the_mean(values):
    return values.mean() / len(values) ** 0.5


@exercise.mistake("not_the_deviation")
def from_the_variance(values):
    return values.var() / len(values) ** 0.5


@exercise.mistake(
    "grows_with_length",
    Text(
        "Your error is larger than the spread of one value. "
        "More values should make a mean surer, and its error smaller.",
        "Ton erreur dépasse la dispersion d'une seule valeur. Plus il y a de valeurs, plus l'erreur doit diminuer.",
    ),
    sign=lambda got, values: got > 1.1 * values.std(),
)
def multiplies(values):
    return values.std() * len(values) ** 0.5


@exercise.mistake(
    "column_of_a_column",
    Text(
        "`values` is already one column, so there is nothing to pick in it with brackets.",
        "`values` est déjà une colonne : il n'y a rien à y choisir avec des crochets.",
    ),
)
def picks_again(values):
    return values["score"].std() / len(values) ** 0.5


@exercise.mistake(
    "labels_for_indexes",
    Text(
        "After a filter, a column keeps its old row labels, so `values[0]` may not exist. "
        "Loop over the values themselves.",
        "Après un filtre, une colonne garde ses anciens numéros de ligne : `values[0]` peut manquer. "
        "Parcours les valeurs elles-mêmes.",
    ),
)
def by_index(values):
    mean = values.mean()
    return sum((values[place] - mean) ** 2 for place in range(len(values))) ** 0.5 / len(values)


@exercise.also_right
def from_pandas(values):
    return values.sem()


@exercise.also_right
def as_at_school(values):
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) ** 0.5 / len(values)
