"""Why one card saves points over another."""

from hearts._support.locales import _
from hearts.bots.careful import danger
from hearts.bots.causes.facts import (
    ALL,
    MAIN,
    NO_CAUSE,
    NOTICEABLE,
    OFTEN,
    SOMETIMES,
    Cause,
    emptied,
    is_low,
    is_top_spade,
    main_ones,
    saved,
    unseen,
    unseen_above,
    who_wins,
)
from hearts.bots.causes.moons import stops_a_moon
from hearts.bots.reasons import Outlook, compared, deals, enough, gaps
from hearts.card_text import card_label
from hearts.cards import HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, SYMBOLS, Card, by_suit
from hearts.game import View
from hearts.rules import card_points


def explain(view: View, good: Outlook, bad: Outlook) -> str:
    at_stake = gaps(view, good, bad)
    most = max(at_stake, key=at_stake.__getitem__)
    if at_stake[most] < enough(good, bad):  # It is a little of everything.
        return ""
    if most == "their_moon":
        return f"{_this_trick(view, good, bad)[1]} {stops_a_moon(view, good, bad)}".strip()
    if most == "jack":
        return who_wins(good, bad)
    causes = (_this_trick, _sheds_high, _keeps_a_low_card, _voids, _hunts_the_queen, _draws_spades)
    found = [cause(view, good, bad) for cause in causes]
    told = main_ones(found, good, bad)
    if told and bad.move == (QUEEN_OF_SPADES,) and not bad.wins:
        told[1:] = [_("The Q♠ can wait: if you keep her, you take her in {deals}.").format(deals=deals(good.queen))]
    if len(told) > 1 and told[0] == found[0][1]:  # The first has said who takes this trick.
        told[1] = told[1].removeprefix(who_wins(bad, good)).strip()
    return " ".join(told[: 1 if max(found)[0] == ALL else 2])


def _this_trick(view: View, good: Outlook, bad: Outlook) -> Cause:
    """What happens at once comes first. If it makes most of the gap, there is no more to say."""
    if good.move == (QUEEN_OF_SPADES,) and not good.wins:
        words = _("This is a sure chance to give the queen to another player, with her 13 points.")
        if not view.trick and min(unseen(view, SPADES), default=0) > QUEEN:
            words += " " + _("Every spade that is still out is higher, and its holder must follow.")
        return ALL if gaps(view, good, bad)["hearts"] < enough(good, bad) else MAIN, words
    points = bad.fate[bad.move[0]].harm - good.fate[good.move[0]].harm
    is_dead_lead = not view.trick and not unseen(view, bad.move[0].suit) and bool(unseen(view, good.move[0].suit))
    if (points >= enough(good, bad) or is_dead_lead) and (words := _takes_points_now(view, good, bad)):
        return ALL if points >= 2 * enough(good, bad) else MAIN, words
    if good.move != (QUEEN_OF_SPADES,) or good.wins > 0.5 or bad.queen < good.queen + SOMETIMES:
        return NO_CAUSE
    words = _("Played now, your Q♠ falls to a higher spade in {deals}; kept, she is given away in only {count}.")
    kept = 1 - bad.fate[QUEEN_OF_SPADES].catches
    return gaps(view, good, bad)["queen"], compared(words, good, bad, 1 - good.wins, kept)


def _takes_points_now(view: View, good: Outlook, bad: Outlook) -> str:
    (played,) = bad.move
    led = (view.trick or [played])[0].suit
    brings_the_queen = 13 * (bad.queen_now - good.queen_now) >= enough(good, bad)
    if played == QUEEN_OF_SPADES and bad.wins == 1:
        return _("Played now, your Q♠ wins the trick herself, with her 13 points.")
    if played == QUEEN_OF_SPADES:
        return _("Played now, your Q♠ wins the trick herself, with her 13 points, unless a higher spade follows.")
    if not view.trick and not unseen(view, led):
        return _dead_suit(view, good, bad)
    if brings_the_queen and led == SPADES and played.rank > QUEEN and QUEEN_OF_SPADES not in view.trick:
        words = _("A later player can drop the Q♠ under {other}: she comes to you in this trick in {deals}.")
        return words.format(other=bad.name, deals=deals(bad.queen_now))
    if QUEEN_OF_SPADES in view.trick:
        risk = _("The Q♠ is in this trick.")
    elif brings_the_queen and good.queen_now < 0.5:
        risk = _("A later player with no {suit} can discard the Q♠ on this trick.").format(suit=SYMBOLS[led])
        words = _("With {one} she comes to you in this trick in {deals}; with {other}, in {count}.")
        return f"{risk} {compared(words, bad, good, bad.queen_now, good.queen_now)}"
    elif any(map(card_points, view.trick)):
        risk = _("There are points in this trick.")
    elif led == HEARTS:
        risk = _("Each heart in the trick costs its winner a point.")
    elif not _points_are_out(view):
        return ""
    else:
        risk = _("A later player with no {suit} can discard points on this trick.").format(suit=SYMBOLS[led])
    wins = who_wins(bad, good)
    return wins and f"{risk} {wins}"


