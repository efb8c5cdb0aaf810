"""Going back over a round: what each of a seat's choices cost, judged only on what that seat could see."""

from statistics import fmean, stdev
from typing import TYPE_CHECKING, NamedTuple

from hearts._support.locales import _
from hearts.bots import causes, reasons
from hearts.bots.careful import danger
from hearts.bots.reasons import Move, Outlook
from hearts.cards import Card
from hearts.game import Round, Rules, View
from hearts.rules import card_points

if TYPE_CHECKING:
    from hearts.bots.outlooks import Reviewer

PLAYOUTS = 7_500  # To find the best move. With those that then measure it, about what the expert spends on a card.
# A cost counts if it is at least this many points, and this many times its standard error.
LEAST_COST, LEAST_ERRORS = 0.5, 3
# The table shows a finding from this cost if its cause is known. A blunder is shown even if it is not.
WORTH_SHOWING, BLUNDER = 1, 6
SURE = 0.95  # A moon that works in this share of the deals is no gamble.
LONG_SHOT = 0.25  # Under this share, a move that also dodges better is advised for that.


class Choice(NamedTuple):
    """What a seat saw, and the card that it played or the three that it passed."""

    view: View
    played: Move

    @property
    def trick(self) -> int:
        """From 1; the pass is 0."""
        return 0 if self.view.leader is None else len(self.view.tricks) + 1


class Finding(NamedTuple):
    """`cost` is the points that `better` saves on average. If nothing is clearly better, it is what was played."""

    choice: Choice
    better: Move
    cost: float
    why: str
    safe: Move = ()  # If `better` is a plan to shoot the moon, the best move for a player who will not try.
    is_gamble: bool = False  # The card took the queen, and is sound only as such a plan.
    has_cause: bool = False  # `why` tells what the card does, besides the figures.

    @property
    def is_worth_showing(self) -> bool:
        return self.cost >= (WORTH_SHOWING if self.has_cause else BLUNDER) or self.is_gamble


class Hint(NamedTuple):
    best: Move
    expected: dict[Card, float]  # The points after each legal card. It is empty for a pass.
    why: str


def choices(round: Round, seat: int, rules: Rules) -> list[Choice]:
    """The moves at which the seat could have done something else, in order."""
    end = round.view(seat)._replace(rules=rules, legal=[])
    found = []
    if end.passed:
        before = end._replace(trick=[], leader=None, first_trick=True, broken=False, tricks=(), passed=(), received=())
        found.append(Choice(before._replace(hand=list(round.dealt[seat])), end.passed))
    tricks = [(trick.leader, list(trick.cards)) for trick in end.tricks] + [(end.leader or 0, end.trick)]
    hand = sorted([*end.hand, *(card for leader, cards in tricks for card in cards[(seat - leader) % 4 :][:1])])
    for number, (leader, cards) in enumerate(tricks):
        place = (seat - leader) % 4
        if place >= len(cards):
            break
        card, first_trick = cards[place], number == 0 and not end.gone
        view = end._replace(hand=hand, trick=cards[:place], leader=leader, tricks=end.tricks[:number])
        broken = round.broken_before or bool(rules.hearts_broken(view.played[len(end.gone) :]))
        allowed = rules.legal_cards(hand[:], cards[:place], first_trick, broken)
        legal = [other for other in hand if other in allowed or other == card]  # A wrong rule may have let it by.
        if len(legal) > 1:
            found.append(Choice(view._replace(legal=legal, first_trick=first_trick, broken=broken), (card,)))
        hand = [other for other in hand if other != card]
    return found


def reviewer(seed: int = 0) -> "Reviewer":
    from hearts.bots.outlooks import Reviewer  # Only now, because it loads NumPy.

    return Reviewer(seed, PLAYOUTS)


def judge(choice: Choice, expert: "Reviewer") -> Finding:
    """Set the expert's move against the one that was made."""
    return weigh(choice, expert.best_move(choice.view), expert)


