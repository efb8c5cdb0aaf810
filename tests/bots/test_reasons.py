"""A reason tells why the better move is better, the main cause first. The positions arose in seeded rounds."""

import pytest

from hearts import Game, parse_cards
from hearts.bots import make, play_round
from hearts.bots.review import Choice, choices, reviewer, weigh
from hearts.cards import by_suit
from hearts.game.positions import round_at


def reason(view, played, better):
    found = weigh(Choice(view, tuple(parse_cards(played))), tuple(parse_cards(better)), reviewer())
    assert found.cost and found.has_cause
    return found.why


def at(hand, unseen, trick="", taken=("", "", "", "")):
    """Seat 0's view. The seats that have played to the trick hold one card fewer."""
    rest, size, started = unseen.split(), len(hand.split()), len(trick.split())
    hands = [hand, " ".join(rest[:size])] if started < 3 else [hand]
    rest = rest[size:] if started < 3 else rest
    for seat in range(len(hands), 4):
        held = size - (seat >= 4 - started)
        hands, rest = [*hands, " ".join(rest[:held])], rest[held:]
    return round_at(hands, trick, -started % 4, taken=list(taken)).view(0)


class FirstCards:
    def choose_pass(self, view):
        return by_suit(view.hand)[:3]

    def choose_card(self, view):
        return view.legal[0]


class HighCards:
    def choose_pass(self, view):
        return sorted(view.hand)[-3:]

    def choose_card(self, view):
        return max(view.legal)


class LowCards(HighCards):
    def choose_card(self, view):
        return min(view.legal)


def reached(seed, player, trick):
    """A view with its history, from which the expert draws clues."""
    round = Game(seed=seed).round
    play_round(round, [player, *[make("careful")] * 3])
    return next(choice.view for choice in choices(round, 0, round.rules) if choice.trick == trick)


def before_the_pass(hand):
    return Game(seed=0).round.view(0)._replace(hand=parse_cards(hand))


def test_a_card_that_wins_anyway_is_played_while_the_lead_can_be_lost():
    unseen = "8C 9C 10C JC QC KC 2H 4H 6H 7H 8H 9H 10H 6S 7S 10S JS QS KS AS"
    why = reason(at("10D QD AD 5H JH KH 8S", unseen, "3H", ("", "", "AH", "QH")), "5H", "KH")
    assert why.startswith("You will probably win a trick with the K♥ anyway: do it now, and keep the 5♥ to ")


def test_the_way_out_of_the_lead_is_the_card_that_was_spent():
    unseen = "7C 8C 9C JC KC AC 7D JD KD 5H 8H 9H 10H QH KH AH 3S 10S"
    why = reason(at("6D AD JH JS QS KS", unseen, taken=("2H 3H 4H 6H", "", "7H", "")), "6D", "KS")
    assert "keep the 6♦ to lose the lead with" in why and "J♥" not in why


def test_a_void_is_for_the_high_spade_when_the_queen_is_at_stake():
    unseen = "3C 5C 6C 7C 8C 9C 10C 9D 10D QD 7H 8H 9H 10H QH KH QS KS"
    why = reason(at("KC JD AD 5H JH AS", unseen, taken=("2H", "3H 4H 6H AH", "", "")), "5H", "KC")
    assert "discard your A♠" in why


def test_advice_to_keep_the_queen_gives_its_risk():
    view = reached(9235, FirstCards(), trick=10)
    assert "The Q♠ can wait: if you keep her, you take her in " in reason(view, "QS", "AH")


def test_a_card_that_nothing_beats_is_never_said_to_lose_a_trick():
    why = reason(reached(9423, make("random", 9423), trick=10), "6C", "9D")
    assert "play a sure winner" in why and "lose a trick" not in why


def test_a_void_is_for_a_dangerous_card():
    assert "discard your A♥" in reason(reached(9636, HighCards(), trick=3), "JC", "10D")


def test_a_moon_that_is_no_likelier_is_advised_for_what_its_failure_costs():
    view = reached(9828, make("random", 9828), trick=6)
    played, better = parse_cards("QH 7D")
    assert "When it fails, it costs less" in weigh(Choice(view, (played,)), (better,), reviewer()).why


