from hearts import ACE, HEARTS, QUEEN_OF_SPADES, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations

TRICKS = [
    *("4♦ K♦ 9♦ 2♦", "K♦ 4♦ 9♦ 2♦", "4♦ 9♦ K♦ 7♦", "4♦ 2♦ 9♦ K♦", "9♣ K♣ 3♣ J♣", "10♠ A♠ K♠ 3♠", "9♥ 10♥ J♥ 2♥"),
    *("6♦ A♠ 9♦ 3♦", "6♦ 3♦ 2♥ 4♦", "3♦ K♣ A♣ 9♠", "6♦ Q♠ 3♦ 8♦", "6♦ 9♣ 9♦ 2♣", "6♦ 9♦ 2♣ 9♣", "2♣ 3♥ 4♥ 5♥"),
    *("K♠ Q♠ 4♠ 2♠", "5♣ A♦ 7♣ 6♣", "8♥ 8♠ 8♦ 8♣", "3♠ 2♠ K♥ 4♠"),
]


def cases(chance):
    for leader in range(4):
        for text in TRICKS:
            yield parse_cards(text), leader
    for view in situations.turns(chance, rounds=4):
        if len(view.trick) == 3:
            yield [*view.trick, chance.choice(view.legal)], (view.seat + 1) % 4


def place(trick):
    """The index of the winning card."""
    return trick.index(max(card for card in trick if card.suit == trick[0].suit))


def chosen(got, trick, leader):
    """The card of the seat that the answer names."""
    return trick[range(4).index(got) - leader]


exercise = Exercise(
    rules.trick_winner,
    task=Text(
        "Return the seat that wins this trick of four cards.\n"
        "Seat `leader` played the first card, the next seat the second, and so on.",
        "Renvoie la place qui remporte ce pli de quatre cartes.\n"
        "La place `leader` a joué la première carte, la place suivante la deuxième, etc.",
    ),
    cases=cases,
    result=results.SEAT,
    scene=lambda trick, leader: Text(
        f"From left to right, these cards come from seats {', '.join(str((leader + n) % 4) for n in range(4))}.",
        f"De gauche à droite, ces cartes viennent des places {', '.join(str((leader + n) % 4) for n in range(4))}.",
    ),
    prediction=Prediction(
        Text("which seat takes the trick?", "quelle place ramasse le pli ?"),
        case=(parse_cards("7♣ A♦ 4♣ J♣"), 2),
        choices=[0, 1, 2, 3],
        because=Text(
            "The jack of clubs wins. It is at index 3, and three steps from seat 2 is seat 1.",
            "Le valet de trèfle gagne. Il est à l'indice 3, et trois places après la place 2, c'est la place 1.",
        ),
    ),
    hints=[
        Text(
            "Three steps: which card wins, where it is in the trick, and whose seat that is.",
            "Trois étapes : quelle carte gagne, où elle est dans le pli, et à quelle place cela correspond.",
        ),
        Text(
            "The first step is the best so far, as in `winning_card`. Then `trick.index(best)` says where that card "
            "is.",
            "La première étape est une recherche de maximum, comme dans `winning_card`. Ensuite, `trick.index(best)` "
            "dit où se trouve cette carte.",
        ),
        Text(
            "The card at index 2 was played two seats after the leader. Add the index to `leader`, and come back "
            "round the table with `% 4`.",
            "La carte d'indice 2 a été jouée deux places après l'entame. Ajoute l'indice à `leader`, et fais le tour "
            "de la table avec `% 4`.",
        ),
    ],
)


@exercise.mistake(
    "index_for_seat",
    Text(
        "You return the winning card's index in the trick. That is its seat only when seat 0 leads: use `leader`.",
        "Tu renvoies l'indice de la carte gagnante dans le pli. Ce n'est sa place que si la place 0 entame : "
        "sers-toi de `leader`.",
    ),
    sign=lambda got, trick, leader: got == place(trick),
)
def no_leader(trick, leader):
    return place(trick)


@exercise.mistake(
    "off_the_table",
    Text(
        "There is no such seat: after 3 comes 0. Take the remainder of the whole sum.",
        "Cette place n'existe pas : après 3 vient 0. Prends le reste de toute la somme.",
    ),
    sign=lambda got, trick, leader: got not in range(4),
    tips={
        r"[+-] *[\w.]+(\([\w, ]*\))? *%": Text(
            "Without brackets, `%` is worked out before `+`.",
            "Sans parenthèses, `%` se calcule avant `+`.",
        ),
    },
)
def no_modulo(trick, leader):
    return leader + place(trick)


@exercise.mistake(
    "seat_miscounted",
    Text(
        "You find the right card, but not its seat. Index 0 is the leader, and each index is one seat further on, "
        "at a table of 4.",
        "Tu trouves la bonne carte, mais pas sa place. L'indice 0 est celui de l'entame, et chaque indice avance "
        "d'une place, à une table de 4.",
    ),
)
def one_too_far(trick, leader):
    return (leader + place(trick) + 1) % 4


@exercise.mistake("seat_miscounted")
def backwards(trick, leader):
    return (leader - place(trick)) % 4


@exercise.mistake("seat_miscounted")
def subtracts_the_leader(trick, leader):
    return (place(trick) - leader) % 4


@exercise.mistake("seat_miscounted")
def three_seats(trick, leader):
    return (leader + place(trick)) % 3


@exercise.mistake("seat_miscounted")
def one_short(trick, leader):
    return (leader + place(trick) - 1) % 4


