from hearts.coach.authoring import Exercise, Text, results, situations
from hearts.game import check_deal
from hearts.game.positions import round_at
from hearts.rules import new_deck


def is_whole_deal(hands):
    cards = []
    for hand in hands:
        cards.extend(hand)
    return [len(hand) for hand in hands] == [13, 13, 13, 13] and set(cards) == set(new_deck())


def cases(chance):
    for seat in (3, 0, 1, 2):
        hands = situations.hands(chance)
        mine, before = hands[seat], hands[seat - 1]
        spoilt = [
            (mine, before),
            (mine[1:], before),
            (mine + before[:1], before),
            (mine + before[:1], before[1:]),
            (mine[1:] + before[:1], before),
            (mine[1:] + mine[-1:], before),
        ]
        for hand, neighbour in spoilt:
            yield ([hand if other is mine else neighbour if other is before else other for other in hands],)
        yield (situations.hands(chance),)
    yield (hands[:3],)
    yield ([*hands, []],)
    yield ([*hands, hands[0]],)
    yield ([hands[0]] * 4,)


def cards_of(hands):
    return [card for hand in hands for card in hand]


exercise = Exercise(
    is_whole_deal,
    task=Text(
        "Return True if these are four hands of 13 cards, with no card twice. Else False.",
        "Renvoie True si ce sont quatre mains de 13 cartes, sans aucune carte en double. Sinon False.",
    ),
    cases=cases,
    borrows=[check_deal, round_at],
    result=results.TRUTH,
    focus=lambda hands: [card for card in cards_of(hands) if cards_of(hands).count(card) > 1] or cards_of(hands),
    hints=[
        Text(
            "Gather the cards of all the hands in one list, with `extend`. Its set must equal the set of `new_deck()`.",
            "Réunis les cartes de toutes les mains dans une seule liste, avec `extend`. Son ensemble doit être égal "
            "à celui de `new_deck()`.",
        ),
        Text(
            "Check the sizes too: what should the list of the hands' lengths be? Join the two tests with `and`.",
            "Vérifie aussi les tailles : que doit valoir la liste des longueurs des mains ? Relie les deux tests par "
            "`and`.",
        ),
    ],
)


@exercise.mistake(
    "repeat_allowed",
    Text(
        "One card is there twice, and you accept the deal. The two copies may be in different hands.",
        "Une carte figure deux fois, et tu acceptes la donne. "
        "Les deux exemplaires peuvent être dans des mains différentes.",
    ),
    sign=lambda got, hands: got and list(map(len, hands)) == [13] * 4,
)
def sizes_only(hands):
    return [len(hand) for hand in hands] == [13] * 4


@exercise.mistake(
    "sizes_ignored",
    Text(
        "These are not four hands of 13, and you accept them. Count the hands, and the cards of each.",
        "Ce ne sont pas quatre mains de 13 cartes, et tu les acceptes. Compte les mains, et les cartes de chacune.",
    ),
    sign=lambda got, hands: got and list(map(len, hands)) != [13] * 4,
)
def cards_only(hands):
    return len(set(cards_of(hands))) == 52


@exercise.mistake(
    "good_deal_refused",
    Text(
        "This deal is whole, and you refuse it. Which of your tests is false here? If you compare two lists, their "
        "order counts; that of two sets does not.",
        "Cette donne est complète, et tu la refuses. Lequel de tes tests est faux ici ? Si tu compares deux listes, "
        "leur ordre compte ; celui de deux ensembles, non.",
    ),
    sign=lambda got, hands: not got,
)
def in_order(hands):
    return cards_of(hands) == new_deck()


@exercise.also_right
def with_all(hands):
    return len(hands) == 4 and all(len(hand) == 13 for hand in hands) and len(set(cards_of(hands))) == 52


@exercise.also_right
def by_sorting(hands):
    return set(map(len, hands)) == {13} and sorted(cards_of(hands)) == sorted(new_deck())
