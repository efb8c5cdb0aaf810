"""Why one pass saves points over another."""

from hearts._support.locales import _
from hearts.bots.careful import danger
from hearts.bots.causes.facts import (
    HIGH,
    LOW,
    NO_CAUSE,
    NOTICEABLE,
    SOMETIMES,
    Cause,
    emptied,
    is_top_spade,
    main_ones,
    only_in,
    saved,
)
from hearts.bots.reasons import Outlook, deals, enough, gaps
from hearts.card_text import card_label
from hearts.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    QUEEN,
    QUEEN_OF_SPADES,
    SPADES,
    SYMBOLS,
    TWO_OF_CLUBS,
    Card,
    by_suit,
)
from hearts.game import View

WIDE_GAP = 3  # Points. From there, the main causes are worth telling even if one card is left unexplained.


def explain(view: View, good: Outlook, bad: Outlook) -> str:
    """Why the advised cards should go, then why those that were passed could stay."""
    go, keep = (_passes_top_spades, _passes_high, _voids, _shortens), (_keeps_low_spades, _keeps_a_stopper)
    at_stake = gaps(view, good, bad)
    if max(at_stake["queen"], at_stake["hearts"]) < enough(good, bad):  # The other causes tell only of our own tricks.
        return " ".join(main_ones([_keeps_a_stopper(view, good, bad)], good, bad))
    told = main_ones([cause(view, good, bad) for cause in go], good, bad)[:2]
    told += main_ones([cause(view, good, bad) for cause in keep], good, bad)
    guard, is_wide = _guards(good, bad), bad.points - good.points >= WIDE_GAP
    if not told and not (guard and is_wide):
        return ""
    if not told and (lesser := _passes_high(view, good, bad)[1]):
        told.append(lesser)
    # A learner who has passed a high card will ask about that one before any other.
    high = [card for card in only_in(bad, good) if is_top_spade(card) or (card.rank > HIGH and card.suit != SPADES)]
    if high and card_label(dearest := max(high, key=danger)) not in " ".join(told):
        if stays := _high_can_stay(dearest, good, bad):
            told.append(stays)
        elif not is_wide:
            return ""
    if len(told) < 4 and (low := guard or _low_can_stay(good, bad)):
        told.append(low)
    return "" if told == [_shortens(view, good, bad)[1]] else " ".join(told)  # Alone, it explains one card of three.


def _voids(view: View, good: Outlook, bad: Outlook) -> Cause:
    suit, _thrown = emptied(view, good, bad)
    if not suit:
        return NO_CAUSE
    words = _("With {one} you keep no {suit}: unless you receive some, you can discard high cards on that suit.")
    if top := [card for card in only_in(bad, good) if is_top_spade(card)]:
        words += " " + _("That gives you a way to be rid of {cards}.").format(cards=card_label(*top))
    both = [card for card in good.fate if card in bad.fate]
    return max(saved(both, good, bad), enough(good, bad)), words.format(one=good.name, suit=SYMBOLS[suit])


def _passes_top_spades(view: View, good: Outlook, bad: Outlook) -> Cause:
    top = [card for card in only_in(good, bad) if is_top_spade(card) and bad.fate[card].catches]
    if not top or bad.queen <= good.queen:
        return NO_CAUSE
    words = _("Pass {cards}: when spades are led, a spade above the Q♠ can catch her, with her 13 points.")
    if QUEEN_OF_SPADES in top:
        words = _("Pass the Q♠: if you keep her, you win a trick with her, and her 13 points, in {deals}.")
    points = max(2 * sum(bad.fate[card].harm for card in top), 0 if QUEEN_OF_SPADES in top else enough(good, bad))
    return points, words.format(cards=card_label(*top), deals=deals(bad.fate[top[0]].catches))


def _passes_high(view: View, good: Outlook, bad: Outlook) -> Cause:
    high = [card for card in only_in(good, bad) if card.rank >= HIGH and not is_top_spade(card)]
    high = [card for card in high if card.rank > JACK or bad.fate[card].harmful >= SOMETIMES]
    high = [card for card in high if card.rank > JACK or all(it.suit != card.suit or it < card for it in good.fate)]
    if all(bad.fate[card].harmful < SOMETIMES for card in high):
        return NO_CAUSE
    worst = max(high, key=lambda card: bad.fate[card].harm)
    words = _("Pass {cards}: high cards win tricks, and if you keep the {card}, it wins one with points in {deals}.")
    words = words.format(cards=card_label(*high), card=card_label(worst), deals=deals(bad.fate[worst].harmful))
    return 2 * sum(bad.fate[card].harm for card in high), words


