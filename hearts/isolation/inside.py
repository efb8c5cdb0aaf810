"""A child process, seen from within. It reads pickled questions, and gives each reply as one line."""

import faulthandler
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

MAX_REPLY = 8 * 1024**2
PATIENCE = 40  # However busy the machine, a child gets its work done at a fortieth of full speed.


def private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """The questions and the replies. From now on whatever is printed is dropped, and input() finds nothing."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: PTH123
    return pipes


def say(pipe: IO[bytes], line: bytes) -> None:
    pipe.write(line + b"\n")
    pipe.flush()


@contextmanager
def not_for_ever(seconds: float) -> Iterator[None]:
    """For when the parent, which ends a child that oversteps, is gone. It is in C, so no long call escapes it."""
    faulthandler.dump_traceback_later(2 * PATIENCE * seconds + 60, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


def adopt_orphans() -> None:
    """On Linux, what our children leave running becomes our child, so it is noticed, and ended with us."""
    if sys.platform == "linux":
        import ctypes

        set_dumpable, set_child_subreaper = 4, 36
        prctl = ctypes.CDLL(None).prctl
        prctl(set_child_subreaper, 1, 0, 0, 0)
        prctl(set_dumpable, 0, 0, 0, 0)  # Nor may they reach into this process.


def set_limits(**limits: int) -> None:
    """Limit this process for good, where the system can: `DATA=10**9` sets `RLIMIT_DATA`."""
    if sys.platform != "win32":
        import resource

        for kind, limit in {"CORE": 0, **limits}.items():
            with suppress(ValueError, OSError):  # A lower limit is already set.
                resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (limit, limit))
