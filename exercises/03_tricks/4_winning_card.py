from hearts import HEARTS, parse_cards
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations


def winning_card(trick):
    best = trick[0]
    for card in trick:
        if card.suit == best.suit and card.rank > best.rank:
            best = card
    return best


def cases(chance):
    for text in ("4♦ K♦", "4♦ K♣", "K♦ 4♦", "9♦ 2♥", "4♦", "4♦ K♦ 9♦", "4♦ K♣ 9♦", "4♦ 9♣ K♣ 2♦", "9♠ Q♠ A♠ 9♥"):
        yield (parse_cards(text),)
    for view in situations.turns(chance, rounds=2):
        if view.trick:
            yield ([*view.trick, chance.choice(view.legal)],)


exercise = Exercise(
    winning_card,
    task=Text(
        "Return the card that is winning the trick: the highest of the suit that was led.\n"
        "The trick holds one to four cards, in the order played.",
        "Renvoie la carte maîtresse du pli : la plus forte de la couleur demandée.\n"
        "Le pli contient de une à quatre cartes, dans l'ordre du jeu.",
    ),
    cases=cases,
    result=results.CARD,
    prediction=Prediction(
        Text("which card wins?", "quelle carte l'emporte ?"),
        case=(parse_cards("6♦ A♠ 9♦ K♥"),),
        choices=parse_cards("6♦ A♠ 9♦ K♥"),
        because=Text(
            "Diamonds were led, so only a diamond can win. Hearts has no trumps.",
            "L'entame est à carreau : seul un carreau peut gagner. Ce jeu n'a pas d'atout.",
        ),
    ),
    hints=[
        Text(
            "Start from `highest_card`. The first card of the trick always has the right suit.",
            "Repars de `highest_card`. La première carte du pli est toujours de la bonne couleur.",
        ),
        Text(
            "To take over, a card must now pass two tests at once: join them with `and`.",
            "Pour prendre la tête, une carte doit maintenant réussir deux tests à la fois : relie-les par `and`.",
        ),
    ],
)


@exercise.mistake(
    "suit_ignored",
    Text(
        "You pick a high card of another suit. Only a card of the suit that was led can win.",
        "Tu choisis une forte carte d'une autre couleur. Seule une carte de la couleur demandée peut gagner.",
    ),
    sign=lambda got, trick: got.suit != trick[0].suit and got.rank > winning_card(trick).rank,
)
def highest(trick):
    return max(trick, key=lambda card: card.rank)


@exercise.mistake(
    "discard_wins",
    Text(
        "A discard never wins, not even a heart. The first card alone decides the suit that counts.",
        "Une défausse ne gagne jamais, pas même un cœur. Seule la première carte fixe la couleur qui compte.",
    ),
    sign=lambda got, trick: got.suit != trick[0].suit,
)
def trumps(trick):
    return max(trick, key=lambda card: (card.suit == HEARTS, card.suit == trick[0].suit, card.rank))


@exercise.mistake(
    "not_the_best_so_far",
    Text(
        "Your card has the right suit, but a higher one of that suit was played. What stops it from taking over?",
        "Ta carte est de la bonne couleur, mais une plus forte a été jouée dans cette couleur. Qu'est-ce qui "
        "l'empêche de l'emporter ?",
    ),
    sign=lambda got, trick: got.suit == trick[0].suit,
)
def against_the_lead(trick):
    return [card for card in trick if card.suit == trick[0].suit and card.rank >= trick[0].rank][-1]


@exercise.also_right
def filter_then_max(trick):
    return max(card for card in trick if card.suit == trick[0].suit)


@exercise.also_right
def by_sorting(trick):
    return sorted(trick, key=lambda card: card.rank * (card.suit == trick[0].suit)).pop()
