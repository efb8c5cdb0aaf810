from hearts import HEARTS, QUEEN_OF_SPADES, TWO_OF_CLUBS, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import card_points, new_deck


def cases(chance):
    # With fewer than four cards each, the thirteen hearts cannot all be in the hands: hearts are broken.
    for text in ("4♦ 5♥", "5♥", "Q♠", "7♣ 4♦"):
        yield parse_cards(text), True
    for text in ("7♣ 4♦ 5♥ K♥", "3♥ 5♥ 9♥ K♥", "3♥ 5♥ 9♥ Q♠", "4♦ 5♥ Q♠ 3♠", "5♥ 9♥ 4♦ K♥", "7♣ J♣ 4♦ 3♠ A♠"):
        yield parse_cards(text), False
        yield parse_cards(text), True
    hearts = [card for card in new_deck() if card.suit == HEARTS]
    for card in new_deck():
        if card not in hearts and card != TWO_OF_CLUBS:
            hand = chance.sample(hearts, chance.randint(3, 11))
            hand.insert(chance.randint(0, len(hand)), card)
            yield hand, False
    for size in (5, 12):
        yield chance.sample(hearts, size), False
    for view in situations.turns(chance, rounds=2):
        if not view.trick and not view.first_trick:
            yield view.hand, view.broken


def scene(hand, broken):
    if broken:
        return Text("You lead, and hearts are broken.", "Tu entames, et les cœurs sont brisés.")
    return Text("You lead, and hearts are not broken.", "Tu entames, et les cœurs ne sont pas brisés.")


def suits(cards):
    return {card.suit for card in cards}


exercise = Exercise(
    rules.lead_cards,
    task=Text(
        "Return the list of the cards that may be led, after the first trick.\nNo heart until hearts are broken, "
        "unless the hand holds nothing else.",
        "Renvoie la liste des cartes qu'on peut entamer, après le premier pli.\nPas de cœur tant que les cœurs ne "
        "sont pas brisés, sauf si la main ne contient rien d'autre.",
    ),
    cases=cases,
    result=results.CARDS,
    scene=scene,
    focus=lambda hand, broken: hand,
    prediction=Prediction(
        Text("which cards may you lead?", "quelles cartes peux-tu entamer ?"),
        case=(parse_cards("3♥ 5♥ 9♥ Q♠"), False),
        choices=parse_cards("3♥ 5♥ 9♥ Q♠"),
        because=Text(
            "The queen is not a heart, so the hand does hold something else. Bad luck: she is your only lead.",
            "La dame de pique n'est pas un cœur : la main contient donc autre chose. "
            "Pas de chance, c'est ta seule entame.",
        ),
    ),
    hints=[
        Text(
            "There are only two possible results: the whole hand, or the hand without its hearts.",
            "Il n'y a que deux résultats possibles : toute la main, ou la main sans ses cœurs.",
        ),
        Text(
            "Build the list of the cards that are not hearts first. What does it mean if that list is empty?",
            "Construis d'abord la liste des cartes qui ne sont pas des cœurs. "
            "Si elle est vide, qu'est-ce que cela signifie ?",
        ),
        Text(
            "The whole hand is allowed in two cases: hearts are broken, `or` that list is empty. "
            "Otherwise return that list.",
            "Toute la main est permise dans deux cas : les cœurs sont brisés, ou (`or`) cette liste est vide. "
            "Sinon, renvoie cette liste.",
        ),
    ],
)


@exercise.mistake(
    "only_hearts",
    Text(
        "You take the hearts out, which is usually right. What if the hand holds nothing else?",
        "Tu retires les cœurs, ce qui est juste en général. Mais si la main ne contient rien d'autre ?",
    ),
    sign=lambda got, hand, broken: not broken and suits(hand) == {HEARTS} and not got,
)
def no_way_out(hand, broken):
    return list(hand) if broken else [card for card in hand if card.suit != HEARTS]


@exercise.mistake(
    "queen_frees_hearts",
    Text(
        "The queen of spades is not a heart. "
        "While you hold her you have something else to lead, so your hearts must wait.",
        "La dame de pique n'est pas un cœur. Tant que tu l'as, tu peux entamer autre chose : "
        "tes cœurs doivent attendre.",
    ),
    sign=lambda got, hand, broken: (
        not broken and QUEEN_OF_SPADES in hand and all(map(card_points, hand)) and HEARTS in suits(got)
    ),
)
def spares_the_queen(hand, broken):
    if broken or all(card_points(card) > 0 for card in hand):
        return list(hand)
    return [card for card in hand if card.suit != HEARTS]


