from hearts import TWO_OF_CLUBS
from hearts.coach.authoring import Text, earlier, game_loops, results, situations
from hearts.rules import deal, hearts_broken, new_deck, opening_player, trick_winner

play_trick = earlier("play_trick")


def play_all_tricks(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for number in range(13):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].extend(trick)
        played.extend(trick)
        leader = winner
    return taken


def cases(chance):
    for number in range(16):
        hands = situations.hands(chance) if number % 2 else deal(situations.shuffled_deck(chance))
        while TWO_OF_CLUBS not in hands[number % 4]:
            hands = hands[1:] + hands[:1]
        yield hands, chance.randrange(100)
    yield deal(new_deck()), 0  # One suit a hand: hearts fall on the first trick, and three seats take nothing.


def observe(answer, hands, seed):
    table = game_loops.ScriptedTable(seed)
    return table.story(answer(hands, table), results.HANDS, lambda taken: [sorted(cards) for cards in taken])


exercise = game_loops.exercise(
    play_all_tricks,
    task=Text(
        "Play the 13 tricks, and return `taken`: for each seat, the cards it won.\nAfter each trick, call "
        "table.show_trick(trick, leader, winner).",
        "Joue les 13 plis, et renvoie `taken` : pour chaque place, les cartes ramassées.\nAprès chaque pli, "
        "appelle table.show_trick(trick, leader, winner).",
    ),
    cases=cases,
    observe=observe,
    result=results.HANDS,
    may_change_arguments=True,
    show=lambda hands, seed: {"hands": hands},
    seconds=2,
    hints=[
        Text(
            "Three things last from one trick to the next: who leads, what each seat has taken, and all the cards "
            "played. Set them up before the loop.",
            "Trois choses durent d'un pli à l'autre : qui entame, ce que chaque place a ramassé, et toutes les "
            "cartes jouées. Prépare-les avant la boucle.",
        ),
        Text(
            "`play_trick` needs two facts. It is the first trick when the loop's number is 0, and `hearts_broken` "
            "reads the cards played.",
            "`play_trick` a besoin de deux informations. C'est le premier pli quand le compteur de la boucle vaut "
            "0, et `hearts_broken` lit les cartes jouées.",
        ),
        Text(
            "After each trick: find the winner, show the trick, `extend` two lists with its cards, and only then "
            "make the winner the leader.",
            "Après chaque pli : trouve le gagnant, montre le pli, ajoute ses cartes à deux listes avec `extend`, et "
            "seulement alors donne l'entame au gagnant.",
        ),
    ],
)


@exercise.mistake(
    "wrong_leader",
    Text(
        "The wrong seat leads. The holder of 2♣ opens the round; after that, whoever took a trick leads the next.",
        "Ce n'est pas la bonne place qui entame. Le 2♣ ouvre la manche ; ensuite, qui remporte un pli entame le "
        "suivant.",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.seat"),
)
def same_leader(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for number in range(13):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].extend(trick)
        played.extend(trick)
    return taken


@exercise.mistake(
    "stale_state",
    Text(
        "A player is not offered the right cards. Does `play_trick` get the right `first_trick` and `broken`? Only "
        "one trick is the first, and a heart in any earlier trick keeps hearts broken until the round ends.",
        "Un joueur ne se voit pas proposer les bonnes cartes. `play_trick` reçoit-elle les bons `first_trick` et "
        "`broken` ? Un seul pli est le premier, et un cœur tombé dans n'importe quel pli brise les cœurs jusqu'à la "
        "fin de la manche.",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.legal"),
)
def last_trick_only(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for number in range(13):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].extend(trick)
        played = trick
        leader = winner
    return taken


@exercise.mistake("stale_state")
def always_the_first(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for _ in range(13):
        trick = play_trick(hands, leader, True, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].extend(trick)
        played.extend(trick)
        leader = winner
    return taken


@exercise.mistake(
    "trick_shown_wrongly",
    Text(
        "After each trick, the table needs one `show_trick`: the cards, the seat that led them, then the seat "
        "that won. Has `leader` already changed by then?",
        "Après chaque pli, la table attend un `show_trick` : les cartes, la place qui a entamé, puis celle qui "
        "a gagné. À ce moment, `leader` a-t-il déjà changé ?",
    ),
    sign=game_loops.parts_at(
        exercise, "show_trick.missing", "show_trick.trick", "show_trick.leader", "show_trick.winner"
    ),
)
def leader_changed_too_soon(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for number in range(13):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        leader = trick_winner(trick, leader)
        table.show_trick(trick, leader, leader)
        taken[leader].extend(trick)
        played.extend(trick)
    return taken


@exercise.mistake(
    "wrong_piles",
    Text(
        "The play is right, but not `taken`. The four cards of each trick are added to the winner's own pile.",
        "Le jeu est juste, mais pas `taken`. Les quatre cartes de chaque pli s'ajoutent au tas du gagnant, et à lui "
        "seul.",
    ),
    sign=game_loops.parts_at(exercise, "return.return"),
    tips={
        r"\] *\* *4|4 *\* *\[": Text(
            "`[[]] * 4` is one list, four times over.",
            "`[[]] * 4`, c'est quatre fois la même liste.",
        ),
    },
)
def one_pile(hands, table):
    leader = opening_player(hands)
    taken = [[]] * 4
    played = []
    for number in range(13):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].extend(trick)
        played.extend(trick)
        leader = winner
    return taken


@exercise.mistake(
    "tricks_in_the_pile",
    Text(
        "Each pile holds whole tricks: lists inside the list. `append` adds one item, `extend` adds each card.",
        "Chaque tas contient des plis entiers : des listes dans la liste. `append` ajoute un seul élément, "
        "`extend` ajoute chaque carte.",
    ),
)
def appended(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for number in range(13):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].append(trick)
        played.extend(trick)
        leader = winner
    return taken


@exercise.mistake(
    "round_cut_short",
    Text(
        "The round stops while the players still hold cards. How many tricks does your loop play?",
        "La manche s'arrête alors qu'il reste des cartes en main. Combien de plis ta boucle joue-t-elle ?",
    ),
    sign=game_loops.parts_at(exercise, "ask_card.missing"),
)
def twelve_tricks(hands, table):
    leader = opening_player(hands)
    taken = [[], [], [], []]
    played = []
    for number in range(12):
        trick = play_trick(hands, leader, number == 0, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        table.show_trick(trick, leader, winner)
        taken[winner].extend(trick)
        played.extend(trick)
        leader = winner
    return taken


@exercise.also_right
def until_empty(hands, table):
    taken, leader, broken = {seat: set() for seat in range(4)}, opening_player(hands), False
    hands = [list(hand) for hand in hands]
    while hands[0]:
        trick = play_trick(hands, leader, len(hands[0]) == 13, broken, table)
        led, leader = leader, trick_winner(trick, leader)
        taken[leader] |= set(trick)
        broken = broken or hearts_broken(trick)
        table.show_trick(trick, led, leader)
    return tuple(taken.values())


@exercise.also_right
def from_the_piles(hands, table):
    taken = [[] for _ in hands]
    winner = opening_player(hands)
    while any(hands):
        leader, played = winner, sum(taken, [])
        trick = play_trick(hands, leader, not played, hearts_broken(played), table)
        winner = trick_winner(trick, leader)
        taken[winner] += trick
        table.show_trick(trick, leader, winner)
    return taken
