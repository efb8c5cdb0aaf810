"""The one way to swap a rule, and the house rules built on it."""

import functools
import pickle
import random

import pytest

from hearts import Card, Game, Rules, house_rules, parse_cards
from hearts.bots import make, play_game
from hearts.game.ruleset import DEFAULT_OPTIONS
from hearts.rules import card_points, count_points, first_trick_cards, round_scores
from hearts.rules import legal_cards as kits_legal_cards

HEARTS = "2♥ 3♥ 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥"
CHANGES = {option: not value for option, value in DEFAULT_OPTIONS.items() if isinstance(value, bool)}


def piles(*texts):
    return [parse_cards(text) for text in texts]


def double_hearts(card):
    return 2 if card.suit == "hearts" else card_points(card)


def play_anything(hand, trick):
    return list(hand)


def legal_cards_in_one_piece(hand, trick, first_trick, broken):
    """Right, as a learner may write it: it calls no smaller rule."""
    if first_trick and not trick:
        return [Card(2, "clubs")]
    if not trick:
        return [card for card in hand if broken or card.suit != "hearts"] or hand
    same_suit = [card for card in hand if card.suit == trick[0].suit]
    harmless = [card for card in hand if card.suit != "hearts" and card != (12, "spades")]
    return same_suit or first_trick and harmless or hand


def points_through_a_helper(cards):
    return sum(map(helper, cards))


def helper(card):
    return card_points(card)


def one_more_each(taken, moon):
    return [score + 1 for score in round_scores(taken, moon)]


def legal_cards_by_another_name(*position):
    return kits_legal_cards(*position)


def history(rules, seed=1):
    game = Game(rules, seed)
    play_game(game, [make("random", seat) for seat in range(4)])
    return [(round.played, round.scores()) for round in game.rounds]


def test_replacing_a_rule_changes_every_rule_that_calls_it_and_nothing_else():
    base = Rules()
    mine = base.replace(card_points=double_hearts, follow_suit=play_anything)
    hand, trick = piles("3♣ 4♦ 5♥", "2♣")
    assert mine.round_scores(piles("5♥ Q♠", "", "6♥", ""), "add") == [15, 0, 2, 0]
    assert mine.legal_cards(hand, trick, False, False) == hand
    assert mine.legal_cards(hand, trick, True, False) == hand[:2]
    assert base.count_points(hand) == Rules().count_points(hand) == count_points(hand) == 1
    assert first_trick_cards(hand, trick) == hand[:1]


def test_a_swapped_rule_and_its_helpers_call_the_rules_in_force():
    mine = Rules().replace(count_points=points_through_a_helper)
    hand = parse_cards("5♥ 6♥")
    assert mine.replace(card_points=double_hearts).count_points(hand) == 4
    assert mine.count_points(hand) == points_through_a_helper(hand) == 2


def test_an_answer_may_call_another_rule_without_importing_it():
    cell = {}
    exec("def is_game_over(totals, target): return len(winners(totals)) == 1", cell)
    assert Rules().replace(is_game_over=cell["is_game_over"]).is_game_over([1, 2, 3, 4], 100) is True


def test_a_variant_may_call_the_rule_it_replaces_which_follows_the_other_swaps():
    mine = Rules().replace(round_scores=one_more_each, legal_cards=legal_cards_by_another_name)
    mine = mine.replace(card_points=double_hearts, follow_suit=play_anything)
    assert mine.round_scores(piles("5♥", "", "", ""), "add") == [3, 1, 1, 1]
    assert mine.legal_cards(*piles("3♣ 4♦", "9♣"), False, False) == parse_cards("3♣ 4♦")


def test_a_wrong_swap_names_the_cause():
    with pytest.raises(ValueError, match="'card_point'.*card_points, new_deck"):
        Rules().replace(card_point=double_hearts)
    with pytest.raises(TypeError, match="card_points must be a function, not 13"):
        Rules().replace(card_points=13)


def test_rules_survive_pickling_still_linked_and_can_still_be_unstacked():
    rules = house_rules(Rules().replace(card_points=double_hearts), target=50, **CHANGES)
    copy = pickle.loads(pickle.dumps(rules))
    assert copy.options == rules.options
    assert history(copy) == history(rules)
    assert repr(house_rules(copy, **DEFAULT_OPTIONS)) == "Rules(card_points=…)"


BASES = pytest.mark.parametrize(
    "base", [Rules(), Rules().replace(legal_cards=legal_cards_in_one_piece)], ids=["kit", "learner"]
)


@BASES
@pytest.mark.parametrize(
    ("option", "hand", "trick", "first_trick", "usual"),
    [
        ("must_break_hearts", "5♥ 4♦", "", False, "4♦"),
        ("hearts_instead_of_queen", "5♥ Q♠", "", False, "Q♠"),
        ("points_on_first_trick", "5♥ Q♠ 4♦", "2♣", True, "4♦"),
        ("any_club_opens", "2♣ 9♣", "", True, "2♣"),
    ],
)
def test_a_house_rule_frees_cards_and_can_be_taken_back(base, option, hand, trick, first_trick, usual):
    position = (*piles(hand, trick), first_trick, False)
    changed = house_rules(base, **{option: CHANGES[option]})
    assert changed.legal_cards(*position) == parse_cards(hand)
    assert house_rules(changed, **DEFAULT_OPTIONS).legal_cards(*position) == parse_cards(usual)
    assert base.legal_cards(*position) == parse_cards(usual)


