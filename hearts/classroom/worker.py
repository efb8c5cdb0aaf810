"""One `host` process, seen from outside. Nothing that it says is trusted, and it is ended if it oversteps."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from hearts.checker.running import Crash, Trial
from hearts.classroom import host, sandbox
from hearts.classroom.errors import CannotGrade
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.locales import _

LOAD_SECONDS = 120  # Importing a large library on a school computer takes a while.
GRACE_SECONDS = 5  # The host stops an answer on time. This is for a host that cannot even do that.
KEPT_VARIABLES = ("SYSTEMROOT", "PATH", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "LC_CTYPE")


class Worker:
    """`walls` is the sandbox's command, or empty. With `forks`, the host gives each answer a process of its own."""

    def __init__(self, walls: list[str], forks: bool, seeds: tuple[int, ...], extras: Sequence[Path]) -> None:
        self.seeds, self.forks, self.is_fit = seeds, forks, True
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        setup = json.dumps([forks, seeds, [str(path) for path in extras]])
        self.process = subprocess.Popen(
            [*walls, sys.executable, "-P", host.__file__, setup],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch.name,
            env=_environment(sandbox.SCRATCH if walls else self.scratch.name),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # Windows cannot wait on a pipe for a limited time, but it can on a queue.
        self.lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        if self._reply(LOAD_SECONDS) != b"true\n":
            self.stop()
            raise CannotGrade(_("Python cannot be started to run the answers. `hearts doctor` may say why."))

    def run(self, answer: Answer) -> Trial:
        """What the answer did. Afterwards, `is_fit` says whether this worker may be given another."""
        self._send(answer.name)
        if (ready := self._reply(LOAD_SECONDS)) != b"true\n":
            self.is_fit = False
            message = _("The exercise `{name}` cannot be prepared. {error}")
            raise CannotGrade(message.format(name=answer.name, error=ready.decode(errors="replace")[:500].strip()))
        self._send(answer.source)
        try:
            reply = self._reply(2 * host.processor_seconds(answer.name, self.seeds) + GRACE_SECONDS)
        except MemoryError:
            self.is_fit = False
            return Trial(Crash("MemoryError"))
        self.is_fit = reply.startswith(b"1") and reply.endswith(b"\n")
        try:
            return Trial.from_json(json.loads(reply[1:]))
        except (ValueError, RecursionError):
            return Trial(Crash("killed"))

    def kill(self) -> None:
        """End the host, and whatever it started."""
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def stop(self) -> None:
        self.kill()
        self.process.wait()
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        self.scratch.cleanup()

    def _family(self) -> list[psutil.Process]:
        """On Windows, the Python of a virtual environment is a launcher: the real one is its child."""
        with suppress(psutil.Error):
            if self.process.poll() is None:
                head = psutil.Process(self.process.pid)
                return [head, *head.children(recursive=True)]
        return []

    def _memory(self) -> int:
        with suppress(psutil.Error):
            return sum(process.memory_info().rss for process in self._family())
        return 0

    def _send(self, message: str) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # If the host is gone, the lack of a reply says so.
            self.process.stdin.write(json.dumps(message).encode() + b"\n")
            self.process.stdin.flush()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            while line := pipe.readline(host.MAX_REPLY + 2):
                self.lines.put(line)
                if self.lines.qsize() > 2:  # It talks without being asked.
                    break
        self.lines.put(b"")

    def _reply(self, seconds: float) -> bytes:
        """The next line, or nothing. Memory is watched from here because only Linux can limit it from within."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                return self.lines.get(timeout=0.25 if self.forks else 0.05)
            if self._memory() > host.MAX_MEMORY * (2 if self.forks else 1):
                raise MemoryError
        return b""


def _environment(scratch: str) -> dict[str, str]:
    """None of the teacher's variables, which may hold passwords. A fixed hash seed keeps sets in one order."""
    libraries = [entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")]
    return {
        **{name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch),
        "PYTHONPATH": os.pathsep.join([str(catalogue.PACKAGE.parent), *libraries]),
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
        "HEARTS_LANG": "en",
    }
