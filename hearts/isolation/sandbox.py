"""Bubblewrap's command line: no network, and nothing to see but Python, its libraries and the exercises."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

KIT = Path(__file__).parents[1]
SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/nix/store")
SCRATCH = "/scratch"  # The only place where the code can write. It lives in memory.


def walls(extras: Sequence[Path] = (), hidden: Sequence[Path] = ()) -> list[str]:
    """What to put before a command to run it in the sandbox. Empty where there is none that works."""
    words = command(extras, hidden)
    return words if words and _starts(*words) else []


@cache
def _starts(*words: str) -> bool:
    """Bubblewrap may be installed and yet forbidden, as it is in many containers."""
    try:
        trial = subprocess.run([*words, sys.executable, "-I", "-c", ""], capture_output=True, check=False)
    except OSError:
        return False
    return trial.returncode == 0


def command(extras: Sequence[Path], hidden: Sequence[Path]) -> list[str]:
    """Empty where there is no bubblewrap."""
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if program is None:
        return []
    shown = [*map(Path, SYSTEM), *_python(), *libraries(), KIT, KIT.parent / "exercises"]
    words = [program, "--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"]
    for path in dict.fromkeys(shown):
        words += ["--ro-bind-try", str(path), str(path)]
    for secret in (path.resolve() for path in hidden if path.exists()):  # Work kept beside Python, for instance.
        for path in shown:
            if path.resolve() in secret.parents:
                place = str(path / secret.relative_to(path.resolve()))
                words += ["--tmpfs", place] if secret.is_dir() else ["--ro-bind", "/dev/null", place]
    for path in extras:
        words += ["--ro-bind", str(path), str(path)]
    for device in ("/dev/null", "/dev/urandom"):
        words += ["--dev-bind", device, device]
    return [*words, "--size", str(16 * 1024**2), "--tmpfs", SCRATCH, "--chdir", SCRATCH, "--remount-ro", "/"]


def libraries() -> list[Path]:
    return [Path(entry) for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")]


def _python() -> list[Path]:
    """Python's own folders, by name: its prefix may be a home, or a project that holds the submissions."""
    prefixes = (sys.base_prefix, sys.prefix)
    folders = [Path(prefix, part) for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    program = Path(sys.executable)
    while program.is_symlink():
        program = program.parent / program.readlink()
        folders += [] if any(folder in program.parents for folder in folders) else [program]
    return folders
