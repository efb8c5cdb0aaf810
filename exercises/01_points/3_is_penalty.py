from hearts import HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, rules
from hearts.coach.authoring import Exercise, Text, earlier, results

is_heart = earlier("is_heart")
is_queen_of_spades = earlier("is_queen_of_spades")


def is_penalty(card):
    return is_heart(card) or is_queen_of_spades(card)


exercise = Exercise(
    is_penalty,
    task=Text(
        "Return True if the card is a heart or the queen of spades, else False.",
        "Renvoie True si la carte est un cœur ou la dame de pique, sinon False.",
    ),
    cases=lambda chance: [(card,) for card in rules.new_deck()],
    result=results.TRUTH,
    scene=lambda card: Text("Does this card cost points?", "Cette carte coûte-t-elle des points ?"),
    hints=[
        Text(
            "You have already written both questions: `is_heart` and `is_queen_of_spades`.",
            "Tu as déjà écrit les deux questions : `is_heart` et `is_queen_of_spades`.",
        ),
        Text(
            "To ask a function its question, give it the card: `is_heart(card)`.",
            "Pour qu'une fonction réponde, il faut lui donner la carte : `is_heart(card)`.",
        ),
        Text(
            "One yes is enough. Join the two calls with the word that means so, and return the result.",
            "Un seul oui suffit. Relie les deux appels par le mot qui convient, et renvoie le résultat.",
        ),
    ],
)


@exercise.mistake(
    "and_for_or",
    Text(
        "No card passes your test. Being a heart is enough, and so is being the queen of spades: no card is both.",
        "Aucune carte ne passe ton test. Il suffit d'être un cœur, ou bien d'être la dame de pique : aucune carte "
        "n'est les deux.",
    ),
)
def both(card):
    return is_heart(card) and is_queen_of_spades(card)


@exercise.mistake(
    "not_called",
    Text(
        "You give back a function instead of its answer. A function only runs when it is called, "
        "with the card between parentheses.",
        "Tu renvoies une fonction au lieu de sa réponse. Une fonction ne s'exécute que si on l'appelle, "
        "avec la carte entre parenthèses.",
    ),
)
def names_alone(card):
    return is_heart or is_queen_of_spades


@exercise.mistake("not_called")
def one_call(card):
    return is_heart(card) or is_queen_of_spades


@exercise.mistake(
    "half_missed",
    Text(
        "This card costs points too. There are two kinds of penalty card: does your function get to ask about both?",
        "Cette carte aussi coûte des points. Il y a deux sortes de cartes à points : "
        "ta fonction pose-t-elle bien les deux questions ?",
    ),
    sign=lambda got, card: got is False,
)
def hearts_alone(card):
    return is_heart(card)


@exercise.mistake(
    "too_many",
    Text(
        "This card is harmless, and you accept it. Apart from the hearts, only one card costs points.",
        "Cette carte ne coûte rien, et tu l'acceptes. En dehors des cœurs, une seule carte coûte des points.",
    ),
    sign=lambda got, card: got is True,
)
def or_everywhere(card):
    return card.suit == HEARTS or card.rank == QUEEN or card.suit == SPADES


@exercise.also_right
def written_out(card):
    return card.suit == HEARTS or (card.rank == QUEEN and card.suit == SPADES)


@exercise.also_right
def with_if(card):
    if card == QUEEN_OF_SPADES:
        return True
    return is_heart(card)
