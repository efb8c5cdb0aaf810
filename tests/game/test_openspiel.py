"""The engine against an independent referee: the same turn, legal cards and scores at every step."""

import itertools
import random
from collections import Counter

import pytest

from hearts import HEARTS, QUEEN_OF_SPADES, SUITS, Card, Round, Rules, house_rules
from hearts.game.ruleset import DEFAULT_OPTIONS
from hearts.rules import card_points, deal, moon_shooter, new_deck

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed.")

DIRECTIONS = ["none", "left", "across", "right"]  # In OpenSpiel's order.
ACTION = {card: 4 * (card.rank - 2) + SUITS.index(card.suit) for card in new_deck()}
PARAMETERS = {
    "passing": "pass_cards",
    "queen_breaks_hearts": "qs_breaks_hearts",
    "must_break_hearts": "must_break_hearts",
    "points_on_first_trick": "no_pts_on_first_trick",
    "any_club_opens": "can_lead_any_club",
    "hearts_instead_of_queen": "can_lead_hearts_instead_of_qs",
    "jack_of_diamonds": "jd_bonus",
    "no_trick_bonus": "avoid_all_tricks_bonus",
}


def referee_for(options):
    parameters = {theirs: options[ours] for ours, theirs in PARAMETERS.items()}
    parameters["no_pts_on_first_trick"] = not options["points_on_first_trick"]
    return pyspiel.load_game("hearts", parameters)


def queen_and_hearts_first(card):
    """Twelve of a hand: the queen and eleven hearts. The ace of clubs then wins its holder the lead."""
    return not (card in (QUEEN_OF_SPADES, Card(14, "clubs")) or card.suit == HEARTS and card.rank < 13)


# A shuffled deck is sorted by one of these before it is cut into four hands.
STACKS = {
    "shuffled": lambda card: 0,
    "one suit a hand": lambda card: card.suit,
    "nothing but points": lambda card: card_points(card) == 0,
    "queen and hearts": queen_and_hearts_first,
    "all the high cards": lambda card: card.rank,
}


def play_both(rules, referee, stack, number, chance, seen):
    deck = chance.sample(new_deck(), 52)
    hands = chance.sample(deal(sorted(deck, key=STACKS[stack])), 4)
    round, state = Round(hands, rules.pass_direction(number), rules), referee.new_initial_state()
    if not state.history():
        state.apply_action(DIRECTIONS.index(round.direction))
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(ACTION[card])
    for seat in round.still_to_pass():
        assert state.current_player() == seat
        chosen = chance.sample(hands[seat], 3)
        round.pass_cards(seat, chosen)
        for card in chosen:
            state.apply_action(ACTION[card])
    while not round.is_over:
        legal, hand = round.legal_cards(), round.hands[round.turn]
        assert round.turn == state.current_player()
        assert sorted(ACTION[card] for card in legal) == sorted(state.legal_actions()), round.view(round.turn)
        if all(map(card_points, hand)):
            seen["only points on the first trick"] += round.first_trick
            if not round.trick and not round.broken:
                seen["queen and hearts to lead" if QUEEN_OF_SPADES in hand else "only hearts to lead"] += 1
        card = chance.choice(legal)
        round.play(card)
        state.apply_action(ACTION[card])
    assert state.is_terminal()
    assert round.scores() == [26 - reward for reward in state.returns()]
    seen[round.direction] += 1
    seen["no trick" if moon_shooter(round.taken) is None else "moon"] += not all(round.taken)


RARE = ["only points on the first trick", "queen and hearts to lead", "only hearts to lead", "moon", "no trick"]


def test_every_option_of_the_referee_is_covered():
    assert set(pyspiel.load_game("hearts").get_parameters()) == set(PARAMETERS.values())


def test_the_required_rules_agree():
    rules, referee, chance, seen = Rules(), referee_for(DEFAULT_OPTIONS), random.Random(1), Counter()
    for stack in STACKS:
        for number in range(1, 1001 if stack == "shuffled" else 401):
            play_both(rules, referee, stack, number, chance, seen)
    assert all(seen[situation] >= 20 for situation in [*RARE, *DIRECTIONS]), seen


@pytest.mark.parametrize("rounds_a_stack", [2, pytest.param(24, marks=pytest.mark.slow)])
def test_every_mix_of_options_agrees(rounds_a_stack):
    chance, seen = random.Random(rounds_a_stack), Counter()
    for values in itertools.product([False, True], repeat=len(PARAMETERS)):
        options = dict(chance.sample(list(zip(PARAMETERS, values, strict=True)), len(values)))  # Stacked in any order.
        rules, referee = house_rules(**options), referee_for(options)
        for stack in STACKS:
            # Round 4 has no pass, so the stacked hands reach the table as they are.
            for number in range(4, 4 + rounds_a_stack - 1):
                play_both(rules, referee, stack, number, chance, seen)
            play_both(rules, referee, stack, chance.randint(1, 3), chance, seen)
    assert all(seen[situation] >= 20 for situation in [*RARE, *DIRECTIONS]), seen


@pytest.mark.parametrize("option", [option for option in PARAMETERS if option != "passing"])
def test_these_deals_would_reveal_an_option_that_did_nothing(option):
    referee, chance = referee_for({**DEFAULT_OPTIONS, option: not DEFAULT_OPTIONS[option]}), random.Random(0)
    with pytest.raises(AssertionError):
        for stack in list(STACKS) * 20:
            play_both(Rules(), referee, stack, 4, chance, Counter())
