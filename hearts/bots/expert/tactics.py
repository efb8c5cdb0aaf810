"""Two quick ways to choose a card in a playout: dodge the points, or grab the tricks."""

import numpy as np

from hearts.batch.bits import PENALTY_BITS, SHIFTS, SUIT_BITS, Array, count, either, highest, lowest
from hearts.batch.engine import Turn
from hearts.batch.policies import careful_card, safest

_SHIFTS = np.array(SHIFTS)[:, None]
dodge = careful_card


def grab(turn: Turn) -> Array:
    legal = turn.legal
    if turn.place == 0:
        mine = legal & np.array(SUIT_BITS)[:, None]
        top = highest(mine)
        out = ~(turn.played | turn.hand) & np.array(SUIT_BITS)[:, None]
        above = count(out & -top).astype(np.int64)
        merit = (100 - 10 * above + count(mine) - np.array([0, 0, 15, 0])[:, None]) * (mine != 0)
        return _best(top, merit)
    winning = legal & turn.led & -turn.best
    take = lowest(winning) if turn.place == 3 else highest(winning)
    return either(take, safest(either(legal & ~PENALTY_BITS, legal)))


def _best(cards, merit):
    return (cards * (merit == merit.max(axis=0))).max(axis=0)