def weigh(choice: Choice, best: Move, expert: "Reviewer") -> Finding:
    """What was lost by not making this move, and why."""
    view, played = choice
    moves = [played] if expert.are_alike(view, played, best) else [played, best]
    nothing_better = Finding(choice, played, 0.0, _("The expert finds nothing clearly better."))
    if moves == [played] and not _may_shoot(view):
        return nothing_better
    measured = expert.measure(view, moves)
    made, advised = measured[0], measured[-1]
    cost = _clear_gap(made.best, advised.best)
    chosen = advised.best if cost else made.best
    # Like is compared with like: both moves are followed by dodging, or both by a try for the moon.
    rival = made.dodging if chosen is advised.dodging else made.shooting
    if chosen.is_moon_plan:
        safe = _safest(view, [chosen.move, played], expert)
        plan, beside = reasons.moon_plan(chosen, rival if cost else None), reasons.safe_beside(chosen, safe)
        cause = causes.of_moon(view, chosen, rival) if cost else ""
        why = _joined(plan, cause, beside)
        if cost and 26 * (chosen.moon - rival.moon) < cost / 2:  # The moon is a side issue.
            good, bad = advised.dodging, made.dodging
            is_better_anyway = chosen.moon < LONG_SHOT and _clear_gap(bad, good) and causes.of_gap(view, good, bad)
            if rival is bad or is_better_anyway:
                cause = causes.of_gap(view, good, bad)
                why = _joined(cause, reasons.stakes(view, good, bad), reasons.moon_aside(chosen, safe))
            else:
                why = _joined(plan, reasons.price_of_failing(chosen, rival) or cause, beside)
        is_gamble = not cost and chosen.moon < SURE and chosen.queen_now > 0.5 > max(safe.queen_now, safe.moon)
        if is_gamble:
            why = _joined(plan, _("To take the queen pays only if you take every heart too."), beside)
        return Finding(choice, chosen.move, cost, why, safe.move, is_gamble, bool(cause))
    if not cost:
        return nothing_better
    worse = made.dodging if made.best.is_moon_plan else made.best
    cause = causes.of_gap(view, chosen, worse)
    why = _joined(cause, reasons.stakes(view, chosen, worse), reasons.other_plan(made.best))
    return Finding(choice, best, cost, why, has_cause=bool(cause))


def hint(view: View, expert: "Reviewer") -> Hint:
    """The expert's move. Its reason sets it against the next move that is clearly worse, or else against the worst."""
    if view.leader is None:
        expected, best = {}, expert.best_move(view)
        kept = sorted((card for card in view.hand if card not in best), key=danger)
        rivals = [tuple(kept[-3:]), tuple(kept[:3])]
    else:
        expected = expert.explain(view)
        first = next(iter(expected))
        worse: list[Move] = [(card,) for card in expected if expected[card] >= expected[first] + LEAST_COST]
        best, rivals = (first,), worse[:1] + worse[1:][-1:]
    if len(view.legal) == 1:
        return Hint(best, expected, _("It is the only card that you may play."))
    for rival in rivals:
        if (finding := weigh(Choice(view, rival), best, expert)).cost:
            return Hint(best, expected, finding.why)
    finding = weigh(Choice(view, best), best, expert)  # It may still be a plan to shoot the moon.
    return Hint(best, expected, finding.why if finding.safe else _("The expert finds no other choice clearly worse."))


def _joined(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def _may_shoot(view: View) -> bool:
    return not any(card_points(card) for seat, cards in enumerate(view.taken) if seat != view.seat for card in cards)


def _clear_gap(worse: Outlook, better: Outlook) -> float:
    """The points between two moves, on average; or 0 if that is little, or could be luck."""
    gaps = [one - other for one, other in zip(worse.scores, better.scores, strict=True)]
    gap, error = fmean(gaps), stdev(gaps) / len(gaps) ** 0.5
    return gap if gap >= max(LEAST_COST, LEAST_ERRORS * error) else 0.0


def _safest(view: View, named: list[Move], expert: "Reviewer") -> Outlook:
    """Among cards that are worth the same, it is the one that the sentence has already named."""
    safest = expert.safest_move(view)
    safest = next((move for move in named if expert.are_alike(view, move, safest)), safest)
    return expert.measure(view, [safest])[0].dodging
