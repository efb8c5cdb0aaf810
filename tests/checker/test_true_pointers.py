"""The line to look at is never an innocent one, and the hint on what to change can be followed to the letter."""

import pytest

from hearts.checker.verdict import check
from hearts.course.answers import Answer

RANK_AND_NO_END = """def card_points(card):
    if is_heart(card):
        return card.rank
    if is_queen_of_spades(card):
        return 13
"""
NO_RETURNS = """def legal_cards(hand, trick, first_trick, broken):
    if first_trick:
        first_trick_cards(hand, trick)
    elif trick:
        follow_suit(hand, trick)
    else:
        lead_cards(hand, broken)
"""
GIVES_UP = """def opening_player(hands):
    for seat in range(4):
        if TWO_OF_CLUBS in hands[seat]:
            return seat
        else:
            return None
"""
TESTS_IN_DISORDER = """def card_points(card):
    if is_penalty(card):
        return 1
    elif is_queen_of_spades(card):
        return 13
    return 0
"""
RESULTS_THROWN_AWAY = """def fresh_hands(table):
    deck = new_deck()
    table.shuffled(deck)
    hands = deal(deck)
    for hand in hands:
        sorted(hand)
    return hands
"""
TOO_FEW_EXAMPLES = """def check_lead_cards(rule):
    hand = parse_cards("7C 4D 5H")
    assert set(rule(hand, False)) == set(parse_cards("7C 4D"))
    assert set(rule(hand, True)) == set(hand)
"""


def verdict_on(source):
    return check(Answer(source[4:].partition("(")[0], source), search=True)


def test_what_is_missing_at_the_end_is_not_blamed_on_the_last_line():
    verdict = verdict_on(RANK_AND_NO_END)
    assert verdict.pointer.startswith("Look at line 3. Something is missing at the end")
    assert "return 13" not in verdict.line


def test_a_change_needed_on_several_lines_is_not_called_one():
    assert "wherever you wrote the same" in verdict_on(NO_RETURNS).pointer


@pytest.mark.parametrize(
    ("source", "words"), [(GIVES_UP, "take away the `else:`"), (TESTS_IN_DISORDER, "keeps the word")]
)
def test_a_hint_does_not_lead_to_a_syntax_error(source, words):
    assert words in verdict_on(source).edit


@pytest.mark.parametrize(("source", "innocent"), [(RESULTS_THROWN_AWAY, [7]), (TOO_FEW_EXAMPLES, [3, 4])])
def test_a_right_line_is_not_pointed_at(source, innocent):
    assert verdict_on(source).line_number not in innocent
