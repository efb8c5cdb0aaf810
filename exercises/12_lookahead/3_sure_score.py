from hearts import HEARTS, QUEEN_OF_SPADES, RANKS, Card
from hearts.coach.authoring import Prediction, Text, earlier, results, searches
from hearts.game.positions import round_at
from hearts.rules import count_points

after_card = earlier("after_card")


def sure_score(position, seat):
    if position.is_over:
        return position.scores()[seat]
    scores = []
    for card in position.legal_cards():
        scores.append(sure_score(after_card(position, card), seat))
    if position.turn == seat:
        return min(scores)
    return max(scores)


AT_THEIR_MERCY = round_at(["7♦ 8♦", "5♦ K♦", "3♣ Q♠", "4♣ 6♣"])


def cases(chance):
    yield AT_THEIR_MERCY, 0
    yield round_at(["4♣ 3♦", "9♣ 5♠", "J♣ Q♠", "K♣ 8♥"]), 0
    for seat in range(4):
        yield round_at(["2♦ A♠", "5♦ K♦", "3♥ Q♠", "9♦ 6♠"], leader=seat), seat
    all_but_one = [QUEEN_OF_SPADES, *(Card(rank, HEARTS) for rank in RANKS[:-1])]
    for seat in (0, 1):
        yield round_at(["3♣", "A♥", "5♦", "6♠"], leader=1, taken=["", all_but_one, "", ""]), seat
    for cards_left in [0, 1, 4, *range(5, 11), 7, 8, 9]:
        position = searches.ending(chance, cards_left)
        for seat in range(4):
            yield position, seat


exercise = searches.exercise(
    sure_score,
    task=Text(
        "Return the score with which this seat ends the round, if it plays to make that score low "
        "and the other three all play to make it high.",
        "Renvoie le score de cette place à la fin de la manche, si elle joue pour le faire baisser "
        "et que les trois autres jouent pour le faire monter.",
    ),
    cases=cases,
    result=results.WHOLE_NUMBER,
    show=lambda position, seat: searches.show(position) | {".scores()": position.scores(), "seat": seat},
    prediction=Prediction(
        Text(
            "with the other three against it, how many points does seat 0 take?",
            "si les trois autres se liguent contre elle, combien de points prend la place 0 ?",
        ),
        case=(AT_THEIR_MERCY, 0),
        choices=[0, 1, 13, 26],
        because=Text(
            "Seat 1 could take the trick with its king, but it plays the 5, and seat 2 drops the queen.",
            "La place 1 pourrait prendre avec son roi, mais elle joue le 5, et la place 2 se défausse de la dame.",
        ),
    ),
    hints=[
        Text(
            "The shape is that of `count_endings`. When the round is over, the answer is in `position.scores()`.",
            "Le plan est celui de `count_endings`. Quand la manche est finie, la réponse est dans `position.scores()`.",
        ),
        Text(
            "Otherwise make a list: the `sure_score` after each legal card, always for the same `seat`.",
            "Sinon, fais une liste : le `sure_score` après chaque carte permise, toujours pour le même `seat`.",
        ),
        Text(
            "Who chooses in that list? Compare `position.turn` with `seat`, then take the `min` or the `max`.",
            "Qui choisit dans cette liste ? Compare `position.turn` à `seat`, puis prends le `min` ou le `max`.",
        ),
    ],
)


@exercise.mistake(
    "kind_opponents",
    Text(
        "Your result is too hopeful: the others can force more on this seat. "
        "What do they choose when it is their turn?",
        "Ton résultat est trop optimiste : les autres peuvent infliger plus à cette place. "
        "Que choisissent-ils à leur tour ?",
    ),
    sign=lambda got, position, seat: got < sure_score(position, seat),
)
def always_min(position, seat):
    if position.is_over:
        return position.scores()[seat]
    return min(always_min(after_card(position, card), seat) for card in position.legal_cards())


@exercise.mistake(
    "no_defence",
    Text(
        "This seat can do better than that, whatever the others play. What does it choose when it is its own turn?",
        "Cette place peut faire mieux, quoi que jouent les autres. Que choisit-elle quand c'est son tour ?",
    ),
    sign=lambda got, position, seat: got > sure_score(position, seat),
)
def always_max(position, seat):
    if position.is_over:
        return position.scores()[seat]
    return max(always_max(after_card(position, card), seat) for card in position.legal_cards())


@exercise.mistake(
    "min_and_max_swapped",
    Text(
        "Your seat looks for points, and the others spare it. In Hearts, is a good score high or low?",
        "Ta place cherche les points, et les autres l'épargnent. Dans ce jeu, un bon score est-il haut ou bas ?",
    ),
)
def swapped(position, seat):
    if position.is_over:
        return position.scores()[seat]
    choose = max if position.turn == seat else min
    return choose(swapped(after_card(position, card), seat) for card in position.legal_cards())


