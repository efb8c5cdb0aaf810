"""The random and careful bots, choosing for many rounds at once."""

from collections.abc import Callable, Sequence

import numpy as np

from hearts.batch.bits import QUEEN_BIT, Array, either, favourite, highest, lowest, pick
from hearts.batch.engine import Turn
from hearts.cards import HEARTS, QUEEN, SPADES, SUITS, Card

Policy = Callable[[Turn], Array]


def _danger(card: Card) -> tuple[bool, bool, int, bool]:
    """The order of `hearts.bots.careful.danger`."""
    return card == (QUEEN, SPADES), card.suit == SPADES and card.rank > QUEEN, card.rank, card.suit == HEARTS


# Between cards of equal danger, these choose as `min`, `max` and `sorted` do in the readable bot.
safest = favourite(lambda card: ([-part for part in _danger(card)], -SUITS.index(card.suit)))
riskiest = favourite(lambda card: (_danger(card), -SUITS.index(card.suit)))
_first_to_pass = favourite(lambda card: (_danger(card), SUITS.index(card.suit)))


def careful_pass(hand: Array) -> Array:
    kept = hand
    for _ in range(3):
        kept = kept ^ _first_to_pass(kept)
    return hand ^ kept


def careful_card(turn: Turn) -> Array:
    legal = turn.legal
    if turn.place == 0:
        return safest(legal)
    losing = riskiest(legal & (~turn.led | turn.best - 1))
    winning = either(legal & ~QUEEN_BIT, legal)
    return either(losing, highest(winning) if turn.place == 3 else lowest(winning))


def random_pass(hand: Array, luck: Array) -> Array:
    """`luck` has three rows, one for each card."""
    kept = hand
    for row in luck:
        kept = kept ^ pick(kept, row)
    return hand ^ kept


def choose(turn: Turn, policies: Sequence[Policy], which: Array) -> Array:
    """In each round, the card of the policy whose number is in `which`."""
    cards = np.empty_like(turn.legal)
    for number, policy in enumerate(policies):
        rounds = np.flatnonzero(which == number)
        if len(rounds):
            cards[rounds] = policy(turn.only(rounds))
    return cards
