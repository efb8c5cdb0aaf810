"""Whatever the package imports is declared in pyproject.toml, and does not just come along with something else."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PROVIDED = {"hearts", "my_hearts", "js", "pyodide", "pyodide_js"}  # By the kit, by the learner, by the browser.


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_every_imported_library_is_declared():
    requirements = PROJECT["dependencies"] + PROJECT["optional-dependencies"].get("site", [])
    declared = {canonicalize_name(Requirement(line).name) for line in requirements}
    modules = {module for path in (ROOT / "hearts").rglob("*.py") for module in imported(path)}
    providers = packages_distributions()
    libraries = modules - PROVIDED - sys.stdlib_module_names
    assert "numpy" in libraries
    assert {name for name in libraries if not declared & set(map(canonicalize_name, providers.get(name, [])))} == set()
