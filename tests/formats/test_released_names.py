"""What version 1 offered in its docs, lessons, exercise files and generated files still imports, and takes the same
arguments. A line of names_v1.txt is `module:name(parameters)`."""

import inspect
from functools import reduce
from pathlib import Path

import pytest

from hearts.cli import main

NAMES = Path(__file__).with_name("names_v1.txt").read_text(encoding="utf-8").splitlines()
FLAGS = {
    "start": "--lang --no-browser",
    "init": "--lang --solved --no-answers",
    "check": "--json --exercise-file --lang",
    "handin": "--name",
    "grade": "--out --lessons --exercises --weights --out-of --worksheet --exercise-file --lang",
    "doctor": "",
    "tournament": "--deals --seed --time-limit --workers --out",
}


@pytest.mark.parametrize("line", NAMES)
def test_a_released_name_imports_and_keeps_its_parameters(line):
    place, _bracket, parameters = line.removesuffix(")").partition("(")
    module, path = place.split(":")
    first, *others = path.split(".")
    imported = {}
    exec(f"from {module} import {first}", imported)
    found = reduce(getattr, others, imported[first])
    if parameters:
        released, today = parameters.split(", "), inspect.signature(found).parameters
        named = [one for one in today.values() if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
        assert [one.name for one in named[: len(released)]] == released
        assert all(one.default is not one.empty for one in named[len(released) :])


@pytest.mark.parametrize("command", FLAGS)
def test_a_released_command_keeps_its_flags(command):
    today = {flag for parameter in main.commands[command].params for flag in parameter.opts}
    assert today >= set(FLAGS[command].split())
