"""The program that runs answers, started by `runner`.

It is told an exercise, prepares the cases and says so; it is then given an answer, and returns the trial.
"""

import faulthandler
import json
import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from hearts.checker import running
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.isolation.inside import MAX_REPLY, private_pipes, say, set_limits

MAX_MEMORY = 1024**3


def processor_seconds(name: str, seeds: tuple[int, ...]) -> float:
    """More than the coach's own guard allows, so that the guard, which knows the line at fault, speaks first."""
    return catalogue.exercise(name).seconds * (len(seeds) + 1) + 1


def try_answer(answer: Answer, seeds: tuple[int, ...]) -> bytes:
    # This watchdog is written in C, so no long call escapes it. It also ends an answer that only sleeps.
    faulthandler.dump_traceback_later(2 * processor_seconds(answer.name, seeds), exit=True, file=2)
    reply = json.dumps(running.run(answer, seeds).to_json()).encode()
    faulthandler.cancel_dump_traceback_later()
    return reply


if sys.platform == "linux":
    import ctypes

    def try_in_a_twin(name: str, seeds: tuple[int, ...], questions: IO[bytes], replies: IO[bytes]) -> bytes:
        """Fork, so that each answer has a new process without the wait. This process never sees an answer's text."""
        ours, its = os.pipe()
        twin = os.fork()
        if twin == 0:
            try:
                answer = pickle.load(questions)
                questions.close()
                replies.close()
                seconds = processor_seconds(name, seeds)
                set_limits(DATA=MAX_MEMORY, FSIZE=MAX_REPLY, CPU=int(seconds) + 2, NOFILE=256, NPROC=64)
                signal.setitimer(signal.ITIMER_PROF, seconds)
                with os.fdopen(its, "wb") as pipe:
                    say(pipe, try_answer(answer, seeds))
            finally:
                os._exit(0)
        os.close(its)
        with os.fdopen(ours, "rb") as pipe:
            reply = pipe.readline(MAX_REPLY).strip()
        os.kill(twin, signal.SIGKILL)
        os.waitpid(twin, 0)
        return reply

    def has_children() -> bool:
        with suppress(ChildProcessError):
            return bool(os.waitpid(-1, os.WNOHANG))
        return False

    def protect() -> None:
        set_dumpable, set_child_subreaper = 4, 36
        prctl = ctypes.CDLL(None).prctl
        prctl(set_dumpable, 0, 0, 0, 0)  # A twin may not reach into this process.
        prctl(set_child_subreaper, 1, 0, 0, 0)  # What a twin leaves running becomes our child, so it is noticed.


def main() -> None:
    questions, replies = private_pipes()
    forks, seeds, extras = pickle.load(questions)
    if sys.platform == "linux" and forks:
        protect()
    say(replies, b"true")
    while True:  # Until the runner ends us, or is gone and leaves nothing to read.
        name = pickle.load(questions)
        try:
            while extras:
                catalogue.add(extras.pop(0))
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
            reply, spoilt = try_answer(pickle.load(questions), seeds), False
        spoilt = spoilt or files != set(Path().iterdir())
        say(replies, (b"0" if spoilt else b"1") + reply)  # First, whether this process may serve again.


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # Without waiting for threads that an answer may have left.
