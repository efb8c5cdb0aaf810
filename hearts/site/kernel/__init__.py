"""What a site adds to its kernel. This runs in the browser, started by static/worker.js."""

import sys
from collections.abc import Callable
from typing import Any

from hearts.site.kernel import packages, runaway


def prepare(shell: Any, wheels: dict[str, str], fetch: Callable[[str], Any], notify: Callable[[str], None]) -> None:
    """`fetch` gives the bytes of a wheel, and `notify` shows a sentence above the notebook."""
    shell.Completer.use_jedi = False  # Names are still completed, and the site starts much sooner without Jedi.
    sys.meta_path.append(packages.OnFirstImport(wheels, fetch, notify))
    packages.explain_missing(shell)
    runaway.watch(shell)