@exercise.mistake("seat_miscounted")
def starts_from_the_leader(trick, leader):
    return (leader + (place(trick) or leader)) % 4


@exercise.mistake(
    "leader_as_index",
    Text(
        "The suit that counts for you changes with `leader`. But the trick is in the order played: whoever leads, "
        "the card led is the first.",
        "La couleur qui compte pour toi change avec `leader`. Or le pli est dans l'ordre du jeu : quelle que soit la "
        "place qui entame, l'entame est la première carte.",
    ),
)
def trick_by_seat(trick, leader):
    return trick.index(max(card for card in trick if card.suit == trick[leader].suit))


@exercise.mistake("leader_as_index")
def suit_at_leader(trick, leader):
    return (leader + trick.index(max(card for card in trick if card.suit == trick[leader].suit))) % 4


@exercise.mistake(
    "suit_ignored",
    Text(
        "You give the trick to a high card of another suit. Only the suit that was led can win.",
        "Tu donnes le pli à une forte carte d'une autre couleur. Seule la couleur demandée peut gagner.",
    ),
    sign=lambda got, trick, leader: (
        chosen(got, trick, leader).suit != trick[0].suit and chosen(got, trick, leader).rank == max(trick).rank
    ),
)
def highest_rank(trick, leader):
    return (leader + trick.index(max(trick, key=lambda card: card.rank))) % 4


@exercise.mistake(
    "trumps",
    Text(
        "Hearts and the queen of spades cost points, but they are not trumps. Thrown on another suit, they lose.",
        "Les cœurs et la dame de pique coûtent des points, mais ce ne sont pas des atouts. "
        "Défaussés sur une autre couleur, ils perdent.",
    ),
    sign=lambda got, trick, leader: (
        chosen(got, trick, leader).suit != trick[0].suit and rules.card_points(chosen(got, trick, leader))
    ),
)
def hearts_win(trick, leader):
    best = max(trick, key=lambda card: (card.suit == HEARTS, card.suit == trick[0].suit, card.rank))
    return (leader + trick.index(best)) % 4


@exercise.mistake("trumps")
def queen_wins(trick, leader):
    return (leader + (trick.index(QUEEN_OF_SPADES) if QUEEN_OF_SPADES in trick else place(trick))) % 4


@exercise.mistake(
    "discard_wins",
    Text(
        "You give the trick to a player who did not follow suit. Only the first card's suit can win. "
        "Do you find the right card, and then the right seat?",
        "Tu donnes le pli à un joueur qui n'a pas fourni. Seule la couleur de la première carte peut gagner. "
        "Trouves-tu la bonne carte, puis la bonne place ?",
    ),
    sign=lambda got, trick, leader: chosen(got, trick, leader).suit != trick[0].suit,
)
def suit_of_the_last(trick, leader):
    return (leader + trick.index(max(card for card in trick if card.suit == trick[-1].suit))) % 4


@exercise.mistake(
    "lowest_wins",
    Text(
        "You give the trick to the lowest card of the suit. The highest takes it, even though nobody wants it.",
        "Tu donnes le pli à la plus faible carte de la couleur. C'est la plus forte qui le ramasse, même à contrecœur.",
    ),
)
def lowest(trick, leader):
    return (leader + trick.index(min(card for card in trick if card.suit == trick[0].suit))) % 4


@exercise.mistake(
    "ace_low",
    Text("The ace is the highest card: its rank is 14.", "L'as est la plus forte carte : sa valeur est 14."),
)
def ace_is_one(trick, leader):
    followed = [card for card in trick if card.suit == trick[0].suit]
    return (leader + trick.index(max(followed, key=lambda card: card.rank % ACE))) % 4


@exercise.mistake(
    "card_skipped",
    Text(
        "The last card wins here, and with your function it never does. The indexes of a trick are 0, 1, 2 and 3.",
        "Ici, la dernière carte gagne ; avec ta fonction, cela n'arrive jamais. Les indices d'un pli sont 0, 1, 2 et "
        "3.",
    ),
)
def three_cards(trick, leader):
    return (leader + place(trick[:3])) % 4


@exercise.mistake(
    "not_the_best_so_far",
    Text(
        "The seat that you name followed suit, but another played higher in that suit. Do you find the right card, "
        "and then the right seat?",
        "La place que tu désignes a fourni, mais une autre a joué plus fort dans cette couleur. Trouves-tu la bonne "
        "carte, puis la bonne place ?",
    ),
    sign=lambda got, trick, leader: chosen(got, trick, leader).suit == trick[0].suit,
)
def against_the_lead(trick, leader):
    beating = [card for card in trick if card.suit == trick[0].suit and card.rank >= trick[0].rank]
    return (leader + trick.index(beating[-1])) % 4


@exercise.mistake(
    "card_for_seat",
    Text(
        "That is the winning card. The game wants the seat that played it.",
        "C'est bien la carte gagnante, mais le jeu attend la place qui l'a jouée.",
    ),
)
def the_card(trick, leader):
    return max(card for card in trick if card.suit == trick[0].suit)


@exercise.also_right
def by_index(trick, leader):
    best = 0
    for index in range(1, 4):
        if trick[index].suit == trick[0].suit and trick[index].rank > trick[best].rank:
            best = index
    return (best + leader) % 4


@exercise.also_right
def by_seat(trick, leader):
    played = {(leader + turn) % 4: card for turn, card in enumerate(trick)}
    return max(played, key=lambda seat: (played[seat].suit == trick[0].suit, played[seat].rank))
