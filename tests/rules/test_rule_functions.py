"""The rule functions, on the positions that Hearts programs most often get wrong."""

import copy

import pytest

from hearts import Card, parse_cards, rules
from hearts.rules import new_deck

HEARTS = "2♥ 3♥ 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥"


def piles(*texts):
    return [parse_cards(text) for text in texts]


@pytest.mark.parametrize(
    ("hand", "trick", "first_trick", "broken", "legal"),
    [
        pytest.param("5♥ Q♠", "2♣", True, False, "5♥ Q♠", id="first trick, nothing but points"),
        pytest.param("5♥ Q♠ 4♦", "2♣", True, False, "4♦", id="first trick, no heart and no queen"),
        pytest.param("5♥ K♠ 4♦ A♣", "2♣", True, False, "A♣", id="first trick, follow suit"),
        pytest.param("2♣ 5♦ 3♣", "", True, False, "2♣", id="the two of clubs opens"),
        pytest.param("5♥ 9♥", "", False, False, "5♥ 9♥", id="lead, nothing but hearts"),
        pytest.param("5♥ 4♦", "", False, False, "4♦", id="lead, unbroken"),
        pytest.param("5♥ 4♦", "", False, True, "5♥ 4♦", id="lead, broken"),
        pytest.param("5♥ Q♠", "", False, False, "Q♠", id="lead, the queen before a heart"),
        pytest.param("Q♠ 4♦", "", False, False, "Q♠ 4♦", id="the queen may be led"),
        pytest.param("5♥ Q♠ 4♦", "9♣", False, False, "5♥ Q♠ 4♦", id="a heart may be discarded unbroken"),
        pytest.param("5♥ 4♦ 3♣", "9♣ A♦", False, True, "3♣", id="the first card sets the suit"),
    ],
)
def test_legal_cards(hand, trick, first_trick, broken, legal):
    assert rules.legal_cards(*piles(hand, trick), first_trick, broken) == parse_cards(legal)


@pytest.mark.parametrize(
    ("played", "broken"),
    [("", False), ("3♠ Q♠ 4♠ 5♠", False), ("3♦ 5♥ 4♦ 5♦  2♠ 3♠ 4♠ 5♠  6♠ 7♠ 8♠ 9♠", True), ("3♦ 5♥", True)],
)
def test_a_heart_breaks_hearts_for_the_whole_round_and_the_queen_does_not(played, broken):
    assert rules.hearts_broken(parse_cards(played)) is broken


def test_points():
    assert rules.count_points(parse_cards("4♠ Q♠ 2♠ 3♠")) == 13
    worth = {card: rules.card_points(card) for card in new_deck() if rules.card_points(card)}
    assert worth == {Card(12, "spades"): 13} | dict.fromkeys(parse_cards(HEARTS), 1)


def test_the_deck_is_dealt_whole():
    hands = rules.deal(new_deck())
    assert [len(hand) for hand in hands] == [13] * 4
    assert len(set().union(*hands)) == 52


@pytest.mark.parametrize("seat", range(4))
def test_the_holder_of_the_two_of_clubs_opens(seat):
    assert rules.opening_player([parse_cards("2♣" if other == seat else "2♦ 3♣") for other in range(4)]) == seat


@pytest.mark.parametrize(
    ("trick", "leader", "winner"), [("2♣ A♥ A♠ A♦", 1, 1), ("9♦ 10♦ K♠ 2♦", 3, 0), ("K♠ Q♠ 2♠ A♠", 2, 1)]
)
def test_the_highest_card_of_the_suit_led_wins(trick, leader, winner):
    assert rules.trick_winner(parse_cards(trick), leader) == winner


def test_the_pass_cycle():
    assert [rules.pass_direction(number) for number in range(1, 9)] == ["left", "right", "across", "none"] * 2
    assert [rules.pass_target(3, direction) for direction in ("left", "right", "across", "none")] == [0, 2, 1, 3]


@pytest.mark.parametrize(
    ("chosen", "valid"),
    [("4♣ 2♣ 3♣", True), ("2♣ 3♣", False), ("2♣ 2♣ 3♣", False), ("2♣ 2♣ 3♣ 4♣", False), ("2♣ 3♣ Q♠", False)],
)
def test_a_pass_is_three_different_cards_of_the_hand(chosen, valid):
    assert rules.is_valid_pass(*piles("2♣ 3♣ 4♣ 5♣", chosen)) is valid


@pytest.mark.parametrize("seat", range(4))
def test_the_moon(seat):
    taken = [parse_cards(f"{HEARTS} Q♠" if other == seat else "") for other in range(4)]
    assert rules.moon_shooter(taken) == seat
    assert rules.round_scores(taken, "add") == [26] * seat + [0] + [26] * (3 - seat)
    assert rules.round_scores(taken, "subtract") == [0] * seat + [-26] + [0] * (3 - seat)


def test_all_the_hearts_without_the_queen_are_no_moon():
    taken = piles(HEARTS, "Q♠", "", "")
    assert rules.moon_shooter(taken) is None
    assert rules.round_scores(taken, "subtract") == [13, 13, 0, 0]


def test_the_end_of_the_game():
    assert [rules.is_game_over([0, 0, total, 0], 100) for total in (99, 100, 101, -100)] == [False, True, True, False]
    assert rules.winners([100, 30, -4, 30]) == [2]
    assert rules.winners([100, 30, 31, 30]) == [1, 3]


HANDS = rules.deal(new_deck())


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("deal", [new_deck()]),
        ("exchange", [HANDS, [hand[:3] for hand in HANDS], "left"]),
        ("follow_suit", [HANDS[1], HANDS[0][:1]]),
        ("first_trick_cards", [HANDS[2], HANDS[0][:1]]),
        ("lead_cards", [HANDS[2], True]),
        ("round_scores", [HANDS, "add"]),
        ("winners", [[4, 3, 2, 1]]),
    ],
)
def test_a_rule_neither_changes_its_arguments_nor_hands_them_back(name, arguments):
    given = copy.deepcopy(arguments)
    result = getattr(rules, name)(*given)
    for part in [*result, result]:
        if isinstance(part, list):
            part.clear()
    assert given == arguments
