from hearts import CLUBS, DIAMONDS, HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, TWO_OF_CLUBS, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations
from hearts.rules import card_points, count_points, follow_suit

NO_CLUB = "4♦ 9♦ Q♦ 2♥ 5♥ 8♥ 10♥ Q♥ A♥ 3♠ Q♠ K♠ A♠"


def cases(chance):
    built = [
        ("2♣ 7♣ K♣ 2♦ 5♥ Q♠", DIAMONDS, ""),
        (NO_CLUB, HEARTS, "2♣"),
        ("3♣ Q♣ A♣ 5♥ Q♠", DIAMONDS, "2♣"),
        ("", HEARTS, "2♣"),
        ("Q♠", HEARTS, "2♣"),
        ("Q♠", HEARTS, "2♣ 9♣ A♣"),
        ("", HEARTS, "2♣ 9♣ 4♦"),
        ("4♦", HEARTS, "2♣"),
        ("4♦ Q♠", HEARTS, "2♣"),
        ("K♠ Q♠", HEARTS, "2♣ 8♣"),
        ("3♣", HEARTS, "2♣"),
        ("A♣ Q♠", HEARTS, "2♣ 8♣"),
        ("5♥", DIAMONDS, "2♣"),
        ("Q♠", DIAMONDS, "2♣"),
        ("", DIAMONDS, "2♣"),
        ("", SPADES, "2♣"),
        ("5♣ 9♣ 3♦ J♦", SPADES, "2♣ 7♦"),
        ("5♣ 9♣ 3♦ J♦", SPADES, "2♣ A♦ K♣"),
        (NO_CLUB, HEARTS, "2♣ 6♣ 7♠"),
        ("Q♠ 3♠", DIAMONDS, "2♣ 7♥"),
        ("4♥ 3♠", DIAMONDS, "2♣ 7♥"),
        ("4♥ 3♠", DIAMONDS, "2♣ Q♠"),
        ("4♥ 8♣", DIAMONDS, "2♣ 7♥"),
        ("2♣", HEARTS, ""),
        ("2♣", CLUBS, ""),
    ]
    for cards, fill, trick in built:
        yield situations.full_hand(chance, cards, fill), parse_cards(trick)
    for _ in range(14):
        hands, trick = situations.hands(chance), []
        opener = rules.opening_player(hands)
        for hand in hands[opener:] + hands[:opener]:
            yield hand, list(trick)
            trick.append(chance.choice(rules.first_trick_cards(hand, trick)))


def scene(hand, trick):
    if not trick:
        return Text("You open the first trick.", "Tu entames le premier pli.")
    return Text("It is the first trick, and your turn to play.", "C'est le premier pli, et c'est à toi de jouer.")


