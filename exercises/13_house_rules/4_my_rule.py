import random

from hearts import HEARTS, QUEEN_OF_SPADES, Round, parse_card
from hearts.bots import make, play_round
from hearts.cards import by_suit
from hearts.coach.authoring import Exercise, Text, earlier, results, situations, unfit
from hearts.rules import round_scores

ten_of_clubs = earlier("ten_of_clubs")


def my_rule(taken, moon):
    scores = round_scores(taken, moon)
    for seat in range(4):
        scores[seat] -= len([card for card in taken[seat] if card.rank == 7])
    return scores


ROUNDS = 300


def finished(chance):
    round = Round(situations.hands(chance))
    play_round(round, [make("random", chance.randrange(1000))] * 4)
    return round.taken


def cases(chance):
    """Pairs: a round, and the same with every pile moved on one seat. Then many rounds together."""
    fixed = random.Random(13)
    many = [situations.taken(fixed, *[""] * seat) for seat in (1, 2, 3, 4)]  # Moons.
    many += [finished(fixed) for _ in range(ROUNDS - 8)]
    for taken in many[:60]:
        for moon in ("add", "subtract"):
            yield [taken, moved(taken)], [moon, moon]
    yield many + many[:4], ["add"] * len(many) + ["subtract"] * 4


def moved(four):
    return [*four[3:], *four[:3]]


def are_scores(value):
    return results.NUMBERS.fits(value) and len(value) == 4


def observe(answer, rounds, moons):
    """The scores of every round; or the first result that is not four scores."""
    order = random.Random(str(rounds[0])).sample(range(len(rounds)), len(rounds))  # Counting the calls is no help.
    found = {n: answer(rounds[n], moons[n]) for n in order}
    scores = [found[n] for n in sorted(found)]
    others = [one for one in scores if not are_scores(one)]
    return unfit(others[0]) if others else {"scores": list(map(list, scores))}


def fault(got, rounds, moons):
    if not isinstance(got, dict):
        return "not_four_scores"
    scores = got["scores"]
    if len(rounds) == 2:
        return "favours_a_seat" if scores[1] != moved(scores[0]) else None
    if scores == list(map(round_scores, rounds, moons)):
        return "changes_nothing"
    if scores == list(map(ten_of_clubs, rounds, moons)):
        return "not_your_own"
    return "endless_game" if sum(map(sum, scores)) <= 0 else None


def fits(got):
    if isinstance(got, dict):
        return isinstance(got.get("scores"), list) and len(got["scores"]) > 1 and all(map(are_scores, got["scores"]))
    return results.NUMBERS.fits(got)


def brief(got, right):
    if not isinstance(got, dict) or not fits(got):
        return got, Text("four whole numbers", "quatre nombres entiers")
    scores, first, second = got["scores"], Text("as drawn", "comme ici"), Text("moved", "décalé")
    if len(scores) == 2:
        return {first: scores[0], second: scores[1]}, {first: scores[0], second: moved(scores[0])}
    mean = round(sum(map(sum, scores)) / len(scores) / 4, 1)
    return {Text("mean score", "score moyen"): mean}, Text(
        "new scores, with a mean above 0", "de nouveaux scores, de moyenne positive"
    )


def scene(rounds, moons):
    if len(rounds) == 2:
        return Text(
            "This round is scored twice: as drawn, then with each pile moved to the next seat.",
            "Cette manche est comptée deux fois : comme ici, puis avec chaque tas décalé d'une place.",
        )
    return Text(f"Your rule scores {len(rounds)} rounds.", f"Ta règle compte les points de {len(rounds)} manches.")


def sign(name):
    return lambda got, rounds, moons: fault(got, rounds, moons) == name


