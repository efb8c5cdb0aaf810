"""For exercises on DataFrames: small simulated tables, and pandas results read by their values.

pandas is loaded only when a table is needed, so that listing the exercises stays quick.
"""

import math
import numbers
import random
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from hearts._support.locales import N_
from hearts.coach.course import result_types
from hearts.coach.course.exercise import Exercise, Message
from hearts.coach.course.result_types import Result

SECONDS = 10.0  # The lesson also calls the answers on 400,000 rows.
MOST_CELLS = 120  # More than any right result has.
TWO_DECIMALS, ONE_DECIMAL = 0.006, 0.051  # An answer may round a share, and a score.
SMALL = 0.1  # Below this, a few decimals say too little about a number.
_is_number = result_types.NUMBER.fits

NOT_CALLED = Message("You return a method without calling it. It needs its parentheses, as in `.mean()`.")
NO_COLUMN = Message("You ask for the mean of columns that hold cards or words. Choose the one column to average first.")
COLUMN_TESTED = Message(
    "`if`, `and`, `or` and `not` need one `True` or `False`, and a column holds many. Filter the rows with brackets."
)
BEFORE_THE_PASS = Message(
    "You use a column about the hand that was dealt. The hand that is played has the columns that end in `_after`."
)


def samples(chance: random.Random) -> Iterator[Any]:
    """Rows of a simulation: first tables short enough to check by hand, then whole rounds."""
    import pandas as pd

    from hearts.lab import simulate

    table = simulate(1000, ("careful", "random") * 2, seed=chance.randrange(2**32))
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
    moons = table["round"].isin(table["round"][table["shot_moon"]].head(1))
    yield table[moons | (table["round"] == 1)]  # Only a moon tells `score` from `points`.
    for rounds in (25, 100, 300):
        yield table.head(4 * rounds)


class Shown:
    """A DataFrame in a verdict or a prediction. Widgets give a table no margins, so it brings its own."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame

    def to_html(self, **options: Any) -> str:
        return re.sub(r"<(t[dh])>", r'<\1 style="padding:1px 8px;text-align:right">', self.frame.to_html(**options))

    def __repr__(self) -> str:
        return f"\n{self.frame.to_string(max_rows=10)}"


def columns(table: Any, *names: str) -> dict[str, Any]:
    """What a verdict shows of a table. A prediction gives a dictionary of columns, which needs no pandas to load."""
    import pandas as pd

    return {"table": Shown(pd.DataFrame(table).filter(items=names))}


def _cells(result: Any, depth: int) -> dict[tuple[Any, ...], Any]:
    """Each cell of a Series or a DataFrame under its labels, of which at least `depth` are kept."""
    if result.ndim == 2:
        if result.index.names == [None]:  # As `reset_index` leaves it: means are floats, and the rest are labels.
            labels = [name for name, kind in result.dtypes.items() if kind.kind != "f"]
            result = result.set_index(labels) if 0 < len(labels) < result.shape[1] else result
        result = result.stack(list(range(result.columns.nlevels)), future_stack=True)
    levels = [result.index.get_level_values(level) for level in range(result.index.nlevels)]
    # A label that all cells share says nothing. Headings such as "score" go first, then a filter's True.
    shared = [place for place, level in enumerate(levels) if level.nunique() == 1]
    shared.sort(key=lambda place: (levels[place].name is not None, levels[place].dtype != bool))
    kept = [level.tolist() for place, level in enumerate(levels) if place not in shared[: max(len(levels) - depth, 0)]]
    return {tuple(level[row] for level in kept): cell for row, cell in enumerate(result)}


def values_of(result: Any, depth: int) -> Any:
    """A number (depth 0), a dictionary of them (1) or of those (2), whatever form the result has.

    An empty cell stays in a Series, for the verdict to show. A result that cannot be read so comes back as it is.
    """
    import pandas as pd

    if isinstance(result, numbers.Real):
        number = float(result)
        return float(f"{number:.4g}") if abs(number) < SMALL else round(number, 3)
    if isinstance(result, list | tuple) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in result):
        result = dict(result)
    if isinstance(result, dict):
        cells = {label if isinstance(label, tuple) else (label,): cell for label, cell in result.items()}
    elif isinstance(result, pd.Series | pd.DataFrame) and result.size <= MOST_CELLS and result.index.is_unique:
        cells = _cells(result, depth)
        if any(len(labels) != depth for labels in cells):
            return result
    else:
        return result
    found: dict[Any, Any] = {}
    for labels, cell in cells.items():
        value = math.nan if cell is pd.NA else values_of(cell, depth - len(labels))
        if not labels:
            return value
        if depth == 1 or not is_empty(value):
            row = found.setdefault(labels[0], {}) if len(labels) > 1 else found
            row[labels[-1]] = value
    return found


def is_empty(cell: Any) -> bool:
    return isinstance(cell, float) and math.isnan(cell)


def filled(cells: dict[Any, Any]) -> dict[Any, Any]:
    """A group may be left out, or be there with an empty cell: both say that it has no rows."""
    return {label: cell for label, cell in cells.items() if not is_empty(cell)}


def as_series(result: Any) -> Any:
    """An answer with one number for each group, in any form, as a Series that can be plotted."""
    import pandas as pd

    return pd.Series(values_of(result, 1)).dropna().sort_index()


def reading(depth: int) -> Callable[..., Any]:
    """An exercise's `observe`, for results with this many labels to a number."""

    def observe(answer: Any, *case: Any) -> Any:
        return values_of(answer(*case), depth)

    return observe