@BASES
def test_house_rules_switched_on_and_off_in_any_order_play_as_if_chosen_at_once(base):
    chance, rules = random.Random(0), house_rules(base, target=40)
    for seed in range(60):
        option = chance.choice(list(CHANGES))
        rules = house_rules(rules, **{option: not rules.options[option]})
        assert history(rules, seed) == history(house_rules(**rules.options), seed)
    assert house_rules(rules, **DEFAULT_OPTIONS).functions == base.functions


def test_a_house_rule_keeps_the_learners_rules_underneath():
    rules = house_rules(Rules().replace(card_points=double_hearts), jack_of_diamonds=True)
    assert rules.round_scores(piles("J♦ 5♥", "", "", ""), "add") == [-8, 0, 0, 0]
    assert rules.replace(card_points=card_points).round_scores(piles("J♦ 5♥", "", "", ""), "add") == [-9, 0, 0, 0]


def test_replace_swaps_the_whole_function_with_its_house_rule():
    rules = house_rules(jack_of_diamonds=True).replace(round_scores=one_more_each)
    assert rules.round_scores(piles("J♦", "", "", ""), "add") == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("taken", "moon", "scores"),
    [
        pytest.param(["2♣", HEARTS[:27], "Q♠ J♥ Q♥ K♥", "A♥ J♦"], "add", [0, 9, 16, -9], id="16 points are no moon"),
        pytest.param(["", HEARTS[:27], "Q♠ J♥ Q♥ K♥", "A♥ J♦"], "add", [-5, 9, 16, -9], id="no trick"),
        pytest.param([f"{HEARTS} Q♠ J♦", "", "", ""], "add", [-10, 26, 26, 26], id="moon with the jack"),
        pytest.param([f"{HEARTS} Q♠", "J♦", "", ""], "add", [0, 16, 26, 26], id="moon without the jack"),
        pytest.param([f"{HEARTS} Q♠ J♦", "", "", ""], "subtract", [-36, 0, 0, 0], id="subtracted moon"),
    ],
)
def test_bonuses_count_once_and_neither_make_nor_hide_a_moon(taken, moon, scores):
    rules = house_rules(house_rules(jack_of_diamonds=True), no_trick_bonus=True, jack_of_diamonds=True)
    assert rules.round_scores(piles(*taken), moon) == scores
    assert rules.card_points(Card(11, "diamonds")) == 0


def test_the_other_house_rules():
    assert house_rules(queen_breaks_hearts=True).hearts_broken(parse_cards("Q♠")) is True
    assert {house_rules(passing=False).pass_direction(number) for number in range(1, 5)} == {"none"}
    ties = house_rules(play_on_ties=True)
    totals = [[100, 5, 5, 9], [100, 5, 9, 9], [99, 5, 9, 9]]
    assert [ties.is_game_over(each, 100) for each in totals] == [False, True, False]
    assert len(history(house_rules(target=1))) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"jack": True}, "'jack'.*moon, target, .*jack_of_diamonds"),
        ({"moon": "both"}, '\'both\'.*"add", "subtract"'),
        ({"target": 0}, "from 1 up"),
        ({"target": "100"}, "from 1 up"),
        ({"target": True}, "from 1 up"),
        ({"passing": "no"}, "True, False"),
        ({"passing": 1}, "True, False"),
    ],
)
def test_an_unknown_option_or_value_lists_the_valid_ones(options, cause):
    with pytest.raises(ValueError, match=cause):
        house_rules(**options)


def test_an_option_given_without_its_name_is_refused():
    with pytest.raises(TypeError, match="by name"):
        house_rules("subtract")


def with_wraps(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


def without_wraps(function):
    return lambda *arguments: function(*arguments)


def twice(function):
    return with_wraps(without_wraps(function))


@functools.cache
def cached_count(cards):
    return sum(card_points(card) for card in cards)


@with_wraps
def decorated_helper(card):
    return card_points(card)


def points_through_a_decorated_helper(cards):
    return sum(decorated_helper(card) for card in cards)


@pytest.mark.parametrize(
    "counter",
    [
        *(decorate(count_points) for decorate in (with_wraps, without_wraps, twice)),
        with_wraps(points_through_a_helper),
        cached_count,
        points_through_a_decorated_helper,
    ],
)
def test_a_decorated_rule_calls_the_rules_in_force(counter):
    cards = tuple(parse_cards("2H 3H"))
    assert counter(cards) == 2
    assert Rules().replace(count_points=counter, card_points=double_hearts).count_points(cards) == 4
    assert counter(cards) == 2
