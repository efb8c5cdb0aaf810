"""The kit as files to send to a child process, which sees nothing of the disk."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from hearts._support.locales.catalogues import HERE, compile_catalogue

KIT = Path(__file__).parents[2]
Files = dict[str, bytes]  # By their path, such as "hearts/cards.py".


def libraries() -> list[Path]:
    return [Path(entry) for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")]


@cache
def code() -> Files:
    """Every module of the kit. In a wheel, the exercises stand among them. The teachers' samples are left out."""
    return {path: text for path, text in _folder(KIT).items() if not path.startswith("hearts/samples/")}


def library(name: str) -> Files:
    """A package that is written in Python alone."""
    return _folder(Path(str(import_module(name).__file__)).parent)


def _folder(folder: Path) -> Files:
    return {file.relative_to(folder.parent).as_posix(): file.read_bytes() for file in folder.rglob("*.py")}


@cache
def whole(language: str) -> Files:
    """All of the kit's code, with the model answers, and the libraries that an exercise and the search need."""
    files = code() | _folder(KIT.parent / "exercises") | library("cloudpickle") | library("asttokens")
    for catalogue in HERE.glob(f"{language}/*.po"):
        place = catalogue.relative_to(KIT.parent)
        files |= {place.as_posix(): b"", place.with_suffix(".mo").as_posix(): compile_catalogue(catalogue)}
    return files