def close(one: Any, other: Any, tolerance: float = TWO_DECIMALS) -> bool:
    """Whether two results of `values_of` agree, whatever the order of their labels."""
    if isinstance(one, dict) and isinstance(other, dict):
        one, other = filled(one), filled(other)
        return one.keys() == other.keys() and all(close(one[label], other[label], tolerance) for label in one)
    if not _is_number(one) or not _is_number(other):
        return False
    return result_types.alike(one, other) or abs(one - other) <= tolerance


def _close_within(tolerance: float) -> Callable[..., bool]:
    """The tolerance shrinks with the results of an exercise in which all are small."""

    def same(got: Any, right: Any, sizes: Collection[float] = ()) -> bool:
        largest = max(sizes, default=1)
        return close(got, right, tolerance * largest if largest < SMALL else tolerance)

    return same


def _is_series(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_number, value.values()))


def _is_grid(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_series, value.values()))


def _as_tables(got: Any, right: Any) -> tuple[Any, Any]:
    """Results drawn as a learner sees them in the notebook, not as the dictionaries that were compared."""
    import pandas as pd

    def drawn(value: Any) -> Any:
        if value and _is_series(value):
            return Shown(pd.DataFrame({"": list(value.values())}, index=list(value)))
        if value and _is_grid(value):
            return Shown(pd.DataFrame(list(value.values()), index=list(value)))
        return value

    return drawn(got), drawn(right)


_SERIES = N_("a Series, with one number for each group")
_same_shares, _same_scores = _close_within(TWO_DECIMALS), _close_within(ONE_DECIMAL)
NUMBER = Result(N_("a number"), _is_number, _same_shares, takes_sizes=True)
SHARES = Result(_SERIES, _is_series, _same_shares, _as_tables, takes_sizes=True)
SCORES = Result(_SERIES, _is_series, _same_scores, _as_tables, takes_sizes=True)
SCORE_GRID = Result(N_("a table, with rows and columns"), _is_grid, _same_scores, _as_tables, takes_sizes=True)


def exercise(model: Any, result: Result, **details: Any) -> Exercise:
    """Unless `cases` says otherwise, the answer takes one of the `samples`."""
    depth = {SHARES: 1, SCORES: 1, SCORE_GRID: 2}.get(result, 0)
    details = {"cases": lambda chance: [(table,) for table in samples(chance)], "may_change_arguments": True, **details}
    return Exercise(model, result=result, observe=reading(depth), seconds=SECONDS, **details)
