"""Tournaments: fair, repeatable, and with honest error bars."""

import random
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest
from matplotlib.figure import Figure

from hearts import Rules, house_rules
from hearts.lab import tournament, tournaments
from hearts.lab.error_bars import student

NOTEBOOK = """
import random
from random import choice

calls = 0

def gambler(view):
    return choice(view.legal) if random.random() < 0.5 else view.legal[0]

def counter(view):
    global calls
    calls += 1
    return view.legal[calls % len(view.legal)]

class FirstOfSet:
    def choose_card(self, view):
        return next(iter(set(view.legal)))

def costly_queen(card):
    return 20 if card == (12, "spades") else int(card.suit == "hearts")
"""


def notebook_tournament(**options):
    """Bots and a rule that no other process can import, and that do all they can to vary from run to run."""
    cells = {"__name__": "__main__"}
    exec(NOTEBOOK, cells)
    random.seed()
    entrants = [cells["gambler"], cells["counter"], cells["FirstOfSet"], "random"]
    rules = house_rules(Rules().replace(card_points=cells["costly_queen"]), moon="subtract")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tournaments, "DEALS_A_BATCH", 2)
        return tournament(entrants, deals=5, rules=rules, seed=3, time_limit=60, **options)


@pytest.fixture(scope="module")
def played_alone():
    return notebook_tournament()


@pytest.fixture(scope="module")
def four_bots():
    return tournament(["careful", "random", "random", "careful"], deals=40, seed=1)


def test_bots_and_rules_from_a_notebook_play(played_alone):
    assert played_alone.forfeits.empty
    assert set(played_alone.leaderboard.index) == {"gambler", "counter", "FirstOfSet", "random"}
    assert played_alone.scores.groupby(["deal", "rotation"]).score.sum().mode()[0] == 33


def test_threads_give_the_same_result(played_alone):
    with ThreadPoolExecutor(3) as executor:
        pd.testing.assert_frame_equal(notebook_tournament(executor=executor).scores, played_alone.scores)


def test_spawned_processes_give_the_same_result(played_alone):
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as executor:
        pd.testing.assert_frame_equal(notebook_tournament(executor=executor).scores, played_alone.scores)


@pytest.mark.slow
def test_a_two_engine_ipyparallel_cluster_gives_the_same_result(played_alone, tmp_path, monkeypatch):
    import ipyparallel

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    with ipyparallel.Cluster(n=2, profile_dir=str(tmp_path), engine_timeout=300, log_level=40) as client:
        client.wait_for_engines(2, timeout=300)
        result = notebook_tournament(executor=client.executor())
        assert [client.queue_status()[engine]["completed"] > 0 for engine in client.ids] == [True, True]
    pd.testing.assert_frame_equal(result.scores, played_alone.scores)
    assert result.forfeits.empty


def test_the_seed_decides_the_deals_and_an_unseeded_run_can_be_repeated():
    first = tournament(["random"], deals=3)
    assert tournament(["random"], deals=3, seed=first.seed).scores.equals(first.scores)
    assert not tournament(["random"], deals=3, seed=first.seed + 1).scores.equals(first.scores)


@pytest.mark.parametrize("count", [1, 2, 4, 5, 35])
def test_everyone_plays_every_deal_once_from_every_seat(count):
    result = tournament({f"pupil {number}": "random" for number in range(count)}, deals=3, seed=0)
    fillers = result.scores.bot == "(careful)"
    seats = result.scores[~fillers].groupby(["bot", "deal"]).seat.apply(sorted)
    assert list(seats) == [[0, 1, 2, 3]] * count * 3
    assert fillers.sum() == (-count % 4) * 4 * 3
    assert len(result.leaderboard) == count + (count % 4 > 0)


def test_tables_are_drawn_again_for_each_deal():
    scores = tournament({name: "random" for name in "abcdefgh"}, deals=20, seed=0).scores
    tables = scores.groupby(["deal", "table"]).bot.apply(set)
    assert set().union(*(table for table in tables if "a" in table)) == set("abcdefgh")


def test_duplicate_deals_cancel_the_luck_between_equal_bots():
    board = tournament(["careful"] * 8, deals=6, seed=2).leaderboard
    assert board.score.nunique() == 1
    assert list(board["rank"]) == [1] * 8


def test_careful_beats_random_clear_of_the_error_bars(four_bots):
    board = four_bots.leaderboard
    assert set(board.index[:2]) == {"careful", "careful 2"}
    assert board.high.iloc[:2].max() < board.low.iloc[2:].min()
    gap = four_bots.difference("careful", "random")
    assert gap.low < gap.difference < gap.high < 0
    assert gap.difference == pytest.approx(board.score["careful"] - board.score["random"])
    with pytest.raises(ValueError, match="'nobody'.*careful, careful 2, random"):
        four_bots.difference("careful", "nobody")


def test_the_deal_is_the_unit_of_the_interval(four_bots):
    by_deal = four_bots.scores.query("bot == 'random'").groupby("deal").score.mean()
    margin = 2.0227 * by_deal.std() / 40**0.5
    row = four_bots.leaderboard.loc["random"]
    assert (row.low, row.high) == pytest.approx((by_deal.mean() - margin, by_deal.mean() + margin), abs=0.001)


@pytest.mark.slow
def test_the_interval_covers_the_true_difference_95_times_in_100():
    gaps = [tournament(["random"] * 2, deals=8, seed=seed).difference("random", "random 2") for seed in range(400)]
    assert 368 <= sum(gap.low <= 0 <= gap.high for gap in gaps) <= 392


@pytest.mark.parametrize(("freedom", "printed"), [(1, 12.706), (5, 2.571), (8, 2.306), (9, 2.262), (99, 1.984)])
def test_students_factor_matches_the_printed_tables(freedom, printed):
    assert student(freedom) == pytest.approx(printed, abs=0.001)


def test_the_plot_shows_the_leaderboard(four_bots):
    ax, board = four_bots.plot(Figure().subplots()), four_bots.leaderboard
    assert [label.get_text() for label in ax.get_yticklabels()] == list(board.index)
    bars = ax.containers[0][2][0].get_segments()
    assert [bar[0][0] for bar in bars] == pytest.approx(list(board.low))
    assert [bar[1][0] for bar in bars] == pytest.approx(list(board.high))


def test_a_name_stays_text():
    result = tournament({"<b>$\\nonsense$": "random"}, deals=2, seed=0)
    assert "&lt;b&gt;" in result._repr_html_() and "<b>" in repr(result)
    result.plot(Figure().subplots()).figure.draw_without_rendering()


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def choose_card(self, view):
        return view.legal[0]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"entrants": []}, ValueError, "at least one bot"),
        ({"entrants": ["clever"]}, ValueError, "'clever'.*random, careful"),
        ({"entrants": [7]}, TypeError, "7 is not a player"),
        ({"entrants": len}, TypeError, "dictionary"),
        ({"entrants": "no such folder"}, ValueError, "no folder no such folder"),
        ({"entrants": {"me": Locked()}}, TypeError, "me cannot be sent.*lock"),
        ({"entrants": {"(careful)": "random"}}, ValueError, "empty seats"),
        ({"deals": 1}, ValueError, "from 2"),
        ({"deals": 10**9}, ValueError, "to 100000"),
        ({"deals": 2.5}, ValueError, "whole number"),
        ({"rules": {"moon": "add"}}, TypeError, "house_rules"),
        ({"time_limit": 0}, ValueError, "seconds"),
        ({"time_limit": float("nan")}, ValueError, "seconds"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        tournament(**{"entrants": ["random"], **arguments})
