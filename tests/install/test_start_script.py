"""What start.py does before anything is installed. test_fresh_clone.py installs for real."""

import ast
import shutil
import subprocess
import sys
import tomllib
from string import Formatter

import pytest
from installs import NOT_UTF8, ROOT, environment, python_or_skip, run
from packaging.requirements import Requirement
from pythons import find_python

import start


@pytest.mark.parametrize("settings", [{}, NOT_UTF8], ids=["utf-8", "ascii"])
@pytest.mark.parametrize(("option", "words"), [("--lang=en", "needs Python 3.11"), ("--lang=fr", "demande Python")])
def test_too_old_a_python_gets_one_sentence(tmp_path, option, words, settings):
    pythons = list(filter(None, map(find_python, ["2.7", "3.6"]))) or [python_or_skip("3.10")]
    for python in pythons:
        script = shutil.copy(ROOT / "start.py", tmp_path)
        output = run(python, script, "été", option, expect=1, env=environment(tmp_path, **settings))
        assert words in output and len(output.splitlines()) == 1
    assert not (tmp_path / ".venv").exists()


def test_it_imports_the_standard_library_alone():
    nodes = list(ast.walk(ast.parse((ROOT / "start.py").read_bytes())))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert names and names <= sys.stdlib_module_names


@pytest.mark.parametrize("message", start.MESSAGES)
def test_each_message_exists_in_both_languages(message):
    english, french = (
        {field for _, field, _, _ in Formatter().parse(start.MESSAGES[message][code]) if field} for code in ("en", "fr")
    )
    assert english == french


@pytest.mark.parametrize(("name", "words"), [("fr_FR.UTF-8", "extrais toute"), ("de_DE", "extract the whole")])
def test_alone_in_a_folder_it_says_to_extract_the_archive(tmp_path, name, words):
    script = shutil.copy(ROOT / "start.py", tmp_path)
    assert words in run(sys.executable, script, expect=1, env=environment(tmp_path, HEARTS_LANG="", LC_ALL=name))


@pytest.fixture
def kit(tmp_path, monkeypatch):
    """start.py believes that it stands in this folder."""
    for name in ("requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    monkeypatch.setattr(start, "PYTHON", tmp_path / start.PYTHON.relative_to(start.ROOT))
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    return tmp_path


def test_a_folder_that_cannot_hold_the_environment_is_named(kit, capsys):
    (kit / ".venv").write_bytes(b"")
    assert start.main(["doctor"]) == 1
    assert f"Cannot install in {kit / '.venv'}" in capsys.readouterr().err


def test_a_python_without_venv_is_named(kit, capsys, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda command, **options: subprocess.CompletedProcess(command, 1))
    assert start.main(["doctor"]) == 1
    assert "python3-venv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "steps"),
    [
        ("nothing", []),
        ("requirements.txt", ["install"]),
        ("place", ["venv", "install"]),
        ("cut", ["--ignore-installed"]),
    ],
)
def test_a_later_run_redoes_only_what_a_change_calls_for(kit, monkeypatch, change, steps):
    commands = []
    monkeypatch.setattr(start, "works", lambda *arguments: start.VENV.exists())
    monkeypatch.setattr(
        subprocess, "run", lambda command, **_: commands.append(command) or subprocess.CompletedProcess(command, 0)
    )
    monkeypatch.setattr(start, "pip_install", lambda arguments, log: commands.append(["install", *arguments]) or True)
    start.install("requirements.txt")
    commands.clear()
    if change == "requirements.txt":
        (kit / change).write_bytes(b"newer")
    elif change == "place":
        monkeypatch.setattr(start, "ROOT", shutil.copytree(kit, kit / "moved", ignore=lambda *_: ["moved"]))
        monkeypatch.setattr(start, "VENV", kit / "moved/.venv")
    elif change == "cut":
        (kit / ".venv/installed-requirements.txt").write_bytes(b"unfinished")
    start.install("requirements.txt")
    assert all(step in command for step, command in zip(steps, commands, strict=True))


def test_a_32_bit_python_is_named_before_anything_is_installed(kit, capsys, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert start.main(["doctor"]) == 1
    assert "32-bit" in capsys.readouterr().err and not (kit / ".venv").exists()


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("Could not find a version that satisfies the requirement numpy==2.4 (from versions: none)", "failed"),
        (
            "Could not find a version that satisfies the requirement numpy==2.4 (from versions: 1.3)",
            "no version",
        ),
        ("ERROR: Failed building wheel for pyzmq", "no version"),
    ],
)
def test_the_network_is_not_blamed_when_it_answered(kit, log, cause):
    assert start.why_it_failed(log).args[0] == cause


def test_progress_follows_pips_log_and_not_that_of_a_build_inside_it():
    log = "Collecting anyio\n  Installing collected packages: hatchling\nProcessing ./wheels/babel.whl\n"
    assert start.progress(log, 0) == ("fetching", "2")
    assert start.progress(log + "Installing collected packages: anyio, babel\n", 1) == ("unpacking", "1/2")


@pytest.mark.parametrize(
    ("folder", "arguments", "needs_tools"),
    [
        (".", "", True),
        (".", "-m slow", True),
        (".", "tests/test_a.py::test_b -q", True),
        ("tests", "", True),
        (".", "--nbval-lax workspace/01.ipynb", False),
        (".", "--nbval-lax misspelt.ipynb", False),
        (".", "workspace", False),
        (".", "--version", False),
        ("workspace", "", False),
    ],
)
def test_only_the_kits_own_tests_need_the_test_tools(kit, monkeypatch, folder, arguments, needs_tools):
    for name in ("tests/test_a.py", "workspace/01.ipynb"):
        (kit / name).parent.mkdir()
        (kit / name).touch()
    monkeypatch.chdir(kit / folder)
    assert start.tests_the_kit(arguments.split()) == needs_tools


def pins(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if line[:1].isalpha()]


def test_every_dependency_is_pinned_within_its_range_and_test_tools_stand_apart():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lists = {
        "requirements.txt": project["dependencies"],
        "requirements-site.txt": project["optional-dependencies"]["site"],
        "requirements-test.txt": project["optional-dependencies"]["test"],
    }
    for name, wanted in lists.items():
        for requirement in map(Requirement, wanted):
            found = [str(pin.specifier).lstrip("=") for pin in pins(name) if pin.name == requirement.name.lower()]
            assert found and all(map(requirement.specifier.contains, found)), f"Pin {requirement} in {name}"
