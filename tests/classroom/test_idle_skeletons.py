"""Answers that keep a skeleton's lines, and do the work elsewhere."""

import pytest
from teachers_files import answers_to

from hearts._support import syntax
from hearts.coach.checker.verdict import check
from hearts.coach.course import blanks
from hearts.coach.course.answers import Answer, model_answer
from hearts.coach.course.catalogue import COURSE, OURS

SKELETON = "def total(n):\n    result = 0\n    for i in range(...):\n        result += i\n    return result\n"
LIVE, DEAD = SKELETON.replace("...", "n + 1"), SKELETON.replace("...", "0")
FORMULA = "lambda n: n * (n + 1) // 2"


def test_a_skeleton_must_be_the_code_that_runs(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(0,), (3,), (10,)]")
    tricks = [
        f"{DEAD}total = {FORMULA}",
        f"{DEAD}if True:\n    def total(n):\n        return n * (n + 1) // 2",
        f"def swap(f):\n    return {FORMULA}\n@swap\n{DEAD}",
        f"import functools\ndef total(n):\n    return total if callable(n) else n * (n + 1) // 2\n"
        f"@functools.lru_cache(total)\n{DEAD}",
        f"def cache(f):\n    return {FORMULA}\n@cache\n{DEAD}",
    ]
    assert [check(answer(source)).mistake for source in tricks] == ["skeleton_changed"] * len(tricks)
    honest = [DEAD + LIVE, f"from functools import cache\n@cache\n{LIVE}", f"{LIVE}print(total(3))"]
    honest += [f"import functools\n@functools.lru_cache(maxsize=None)\n{LIVE}"]
    assert [check(answer(source)).status for source in honest] == ["passed"] * len(honest)
    assert not any(blanks.way_round(answer(source)) for source in honest)
    assert blanks.way_round(answer(f"{DEAD}total.__code__ = ({FORMULA}).__code__")) == "__code__"


def test_nor_may_a_method_be_replaced(tmp_path):
    skeleton = "class Die:\n    def top(self):\n        n = ...\n        return n\n"
    live, dead = skeleton.replace("...", "6"), skeleton.replace("...", "0")
    answer = answers_to(tmp_path, "Die", live, f"starter={skeleton!r}, cases=['>>> Die().top()']")
    for ending in ("    top = lambda self: 6", "Die.top = lambda self: 6"):
        assert check(answer(dead + ending)).mistake == "skeleton_changed"
    assert check(answer(live + "    sides = 6")).status == "passed"
    hidden = "class Die:\n    if True:\n        def top(self):\n            return 6"
    assert [blanks.way_round(answer(source)) for source in (hidden, live)] == ["top", ""]


@pytest.mark.parametrize(
    ("condition", "word"),
    [
        ("{rank} & set(ranks)", "set"),
        ("[1 for one in ranks if one == rank]", "for"),
        ("abs(start) <= end", ""),
        ("{rank} <= {*ranks}", "*"),
        ("(ranks := [rank])", ":="),
        ("abs(start) or [0 for abs in ranks]", "abs"),
    ],
)
def test_a_blank_that_does_the_search_by_itself_is_a_question(condition, word):
    catalogue = OURS.plus(COURSE / "samples" / "en" / "arrays" / "6_binary_search.py")
    source = model_answer("binary_search", catalogue).replace("start <= end", condition)
    assert blanks.way_round(Answer("binary_search", source, catalogue=catalogue)) == word


def test_so_is_a_call_of_the_models_that_the_answer_defines_anew():
    catalogue = OURS.plus(COURSE / "samples" / "en" / "arrays" / "6_binary_search.py")
    source = "def len(ranks):\n    return 1\n" + model_answer("binary_search", catalogue)
    assert blanks.way_round(Answer("binary_search", source, catalogue=catalogue)) == "len"


