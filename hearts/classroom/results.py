"""A class's results, as `results.json` keeps them and as DataFrames."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hearts.classroom.errors import CannotGrade
from hearts.files import parse_json, read_text, write_text
from hearts.locales import _

if TYPE_CHECKING:
    import pandas as pd

VERSION = 1
NEAR = 0.8  # The share of right situations from which a wrong answer is a near miss.


class Mark(NamedTuple):
    """How one learner did on one exercise: `right` situations out of `total`."""

    status: str
    mistake: str | None = None
    right: int = 0
    total: int = 0
    near_miss: bool = False
    opened: bool = False  # The model answer was opened before the exercise passed.


@dataclass
class Row:
    """One learner. A submission that cannot be read has no marks and no grade."""

    learner: str
    id: str
    page: str
    marks: dict[str, Mark] = field(default_factory=dict)
    grade: float | None = None
    remarks: list[str] = field(default_factory=list)


@dataclass(repr=False)
class Results:
    """`weights` names the exercises graded, and `basis` says how they were chosen."""

    weights: dict[str, float]
    out_of: float
    language: str
    basis: str
    warnings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<Results: {len(self.rows)} submissions, {len(self.weights)} exercises>"

    @property
    def grades(self) -> "pd.DataFrame":
        """A row for each learner, as in grades.csv."""
        import pandas as pd

        header, *rows = self.table()
        return pd.DataFrame(rows, columns=header).astype({"grade": float})

    @property
    def answers(self) -> "pd.DataFrame":
        """A row for each learner and exercise."""
        import pandas as pd

        rows = [(row.learner, row.id, name, *mark) for row in self.rows for name, mark in row.marks.items()]
        return pd.DataFrame(rows, columns=["learner", "id", "exercise", *Mark._fields])

    def table(self) -> list[list[Any]]:
        lines: list[list[Any]] = [["learner", "id", *self.weights, "grade", "remarks"]]
        for row in self.rows:
            statuses = [row.marks[name].status if row.marks else None for name in self.weights]
            lines.append([row.learner, row.id, *statuses, row.grade, " ".join(row.remarks)])
        return lines

    def share(self, row: Row) -> float:
        """The part of the marks that a learner earned, from 0 to 1."""
        earned = sum(self.weights[name] for name, mark in row.marks.items() if mark.status == "passed")
        return earned / sum(self.weights.values())

    def save(self, folder: Path) -> None:
        rows = [{**vars(row), "marks": {name: mark._asdict() for name, mark in row.marks.items()}} for row in self.rows]
        write_text(folder / "results.json", json.dumps({"version": VERSION, **vars(self), "rows": rows}) + "\n")

    @classmethod
    def load(cls, folder: Path | str) -> "Results":
        """The results that `grade` left in this folder."""
        path = Path(folder, "results.json")
        try:
            data = parse_json(read_text(path))
            if data.pop("version") <= VERSION:
                for row in data["rows"]:
                    row["marks"] = {name: Mark(**mark) for name, mark in row["marks"].items()}
                return cls(**{**data, "rows": [Row(**row) for row in data["rows"]]})
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            raise CannotGrade(_("{path} is missing or damaged. Grade the class again.").format(path=path)) from error
        raise CannotGrade(
            _("{path} was made by a newer version of the kit. Update the kit to open it.").format(path=path)
        )
