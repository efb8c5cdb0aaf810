"""Saved games. The samples beside this file are a promise: every later version must read them."""

import json
import random
import shutil
from pathlib import Path

import pytest
from sitter import Sitter

from hearts import Rules, house_rules
from hearts.game.saves import UnreadableSave, load_game, save_game
from hearts.table import autosave, play

SAMPLE = Path(__file__).with_name("saved_v1.json")
NEW_IN_VERSION_2 = {"version": 2, "lesson": None, "changes": {}}


def sit(save, rules=Rules(), **options):
    return Sitter(play(rules, **{"seed": 1, "pause": 0, "save": save, **options}))


def state(game):
    skipped = ("_rules", "_legal", "gone", "won_before")
    return [{key: value for key, value in vars(round).items() if key not in skipped} for round in game.rounds]


def test_the_game_is_on_disk_after_every_move(tmp_path):
    sitter = sit(tmp_path / "a.json", house_rules(target=60, jack_of_diamonds=True), pause=1, seed=5)
    while sitter.phase != "game_over":
        sitter.move()
        game, players = load_game(tmp_path / "a.json")
        assert state(game) == state(sitter.table.game)
    assert (game.rules.options, players) == (sitter.round.rules.options, [None, "careful", "careful", "careful"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_of_version_1_is_read_and_written_back_as_version_2(tmp_path, encoding):
    text = SAMPLE.read_text(encoding="utf-8")
    (tmp_path / "a.json").write_text(text, encoding=encoding, newline="\r\n")
    game, players = load_game(tmp_path / "a.json")
    assert (len(game.rounds), game.round.turn, game.rules.options["moon"]) == (2, 0, "subtract")
    assert sum(game.totals) == 26
    save_game(game, tmp_path / "b.json", players)
    assert json.loads((tmp_path / "b.json").read_bytes()) == json.loads(text) | NEW_IN_VERSION_2


def test_a_new_table_offers_the_saved_game_and_goes_on_with_the_same_deals(tmp_path):
    first = sit(tmp_path, house_rules(target=50))
    for _ in range(20):
        first.move()
    second = sit(tmp_path, seed=None)
    assert (second.phase, second.picture["offer"]) == ("pass", "Resume the saved game (round 2)")
    assert second.do("resume").picture["hand"] == first.picture["hand"]
    assert len(list(tmp_path.iterdir())) == 1
    assert second.play_on().table.game.totals == first.play_on().table.game.totals
    assert sit(tmp_path).picture["offer"] is None


def test_a_game_played_by_a_wrong_rule_comes_back_as_it_was(tmp_path):
    first = sit(tmp_path / "a.json", Rules().replace(trick_winner=lambda trick, leader: 0))
    for _ in range(6):
        first.move()
    assert [trick.winner for trick in sit(tmp_path / "a.json").round.tricks] == [0] * 5


def test_two_tables_keep_two_files_and_nothing_is_written_before_a_move(tmp_path):
    one, two = sit(tmp_path), sit(tmp_path)
    assert not list(tmp_path.iterdir())
    one.move(), two.move(), one.move()
    assert len(list(tmp_path.iterdir())) == 2


def test_a_game_left_by_mistake_can_be_resumed(tmp_path):
    sitter = sit(tmp_path).move().move()
    hand = sitter.picture["hand"]
    assert sitter.do("new_game").do("resume").picture["hand"] == hand


def test_old_games_make_room_but_unreadable_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "KEPT", 2)
    damaged = tmp_path / "game-20200101-000000-000000-aaaa.json"
    damaged.write_text("{", encoding="utf-8")
    assert "is damaged" in sit(tmp_path).picture["notice"]
    for _ in range(5):
        sit(tmp_path).move()
    assert len(list(tmp_path.iterdir())) == 3
    assert damaged.read_text(encoding="utf-8") == "{"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:300], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: text + " " * 1_000_000, "is damaged"),
        (lambda text: text.replace("QS", "KS", 1), "Missing: Q♠"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer version"),
    ],
)
def test_an_unreadable_save_is_explained_and_left_untouched(tmp_path, spoil, cause):
    path, text = tmp_path / "a.json", spoil(SAMPLE.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
    sitter = sit(path).move().do("new_game").move()
    assert cause in sitter.picture["notice"]
    assert path.read_text(encoding="utf-8") == text


def test_whatever_value_is_damaged_the_save_is_refused_or_plays_on(tmp_path):
    chance, refused = random.Random(0), 0
    for _ in range(150):
        saved = place = json.loads(SAMPLE.read_bytes())
        key = chance.choice(["rounds"] * 12 + list(saved))
        while isinstance(place[key], list | dict) and place[key] and chance.random() < 0.9:
            place = place[key]
            key = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
        place[key] = chance.choice([None, -1, 2, 1.5, True, "", "2C", "left", "none", [], {}, [[]], float("nan")])
        (tmp_path / "a.json").write_text(json.dumps(saved), encoding="utf-8")
        try:
            load_game(tmp_path / "a.json")
        except UnreadableSave:
            refused += 1
        else:
            assert sit(tmp_path / "a.json").play_on("round_over").round.is_over
    assert refused > 100


def test_a_place_that_cannot_be_written_is_reported_and_the_game_goes_on(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "taken")
    sitter = sit(tmp_path / "taken").move()
    assert sitter.phase == "play"
    assert "could not be saved" in sitter.picture["notice"]
