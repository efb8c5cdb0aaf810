from hearts import ACE, HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, Card, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results


def cases(chance):
    telling = parse_cards("5♥ Q♠ 4♣ Q♥ K♠ Q♦ A♥ 2♠")
    for card in telling + [card for card in rules.new_deck() if card not in telling]:
        yield (card,)


exercise = Exercise(
    rules.card_points,
    task=Text(
        "Return the points of one card: 1 for a heart, 13 for the queen of spades, else 0.",
        "Renvoie les points d'une carte : 1 pour un cœur, 13 pour la dame de pique, sinon 0.",
    ),
    cases=cases,
    result=results.WHOLE_NUMBER,
    prediction=Prediction(
        Text("how many points is this card worth?", "combien de points vaut cette carte ?"),
        case=(Card(QUEEN, HEARTS),),
        choices=[0, 1, 12, 13],
        because=Text(
            "She is a heart like any other. Only the queen of spades is worth 13.",
            "C'est un cœur comme un autre. Seule la dame de pique vaut 13.",
        ),
    ),
    hints=[
        Text(
            "There are three kinds of card here, so three possible results. Say each one in words first.",
            "Il y a ici trois sortes de cartes, donc trois résultats possibles. Dis-les d'abord avec des mots.",
        ),
        Text(
            "`card.suit` tells you whether it is a heart. For the queen of spades you need the suit and the rank.",
            "`card.suit` te dit si c'est un cœur. Pour la dame de pique, il te faut la couleur et la valeur.",
        ),
        Text(
            "Write two `if`, each with its own `return`, then a last `return` for all the other cards.",
            "Écris deux `if`, chacun avec son `return`, puis un dernier `return` pour toutes les autres cartes.",
        ),
    ],
)


@exercise.mistake(
    "queen_missed",
    Text(
        "The queen of spades slips through. Is there a test for her, and can it be true? "
        "A rank is a number such as `QUEEN`, never a text, and a card is `Card(rank, suit)`, in that order.",
        "La dame de pique passe entre les mailles. Y a-t-il un test pour elle, et peut-il être vrai ? "
        "Une valeur est un nombre comme `QUEEN`, jamais un texte, et une carte s'écrit `Card(rank, suit)`, dans cet ordre.",
    ),
    sign=lambda got, card: card == QUEEN_OF_SPADES and got == 0,
)
def rank_as_text(card):
    if card.rank == "Q" and card.suit == SPADES:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake(
    "every_queen",
    Text(
        "There are four queens, and only one costs 13. What else must be true of her?",
        "Il y a quatre dames, et une seule coûte 13 points. Que faut-il vérifier d'autre ?",
    ),
    sign=lambda got, card: card.rank == QUEEN and got >= 13,
)
def rank_alone(card):
    if card.rank == QUEEN:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake(
    "every_spade",
    Text(
        "This spade is harmless. The 13 points need two things to be true at once: which word joins them?",
        "Ce pique est inoffensif. Pour 13 points, deux conditions doivent être vraies à la fois : quel mot les relie ?",
    ),
    sign=lambda got, card: card.suit == SPADES and card.rank != QUEEN and got > 0,
)
def suit_alone(card):
    if card.suit == SPADES:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake("every_spade")
def or_for_and(card):
    if card.suit == HEARTS:
        return 1
    return 13 if card.suit == SPADES or card.rank == QUEEN else 0


@exercise.mistake(
    "hearts_missed",
    Text(
        "This heart costs nothing in your function. Is there a test for hearts, and does it compare with `HEARTS`?",
        "Avec ta fonction, ce cœur ne coûte rien. Y a-t-il un test pour les cœurs, et compare-t-il bien à `HEARTS` ?",
    ),
    sign=lambda got, card: card.suit == HEARTS and got == 0,
)
def suit_misspelt(card):
    if card.suit == "Hearts":
        return 1
    return 13 if card == QUEEN_OF_SPADES else 0


@exercise.also_right
def one_line(card):
    return 13 * (card == QUEEN_OF_SPADES) + (card.suit == HEARTS)


POINTS = {Card(rank, HEARTS): 1 for rank in range(2, ACE + 1)}
POINTS[Card(QUEEN, SPADES)] = 13


@exercise.also_right
def from_a_table(card):
    return POINTS.get(card, 0)
