"""The program that runs answers, started by `runner`.

It is told an exercise, prepares the cases and says so; it is then given an answer, loads the libraries that it
imports and says so; then it returns the trial.
"""

import json
import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from hearts.checker import running
from hearts.checker.examining import examine
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.course.helper_modules import imports
from hearts.isolation.inside import MAX_REPLY, adopt_orphans, not_for_ever, private_pipes, say, set_limits

MAX_MEMORY = 1024**3
LOAD_SECONDS = 120  # Importing a large library on a school computer takes a while.
SEARCH_SECONDS = 4


class Setup(NamedTuple):
    """With `forks`, each answer has a process of its own. With `search`, a failing one gets a search for a mend."""

    forks: bool
    seeds: tuple[int, ...]
    search: bool
    extras: list[Path]

    def seconds(self, name: str) -> float:
        """More than the guard allows for a run and its examination, so that the guard, which knows the line, speaks."""
        return catalogue.exercise(name).seconds * (2 * len(self.seeds) + 1) + 1 + SEARCH_SECONDS * self.search


def load_libraries(answer: Answer) -> None:
    """Before the clock starts: loading matplotlib is not the learner's slowness."""
    own = {"my_hearts", *(name.partition(".")[0] for name, _text in answer.modules)}
    for text in (answer.code, *dict(answer.modules).values()) if "import" in answer.source else ():
        for module, names in imports(text):
            if module.partition(".")[0] not in own:
                with suppress(BaseException), not_for_ever(LOAD_SECONDS):  # The run itself will report it.
                    __import__(module, fromlist=names)


def try_answer(answer: Answer, setup: Setup) -> bytes:
    with not_for_ever(setup.seconds(answer.name)):
        return json.dumps(examine(answer, setup.seeds, setup.search).to_json()).encode()


if sys.platform == "linux":

    def try_in_a_twin(setup: Setup, questions: IO[bytes], replies: IO[bytes]) -> bytes:
        """Fork, so that each answer has a new process without the wait. This process never sees an answer's text."""
        ours, its = os.pipe()
        twin = os.fork()
        if twin == 0:
            try:
                answer = pickle.load(questions)
                questions.close()
                replies.close()
                set_limits(DATA=MAX_MEMORY, FSIZE=MAX_REPLY, NOFILE=256, NPROC=64)
                with os.fdopen(its, "wb") as pipe:
                    load_libraries(answer)
                    say(pipe, b"true")
                    signal.setitimer(signal.ITIMER_PROF, setup.seconds(answer.name))
                    say(pipe, try_answer(answer, setup))
            finally:
                os._exit(0)
        os.close(its)
        with os.fdopen(ours, "rb") as pipe:
            pipe.readline(MAX_REPLY)
            say(replies, b"true")
            reply = pipe.readline(MAX_REPLY).strip()
        os.kill(twin, signal.SIGKILL)
        os.waitpid(twin, 0)
        return reply

    def has_children() -> bool:
        with suppress(ChildProcessError):
            return bool(os.waitpid(-1, os.WNOHANG))
        return False


def main() -> None:
    questions, replies = private_pipes()
    setup = Setup(*pickle.load(questions))
    if setup.forks:
        adopt_orphans()
    say(replies, b"true")
    while True:  # Until the runner ends us, or is gone and leaves nothing to read.
        name = pickle.load(questions)
        try:
            while setup.extras:
                catalogue.add(setup.extras.pop(0))
            running.cases(catalogue.exercise(name), setup.seeds)
        except Exception as error:
            say(replies, json.dumps(f"{type(error).__name__}: {error}").encode())
            return
        files = set(Path().iterdir())
        say(replies, b"true")
        if sys.platform == "linux" and setup.forks:
            reply = try_in_a_twin(setup, questions, replies)
            spoilt = has_children()
        else:
            load_libraries(answer := pickle.load(questions))
            say(replies, b"true")
            reply, spoilt = try_answer(answer, setup), False
        spoilt = spoilt or files != set(Path().iterdir())
        say(replies, (b"0" if spoilt else b"1") + reply)  # First, whether this process may serve again.


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # Without waiting for threads that an answer may have left.
