import pytest

from hearts import TWO_OF_CLUBS, parse_card, parse_cards
from hearts.bots import make, play_round
from hearts.game.positions import round_at


def test_an_endgame_is_played_out_and_scores_only_its_own_points():
    round = round_at(["QD 4D", "2H", "3H", "4H"], trick="10D QS 3D", leader=1)
    assert (round.turn, round.legal_cards()) == (0, parse_cards("4D QD"))
    for card in parse_cards("4D 2H 3H 4H QD"):
        round.play(card)
    assert round.is_over
    assert round.scores() == [0, 13, 0, 3]


@pytest.mark.parametrize("seed", range(20))
def test_missing_hands_are_filled_and_a_seat_that_discarded_stays_void(seed):
    round = round_at("QS 5H 4D 3C 9C", trick="10D 2S", leader=2, seed=seed)
    assert [len(hand) for hand in round.hands] == [5, 5, 4, 4]
    assert all(card.suit != "diamonds" for card in round.hands[3])
    everything = round.view(0).played + [card for hand in round.hands for card in hand]
    assert len(everything) == len(set(everything)) == 52
    play_round(round, [make("random", seed)] * 4)
    assert len(round.tricks) == 5


def test_full_hands_start_at_the_first_trick_with_whoever_holds_the_two_of_clubs():
    round = round_at(["", "", "2C"], size=13, seed=1)
    assert (round.first_trick, round.broken, round.turn, round.legal_cards()) == (True, False, 2, [TWO_OF_CLUBS])


def test_the_first_trick_and_unbroken_hearts_can_be_asked_for():
    assert round_at("5H QS 4D", "2C", 3, first_trick=True).legal_cards() == parse_cards("4D")
    assert round_at("5H 4D", broken=False).legal_cards() == parse_cards("4D")
    assert round_at("5H 4D").legal_cards() == parse_cards("4D 5H")


def test_hearts_stay_broken_and_cards_taken_earlier_count():
    round = round_at(["AC 5H 4D", "2C 2D 3D", "3C 5D 6D", "4C 7D 8D"], taken=["", "QS 2H"])
    for card in parse_cards("AC 2C 3C 4C"):
        round.play(card)
    assert parse_card("5H") in round.legal_cards()
    assert round.scores() == round.view(0).points == [0, 14, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"hands": ["QS", "QS"]}, "Given twice: Q♠"),
        ({"hands": "QS", "trick": "2C 3C 4C 5C"}, "at most 3 cards"),
        ({"hands": "QS", "leader": 4}, "no seat 4"),
        ({"hands": "QS 2H", "size": 1}, "the longest has 2"),
        ({"hands": ["2C"] * 5}, "4 hands, not 5"),
        ({"hands": "QX"}, "not a card"),
        ({"hands": [[12]]}, "12 is not a card"),
        ({"hands": ["3C", "4C", "5C", "6C"], "first_trick": True}, "nobody holds 2♣"),
        ({"hands": "QS", "taken": ["2H"], "size": 13}, "not enough cards"),
        ({"hands": "QS", "direction": "left"}, "before the first trick"),
    ],
)
def test_an_impossible_position_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        round_at(**arguments)
