"""One zip of a learner's work, to give to the teacher."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path

from hearts.classroom.checking import workspace_files
from hearts.classroom.errors import Unreadable, not_read
from hearts.locales import _
from hearts.workspace.folder import WorkspaceError

STAMP = b"hearts handin 1"  # The zip's comment: what made it, and the version of its layout.


def hand_in(folder: Path, learner: str) -> tuple[Path, list[str]]:
    """Zip the package, the notebooks and the records, without the history. Returns the zip, and what was left out."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", learner).strip(" .")[:80]
    if not name:
        raise WorkspaceError(_("Give your name, so that your teacher knows whose work this is."))
    path, draft, left_out = folder / f"{name}.zip", folder / ".handin.tmp", []
    if path.exists() and not _is_ours(path):
        raise WorkspaceError(_("{path} is already there, and is not a hand-in. Move it first.").format(path=path))
    try:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = STAMP
            for file in workspace_files(folder):
                try:
                    archive.writestr(file.name, file.read())
                except Unreadable as reason:
                    left_out.append(not_read(file.name, reason))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path, left_out


def _is_ours(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment.startswith(b"hearts handin")
    return False