def _dead_suit(view: View, good: Outlook, bad: Outlook) -> str:
    led = bad.move[0].suit
    if _points_are_out(view):
        words = _("Nobody else has any {suit}: {other} takes this trick, and the others can discard points on it.")
    elif led == HEARTS:
        words = _("Nobody else has any {suit}: {other} takes this trick, and costs you its own point.")
    else:
        words = _("Nobody else has any {suit}: {other} takes this trick, and you must lead again.")
    if good.wins < 0.5:
        words += " " + _("With {one} another player takes the trick, and the lead, in {deals}.")
    elif unseen(view, good.move[0].suit):
        words += " " + _("On {one}, those who have its suit must follow.")
    return words.format(suit=SYMBOLS[led], one=good.name, other=bad.name, deals=deals(1 - good.wins))


def _points_are_out(view: View) -> bool:
    return bool(unseen(view, HEARTS)) or QUEEN in unseen(view, SPADES)


def _sheds_high(view: View, good: Outlook, bad: Outlook) -> Cause:
    """The better card is one that does harm if it stays in the hand, and little now."""
    (better,), (played,) = good.move, bad.move
    now, kept, stuck = good.fate[better], bad.fate[better], sum(_stuck(good, bad).values())
    is_lower = better < played if better.suit == played.suit else is_low(view, better) and kept.harmful < OFTEN
    is_one_of_many = not view.trick and better.suit != played.suit and bool(_equals(view, better))
    if better == QUEEN_OF_SPADES or is_lower or is_one_of_many:
        return NO_CAUSE
    suit = [card for card in view.hand if card.suit == better.suit and card != played]
    comes_first = better.suit == played.suit or (not good.wins and kept.harmful > 0.5)
    points = MAIN if comes_first else max(saved(suit, good, bad), saved([better], good, bad))
    later = _("Kept, it wins a trick with points in {deals}.").format(deals=deals(kept.harmful))
    if is_top_spade(better) and kept.catches > now.catches and bad.queen > good.queen:
        points, later = MAIN, _("Kept, it can catch the Q♠ when spades are led.")
    elif not good.wins and kept.wins >= OFTEN and points < enough(good, bad) <= stuck:
        later = _("Kept, it wins a trick in {deals}, and then you must lead.").format(deals=deals(kept.wins))
        points = MAIN
    elif kept.harmful < now.harmful + NOTICEABLE and not good.wins == bad.wins == 1:
        return NO_CAUSE
    elif kept.harmful < SOMETIMES and (others := [card for card in suit if saved([card], good, bad) > kept.harm]):
        later = _("Otherwise you must play {cards} at a worse time.").format(
            cards=card_label(*by_suit([better, *others]))
        )
    if not good.wins:
        words = _("Be rid of {one} now, when it cannot win the trick.")
    elif good.wins == bad.wins == 1 and better.suit == played.suit:
        words = _("You take this trick either way, so be rid of {one}.")
    elif is_top_spade(better) and bad.queen > good.queen and kept.catches > now.catches and now.harmful:
        words = _("Be rid of {one} while it is safer: it catches the Q♠ now in {deals}, and later in {count}.")
        return MAIN, compared(words, good, bad, now.catches, kept.catches)
    elif view.trick and better.suit == played.suit and bad.wins >= OFTEN and now.harmful < kept.harmful:
        words = _("You may take this trick with either card, so be rid of {one}.")
    elif not now.harmful and (view.first_trick or len(view.trick) == 3):
        words = _("Be rid of {one} now, when it takes no points.")
    elif not now.harmful:
        words = _("Be rid of {one} now, when it is most unlikely to take points.")
    elif now.harmful < min(OFTEN, kept.harmful):
        words = _("Be rid of {one} while it is safer: now it wins a trick with points in {deals}.")
    else:
        return NO_CAUSE
    why = f"{words.format(one=good.name, deals=deals(now.harmful))} {later}"
    is_plain = is_low(view, played) or played.suit == better.suit or is_top_spade(played) != is_top_spade(better)
    if bad.wins or good.wins or is_plain:
        return points, why
    rather = _rather_than(view, good, bad)  # All that could be said of the high card that was thrown, too.
    return (points, f"{why} {rather}") if rather else NO_CAUSE


