import random

from hearts.bots import BOTS
from hearts.coach.authoring import Text, plain, results, searches, unfit
from hearts.game.positions import round_at
from hearts.rules import new_deck

CALLS = 80  # A card then misses one of the three seats less than once in 10**12 times.


def imagine_hands(view, chance):
    seen = view.hand + view.played
    unseen = [card for card in new_deck() if card not in seen]
    chance.shuffle(unseen)
    hands = [[], [], [], []]
    hands[view.seat] = list(view.hand)
    for index in range(len(unseen)):
        seat = (view.seat + 1 + index % 3) % 4
        hands[seat].append(unseen[index])
    return hands


def cases(chance):
    for cards_left in [*range(8, 4, -1), *range(9, 53), *range(1, 5)]:
        yield searches.ending(chance, cards_left), chance.randrange(1000), 1
    # With no trick played that could give a clue, any card may be anywhere.
    yield searches.ending(chance, 52), chance.randrange(1000), CALLS
    for size, trick in ((4, ""), (8, "5♦")):
        position = round_at([], trick, chance.randrange(4), taken=["2♣"], size=size, seed=chance.randrange(1000))
        yield position, chance.randrange(1000), CALLS


def imagined(answer, position, seed, calls):
    """The hands of one call; or, after many, the seats that the three least travelled cards went to."""
    chance, seats, deals = random.Random(seed), {}, set()
    for _ in range(calls):
        result = answer(position.view(position.turn), chance)
        hands = plain(result)
        hands = [hands[seat] for seat in sorted(hands)] if isinstance(hands, dict) else hands
        if not results.HANDS.fits(hands):
            return unfit(result)
        if calls == 1 or not fits_the_view(hands, position):
            return hands
        deals.add(tuple(map(frozenset, hands)))
        for seat in {0, 1, 2, 3} - {position.turn}:
            for card in hands[seat]:
                seats.setdefault(card, set()).add(seat)
    if len(deals) < calls / 2 and all(len(visited) == 3 for visited in seats.values()):
        return {}
    return {card: sorted(seats[card]) for card in sorted(sorted(seats), key=lambda card: len(seats[card]))[:3]}


def together(hands):
    return sorted(card for hand in hands for card in hand)


def fits_the_view(hands, position):
    return (
        [len(hand) for hand in hands] == [len(hand) for hand in position.hands]
        and together(hands) == together(position.hands)
        and sorted(hands[position.turn]) == position.hands[position.turn]
    )


def accepts(got, position, seed, calls):
    if calls == 1:
        return fits_the_view(got, position)
    return isinstance(got, dict) and bool(got) and all(len(seats) == 3 for seats in got.values())


def scene(position, seed, calls):
    if calls == 1:
        return Text(f"You are at seat {position.turn}.", f"Tu es à la place {position.turn}.")
    return Text(
        f"You are at seat {position.turn}. In {calls} calls, here are the seats that some of the cards went to.",
        f"Tu es à la place {position.turn}. Voici les places où sont allées quelques cartes, en {calls} appels.",
    )


exercise = searches.exercise(
    imagine_hands,
    task=Text(
        "It is your turn. Return four hands, by seat: yours, and the unseen cards shared at random among the others. "
        "Whoever has already played to the trick holds one card fewer than you.",
        "C'est ton tour. Renvoie quatre mains, par place : la tienne, et les cartes cachées réparties au hasard entre "
        "les autres. Qui a déjà joué dans le pli a une carte de moins que toi.",
    ),
    cases=cases,
    result=results.Result(results.HANDS.wanted, lambda got: isinstance(got, dict) or results.HANDS.fits(got)),
    accepts=accepts,
    observe=imagined,
    borrows=[BOTS["expert"], round_at],
    scene=scene,
    show=searches.show_view,
    hints=[
        Text(
            "List the cards of `new_deck()` that are neither in `view.hand` nor in `view.played`, and shuffle them.",
            "Fais la liste des cartes de `new_deck()` qui ne sont ni dans `view.hand` ni dans `view.played`, et "
            "mélange-la.",
        ),
        Text(
            "Start from four empty lists, and put your own cards at index `view.seat`.",
            "Pars de quatre listes vides, et mets tes propres cartes à l'indice `view.seat`.",
        ),
        Text(
            "Deal one card at a time, starting with the seat after yours: those who have yet to play then get the "
            "extra cards. The card at `index` goes `1 + index % 3` seats after you.",
            "Distribue les cartes une à une, en commençant par la place qui te suit : ceux qui n'ont pas encore joué "
            "reçoivent ainsi les cartes en plus. Celle d'indice `index` va `1 + index % 3` places après toi.",
        ),
    ],
)


