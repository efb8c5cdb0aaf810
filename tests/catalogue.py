"""Finding the messages in the source. Each part of the package has its own catalogue."""

from pathlib import Path

from babel.messages.extract import extract_from_file

PACKAGE = Path(__file__).parent.parent / "hearts"
EXTRACTORS = {".py": "python", ".html": "jinja2", ".jinja": "jinja2", ".svg": "jinja2"}
PARTS = sorted(path.stem for path in PACKAGE.iterdir() if not path.name.startswith(("_", ".", "py.")))


def catalogue_path(part, language):
    return PACKAGE / "locales" / language / f"{part}.po"


def messages_of(part):
    paths = sorted((PACKAGE / part).rglob("*")) or [PACKAGE / f"{part}.py"]
    found = [
        message
        for path in paths
        if path.suffix in EXTRACTORS
        for _line, message, _comments, _context in extract_from_file(
            EXTRACTORS[path.suffix], path, options={"silent": "false"}
        )
    ]
    return list(dict.fromkeys(found))
