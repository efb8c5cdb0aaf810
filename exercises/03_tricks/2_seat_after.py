from hearts.coach.authoring import Exercise, Text, results


def seat_after(seat, steps):
    return (seat + steps) % 4


exercise = Exercise(
    seat_after,
    task=Text(
        "Return the seat that you reach by going this many steps round the table.",
        "Renvoie la place où l'on arrive en avançant de `steps` places autour de la table.",
    ),
    cases=lambda chance: [(seat, steps) for steps in (1, 2, 3, 0, 4, 5, 9, 13) for seat in range(4)],
    result=results.SEAT,
    hints=[
        Text(
            "Add first. From seat 3, two steps make 5: which seat is that, at a table of four?",
            "Commence par additionner. "
            "Depuis la place 3, deux pas font 5 : quelle place est-ce, à une table de quatre ?",
        ),
        Text(
            "`% 4` brings any number back to 0, 1, 2 or 3. Like `*`, it is worked out before `+`.",
            "`% 4` ramène n'importe quel nombre à 0, 1, 2 ou 3. Comme `*`, il se calcule avant `+`.",
        ),
    ],
)


@exercise.mistake(
    "off_the_table",
    Text(
        "There is no such seat: after 3 comes 0. Taking `% 4` of the whole sum does that.",
        "Cette place n'existe pas : après 3 vient 0. C'est ce que fait `% 4`, s'il porte sur toute la somme.",
    ),
    sign=lambda got, seat, steps: got > 3,
    tips={
        r"[+-] *[\w.]+(\([\w, ]*\))? *%": Text(
            "Without brackets, `%` is worked out before `+`.",
            "Sans parenthèses, `%` se calcule avant `+`.",
        ),
    },
)
def no_brackets(seat, steps):
    return seat + steps % 4


@exercise.mistake(
    "three_seats",
    Text(
        "You never reach seat 3. The number after `%` is how many seats there are.",
        "Tu n'atteins jamais la place 3. Le nombre qui suit `%` est le nombre de places.",
    ),
)
def modulo_three(seat, steps):
    return (seat + steps) % 3


@exercise.mistake(
    "one_step",
    Text(
        "You always go one step. The parameter `steps` says how many.",
        "Tu avances toujours d'une seule place. Le paramètre `steps` dit de combien avancer.",
    ),
)
def next_seat(seat, steps):
    return (seat + 1) % 4


@exercise.mistake(
    "stops_at_zero",
    Text(
        "Past seat 3 you stop at seat 0, and the steps that remain are lost. After 0 come 1, 2 and 3 again.",
        "Après la place 3, tu t'arrêtes à la place 0, et les pas qui restent sont perdus. Après 0 reviennent 1, 2 "
        "et 3.",
    ),
)
def back_to_zero(seat, steps):
    return 0 if seat + steps > 3 else seat + steps


@exercise.also_right
def step_by_step(seat, steps):
    for _ in range(steps):
        seat = 0 if seat == 3 else seat + 1
    return seat


@exercise.also_right
def with_divmod(seat, steps):
    return divmod(steps + seat, 4)[1]
