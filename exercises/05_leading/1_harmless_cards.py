from hearts import HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, parse_cards
from hearts.coach.authoring import Exercise, Text, results, situations
from hearts.rules import card_points, new_deck


def harmless_cards(cards):
    return [card for card in cards if card_points(card) == 0]


def cases(chance):
    for text in ("4♦ 5♥", "Q♠ 4♦", "5♥ Q♠ 4♦", "Q♦ K♠ 2♣", "5♥ Q♠", "3♥ 9♥ K♥ 7♣", ""):
        yield (parse_cards(text),)
    for card in new_deck():
        yield ([card],)
    for hand in situations.hands(chance) + situations.hands(chance):
        yield (hand,)


exercise = Exercise(
    harmless_cards,
    task=Text(
        "Return the list of those cards that are worth no points. It may be empty.",
        "Renvoie la liste des cartes qui ne valent aucun point. Elle peut être vide.",
    ),
    cases=cases,
    result=results.CARDS,
    hints=[
        Text(
            "This is a filter: some cards stay, the others go. Which test must a card pass to stay?",
            "C'est un filtre : certaines cartes restent, les autres non. "
            "Quel test une carte doit-elle réussir pour rester ?",
        ),
        Text(
            "You have already written a function that tells what a card is worth.",
            "Tu as déjà écrit une fonction qui dit ce que vaut une carte.",
        ),
        Text(
            "Complete `[card for card in cards if ...]` with a test on `card_points(card)`.",
            "Complète `[card for card in cards if ...]` avec un test sur `card_points(card)`.",
        ),
    ],
)


@exercise.mistake(
    "queen_kept",
    Text(
        "The queen of spades stays in your list, and she is worth 13.",
        "La dame de pique reste dans ta liste, alors qu'elle vaut 13 points.",
    ),
    sign=lambda got, cards: set(got) - set(harmless_cards(cards)) == {QUEEN_OF_SPADES},
)
def drops_hearts_only(cards):
    return [card for card in cards if card.suit != HEARTS]


@exercise.mistake(
    "points_kept",
    Text(
        "A card with points stays in your list. To stay, a card must be no heart and not the queen of spades: "
        "both at once.",
        "Une carte à points reste dans ta liste. "
        "Pour rester, une carte ne doit être ni un cœur ni la dame de pique : il faut les deux conditions à la fois.",
    ),
    sign=lambda got, cards: any(map(card_points, got)),
)
def or_for_and(cards):
    return [card for card in cards if card.suit != HEARTS or card != QUEEN_OF_SPADES]


@exercise.mistake(
    "harmless_dropped",
    Text(
        "You drop a card that costs nothing. Among the queens and the spades, only one card is worth 13.",
        "Tu écartes une carte qui ne coûte rien. Parmi les dames et les piques, une seule carte vaut 13 points.",
    ),
    sign=lambda got, cards: set(got) < set(harmless_cards(cards)),
)
def no_queen_no_spade(cards):
    return [card for card in cards if card.suit != HEARTS and card.rank != QUEEN and card.suit != SPADES]


@exercise.mistake(
    "filter_reversed",
    Text(
        "You keep exactly the cards that should go. The test after `if` says which cards stay.",
        "Tu gardes exactement les cartes à écarter. Le test qui suit `if` dit quelles cartes restent.",
    ),
)
def keeps_the_points(cards):
    return [card for card in cards if card_points(card)]


@exercise.also_right
def with_a_loop(cards):
    kept = []
    for card in cards:
        if not (card.suit == HEARTS or card == QUEEN_OF_SPADES):
            kept.append(card)
    return kept


@exercise.also_right
def with_sets(cards):
    return set(cards) - set(filter(card_points, cards))
