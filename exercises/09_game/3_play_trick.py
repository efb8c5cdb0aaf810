from hearts import Round
from hearts.coach.authoring import Text, game_loops, results, situations
from hearts.rules import legal_cards


def play_trick(hands, leader, first_trick, broken, table):
    trick = []
    for turn in range(4):
        seat = (leader + turn) % 4
        legal = legal_cards(hands[seat], trick, first_trick, broken)
        card = table.ask_card(seat, hands[seat], trick, legal)
        hands[seat].remove(card)
        trick.append(card)
    return trick


def cases(chance):
    for _ in range(5):
        round = Round(situations.hands(chance))
        while round.turn is not None:
            if not round.trick:
                hands = [chance.sample(hand, len(hand)) for hand in round.hands]
                yield hands, round.turn, round.first_trick, round.broken, chance.randrange(100)
            round.play(chance.choice(round.legal_cards()))


def observe(answer, hands, leader, first_trick, broken, seed):
    table = game_loops.ScriptedTable(seed)
    trick = answer(hands, leader, first_trick, broken, table)
    return table.story(trick, results.CARDS_IN_ORDER, hands=[sorted(hand) for hand in hands])


exercise = game_loops.exercise(
    play_trick,
    task=Text(
        "Play one trick, and return its four cards in the order played.\nFrom `leader` on, ask each seat with "
        "table.ask_card(seat, hand, trick, legal), and take the card out of its hand in `hands`.",
        "Joue un pli, et renvoie ses quatre cartes dans l'ordre du jeu.\nÀ partir de `leader`, interroge chaque "
        "place avec table.ask_card(seat, hand, trick, legal), et retire la carte de sa main dans `hands`.",
    ),
    cases=cases,
    observe=observe,
    result=results.CARDS_IN_ORDER,
    may_change_arguments=True,
    show=lambda hands, leader, first_trick, broken, seed: dict(
        hands=hands, leader=leader, first_trick=first_trick, broken=broken
    ),
    hints=[
        Text(
            "Start with an empty trick, then loop four times. On each turn, work out whose seat it is, as in "
            "`trick_winner`.",
            "Pars d'un pli vide, puis fais quatre tours de boucle. À chaque tour, calcule la place qui joue, comme "
            "dans `trick_winner`.",
        ),
        Text(
            "`legal_cards` gives the cards that this seat may play now. The table needs them to ask for a card.",
            "`legal_cards` donne les cartes que cette place peut jouer maintenant. La table en a besoin pour "
            "demander une carte.",
        ),
        Text(
            "The card that the table returns moves: `remove` it from `hands[seat]`, and `append` it to the trick.",
            "La carte que renvoie la table se déplace : `remove` l'enlève de `hands[seat]`, `append` l'ajoute au pli.",
        ),
    ],
)


@exercise.mistake(
    "wrong_seat",
    Text(
        "You turn to the wrong seat. The leader plays first, then the seats after it, and after seat 3 comes seat 0.",
        "Tu t'adresses à la mauvaise place. Celle qui entame joue d'abord, puis les suivantes, et après la "
        "place 3 vient la place 0.",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.seat"),
)
def always_from_zero(hands, leader, first_trick, broken, table):
    trick = []
    for seat in range(4):
        legal = legal_cards(hands[seat], trick, first_trick, broken)
        card = table.ask_card(seat, hands[seat], trick, legal)
        hands[seat].remove(card)
        trick.append(card)
    return trick


@exercise.mistake("wrong_seat")
def past_seat_three(hands, leader, first_trick, broken, table):
    trick = []
    for turn in range(4):
        seat = leader + turn
        legal = legal_cards(hands[seat], trick, first_trick, broken)
        card = table.ask_card(seat, hands[seat], trick, legal)
        hands[seat].remove(card)
        trick.append(card)
    return trick


@exercise.mistake(
    "card_stays_in_hand",
    Text(
        "The trick is right, but `hands` is not: each played card must leave its hand. This time, change the "
        "lists that you were given.",
        "Le pli est juste, mais pas `hands` : chaque carte jouée doit quitter sa main. Cette fois, modifie bien "
        "les listes que tu as reçues.",
    ),
    sign=game_loops.parts_at(exercise, "return.hands"),
)
def never_removes(hands, leader, first_trick, broken, table):
    trick = []
    for turn in range(4):
        seat = (leader + turn) % 4
        legal = legal_cards(hands[seat], trick, first_trick, broken)
        card = table.ask_card(seat, hands[seat], trick, legal)
        trick.append(card)
    return trick


@exercise.mistake(
    "wrong_legal_cards",
    Text(
        "The player is not offered the right cards. Is `legal_cards` asked again for each seat, with its four "
        "arguments in their order?",
        "Le joueur ne se voit pas proposer les bonnes cartes. `legal_cards` est-elle rappelée pour chaque place, "
        "avec ses quatre arguments dans l'ordre ?",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.legal"),
)
def whole_hand(hands, leader, first_trick, broken, table):
    trick = []
    for turn in range(4):
        seat = (leader + turn) % 4
        legal = hands[seat]
        card = table.ask_card(seat, hands[seat], trick, legal)
        hands[seat].remove(card)
        trick.append(card)
    return trick


@exercise.mistake(
    "wrong_question",
    Text(
        "The table must get the seat, then that seat's whole hand, then the cards already in this trick, then "
        "the legal cards.",
        "La table attend la place, puis toute la main de cette place, puis les cartes déjà posées sur ce pli, "
        "puis les cartes jouables.",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.trick", "ask_card.hand"),
)
def hand_and_trick_swapped(hands, leader, first_trick, broken, table):
    trick = []
    for turn in range(4):
        seat = (leader + turn) % 4
        legal = legal_cards(hands[seat], trick, first_trick, broken)
        card = table.ask_card(seat, trick, hands[seat], legal)
        hands[seat].remove(card)
        trick.append(card)
    return trick


@exercise.mistake(
    "not_four_cards",
    Text(
        "The table is not asked for exactly four cards. Each player plays once, from the leader on, and after seat "
        "3 comes seat 0.",
        "Tu ne demandes pas exactement quatre cartes à la table. Chaque joueur joue une fois, à partir de celui qui "
        "entame, et après la place 3 vient la place 0.",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.missing", "ask_card.extra"),
)
def three_players(hands, leader, first_trick, broken, table):
    trick = []
    for turn in range(3):
        seat = (leader + turn) % 4
        legal = legal_cards(hands[seat], trick, first_trick, broken)
        card = table.ask_card(seat, hands[seat], trick, legal)
        hands[seat].remove(card)
        trick.append(card)
    return trick


@exercise.also_right
def with_new_lists(hands, leader, first_trick, broken, table):
    trick = ()
    for seat in [0, 1, 2, 3, 0, 1, 2][leader : leader + 4]:
        legal = set(legal_cards(hands[seat], list(trick), first_trick, broken))
        trick += (table.ask_card(seat=seat, hand=hands[seat], trick=trick, legal=legal),)
    for seat in range(4):
        hands[seat] = [card for card in hands[seat] if card not in trick]
    return trick


@exercise.also_right
def until_full(hands, leader, first_trick, broken, table):
    trick = []
    while len(trick) < 4:
        hand = hands[leader]
        trick.append(table.ask_card(leader, hand, trick, legal_cards(hand, trick, first_trick, broken)))
        del hand[hand.index(trick[-1])]
        leader = 0 if leader == 3 else leader + 1
    return trick
