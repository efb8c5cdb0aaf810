"""Finding the messages in the source. Each part of the package has its own catalogue."""

import ast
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
    found += [message for path in paths if path.suffix == ".py" for message in in_f_strings(path)]
    return list(dict.fromkeys(found))


def in_f_strings(path):
    """Babel does not find these under every Python."""
    texts = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.JoinedStr)]
    for call in [node for text in texts for node in ast.walk(text) if isinstance(node, ast.Call)]:
        if ast.unparse(call.func) == "_" and isinstance(call.args[0], ast.Constant):
            yield call.args[0].value