def test_the_two_of_clubs_is_never_kept_to_duck_with():
    why = reason(before_the_pass("2C 4C 6C 8C 10C 10D 3H 8H 10H 2S 5S 7S 9S"), "2C 4C 6C", "10D 8H 10H")
    assert "Keep the 2♣" not in why and "Keep 2♣" not in why


def test_a_card_that_wins_now_is_not_said_to_lose_nor_one_of_two_equals_to_be_a_way_out():
    why = reason(reached(10246, HighCards(), trick=2), "QS", "10S")
    assert "use the 10♠ while it can win a trick" in why
    played, better = parse_cards("10S QS")
    view = reached(10205, FirstCards(), trick=10)
    assert "lose the lead" not in weigh(Choice(view, (played,)), (better,), reviewer()).why


def test_a_spade_that_is_kept_to_be_led_is_not_called_a_guard():
    unseen = "3C 4C 7C 8C 9C 10C QC AC 2D 7D 8D 9D 10D JD QD KD AD 2H 7H 8H 10H 10S JS AS"
    why = reason(at("KC JH QH KH AH 8S QS KS", unseen, taken=("3H 4H 5H 6H", "", "9H", "")), "8S", "AH")
    assert "the 8♠ to lose the lead" in why and "stuck in the lead, and take points with your Q♠" in why


def test_of_two_leads_that_may_win_the_one_that_draws_the_queen_is_told():
    unseen = "QC AC 4D 5D 6D JD QD AD 2S 5S 7S 10S QS KS 2H 4H 6H 7H 8H 9H 10H QH KH AH"
    why = reason(at("5C 10C KC 3H 5H JH JS AS", unseen), "KC", "JS")
    assert why.startswith("A later player with no ♣ can discard the Q♠ on this trick. With the K♣ she comes to you")


def test_a_lead_in_a_suit_that_nobody_holds_is_told_even_if_the_points_come_later():
    view = at("4C 5D QD", "8D 2H 4H 5H 6H 7H 9H JH AS", taken=("QS 3H 8H QH AH", "", "", "10H KH"))
    why = reason(view, "4C", "5D")
    assert why.startswith("Nobody else has any ♣") and "stuck in the lead" in why


def test_a_high_spade_that_can_catch_the_queen_comes_before_a_side_issue():
    view = at("4H QH KH 10S AS", "8C 6D 7D QD AD 8H 9H 10H JH AH 9S QS KS", "5D 4D", ("", "2H", "3H 5H 6H 7H", ""))
    why = reason(view, "4H", "AS")
    assert why.startswith("Be rid of the A♠ now, when it cannot win the trick. Kept, it can catch the Q♠")
    assert "Keep the 4♥ to duck with" in why


def test_a_trick_that_is_won_either_way_takes_the_high_card():
    unseen = "KC 4D 5D 10D JD QD KD 2H 4H 6H 7H 9H JH QH KH 7S 8S QS"
    why = reason(at("AC 5H 8H 10H AH JS AS", unseen, "3S 5S 2S", ("", "3H", "", "")), "JS", "AS")
    assert why.startswith("You take this trick either way, so be rid of the A♠.")


def test_low_spades_are_led_to_force_the_queen_out():
    unseen = "3C 4C 7C 8C 9C 10C JC QC KC 2D 3D 4D 7D 8D 10D JD AD 3H 5H 6H 8H 9H 10H JH KH AH 3S 5S 6S 10S QS KS AS"
    assert "force her out" in reason(at("5D 6D 9D QD 2H 4H 7H QH 4S 7S 8S", unseen), "QD", "8S")


def test_giving_the_queen_away_comes_before_the_moon_that_it_stops():
    unseen = "3C 7C 9C JC QC 2D 3D 4D 5D 6D 7D 8D 10D JD QD KD 2H 4H 6H 7H 10H JH QH AH 5S 6S 9S 10S"
    view = at("9D AD 5H 8H 9H KH 4S 7S QS KS", unseen, "10C AC", ("", "", "3H", ""))
    assert reason(view, "4S", "QS").startswith("This is a sure chance to give the queen")