def dealt(view, cards, seats):
    hands = [list(view.hand) if seat == view.seat else [] for seat in range(4)]
    for place, card in enumerate(cards):
        hands[seats[place % 3] % 4].append(card)
    return hands


def hidden(view, chance):
    cards = sorted(set(new_deck()) - set(view.hand) - set(view.played))
    return chance.sample(cards, len(cards))


@exercise.mistake(
    "no_variety",
    Text(
        "Your hands are possible, but some cards never reach some seats. Shuffle all the unseen cards together, "
        "with the `chance` that you are given.",
        "Tes mains sont possibles, mais certaines cartes n'arrivent jamais à certaines places. Mélange toutes les "
        "cartes cachées ensemble, avec le `chance` que tu reçois.",
    ),
    sign=lambda got, position, seed, calls: isinstance(got, dict) and bool(got),
)
def own_seed(view, chance):
    return dealt(view, hidden(view, random.Random(1)), range(view.seat + 1, view.seat + 4))


@exercise.mistake(
    "few_deals",
    Text(
        "Every card reaches every seat, but the same few deals keep coming back. Shuffle all the unseen cards.",
        "Chaque carte arrive à chaque place, mais les mêmes donnes reviennent sans cesse. Mélange toutes les cartes "
        "cachées.",
    ),
    sign=lambda got, position, seed, calls: got == {},
)
def only_cuts(view, chance):
    cards, cut = sorted(hidden(view, chance)), chance.randrange(3)
    return dealt(view, cards[cut:] + cards[:cut], range(view.seat + 1, view.seat + 4))


@exercise.mistake(
    "one_list_for_all",
    Text(
        "Two other seats hold the very same cards. Does each seat get a list of its own? `[[]] * 4`, for instance, "
        "is one list four times over.",
        "Deux autres places ont exactement les mêmes cartes. Chaque place a-t-elle sa propre liste ? `[[]] * 4`, par "
        "exemple, c'est quatre fois la même.",
    ),
    sign=lambda got, position, seed, calls: (
        isinstance(got, list) and got[position.turn - 1] == got[position.turn - 2] != []
    ),
)
def multiplied(view, chance):
    hands = [[]] * 4
    hands[view.seat] = list(view.hand)
    hands[(view.seat + 1) % 4].extend(hidden(view, chance))
    return hands


@exercise.mistake(
    "own_hand_misplaced",
    Text(
        "There must be four hands, and the one at index `view.seat` is not imagined: it is exactly yours.",
        "Il faut quatre mains, et celle d'indice `view.seat` ne s'imagine pas : c'est exactement la tienne.",
    ),
    sign=lambda got, position, seed, calls: (
        isinstance(got, list | tuple) and (len(got) != 4 or sorted(got[position.turn]) != position.hands[position.turn])
    ),
)
def always_seat_0(view, chance):
    cards = hidden(view, chance)
    return [view.hand, cards[0::3], cards[1::3], cards[2::3]]


@exercise.mistake(
    "seen_cards_dealt",
    Text(
        "You deal a card that nobody else can hold: it is in your hand, or has been played, or is dealt twice.",
        "Tu distribues une carte qu'aucun autre ne peut avoir : "
        "elle est dans ta main, déjà jouée, ou donnée deux fois.",
    ),
    sign=lambda got, position, seed, calls: (
        isinstance(got, list | tuple) and len(set(together(got)) & set(together(position.hands))) < len(together(got))
    ),
)
def forgets_played(view, chance):
    cards = [card for card in new_deck() if card not in view.hand]
    return dealt(view, chance.sample(cards, len(cards)), range(view.seat + 1, view.seat + 4))


@exercise.mistake(
    "wrong_sizes",
    Text(
        "Count each seat's cards. Those who have yet to play to this trick hold as many as you, the others one fewer. "
        "Who should be served first?",
        "Compte les cartes de chaque place. Ceux qui n'ont pas encore joué dans ce pli en ont autant que toi, "
        "les autres une de moins. Qui faut-il servir en premier ?",
    ),
    sign=lambda got, position, seed, calls: (
        isinstance(got, list | tuple) and [len(hand) for hand in got] != [len(hand) for hand in position.hands]
    ),
)
def from_seat_0(view, chance):
    return dealt(view, hidden(view, chance), [seat for seat in range(4) if seat != view.seat])


@exercise.also_right
def by_sizes(view, chance):
    cards = hidden(view, random)
    done = [(view.leader + place) % 4 for place in range(len(view.trick))]
    return tuple(
        set(view.hand) if seat == view.seat else {cards.pop() for _ in range(len(view.hand) - (seat in done))}
        for seat in range(4)
    )


@exercise.also_right
def by_slices(view, chance):
    cards = hidden(view, chance)
    hands = [view.hand, cards[0::3], cards[1::3], cards[2::3]]
    return hands[-view.seat :] + hands[: -view.seat]
