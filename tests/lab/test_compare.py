"""Two sets of rules on identical deals."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.figure import Figure

import hearts
from hearts import Card, Rules, house_rules, rules
from hearts.lab import compare, simulate

MIXED = ["careful", "random", "random", "random"]


@pytest.mark.parametrize("players", [MIXED, [lambda view: view.legal[0], *MIXED[1:]]])
def test_the_same_rules_differ_by_exactly_nothing(players):
    table = compare(Rules(), Rules(), deals=30, players=players).table
    assert len(table) == 5
    assert (table[["difference", "low", "high"]] == 0).all(axis=None)


def test_the_jack_of_diamonds_takes_ten_points_off_every_round():
    result = compare(Rules(), house_rules(jack_of_diamonds=True), deals=200, seed=1)
    assert list(result.table.loc["score", ["difference", "low", "high"]]) == [-2.5] * 3
    assert result.table.difference["moons per 100"] == 0
    assert "-2.5" in repr(result) and "-2.5" in result._repr_html_()
    assert [label.get_text() for label in result.plot(Figure().subplots()).get_yticklabels()] == list(
        result.table.index
    )


def test_a_learners_rule_meets_the_same_deals_as_the_batch_engine():
    def round_scores(taken, moon):
        scores = rules.round_scores(taken, moon)
        return [score + 4 * (Card(7, "clubs") in cards) for score, cards in zip(scores, taken, strict=True)]

    table = compare(Rules(), Rules().replace(round_scores=round_scores), deals=40, players=MIXED, seed=2).table
    assert list(table.loc["score", ["difference", "low", "high"]]) == [1] * 3


def test_the_error_bar_is_that_of_the_differences_deal_by_deal():
    pair = Rules(), house_rules(passing=False)
    before, after = (simulate(100, MIXED, each, 3).query("seat == 0").score.astype(float) for each in pair)
    row = compare(*pair, deals=100, players=MIXED, seed=3).table.loc["score of careful"]
    assert (row["first"], row["second"]) == pytest.approx((before.mean(), after.mean()))
    assert row.high - row.difference == pytest.approx(1.984 * (after - before).std() / 10, abs=0.001)
    assert row.high > row.low


def test_bad_arguments_name_the_cause():
    with pytest.raises(TypeError, match="not a set of rules"):
        compare(Rules(), {"jack_of_diamonds": True})
    with pytest.raises(ValueError, match="from 2"):
        compare(Rules(), Rules(), deals=1)


NEW_RULE = """
def no_low_lead(usual, hand, broken):
    return [max(usual(hand, broken))]


WRAPPERS["no_low_lead"] = {"lead_cards": no_low_lead}
"""
MEASURE = """
from hearts import Rules, house_rules
from hearts.lab import simulate
tables = [simulate(20, rules=rules, seed=1) for rules in (Rules(), house_rules(no_low_lead=True))]
print(tables[0]["score"].equals(tables[1]["score"]))
"""


def test_a_house_rule_added_to_the_kit_takes_effect_though_the_batch_engine_lacks_it(tmp_path):
    game = shutil.copytree(Path(hearts.__file__).parent, tmp_path / "hearts") / "game"
    defaults = (game / "ruleset.py").read_text("utf-8").replace('"moon":', '"no_low_lead": False, "moon":')
    (game / "ruleset.py").write_text(defaults, "utf-8")
    (game / "house.py").write_text((game / "house.py").read_text("utf-8") + NEW_RULE, "utf-8")
    done = subprocess.run([sys.executable, "-c", MEASURE], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "False\n", done.stderr
