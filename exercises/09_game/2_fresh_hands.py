from hearts.coach.authoring import Text, game_loops, results
from hearts.rules import deal, new_deck


def fresh_hands(table):
    deck = table.shuffled(new_deck())
    return [sorted(hand) for hand in deal(deck)]


def cases(chance):
    for _ in range(12):
        yield (chance.randrange(10_000),)


def observe(answer, seed):
    table = game_loops.ScriptedTable(seed)
    return table.story(answer(table), results.HANDS, game_loops.sorted_hands)


def hands_of(got):
    return got["steps"][-1][1]["return"]


exercise = game_loops.exercise(
    fresh_hands,
    task=Text(
        "Have the table shuffle a new deck, share it with `deal`, and return the four hands, each put in order "
        "with `sorted`.",
        "Fais mélanger un paquet neuf par la table, distribue-le avec `deal`, et renvoie les quatre mains, chacune "
        "rangée avec `sorted`.",
    ),
    cases=cases,
    observe=observe,
    result=results.HANDS,
    show=lambda seed: {},
    hints=[
        Text(
            "Two of your rules do most of the work: `new_deck` and `deal`.",
            "Deux de tes règles font presque tout : `new_deck` et `deal`.",
        ),
        Text(
            "`table.shuffled(deck)` returns a new list. Keep it in a variable, and deal that one.",
            "`table.shuffled(deck)` renvoie une nouvelle liste. "
            "Garde-la dans une variable : c'est elle qu'on distribue.",
        ),
        Text(
            "Finish with a comprehension that holds `sorted(hand)` for each hand of the deal.",
            "Termine par une liste en compréhension qui contient `sorted(hand)` pour chaque main de la donne.",
        ),
    ],
)


@exercise.mistake(
    "not_shuffled",
    Text(
        "The deck that you deal is still in order. `table.shuffled` leaves its argument alone, and returns the "
        "shuffled deck: do you keep what it returns?",
        "Le paquet que tu distribues est encore dans l'ordre. `table.shuffled` ne touche pas à son argument, et "
        "renvoie le paquet mélangé : gardes-tu son résultat ?",
    ),
    sign=lambda got, seed: sorted(map(sorted, hands_of(got))) == deal(new_deck()),
)
def result_dropped(table):
    deck = new_deck()
    table.shuffled(deck)
    return [sorted(hand) for hand in deal(deck)]


@exercise.mistake(
    "not_sorted",
    Text(
        "A hand is not a sorted list. `sorted` returns a new list: is that the one that you return, for each hand?",
        "Une main n'est pas une liste triée. `sorted` renvoie une nouvelle liste : est-ce bien celle-là que tu "
        "renvoies, pour chaque main ?",
    ),
    sign=lambda got, seed: any(hand != sorted(hand) for hand in hands_of(got)),
)
def sorts_the_seats(table):
    return sorted(deal(table.shuffled(new_deck())))


@exercise.mistake(
    "another_deal",
    Text(
        "These are not the hands that `deal` makes of the table's deck. Let `table.shuffled` alone do the "
        "shuffling, and leave the four hands in their seats.",
        "Ce ne sont pas les mains que `deal` tire du paquet de la table. Laisse `table.shuffled` mélanger, et "
        "elle seule, puis laisse chaque main à sa place.",
    ),
    sign=lambda got, seed: len(hands_of(got)) == 4,
)
def own_shuffle(table):
    import random

    return [sorted(hand) for hand in deal(random.Random(1).sample(new_deck(), 52))]


@exercise.also_right
def shuffles_twice(table):
    return tuple(map(sorted, deal(table.shuffled(table.shuffled(new_deck())))))


@exercise.also_right
def suit_by_suit(table):
    hands = []
    for hand in deal(table.shuffled(deck=new_deck())):
        hands.append(sorted(hand, key=lambda card: (card.suit, card.rank)))
    return hands
