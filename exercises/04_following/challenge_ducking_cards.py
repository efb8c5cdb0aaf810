from hearts import parse_cards
from hearts.coach.authoring import Exercise, Text, earlier, results, situations

winning_card = earlier("winning_card")


def ducking_cards(hand, trick):
    best = winning_card(trick)
    return [card for card in hand if card.suit == best.suit and card.rank < best.rank]


def cases(chance):
    for hand, trick in [("4♦ K♦", "9♦"), ("3♣ 4♦", "9♦"), ("7♦ Q♦", "5♦ 9♦"), ("4♦ J♦", "9♦ A♠"), ("A♦ 2♥", "9♦")]:
        yield parse_cards(hand), parse_cards(trick)
    for view in situations.turns(chance, rounds=1):
        if view.trick:
            yield view.hand, view.trick


exercise = Exercise(
    ducking_cards,
    task=Text(
        "The trick has been led. Return the list of the hand's cards that follow suit and are below the card that is "
        "winning. It may be empty.",
        "Le pli est entamé. Renvoie la liste des cartes de la main qui fournissent et sont plus faibles que la carte "
        "maîtresse. Elle peut être vide.",
    ),
    cases=cases,
    result=results.CARDS,
    hints=[
        Text(
            "Ask `winning_card` which card is winning, and keep it in a variable. It is always of the suit that was "
            "led.",
            "Demande à `winning_card` quelle est la carte maîtresse, et garde-la dans une variable. Elle est "
            "toujours de la couleur demandée.",
        ),
        Text(
            "Filter the hand with two tests joined by `and`: the same suit as that card, and a lower rank.",
            "Filtre la main avec deux tests reliés par `and` : la même couleur que cette carte, et une valeur plus "
            "faible.",
        ),
    ],
)


@exercise.mistake(
    "other_suit",
    Text(
        "You keep a card of another suit. That is a discard: to duck, you must follow suit.",
        "Tu gardes une carte d'une autre couleur. C'est une défausse : pour passer dessous, il faut fournir.",
    ),
    sign=lambda got, hand, trick: any(card.suit != trick[0].suit for card in got),
)
def any_lower(hand, trick):
    return [card for card in hand if card.rank < winning_card(trick).rank]


@exercise.mistake(
    "under_the_lead",
    Text(
        "You keep only what is below the first card. Someone has played higher since, so more of your cards are safe.",
        "Tu ne gardes que ce qui est sous la première carte. Quelqu'un a joué plus fort depuis : d'autres cartes "
        "sont donc sans risque.",
    ),
)
def below_first(hand, trick):
    return [card for card in hand if card.suit == trick[0].suit and card.rank < trick[0].rank]


@exercise.also_right
def by_trying(hand, trick):
    return [card for card in hand if card.suit == trick[0].suit and winning_card(trick + [card]) != card]


@exercise.also_right
def by_ranks(hand, trick):
    top = max(card.rank for card in trick if card.suit == trick[0].suit)
    return [card for card in hand if card.rank < top and card.suit == trick[0].suit]
