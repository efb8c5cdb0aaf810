"""The language of the interface. Messages are written in English; `fr/*.po` translates them."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

# Each has a folder here. The grader starts a process for each learner, and pathlib would be slow to load in it.
LANGUAGES = ("en", *sorted(name for name in os.listdir(__path__[0]) if name.isalpha()))  # noqa: PTH208


def system_language() -> str:
    """The language of the computer if the kit speaks it, else English."""
    names = [os.environ.get(name) for name in ("HEARTS_LANG", "LC_ALL", "LC_MESSAGES", "LANG")]
    code = (next(filter(None, names), None) or _system_locale() or "en")[:2].lower()
    return code if code in LANGUAGES else "en"


def _system_locale() -> str | None:
    import locale

    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return locale.setlocale(locale.LC_CTYPE)


@dataclass
class _Speech:
    code: str


_speech = ContextVar("speech", default=_Speech(system_language()))  # noqa: B039 (shared, until `speaking` gives another)


def language() -> str:
    """The language being spoken, such as "fr"."""
    return _speech.get().code


def set_language(code: str) -> None:
    """Speak this language from now on."""
    if code not in LANGUAGES:
        raise ValueError(_("Unknown language {code!r}. Choose among: {valid}.").format(code=code, valid=LANGUAGES))
    _speech.get().code = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak this language inside a `with` block. Other threads go on with theirs."""
    before = _speech.set(_Speech(language()))
    try:
        set_language(code)
        yield
    finally:
        _speech.reset(before)


@cache
def _translations(code: str) -> "NullTranslations":
    from hearts._support.locales import catalogues

    return catalogues.translations(code)


def _(message: str) -> str:
    """The message in the language being spoken."""
    return message if language() == "en" else _translations(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that suits this count: "1 point", "2 points"."""
    return _translations(language()).ngettext(singular, plural, abs(count))


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it later, when it is shown."""
    return message


def number(value: float) -> str:
    """A grade as the language writes it: 12.5, or 12,5."""
    text = f"{value:.2f}".rstrip("0").rstrip(".")
    return text if language() == "en" else text.replace(".", ",")


def plain_letters(text: str) -> str:
    """In lower case, without accents, ligatures or the marks that turn a symbol into an emoji."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