@exercise.mistake(
    "queen_banned",
    Text(
        "You treat the queen of spades like a heart. That was for the first trick: "
        "here the ban is on a suit, not on points.",
        "Tu traites la dame de pique comme un cœur. C'était bon pour le premier pli : "
        "ici, l'interdiction porte sur une couleur, pas sur les points.",
    ),
    sign=lambda got, hand, broken: (
        not broken
        and QUEEN_OF_SPADES in hand
        and (set(hand) - set(got) - {card for card in hand if card.suit == HEARTS} == {QUEEN_OF_SPADES})
    ),
)
def bans_points(hand, broken):
    harmless = [card for card in hand if card_points(card) == 0]
    return list(hand) if broken or not harmless else harmless


@exercise.mistake("queen_banned")
def bans_points_for_good(hand, broken):
    return list(hand) if broken else [card for card in hand if card_points(card) == 0]


@exercise.mistake(
    "broken_reversed",
    Text(
        "You read `broken` the wrong way round. `True` means that a heart has fallen, so hearts are free.",
        "Tu lis `broken` à l'envers. `True` signifie qu'un cœur est tombé : les cœurs sont donc libres.",
    ),
)
def upside_down(hand, broken):
    others = [card for card in hand if card.suit != HEARTS]
    return others if broken and others else list(hand)


@exercise.mistake("broken_reversed")
def upside_down_with_no_way_out(hand, broken):
    return [card for card in hand if card.suit != HEARTS] if broken else list(hand)


@exercise.mistake(
    "and_for_or",
    Text(
        "Two things can free the hearts: they are broken, or the hand holds nothing else. "
        "Each is enough on its own, and here you miss one.",
        "Deux choses peuvent libérer les cœurs : ils sont brisés, ou la main ne contient rien d'autre. "
        "Chacune suffit à elle seule, et ici tu en manques une.",
    ),
)
def needs_both(hand, broken):
    others = [card for card in hand if card.suit != HEARTS]
    return list(hand) if broken and not others else others


@exercise.mistake("and_for_or")
def never_a_heart(hand, broken):
    return [card for card in hand if card.suit != HEARTS]


@exercise.mistake(
    "still_banned",
    Text(
        "Hearts are broken here, so the ban is over. What does your function do with `broken`?",
        "Ici les cœurs sont brisés : l'interdiction est levée. Que fait ta fonction de `broken` ?",
    ),
    sign=lambda got, hand, broken: broken and HEARTS in suits(hand) - suits(got),
)
def ignores_broken(hand, broken):
    return [card for card in hand if card.suit != HEARTS] or list(hand)


@exercise.mistake(
    "hearts_forced",
    Text(
        "You leave only hearts to lead. A leader who has another suit may always lead it, broken or not.",
        "Tu ne laisses que des cœurs à entamer. "
        "Celui qui a une autre couleur peut toujours l'entamer, cœurs brisés ou non.",
    ),
    sign=lambda got, hand, broken: suits(got) == {HEARTS} != suits(hand),
)
def must_lead_hearts(hand, broken):
    return [card for card in hand if (card.suit == HEARTS) == broken] or list(hand)


@exercise.mistake(
    "hearts_too_soon",
    Text(
        "Hearts are not broken, and this hand has another suit to lead. Why do its hearts get through?",
        "Les cœurs ne sont pas brisés, et cette main peut entamer une autre couleur. Pourquoi ses cœurs passent-ils ?",
    ),
    sign=lambda got, hand, broken: not broken and HEARTS in suits(got) and suits(hand) != {HEARTS},
)
def no_ban(hand, broken):
    return list(hand)


@exercise.mistake(
    "cards_missing",
    Text(
        "You leave out a card that may be led. Return every allowed card: the choice belongs to the player.",
        "Tu écartes une carte qu'on peut entamer. Renvoie toutes les cartes permises : c'est le joueur qui choisit.",
    ),
    sign=lambda got, hand, broken: set(got) < set(rules.lead_cards(hand, broken)),
)
def first_allowed(hand, broken):
    return ([card for card in hand if broken or card.suit != HEARTS] or hand)[:1]


@exercise.also_right
def one_filter(hand, broken):
    stuck = all(card.suit == HEARTS for card in hand)
    return tuple(card for card in hand if broken or stuck or card.suit != HEARTS)


@exercise.also_right
def removes_from_a_copy(hand, broken):
    allowed = hand[:]
    for card in hand:
        if not broken and card.suit == HEARTS:
            allowed.remove(card)
    return allowed or hand
