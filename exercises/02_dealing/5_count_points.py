from hearts import HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import card_points


def cases(chance):
    tricks = ["4♠ Q♠ 2♠ 3♠", "9♦ 5♥ 4♦ K♦", "5♥ 9♥ K♥ 2♥", "Q♠ 5♥ 3♠ 9♥", "9♣ 4♣ J♣ Q♠", "7♣ Q♣ Q♦ K♠"]
    for text in (*tricks, "Q♥ 4♣ 3♦ 8♠", "3♦ 8♦ J♦ A♥", "3♦ 8♦ J♦ A♦", ""):
        yield (parse_cards(text),)
    yield (situations.taken(chance, "")[1],)
    yield (rules.new_deck(),)
    for _ in range(8):
        for cards in situations.taken(chance):
            yield (cards,)
    for _ in range(40):  # The table also counts a trick that is being played.
        yield (situations.shuffled_deck(chance)[: chance.choice([4, 4, 4, 5, 7])],)


def hearts_in(cards):
    return sum(card.suit == HEARTS for card in cards)


exercise = Exercise(
    rules.count_points,
    task=Text(
        "Return the points of all these cards together. No card at all is worth 0.",
        "Renvoie le total des points de ces cartes. Sans aucune carte, le total est 0.",
    ),
    cases=cases,
    result=results.WHOLE_NUMBER,
    prediction=Prediction(
        Text("how many points are these cards worth?", "combien de points valent ces cartes ?"),
        case=(parse_cards("K♠ Q♠ Q♥ 5♥"),),
        choices=[2, 13, 15, 27],
        because=Text(
            "13 for the queen of spades, and 1 for each heart, be it a queen.",
            "13 pour la dame de pique, et 1 pour chaque cœur, même la dame.",
        ),
    ),
    hints=[
        Text("Keep a total, which starts at 0 before the loop.", "Tiens un total, qui part de 0 avant la boucle."),
        Text(
            "`card_points`, from lesson 01, says what one card adds to it.",
            "`card_points`, écrite à la leçon 01, dit ce que chaque carte y ajoute.",
        ),
        Text(
            "In the loop: `total = total + ...`. After the loop: `return`.",
            "Dans la boucle : `total = total + ...`. Après la boucle : `return`.",
        ),
    ],
)


@exercise.mistake(
    "hearts_missed",
    Text(
        "The hearts add nothing to your total. Can your test for a heart be true? The suit is `HEARTS`, with no "
        "quotes, and `card_points` already knows it.",
        "Les cœurs n'ajoutent rien à ton total. Ton test sur les cœurs peut-il être vrai ? La couleur s'écrit "
        "`HEARTS`, sans guillemets, et `card_points` la connaît déjà.",
    ),
)
def queen_alone(cards):
    return 13 if QUEEN_OF_SPADES in cards else 0


@exercise.mistake(
    "last_card_only",
    Text(
        "Your result is the points of the last card alone. Is the total set to 0 once, before the loop, and does "
        "each card add to it?",
        "Ton résultat, ce sont les points de la dernière carte seulement. Le total est-il mis à 0 une seule fois, "
        "avant la boucle, et chaque carte s'y ajoute-t-elle ?",
    ),
    sign=lambda got, cards: got == card_points(cards[-1]) > 0,
    tips={
        r"=\+": Text(
            "`=+` replaces the total, where `+=` adds to it.",
            "`=+` remplace le total, alors que `+=` s'y ajoute.",
        ),
    },
)
def replaced(cards):
    total = 0
    for card in cards:
        total = card_points(card)
    return total


@exercise.mistake(
    "total_replaced",
    Text(
        "Your total is too low: the points of some of these cards are not in it. Does each card add to the total, "
        "without replacing it or ending the loop?",
        "Ton total est trop bas : il y manque les points de certaines cartes. Chaque carte s'ajoute-t-elle au total, "
        "sans le remplacer ni arrêter la boucle ?",
    ),
    sign=lambda got, cards: (
        0 < got < rules.count_points(cards) and (got == 1 or got >= 13 and QUEEN_OF_SPADES in cards)
    ),
)
def queen_replaces(cards):
    total = 0
    for card in cards:
        if card == QUEEN_OF_SPADES:
            total = 13
        elif card.suit == HEARTS:
            total += 1
    return total


@exercise.mistake(
    "queen_missed",
    Text(
        "You count the hearts, but the queen of spades adds nothing. `card_points` already knows her.",
        "Tu comptes les cœurs, mais la dame de pique n'ajoute rien. `card_points` sait déjà la reconnaître.",
    ),
    sign=lambda got, cards: QUEEN_OF_SPADES in cards and got == hearts_in(cards),
)
def hearts_only(cards):
    return len([card for card in cards if card.suit == HEARTS])


@exercise.mistake(
    "counts_cards",
    Text(
        "Here a card adds 1 to your total when it is worth something else. Add what each card is worth: 0, 1 or 13.",
        "Ici, une carte ajoute 1 à ton total alors qu'elle vaut autre chose. Ajoute ce que vaut chaque carte : 0, 1 "
        "ou 13.",
    ),
    sign=lambda got, cards: cards and got == len(cards),
)
def one_each(cards):
    return len([card for card in cards if card_points(card)])


@exercise.mistake(
    "adds_ranks",
    Text(
        "You add up ranks. A card's rank is its strength; its points come from `card_points`.",
        "Tu additionnes des valeurs. La valeur d'une carte, c'est sa force ; ses points viennent de `card_points`.",
    ),
    sign=lambda got, cards: got > 0 and got == sum(card.rank for card in cards if card_points(card)),
)
def ranks(cards):
    return sum(card.rank for card in cards)


@exercise.mistake(
    "card_skipped",
    Text(
        "The card at one end of the list is never counted. `for card in cards` visits them all.",
        "La carte située à un bout de la liste n'est jamais comptée. `for card in cards` les visite toutes.",
    ),
)
def from_one(cards):
    return sum(card_points(cards[index]) for index in range(1, len(cards)))


@exercise.mistake("card_skipped")
def not_the_last(cards):
    return sum(card_points(cards[index]) for index in range(len(cards) - 1))


@exercise.mistake(
    "starts_at_one",
    Text(
        "Your total is always 1 too high. What is it worth before the first card?",
        "Ton total est toujours trop grand de 1. Que vaut-il avant la première carte ?",
    ),
)
def one_too_many(cards):
    return sum(map(card_points, cards), 1)


@exercise.mistake(
    "harmless_card_counted",
    Text(
        "You count too much. Hearts are 1 each and one card alone is 13; no other queen or spade costs anything. "
        "`card_points` knows all this.",
        "Tu comptes trop. Chaque cœur vaut 1 et une seule carte vaut 13 ; les autres dames et les autres piques ne "
        "coûtent rien. `card_points` sait déjà tout cela.",
    ),
    sign=lambda got, cards: got > rules.count_points(cards),
)
def any_queen(cards):
    return sum(13 if card.rank == QUEEN or card.suit == SPADES else card.suit == HEARTS for card in cards)


@exercise.also_right
def with_sum(cards):
    return sum(map(card_points, cards))


@exercise.also_right
def recursive(cards):
    return card_points(cards[0]) + recursive(cards[1:]) if cards else 0
