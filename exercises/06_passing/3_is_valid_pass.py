from hearts import parse_cards, rules
from hearts.coach.authoring import Exercise, Prediction, Text, results, situations

HAND = "3♣ 8♣ K♣ 4♦ 9♦ J♦ 2♥ 7♥ A♥ 5♠ 10♠ Q♠ A♠"


def cases(chance):
    built = [
        *("Q♠ A♠ A♥", "3♣ 8♣ K♣", "4♦ 2♥ 5♠", "Q♠ A♠", "Q♠", "", "Q♠ A♠ A♥ K♣", "Q♠ Q♠ A♥", "Q♠ A♥ Q♠", "A♥ Q♠ Q♠"),
        *("Q♠ Q♠ Q♠", "K♠ A♠ A♥", "Q♠ K♠ A♥", "Q♠ A♠ K♥", "K♠ K♥ K♦", "Q♠ K♥ K♦", "Q♠ A♠ A♥ A♥", "Q♠ A♠ A♥ K♥"),
        "Q♠ Q♠ A♥ K♥",
    ]
    for chosen in built:
        yield parse_cards(HAND), parse_cards(chosen)
    for _ in range(6):
        hand, other, *_rest = situations.hands(chance)
        for chosen in (hand[:3], hand[-3:], hand[4:6], hand[:5], [*hand[:2], other[0]], [*hand[:2], hand[0]]):
            yield hand, chance.sample(chosen, len(chosen))
    hand = situations.hands(chance)[0]
    yield hand, list(hand)


exercise = Exercise(
    rules.is_valid_pass,
    task=Text(
        "Return True if `chosen` is exactly three different cards, all from the hand. Else False.",
        "Renvoie True si `chosen` contient exactement trois cartes différentes, toutes dans la main. Sinon False.",
    ),
    cases=cases,
    result=results.TRUTH,
    focus=lambda hand, chosen: chosen,
    prediction=Prediction(
        Text("is this pass valid?", "cette passe est-elle valable ?"),
        case=(parse_cards(HAND), parse_cards("Q♠ A♥ Q♠")),
        choices=[True, False],
        because=Text(
            "Three names, all in the hand, but only two different cards. Someone who types their pass will try it.",
            "Trois noms, tous dans la main, mais deux cartes différentes seulement. "
            "Un joueur qui tape sa passe au clavier finira par essayer.",
        ),
    ),
    hints=[
        Text(
            "There are three things to check: how many cards, no repeat, all in the hand.",
            "Il y a trois choses à vérifier : le nombre de cartes, l'absence de doublon, leur présence dans la main.",
        ),
        Text(
            "A set drops repeats. So both `chosen` and its set must have a length of 3.",
            "Un ensemble élimine les doublons. `chosen` et son ensemble doivent donc tous deux avoir pour longueur 3.",
        ),
        Text(
            "Between two sets, `<=` asks whether the first is wholly inside the second. "
            "Join your three tests with `and`.",
            "Entre deux ensembles, `<=` demande si le premier est inclus dans le second. "
            "Relie tes trois tests par `and`.",
        ),
    ],
)


@exercise.mistake(
    "repeat_allowed",
    Text(
        "You accept the same card twice. Any two of the three may be the same: how many are left in a set?",
        "Tu acceptes deux fois la même carte. "
        "Le doublon peut être n'importe où : combien de cartes reste-t-il dans un ensemble ?",
    ),
    sign=lambda got, hand, chosen: got and len(set(chosen)) < len(chosen) == 3,
)
def no_set(hand, chosen):
    return len(chosen) == 3 and all(card in hand for card in chosen)


@exercise.mistake(
    "four_with_a_repeat",
    Text(
        "Four cards with a repeat make a set of three, and you accept them. Check the length of the list too.",
        "Quatre cartes dont un doublon forment un ensemble de trois, et tu les acceptes. "
        "Vérifie aussi la longueur de la liste.",
    ),
)
def set_alone(hand, chosen):
    return len(set(chosen)) == 3 and set(chosen) <= set(hand)


@exercise.mistake(
    "wrong_count",
    Text(
        "You accept a pass that is not three cards. It must be three: no fewer, and no more.",
        "Tu acceptes une passe qui n'a pas trois cartes. Il en faut trois : ni plus, ni moins.",
    ),
    sign=lambda got, hand, chosen: got and len(chosen) != 3,
)
def any_number(hand, chosen):
    return len(set(chosen)) == len(chosen) and set(chosen) <= set(hand)


@exercise.mistake(
    "card_not_held",
    Text(
        "You accept a card that is not in the hand. Every one of the three must be there: one is not enough.",
        "Tu acceptes une carte qui n'est pas dans la main. Les trois doivent y être : une seule ne suffit pas.",
    ),
    sign=lambda got, hand, chosen: got and set(chosen) - set(hand),
)
def hand_ignored(hand, chosen):
    return len(chosen) == len(set(chosen)) == 3


@exercise.mistake(
    "good_pass_refused",
    Text(
        "This pass is fine, and you refuse it: three cards, all different, each of them in the hand. Which of your "
        "tests is false here?",
        "Cette passe est correcte, et tu la refuses : trois cartes, toutes différentes, et chacune est dans la main. "
        "Lequel de tes tests est faux ici ?",
    ),
    sign=lambda got, hand, chosen: not got,
)
def list_in_list(hand, chosen):
    return len(set(chosen)) == 3 and chosen in hand


@exercise.also_right
def with_a_loop(hand, chosen):
    if len(chosen) != 3:
        return False
    for card in chosen:
        if card not in hand or chosen.count(card) > 1:
            return False
    return True


@exercise.also_right
def by_intersection(hand, chosen):
    return len(set(hand) & set(chosen)) == 3 == len(chosen)
