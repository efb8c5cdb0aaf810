"""Getting Pyodide, which is Python for the browser, and its compiled packages: from an address or from a folder."""

import hashlib
import http.client
import os
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name
from platformdirs import user_cache_path

from hearts.files import parse_json
from hearts.locales import _
from hearts.site import SiteError

VERSION = "314.0.8"  # The one that JupyterLite's kernel is made for. package.json pins the same.
ABI = "2026_0"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
LOCK = "pyodide-lock.json"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
OPTIONAL = ("pandas", "matplotlib")

# Pyodide's core has no package, but NumPy's makers publish a wheel that fits it.
NUMPY_VERSION = "2.6.0rc1"
NUMPY = {
    "file_name": f"numpy-{NUMPY_VERSION}-cp314-cp314-pyemscripten_{ABI}_wasm32.whl",
    "sha256": "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
}


class Missing(SiteError):
    """The source answers, but lacks a file."""


@dataclass
class Pyodide:
    """The files that a site needs. `wheels` has the file for each importable name; `lacking` says why not."""

    core: list[Path]
    info: dict[str, str]
    wheels: dict[str, Path] = field(default_factory=dict)
    lacking: dict[str, str] = field(default_factory=dict)


class Folder:
    """A Pyodide on this computer."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, name: str, sha256: str | None = None) -> Path:
        path = self.folder / name
        if not path.is_file():
            raise Missing(_("{place} has no file {name}.").format(place=self.folder, name=name))
        _check(path.read_bytes(), sha256, path)
        return path


class Download:
    """A Pyodide on the web. Each file is fetched once, and kept."""

    def __init__(self, address: str) -> None:
        self.address = address.rstrip("/")
        self.folder = cache_folder() / f"pyodide-{VERSION}-{_sha256(self.address.encode())[:8]}"

    def get(self, name: str, sha256: str | None = None) -> Path:
        path = self.folder / name
        if not _is_cached(path, sha256):
            data = self._fetch(name)
            _check(data, sha256, f"{self.address}/{name}")
            _keep(path, data)
        return path

    def _fetch(self, name: str) -> bytes:
        try:
            with urllib.request.urlopen(f"{self.address}/{name}", timeout=60) as reply:
                data = bytes(reply.read())
        except (OSError, ValueError, http.client.HTTPException) as error:
            if isinstance(error, urllib.error.HTTPError) and error.code == 404:
                raise Missing(_("{place} has no file {name}.").format(place=self.address, name=name)) from error
            message = _(
                "Cannot download {address} ({reason}). Check the network, or give a Pyodide that is on this computer "
                "with --pyodide."
            )
            reason = getattr(error, "reason", error)
            raise SiteError(message.format(address=f"{self.address}/{name}", reason=reason)) from error
        if data.lstrip().lower().startswith((b"<!doctype", b"<html")):  # The core has no hash to catch this.
            message = _("{address} sent a web page in place of the file. Does this network ask you to sign in?")
            raise SiteError(message.format(address=f"{self.address}/{name}"))
        return data


def gather(folder: Path | None = None) -> Pyodide:
    """Pyodide with NumPy, and with pandas and matplotlib if the source has them."""
    source = Folder(folder) if folder else Download(os.environ.get("HEARTS_PYODIDE_URL") or ADDRESS)
    lock = _read_lock(source)
    pyodide = Pyodide([source.get(name) for name in CORE], lock["info"])
    try:
        pyodide.wheels |= _wheels("numpy", lock, source)
    except Missing:
        if not folder:
            raise
        pyodide.wheels["numpy"] = numpy_wheel()
    for name in OPTIONAL:
        try:
            pyodide.wheels |= _wheels(name, lock, source)
        except Missing as error:
            pyodide.lacking[name] = str(error)
    return pyodide


def _read_lock(source: Folder | Download) -> dict[str, Any]:
    path = source.get(LOCK)
    try:
        lock: dict[str, Any] = parse_json(path.read_bytes())
        fits = lock["info"]["abi_version"] == ABI and isinstance(lock["packages"], dict)
    except (ValueError, KeyError, TypeError):
        fits = False
    if not fits:
        if isinstance(source, Download):
            path.unlink()  # Or it would outlive the mending of its source.
        message = _("{path} is not the list of packages of Pyodide {version}, which the kit needs.")
        raise SiteError(message.format(path=path, version=VERSION))
    return lock


def _wheels(name: str, lock: dict[str, Any], source: Folder | Download) -> dict[str, Path]:
    """A package and all that it needs, by the names that are imported."""
    package = lock["packages"].get(canonicalize_name(name))
    if package is None:
        raise Missing(_("{place} has no file {name}.").format(place=LOCK, name=name))
    wheel = source.get(Path(package["file_name"]).name, package["sha256"])
    wheels = dict.fromkeys(package["imports"], wheel)
    for needed in package["depends"]:
        wheels |= _wheels(needed, lock, source)
    return wheels


def numpy_wheel() -> Path:
    """NumPy's own wheel for Pyodide, fetched by pip."""
    path = cache_folder() / NUMPY["file_name"]
    if _is_cached(path, NUMPY["sha256"]):
        return path
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-I", "-m", "pip", "download", f"numpy=={NUMPY_VERSION}", "--dest", scratch]
        command += ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
        command += [f"--platform=pyemscripten_{ABI}_wasm32", "--python-version=3.14"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            message = _("This Pyodide has no NumPy, and pip could not download it. Check the network.")
            raise SiteError("\n".join([message, *done.stderr.strip().splitlines()[-1:]]))
        _keep(path, Folder(Path(scratch)).get(NUMPY["file_name"], NUMPY["sha256"]).read_bytes())
    return path


def cache_folder() -> Path:
    return user_cache_path("hearts-kit", appauthor=False)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_cached(path: Path, sha256: str | None) -> bool:
    return path.is_file() and sha256 in (None, _sha256(path.read_bytes()))


def _check(data: bytes, sha256: str | None, place: object) -> None:
    if sha256 not in (None, _sha256(data)):
        message = _("{place} does not have the expected SHA-256 hash: it is damaged, or was changed. It was not used.")
        raise SiteError(message.format(place=place))


def _keep(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    draft.write_bytes(data)
    draft.replace(path)
