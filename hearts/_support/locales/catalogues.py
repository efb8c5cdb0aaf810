"""Reading the translations. It stands apart, as the grader's processes speak English and must start quickly."""

import gettext
import io
from pathlib import Path

HERE = Path(__file__).parent


def translations(code: str) -> gettext.NullTranslations:
    found = gettext.NullTranslations()
    for path in sorted(HERE.glob(f"{code}/*.po")):
        ready = path.with_suffix(".mo")  # A site has these, and no Babel.
        compiled = ready.read_bytes() if ready.exists() else compile_catalogue(path)
        found.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    return found


def compile_catalogue(path: Path) -> bytes:
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes()), locale=path.parent.name))
    return compiled.getvalue()
