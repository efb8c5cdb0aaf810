"""The simplest player."""

import random

from hearts.cards import Card
from hearts.game import View


class RandomBot:
    """Plays any card that the rules allow."""

    def __init__(self, seed: int | None = None) -> None:
        self.chance = random.Random(seed)

    def choose_pass(self, view: View) -> list[Card]:
        return self.chance.sample(view.hand, 3)

    def choose_card(self, view: View) -> Card:
        return self.chance.choice(view.legal)
