import random
from operator import ge

from hearts.bots import play_round
from hearts.coach.authoring import Text, earlier, plain, results, searches, unfit
from hearts.game.positions import round_at

after_card = earlier("after_card")
CALLS = 200  # Each result of the built positions comes one time in 8 at least, so it is never missed.


def playout(position, chance):
    future = position.copy()
    while not future.is_over:
        future.play(chance.choice(future.legal_cards()))
    return future.scores()


def cases(chance):
    yield round_at(["4♣ 3♦", "9♣ 5♠", "J♣ Q♠", "K♣ 8♥"]), chance.randrange(1000), CALLS
    yield round_at(["8♦", "5♦ K♦", "3♣ Q♠", "4♣ 6♣"], "7♦"), chance.randrange(1000), CALLS
    yield round_at(["2♦ A♠", "5♦ K♦", "3♥ Q♠", "9♦ 6♠"], leader=3), chance.randrange(1000), CALLS
    yield round_at(["3♣ 2♥ Q♠", "6♣ 7♣", "K♣ A♣", "4♣ 5♣"], "4♦ 5♦ 6♦", 1), chance.randrange(1000), CALLS
    for cards_left in [*range(10), 23, 38]:
        yield searches.ending(chance, cards_left), chance.randrange(1000), 3
    yield searches.ending(chance, 52), chance.randrange(1000), 8


def results_seen(answer, position, seed, calls):
    """The different results of the calls, and the cards that got played in the position itself."""
    chance, before, seen = random.Random(seed), len(position.played), []
    for _ in range(calls):
        scores = answer(position, chance)
        if not results.NUMBERS.fits(plain(scores)):
            return unfit(scores)
        seen.append(tuple(plain(scores)))
    spoilt = {"position": position.played[before:]} if position.played[before:] else {}
    return {"return": [list(scores) for scores in sorted(set(seen))]} | spoilt


def possible(position):
    if position.is_over:
        return {tuple(position.scores())}
    return set().union(*(possible(after_card(position, card)) for card in position.legal_cards()))


def is_long(position):
    """Whether it has too many endings to list."""
    return sum(map(len, position.hands)) >= 10


def are_possible(got, position):
    if is_long(position):
        return all(adds_up(scores, position) for scores in got["return"])
    return set(map(tuple, got["return"])) <= possible(position)


def adds_up(scores, position):
    points = [26 - score for score in scores] if sorted(scores) == [0, 26, 26, 26] else scores
    return len(points) == 4 and sum(points) == 26 and all(map(ge, points, position.view(0).points))


def lacks_variety(got, position, calls):
    if calls == CALLS:
        return len(got["return"]) < len(possible(position))
    return not position.played and len(got["return"]) == 1


def accepts(got, position, seed, calls):
    return "position" not in got and are_possible(got, position) and not lacks_variety(got, position, calls)


def labelled(result):
    if not (isinstance(result, dict) and "return" in result):
        return result
    spoilt = {Text("played in position", "joué dans position"): result["position"]} if "position" in result else {}
    return {Text("scores", "scores"): result["return"]} | spoilt


exercise = searches.exercise(
    playout,
    task=Text(
        "Finish the round with legal cards chosen at random, and return the four scores. "
        "The position given must not change.",
        "Termine la manche avec des cartes permises tirées au hasard, et renvoie les quatre scores. "
        "La position reçue ne doit pas changer.",
    ),
    cases=cases,
    result=results.Result(
        results.NUMBERS.wanted, lambda got: isinstance(got, dict), brief=lambda *both: tuple(map(labelled, both))
    ),
    accepts=accepts,
    observe=results_seen,
    borrows=[play_round],
    scene=lambda position, seed, calls: Text(
        f"{searches.scene(position)} Below, the different results of {calls} calls.",
        f"{searches.scene(position)} Ci-dessous, les différents résultats de {calls} appels.",
    ),
    hints=[
        Text(
            "There is a single path to follow, so a `while` loop is enough. Work on a copy.",
            "Il n'y a qu'un chemin à suivre : une boucle `while` suffit. Travaille sur une copie.",
        ),
        Text(
            "`chance.choice(cards)` draws one card from a list. Draw among the copy's `.legal_cards()`.",
            "`chance.choice(cards)` tire une carte dans une liste. Tire parmi les `.legal_cards()` de la copie.",
        ),
        Text(
            "Play until the copy `is_over`, and only then return its `scores()`.",
            "Joue jusqu'à ce que la copie soit finie (`is_over`), et alors seulement renvoie ses `scores()`.",
        ),
    ],
)


@exercise.mistake(
    "no_copy",
    Text(
        "You play in the position that you were given, so the next playout finds nothing left to play. Work on a copy.",
        "Tu joues dans la position reçue : la simulation suivante n'a plus rien à jouer. Travaille sur une copie.",
    ),
    sign=lambda got, position, seed, calls: "position" in got,
)
def in_place(position, chance):
    while not position.is_over:
        position.play(chance.choice(position.legal_cards()))
    return position.scores()


@exercise.mistake(
    "not_the_end",
    Text(
        "The round cannot end with these scores. Do you play to the very end, and read the scores of your copy?",
        "La manche ne peut pas finir sur ces scores. Joues-tu jusqu'au bout, et lis-tu les scores de ta copie ?",
    ),
    sign=lambda got, position, seed, calls: not are_possible(got, position),
)
def one_card(position, chance):
    if not position.is_over:
        position = after_card(position, chance.choice(position.legal_cards()))
    return position.scores()


@exercise.mistake(
    "no_variety",
    Text(
        "Some endings never come up. Draw every card among all the legal ones, with the `chance` that you are given.",
        "Certaines fins ne sortent jamais. "
        "Tire chaque carte parmi toutes celles permises, avec le `chance` que tu reçois.",
    ),
    sign=lambda got, position, seed, calls: lacks_variety(got, position, calls),
)
def first_card(position, chance):
    while not position.is_over:
        position = after_card(position, position.legal_cards()[0])
    return position.scores()


@exercise.mistake(
    "plays_after_the_end",
    Text(
        "You draw a card when the round is over and none is left. Does your `while` test the round in which you play?",
        "Tu tires une carte alors que la manche est finie. "
        "Ton `while` teste-t-il bien la manche dans laquelle tu joues ?",
    ),
)
def tests_the_original(position, chance):
    future = position.copy()
    while not position.is_over:
        future.play(chance.choice(future.legal_cards()))
    return future.scores()


@exercise.mistake(
    "stale_cards",
    Text(
        "The card that you draw is not legal at that moment. "
        "Ask the round in which you play for its legal cards, each time.",
        "La carte tirée n'est pas permise à ce moment-là. "
        "Redemande à chaque tour ses cartes permises à la manche où tu joues.",
    ),
)
def asks_the_original(position, chance):
    future = position.copy()
    while not future.is_over:
        future.play(chance.choice(position.legal_cards()))
    return future.scores()


@exercise.also_right
def recursive(position, chance):
    if position.is_over:
        return tuple(position.scores())
    return recursive(after_card(position, random.choice(position.legal_cards())), chance)


@exercise.also_right
def by_shuffling(position, chance):
    while cards := position.legal_cards():
        chance.shuffle(cards)
        position = after_card(position, cards[0])
    return position.scores()
