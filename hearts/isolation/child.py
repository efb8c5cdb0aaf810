"""A child process, seen from outside. Nothing that it says is trusted, and it is ended if it oversteps."""

import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress

import psutil

from hearts.isolation import sandbox
from hearts.isolation.inside import MAX_REPLY, PATIENCE

KEPT_VARIABLES = ("SYSTEMROOT", "PATH", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "LC_CTYPE")
GLANCE = 0.1  # Seconds between two looks at a child that has not replied.
# Windows calls every process that is not paused "running", so there the lack of any work must tell.
ASLEEP = ("running",) if sys.platform == "win32" else ("sleeping", "idle", "zombie")


class Child:
    """`walls` is the sandbox's command, or empty. A `trusted` child keeps our folder and our variables."""

    def __init__(self, program: str, memory: int, walls: Sequence[str] = (), trusted: bool = False) -> None:
        self.memory = memory
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            [*walls, sys.executable, "-P", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=None if trusted else self.scratch.name,
            env=_environment(sandbox.SCRATCH if walls else self.scratch.name, trusted),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # Windows cannot wait on a pipe for a limited time, but it can on a queue.
        self.lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def write(self, message: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # If the child is gone, the lack of a reply says so.
            self.process.stdin.write(message)
            self.process.stdin.flush()

    def reply(self, seconds: float) -> bytes:
        """The next line, or nothing if the child has ended. Raises TimeoutError or MemoryError.

        `seconds` are those that it spends working or asleep, not waiting for its turn on a busy machine.
        """
        before: float | None = None
        while seconds > 0:
            with suppress(queue.Empty):
                return self.lines.get(timeout=GLANCE)
            seconds -= GLANCE / PATIENCE
            with suppress(psutil.Error):
                family = self._family()
                if sum(process.memory_info().rss for process in family) > self.memory:  # Only Linux limits it within.
                    raise MemoryError
                worked = sum(sum(process.cpu_times()[:4]) for process in family)
                if worked == before and all(process.status() in ASLEEP for process in family):
                    seconds -= GLANCE
                elif before is not None:
                    seconds -= max(worked - before, 0)
                before = worked
        raise TimeoutError

    def kill(self) -> None:
        """End the child, and whatever it started."""
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        if sys.platform != "win32" and not self.process.stdin.closed:  # type: ignore[union-attr]
            with suppress(OSError):  # What it started and left behind when it ended is still in its group.
                os.killpg(self.process.pid, signal.SIGKILL)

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

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            while self.lines.qsize() <= 2 and (line := pipe.readline(MAX_REPLY + 2)):  # Or else it talks unasked.
                self.lines.put(line)
        self.lines.put(b"")


def _environment(scratch: str, trusted: bool) -> dict[str, str]:
    """The teacher's variables may hold passwords. A fixed hash seed keeps sets in one order."""
    kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch)
    return {
        **(os.environ if trusted else kept | homes),
        "PYTHONPATH": os.pathsep.join(map(str, [sandbox.KIT.parent, *sandbox.libraries()])),
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
        "HEARTS_LANG": "en",
    }
