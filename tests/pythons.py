"""Finding other versions of Python. `python tests/pythons.py 3.12` prints one, or exits with 1."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def find_python(version):
    """The path of a working Python of this version, such as "3.12", or None."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    commands = [[path] for path in pyenv.glob(f"versions/{version}.*/bin/python")]
    commands += [[shutil.which(f"python{version}")], [shutil.which("py"), f"-{version}"], [sys.executable]]
    question = "import sys; print('%d.%d' % sys.version_info[:2]); print(sys.executable)"
    for command in commands:
        if command[0]:
            answer = subprocess.run([*command, "-c", question], capture_output=True).stdout.splitlines()
            if answer[:1] == [version.encode()]:
                return os.fsdecode(answer[1])
    return None


if __name__ == "__main__":
    found = find_python(sys.argv[1])
    print(found or f"No Python {sys.argv[1]}")
    sys.exit(0 if found else 1)
