"""The rules of Hearts, one plain function each. These are the model answers of the exercises.

Seats are 0 to 3 in playing order. A `trick` is the cards played to it so far, in order.
`taken` is, for each seat, the cards it won. No rule changes its arguments.
"""

from hearts.rules.dealing import deal, new_deck
from hearts.rules.legal import first_trick_cards, follow_suit, hearts_broken, lead_cards, legal_cards
from hearts.rules.passing import exchange, is_valid_pass, pass_direction, pass_target
from hearts.rules.scoring import card_points, count_points, is_game_over, moon_shooter, round_scores, winners
from hearts.rules.tricks import opening_player, trick_winner

# In the order of the course: a rule only calls rules that come before it.
__all__ = [
    "card_points",
    "new_deck",
    "deal",
    "count_points",
    "opening_player",
    "trick_winner",
    "follow_suit",
    "first_trick_cards",
    "hearts_broken",
    "lead_cards",
    "legal_cards",
    "pass_direction",
    "pass_target",
    "is_valid_pass",
    "exchange",
    "moon_shooter",
    "round_scores",
    "is_game_over",
    "winners",
]
