"""One round: the pass, thirteen tricks, the scores."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any

from hearts.cards import Card, is_card
from hearts.game.refusals import IllegalMove, check_deal, refuse_card, refuse_pass
from hearts.game.ruleset import Rules
from hearts.game.state import RoundState
from hearts.game.view import Trick, View
from hearts.locales import _

SEATS = (0, 1, 2, 3)
DIRECTIONS = ("left", "right", "across", "none")


class Round(RoundState):
    """A round, played one move at a time.

    Rules are given copies, and are all asked before anything changes: a move that fails leaves no trace.
    """

    def __init__(
        self,
        hands: Iterable[Iterable[Card]],
        direction: str = "none",
        rules: Rules = Rules(),
        totals: Sequence[int] = (0, 0, 0, 0),
    ) -> None:
        dealt = [list(hand) for hand in hands]
        check_deal(dealt)
        if direction not in DIRECTIONS:
            message = _("{direction!r} is not a direction. Choose among: {valid}.")
            raise ValueError(message.format(direction=direction, valid=", ".join(DIRECTIONS)))
        held = [_sorted(hand) for hand in dealt]
        self.rules = rules
        leader = self._opener(held) if direction == "none" else None
        self._start(RoundState(tuple(map(tuple, held)), held, direction, tuple(totals), leader=leader))

    @classmethod
    def from_state(cls, state: RoundState, rules: Rules) -> "Round":
        """A round in mid-play: a saved one, or a position. The state is trusted, and no rule is asked."""
        round = cls.__new__(cls)
        round.rules = rules
        round._start(state)
        return round

    def _start(self, state: RoundState) -> None:
        super().__init__(**vars(state))
        self.is_passing = self.leader is None
        self.is_over = not any(self.hands)
        self.turn = None if self.leader is None or self.is_over else (self.leader + len(self.trick)) % 4

    @property
    def rules(self) -> Rules:
        """The rules in force. They can be changed between two moves."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._rules = rules
        self._legal: list[Card] | None = None

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Choose a seat's pass. The cards change hands once all four have chosen."""
        _check_seat(seat)
        if not self.is_passing:
            raise IllegalMove(_("There is no pass to make now."))
        if seat not in self.still_to_pass():
            raise IllegalMove(_("Seat {seat} has already passed.").format(seat=seat))
        several = isinstance(cards, Iterable) and not isinstance(cards, str) and not is_card(cards)
        hand = self.hands[seat]
        chosen: list[Any] = list(cards) if several else [cards]
        if not chosen or any(card not in hand for card in chosen):
            raise refuse_pass(hand, chosen)
        if not self.rules.is_valid_pass(list(hand), _sorted(chosen)):
            raise refuse_pass(hand, chosen)
        passes = list(self.passes)
        passes[seat] = tuple(_sorted(chosen))
        if all(passes):
            hands = [
                _sorted(hand) for hand in self.rules.exchange(_copies(self.hands), _copies(passes), self.direction)
            ]
            self.leader = self.turn = self._opener(hands)
            self.received = [tuple(card for card in hands[s] if card not in self.dealt[s]) for s in SEATS]
            self.hands = hands
            self.is_passing = False
        self.passes = passes

    def _opener(self, hands: list[list[Card]]) -> int:
        seat: int = self.rules.opening_player(_copies(hands))
        _check_seat(seat)
        return seat

    def still_to_pass(self) -> list[int]:
        """The seats that have not chosen their pass yet."""
        return [seat for seat in SEATS if self.is_passing and not self.passes[seat]]

    def legal_cards(self) -> list[Card]:
        """What the seat whose turn it is may play."""
        if self.turn is None:
            return []
        if self._legal is None:
            hand = self.hands[self.turn]
            allowed = set(self._rules.legal_cards(hand[:], self.trick[:], self.first_trick, self.broken))
            self._legal = [card for card in hand if card in allowed]
        return self._legal[:]

    def play(self, card: Card) -> None:
        """Play a card for the seat whose turn it is."""
        seat, rules = self.turn, self._rules
        if seat is None or self.leader is None:
            raise IllegalMove(_("The round is over.") if self.is_over else _("Everyone must pass cards first."))
        if card not in (self._legal or self.legal_cards()):
            raise refuse_card(self.view(seat), card)
        hand = self.hands[seat]
        place = hand.index(card)
        card = hand[place]
        broken = self.broken_before or bool(rules.hearts_broken([*self.played, card]))
        if len(self.trick) == 3:
            self._finish_trick(self.leader, [*self.trick, card], last=len(hand) == 1)
        else:
            self.trick.append(card)
            self.turn = (seat + 1) % 4
        del hand[place]
        self.played.append(card)
        self.broken = broken
        self._legal = None

    def _finish_trick(self, leader: int, cards: list[Card], last: bool) -> None:
        winner = self._rules.trick_winner(cards[:], leader)
        _check_seat(winner)
        taken = list(self.taken)
        taken[winner] = taken[winner] + cards
        if last:
            self.final_scores = list(self._rules.round_scores(_copies(taken), self._rules.options["moon"]))
        self.taken = taken
        self.tricks += (Trick(leader, tuple(cards), winner),)
        self.trick = []
        self.first_trick = False
        self.is_over = last
        self.leader = winner
        self.turn = None if last else winner

    def scores(self) -> list[int]:
        """Each seat's score once the round is over; until then, the points taken so far."""
        if self.is_over:
            return list(self.final_scores)
        return [self.rules.count_points(list(cards)) for cards in self.taken]

    def copy(self) -> "Round":
        """A round that can be played on without changing this one."""
        twin = copy.copy(self)
        twin.hands, twin.trick, twin.played = _copies(self.hands), self.trick[:], self.played[:]
        return twin

    def view(self, seat: int) -> View:
        """What this seat can know."""
        _check_seat(seat)
        return View(
            seat=seat,
            hand=self.hands[seat][:],
            legal=self.legal_cards() if seat == self.turn else [],
            trick=self.trick[:],
            leader=self.leader,
            first_trick=self.first_trick,
            broken=self.broken,
            tricks=self.tricks,
            direction=self.direction,
            passed=self.passes[seat],
            received=self.received[seat],
            totals=self.totals,
            rules=self._rules,
            gone=self.gone,
            won_before=self.won_before,
        )


def _check_seat(seat: int) -> None:
    if seat not in SEATS or isinstance(seat, float):
        raise IllegalMove(_("There is no seat {seat!r}: seats are 0, 1, 2 and 3.").format(seat=seat))


def _sorted(cards: Iterable[Card]) -> list[Card]:
    """In one order and as the kit's own cards, so that a seed gives the same game whoever wrote the rules."""
    return sorted(card if type(card) is Card else Card(*card) for card in cards)


def _copies(hands: Iterable[Iterable[Card]]) -> list[list[Card]]:
    return [list(hand) for hand in hands]
