from hearts import DIAMONDS, HEARTS, QUEEN_OF_SPADES, RANKS, Card, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import count_points

OPENING = "2♣ 5♣ 9♣ A♣ "
NINE_TRICKS = (
    OPENING + "3♦ 8♦ J♦ 2♦ 4♠ 7♠ 10♠ 2♠ 3♣ K♣ 7♣ 4♣ 4♦ A♦ Q♦ 6♦ 3♠ J♠ A♠ K♠ 6♣ Q♣ 8♣ J♣ 5♦ 9♦ K♦ 7♦ 5♠ 9♠ 6♠ 8♠"
)


def cases(chance):
    for text in ("", "2♣", OPENING, OPENING + "3♦", OPENING + "4♠ Q♠", OPENING + "Q♠ 3♠ 7♠ 8♠ 4♦", OPENING + "3♦ Q♠"):
        yield (parse_cards(text),)
    # A hand with nothing but points breaks hearts on the first trick, and one with nothing but hearts by leading.
    for text in (
        "2♣ 7♥",
        "2♣ 7♥ 9♣ A♣ 3♦",
        "2♣ 5♣ 7♥ A♣",
        "2♣ 5♣ 9♣ 7♥",
        "2♣ Q♠",
        OPENING + "4♥",
        OPENING + "4♥ 3♦ 8♠",
    ):
        yield (parse_cards(text),)
    for number, rank in enumerate(RANKS):
        played = parse_cards(OPENING + "3♦ 8♦ J♦ 4♠ 7♠ 10♠ 2♠ 3♣ K♣ 7♣ 4♣ 5♠ 6♠")
        played.insert(5 + number % 3, Card(rank, HEARTS))
        yield (played[: 6 + number],)
    yield (parse_cards(NINE_TRICKS),)
    yield (parse_cards(NINE_TRICKS + " 10♦ 3♥"),)
    for view in situations.turns(chance, rounds=3):
        if len(hearts_in(view.played)) == 1 or chance.random() < 0.25:
            yield (view.played,)
    yield (view.played + view.hand,)


def hearts_in(cards):
    return [card for card in cards if card.suit == HEARTS]


exercise = Exercise(
    rules.hearts_broken,
    task=Text(
        "Return True if there is a heart among the cards played this round, else False.",
        "Renvoie True s'il y a un cœur parmi les cartes jouées dans cette manche, sinon False.",
    ),
    cases=cases,
    result=results.TRUTH,
    scene=lambda played: (
        Text(
            "These cards have been played since the round began.",
            "Voici les cartes jouées depuis le début de la manche.",
        )
        if played
        else Text("No card has been played yet.", "Aucune carte n'a encore été jouée.")
    ),
    focus=lambda played: [QUEEN_OF_SPADES, *hearts_in(played)] if count_points(played) else played,
    prediction=Prediction(
        Text("are hearts broken?", "les cœurs sont-ils brisés ?"),
        case=(parse_cards(OPENING + "3♦ Q♠ 8♦ J♦"),),
        choices=[True, False],
        because=Text(
            "Thirteen points have fallen, but no heart. Only a heart breaks hearts.",
            "Treize points sont tombés, mais aucun cœur. Seul un cœur brise les cœurs.",
        ),
    ),
    hints=[
        Text(
            "Look at the cards one by one. When can you be sure that the answer is yes? And that it is no?",
            "Regarde les cartes une par une. À quel moment sais-tu que la réponse est oui ? Et qu'elle est non ?",
        ),
        Text(
            "One heart is enough: as soon as the loop meets one, you can return.",
            "Un seul cœur suffit : dès que la boucle en rencontre un, tu peux renvoyer la réponse.",
        ),
        Text(
            "`return True` goes inside the loop, under an `if`. "
            "`return False` comes after the loop, once every card has been seen.",
            "`return True` va dans la boucle, sous un `if`. "
            "`return False` vient après la boucle, une fois toutes les cartes vues.",
        ),
    ],
)


@exercise.mistake(
    "queen_breaks",
    Text(
        "The queen of spades has fallen, but no heart has. She is worth points, yet she does not break hearts.",
        "La dame de pique est tombée, mais aucun cœur. Elle vaut des points, et pourtant elle ne brise pas les cœurs.",
    ),
    sign=lambda got, played: got and QUEEN_OF_SPADES in played,
)
def any_points(played):
    return count_points(played) > 0


