"""The program that runs answers, started by `runner`. Every message is one line.

It is told an exercise, prepares the cases and says so; it is then given an answer, and returns the trial.
"""

import faulthandler
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from hearts.checker import running
from hearts.course import catalogue
from hearts.course.answers import Answer

MAX_MEMORY = 1024**3
MAX_REPLY = 8 * 1024**2


def processor_seconds(name: str, seeds: tuple[int, ...]) -> float:
    """More than the coach's own guard allows, so that the guard, which knows the line at fault, speaks first."""
    return catalogue.exercise(name).seconds * (len(seeds) + 1) + 1


def say(pipe: IO[bytes], line: bytes) -> None:
    pipe.write(line + b"\n")
    pipe.flush()


def try_answer(name: str, source: str, seeds: tuple[int, ...]) -> bytes:
    # This watchdog is written in C, so no long call escapes it. It also ends an answer that only sleeps.
    faulthandler.dump_traceback_later(2 * processor_seconds(name, seeds), exit=True, file=2)
    reply = json.dumps(running.run(Answer(name, source), seeds).to_json()).encode()
    faulthandler.cancel_dump_traceback_later()
    return reply


if sys.platform == "linux":
    import ctypes
    import resource

    def try_in_a_twin(name: str, seeds: tuple[int, ...], questions: IO[bytes], replies: IO[bytes]) -> bytes:
        """Fork, so that each answer has a new process without the wait. This process never sees an answer's text."""
        ours, its = os.pipe()
        twin = os.fork()
        if twin == 0:
            try:
                source = json.loads(questions.readline())
                questions.close()
                replies.close()
                set_limits(processor_seconds(name, seeds))
                with os.fdopen(its, "wb") as pipe:
                    say(pipe, try_answer(name, source, seeds))
            finally:
                os._exit(0)
        os.close(its)
        with os.fdopen(ours, "rb") as pipe:
            reply = pipe.readline(MAX_REPLY).strip()
        os.kill(twin, signal.SIGKILL)
        os.waitpid(twin, 0)
        return reply

    def set_limits(seconds: float) -> None:
        limits = {resource.RLIMIT_DATA: MAX_MEMORY, resource.RLIMIT_FSIZE: MAX_REPLY, resource.RLIMIT_CORE: 0}
        limits |= {resource.RLIMIT_CPU: int(seconds) + 2, resource.RLIMIT_NOFILE: 256, resource.RLIMIT_NPROC: 64}
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # A lower limit is already set.
                resource.setrlimit(kind, (limit, limit))
        signal.setitimer(signal.ITIMER_PROF, seconds)

    def has_children() -> bool:
        with suppress(ChildProcessError):
            return bool(os.waitpid(-1, os.WNOHANG))
        return False

    def protect() -> None:
        set_dumpable, set_child_subreaper = 4, 36
        prctl = ctypes.CDLL(None).prctl
        prctl(set_dumpable, 0, 0, 0, 0)  # A twin may not reach into this process.
        prctl(set_child_subreaper, 1, 0, 0, 0)  # What a twin leaves running becomes our child, so it is noticed.


def main(forks: bool, seeds: tuple[int, ...], extras: list[str]) -> None:
    # The pipes move to private descriptors: whatever an answer prints is dropped, and input() finds nothing.
    questions, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    if sys.platform == "linux" and forks:
        protect()
    say(replies, b"true")
    for line in questions:
        try:
            while extras:
                catalogue.add(Path(extras.pop(0)))
            name = json.loads(line)
            running.cases(catalogue.exercise(name), seeds)
        except Exception as error:
            say(replies, json.dumps(f"{type(error).__name__}: {error}").encode())
            return
        files = set(Path().iterdir())
        say(replies, b"true")
        if sys.platform == "linux" and forks:
            reply = try_in_a_twin(name, seeds, questions, replies)
            spoilt = has_children()
        else:
            reply, spoilt = try_answer(name, json.loads(questions.readline()), seeds), False
        spoilt = spoilt or files != set(Path().iterdir())
        say(replies, (b"0" if spoilt else b"1") + reply)  # First, whether this process may serve again.


if __name__ == "__main__":
    forks, seeds, extras = json.loads(sys.argv[1])
    main(forks, tuple(seeds), extras)
    os._exit(0)  # Without waiting for threads that an answer may have left.
