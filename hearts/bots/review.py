"""Going back over a round: what each of a seat's choices cost, judged only on what that seat could see."""

from typing import TYPE_CHECKING, NamedTuple

from hearts.cards import Card
from hearts.game import Round, Rules, View

if TYPE_CHECKING:
    from hearts.bots.expert import ExpertBot

PLAYOUTS = 7_500  # To find the best move. With those that then measure it, about what the expert spends on a card.
# A cost counts if it is at least this many points, and this many times its standard error.
LEAST_COST, LEAST_ERRORS = 0.5, 3


class Choice(NamedTuple):
    """What a seat saw, and the card that it played or the three that it passed."""

    view: View
    played: tuple[Card, ...]

    @property
    def trick(self) -> int:
        """From 1; the pass is 0."""
        return 0 if self.view.leader is None else len(self.view.tricks) + 1


class Finding(NamedTuple):
    """`cost` is the points that `better` saves on average. If nothing is clearly better, it is what was played."""

    choice: Choice
    better: tuple[Card, ...]
    cost: float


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


def reviewer(seed: int = 0) -> "ExpertBot":
    from hearts.bots.expert import ExpertBot  # Only now, because it loads NumPy.

    return ExpertBot(seed, PLAYOUTS)


def judge(choice: Choice, expert: "ExpertBot") -> Finding:
    """Set the expert's move against the one that was made."""
    view = choice.view
    best = tuple(expert.choose_pass(view)) if view.leader is None else (expert.choose_card(view),)
    cost, error = expert.compare(view, choice.played, best)
    if cost < max(LEAST_COST, LEAST_ERRORS * error):
        return Finding(choice, choice.played, 0.0)
    return Finding(choice, best, cost)