def _rather_than(view: View, good: Outlook, bad: Outlook) -> str:
    (better,), (played,) = good.move, bad.move
    twins = [card for card in _equals(view, played) if card != QUEEN_OF_SPADES]
    if twins and not _equals(view, better):
        words = _("To be rid of {other} gains less: your {card} would stay, and win the same tricks.")
        return words.format(other=bad.name, card=card_label(twins[0]))
    if good.fate[played].harmful < bad.fate[better].harmful - NOTICEABLE:
        words = _("If you keep {other} instead, it wins a trick with points in only {deals}.")
        return words.format(other=bad.name, deals=deals(good.fate[played].harmful))
    return ""


def _keeps_a_low_card(view: View, good: Outlook, bad: Outlook) -> Cause:
    """The card that was played had a use later: to go under another's lead in place of a higher one, or to be led."""
    (better,), (played,) = good.move, bad.move
    above = [card for card in view.hand if card.suit == played.suit and card > played and card != better]
    above = [card for card in above if is_top_spade(card) or unseen_above(view, card) < unseen_above(view, played)]
    stuck, on_lead, use = _stuck(good, bad), _stays_off_lead(view, good, bad), good.fate[played]
    if use.ducks < SOMETIMES or not above or is_top_spade(played) or (view.trick and bad.wins >= OFTEN):
        return on_lead
    top = [card for card in above if is_top_spade(card) and QUEEN_OF_SPADES not in view.played]
    is_needed = not _equals(view, played) and sum(card.suit == SPADES and card.rank < QUEEN for card in view.hand) < 4
    if top and is_needed and min(points := saved(top, good, bad), gaps(view, good, bad)["queen"]) >= enough(good, bad):
        words = _("Keep {other} to play instead of your {card}: when spades are led, or when you must lead.")
        return points, words.format(other=bad.name, card=card_label(min(top)))
    forced = {card: saved([card], good, bad) - stuck[card] for card in above}
    below = [card for card in view.hand if card.suit == played.suit and card < played]
    can_duck = len(below) < (2 if is_low(view, played) else 1) and unseen_above(view, played) > 0
    if not can_duck or sum(forced.values()) <= max(0, on_lead[0] / 2):
        return on_lead
    words = _("Keep {other} to duck with: without it, you must play higher sooner, and may win with your {card}.")
    if gaps(view, good, bad)["hearts"] < enough(good, bad) and played.suit != SPADES:
        if QUEEN not in unseen(view, SPADES):
            return on_lead
        words += " " + _("The Q♠ can fall on that trick.")
    worst = card_label(max(forced, key=forced.__getitem__))
    return max(sum(forced.values()), saved(above, good, bad)), words.format(other=bad.name, card=worst)


