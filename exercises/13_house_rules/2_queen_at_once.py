from hearts import QUEEN_OF_SPADES, SPADES, parse_cards
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import follow_suit, legal_cards


def queen_at_once(hand, trick, first_trick, broken):
    allowed = legal_cards(hand, trick, first_trick, broken)
    if trick and trick[0].suit != SPADES and QUEEN_OF_SPADES in allowed:
        return [QUEEN_OF_SPADES]
    return allowed


def cases(chance):
    for hand in ("4♦ Q♠ 5♥", "4♦ Q♠ 3♣", "3♠ Q♠ 5♥", "4♦ K♠ Q♥", "3♠ Q♠ K♠", "Q♠ 5♥"):
        for trick in ("", "7♣", "7♠", "7♦ 8♠", "7♠ 8♦", "7♣ 9♣ 8♠"):
            yield parse_cards(hand), parse_cards(trick), False, True
    yield parse_cards("4♦ Q♠ 5♥ 9♥"), [], False, False
    yield parse_cards("4♦ Q♠ 5♥ 9♥"), parse_cards("7♣"), False, False
    for fill in ("diamonds", "spades"):
        yield situations.full_hand(chance, "Q♠ 4♦", fill), parse_cards("2♣"), True, False
    for view in situations.turns(chance, rounds=4):
        if view.first_trick and QUEEN_OF_SPADES in view.legal:
            continue  # A hand of nothing but points. Players disagree on whether she is forced, so it is not asked.
        if QUEEN_OF_SPADES in view.hand or chance.random() < 0.2:
            yield view.hand, view.trick, view.first_trick, view.broken


def scene(hand, trick, first_trick, broken):
    if first_trick:
        return Text("It is the first trick.", "C'est le premier pli.")
    return Text("It is not the first trick.", "Ce n'est pas le premier pli.")


def only_her(got):
    return list(got) == [QUEEN_OF_SPADES]


exercise = Exercise(
    queen_at_once,
    task=Text(
        "Return the cards that may be played, as legal_cards does. But a player who cannot follow suit, and may "
        "play the queen of spades, must play her.",
        "Renvoie les cartes qu'on peut jouer, comme legal_cards. Mais celui qui ne peut pas fournir, et qui a le "
        "droit de jouer la dame de pique, doit la jouer.",
    ),
    cases=cases,
    result=results.CARDS,
    scene=scene,
    prediction=Prediction(
        Text("which cards may you play?", "quelles cartes peux-tu jouer ?"),
        case=(parse_cards("5♥ 3♠ Q♠"), parse_cards("7♠"), False, True),
        choices=parse_cards("5♥ 3♠ Q♠"),
        because=Text(
            "You can follow suit, so this is no discard and the house rule has nothing to say.",
            "Tu peux fournir : ce n'est pas une défausse, et la règle maison ne s'applique pas.",
        ),
    ),
    hints=[
        Text(
            "Ask `legal_cards` first. Most of the time, its result is yours.",
            "Interroge d'abord `legal_cards`. La plupart du temps, son résultat est aussi le tien.",
        ),
        Text(
            "The queen can be allowed for three reasons: you lead, spades were led, or you cannot follow. "
            "Only the last one forces her.",
            "La dame peut être permise pour trois raisons : tu entames, on demande pique, ou tu ne peux pas fournir. "
            "Seule la dernière oblige à la jouer.",
        ),
        Text(
            "Join three tests with `and`: the trick is started, its first card is not a spade, the queen is allowed.",
            "Relie trois tests par `and` : le pli est commencé, sa première carte n'est pas un pique, "
            "la dame est permise.",
        ),
    ],
)


@exercise.mistake(
    "forced_on_first_trick",
    Text(
        "The usual rules keep the queen off this first trick, and the house rule does not lift that ban. "
        "Is it enough that she is in the hand?",
        "Les règles habituelles interdisent la dame sur ce premier pli, et la règle maison ne lève pas cette "
        "interdiction. Suffit-il qu'elle soit dans la main ?",
    ),
    sign=lambda got, hand, trick, first_trick, broken: first_trick and trick and only_her(got),
)
def looks_in_the_hand(hand, trick, first_trick, broken):
    if trick and QUEEN_OF_SPADES in hand and all(card.suit != trick[0].suit for card in hand):
        return [QUEEN_OF_SPADES]
    return legal_cards(hand, trick, first_trick, broken)


@exercise.mistake(
    "forced_lead",
    Text(
        "You force the leader to play the queen. The house rule is only about discards.",
        "Tu obliges celui qui entame à jouer la dame. La règle maison ne concerne que les défausses.",
    ),
    sign=lambda got, hand, trick, first_trick, broken: not trick and only_her(got),
)
def whenever_allowed(hand, trick, first_trick, broken):
    allowed = legal_cards(hand, trick, first_trick, broken)
    return [QUEEN_OF_SPADES] if QUEEN_OF_SPADES in allowed else allowed


@exercise.mistake(
    "forced_when_following",
    Text(
        "This player can follow suit, so it is not a discard and the usual rule applies. "
        "Which card of the trick gives the suit led?",
        "Ce joueur peut fournir : ce n'est pas une défausse, et la règle habituelle s'applique. "
        "Quelle carte du pli donne la couleur demandée ?",
    ),
    sign=lambda got, hand, trick, first_trick, broken: only_her(got) and trick[0].suit in {card.suit for card in hand},
)
def on_spades_too(hand, trick, first_trick, broken):
    allowed = legal_cards(hand, trick, first_trick, broken)
    return [QUEEN_OF_SPADES] if trick and QUEEN_OF_SPADES in allowed else allowed


@exercise.mistake(
    "never_forced",
    Text(
        "This player cannot follow and may play the queen of spades. She should be the only card left in your result.",
        "Ce joueur ne peut pas fournir et a le droit de jouer la dame de pique. Elle doit rester seule dans ton "
        "résultat.",
    ),
    sign=lambda got, *case: only_her(queen_at_once(*case)),
)
def usual_rule(hand, trick, first_trick, broken):
    return legal_cards(hand, trick, first_trick, broken)


@exercise.mistake(
    "usual_rules_lost",
    Text(
        "The house rule has nothing to say here, so the result must be that of `legal_cards`, with the same arguments.",
        "La règle maison ne s'applique pas ici : renvoie ce que donne `legal_cards`, avec les mêmes arguments.",
    ),
    sign=lambda got, *case: not only_her(got),
)
def whole_hand_otherwise(hand, trick, first_trick, broken):
    if trick and trick[0].suit != SPADES and QUEEN_OF_SPADES in legal_cards(hand, trick, first_trick, broken):
        return [QUEEN_OF_SPADES]
    return list(hand)


@exercise.also_right
def asks_about_the_suit(hand, trick, first_trick, broken):
    allowed = set(legal_cards(hand, trick, first_trick, broken))
    if len(trick) == 0 or follow_suit(hand, trick)[0].suit == trick[0].suit:
        return allowed
    return allowed & {QUEEN_OF_SPADES} or allowed


@exercise.also_right
def by_a_loop(hand, trick, first_trick, broken):
    for card in legal_cards(hand, trick, first_trick, broken):
        if trick != [] and card == QUEEN_OF_SPADES and card.suit != trick[0].suit:
            return (card,)
    return legal_cards(hand, trick, first_trick, broken)