def focus(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    return trick + ([card for card in hand if card.suit == CLUBS] or hand)


def extra(got, hand, trick):
    """The cards that an answer allows, and the rule does not."""
    return set(got) - set(rules.first_trick_cards(hand, trick))


def is_void(hand, trick):
    return bool(trick) and all(card.suit != CLUBS for card in hand)


exercise = Exercise(
    rules.first_trick_cards,
    task=Text(
        "Return the list of the cards that may be played to the first trick.\nIf the trick is empty: "
        "the two of clubs. Otherwise follow suit, and play no points unless nothing else is left.",
        "Renvoie la liste des cartes jouables au premier pli.\nSi le pli est vide : le 2 de trèfle. "
        "Sinon il faut fournir, et ne jouer aucune carte à points, sauf s'il n'y a rien d'autre.",
    ),
    cases=cases,
    result=results.CARDS,
    scene=scene,
    focus=focus,
    prediction=Prediction(
        Text("which of the five cards below may you play?", "lesquelles des cinq cartes ci-dessous peux-tu jouer ?"),
        case=(parse_cards(NO_CLUB), [TWO_OF_CLUBS]),
        choices=parse_cards("4♦ Q♦ 5♥ Q♠ A♠"),
        right=parse_cards("4♦ Q♦ A♠"),
        because=Text(
            "You have no club, so you may discard, but no points: no heart, and not the queen of spades. "
            "The other queens and spades are harmless.",
            "Tu n'as pas de trèfle : tu te défausses, mais sans donner de points. "
            "Ni cœur, ni dame de pique ; les autres dames et les autres piques sont inoffensifs.",
        ),
    ),
    hints=[
        Text(
            "Start with the opener. When `trick` is empty, one card is allowed: return it at once, in a list.",
            "Commence par l'entame. Quand `trick` est vide, une seule carte est permise : "
            "renvoie-la tout de suite, dans une liste.",
        ),
        Text(
            "For the other players, `follow_suit` gives a first list. "
            "Keep it in a variable, then filter it to get its harmless cards.",
            "Pour les autres joueurs, `follow_suit` donne une première liste. "
            "Range-la dans une variable, puis filtre-la pour obtenir ses cartes inoffensives.",
        ),
        Text(
            "You now have two lists. Return the harmless cards if there are any, and the first list if there are none.",
            "Tu as maintenant deux listes. Renvoie les cartes inoffensives s'il y en a, et la première liste sinon.",
        ),
    ],
)


@exercise.mistake(
    "nothing_else",
    Text(
        "This hand holds nothing but points, and you leave it no card. A player always has to play: what does the "
        "rule say after “unless”?",
        "Cette main n'a que des cartes à points, et tu ne lui en laisses aucune. Un joueur doit toujours jouer : que "
        "dit la règle après « sauf » ?",
    ),
    sign=lambda got, hand, trick: all(map(card_points, hand)) and not got,
)
def no_way_out(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    return [card for card in follow_suit(hand, trick) if card_points(card) == 0]


@exercise.mistake(
    "half_the_exception",
    Text(
        "Every card of this hand is worth points, so the ban is lifted for all of them, hearts and queen alike.",
        "Toutes les cartes de cette main valent des points : "
        "l'interdiction tombe pour toutes, les cœurs comme la dame.",
    ),
    sign=lambda got, hand, trick: all(map(card_points, hand)) and set(got) < set(hand),
)
def cheapest_only(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    allowed = follow_suit(hand, trick)
    return [card for card in allowed if card_points(card) == min(map(card_points, allowed))]


@exercise.mistake(
    "opening_not_forced",
    Text(
        "The trick is empty, so you open the round. The opener has no choice at all: which card must it be?",
        "Le pli est vide : c'est toi qui ouvres la manche. Tu n'as alors aucun choix : quelle carte faut-il jouer ?",
    ),
    sign=lambda got, hand, trick: not trick,
)
def any_club_opens(hand, trick):
    allowed = follow_suit(hand, [TWO_OF_CLUBS])
    return [card for card in allowed if card_points(card) == 0] or allowed


@exercise.mistake(
    "opener_forgotten",
    Text(
        "The trick is empty, so there is no suit to follow yet. "
        "Deal with the opener first, before anything looks inside `trick`.",
        "Le pli est vide : il n'y a pas encore de couleur à fournir. "
        "Traite d'abord le cas de l'entame, avant de regarder dans `trick`.",
    ),
)
def follows_nothing(hand, trick):
    allowed = follow_suit(hand, trick)
    return [card for card in allowed if card_points(card) == 0] or allowed


@exercise.mistake(
    "two_for_everyone",
    Text(
        "The two of clubs is already on the table. It is forced on the opener alone: "
        "how can `trick` tell you that you are the opener?",
        "Le 2 de trèfle est déjà sur la table. Il n'est imposé qu'à l'entame : "
        "comment `trick` te dit-il que c'est toi qui entames ?",
    ),
    sign=lambda got, hand, trick: trick and TWO_OF_CLUBS in got,
)
def always_opens(hand, trick):
    return [TWO_OF_CLUBS]


@exercise.mistake(
    "queen_allowed",
    Text(
        "You let the queen of spades fall on the first trick. "
        "The ban covers every card that is worth points, not hearts alone.",
        "Tu laisses tomber la dame de pique au premier pli. "
        "L'interdiction vise toutes les cartes à points, pas seulement les cœurs.",
    ),
    sign=lambda got, hand, trick: trick and extra(got, hand, trick) == {QUEEN_OF_SPADES},
)
def bans_hearts_only(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    allowed = follow_suit(hand, trick)
    return [card for card in allowed if card.suit != HEARTS] or allowed


@exercise.mistake(
    "hearts_allowed",
    Text(
        "You let a heart fall on the first trick. It is worth a point, and this hand has harmless cards to play.",
        "Tu laisses tomber un cœur au premier pli. Il vaut un point, et cette main a des cartes inoffensives à jouer.",
    ),
    sign=lambda got, hand, trick: is_void(hand, trick) and {card.suit for card in extra(got, hand, trick)} == {HEARTS},
)
def bans_the_queen_only(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    return [card for card in follow_suit(hand, trick) if card != QUEEN_OF_SPADES]


@exercise.mistake(
    "points_allowed",
    Text(
        "With no club you may discard, but no points while you hold a harmless card. "
        "If you do filter, check that the test can be false, and that you return the filtered list.",
        "Sans trèfle, tu peux te défausser, mais pas d'une carte à points tant que tu en as une inoffensive. "
        "Si tu filtres déjà, vérifie que ton test peut être faux, et que tu renvoies bien la liste filtrée.",
    ),
    sign=lambda got, hand, trick: is_void(hand, trick) and count_points(extra(got, hand, trick)),
)
def no_ban(hand, trick):
    return follow_suit(hand, trick) if trick else [TWO_OF_CLUBS]


@exercise.mistake(
    "suit_not_followed",
    Text(
        "Clubs were led, and this hand has some. Following suit comes first, on the first trick as on any other.",
        "L'entame est à trèfle, et cette main en a. Il faut d'abord fournir, au premier pli comme aux autres.",
    ),
    sign=lambda got, hand, trick: trick and not is_void(hand, trick) and extra(got, hand, trick),
)
def filters_the_hand(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    return [card for card in hand if card_points(card) == 0] or list(hand)


@exercise.mistake(
    "cannot_follow",
    Text(
        "This hand has no club, and you leave it nothing to play. What may a player do who cannot follow suit?",
        "Cette main n'a pas de trèfle, et tu ne lui laisses rien à jouer. Que fait un joueur qui ne peut pas fournir ?",
    ),
    sign=lambda got, hand, trick: is_void(hand, trick) and not got,
)
def clubs_or_nothing(hand, trick):
    return [card for card in hand if card.suit == CLUBS] if trick else [TWO_OF_CLUBS]


@exercise.mistake(
    "harmless_banned",
    Text(
        "You refuse a card that is allowed. Only hearts and one single spade are worth points: "
        "what does `card_points` say of the card you left out?",
        "Tu refuses une carte permise. Seuls les cœurs et un unique pique valent des points : "
        "que dit `card_points` de la carte que tu écartes ?",
    ),
    sign=lambda got, hand, trick: (
        trick and any(card_points(card) == 0 and card not in got for card in follow_suit(hand, trick))
    ),
)
def no_queen_no_spade(hand, trick):
    if not trick:
        return [TWO_OF_CLUBS]
    allowed = follow_suit(hand, trick)
    return [card for card in allowed if card.suit not in (HEARTS, SPADES) and card.rank != QUEEN] or allowed


@exercise.also_right
def by_preference(hand, trick):
    if TWO_OF_CLUBS in hand:
        return (TWO_OF_CLUBS,)
    clubs = {card for card in hand if card.suit == CLUBS}
    return clubs or {card for card in hand if card.suit != HEARTS and card != QUEEN_OF_SPADES} or hand


@exercise.also_right
def filters_first(hand, trick):
    if len(trick) == 0:
        return [min(hand)]
    safe = []
    for card in hand:
        if not card_points(card):
            safe.append(card)
    return follow_suit(safe, trick) if safe else sorted(hand)
