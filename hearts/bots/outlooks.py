"""What becomes of a move in the expert's playouts: its points, and also where they come from."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from hearts.bots.batch.bits import BIT, HEART_BITS, PENALTY_BITS, QUEEN_BIT, Array, count, pack, unpack
from hearts.bots.batch.scoring import shot_moon
from hearts.bots.expert.player import CARD_HEATS, PASS_HEATS, ExpertBot
from hearts.bots.expert.playout import NEVER, Playouts
from hearts.bots.reasons import Fate, Move, Outlook
from hearts.cards import DIAMONDS, JACK, QUEEN_OF_SPADES, Card
from hearts.game import View

MEASURING = 0.1  # The worlds in which moves are measured, as a share of the playouts.


class Plans(NamedTuple):
    """One move, followed by the plan that suits it best, by plain dodging, and by a try for the moon if one is open."""

    best: Outlook
    dodging: Outlook
    shooting: Outlook


class Reviewer(ExpertBot):
    """An expert who also tells what it saw."""

    def best_move(self, view: View) -> Move:
        return tuple(self.choose_pass(view)) if view.leader is None else (self.choose_card(view),)

    def safest_move(self, view: View) -> Move:
        """The best move for a player who will not try for the moon, nor count on luck, nor take the queen at once."""
        playouts = Playouts(view, self._scoring(view.rules), self.seed)

        def without_the_moon(moves: Array, plans: Array, worlds: int) -> Array:
            points = _player(playouts)(moves, plans, worlds)
            first, last = (playouts.piles[trick][view.seat].reshape(points.shape) for trick in (0, -1))
            takes_her = (first & QUEEN_BIT != 0).mean(axis=1, keepdims=True) > 0.5
            return np.asarray(points + 26 * shot_moon(last) + 26 * takes_her)

        if view.leader is None:
            moves, heats = [pack(cards) for cards in combinations(view.hand, 3)], list(PASS_HEATS)
        else:
            moves, heats = [BIT[group[0]] for group in self._alike(view)], list(CARD_HEATS)
        return tuple(unpack(moves[self._race(without_the_moon, moves, [NEVER], heats).argmin()]))

    def are_alike(self, view: View, one: Move, other: Move) -> bool:
        if len(one) == 1 and QUEEN_OF_SPADES not in (*one, *other):  # Our own queen does not set two spades apart.
            view = view._replace(legal=[card for card in view.legal if card != QUEEN_OF_SPADES])
        return set(one) == set(other) or any({*one, *other} <= set(group) for group in self._alike(view))

    def measure(self, view: View, moves: Sequence[Move]) -> list[Plans]:
        """All the moves meet the same worlds, and new ones: those in which a move was chosen would flatter it."""
        playouts = Playouts(view, self._scoring(view.rules), self.seed + 1)
        worlds = max(2, int(MEASURING * self.playouts))
        tries = list(product(moves, playouts.plans))
        cards, plans = np.array([(pack(move), plan) for move, plan in tries], np.int64).T
        points = _player(playouts)(cards, plans, worlds)
        piles = np.array(playouts.piles).reshape(-1, 4, len(tries), worlds)
        suits = np.array(playouts.suits).reshape(-1, len(tries), worlds)
        found = [_outlook(view, move, points[n], piles[:, :, n], suits[:, n]) for n, (move, _plan) in enumerate(tries)]
        by_move = [found[start : start + len(playouts.plans)] for start in range(0, len(tries), len(playouts.plans))]
        return [Plans(min(each, key=lambda outlook: outlook.points), each[0], each[-1]) for each in by_move]


def _player(playouts: Playouts) -> Callable[[Array, Array, int], Array]:
    return playouts.after_passes if playouts.view.leader is None else playouts.after_cards


def _outlook(view: View, move: Move, points: Array, piles: Array, suits: Array) -> Outlook:
    """`piles` is what was taken by the end of each trick to come, by each seat, in each world; `suits` were led."""
    shot = shot_moon(piles[-1])
    moon = shot[view.seat]
    # The expert may count a moon as lost to another seat, whatever the playout did. Then we take nothing.
    their_moon = (shot.any(axis=0) | (points == 26)) & ~moon
    before = np.array([[[pack(cards)] * len(points) for cards in view.taken]], np.int64)
    taken = np.diff(piles, axis=0, prepend=before)
    ours = taken[:, view.seat]  # Each trick that we win, or 0.
    lost = taken.sum(axis=1) - ours  # Each trick that another seat wins, or 0.
    tricks = ours * ~(their_moon & (ours & PENALTY_BITS != 0))
    harm = count(tricks & HEART_BITS) + 13 * count(tricks & QUEEN_BIT)
    won = np.bitwise_or.reduce(tricks)
    we_lead, later_suits = ours[:-1] != 0, suits[len(suits) - len(ours) + 1 :]  # In the tricks after this one.

    def fate(card: Card) -> Fate:
        wins, loses = tricks & BIT[card] != 0, lost & BIT[card] != 0
        follows = later_suits & BIT[card] != 0
        by_trick = {
            "harm": harm * wins,
            "stuck": (harm * wins)[1:] * we_lead,
            "wins": wins,
            "harmful": wins & (harm > 0),
            "catches": wins & (tricks & QUEEN_BIT != 0),
            "gives": loses & (lost & PENALTY_BITS != 0),
            "exits": loses[1:] & we_lead,
            "ducks": loses[1:] & follows & ~we_lead,
            "discarded": loses[1:] & ~follows,
        }
        return Fate(**{name: float(values.sum()) / len(points) for name, values in by_trick.items()})

    return Outlook(
        move=move,
        scores=points.tolist(),
        moon=float(moon.mean()),
        their_moon=float(their_moon.mean()),
        queen=float((won & QUEEN_BIT != 0).mean()),
        jack=float((won & BIT[Card(JACK, DIAMONDS)] != 0).mean()),
        hearts=float(count(won & HEART_BITS).mean()),
        wins=float((ours[0] != 0).mean()),
        queen_now=float((ours[0] & QUEEN_BIT != 0).mean()),
        fate={card: fate(card) for card in view.hand if view.leader is not None or card not in move},
        ends_moons=float(((piles[0] & PENALTY_BITS != 0).sum(axis=0) > 1).mean()),
    )
