"""`hearts grade` against nbval on the same 30 submissions, then on 35 and 350: `python -m benchmarks.grading [LESSON]`.

A submission is a whole lesson, with about one answer in four wrong. No two answers have the same text, since the grader
runs identical ones only once.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from hearts.classroom import Results
from hearts.classroom.example import made_up_answer
from hearts.course.find_answers import MAGIC
from hearts.files import read_text, write_text
from hearts.workspace.create import PYTEST_INI, lessons

REPEATS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak, of the command and all its processes together.


def write_class(folder: Path, lesson: Path, size: int) -> list[Path]:
    chance, paths = random.Random(0), [folder / f"learner_{number:03}" / lesson.name for number in range(size)]
    for path in paths:
        notebook = json.loads(read_text(lesson))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code" and (magic := MAGIC.match("".join(cell["source"]))):
                cell["source"] = f"{magic[0]}\n# {path.parent.name}\n{made_up_answer(magic['name'], 0.75, chance)}"
        write_text(path, json.dumps(notebook))
        write_text(path.with_name("pytest.ini"), PYTEST_INI)
    return paths


def grade(submissions: Path, out: Path) -> Cost:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "hearts", "grade", submissions, "--out", out],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"hearts grade failed on {submissions}")
    return Cost(time.perf_counter() - started, peak / 1e6)


def median_cost(submissions: Path, out: Path) -> Cost:
    return Cost(*map(statistics.median, zip(*(grade(submissions, out) for _ in range(REPEATS)), strict=True)))


def nbval(path: Path) -> tuple[float, set[str]]:
    """The seconds taken, and the exercises that the lesson's last cell says are left."""
    started = time.perf_counter()
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--nbval-lax", path.name]
    report = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8").stdout
    left = re.search(r"Not passed yet: ([\w, ]+)\.", report)
    return time.perf_counter() - started, set(left[1].split(", ")) if left else set()


def main(number: str = "05") -> None:
    lesson = next(path for path in lessons("en") if path.name.startswith(number))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        paths = write_class(folder / "30", lesson, 30)
        ours = median_cost(folder / "30", folder / "out").seconds
        seconds, failures = zip(*map(nbval, paths), strict=True)
        rows = Results.load(folder / "out").rows
        left = [{name for name, mark in row.marks.items() if mark.status != "passed"} for row in rows]
        agreed = sum(one == other for one, other in zip(left, failures, strict=True))
        print(f"{lesson.name}, 30 submissions: hearts grade {ours:.1f} s, nbval {sum(seconds):.1f} s")
        print(f"{sum(seconds) / ours:.1f} times as fast. Both find the same wrong answers in {agreed} submissions.")

        costs = []
        for size in (35, 350):
            write_class(folder / str(size), lesson, size)
            costs.append(cost := median_cost(folder / str(size), folder / "out"))
            print(f"{size} submissions: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
        longer, larger = (large / small for small, large in zip(*costs, strict=True))
        print(f"Ten times the submissions take {longer:.1f} times as long, in {larger:.2f} times the memory.")


if __name__ == "__main__":
    main(*sys.argv[1:])
