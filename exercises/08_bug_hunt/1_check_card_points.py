from hearts import CLUBS, DIAMONDS, HEARTS, KING, QUEEN, QUEEN_OF_SPADES, SPADES, Card
from hearts.coach.authoring import Text, bug_hunts
from hearts.rules import card_points, new_deck


def check_card_points(rule):
    assert rule(Card(5, HEARTS)) == 1
    assert rule(Card(QUEEN, SPADES)) == 13
    assert rule(Card(QUEEN, HEARTS)) == 1
    assert rule(Card(KING, SPADES)) == 0
    assert rule(Card(7, DIAMONDS)) == 0


BUGS = {
    lambda card: 13 * (card == QUEEN_OF_SPADES): Text("try a heart.", "essaie un cœur."),
    lambda card: int(card.suit == HEARTS): Text("try the dearest card.", "essaie la carte la plus chère."),
    lambda card: 13 if card.rank == QUEEN else card_points(card): Text(
        "there are four queens.", "il y a quatre dames."
    ),
    lambda card: 13 if card.suit == SPADES else card_points(card): Text(
        "there are thirteen spades.", "il y a treize piques."
    ),
    lambda card: 1 if card.suit == DIAMONDS else card_points(card): Text(
        "hearts are not the only red cards.", "les cœurs ne sont pas les seules cartes rouges."
    ),
}

exercise = bug_hunts.exercise(
    check_card_points,
    card_points,
    BUGS,
    task=Text(
        "`rule` claims to be card_points. Use assert to fail if it is wrong, and only then.",
        "`rule` prétend être card_points. Avec assert, échoue si elle est fausse, et seulement dans ce cas.",
    ),
    hints=[
        Text(
            "Each line is one example: `assert rule(Card(5, HEARTS)) == 1`. "
            "Run the cell to see who still slips through.",
            "Chaque ligne est un exemple : `assert rule(Card(5, HEARTS)) == 1`. "
            "Exécute la cellule pour voir qui passe encore.",
        ),
        Text(
            "Test the cards that cost points, and also their look-alikes, which must not cost the same.",
            "Teste les cartes qui coûtent des points, mais aussi leurs sosies, qui ne doivent pas coûter autant.",
        ),
    ],
)


@exercise.mistake("bug_slips", bug_hunts.BUG_SLIPS, sign=lambda got, number: not got)
def one_of_each(rule):
    assert rule(Card(5, HEARTS)) == 1
    assert rule(QUEEN_OF_SPADES) == 13
    assert rule(Card(2, CLUBS)) == 0


@exercise.mistake("catches_nothing", bug_hunts.CATCHES_NOTHING)
def returns(rule):
    return rule(Card(5, HEARTS)) == 1


@exercise.also_right
def every_card(rule):
    for card in new_deck():
        assert rule(card) == (13 if card == QUEEN_OF_SPADES else 1 if card.suit == HEARTS else 0)


@exercise.also_right
def by_the_total(rule):
    assert sum(map(rule, new_deck())) == 26, "26 points in a deck"
