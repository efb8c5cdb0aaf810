"""From the results of rounds to a tidy DataFrame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from hearts.batch.bits import BIT, HEART_BITS, QUEEN_BIT, SUIT_BITS, Array, count, pack
from hearts.batch.rounds import STEPS, Results
from hearts.cards import JACK, SUITS
from hearts.lab.hands import HandArray

HIGH_BITS = pack(card for card in BIT if card.rank >= JACK)


def tidy(results: Results, names: Sequence[str]) -> pd.DataFrame:
    """A row for each round and seat."""
    rows = Results(*(array.T.ravel() for array in results))
    rounds = len(rows.steps)
    players = pd.Categorical(names, categories=list(dict.fromkeys(names)))
    columns = {
        "round": np.arange(1, rounds + 1, dtype=np.int32).repeat(4),
        "seat": np.tile(np.arange(4, dtype=np.int16), rounds),
        "player": pd.Categorical.from_codes(np.tile(players.codes, rounds), dtype=players.dtype),
        "score": _numbers(rows.scores, np.int32),
        "points": _numbers(rows.points, np.int32),
        "tricks": _numbers(count(rows.taken) >> 2),
        "hearts_taken": _numbers(count(rows.taken & HEART_BITS)),
        "took_queen": rows.taken & QUEEN_BIT != 0,
        "shot_moon": rows.shot_moon,
        "direction": pd.Categorical.from_codes(rows.steps.repeat(4), STEPS),
        **_describe(rows.dealt, ""),
        "passed": HandArray(rows.passed),
        **_describe(rows.held, "_after"),
    }
    return pd.DataFrame(columns, copy=False)


def _describe(hands: Array, suffix: str) -> dict[str, Any]:
    lengths = {suit: _numbers(count(hands & bits)) for suit, bits in zip(SUITS, SUIT_BITS, strict=True)}
    columns = {
        "hand": HandArray(hands),
        **lengths,
        "voids": sum(_numbers(length == 0) for length in lengths.values()),
        "high_cards": _numbers(count(hands & HIGH_BITS)),
        "has_queen": hands & QUEEN_BIT != 0,
    }
    return {name + suffix: column for name, column in columns.items()}


def _numbers(values: Array, kind: type = np.int16) -> Array:
    """Small, but signed and with room for a beginner's arithmetic. A house rule may score in halves."""
    return values if values.dtype.kind == "f" else values.astype(kind)