def _keeps_low_spades(view: View, good: Outlook, bad: Outlook) -> Cause:
    low = [card for card in only_in(bad, good) if card.suit == SPADES and not is_top_spade(card)]
    if not low or any(card.suit == SPADES and not is_top_spade(card) for card in only_in(good, bad)):
        return NO_CAUSE
    words = _("Keep {cards}: when spades are led, you need lower ones to guard a Q♠, K♠ or A♠ that you hold or get.")
    caught = sum(bad.fate[card].catches for card in only_in(good, bad))  # Another cause speaks of these.
    return 13 * (bad.queen - good.queen - caught), words.format(cards=card_label(*low))


def _shortens(view: View, good: Outlook, bad: Outlook) -> Cause:
    """A pass that leaves one card of a suit, where the other leaves more."""
    for last in good.fate if _voids(view, good, bad) == NO_CAUSE else ():
        counts = [sum(card.suit == last.suit for card in outlook.fate) for outlook in (good, bad)]
        both = [card for card in good.fate if card in bad.fate and card.suit != last.suit]
        discards = sum(good.fate[card].discarded - bad.fate[card].discarded for card in both)
        if counts[0] == 1 < counts[1] and last.suit in (CLUBS, DIAMONDS) and discards >= SOMETIMES:
            words = _("With {one} you keep a single {suit}, so you can soon discard high cards on that suit.")
            return enough(good, bad), words.format(one=good.name, suit=SYMBOLS[last.suit])
    return NO_CAUSE


def _keeps_a_stopper(view: View, good: Outlook, bad: Outlook) -> Cause:
    high = [card for card in only_in(bad, good) if card.suit == HEARTS and card.rank > HIGH]
    words = _("Keep {cards}: a high heart can win a trick with points, which stops a moon.")
    if not high or bad.their_moon - good.their_moon < SOMETIMES:
        return NO_CAUSE
    return gaps(view, good, bad)["their_moon"], words.format(cards=card_label(*high))


def _high_can_stay(high: Card, good: Outlook, bad: Outlook) -> str:
    """It does less harm than what goes in its place."""
    lower = [card for card in by_suit(good.fate) if card.suit == high.suit and card.rank < min(high.rank, QUEEN)]
    gone = max((bad.fate[card].harmful for card in only_in(good, bad)), default=0)
    harmful = good.fate[high].harmful
    if len(lower) > 1 and harmful < max(gone - NOTICEABLE, SOMETIMES):
        words = _("The {card} can stay: you have {cards} to play first, and it wins points in {deals}.")
    elif harmful < gone - SOMETIMES and not is_top_spade(high):
        words = _("The {card} is less of a danger: if you keep it, it wins points in {deals}.")
    else:
        return ""
    return words.format(card=card_label(high), cards=card_label(*lower), deals=deals(harmful))


def _guards(good: Outlook, bad: Outlook) -> str:
    for guard in _low_ones(good, bad):
        above = [card for card in good.fate if card in bad.fate and card.suit == guard.suit and card > guard]
        below = [card for card in good.fate if card in bad.fate and card.suit == guard.suit and card < guard]
        if above and saved(above, good, bad) >= enough(good, bad) and len(below) < 2 and max(above).rank > LOW:
            words = _("Keep the {card} to duck with: without it, you win more points with {cards}.")
            return words.format(card=card_label(guard), cards=card_label(*by_suit(above)))
    return ""


def _low_can_stay(good: Outlook, bad: Outlook) -> str:
    low = [card for card in _low_ones(good, bad) if good.fate[card].wins < 0.5]
    passes_low = any(card.rank <= LOW for card in good.move)  # The sentence would then blame both passes.
    words = _("Keep {cards}: low cards let you lose tricks.")
    return words.format(cards=card_label(*low)) if low and not passes_low else ""


def _low_ones(good: Outlook, bad: Outlook) -> list[Card]:
    """Those that were passed. The 2♣ is no use later, and low spades have their own cause."""
    return [card for card in only_in(bad, good) if card.rank <= LOW and card != TWO_OF_CLUBS and card.suit != SPADES]