@exercise.mistake(
    "seat_changes",
    Text(
        "On the way down, your function starts to follow another seat's score. The turn moves on; `seat` never does.",
        "En descendant, ta fonction se met à suivre le score d'une autre place. Le tour avance ; `seat`, jamais.",
    ),
)
def follows_the_turn(position, seat):
    if position.is_over:
        return position.scores()[seat]
    choose = min if position.turn == seat else max
    return choose(follows_the_turn(after_card(position, card), position.turn) for card in position.legal_cards())


@exercise.mistake(
    "wrong_leaf",
    Text(
        "At the end of the round, your function does not give this seat's score. What does your base case return?",
        "En fin de manche, ta fonction ne donne pas le score de cette place. Que renvoie ton cas de base ?",
    ),
)
def reads_seat_0(position, seat):
    if position.is_over:
        return position.scores()[0]
    scores = [reads_seat_0(after_card(position, card), seat) for card in position.legal_cards()]
    return min(scores) if position.turn == seat else max(scores)


@exercise.mistake("wrong_leaf")
def nothing_at_the_end(position, seat):
    if position.is_over:
        return 0
    scores = [nothing_at_the_end(after_card(position, card), seat) for card in position.legal_cards()]
    return min(scores) if position.turn == seat else max(scores)


@exercise.mistake(
    "wrong_chooser",
    Text(
        "The wrong player chooses at some forks. The seat picks the low branch when it is its turn, and only then.",
        "À certains embranchements, ce n'est pas le bon joueur qui choisit. La place ne choisit qu'à son tour.",
    ),
)
def seat_0_chooses(position, seat):
    if position.is_over:
        return position.scores()[seat]
    scores = [seat_0_chooses(after_card(position, card), seat) for card in position.legal_cards()]
    return min(scores) if position.turn == 0 else max(scores)


@exercise.mistake("wrong_chooser")
def leader_chooses(position, seat):
    if position.is_over:
        return position.scores()[seat]
    scores = [leader_chooses(after_card(position, card), seat) for card in position.legal_cards()]
    return min(scores) if position.leader == seat else max(scores)


@exercise.mistake(
    "one_card_ahead",
    Text(
        "You look only one card ahead. What a branch is worth is the same question again, on a smaller position.",
        "Tu ne regardes qu'une carte plus loin. "
        "La valeur d'une branche, c'est la même question sur une position réduite.",
    ),
)
def no_recursion(position, seat):
    if position.is_over:
        return position.scores()[seat]
    scores = [after_card(position, card).scores()[seat] for card in position.legal_cards()]
    return min(scores) if position.turn == seat else max(scores)


@exercise.mistake(
    "branches_added",
    Text(
        "You add the branches up, as when counting endings. Only one of them will be played: someone chooses it.",
        "Tu additionnes les branches, comme pour compter les fins. Or une seule sera jouée : quelqu'un la choisit.",
    ),
)
def adds_up(position, seat):
    if position.is_over:
        return position.scores()[seat]
    scores = [adds_up(after_card(position, card), seat) for card in position.legal_cards()]
    return sum(scores)


@exercise.mistake(
    "moon_unseen",
    Text(
        "One player takes all 26 points here. The points taken are then not the scores: ask `position.scores()`.",
        "Ici, un joueur prend les 26 points. Les points ramassés ne sont alors pas les scores : "
        "vois `position.scores()`.",
    ),
)
def counts_cards(position, seat):
    if position.is_over:
        return count_points(position.taken[seat])
    scores = [counts_cards(after_card(position, card), seat) for card in position.legal_cards()]
    return min(scores) if position.turn == seat else max(scores)


@exercise.mistake("position_moves_on", searches.POSITION_MOVES_ON)
def replaces_it(position, seat):
    if position.is_over:
        return position.scores()[seat]
    choose, scores = min if position.turn == seat else max, []
    for card in position.legal_cards():
        position = after_card(position, card)
        scores.append(replaces_it(position, seat))
    return choose(scores)


@exercise.also_right
def chooses_a_function(position, seat):
    scores = {chooses_a_function(after_card(position, card), seat) for card in position.legal_cards()}
    return (min if position.turn == seat else max)(scores, default=position.scores()[seat])


@exercise.also_right
def with_pruning(position, seat, low=-99, high=99):
    if position.turn is None:
        return position.scores()[seat]
    for card in position.legal_cards():
        if low < high:
            score = with_pruning(after_card(position, card), seat, low, high)
            low, high = (low, min(high, score)) if position.turn == seat else (max(low, score), high)
    return high if position.turn == seat else low
