from hearts.coach.authoring import Exercise


def dichotomie(rangs, rang):
    debut, fin = 0, len(rangs) - 1
    while debut <= fin:
        milieu = (debut + fin) // 2
        if rangs[milieu] == rang:
            return True
        if rangs[milieu] < rang:
            debut = milieu + 1
        else:
            fin = milieu - 1
    return False


exercise = Exercise(
    dichotomie,
    task="`rangs` est trié dans l'ordre croissant. Complète les trous pour que cette recherche dichotomique dise "
    "si `rang` s'y trouve.",
    starter="""\
def dichotomie(rangs, rang):
    debut, fin = 0, len(rangs) - 1
    while ...:
        milieu = ...
        if rangs[milieu] == rang:
            return ...
        if rangs[milieu] < rang:
            debut = ...
        else:
            fin = ...
    return False
""",
    examples=[([2, 5, 9, 12], 9), ([2, 5, 9, 12], 7)],
    cases=[
        ([], 8),
        ([8], 8),
        *[([3, 4, 6, 10, 11, 13], rang) for rang in range(2, 15)],
        # Trop long pour une recherche qui ne coupe pas en deux.
        *[f">>> dichotomie(range(3, 10**7, 7), {n})" for n in (1_000_002, 9_000_001)],
        ">>> sum(dichotomie(range(3, 10**9, 7), n) for n in range(0, 10**9, 1_999_999))",
        ">>> rangs = sorted(n**3 % 400_009 for n in range(30_000)) + [10**18]\n"
        ">>> sum(dichotomie(rangs, n) for n in range(0, 400_000, 997))",
    ],
    forbid=["in", "index", "count"],
    hints=["Le rang ne peut être qu'entre les indices `debut` et `fin`, tous deux compris."],
    points=4,
)


@exercise.mistake("derniere_carte", "Quand `debut` est égal à `fin`, il reste une carte à regarder.")
def finit_trop_tot(rangs, rang):
    debut, fin = 0, len(rangs) - 1
    while debut < fin:
        milieu = (debut + fin) // 2
        if rangs[milieu] == rang:
            return True
        if rangs[milieu] < rang:
            debut = milieu + 1
        else:
            fin = milieu - 1
    return False


@exercise.also_right
def avec_la_largeur(rangs, rang):
    debut, fin = 0, len(rangs) - 1
    while fin - debut >= 0:
        milieu = debut + (fin - debut) // 2
        if rangs[milieu] == rang:
            return True
        if rangs[milieu] < rang:
            debut = milieu + 1
        else:
            fin = milieu - 1
    return False
