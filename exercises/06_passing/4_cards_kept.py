from hearts import parse_cards
from hearts.coach.authoring import Exercise, Text, results, situations


def cards_kept(hand, chosen):
    return [card for card in hand if card not in chosen]


def cases(chance):
    hand = parse_cards("3♣ 8♣ K♣ 4♦ 9♦ J♦ 2♥ 7♥ A♥ 5♠ 10♠ Q♠ A♠")
    for chosen in (hand[2:9:3], hand[:3], hand[-3:], []):
        yield hand, chosen
    for hand in situations.hands(chance) + situations.hands(chance):
        yield hand, chance.sample(hand, 3)


exercise = Exercise(
    cards_kept,
    task=Text(
        "Return a new list of the hand's cards that were not chosen. Leave `hand` as it is.",
        "Renvoie une nouvelle liste des cartes de la main qui n'ont pas été choisies. Ne modifie pas `hand`.",
    ),
    cases=cases,
    result=results.CARDS,
    hints=[
        Text(
            "Do not take cards out of `hand`: filter it into a new list, or work on a copy.",
            "Ne retire rien de `hand` : filtre-la vers une nouvelle liste, ou travaille sur une copie.",
        ),
        Text(
            "A card stays if it is `not in` the chosen ones.",
            "Une carte reste si elle n'est pas (`not in`) dans `chosen`.",
        ),
    ],
)


@exercise.mistake(
    "alias",
    Text(
        "The result is right, but the hand that you were given has lost cards too. Work on a real copy, "
        "`list(hand)`: a plain `=` only gives the same list a second name.",
        "Le résultat est juste, mais la main que tu as reçue a perdu des cartes, elle aussi. Travaille sur une vraie "
        "copie, `list(hand)` : un simple `=` ne fait que donner un second nom à la même liste.",
    ),
)
def second_name(hand, chosen):
    kept = hand
    for card in chosen:
        kept.remove(card)
    return kept


@exercise.mistake(
    "filter_reversed",
    Text("You keep the cards that leave.", "Tu gardes les cartes qui s'en vont."),
)
def the_pass(hand, chosen):
    return [card for card in hand if card in chosen]


@exercise.mistake(
    "passed_card_kept",
    Text(
        "A chosen card is still there. `chosen` is a list: a card stays only if it is `not in` that list.",
        "Une carte choisie est encore là. `chosen` est une liste : une carte ne reste que si elle n'y est pas, ce "
        "qui s'écrit `not in`.",
    ),
    sign=lambda got, hand, chosen: set(got) & set(chosen),
)
def card_against_list(hand, chosen):
    return [card for card in hand if card != chosen]


@exercise.mistake(
    "once_for_each_chosen",
    Text(
        "You keep a card once for each chosen card that differs from it. Decide once for each card of the hand: is "
        "it `in` the list `chosen`?",
        "Tu gardes une carte autant de fois qu'il y a de cartes choisies différentes d'elle. Décide une seule fois "
        "pour chaque carte de la main : est-elle dans la liste `chosen` ? `in` le dit.",
    ),
)
def nested(hand, chosen):
    return [card for card in hand for other in chosen if card != other]


@exercise.also_right
def on_a_copy(hand, chosen):
    kept = list(hand)
    for card in chosen:
        kept.remove(card)
    return kept


@exercise.also_right
def with_sets(hand, chosen):
    return set(hand) - set(chosen)
