from hearts import HEARTS, QUEEN_OF_SPADES, parse_cards
from hearts.coach.authoring import Text, bug_hunts
from hearts.rules import lead_cards


def check_lead_cards(rule):
    mixed = parse_cards("4D 5H QS")
    assert set(rule(mixed, False)) == set(parse_cards("4D QS"))
    assert set(rule(mixed, True)) == set(mixed)
    hearts = parse_cards("5H 9H")
    assert set(rule(hearts, False)) == set(hearts)


def only_hearts_once_broken(hand, broken):
    return broken and [card for card in hand if card.suit == HEARTS] or lead_cards(hand, broken)


def queen_held_back(hand, broken):
    allowed = lead_cards(hand, broken)
    return [card for card in allowed if broken or card != QUEEN_OF_SPADES] or list(hand)


BUGS = {
    lambda hand, broken: list(hand): Text("hearts are not broken.", "les cœurs ne sont pas brisés."),
    lambda hand, broken: lead_cards(hand, False): Text("hearts are broken.", "les cœurs sont brisés."),
    only_hearts_once_broken: Text(
        "being allowed to lead a heart is not having to.", "pouvoir entamer à cœur n'est pas y être obligé."
    ),
    lambda hand, broken: [card for card in hand if broken or card.suit != HEARTS]: Text(
        "the rule says “unless”.", "la règle dit « sauf si »."
    ),
    queen_held_back: Text(
        "the queen of spades is not a heart, broken or not.", "la dame de pique n'est pas un cœur, brisés ou non."
    ),
}

exercise = bug_hunts.exercise(
    check_lead_cards,
    lead_cards,
    BUGS,
    task=Text(
        "`rule` claims to be lead_cards(hand, broken). Fail if it is wrong, and only then.",
        "`rule` prétend être lead_cards(hand, broken). Échoue si elle est fausse, et seulement dans ce cas.",
    ),
    hints=[
        Text(
            "Each part of the rule deserves an example: not broken, broken, and “unless”.",
            "Chaque morceau de la règle mérite un exemple : pas brisés, brisés, et « sauf si ».",
        ),
        Text(
            "Compare the whole result with the cards that you expect, as sets. And put the queen of spades in a hand.",
            "Compare tout le résultat aux cartes attendues, sous forme d'ensembles. "
            "Et glisse la dame de pique dans une main.",
        ),
    ],
)


@exercise.mistake("bug_slips", bug_hunts.BUG_SLIPS, sign=lambda got, number: not got)
def no_edge_case(rule):
    assert rule(parse_cards("4D 5H"), False) == parse_cards("4D")
    assert rule(parse_cards("4D 5H"), True) == parse_cards("4D 5H")


@exercise.mistake("catches_nothing", bug_hunts.CATCHES_NOTHING)
def prints(rule):
    print(rule(parse_cards("4D 5H"), False) == parse_cards("4D"))


@exercise.also_right
def by_counting(rule):
    for text, broken, count in [("5H QS", False, 1), ("5H QS", True, 2), ("5H", False, 1)]:
        assert len(rule(parse_cards(text), broken)) == count


@exercise.also_right
def with_lists(rule):
    assert rule(parse_cards("2H 3C QS"), False) == parse_cards("3C QS")
    assert rule(parse_cards("2H 3C"), True) == parse_cards("2H 3C")
    assert rule(parse_cards("AH"), False) == parse_cards("AH")
