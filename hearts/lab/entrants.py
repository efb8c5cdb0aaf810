"""Finding the bots of a tournament, and packing them to travel to another process or machine."""

import io
import random
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import cloudpickle

from hearts import bots
from hearts.files import read_text
from hearts.lab.bot_process import Forfeit
from hearts.locales import _

BOT_FILE = "bot/choose_card.py"
MAX_FILE_BYTES = 1_000_000

# The name of one of the kit's bots; a pickle; the path and text of each module; or why the bot cannot be read.
Packed = str | bytes | dict[str, tuple[str, str]] | Forfeit


def pack_entrants(entrants: Any) -> dict[str, Packed]:
    """Each entrant by name, from a folder, a dictionary or a list."""
    if isinstance(entrants, str | Path):
        entrants = find_bots(Path(entrants))
    if isinstance(entrants, Mapping):
        named = _numbered((str(name), bot) for name, bot in entrants.items())
    elif isinstance(entrants, Iterable):
        named = _numbered((_name(bot), bot) for bot in entrants)
    else:
        raise TypeError(_('Give the entrants as a dictionary, such as {"me": choose_card}, a list or a folder.'))
    if not named:
        raise ValueError(_("A tournament needs at least one bot."))
    return {name: _pack(name, bot) for name, bot in named.items()}


def find_bots(folder: Path) -> dict[str, Path]:
    """The `.py` files of a folder, and its learners' folders. A workspace holds one bot: its own."""
    if not folder.is_dir():
        raise ValueError(_("There is no folder {folder}.").format(folder=folder))
    if (folder / BOT_FILE).is_file():
        return {_name(folder): folder}
    paths = [path for path in visible(folder) if path.suffix.lower() == ".py" or any(_python_files(path))]
    if not paths:
        raise ValueError(_("{folder} holds no bot: no .py file and no my_hearts folder.").format(folder=folder))
    return _numbered((_name(path), path) for path in paths)


def visible(folder: Path) -> list[Path]:
    """What a folder holds, without the likes of `.git`, `__pycache__` and `__MACOSX`."""
    return sorted((path for path in folder.iterdir() if not path.name.startswith((".", "__"))), key=str)


def borrowed_parts(bot: Packed) -> list[str]:
    """The functions of a workspace's bot that are still the kit's, and not the learner's."""
    modules = bot if isinstance(bot, dict) else {}
    return [
        module.removeprefix("my_hearts.bot.")
        for module, (_path, source) in modules.items()
        if module.startswith("my_hearts.bot.") and f"{module.rpartition('.')[2]} = borrow(" in source
    ]


def dumps(value: Any) -> bytes:
    """A pickle that carries functions written in a notebook."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # After `from random import choice`, a bot must draw from the generator that we seed, not from a copy of ours.
        if value is vars(random)["_inst"]:
            return getattr, (random, "_inst")
        return super().reducer_override(value)


def _name(bot: Any) -> str:
    if isinstance(bot, Path):
        path = bot.resolve() if bot.name in ("", "..") else bot.absolute()
        return path.parent.name if path.name == "my_hearts" else path.name if path.is_dir() else path.stem
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def _numbered(entrants: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for name, bot in entrants:
        free, number = name, 1
        while free in named:
            number += 1
            free = f"{name} {number}"
        named[free] = bot
    return named


def _pack(name: str, bot: Any) -> Packed:
    if isinstance(bot, str):
        bots.make(bot)  # Refuses an unknown name.
        return bot
    if isinstance(bot, Path):
        if not bot.exists():
            raise ValueError(_("There is no file or folder {path}.").format(path=bot))
        try:
            return _modules(bot)
        except (OSError, ValueError) as error:
            return Forfeit("load", str(error))
    if not hasattr(bot, "choose_card"):
        bots.as_player(bot)  # Refuses what is not a function either.
    try:
        return dumps(bot)
    except Exception as error:
        raise TypeError(_("{name} cannot be sent to another process: {error}").format(name=name, error=error)) from None


def _modules(path: Path) -> dict[str, tuple[str, str]]:
    files = [path] if path.is_file() else _python_files(path)
    packages = [
        file.parent.parent for file in files if file.match(BOT_FILE) and file.parent.parent.is_relative_to(path)
    ]
    if packages:
        package = min(packages, key=lambda folder: len(folder.parts))
        return {_module_name(file.relative_to(package)): _read(file) for file in _python_files(package)}
    if len(files) == 1:
        return {"entrant": _read(files[0])}
    raise ValueError(_("The folder holds neither my_hearts/bot/choose_card.py nor a single .py file."))


def _python_files(folder: Path) -> list[Path]:
    files = sorted(folder.rglob("*.py")) if folder.is_dir() else []
    return [file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts)]


def _module_name(file: Path) -> str:
    return ".".join(("my_hearts", *file.with_suffix("").parts)).removesuffix(".__init__")


def _read(file: Path) -> tuple[str, str]:
    """A file's path and text, however an editor saved it."""
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(_("{name} is larger than 1 MB.").format(name=file.name))
    return str(file.absolute()), read_text(file)
