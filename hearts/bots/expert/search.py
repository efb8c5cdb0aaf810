"""Choosing a card or a pass by its average result over many playouts."""

import random
from itertools import combinations

import numpy as np

from hearts.batch.bits import BIT, PENALTY_BITS, Array, pack, unpack
from hearts.batch.engine import Batch, exchange
from hearts.batch.policies import careful_pass, random_pass
from hearts.batch.rounds import STEPS
from hearts.batch.scoring import Scoring, shot_moon
from hearts.bots.careful import CarefulBot, danger
from hearts.bots.expert.imagine import imagine
from hearts.bots.expert.playout import CAREFUL, DODGE, NEVER, play_out
from hearts.cards import Card, by_suit
from hearts.game import Rules, View

PLAYOUTS = 8000
DODGERS = 0.3
WATCHFUL = 0.4
PASS_EFFORT = 2


class ExpertBot:
    """`playouts` is its effort for one card. With the same seed, the same view always gets the same answer."""

    def __init__(self, seed: int | None = None, playouts: int = PLAYOUTS) -> None:
        self.seed = random.SystemRandom().randrange(2**32) if seed is None else seed
        self.playouts = playouts
        self._scored: tuple[Rules, Scoring] | None = None

    def choose_pass(self, view: View) -> list[Card]:
        """Try every pass with both plans, then give more and more playouts to fewer and fewer of them."""
        chance = self._chance(view)
        passes = np.array([pack(cards) for cards in combinations(view.hand, 3)]).repeat(2)
        alarms = np.resize([NEVER, 0], len(passes))
        totals = np.zeros(len(passes))
        for survivors in (128, 32, 8, 1):
            worlds = max(1, PASS_EFFORT * self.playouts // len(passes))
            hands = imagine(view, worlds, chance)
            given = careful_pass(hands)
            sloppy = random_pass(hands, chance.integers(2**16, size=(3, 4, worlds), dtype=np.uint16))
            given = np.tile(np.where(chance.random((4, worlds)) < 0.1, sloppy, given), len(passes))
            given[view.seat] = passes.repeat(worlds)
            batch = Batch(exchange(np.tile(hands, len(passes)), given, STEPS.index(view.direction)), view.rules.options)
            totals += self._play_out(view, batch, 52, alarms, chance).sum(axis=1)
            best = totals.argsort(kind="stable")[:survivors]
            passes, alarms, totals = passes[best], alarms[best], totals[best]
        return unpack(passes[0])

    def choose_card(self, view: View) -> Card:
        careful = CarefulBot().choose_card(view)
        if len(self._alike(view)) == 1:
            return careful
        expected = self.explain(view)
        return min(expected, key=lambda card: (expected[card], card != careful, -danger(card)))

    def explain(self, view: View) -> dict[Card, float]:
        """For each legal card, the points that this seat can expect from the whole round if it plays that card."""
        if not view.legal:
            return {}
        chance, groups = self._chance(view), self._alike(view)
        taken = np.array([[pack(cards)] for cards in view.taken])
        plans = [NEVER, 0] if np.count_nonzero(taken & PENALTY_BITS) <= 1 else [NEVER]
        tries = len(groups) * len(plans)
        worlds = max(1, self.playouts // tries)
        hands = imagine(view, worlds, chance)
        leader = (view.seat - len(view.trick)) % 4
        for place, card in enumerate(view.trick):
            hands[(leader + place) % 4] |= BIT[card]
        batch = Batch(np.tile(hands, tries), view.rules.options)
        batch.resume(leader, pack(view.played) & ~pack(view.trick), taken, view.first_trick, view.broken)
        for card in view.trick:
            batch.play(np.full(batch.size, BIT[card]))
        batch.play(np.repeat([BIT[group[0]] for group in groups], len(plans) * worlds))
        cards = 4 * len(view.hand) - len(view.trick) - 1
        points = self._play_out(view, batch, cards, np.resize(plans, tries), chance).mean(axis=1)
        # The plan is chosen on the average, not world by world: we do not know which world is the real one.
        best = points.reshape(len(groups), len(plans)).min(axis=1)
        return {card: float(value) for group, value in zip(groups, best, strict=True) for card in group}

    def _play_out(self, view: View, batch: Batch, cards: int, plans: Array, chance: np.random.Generator) -> Array:
        """Our points, with a row for each try and a column for each world. All tries meet the same luck."""
        tries, worlds = len(plans), batch.size // len(plans)
        styles = np.where(chance.random((4, worlds)) < DODGERS, DODGE, CAREFUL).astype(np.uint8)
        styles[view.seat] = DODGE
        watchful = np.full((4, 1), WATCHFUL)
        points = [len(unpack(pack(c) & PENALTY_BITS)) for c in view.taken]
        if np.count_nonzero(points) == 1:
            watchful[np.argmax(points)] += max(points) / 14
        alarms = np.where(chance.random((4, worlds)) < watchful, chance.integers(4, 20, (4, worlds)), NEVER)
        alarms = np.tile(alarms.astype(np.uint8), tries)
        alarms[view.seat] = plans.repeat(worlds)
        luck = chance.integers(2**16, size=(cards, worlds), dtype=np.uint16)
        play_out(batch, cards, view.seat, np.tile(styles, tries), alarms, np.tile(luck, tries))
        scoring = self._scoring(view.rules)
        # Taking 26 off the shooter opens the same gap as adding 26 to the others, so count it that way.
        shift = shot_moon(batch.taken).any(axis=0) * (-26 if view.rules.options["moon"] == "subtract" else 0)
        return np.asarray(scoring.scores(batch.taken)[view.seat] - shift).reshape(tries, worlds)

    def _alike(self, view: View) -> list[list[Card]]:
        """The legal cards, grouped when they are worth the same and no card that matters lies between them."""
        gone = pack(view.hand) | pack(view.played) & ~pack(view.trick)
        values = self._scoring(view.rules).cards.values()
        groups: list[list[Card]] = []
        for card in by_suit(view.legal):
            low, high = BIT[groups[-1][-1]] if groups else 0, BIT[card]
            if low and not (high - low) & ~gone and all(bool(low & cards) == bool(high & cards) for cards in values):
                groups[-1].append(card)
            else:
                groups.append([card])
        return groups

    def _scoring(self, rules: Rules) -> Scoring:
        if self._scored is None or self._scored[0] is not rules:
            self._scored = rules, Scoring(rules)
        return self._scored[1]

    def _chance(self, view: View) -> np.random.Generator:
        position = f"{self.seed}/{pack(view.hand)}/{pack(view.played)}"
        return np.random.default_rng(random.Random(position).getrandbits(64))
