"""What is at stake between two moves, in sentences. Every figure in them was counted in the playouts."""

from statistics import fmean
from typing import NamedTuple

from hearts._support.locales import _, ngettext
from hearts.card_text import card_label
from hearts.cards import Card, by_suit
from hearts.game import View

Move = tuple[Card, ...]  # One card to play, or three to pass.
MOON_PLAN = 0.05  # A move that shoots the moon in this share of the deals counts on it.
WORTH_SAYING = 0.3  # A cause is named if it makes this share of the gap between two moves.
SLIGHT = 0.7  # Under this many points, a second figure could be luck.


class Fate(NamedTuple):
    """What becomes of one card of the hand."""

    harm: float  # The points in the trick that it wins, on average,
    stuck: float  # and the part of them that it wins when it is led in a later trick.
    wins: float  # The share of the deals in which it wins a trick,
    harmful: float  # in which it wins any points,
    catches: float  # in which it wins the queen,
    gives: float  # in which it goes to another seat in a trick with points,
    exits: float  # and in which, later, it is led and loses,
    ducks: float  # follows suit and loses,
    discarded: float  # or is discarded.


class Outlook(NamedTuple):
    """What follows a move, over many deals of the unseen cards. Cards that were taken before it are left out."""

    move: Move
    scores: list[int]  # The seat's score for the round, deal by deal.
    moon: float  # The share of the deals in which the seat shoots the moon,
    their_moon: float  # in which another seat does,
    queen: float  # in which it takes the queen of spades,
    jack: float  # the jack of diamonds,
    wins: float  # this trick,
    queen_now: float  # and this trick with the queen in it.
    hearts: float  # The hearts that it takes, on average.
    fate: dict[Card, Fate]
    ends_moons: float  # The share in which two seats have points after this trick.

    @property
    def points(self) -> float:
        return fmean(self.scores)

    @property
    def is_moon_plan(self) -> bool:
        return self.moon >= MOON_PLAN

    @property
    def name(self) -> str:
        cards = card_label(*by_suit(self.move))
        return (_("the {card}") if len(self.move) == 1 else _("the pass {card}")).format(card=cards)


def moon_aside(plan: Outlook, safe: Outlook) -> str:
    if plan.moon >= 0.5:
        return f"{moon_plan(plan)} {safe_beside(plan, safe)}".strip()
    words = _("With {one} you may even shoot the moon: it happens in {deals}.")
    return words.format(one=plan.name, deals=deals(plan.moon))


def price_of_failing(good: Outlook, bad: Outlook) -> str:
    """A moon scores 0, so all the points come from the deals in which it fails."""
    if max(good.moon, bad.moon) == 1 or min(good.scores + bad.scores) < 0:  # A house rule's bonus would count too.
        return ""
    less, more = (outlook.points / (1 - outlook.moon) for outlook in (good, bad))
    words = _("When it fails, it costs less: you take {points} with {one}, and {count} with {other}.")
    words = words.format(one=good.name, other=bad.name, points=decimal_points(less), count=decimal(more))
    return words if more - less >= SLIGHT else ""


def moon_plan(plan: Outlook, other: Outlook | None = None) -> str:
    if other:
        words = _("With {one} the plan is to shoot the moon: it works in {deals}; with {other}, in {count}.")
        return compared(words, plan, other, plan.moon, other.moon)
    words = _("With {one} the plan is to shoot the moon: it works in {deals}.")
    return words.format(one=plan.name, deals=deals(plan.moon))


def other_plan(plan: Outlook) -> str:
    words = _("All this is for avoiding points. A try for the moon with {one} works in {deals}.")
    return words.format(one=plan.name, deals=deals(plan.moon)) if plan.moon >= 2 * MOON_PLAN else ""


def safe_beside(plan: Outlook, safe: Outlook) -> str:
    if plan.moon == 1:
        return ""
    if safe.queen_now > 0.5:
        return _("Whatever you play, you are likely to take the queen in this trick.")
    if safe.move == plan.move:
        return _("If you do not try for the moon, {safe} is also the safest.").format(safe=safe.name)
    return _("If you do not try for the moon, the safest is {safe}.").format(safe=safe.name)


def gaps(view: View, good: Outlook, bad: Outlook) -> dict[str, float]:
    """The points that the better move saves on each count."""
    moons = bad.their_moon - good.their_moon
    return {
        "queen": 13 * (bad.queen - good.queen),
        "hearts": bad.hearts - good.hearts,
        "their_moon": 26 * moons if moons >= MOON_PLAN else 0,  # "7 deals of 100, against 9" would tell nothing.
        "jack": 10 * (good.jack - bad.jack) if view.rules.options["jack_of_diamonds"] else 0,
    }


def stakes(view: View, good: Outlook, bad: Outlook) -> str:
    """The figures for what makes most of the gap."""
    queen = _("With {one} you take the queen in {deals}; with {other}, in {count}.")
    moon = _("With {one} another player shoots the moon in {deals}; with {other}, in {count}.")
    jack = _("With {one} you take the jack of diamonds in {deals}; with {other}, in {count}.")
    hearts = _("On average you go on to take {hearts} with {one}, and {count} with {other}.")
    figures = {
        "queen": compared(queen, good, bad, good.queen, bad.queen),
        "hearts": hearts.format(one=good.name, other=bad.name, hearts=_hearts(good.hearts), count=decimal(bad.hearts)),
        "their_moon": compared(moon, good, bad, good.their_moon, bad.their_moon),
        "jack": compared(jack, good, bad, good.jack, bad.jack),
    }
    saved = gaps(view, good, bad)
    first, *others = sorted(saved, key=lambda count: -saved[count])
    most_first = [first, *(count for count in others if saved[count] >= SLIGHT)]
    named = [figures[count] for count in most_first if saved[count] >= enough(good, bad)]
    if not named:  # It is a little of everything, or a house rule's bonus.
        words = _("With {one} you can expect {points}; with {other}, {count}.")
        named = [
            words.format(one=good.name, other=bad.name, points=decimal_points(good.points), count=decimal(bad.points))
        ]
    if good.queen_now > 0.5:  # Advice that looks foolish must own up to its price.
        if bad.queen > 0.5:
            queen = _("The queen is hard to avoid: with {one} you take her in {deals}; with {other}, in {count}.")
        named = [compared(queen, good, bad, good.queen, bad.queen), *(it for it in named if it != figures["queen"])]
    return " ".join(named[:2])


def enough(good: Outlook, bad: Outlook) -> float:
    return WORTH_SAYING * (bad.points - good.points)


def compared(words: str, one: Outlook, other: Outlook, share: float, other_share: float, **more: str) -> str:
    return words.format(one=one.name, other=other.name, deals=deals(share), count=_of_100(other_share), **more)


def _of_100(share: float) -> int:
    """0 and 100 are kept for never and always."""
    return min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)


def deals(share: float) -> str:
    return ngettext("{count} deal of 100", "{count} deals of 100", _of_100(share)).format(count=_of_100(share))


def _hearts(number: float) -> str:
    return ngettext("{count} heart", "{count} hearts", _plural(number)).format(count=decimal(number))


def decimal_points(number: float) -> str:
    return ngettext("{count} point", "{count} points", _plural(number)).format(count=decimal(number))


def decimal(number: float) -> str:
    whole, tenths = f"{number:z.1f}".split(".")
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths)


def _plural(number: float) -> int:
    """In English, 1.5 is plural; in French it is not."""
    return 0 if round(number, 1) < 2 else 2