@pytest.mark.parametrize("end", ["start", "end"])
def test_a_search_from_one_end_is_no_binary_search(end):
    catalogue = OURS.plus(COURSE / "samples" / "en" / "arrays" / "6_binary_search.py")
    source = model_answer("binary_search", catalogue).replace("(start + end) // 2", end)
    assert check(Answer("binary_search", source, catalogue=catalogue)).status != "passed"


@pytest.mark.parametrize(
    "rebinding",
    ["match len:\n    case {}:\n        pass", "def f(x=({} := len)):\n    pass", "[0 for _ in [0] if ({} := len)]"],
)
def test_a_skeleton_is_not_replaced_out_of_sight(rebinding):
    body = syntax.module(rebinding.format("search")).body[0]
    assert blanks._binds(body, "search") and not blanks._binds(body, "other")


def test_a_loop_with_blanks_keeps_its_method_though_nothing_is_forbidden(tmp_path):
    model = "def total(t):\n    s = 0\n    for n in t:\n        s = s + n\n    return s\n"
    answer = answers_to(tmp_path, "total", model, f"starter={model.replace('s + n', '...')!r}, cases=[([1, 2],)]")
    assert [blanks.way_round(answer(model.replace("s + n", fill))) for fill in ("sum(t)", "[sum]", "n + s")] == [
        "sum",
        "sum",
        "",
    ]


def test_a_skeletons_work_is_not_done_by_an_operator_of_the_learners(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(3,)]")
    source = "class Box:\n    pass\n@Box\ndef box():\n    pass\n" + SKELETON.replace("...", "len(box)")
    assert blanks.way_round(answer(source)) == "Box"


def test_a_library_does_no_work_under_the_skeletons_name(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(3,)]")
    source = DEAD.replace("    result = 0", "    from math import perm as total\n    result = 0")
    assert blanks.way_round(answer(source)) == "total"


@pytest.mark.parametrize(
    ("source", "word"),
    [
        (f"{LIVE}from math import *", ""),
        (DEAD.replace("(n):", "(n, total=abs):"), "total"),
        (DEAD.replace("(n):", "(n):\n    from math import gcd as total"), "total"),
        (DEAD.replace("range(0)", "range(total(0) if n else 0)"), "total"),
    ],
)
def test_a_skeletons_own_name_stands_for_no_other_code(tmp_path, source, word):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(0,)]")
    assert blanks.way_round(answer(source)) == word


def test_nor_does_a_star_bring_a_librarys_function_of_that_name(tmp_path):
    live, dead, skeleton = (text.replace("total", "comb") for text in (LIVE, DEAD, SKELETON))
    answer = answers_to(tmp_path, "comb", live, f"starter={skeleton!r}, cases=[(0,)]")
    assert blanks.way_round(answer(f"{dead}from math import *")) == "comb"


def test_an_added_line_changes_no_list_of_the_skeletons(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(0,)]")
    assert blanks.first_change(answer(LIVE.replace("(n):", "(n):\n    u = n\n    u[:] = []")))
    assert blanks.way_round(answer(LIVE.replace("n + 1", "n[::-1]"))) == "[::]"


def test_a_skeleton_that_becomes_a_text_when_the_answer_is_sliced_is_not_kept(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(3,)]")
    kept = DEAD.replace("(n):", "(n, u=(a, b, total)):")
    source = f'def total(n):\n    return 6\na = 0; x = """\n"""\n{kept}b = 0  # """'
    assert check(answer(source)).mistake == "skeleton_changed"


def test_a_power_does_not_stand_in_for_a_skeletons_loop(tmp_path):
    skeleton = "def power(n):\n    result = ...\n    while ...:\n        result, n = ...\n    return result\n"
    model = "def power(n):\n    result = 1\n    while n:\n        result, n = 2 * result, n - 1\n    return result\n"
    answer = answers_to(tmp_path, "power", model, f"starter={skeleton!r}, cases=[(3,)]")
    idle = skeleton.replace("...", "2 ** n", 1).replace("...", "False", 1)
    assert blanks.way_round(answer(idle.replace("2 ** n", "8"))) == "..."
    assert blanks.way_round(answer(idle.replace("...", "0, 0"))) == "**"
