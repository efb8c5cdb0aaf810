"""All that there is to know about a round at one moment. `Round` moves it on."""

from dataclasses import dataclass, field

from hearts.cards import Card
from hearts.game.view import Trick


@dataclass(eq=False, repr=False)
class RoundState:
    dealt: tuple[tuple[Card, ...], ...]
    hands: list[list[Card]]
    direction: str = "none"
    totals: tuple[int, ...] = (0, 0, 0, 0)  # Of the earlier rounds.
    passes: list[tuple[Card, ...]] = field(default_factory=lambda: [(), (), (), ()])
    received: list[tuple[Card, ...]] = field(default_factory=lambda: [(), (), (), ()])
    leader: int | None = None  # None during the pass.
    trick: list[Card] = field(default_factory=list)
    tricks: tuple[Trick, ...] = ()
    played: list[Card] = field(default_factory=list)
    taken: list[list[Card]] = field(default_factory=lambda: [[], [], [], []])
    first_trick: bool = True
    broken: bool = False
    final_scores: list[int] = field(default_factory=list)
    # What happened before a position that starts in mid-round; see positions.py.
    gone: tuple[Card, ...] = ()
    won_before: tuple[tuple[Card, ...], ...] = ((), (), (), ())
    broken_before: bool = False
