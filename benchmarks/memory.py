"""Peak memory and processor time of `simulate`, for 100,000 rounds and for ten times as many."""

import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from hearts.lab import simulate

REPEATS = 5


def peak_bytes() -> int:
    """The most memory that this process has held, Python and its libraries included."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def measure(rounds: int) -> tuple[float, int, int]:
    started = time.process_time()
    table = simulate(rounds, seed=0)
    return time.process_time() - started, peak_bytes(), int(table.memory_usage(deep=True).sum())


def main() -> None:
    seconds = {}
    print(f"{'rounds':>10}{'seconds':>9}{'peak MB':>9}{'table MB':>10}   (median of {REPEATS} fresh processes)")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for rounds in (100_000, 1_000_000):
            runs = list(fresh.map(measure, [rounds] * REPEATS))
            seconds[rounds], peak, table = map(statistics.median, zip(*runs, strict=True))
            print(f"{rounds:10,}{seconds[rounds]:9.2f}{peak / 1e6:9.0f}{table / 1e6:10.0f}")
    print(f"Ten times the rounds take {seconds[1_000_000] / seconds[100_000]:.1f} times as long.")


if __name__ == "__main__":
    main()
