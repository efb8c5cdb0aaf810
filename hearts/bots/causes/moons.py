"""Why a move helps our own moon, or stops another's."""

from hearts._support.locales import _
from hearts.bots.causes.facts import (
    HIGH,
    OFTEN,
    SOMETIMES,
    only_in,
    unseen,
    unseen_above,
    who_wins,
)
from hearts.bots.reasons import Outlook, compared, deals
from hearts.card_text import card_label
from hearts.cards import HEARTS, QUEEN, QUEEN_OF_SPADES, SYMBOLS
from hearts.game import View
from hearts.rules import card_points


def of_moon(view: View, good: Outlook, bad: Outlook) -> str:
    """How the better move helps our own moon."""
    gain = good.moon - bad.moon
    if gain < SOMETIMES or good.moon < 2 * SOMETIMES:  # A slim gain has many small causes, and teaches little.
        return ""
    if view.leader is None:
        high = card_label(*(card for card in only_in(bad, good) if card.rank >= QUEEN))
        low = card_label(*(card for card in only_in(good, bad) if bad.fate[card].gives >= gain / 2))
        keep = high and _("A moon needs cards that win tricks, so keep {cards}.").format(cards=high)
        give = low and _("Pass {cards}, which could lose a trick with points: a single one ends a moon.").format(
            cards=low
        )
        return f"{give} {keep}".strip()
    (better,), (played,) = good.move, bad.move
    now, kept = good.fate[better], bad.fate[better]
    if bad.fate[played].gives - now.gives >= gain / 2:
        words = _("With {one} another player takes points in this trick in {deals}; with {other}, in {count}.")
        aim = _("A moon needs every point.") if good.wins > 0.5 else _("For a moon, a lost trick must hold no points.")
        return aim + " " + compared(words, bad, good, bad.fate[played].gives, now.gives)
    is_stronger = unseen_above(view, played) == 0 < unseen_above(view, better)
    if is_stronger and good.fate[played].harmful >= bad.fate[played].harmful + SOMETIMES:
        words = _("Save {other} for when points fall: kept, it wins some in {deals}; played now, in {count}.")
        return compared(words, good, bad, good.fate[played].harmful, bad.fate[played].harmful)
    if good.wins == 1 and not unseen_above(view, better) and bad.wins < 1 - SOMETIMES:
        return _("A moon needs every point, so play a sure winner.") + " " + who_wins(good, bad)
    is_discard = bool(view.trick) and better.suit != view.trick[0].suit
    if unseen_above(view, better) and kept.gives - now.gives >= gain / 2 and not is_discard:
        words = _("Played now, it lets another player take some in {deals}; kept for later, in {count}.")
        early = _("A moon needs every point, and {one} is likely to lose a trick: the sooner, the safer.")
        if good.wins > 0.5 and not view.trick:
            early = _("A moon needs every point: lead {one} now, to draw out what can beat it while few points fall.")
        elif good.wins > 0.5:
            early = _("A moon needs every point: use {one} while it can win a trick.")
        why = f"{early.format(one=good.name)} {compared(words, good, bad, now.gives, kept.gives)}"
        return why if unseen_above(view, played) < 2 or good.wins > 0.5 else ""  # Or both cards would fit the words.
    if good.wins >= bad.wins + OFTEN:
        return _("A moon is easier when you have the lead.") + " " + who_wins(good, bad)
    if not view.trick and good.wins < 0.5 and 0 < unseen_above(view, better) == len(unseen(view, better.suit)) < 3:
        words = _("Lead {one} to draw the last {suit} that can beat yours, and keep {other} for later.")
        return words.format(one=good.name, other=bad.name, suit=SYMBOLS[better.suit])
    if not view.trick and not unseen(view, better.suit):
        words = _("Nobody else has any {suit}: {one} keeps the lead, and makes the others discard.")
        return words.format(one=good.name, suit=SYMBOLS[better.suit])
    return ""


def stops_a_moon(view: View, good: Outlook, bad: Outlook) -> str:
    (better,), (played,) = good.move, bad.move
    if good.ends_moons >= bad.ends_moons + SOMETIMES:
        words = _("With {one} a second player gets points in this trick in {deals}, and then no moon is possible.")
        if good.fate[better].harmful > good.ends_moons / 2:
            words = _("With {one} you can take points in this trick yourself, and then no moon is possible.")
            if view.trick and view.trick[0].suit != HEARTS and not any(map(card_points, view.trick)):
                words = _("With {one} you can win this trick: if points are discarded on it, no moon is possible.")
        words = words.format(one=good.name, deals=deals(good.ends_moons))
        return _("One player has all the points so far.") + " " + words
    is_our_highest = played == max(card for card in view.hand if card.suit == played.suit)
    stops = good.fate[played].harmful - bad.fate[played].harmful >= (bad.their_moon - good.their_moon) / 2
    if is_our_highest and stops and played.rank >= HIGH and played != QUEEN_OF_SPADES:
        words = _("Keep {other}, your highest {suit}: it can win a trick with points later, which stops a moon.")
        return words.format(other=bad.name, suit=SYMBOLS[played.suit])
    return ""
