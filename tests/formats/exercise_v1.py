from hearts import HEARTS, parse_cards
from hearts.coach.authoring import Exercise, Text, results, situations


def hearts_held(hand):
    return len([card for card in hand if card.suit == HEARTS])


def cases(chance):
    yield (parse_cards("2♥ 5♣"),)
    for view in situations.turns(chance, rounds=1):
        yield (view.hand,)


exercise = Exercise(
    hearts_held,
    task=Text("Return how many hearts the hand holds.", "Renvoie le nombre de cœurs de la main."),
    cases=cases,
    result=results.WHOLE_NUMBER,
    hints=[Text("Start a counter at 0.", "Pars d'un compteur à 0.")],
)


@exercise.mistake("all_cards", Text("You count every card.", "Tu comptes toutes les cartes."))
def counts_everything(hand):
    return len(hand)
