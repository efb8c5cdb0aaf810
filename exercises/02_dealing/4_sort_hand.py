from hearts import SUITS, parse_cards
from hearts.cards import by_suit
from hearts.coach.authoring import Exercise, Text, results, situations


def sort_hand(hand):
    in_order = []
    for suit in SUITS:
        for card in sorted(hand):
            if card.suit == suit:
                in_order.append(card)
    return in_order


def cases(chance):
    for text in ("K♦ 4♦", "3♠ 9♣", "9♣ 3♠", "K♦ 5♥ 4♦", "10♥ 2♥ A♥ J♥", "2♠ 3♥ 4♦ 5♣", "7♣"):
        yield (parse_cards(text),)
    for _ in range(4):
        for hand in situations.hands(chance):
            yield (hand,)


exercise = Exercise(
    sort_hand,
    task=Text(
        "Return a new list of the hand's cards: clubs, diamonds, hearts, then spades, each suit from low to high.",
        "Renvoie une nouvelle liste des cartes de la main : trèfles, carreaux, cœurs, puis piques, "
        "par valeur croissante dans chaque couleur.",
    ),
    cases=cases,
    result=results.CARDS_IN_ORDER,
    borrows=[by_suit],
    starter=Text(
        '''
        def sort_hand(hand):
            """Return a new list of the hand's cards: clubs, diamonds, hearts, then spades,
            each suit from low to high.
            """
            in_order = []
            for suit in SUITS:
                for card in sorted(hand):
                    ...  # Keep this card only if it is of this suit.
            return in_order
        ''',
        '''
        def sort_hand(hand):
            """Renvoie une nouvelle liste des cartes de la main : trèfles, carreaux, cœurs,
            puis piques, par valeur croissante dans chaque couleur.
            """
            in_order = []
            for suit in SUITS:
                for card in sorted(hand):
                    ...  # Ne garde cette carte que si elle est de cette couleur.
            return in_order
        ''',
    ),
    hints=[
        Text(
            "The loops go through the hand four times, from low to high: once for each suit. Which cards should be "
            "picked up the first time?",
            "Les boucles parcourent la main quatre fois, de la plus faible carte à la plus forte : une fois par "
            "couleur. Quelles cartes faut-il ramasser la première fois ?",
        ),
        Text(
            "Write an `if` that compares `card.suit` with `suit`.",
            "Écris un `if` qui compare `card.suit` à `suit`.",
        ),
        Text(
            "Under the `if`, four spaces further right, `append` the card to `in_order`.",
            "Sous le `if`, quatre espaces plus à droite, ajoute la carte à `in_order` avec `append`.",
        ),
    ],
)


@exercise.mistake(
    "four_times",
    Text(
        "Every card is in your list four times. Each time through the hand, only the cards of one suit should be kept.",
        "Chaque carte figure quatre fois dans ta liste. À chaque passage dans la main, il ne faut garder que les "
        "cartes d'une seule couleur.",
    ),
    sign=lambda got, hand: sorted(got) == sorted(hand * 4),
)
def no_test(hand):
    return [card for suit in SUITS for card in sorted(hand)]


@exercise.mistake(
    "rank_first",
    Text(
        "Your cards are in order of rank, with the suits mixed. The suit must count first.",
        "Tes cartes sont rangées par valeur, toutes couleurs mêlées. C'est la couleur qui doit compter en premier.",
    ),
    sign=lambda got, hand: [card.rank for card in got] == sorted(card.rank for card in hand),
)
def no_key(hand):
    return sorted(hand)


@exercise.mistake(
    "ranks_not_sorted",
    Text(
        "The suits are in order, but inside a suit the cards do not go from low to high. `sorted(hand)` puts the "
        "ranks in order.",
        "Les couleurs sont dans l'ordre, mais dans une couleur les valeurs ne sont pas croissantes. `sorted(hand)` "
        "range les valeurs.",
    ),
    sign=lambda got, hand: [card.suit for card in got] == sorted(card.suit for card in hand),
)
def suit_alone(hand):
    return sorted(hand, key=lambda card: card.suit)


@exercise.mistake(
    "not_sorted",
    Text(
        "The hand comes back as it went in. Is it the new list that you return?",
        "La main ressort telle qu'elle est entrée. Est-ce bien la nouvelle liste que tu renvoies ?",
    ),
)
def result_dropped(hand):
    sorted(hand)
    return hand


@exercise.also_right
def in_two_passes(hand):
    return sorted(sorted(hand), key=lambda card: card.suit)


@exercise.also_right
def with_a_key(hand):
    return sorted(hand, key=lambda card: (card.suit, card.rank))
