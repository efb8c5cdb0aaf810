"""For exercises on DataFrames: small simulated tables, and pandas results read by their values.

pandas is loaded only when a table is needed, so that listing the exercises stays quick.
"""

import math
import random
from collections.abc import Iterator
from typing import Any

from hearts.coach.results import Result
from hearts.coach.values import plain
from hearts.locales import N_

SECONDS = 10.0  # The lesson also calls the answers on 400,000 rows.
TOLERANCE = 0.006  # An answer may round to two decimals.


def samples(chance: random.Random) -> Iterator[Any]:
    """Rows of a simulation: first tables short enough to check by hand, then whole rounds."""
    import pandas as pd

    from hearts.lab import simulate

    table = simulate(300, ("careful", "random") * 2, seed=chance.randrange(2**32))
    holds_queen, has_void = table["has_queen_after"], table["voids_after"] > 0
    few_spades = table["spades_after"].isin([3, 4])
    kinds = [  # Random rows would seldom hold a void, or the same length of spades twice.
        (holds_queen & few_spades & table["took_queen"], 2),
        (holds_queen & few_spades & ~table["took_queen"], 3),
        (~holds_queen & few_spades & table["took_queen"], 1),
        (~holds_queen & ~table["took_queen"] & has_void, 2),
    ]
    for _ in range(6):
        parts = [table[kind].sample(count, random_state=chance.randrange(2**32)) for kind, count in kinds]
        yield pd.concat(parts).sort_index().reset_index(drop=True)
    for rounds in (25, 100, 300):
        yield table.head(4 * rounds)


def values_of(result: Any) -> Any:
    """A Series as a dictionary by label, and a DataFrame as one of those for each row. Empty cells are left out."""
    import pandas as pd

    if isinstance(result, pd.DataFrame):
        if result.shape[1] == 2 and result.index.name is None and all(isinstance(name, str) for name in result):
            result = result.set_index(result.columns[0])  # As `reset_index` leaves it.
        result = result.set_axis(result.columns.get_level_values(-1), axis="columns")
        is_series = result.shape[1] == 1 and isinstance(result.columns[0], str)
        result = result.iloc[:, 0] if is_series else {label: row for label, row in result.head(50).iterrows()}
    if not isinstance(result, pd.Series | dict):
        value = plain(result)
        return round(value, 3) if isinstance(value, float) else value
    found: dict[Any, Any] = {}
    for label, cell in list(result.items())[:50]:
        value = values_of(cell)
        if isinstance(value, float) and math.isnan(value):
            continue
        if isinstance(label, tuple) and len(label) == 2:  # Grouped by two columns.
            found.setdefault(label[0], {})[label[1]] = value
        else:
            found[label] = value
    return found


def as_series(result: Any) -> Any:
    """A right answer with one number for each group, in any form, as a Series that can be plotted."""
    import pandas as pd

    return pd.Series(values_of(result)).sort_index()


def columns(table: Any, *names: str) -> dict[str, Any]:
    """What a verdict shows of a table. A prediction gives a dictionary of columns, which needs no pandas to load."""
    import pandas as pd

    return {"table": pd.DataFrame(table)[list(names)]}


def observe(answer: Any, *case: Any) -> Any:
    return values_of(answer(*case))


def close(one: Any, other: Any) -> bool:
    """Whether two results of `values_of` agree, whatever the order of their labels."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(close(one[label], other[label]) for label in one)
    return _is_number(one) and _is_number(other) and abs(one - other) <= TOLERANCE


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _is_series(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(cell, int | float) for cell in value.values())


NUMBER = Result(N_("a number"), _is_number, close)
SERIES = Result(N_("a Series, with one number for each group"), _is_series, close)
GRID = Result(
    N_("a table, with rows and columns"),
    lambda value: isinstance(value, dict) and all(map(_is_series, value.values())),
    close,
)