exercise = Exercise(
    my_rule,
    task=Text(
        "Your own scoring rule: return four whole numbers, as round_scores does.\nIt must change some scores, treat "
        "the four seats alike, leave nothing to chance, and let the totals rise on average.",
        "Ta propre règle de score : renvoie quatre entiers, comme round_scores.\nElle doit changer certains scores, "
        "traiter les quatre places de la même façon, ne rien laisser au hasard, et laisser les totaux monter en "
        "moyenne.",
    ),
    cases=cases,
    result=results.Result(results.NUMBERS.wanted, fits, brief=brief),
    accepts=lambda got, rounds, moons: fault(got, rounds, moons) is None,
    observe=observe,
    scene=scene,
    remark=lambda results: Text(),  # One fault is enough: a count of situations would say nothing.
    show=lambda rounds, moons: {"taken": list(map(by_suit, rounds[0])), "moon": moons[0]} if len(rounds) == 2 else {},
    seconds=2,
    hints=[
        Text(
            'Say your rule in one sentence first: "whoever takes … gets …". Ours: whoever takes a seven gets a point '
            "off.",
            "Dis d'abord ta règle en une phrase : « qui ramasse … reçoit … ». La nôtre : qui ramasse un 7 a un point "
            "de moins.",
        ),
        Text(
            "It has the shape of `ten_of_clubs`: the usual `round_scores`, then a loop over the seats that looks in "
            "`taken[seat]`.",
            "Elle a la forme de `ten_of_clubs` : les scores habituels de `round_scores`, puis une boucle sur les "
            "places, qui regarde dans `taken[seat]`.",
        ),
    ],
)


@exercise.mistake(
    "changes_nothing",
    Text(
        "Your scores are the usual ones in all these rounds. Does your rule ever apply? If that is very rare, "
        "make it easier to meet.",
        "Tes scores sont les scores habituels dans toutes ces manches. Ta règle s'applique-t-elle parfois ? "
        "Si c'est très rare, rends-la moins exigeante.",
    ),
    sign=sign("changes_nothing"),
)
def looks_among_the_piles(taken, moon):
    return [score - 5 if parse_card("7♦") in taken else score for score in round_scores(taken, moon)]


@exercise.mistake(
    "favours_a_seat",
    Text(
        "The same cards score differently at another seat. Does your loop reach all four? If players tie, "
        "do they all get the same? And is anything drawn at random?",
        "Les mêmes cartes ne donnent pas le même score à une autre place. Ta boucle passe-t-elle par les quatre ? "
        "Des joueurs à égalité reçoivent-ils la même chose ? Et tires-tu quelque chose au hasard ?",
    ),
    sign=sign("favours_a_seat"),
)
def first_of_those_who_tie(taken, moon):
    scores, sizes = round_scores(taken, moon), [len(cards) for cards in taken]
    scores[sizes.index(max(sizes))] += 5
    return scores


@exercise.mistake(
    "endless_game",
    Text(
        "With your rule the totals do not rise, so nobody may ever reach 100. Make the gifts smaller.",
        "Avec ta règle, les totaux ne montent pas : personne n'atteindra peut-être jamais 100. Réduis les cadeaux.",
    ),
    sign=sign("endless_game"),
)
def too_generous(taken, moon):
    return [score - len(taken[seat]) for seat, score in enumerate(round_scores(taken, moon))]


@exercise.mistake(
    "not_your_own",
    Text(
        "That is the ten of clubs again. Keep it if you like, but add something of your own.",
        "C'est encore le dix de trèfle. Garde-le si tu veux, mais ajoute une idée à toi.",
    ),
    sign=sign("not_your_own"),
)
def same_again(taken, moon):
    return ten_of_clubs(taken, moon)


@exercise.mistake(
    "not_four_scores",
    Text(
        "The game needs four scores, one for each seat, even for those that your rule leaves alone.",
        "Le jeu a besoin de quatre scores, un par place, même pour celles que ta règle ne touche pas.",
    ),
    sign=sign("not_four_scores"),
)
def only_those_concerned(taken, moon):
    return [score + 5 for seat, score in enumerate(round_scores(taken, moon)) if parse_card("7♦") in taken[seat]]


@exercise.also_right
def hearts_cost_their_rank(taken, moon):
    return [
        sum(card.rank for card in cards if card.suit == HEARTS) + 25 * (QUEEN_OF_SPADES in cards) for cards in taken
    ]


@exercise.also_right
def the_neighbour_pays_too(taken, moon):
    scores = ten_of_clubs(taken, moon)
    return tuple(scores[seat] + 3 * (QUEEN_OF_SPADES in taken[seat - 1]) for seat in range(4))


@exercise.also_right
def a_bigger_moon(taken, moon):
    scores = round_scores(taken, moon)
    return [2 * score for score in scores] if sum(scores) != 26 else scores
