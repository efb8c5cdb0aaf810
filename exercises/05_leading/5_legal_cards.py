from hearts import HEARTS, QUEEN_OF_SPADES, TWO_OF_CLUBS, parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, earlier_exercise, results, situations
from hearts.rules import card_points, count_points, first_trick_cards, follow_suit, hearts_broken, lead_cards


def cases(chance):
    later = [
        ("7♣ 4♦ 5♥ K♥", "9♦", False),
        ("7♣ 5♥ K♥ Q♠", "9♦", False),
        ("7♣ 5♥ K♥ Q♠", "9♦ 3♦ A♦", True),
        ("7♣ 4♦ 5♥ K♥", "9♥", True),
        ("7♣ 4♦ 5♥ K♥", "9♦ 3♣", False),
        ("7♣ 4♦ 5♥ K♥", "9♦ 3♥ J♣", True),
        ("4♦ 5♥ 3♠ Q♠", "9♠", False),
        ("4♦ 5♥ 3♠ Q♠", "9♣ K♣", False),
        ("3♥ 5♥ 9♥ K♥", "9♣", False),
        ("7♣ 4♦ 3♠ Q♠", "9♥ 2♥", True),
    ]
    for hand, trick, broken in later:
        yield parse_cards(hand), parse_cards(trick), False, broken
    for hand, broken in list(earlier_exercise("lead_cards").cases(chance))[:20]:
        yield hand, [], False, broken
    for hand, trick in list(earlier_exercise("first_trick_cards").cases(chance))[:33]:
        yield hand, trick, True, hearts_broken(trick)
    for view in situations.turns(chance, rounds=1):
        yield view.hand, view.trick, view.first_trick, view.broken


def scene(hand, trick, first_trick, broken):
    if first_trick:
        return earlier_exercise("first_trick_cards").scene(hand, trick)
    if not trick:
        return earlier_exercise("lead_cards").scene(hand, broken)
    if broken:
        return Text("A card has been led, and hearts are broken.", "Le pli est entamé, et les cœurs sont brisés.")
    return Text(
        "A card has been led, and hearts are not broken.", "Le pli est entamé, et les cœurs ne sont pas brisés."
    )


def focus(hand, trick, first_trick, broken):
    return trick + (follow_suit(hand, trick) if trick else [TWO_OF_CLUBS] if first_trick else hand)


def can_follow(hand, trick):
    return any(card.suit == trick[0].suit for card in hand)


exercise = Exercise(
    rules.legal_cards,
    task=Text(
        "Return the list of the cards that may be played, all rules together.\nfirst_trick is True during the first "
        "trick, and broken once a heart has fallen.",
        "Renvoie la liste des cartes jouables, toutes règles réunies.\nfirst_trick vaut True pendant le premier pli, "
        "et broken dès qu'un cœur est tombé.",
    ),
    cases=cases,
    result=results.CARDS,
    scene=scene,
    focus=focus,
    prediction=Prediction(
        Text("which cards may you play?", "quelles cartes peux-tu jouer ?"),
        case=(parse_cards("7♣ 5♥ K♥ Q♠"), parse_cards("9♦"), False, False),
        choices=parse_cards("7♣ 5♥ K♥ Q♠"),
        because=Text(
            "You have no diamond, so anything goes. The ban on hearts is for the leader alone: "
            "a discard is how they get broken.",
            "Tu n'as pas de carreau : tout est permis. "
            "L'interdiction des cœurs ne vise que l'entame ; c'est justement en se défaussant qu'on les brise.",
        ),
    ),
    hints=[
        Text(
            "There is no new rule here. You have three functions, and each turn belongs to exactly one of them.",
            "Il n'y a ici aucune règle nouvelle. "
            "Tu as trois fonctions, et chaque tour de jeu relève d'une seule d'entre elles.",
        ),
        Text(
            "Two questions choose between `first_trick_cards`, `follow_suit` and `lead_cards`: "
            "is it the first trick? Has a card been led?",
            "Deux questions départagent `first_trick_cards`, `follow_suit` et `lead_cards` : est-ce le premier pli ? "
            "Le pli est-il entamé ?",
        ),
        Text(
            "Test `first_trick` before anything else, then `trick`. Each branch returns the result of one call.",
            "Teste `first_trick` avant tout le reste, puis `trick`. "
            "Chaque branche renvoie le résultat d'un seul appel.",
        ),
    ],
)


@exercise.mistake(
    "opening_not_forced",
    Text(
        "This is the very first card of the round, not an ordinary lead. "
        "Which of your questions has to be asked first?",
        "C'est la toute première carte de la manche, pas une entame ordinaire. "
        "Laquelle de tes questions faut-il poser en premier ?",
    ),
    sign=lambda got, hand, trick, first_trick, broken: first_trick and not trick,
)
def lead_tested_first(hand, trick, first_trick, broken):
    if not trick:
        return lead_cards(hand, broken)
    return first_trick_cards(hand, trick) if first_trick else follow_suit(hand, trick)


@exercise.mistake(
    "nothing_else",
    Text(
        "This hand holds nothing but points, and you leave it no card to play. "
        "Your earlier functions know the exception: let them answer.",
        "Cette main n'a que des cartes à points, et tu ne lui laisses rien à jouer. "
        "Tes fonctions précédentes connaissent l'exception : laisse-les répondre.",
    ),
    sign=lambda got, hand, trick, first_trick, broken: not got and all(map(card_points, hand)),
)
def no_way_out(hand, trick, first_trick, broken):
    if first_trick:
        return first_trick_cards(hand, trick)
    return follow_suit(hand, trick) if trick else [card for card in hand if broken or card.suit != HEARTS]


