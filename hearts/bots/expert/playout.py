"""Playing imagined rounds to their end."""

import numpy as np

from hearts.batch.bits import HEART_BITS, PENALTY_BITS, QUEEN_BIT, Array, count, pick
from hearts.batch.engine import Batch
from hearts.batch.policies import careful_card, choose
from hearts.bots.expert.tactics import dodge, grab

POLICIES = (careful_card, dodge, grab)
CAREFUL, DODGE, GRAB = range(3)
NEVER = 27
SLIPS = 0.1


def play_out(batch: Batch, cards: int, seat: int, styles: Array, alarms: Array, luck: Array) -> None:
    """Play that many more cards.

    Each seat plays in its style, but grabs tricks while a moon is still possible and at least its `alarms` points
    have fallen. That shoots the moon if it has those points, and stops it if someone else has.
    """
    for move in range(cards):
        if move == 0 or batch.place == 0:
            fallen = np.bitwise_or.reduce(batch.taken)
            points = count(fallen & HEART_BITS) + np.uint8(13) * count(fallen & QUEEN_BIT)
            moon_possible = (batch.taken & PENALTY_BITS != 0).sum(axis=0, dtype=np.uint8) <= 1
            now = np.maximum(styles, (moon_possible & (points >= alarms)) * np.uint8(GRAB))
        turn = batch.turn()
        if cards - move <= 4:
            batch.play(turn.legal)
            continue
        card = choose(turn, POLICIES, batch.own(now))
        slips = np.flatnonzero((luck[move] & 255 < SLIPS * 256) & (batch.seat != seat))
        card[slips] = pick(turn.legal.take(slips), luck[move].take(slips))
        batch.play(card)
