"""Reading files as people save them, and writing them whole or not at all."""

import errno
import hashlib
import json
import os
import re
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from hearts._support.locales import _

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # Seconds between two tries at swapping a file in.
MAX_NESTING = 100


def decode_text(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, with plain line ends."""
    # It goes by the mark, or by where the zeros are. A detector that weighs letters takes some UTF-8 with suit symbols
    # for Windows-1252.
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("utf-16" if encoding == "utf-16" else "cp1252", errors="replace")
    return plain_line_ends(text)


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str | bytes) -> Any:
    """Like `json.loads`, but brackets nested too deep for Python to handle are a ValueError, like any other damage."""
    try:
        level = [data := json.loads(text)]
    except RecursionError:
        raise ValueError("nested too deep") from None
    for _depth in range(MAX_NESTING):
        containers: list[Any] = [part for part in level if type(part) is list]
        containers += [part.values() for part in level if type(part) is dict]
        level = list(chain.from_iterable(containers))
        if not level:
            return data
    raise ValueError("nested too deep")


def never_a_formula(value: object) -> object:
    """A cell of a CSV file, such that no spreadsheet runs a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def read_text(path: Path) -> str:
    return decode_text(path.read_bytes())


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_text(path: Path, text: str, flush: bool = True) -> None:
    write_bytes(path, text.encode(), flush)


def write_bytes(path: Path, data: bytes, flush: bool = True) -> None:
    """Write a file whole or not at all. One that is already there keeps its permissions."""
    if not os.access(path, os.W_OK) and path.exists():  # Swapping files would get round the protection.
        raise PermissionError(errno.EACCES, _("it is read-only"), str(path))
    with replacing(path, flush) as file:
        copy_permissions(path, Path(file.name))
        file.write(data)


@contextmanager
def replacing(path: Path, flush: bool = True) -> Iterator[BinaryIO]:
    """Write beside the file, then swap: a crash or a second writer never leaves half a file."""
    if is_reserved(path.name):  # On any system, as the file may be taken to Windows.
        raise OSError(errno.EINVAL, _("Windows keeps this name for itself, so choose another"), str(path))
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.tmp")
    try:
        with _created(draft) as file:
            yield file
            if flush:  # Then even a power cut loses nothing.
                file.flush()
                os.fsync(file.fileno())
        swap(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def copy_permissions(old: Path, new: Path) -> None:
    """Its mode, group and owner, as far as the disk and the user's rights allow. `old` may not exist."""
    with suppress(OSError):
        status = old.stat()
        new.chmod(status.st_mode & 0o777)
        if sys.platform != "win32":
            os.chown(new, -1, status.st_gid)  # First, as only root may change the owner.
            os.chown(new, status.st_uid, -1)


def _created(path: Path) -> BinaryIO:
    try:
        return path.open("wb")
    except FileNotFoundError:  # The folder is nearly always there, and each call counts on a network drive.
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("wb")


def swap(draft: Path, path: Path) -> None:
    """On Windows, an antivirus or a cloud drive holds a new file for a moment. So a refusal is not final at once."""
    for pause in PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def is_reserved(name: str) -> bool:
    """Whether Windows takes a file of this name, such as `Nul.zip`, for a device, and drops what is written to it."""
    return bool(re.fullmatch(r"(?i)con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]", name.split(".")[0].rstrip()))