@exercise.mistake(
    "points_on_first_trick",
    Text(
        "You let points fall on the first trick. Its rule holds for all four players, not for the opener alone.",
        "Tu laisses tomber des points au premier pli. "
        "Sa règle vaut pour les quatre joueurs, pas seulement pour celui qui entame.",
    ),
    sign=lambda got, hand, trick, first_trick, broken: (
        first_trick and trick and count_points(got) and not all(map(card_points, hand))
    ),
)
def trick_tested_first(hand, trick, first_trick, broken):
    if trick:
        return follow_suit(hand, trick)
    return first_trick_cards(hand, trick) if first_trick else lead_cards(hand, broken)


@exercise.mistake(
    "first_trick_ignored",
    Text(
        "This is the first trick, which has a rule of its own. Does `first_trick_cards` get the last word here?",
        "C'est le premier pli, qui a sa propre règle. Est-ce bien `first_trick_cards` qui a le dernier mot ici ?",
    ),
    sign=lambda got, hand, trick, first_trick, broken: first_trick,
)
def two_rules_only(hand, trick, first_trick, broken):
    return follow_suit(hand, trick) if trick else lead_cards(hand, broken)


@exercise.mistake(
    "discard_refused",
    Text(
        "You cannot follow suit, and the first trick is over: any card may go, points included. "
        "Unbroken hearts only bind the leader.",
        "Tu ne peux pas fournir, et le premier pli est passé : toute carte est permise, même à points. "
        "Les cœurs non brisés ne gênent que celui qui entame.",
    ),
    sign=lambda got, hand, trick, first_trick, broken: not first_trick and trick and not can_follow(hand, trick),
)
def ban_for_everyone(hand, trick, first_trick, broken):
    if first_trick:
        return first_trick_cards(hand, trick)
    return lead_cards(follow_suit(hand, trick) if trick else hand, broken)


@exercise.mistake(
    "suit_not_followed",
    Text(
        "A card has been led, and this hand has that suit. "
        "Broken or not, all that counts now is following the first card of the trick.",
        "Le pli est entamé, et cette main a la couleur demandée. "
        "Cœurs brisés ou non, il ne s'agit plus que de fournir à la première carte du pli.",
    ),
    sign=lambda got, hand, trick, first_trick, broken: not first_trick and trick and can_follow(hand, trick),
)
def always_leading(hand, trick, first_trick, broken):
    return first_trick_cards(hand, trick) if first_trick else lead_cards(hand, broken)


@exercise.mistake(
    "leader_forgotten",
    Text(
        "The trick is empty, so there is no suit to follow: you are the leader. "
        "Which of your functions is made for that?",
        "Le pli est vide, il n'y a donc rien à fournir : c'est toi qui entames. "
        "Laquelle de tes fonctions est faite pour cela ?",
    ),
)
def always_following(hand, trick, first_trick, broken):
    return first_trick_cards(hand, trick) if first_trick else follow_suit(hand, trick)


@exercise.mistake(
    "first_trick_again",
    Text(
        "The two of clubs went long ago. An empty trick is not always the first: only `first_trick` tells you that.",
        "Le 2 de trèfle est parti depuis longtemps. Un pli vide n'est pas forcément le premier : "
        "seul `first_trick` te le dit.",
    ),
    sign=lambda got, hand, trick, first_trick, broken: not first_trick and TWO_OF_CLUBS in got,
)
def every_lead_opens(hand, trick, first_trick, broken):
    return first_trick_cards(hand, trick) if first_trick or not trick else follow_suit(hand, trick)


@exercise.mistake(
    "wrong_lead",
    Text(
        "You are the leader here, so it all depends on `broken`. "
        "Does `lead_cards` decide, and does it get `broken` just as you received it?",
        "Ici tu entames : tout dépend donc de `broken`. "
        "Est-ce `lead_cards` qui décide, et reçoit-elle `broken` tel que tu l'as reçu ?",
    ),
    sign=lambda got, hand, trick, first_trick, broken: not first_trick and not trick,
)
def broken_from_the_trick(hand, trick, first_trick, broken):
    if first_trick:
        return first_trick_cards(hand, trick)
    return follow_suit(hand, trick) if trick else lead_cards(hand, hearts_broken(trick))


@exercise.also_right
def leader_first(hand, trick, first_trick, broken):
    if len(trick) == 0:
        allowed = [TWO_OF_CLUBS] if first_trick else lead_cards(hand, broken)
    elif len(hand) == 13:
        allowed = first_trick_cards(hand, trick)
    else:
        allowed = follow_suit(hand, trick)
    return allowed


@exercise.also_right
def narrowing(hand, trick, first_trick, broken):
    wishes = [
        lambda card: card == TWO_OF_CLUBS,
        lambda card: card.suit == trick[0].suit if trick else broken or card.suit != HEARTS,
        lambda card: not first_trick or (card.suit != HEARTS and card != QUEEN_OF_SPADES),
    ]
    for wish in wishes:
        hand = set(filter(wish, hand)) or hand
    return hand
