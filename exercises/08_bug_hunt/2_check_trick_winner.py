from hearts import HEARTS, parse_cards
from hearts.coach.authoring import Text, bug_hunts
from hearts.rules import trick_winner


def check_trick_winner(rule):
    assert rule(parse_cards("4D KD 9D 2D"), 0) == 1
    assert rule(parse_cards("4D 2D 3D 9D"), 2) == 1
    assert rule(parse_cards("4D AS 2D 3D"), 0) == 0
    assert rule(parse_cards("4D 3D 2H 2D"), 0) == 0


def highest_rank(trick, leader):
    return (leader + trick.index(max(trick, key=lambda card: card.rank))) % 4


def hearts_as_trumps(trick, leader):
    hearts = [card for card in trick if card.suit == HEARTS]
    return (leader + trick.index(max(hearts))) % 4 if hearts else trick_winner(trick, leader)


def last_to_beat_the_lead(trick, leader):
    beating = [card for card in trick if card.suit == trick[0].suit and card.rank >= trick[0].rank]
    return (leader + trick.index(beating[-1])) % 4


BUGS = {
    highest_rank: Text("someone discards a high card.", "quelqu'un se défausse d'une forte carte."),
    lambda trick, leader: trick_winner(trick, 0): Text(
        "seat 0 does not always lead.", "la place 0 n'entame pas toujours."
    ),
    lambda trick, leader: leader + trick_winner(trick, 0): Text(
        "the winner sits past seat 3, counting from the leader.",
        "en comptant depuis l'entame, on dépasse la place 3 avant d'arriver au gagnant.",
    ),
    lambda trick, leader: trick_winner(trick[:3], leader): Text(
        "the last player takes the trick.", "le dernier joueur ramasse le pli."
    ),
    hearts_as_trumps: Text("someone discards a heart.", "quelqu'un se défausse d'un cœur."),
    last_to_beat_the_lead: Text(
        "two cards beat the lead, the higher one first.", "deux cartes battent l'entame, la plus forte d'abord."
    ),
}

exercise = bug_hunts.exercise(
    check_trick_winner,
    trick_winner,
    BUGS,
    task=Text(
        "`rule` claims to be trick_winner(trick, leader). Fail if it is wrong, and only then.",
        "`rule` prétend être trick_winner(trick, leader). Échoue si elle est fausse, et seulement dans ce cas.",
    ),
    hints=[
        Text(
            'Work each example out by hand, then write it: `assert rule(parse_cards("4♦ K♦ 9♦ 2♦"), 0) == 1`.',
            'Résous chaque exemple à la main, puis écris-le : `assert rule(parse_cards("4♦ R♦ 9♦ 2♦"), 0) == 1`.',
        ),
        Text(
            "Change one thing at a time: who leads, where the best card is, what is discarded.",
            "Fais varier une chose à la fois : qui entame, où est la meilleure carte, ce qui est défaussé.",
        ),
    ],
)


@exercise.mistake("bug_slips", bug_hunts.BUG_SLIPS, sign=lambda got, number: not got)
def one_easy_trick(rule):
    assert rule(parse_cards("4D KD 9D 2D"), 0) == 1


@exercise.mistake("catches_nothing", bug_hunts.CATCHES_NOTHING)
def tests_another_function(rule):
    assert trick_winner(parse_cards("4D KD 9D 2D"), 0) == 1


@exercise.also_right
def every_order(rule):
    import itertools

    for others in itertools.permutations(parse_cards("KC 9C AH")):
        trick = [*parse_cards("4C"), *others]
        for leader in range(4):
            assert trick[rule(trick, leader) - leader] == parse_cards("KC")[0]
            assert rule(trick, leader) in range(4)


@exercise.also_right
def from_a_table(rule):
    for text, leader, seat in [("2C AC 5C 3C", 3, 0), ("5S 2S AH 9S", 1, 0)]:
        if rule(parse_cards(text), leader) != seat:
            raise AssertionError(text)
