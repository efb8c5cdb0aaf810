from hearts.coach.authoring import Exercise


class Noeud:
    def __init__(self, rang, gauche=None, droite=None):
        self.rang = rang
        self.gauche = gauche
        self.droite = droite


def contient(arbre, rang):
    if arbre is None:
        return False
    if rang == arbre.rang:
        return True
    if rang < arbre.rang:
        return contient(arbre.gauche, rang)
    return contient(arbre.droite, rang)


MAIN = Noeud(8, Noeud(4, Noeud(2), Noeud(6)), Noeud(13, Noeud(10)))

exercise = Exercise(
    contient,
    task="Dans un arbre binaire de recherche, un nœud a les rangs plus petits à sa gauche et les plus grands à sa "
    "droite. Dis si celui-ci contient `rang`, par une fonction récursive. L'arbre vide est `None`.",
    given=[Noeud],
    examples=[">>> arbre = Noeud(9, Noeud(5), Noeud(12))\n>>> contient(arbre, 12), contient(arbre, 7)\n(True, False)"],
    cases=[
        (None, 5),
        (MAIN, 6),
        (MAIN, 11),
        ">>> [rang for rang in range(2, 15) if contient(MAIN, rang)]",
        *[(Noeud(3, None, Noeud(14, Noeud(7, Noeud(5), Noeud(11, Noeud(9))))), rang) for rang in range(2, 15)],
        ">>> arbre = None\n>>> for rang in range(60): arbre = Noeud(rang, arbre)\n>>> contient(arbre, 0)",
    ],
    forbid=["for", "while"],
    hints=["Compare `rang` à celui de la racine : un seul sous-arbre peut le contenir."],
    points=3,
)


@exercise.mistake("mauvais_cote", "Les rangs plus petits sont à gauche.")
def inverse_les_cotes(arbre, rang):
    if arbre is None:
        return False
    if rang == arbre.rang:
        return True
    return inverse_les_cotes(arbre.droite if rang < arbre.rang else arbre.gauche, rang)


@exercise.also_right
def un_seul_appel(arbre, rang):
    if arbre is None:
        return False
    fils = arbre.gauche if rang < arbre.rang else arbre.droite
    return rang == arbre.rang or un_seul_appel(fils, rang)
