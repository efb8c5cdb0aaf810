"""A JupyterHub on which each account of this Linux machine gets its own hearts-kit workspace."""

import os
import shlex
import sys
from pathlib import Path
from urllib.parse import quote

c = get_config()  # noqa: F821 (JupyterHub provides it)

LANGUAGE = "fr"  # Or "en".
# For a course of your own: the full path of a folder made by `hearts init FOLDER --course …`, which all may read.
COURSE = ""

# Who may log in: every account of the machine, with its usual password.
c.Authenticator.allow_all = True

# At each login, and with that user's rights: make or refresh ~/hearts, then serve it.
init = f"hearts init ~/hearts --course {shlex.quote(COURSE)}" if COURSE else "hearts init ~/hearts"
c.Spawner.cmd = ["sh", "-c", init + ' && cd ~/hearts && exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.cmd.append("--ServerApp.contents_manager_class=hearts.cli.reopening.Contents")
c.Spawner.notebook_dir = "~/hearts"
first_lesson = min(Path(COURSE).glob("*.ipynb")).name if COURSE else "00_play_first.ipynb"
c.Spawner.default_url = f"/lab/tree/{quote(first_lesson)}"
c.Spawner.http_timeout = 120  # A whole class logs in at once.
c.Spawner.environment = {
    "HEARTS_LANG": LANGUAGE,
    "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
}

# This machine only, until it has HTTPS: put the school's web server in front, or set ssl_cert and ssl_key.
c.JupyterHub.ip = "127.0.0.1"