@exercise.mistake(
    "nothing_played",
    Text(
        "Before the first card, `played` is empty and no heart has fallen. "
        "What does your function do with an empty list?",
        "Avant la première carte, `played` est vide et aucun cœur n'est tombé. Que fait ta fonction d'une liste vide ?",
    ),
    sign=lambda got, played: not played,
)
def true_when_empty(played):
    return not played or any(card.suit == HEARTS for card in played)


@exercise.mistake(
    "led_heart_ignored",
    Text(
        "This heart was led, by a player who had nothing else. That breaks hearts too: "
        "any heart counts, however it was played.",
        "Ce cœur a été entamé, par un joueur qui n'avait rien d'autre. Cela brise aussi les cœurs : "
        "tout cœur compte, quelle que soit la façon dont il est joué.",
    ),
    sign=lambda got, played: not got and played.index(hearts_in(played)[0]) % 4 == 0,
)
def discards_only(played):
    return any(card.suit == HEARTS and played[place - place % 4].suit != HEARTS for place, card in enumerate(played))


@exercise.mistake(
    "heart_forgotten",
    Text(
        "A heart fell before the last card, and you do not answer `True`. Once broken, hearts stay broken for the "
        "whole round.",
        "Un cœur est tombé avant la dernière carte, et tu ne réponds pas `True`. Une fois brisés, les cœurs le "
        "restent toute la manche.",
    ),
    sign=lambda got, played: not got and played[-1].suit != HEARTS,
)
def flag_overwritten(played):
    broken = False
    for card in played:
        broken = card.suit == HEARTS
    return broken


@exercise.mistake("heart_forgotten")
def last_card(played):
    return played[-1].suit == HEARTS


@exercise.mistake(
    "never_broken",
    Text(
        "Your function never answers `True`. One heart is enough, anywhere in the list. Is it each card's `.suit` "
        "that you compare with `HEARTS`, without quotes?",
        "Ta fonction ne répond jamais `True`. Un seul cœur suffit, n'importe où dans la liste. Est-ce bien le "
        "`.suit` de chaque carte que tu compares à `HEARTS`, sans guillemets ?",
    ),
)
def suit_among_cards(played):
    return HEARTS in played


@exercise.mistake(
    "all_for_one",
    Text(
        "You answer `True` only when no card of another suit has been played. The question is whether at least one "
        "card is a heart.",
        "Tu ne réponds `True` que si aucune carte d'une autre couleur n'a été jouée. La question est de savoir si au "
        "moins une carte est un cœur.",
    ),
)
def every_card(played):
    return all(card.suit == HEARTS for card in played)


@exercise.mistake(
    "reversed",
    Text(
        "Your answers are the wrong way round. `True` means that a heart has been played.",
        "Tes réponses sont inversées. `True` signifie qu'un cœur a été joué.",
    ),
)
def upside_down(played):
    return not any(card.suit == HEARTS for card in played)


@exercise.mistake(
    "heart_missed",
    Text(
        "A heart has fallen here, and you answer `False`. One or more is enough, whatever the rank and wherever it "
        "stands in the list.",
        "Un cœur est tombé ici, et tu réponds `False`. Un ou plusieurs suffisent, quelles que soient leur valeur et "
        "leur position dans la liste.",
    ),
    sign=lambda got, played: not got,
)
def needs_two(played):
    return len([card for card in played if card.suit == HEARTS]) > 1


@exercise.mistake(
    "broken_too_soon",
    Text(
        "No heart has been played here, yet you answer `True`. Which other card gets through your test?",
        "Aucun cœur n'a été joué ici, et pourtant tu réponds `True`. Quelle autre carte réussit ton test ?",
    ),
    sign=lambda got, played: got,
)
def any_red_card(played):
    return any(card.suit in (HEARTS, DIAMONDS) for card in played)


@exercise.also_right
def among_the_suits(played):
    return HEARTS in {suit for _rank, suit in played}


@exercise.also_right
def by_recursion(played):
    return len(played) > 0 and (played[0].suit == HEARTS or by_recursion(played[1:]))
