import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from hearts import QUEEN_OF_SPADES, Round, Rules, house_rules, parse_card, parse_cards
from hearts.batch.bits import pack, unpack
from hearts.bots import make, play_round
from hearts.bots.expert import ExpertBot, clues
from hearts.bots.expert.imagine import imagine
from hearts.cards import CLUBS, KING
from hearts.game.positions import round_at
from hearts.rules import card_points, deal, new_deck, pass_target, round_scores

SEEDS = (1, 2, 3)
HEARTS_BUT = "2♥ 3♥ 6♥ 7♥ 8♥ 9♥ 10♥ J♥ Q♥ A♥"


def dealt(seed, direction="none", rules=Rules()):
    return Round(deal(random.Random(seed).sample(new_deck(), 52)), direction, rules)


def after(moves, seed, direction="left", rules=Rules(), bot="random"):
    round, player = dealt(seed, direction, rules), make(bot, seed)
    for seat in round.still_to_pass():
        round.pass_cards(seat, player.choose_pass(round.view(seat)))
    for _ in range(moves):
        round.play(player.choose_card(round.view(round.turn)))
    return round


def replayed(*tricks):
    """A whole round, from its tricks in the order played: each hand is the cards that the seat plays.

    Play stops at the "|"; the cards after it only complete the hands.
    """
    hands, leader = [[], [], [], []], 0
    for trick in tricks:
        cards = parse_cards(trick.replace("|", ""))
        for place, card in enumerate(cards):
            hands[(leader + place) % 4].append(card)
        leader = Rules().trick_winner(cards, leader)
    round = Round(hands)
    for card in parse_cards(" ".join(tricks).split("|")[0]):
        round.play(card)
    return round


def choices(round):
    return {repr(make("expert", seed).choose_card(round.view(round.turn))) for seed in SEEDS}


def worlds(view, number=300):
    return imagine(view, clues.read(view), number, np.random.default_rng(0))


# The blunders that players report in bots.


def test_it_does_not_take_the_queen():
    round = replayed(
        *("2♣ 3♣ 4♣ A♣", "2♦ 5♦ 6♦ A♦", "5♣ K♣ 6♣ 7♣", "10♦ Q♠ 3♦ | 4♦"),
        *("Q♦ 7♦ 2♥ 8♦", "9♦ 3♥ J♦ K♦"),
        *("4♥ 5♥ 6♥ 7♥", "8♥ 9♥ 10♥ J♥", "Q♥ K♥ A♥ 2♠", "3♠ 4♠ 5♠ 6♠", "7♠ 8♠ 9♠ 10♠", "J♠ K♠ A♠ 8♣"),
        "9♣ 10♣ J♣ Q♣",
    )
    assert choices(round) == {"4♦"}
