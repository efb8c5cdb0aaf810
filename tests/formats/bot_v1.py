# Made by lesson.enter_bot, which replaces it. / Créé par lesson.enter_bot, qui le remplace.
from hearts import ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, QUEEN_OF_SPADES, RANKS, SPADES, SUITS, TWO_OF_CLUBS, Card, parse_card, parse_cards


def card_points(card):
    """Return the points of one card: 1 for a heart, 13 for the queen of spades, else 0."""
    if card.suit == HEARTS:
        return 1
    if card.rank == QUEEN and card.suit == SPADES:
        return 13
    return 0


def count_points(cards):
    """Return the points of all these cards together. No card at all is worth 0."""
    total = 0
    for card in cards:
        total = total + card_points(card)
    return total


def danger(card):
    """Return a number of your choice: the higher, the more dangerous the card.
    The queen of spades comes above every card, then the king and the ace of spades.
    Any other card is above the lower ones of its suit.
    """
    if card == QUEEN_OF_SPADES:
        return 100
    if card.suit == SPADES and card.rank > QUEEN:
        return 50
    return card.rank


from hearts.coach import borrow
choose_pass = borrow("choose_pass", danger=danger)


def choose_follow(view):
    """You follow suit: every card of view.legal is of the suit led. Return one of them,
    and do clearly better than chance.
    """
    led = view.trick[0].suit
    best = max([card.rank for card in view.trick if card.suit == led])
    losing = [card for card in view.legal if card.rank < best]
    if losing:
        return max(losing, key=danger)
    return min(view.legal, key=danger)


def cards_out(view, suit):
    """Return the list of the cards of this suit that the other three players still hold."""
    seen = view.hand + view.played
    whole_suit = [Card(rank, suit) for rank in RANKS]
    return [card for card in whole_suit if card not in seen]


def champion(view):
    """It is your turn. Return one card of view.legal, and do better than the careful bot.
    The check plays 3,000 cards, and may take 60 seconds.
    """
    if not view.trick:
        return min(view.legal, key=lambda card: (not cards_out(view, card.suit), danger(card)))
    led = view.trick[0].suit
    if view.legal[0].suit != led:
        return max(view.legal, key=lambda card: (card_points(card), card.rank))
    if led in (CLUBS, DIAMONDS) and count_points(view.trick) == 0:
        if len(view.trick) == 3 or len(cards_out(view, led)) >= 7:
            return max(view.legal)
    return choose_follow(view)


choose_card = champion