def _stays_off_lead(view: View, good: Outlook, bad: Outlook) -> Cause:
    """Three ways to be stuck in the lead: to take it now, to take it too late, or to spend the card that loses it."""
    (better,), (played,) = good.move, bad.move
    stuck, use = _stuck(good, bad), good.fate[played]
    wins_anyway = min(good.wins, bad.fate[better].wins) > 0.5 and _sheds_high(view, good, bad) == NO_CAUSE
    if better.suit == played.suit and unseen_above(view, better) == unseen_above(view, played):
        return NO_CAUSE  # They win and lose the same tricks.
    if bad.wins >= good.wins + OFTEN:
        words = who_wins(bad, good) + " " + _("It is better to let another player lead the next one.")
    elif wins_anyway and use.exits >= SOMETIMES:
        words = _("You will probably win a trick with {one} anyway: do it now, and keep {other} to lose the lead with.")
    elif wins_anyway and use.ducks >= SOMETIMES and (is_low(view, played) or played.suit == better.suit):
        words = _("You will probably win a trick with {one} anyway: do it now, and keep {other} to duck with.")
    elif use.exits >= SOMETIMES and is_low(view, played) and not is_low(view, better) and not _equals(view, played):
        words = _("Keep {other} to lose the lead with later.")
    else:
        return NO_CAUSE
    told = (better, played) if good.wins else ()
    high = [card for card in stuck if stuck[card] > 0 and not is_low(view, card) and card not in told]
    if gaps(view, good, bad)["queen"] < enough(good, bad):  # The figures would not bear her out.
        high = [card for card in high if card != QUEEN_OF_SPADES]
    worst = max(high or stuck, key=stuck.__getitem__)
    result = _("Otherwise you are more often stuck in the lead, and take points with your {card}.")
    if not high:
        result = _("Otherwise you are more often stuck in the lead.")
    elif worst.suit != SPADES and 13 * (bad.fate[worst].catches - good.fate[worst].catches) >= enough(good, bad):
        result = _("Otherwise you are more often stuck in the lead, and the Q♠ can be discarded on your {card}.")
    return sum(stuck.values()), f"{words} {result}".format(one=good.name, other=bad.name, card=card_label(worst))


def _hunts_the_queen(view: View, good: Outlook, bad: Outlook) -> Cause:
    (better,), (played,) = good.move, bad.move
    is_safe = all(card.rank < QUEEN for card in view.hand if card.suit == SPADES)
    if view.trick or better.suit != SPADES or played.suit == SPADES or not is_safe:
        return NO_CAUSE
    words = _("Lead spades while the Q♠ is out: yours are too low to catch her, and each lead helps to force her out.")
    return 2 * gaps(view, good, bad)["queen"], words


def _draws_spades(view: View, good: Outlook, bad: Outlook) -> Cause:
    """We hold the queen, and lead a higher spade while one round of the suit may be enough to clear it."""
    (better,), out = good.move, unseen(view, SPADES)
    lower = [rank for rank in out if rank < QUEEN]
    is_ours = QUEEN_OF_SPADES in view.hand and QUEEN_OF_SPADES not in (better, *bad.move)
    if view.trick or not is_ours or not is_top_spade(better) or not 0 < len(lower) <= 3:
        return NO_CAUSE
    if gaps(view, good, bad)["queen"] < enough(good, bad):
        return NO_CAUSE
    words = _("Lead {one} to draw out {cards}: while lower spades are out, your Q♠ may have to win a spade trick.")
    return MAIN, words.format(one=good.name, cards=card_label(*(Card(rank, SPADES) for rank in lower)))


def _voids(view: View, good: Outlook, bad: Outlook) -> Cause:
    suit, thrown = emptied(view, good, bad)
    top = [card for card in thrown if is_top_spade(card) and bad.queen > good.queen]
    risky = top or [card for card in thrown if unseen(view, card.suit) and not is_low(view, card)]
    risky = top or [card for card in risky if not _equals(view, card)]  # Its equal would stay, and win as much.
    if not risky or len(view.hand) < 4:  # Later, the suit is seldom led again.
        return NO_CAUSE
    worst = max(risky, key=danger if top else lambda card: (card.suit != SPADES, danger(card)))
    words = _("After {one} you have no {suit} left, so you can discard your {card} when that suit is led.")
    return saved(thrown, good, bad), words.format(one=good.name, suit=SYMBOLS[suit], card=card_label(worst))


def _equals(view: View, card: Card) -> list[Card]:
    """Our other cards of its suit that win and lose the same tricks."""
    same_suit = [other for other in view.hand if other.suit == card.suit and other != card]
    return [other for other in same_suit if unseen_above(view, other) == unseen_above(view, card)]


def _stuck(good: Outlook, bad: Outlook) -> dict[Card, float]:
    """For each card, the points that it no longer wins on our own later leads after the better move."""
    return {card: bad.fate[card].stuck - fate.stuck for card, fate in good.fate.items()}
