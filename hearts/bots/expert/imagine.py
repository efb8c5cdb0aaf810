"""Imagining the three hidden hands from what one seat has seen."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearts.batch.bits import (
    ALL_BITS,
    BIT,
    CARD,
    HEART_BITS,
    OPENING_BIT,
    PENALTY_BITS,
    QUEEN_BIT,
    SUIT_BITS,
    Array,
    pack,
)
from hearts.batch.engine import Turn
from hearts.batch.policies import careful_card
from hearts.bots.careful import danger
from hearts.cards import SUITS, Card
from hearts.game import View
from hearts.rules import pass_target

CARDS = np.array(list(CARD))
DANGER = np.array([danger(card) for card in BIT])
# Roughly how often a card is passed on: never below a nine, nearly always from an ace up.
OFTEN_PASSED = np.interp(DANGER, [18, 28], [0.0, 0.85])
# How much less likely a seat is to hold a card that a careful player would have chosen, in the same suit or another.
SAME_SUIT, OTHER_SUIT, KEPT_DANGER = 0.1, 0.6, 0.15


class Move(NamedTuple):
    seat: int
    card: Card
    trick: list[Card]  # The cards before it.
    first_trick: bool
    played: int


def imagine(view: View, worlds: int, chance: np.random.Generator) -> Array:
    """Four hands in each of some possible worlds, the likelier ones more often."""
    others = [(view.seat + step) % 4 for step in (1, 2, 3)]
    hidden = CARDS & (pack(view.hand) | pack(view.played)) == 0
    rooms = [max(0, len(view.hand) - (step >= 4 - len(view.trick))) for step in (1, 2, 3)]
    while extra := sum(rooms) - hidden.sum():  # Only a wrong rule makes the hands uneven.
        rooms[rooms.index(max(rooms) if extra > 0 else min(rooms))] -= np.sign(extra)
    weights = likely(view)[others][:, hidden]
    ways = _count_ways(weights * possible(view)[others][:, hidden], rooms)
    if ways[0, rooms[0] + 1, rooms[1] + 1] > 0:
        weights = weights * possible(view)[others][:, hidden]
    else:  # No deal explains the play so far: the rules in force are not what we took them for.
        ways = _count_ways(weights, rooms)
    hands = np.full((4, worlds), pack(view.hand))
    hands[others] = _share(CARDS[hidden], weights, ways, rooms, chance.random((hidden.sum(), worlds)))
    return hands


def possible(view: View) -> Array:
    """For each seat and card, whether the rules leave it possible that the seat holds the card."""
    options = view.rules.options
    may_hold = [ALL_BITS] * 4
    if view.leader is not None and view.passed:
        receiver = pass_target(view.seat, view.direction)
        may_hold = [ALL_BITS if seat == receiver else ALL_BITS & ~pack(view.passed) for seat in range(4)]
    breakers = PENALTY_BITS if options["queen_breaks_hearts"] else HEART_BITS
    for seat, card, trick, first_trick, played in _moves(view):
        if trick and card.suit != trick[0].suit:
            may_hold[seat] &= ~_suit(trick[0])
        if first_trick and BIT[card] & PENALTY_BITS and not options["points_on_first_trick"]:
            may_hold[seat] &= PENALTY_BITS
        if not trick and BIT[card] & HEART_BITS and options["must_break_hearts"] and not view.gone:
            if not played & breakers:
                may_hold[seat] &= PENALTY_BITS if options["hearts_instead_of_queen"] else HEART_BITS
        if first_trick and not trick:
            may_hold = [cards if other == seat else cards & ~OPENING_BIT for other, cards in enumerate(may_hold)]
    return np.asarray(np.array(may_hold)[:, None] & CARDS != 0)


def likely(view: View) -> Array:
    """For each seat and card, a weight up to 1, on the guess that people play with some care."""
    weights = np.ones((4, 52))
    if view.received:
        weights[pass_target(view.seat, view.direction)] *= 1 - OFTEN_PASSED
        giver = next(seat for seat in range(4) if pass_target(seat, view.direction) == view.seat)
        kept = np.where(DANGER > min(map(danger, view.received)), KEPT_DANGER, 1.0)
        weights[giver] *= kept if view.direction == "across" else kept * (1 - OFTEN_PASSED) + OFTEN_PASSED
    moves = list(_moves(view))
    for seat in set(range(4)) - {view.seat}:
        own = [move for move in moves if move.seat == seat]
        guess, surprises = np.ones(52), 0.0
        for number, move in enumerate(own):
            doubt = _doubt(move)
            guess *= doubt
            shown_later = CARDS & pack(later.card for later in own[number + 1 :]) != 0
            surprises += 1 - doubt[shown_later].min(initial=1)
        weights[seat] *= guess ** (1 / (1 + surprises))  # Trust the guess less each time it has proved wrong.
    return np.maximum(weights, 0.01)


def _doubt(move: Move) -> Array:
    """For each card, how unlikely it is that the seat held it and still made this move."""
    card, suit = BIT[move.card], _suit(move.card)
    if move.first_trick:
        return np.ones(52)
    led = _suit(move.trick[0]) if move.trick else 0
    best = max((BIT[other] & led for other in move.trick), default=0)
    rivals = suit if suit == led else ALL_BITS if move.trick or move.played & HEART_BITS else suit | ~HEART_BITS
    pairs = CARDS & rivals | card
    turn = Turn(len(move.trick), False, pairs, pairs, *np.array([[pack(move.trick)], [led], [best], [move.played]]))
    strong = suit | QUEEN_BIT
    return np.where(careful_card(turn) == card, 1.0, np.where(CARDS & strong, SAME_SUIT, OTHER_SUIT))


def _moves(view: View) -> Iterator[Move]:
    tricks = [(trick.leader, list(trick.cards)) for trick in view.tricks] + [(view.leader or 0, view.trick)]
    played = pack(view.gone)
    for leader, cards in tricks:
        first_trick = played == 0
        for place, card in enumerate(cards):
            yield Move((leader + place) % 4, card, cards[:place], first_trick, played)
            played |= BIT[card]


def _suit(card: Card) -> int:
    return SUIT_BITS[SUITS.index(card.suit)]


def _count_ways(weights: Array, rooms: list[int]) -> Array:
    """`ways[i, a + 1, b + 1]` weighs all the deals of cards i and up that give `a` to one seat and `b` to the next."""
    cards = weights.shape[1]
    ways = np.zeros((cards + 1, rooms[0] + 2, rooms[1] + 2))
    ways[cards, 1, 1] = 1
    for card in reversed(range(cards)):
        after, (first, second, third) = ways[card + 1], weights[:, card]
        ways[card, 1:, 1:] = first * after[:-1, 1:] + second * after[1:, :-1] + third * after[1:, 1:]
    return ways


def _share(cards: Array, weights: Array, ways: Array, rooms: list[int], luck: Array) -> Array:
    """Give each card to a seat, in proportion to the ways to finish the deal. So it never meets a dead end."""
    width = ways.shape[2]
    ways = ways.reshape(len(ways), -1)
    state = np.full(luck.shape[1], (rooms[0] + 1) * width + rooms[1] + 1)
    hands = np.zeros((3, luck.shape[1]), np.int64)
    for number, card in enumerate(cards):
        draw = luck[number] * ways[number].take(state)
        first = weights[0, number] * ways[number + 1].take(state - width)
        second = weights[1, number] * ways[number + 1].take(state - 1)
        to_first = draw < first
        to_second = (draw < first + second) & ~to_first
        hands[0] |= card * to_first
        hands[1] |= card * to_second
        state -= width * to_first + to_second
    hands[2] = cards.sum() - hands[0] - hands[1]
    return hands
