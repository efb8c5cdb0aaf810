from hearts import RANKS, SUITS, Card, parse_cards
from hearts.coach.authoring import Exercise, Text, results


def highest_card(cards):
    best = cards[0]
    for card in cards:
        if card.rank > best.rank:
            best = card
    return best


def cases(chance):
    for text in ("4♦ K♦", "K♦ 4♦", "7♣", "5♥ K♥ 9♥", "K♠ A♠ Q♠", "J♣ 3♣ 8♣", "3♦ 2♦ 10♦ 9♦"):
        yield (parse_cards(text),)
    for _ in range(30):
        suit = chance.choice(SUITS)
        yield ([Card(rank, suit) for rank in chance.sample(RANKS, chance.randint(1, 8))],)


exercise = Exercise(
    highest_card,
    task=Text(
        "Return the card with the highest rank. There is at least one card, and all are of one suit.",
        "Renvoie la carte de plus forte valeur. Il y a au moins une carte, et toutes sont de la même couleur.",
    ),
    cases=cases,
    result=results.CARD,
    hints=[
        Text(
            "Before the loop, the best card so far is the first one.",
            "Avant la boucle, la meilleure carte pour l'instant est la première.",
        ),
        Text(
            "Compare each card's rank with the rank of the best so far. When does the best change?",
            "Compare la valeur de chaque carte à celle de la meilleure. Quand la meilleure doit-elle changer ?",
        ),
    ],
)


@exercise.mistake(
    "lowest",
    Text(
        "You find the lowest card. Read your comparison aloud.",
        "Tu trouves la plus faible carte. Relis ta comparaison à voix haute.",
    ),
)
def lowest(cards):
    return min(cards)


@exercise.mistake(
    "rank_for_card",
    Text(
        "You return the highest rank, which is a number. Remember the whole card.",
        "Tu renvoies la plus forte valeur, qui est un nombre. Retiens la carte entière.",
    ),
)
def the_rank(cards):
    return max(card.rank for card in cards)


@exercise.mistake(
    "not_the_best_so_far",
    Text(
        "You return one of the cards, but there is a higher one. Is each card compared with the best so far, up to "
        "the last?",
        "Tu renvoies l'une des cartes, mais il y en a une plus forte. Chaque carte est-elle comparée à la meilleure "
        "pour l'instant, jusqu'à la dernière ?",
    ),
    sign=lambda got, cards: got in cards,
)
def against_the_first(cards):
    best = cards[0]
    for card in cards:
        if card.rank > cards[0].rank:
            best = card
    return best


@exercise.also_right
def with_max(cards):
    return max(cards, key=lambda card: card.rank)


@exercise.also_right
def by_sorting(cards):
    return sorted(cards)[-1]
