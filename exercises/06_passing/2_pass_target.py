from hearts import rules
from hearts.coach.authoring import Exercise, Prediction, Text, results

STEPS = {"left": 1, "right": 3, "across": 2, "none": 0}

exercise = Exercise(
    rules.pass_target,
    task=Text(
        "Return the seat that receives this seat's pass.\n"
        'Your left is the next seat to play. With "none", the cards stay where they are.',
        "Renvoie la place qui reçoit la passe de `seat`.\n"
        'À ta gauche se trouve la place qui joue après toi. Avec "none", les cartes ne bougent pas.',
    ),
    cases=lambda chance: [(seat, direction) for direction in STEPS for seat in (1, 2, 0, 3)],
    result=results.SEAT,
    prediction=Prediction(
        Text("which seat receives the cards?", "quelle place reçoit les cartes ?"),
        case=(0, "right"),
        choices=[0, 1, 2, 3],
        because=Text(
            "On your right sits whoever plays just before you: one step back, or three steps on.",
            "À ta droite se trouve le joueur qui joue juste avant toi : un pas en arrière, ou trois en avant.",
        ),
    ),
    hints=[
        Text(
            "Each direction is a number of steps round the table. Left is 1. What are the other three?",
            "Chaque sens correspond à un nombre de pas autour de la table. À gauche, c'est 1. Et les trois autres ?",
        ),
        Text(
            "Put them in a dictionary, inside your function, with the directions as keys.",
            "Range-les dans un dictionnaire, à l'intérieur de ta fonction, avec les sens pour clés.",
        ),
        Text(
            "Look the direction up, add that many steps to `seat`, and come back round the table with `% 4`.",
            "Cherche la direction dans le dictionnaire, ajoute ce nombre de pas à `seat`, et fais le tour de la "
            "table avec `% 4`.",
        ),
    ],
)


@exercise.mistake(
    "left_and_right_swapped",
    Text(
        "Left and right are swapped. On your left sits whoever plays after you: the next seat number.",
        "La gauche et la droite sont inversées. À ta gauche se trouve celui qui joue après toi : le numéro suivant.",
    ),
)
def mirrored(seat, direction):
    return (seat - STEPS[direction]) % 4


@exercise.mistake(
    "off_the_table",
    Text(
        "There is no such seat: they go 0, 1, 2, 3, then 0 again. Take the remainder of the whole sum.",
        "Cette place n'existe pas : on compte 0, 1, 2, 3, puis de nouveau 0. Prends le reste de toute la somme.",
    ),
    sign=lambda got, seat, direction: got not in range(4),
)
def no_modulo(seat, direction):
    return seat + STEPS[direction]


@exercise.mistake(
    "no_pass_forgotten",
    Text(
        'The direction can also be the text `"none"`. Then the cards stay with the same seat: zero steps.',
        'Le sens peut aussi être le texte `"none"`. Les cartes restent alors à la même place : zéro pas.',
    ),
    sign=lambda got, seat, direction: direction == "none",
)
def three_keys(seat, direction):
    return (seat + {"left": 1, "across": 2, "right": 3}[direction]) % 4


@exercise.mistake("no_pass_forgotten")
def nobody(seat, direction):
    return None if direction == "none" else (seat + STEPS[direction]) % 4


@exercise.mistake(
    "seat_ignored",
    Text(
        "Your result is right for seat 0 only. Count the steps from `seat`.",
        "Ton résultat n'est juste que pour la place 0. Compte les pas à partir de `seat`.",
    ),
)
def steps_alone(seat, direction):
    return STEPS[direction]


@exercise.mistake(
    "three_seats",
    Text(
        "No pass ever reaches seat 3. The number after `%` is how many seats there are.",
        "Aucune passe n'arrive jamais à la place 3. Le nombre qui suit `%` est le nombre de places.",
    ),
)
def modulo_three(seat, direction):
    return (seat + STEPS[direction]) % 3


@exercise.mistake("three_seats")
def modulo_three_when_passing(seat, direction):
    return seat if direction == "none" else (seat + {"left": 1, "across": 2, "right": -1}[direction]) % 3


@exercise.mistake(
    "wrong_steps",
    Text(
        "This direction takes you to the wrong seat. Draw four seats round a table, and count from this one.",
        "Ce sens te mène à la mauvaise place. "
        "Dessine quatre places autour d'une table, et compte à partir de celle-ci.",
    ),
    sign=lambda got, seat, direction: got in range(4),
)
def in_the_order_of_rounds(seat, direction):
    return (seat + ["none", "left", "right", "across"].index(direction)) % 4


@exercise.also_right
def with_ifs(seat, direction):
    if direction == "left":
        return (seat + 1) % 4
    elif direction == "right":
        return (seat - 1) % 4
    elif direction == "across":
        return (seat + 2) % 4
    return seat


@exercise.also_right
def with_a_list(seat, direction):
    return [0, 1, 2, 3, 0, 1, 2][seat + ["none", "left", "across", "right"].index(direction)]
