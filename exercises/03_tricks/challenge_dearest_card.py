from hearts import parse_cards
from hearts.coach.authoring import Exercise, Text, results, situations
from hearts.rules import card_points


def dearest_card(trick):
    return max(trick, key=card_points)


def cases(chance):
    for text in ("A♠ Q♠", "K♦ 2♥", "5♥ Q♠ A♥", "4♣ 9♣", "Q♠ 3♥ K♠ Q♦", "7♦"):
        yield (parse_cards(text),)
    for hand in situations.hands(chance) + situations.hands(chance):
        yield (hand[:4],)


def accepts(got, trick):
    return got in trick and card_points(got) == max(map(card_points, trick))


exercise = Exercise(
    dearest_card,
    task=Text(
        "Return the card of the trick that is worth the most points (any of them, if they tie).",
        "Renvoie la carte du pli qui vaut le plus de points (n'importe laquelle en cas d'égalité).",
    ),
    cases=cases,
    result=results.CARD,
    accepts=accepts,
    hints=[
        Text(
            "`max(trick)` compares ranks. With `key=`, it compares what a function returns for each card. Which "
            "function says what a card is worth?",
            "`max(trick)` compare les valeurs. Avec `key=`, il compare ce qu'une fonction renvoie pour chaque carte. "
            "Quelle fonction dit combien de points vaut une carte ?",
        ),
        Text(
            "Write `key=card_points`, with no parentheses after it: `max` will make the calls.",
            "Écris `key=card_points`, sans parenthèses derrière : c'est `max` qui fera les appels.",
        ),
    ],
)


@exercise.mistake(
    "highest_rank",
    Text(
        "You return the card with the highest rank. Here it is the points that count.",
        "Tu renvoies la carte la plus forte. Ici, ce sont les points qui comptent.",
    ),
)
def no_key(trick):
    return max(trick)


@exercise.mistake(
    "points_for_card",
    Text(
        "You return the points, which are a number. Return the card that is worth them.",
        "Tu renvoies les points, c'est-à-dire un nombre. Renvoie la carte qui les vaut.",
    ),
)
def most_points(trick):
    return max(map(card_points, trick))


@exercise.also_right
def best_so_far(trick):
    best = trick[0]
    for card in trick:
        if card_points(card) >= card_points(best):
            best = card
    return best


@exercise.also_right
def by_sorting(trick):
    return sorted(trick, key=card_points)[-1]
