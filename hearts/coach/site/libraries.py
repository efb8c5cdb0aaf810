"""The Python code that a site's kernel starts with: the kit, and the libraries that are installed beside it."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hearts._support.locales.catalogues import compile_catalogue
from hearts.coach.course.catalogue import COURSE, PACKAGE
from hearts.coach.workspace import create

File = tuple[str, bytes]  # Its path in a zip, and what it holds.

LIBRARIES = (
    "anywidget",
    "asttokens",
    "cloudpickle",
    "ipython",
    "ipywidgets",
    "jinja2",
    "packaging",
    "pygments",
    "tqdm",
)
NOT_NEEDED = ("jedi", "jupyterlab-widgets", "widgetsnbextension")
IN_A_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix", "extra": ""}
LEFT_OUT = {"..", "__pycache__", "tests", "labextension", "nbextension"}
COMPILED = (".so", ".pyd", ".dylib", ".pyc", ".pyi", ".c")
NOT_FOR_BROWSERS = ("cli/", "coach/site/static/", "coach/site/templates/", "exercises/", "notebooks/", "samples/")


def zipped(files: Iterable[File]) -> bytes:
    """The same files always give the same bytes, so a site that has not changed is not downloaded again."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(dict(files).items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def files_in(folder: Path, prefix: str = "") -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts:
            yield prefix + path.relative_to(folder).as_posix(), path.read_bytes()


def needed(names: Iterable[str] = LIBRARIES) -> list[str]:
    """These libraries, and those that they need in a browser."""
    found = set()
    for name in set(map(canonicalize_name, names)).difference(NOT_NEEDED):
        requirements = map(Requirement, metadata.requires(name) or [])
        more = [each.name for each in requirements if not each.marker or each.marker.evaluate(IN_A_BROWSER)]
        found |= {name, *needed(more)}
    return sorted(found)


def installed(name: str) -> Iterator[File]:
    """An installed library with its licence, less any compiled part: MarkupSafe and psygnal work without theirs."""
    for file in metadata.files(name) or []:
        local = file.name in ("RECORD", "direct_url.json")  # These speak of the computer that builds.
        if not (LEFT_OUT & set(file.parts) or file.suffix in COMPILED or local):
            yield file.as_posix(), file.read_binary()


def kit(language: str) -> Iterator[File]:
    """The kit as its wheel lays it out. Catalogues are compiled, which spares the browser Babel."""
    for name, data in files_in(PACKAGE):
        if not name.startswith(NOT_FOR_BROWSERS):
            yield f"hearts/{name}", data
        if name.endswith(".po"):
            yield f"hearts/{name.removesuffix('.po')}.mo", compile_catalogue(PACKAGE / name)
    yield from files_in(COURSE / "exercises", "hearts/exercises/")
    for lesson in create.lessons(language):
        yield f"hearts/notebooks/{language}/{lesson.name}", lesson.read_bytes()


def kernel(extension: Path) -> Iterator[File]:
    """The Python side of JupyterLite's kernel. Its installer is left empty: a site never fetches from elsewhere."""
    for pattern in ("pyodide_kernel-*.whl", "ipykernel-*.whl"):
        with zipfile.ZipFile(next((extension / "static" / "pypi").glob(pattern))) as wheel:
            yield from ((name, wheel.read(name)) for name in wheel.namelist())
    yield from [("piplite/__init__.py", b""), ("piplite/piplite.py", b"")]


def bundle(language: str, kernel_extension: Path) -> bytes:
    libraries = [file for name in needed() for file in installed(name)]
    return zipped([*libraries, *kernel(kernel_extension), *kit(language)])