def test_a_lead_that_takes_the_queen_is_never_called_the_safest():
    view = at("8C AD 5H 9H QH QS", "9D 10D JD 2H 3H 4H 6H 7H 8H 10H JH AH 3S 6S 7S 8S 9S 10S", taken=("KH", "", "", ""))
    why = reason(view, "5H", "8C")
    assert "the safest is the " in why and "Q♠" not in why


def test_of_two_high_cards_the_reason_says_why_this_one_goes():
    assert "To be rid of the K♦ gains less: your Q♦ would stay" in reason(
        reached(10419, make("careful"), trick=8), "KD", "JS"
    )
    assert "If you keep the A♣ instead" in reason(reached(11109, make("careful"), trick=7), "AC", "KH")


def test_nobody_is_said_to_discard_points_when_none_is_out():
    why = reason(reached(11238, make("random", 11238), trick=11), "8H", "6D")
    assert "costs you its own point" in why and "discard points" not in why


def test_two_spades_with_only_our_own_between_them_are_worth_the_same():
    jack, ace = parse_cards("JS AS")
    assert not weigh(Choice(reached(12715, FirstCards(), trick=4), (jack,)), (ace,), reviewer()).cost


def test_a_high_spade_may_take_a_heart_to_be_safe_from_the_queen():
    assert "it catches the Q♠ now in 0 deals" in reason(reached(12619, make("careful"), trick=3), "2S", "KS")


def test_no_sentence_is_said_twice():
    assert reason(reached(11233, make("random", 11233), trick=9), "AC", "3H").count("you take this trick") == 1


def test_a_high_spade_that_can_catch_the_queen_at_once_is_given_both_risks():
    assert "it catches the Q♠ now in " in reason(reached(11214, make("careful"), trick=4), "10S", "AS")


def test_advice_to_lead_the_queen_says_who_must_take_her():
    assert "Every spade that is still out is higher" in reason(reached(11107, LowCards(), trick=9), "10S", "QS")


def test_a_pass_has_no_cause_if_the_words_would_fit_the_card_that_was_passed():
    view = before_the_pass("2C 7C QC 3D 8D JD 6H 8H QH AH 4S 10S KS")
    found = weigh(Choice(view, tuple(parse_cards("QH KS AH"))), tuple(parse_cards("QC AH KS")), reviewer())
    assert found.cost and not found.has_cause


@pytest.mark.parametrize(
    ("hand", "played", "better", "words"),
    [
        ("JC 2D 4D 6D 9D QD AD 3H 5H 8H 4S JS KS", "JC 2D 4D", "JC AD KS", "Pass K♠: when spades are led"),
        ("2C 3C 5C 7C 9C 10C KC 3D JD 2H 4H QH 4S", "2C 3C 5C", "3D JD QH", "you keep no ♦"),
        ("4C 7C KC 2D 6D 8D QD AD JH AH 3S 5S QS", "AD AH QS", "JH AH QS", "The A♦ can stay: you have 2♦ 6♦ 8♦ to"),
        ("2C 8C JC QC AC QD KD 4H 8H 9H 7S 8S AS", "4H QC AS", "AC KD AS", "Keep the 4♥ to duck with"),
        ("3C 6C 10C JC QC 6D 8D JD KH AH 3S 6S QS", "3C 6C 10C", "JD KH AH", "All this is for avoiding points"),
        ("3C 10C AC 6D 10D JD 3H 4H 5H 6H JH 8S QS", "JH QS AC", "6D JD QS", "you keep a single ♦"),
        ("7C 8C 9C 10C AC 2D 6D 9D JD KD AD 3H KH", "7C 8C 9C", "7C 8C 3H", "Pass 3♥, which could lose a trick"),
    ],
)
def test_a_pass_is_explained_card_by_card(hand, played, better, words):
    assert words in reason(before_the_pass(hand), played, better)
