from hearts import ACE, DIAMONDS, HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, Card, parse_cards, rules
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
        "The queen of spades slips through. Is there a test for her, and can it be true?",
        "La dame de pique passe entre les mailles. Y a-t-il un test pour elle, et peut-il être vrai ?",
    ),
    sign=lambda got, card: card == QUEEN_OF_SPADES and got == 0,
    tips={
        r"rank *== *[\x22']": Text(
            "A rank is a number such as `QUEEN`, never a text.",
            "Une valeur est un nombre comme `QUEEN`, jamais un texte.",
        ),
        r"Card\(SPADES": Text(
            "A card is `Card(rank, suit)`, in that order.",
            "Une carte s'écrit `Card(rank, suit)`, dans cet ordre.",
        ),
    },
)
def rank_as_text(card):
    if card.rank == "Q" and card.suit == SPADES:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake(
    "wrong_rank",
    Text(
        "Your 13 points go to the wrong spade. The queen is worth 13, but her rank is 12: write `QUEEN`.",
        "Tes 13 points vont au mauvais pique. La dame coûte 13 points, mais sa valeur est 12 : écris `QUEEN`.",
    ),
)
def rank_thirteen(card):
    if card.rank == 13 and card.suit == SPADES:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake("wrong_rank")
def rank_eleven(card):
    if card.rank == 11 and card.suit == SPADES:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake(
    "queen_price",
    Text(
        "The queen of spades gets points, but not 13. Which line gives her points, and does she reach it?",
        "La dame de pique reçoit des points, mais pas 13. Quelle ligne lui donne ses points, et y arrive-t-elle ?",
    ),
    sign=lambda got, card: card == QUEEN_OF_SPADES and got not in (0, 13),
)
def one_point_each(card):
    return 1 if card.suit == HEARTS or card == QUEEN_OF_SPADES else 0


@exercise.mistake(
    "queen_of_hearts",
    Text(
        "The queen of hearts is a heart like any other. Follow her through your tests: which one catches her first?",
        "La dame de cœur est un cœur comme un autre. Suis-la dans tes tests : lequel l'attrape en premier ?",
    ),
    sign=lambda got, card: card == Card(QUEEN, HEARTS),
)
def queens_apart(card):
    if card.rank == QUEEN:
        return 13 if card.suit == SPADES else 0
    return 1 if card.suit == HEARTS else 0


@exercise.mistake("queen_of_hearts")
def the_wrong_queen(card):
    if card.suit == HEARTS:
        return 13 if card.rank == QUEEN else 1
    return 0


@exercise.mistake(
    "every_queen",
    Text(
        "There are four queens, and only one costs 13. Does her suit get a whole comparison of its own, with `==`?",
        "Il y a quatre dames, et une seule coûte 13. Sa couleur a-t-elle sa propre comparaison, complète, avec `==` ?",
    ),
    sign=lambda got, card: card.rank == QUEEN and card.suit != SPADES and got >= 13,
)
def rank_alone(card):
    if card.rank == QUEEN:
        return 13
    return 1 if card.suit == HEARTS else 0


@exercise.mistake("every_queen")
def rank_alone_after_hearts(card):
    if card.suit == HEARTS:
        return 1
    return 13 if card.rank == QUEEN else 0


@exercise.mistake(
    "every_spade",
    Text(
        "This card is harmless. For 13 points, the suit must be spades and the rank exactly the queen's, both at once.",
        "Cette carte est inoffensive. Pour 13 points, il faut à la fois un pique et exactement la valeur de la dame.",
    ),
    sign=lambda got, card: card.suit == SPADES and card.rank != QUEEN and got >= 13,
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
        "This heart costs nothing in your function. Does your test compare the suit with `HEARTS`, and let every "
        "rank through? If so, does a later `else` wipe the point out?",
        "Avec ta fonction, ce cœur ne coûte rien. Ton test compare-t-il la couleur à `HEARTS`, quelle que soit "
        "la valeur ? Si oui, un `else` placé plus bas efface-t-il le point ?",
    ),
    sign=lambda got, card: card.suit == HEARTS and got == 0,
)
def suit_misspelt(card):
    if card.suit == "Hearts":
        return 1
    return 13 if card == QUEEN_OF_SPADES else 0


@exercise.mistake(
    "heart_price",
    Text(
        "Every heart costs the same, from the two to the ace: one point. Which line gives this one its points?",
        "Tous les cœurs coûtent autant, du deux à l'as : un point. Quelle ligne donne ses points à celui-ci ?",
    ),
    sign=lambda got, card: card.suit == HEARTS and got != 0,
)
def worth_its_rank(card):
    if card.suit == HEARTS:
        return card.rank
    return 13 if card == QUEEN_OF_SPADES else 0


@exercise.mistake(
    "harmless_card_costs",
    Text(
        "This card costs nothing, and you give it points. Does one of your tests let it in? And what is left for the "
        "cards that pass no test?",
        "Cette carte ne coûte rien, et tu lui donnes des points. L'un de tes tests la laisse-t-il passer ? Et que "
        "reste-t-il pour les cartes qui ne passent aucun test ?",
    ),
    sign=lambda got, card: rules.card_points(card) == 0,
)
def one_for_the_rest(card):
    return 13 if card == QUEEN_OF_SPADES else 1


@exercise.mistake("harmless_card_costs")
def red_cards(card):
    if card.suit in (HEARTS, DIAMONDS):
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
