"""What a move has to do with its result. A cause is a fact of the position that the playouts bear out."""

from hearts.bots.causes import moons, passes, plays
from hearts.bots.reasons import Outlook
from hearts.game import View

of_moon = moons.of_moon


def of_gap(view: View, good: Outlook, bad: Outlook) -> str:
    """How the better move saves points. Empty if no cause tells the two moves apart."""
    return passes.explain(view, good, bad) if view.leader is None else plays.explain(view, good, bad)
