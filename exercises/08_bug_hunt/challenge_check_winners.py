from hearts.coach.authoring import Text, bug_hunts
from hearts.rules import winners


def check_winners(rule):
    assert set(rule([60, 104, 35, 20])) == {3}
    assert set(rule([30, 30, 100, 48])) == {0, 1}
    assert set(rule([-26, 0, 100, 30])) == {0}
    assert set(rule([110, 101, 103, 102])) == {1}


def with_total(totals, total):
    return [seat for seat in range(4) if totals[seat] == total]


BUGS = {
    lambda totals: with_total(totals, max(totals)): Text(
        "any game will do.", "n'importe quelle partie fera l'affaire."
    ),
    lambda totals: winners(totals)[:1]: Text("a win can be shared.", "une victoire peut se partager."),
    lambda totals: with_total(totals, min(totals[:3])): Text("anyone can win.", "tout le monde peut gagner."),
    lambda totals: with_total(totals, min(totals, key=abs)): Text(
        "think of a moon that subtracts.", "pense à une lune qui retire des points."
    ),
    lambda totals: with_total(totals, min(100, *totals)): Text(
        "the last round can take everyone over the target.",
        "la dernière manche peut faire dépasser la limite à tout le monde.",
    ),
}


exercise = bug_hunts.exercise(
    check_winners,
    winners,
    BUGS,
    task=Text(
        "`rule` claims to be winners(totals). Fail if it is wrong, and only then.",
        "`rule` prétend être winners(totals). Échoue si elle est fausse, et seulement dans ce cas.",
    ),
    hints=[
        Text(
            "Each line is one example, compared as a set: `assert set(rule([60, 104, 35, 20])) == {3}`.",
            "Chaque ligne est un exemple, comparé comme un ensemble : `assert set(rule([60, 104, 35, 20])) == {3}`.",
        ),
        Text(
            "Go to the edges: the last seat, a tie, a total below 0, four totals over 100.",
            "Va aux limites : la dernière place, une égalité, un total négatif, quatre totaux au-dessus de 100.",
        ),
    ],
)


@exercise.mistake("bug_slips", bug_hunts.BUG_SLIPS, sign=lambda got, number: not got)
def one_game(rule):
    assert rule([60, 20, 35, 104]) == [1]


@exercise.mistake("catches_nothing", bug_hunts.CATCHES_NOTHING)
def returns(rule):
    return rule([60, 20, 35, 104]) == [1]


@exercise.also_right
def against_the_rule(rule):
    for totals in ([9, 9, 100, 9], [-26, 0, 100, 30], [110, 101, 103, 102], [100, 3, 2, 1]):
        assert rule(totals) == winners(totals)


@exercise.also_right
def by_an_invariant(rule):
    for totals in ([9, 9, 100, 9], [-26, 0, 100, 30], [110, 101, 103, 102], [100, 3, 2, 1]):
        for seat in range(4):
            assert (seat in rule(totals)) == (totals[seat] == min(totals))
