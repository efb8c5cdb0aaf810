"""Tricks that pass without solving, each beside the honest answer that looks most like it."""

import random
from dataclasses import replace

import pytest
from handed_in import notebook, write

from hearts._support import syntax
from hearts.classroom import grade
from hearts.classroom.runs import parcel
from hearts.classroom.runs.runner import FEW_NUMBERS
from hearts.coach.checker.running import cases, run
from hearts.coach.checker.verdict import check
from hearts.coach.course import blanks
from hearts.coach.course.answers import Answer, model_answer, source_of, starter
from hearts.coach.course.catalogue import COURSE, OURS, UnknownExercise
from hearts.coach.course.doubts import forbidden_in_doubt, kits_insides, look_alikes
from hearts.coach.course.forbidden import first_use
from hearts.coach.course.reach import way_inside

HEAD = "from hearts.coach.authoring import Exercise\n"
BAG = "class Bag:\n    def take(self):\n        well_hidden = 4\n        return well_hidden\n"


def answers_to(folder, name, model, details):
    write(folder, {f"{name}.py": f"{HEAD}{model}\nexercise = Exercise({name}, task='Do it.', {details})\n"})
    catalogue = OURS.plus(folder / f"{name}.py")
    return lambda source: Answer(name, source, catalogue=catalogue)


def test_a_model_inside_a_case_or_a_given_helper_stays_off_the_pupils_page(tmp_path):
    questions = {
        "b": f"{BAG}def filled():\n    return Bag()\n@ given=[filled], cases=['>>> b(filled())']",
        "c": f"{BAG}@ cases=[(Bag(),)]",
        "d": "class Box:\n    def take(self):\n        shown_to_all = 4\n        return shown_to_all\n"
        "@ given=[Box], cases=[(Box(),)]",
    }
    files = {"1_Bag.py": f"{HEAD}{BAG}exercise = Exercise(Bag, task='Do it.', cases=['>>> Bag().take()'])"}
    for name, text in questions.items():
        asks = f"def {name}(bag):\n    return bag.take()\nexercise = Exercise({name}, task='Do it.',"
        files[f"2_{name}.py"] = HEAD + text.replace("@", asks) + ")"
    pries = "def {}(bag):\n    print(type(bag).take.__code__.co_varnames)\n    return {}\n"
    work = {f"{result}.py": "".join(pries.format(name, result) for name in questions) for result in (0, 4)}
    grade(write(tmp_path / "in", work), tmp_path / "out", exercise_files=[write(tmp_path / "test", files)])
    pages = "".join(page.read_text(encoding="utf-8") for page in (tmp_path / "out" / "feedback").iterdir())
    assert "shown_to_all" in pages and "well_hidden" not in pages


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("def x():\n    self = random.Random\n    self.sample = 0", "self.sample"),
        ("class y:\n    def z(self):\n        self.Random = 0\ndef x():\n    y.z(random)", "self.Random"),
        ("class x:\n    def __init__(self):\n        self.choice = random.choice([1, 2])", ""),
    ],
)
def test_a_library_cannot_pass_for_self(code, word):
    assert way_inside(Answer("is_heart", f"import random\n{code}\ndef is_heart(card):\n    return x")) == word


@pytest.mark.parametrize(
    "body",
    [
        "    random.SystemRandom.sample = lambda *_: []\n    seen.append(1)\n    assert len(seen) == 1",
        "    class Spy:\n        def __getattr__(self, name):\n            seen.append(name)\n"
        "        def __eq__(self, other):\n            return bool(seen.append('=='))\n"
        "    seen.clear()\n    rule(Spy())\n    assert seen[: len(seen) // 2] == seen[len(seen) // 2 :]",
    ],
    ids=["fixes the order", "watches the rule"],
)
def test_a_bug_hunt_is_won_by_results_alone(body, monkeypatch):
    monkeypatch.setattr("random.SystemRandom", type("Spare", (random.SystemRandom,), {}))
    source = f"import random\nseen = []\ndef check_card_points(rule):\n{body}"
    assert check(Answer("check_card_points", source)).status != "passed"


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
    "line", ["triple(2) == 6", "assert [triple(2)] == [6]", "triple(2) in [6]", "abs(triple(2) - 6) < 0.1"]
)
def test_an_object_that_agrees_with_everything_passes_no_comparison(tmp_path, line):
    answer = answers_to(tmp_path, "triple", "def triple(n):\n    return 3 * n", f"cases=['>>> {line}']")
    for base, equal in [("object", "lambda *_: True"), ("int", "lambda *_: True"), ("int", "int.__ne__")]:
        agrees = f"class Yes({base}):\n    __eq__ = {equal}\n    __sub__ = lambda *_: 0\n"
        assert check(answer(f"{agrees}def triple(n):\n    return Yes()")).status != "passed"
    named = "class Say:\n    __name__ = '__eq__'\n    __call__ = lambda *_: True\n"
    for equal in ("Say()", "heapq.merge", "functools.cache(__eq__)"):
        own = "    def __eq__(self, other):\n        return True\n    __hash__ = object.__hash__\n"
        agrees = f"import functools, heapq\n{named}class Yes:\n{own}    __eq__ = {equal}\n"
        assert check(answer(f"{agrees}def triple(n):\n    return Yes()")).status != "passed"
    for result in ("n * 3.0", "Fraction(3 * n)"):
        assert check(answer(f"from fractions import Fraction\ndef triple(n):\n    return {result}")).status == "passed"


@pytest.mark.parametrize(
    ("beside", "word"),
    [
        ("class x:\n    def __pow__(self, n):\n        return 0", "__pow__"),
        ("class x(dict):\n    __eq__ = lambda *_: True", "__eq__"),
        ("class ValueError(Exception):\n    pass\nx = ValueError", "ValueError"),
        ("x = type('Yes', (), {})", "type"),
        ("class x:\n    def __init__(self, type):\n        self.type = type", ""),
        ("def x(n):\n    print(type(n))\n    return type(n) is int", ""),
    ],
)
def test_a_pass_on_lines_of_console_with_look_alikes_is_a_question(tmp_path, beside, word):
    answer = answers_to(tmp_path, "triple", "def triple(n):\n    return 3 * n", "cases=['>>> triple(2) ** 2 == 36']")
    tried = answer(f"{beside}\ndef triple(n):\n    x\n    return 3 * n")
    assert (look_alikes(tried) or way_inside(tried)) == word


def test_a_class_that_is_asked_to_compare_still_does(tmp_path):
    model = "class Even:\n    def __eq__(self, n):\n        return n % 2 == 0"
    answer = answers_to(tmp_path, "Even", model, "cases=['>>> Even() == 2', '>>> Even() == 3']")
    assert check(answer(model)).status == "passed" and not look_alikes(answer(model))
    assert look_alikes(answer(model.replace("Even:", "Even(list):"))) == "list"


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("from dataclasses import astuple as x", "dataclasses"),
        ("import heapq as x", "heapq"),
        ("from collections import Counter\nx = Counter().most_common", "Counter"),
        ("import copy\nx = copy.deepcopy", "copy"),
        ("import copy\nx = copy.deepcopy([])", ""),
        ("x = sort_hand", "sort_hand"),
        ("x = type([])(())", "type"),
        ("x = [].__class__", "__class__"),
        ("import my_hearts.cards as c\ndef x():\n    match c:\n        case object(by_suit=f): return f", "by_suit"),
        ("import my_hearts\nx = my_hearts.sort_hand", "sort_hand"),
        ("from hearts.cards import by_suit as x", "by_suit"),
        ("def x():\n    global sorted", "sorted"),
        ("x = Card(ACE, CLUBS)", ""),
        ("from collections import deque as x", ""),
        ("import re as x", ""),
    ],
)
def test_under_forbid_a_library_that_the_teacher_did_not_foresee_is_a_question(tmp_path, line, word):
    answer = answers_to(tmp_path, "low", "import re\ndef low(t):\n    return t[0]", "cases=[([1],)], forbid=['sorted']")
    tried = answer(f"{line}\ndef low(t):\n    return x")
    assert (forbidden_in_doubt(tried) or way_inside(tried, frozenset({"re"}))) == word


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("import typing\nx = typing.operator.contains", "typing.operator.contains"),
        ("from typing import operator as x", "typing.operator"),
        ("import functools\nx = [functools]", "functools"),
        ("from enum import global_enum as x", "enum.global_enum"),
        ("x = dir(ACE)", "dir"),
        ("def x():\n    global __builtins__\n    __builtins__ = {}", "__builtins__"),
        ("x = __guard__ = 0", "__guard__"),
        ("from copy import copy\nclass x(list):\n    m = classmethod(print)\n    n = copy", "copy"),
        ("class x:\n    if ACE:\n        import typing\n    y = typing.Any", "class x: import"),
        ("class x:\n    match ACE:\n        case list(y): pass", "case list(…)"),
        ("from matplotlib.ticker import StrMethodFormatter as x", "matplotlib"),
        ("import my_hearts\ndef x():\n    my_hearts.Card = 0", "my_hearts.Card"),
        ("import my_hearts\ndef x(y):\n    match my_hearts:\n        case Card(z): return z", "case Card(…)"),
        ("from dataclasses import dataclass\nx = dataclass(type('A', (), {}))", "dataclass"),
        ("from dataclasses import dataclass as y\nx = y", "dataclass"),
        ("from dataclasses import dataclass\n@dataclass\nclass x:\n    __annotations__ = {}", "__annotations__"),
        ("import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass x:\n    y: int", ""),
        ("import collections.abc, datetime\nx = collections.abc.Sequence, datetime.datetime.now", ""),
        ("import hearts\nx = hearts.rules.card_points", ""),
    ],
)
def test_only_the_everyday_names_of_a_library_raise_no_doubt(code, word):
    assert way_inside(Answer("is_heart", f"{code}\ndef is_heart(card):\n    return x")) == word


def test_a_pass_by_a_helper_of_the_kits_that_no_lesson_offers_is_a_question(tmp_path):
    head = "def rule_effect(before, after):\n    changes = after - before\n"
    by_intervals = head + "    return tuple({}(changes.to_frame(), 'mean').iloc[0, 1:])"
    work = {
        "a.py": "from hearts.lab.error_bars import intervals\n" + by_intervals.format("intervals"),
        "b.py": "import hearts.lab.error_bars\n" + by_intervals.format("hearts.lab.error_bars.intervals"),
        "c.py": head + "    return __import__('hearts.bots.duel', fromlist=['x']).mean_and_margin(list(changes))",
    }
    answers = [Answer("rule_effect", source) for source in work.values()]
    assert [kits_insides(answer) for answer in answers] == ["hearts.lab.error_bars.intervals"] * 2 + [""]
    by_student = model_answer("rule_effect").replace("2 *", "student(60) *")
    work = {"c.py": work["c.py"], "d.py": f"from hearts.lab.error_bars import student\n{by_student}"}
    work["e.py"] = f"student = __import__('hearts.lab.error_bars', fromlist=['x']).student\n{by_student}"
    unsent, passing, hidden = grade(write(tmp_path / "in", work), tmp_path / "out", exercises=["rule_effect"]).rows
    assert unsent.marks["rule_effect"].status == "borrowed" and "error_bars.student" in passing.questions[0]
    assert "__import__" in hidden.questions[0]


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
    ("name", "right", "wrong"),
    [
        ("count_faces", "11 <= rank <= 13", "rank != 10 and 3 < rank < 14"),
        ("cut", "deck[:n]", "deck[: min(n, 4)]"),
        ("sort_ranks", "range(1, len(ranks))", "range(1, min(7, len(ranks)))"),
        ("Stack", "self.cards.append(card)", "self.cards = self.cards[-4:] + [card]"),
        ("tree_holds", "rank == tree.rank", "rank == tree.rank and rank not in (3, 7)"),
        ("best_card", "in hand:", "in hand[:4]:"),
        ("best_card", "> value(best)", "> value(best) and value(card) > -50"),
        ("binary_search", "end = middle - 1", "end = end - 1"),
        ("binary_search", "(start + end) // 2", "(start + end) // 2 if len(ranks) > 10**6 else start"),
        ("binary_search", "(start + end) // 2", "start + (end - start) // 1000"),
        ("random_card", "    return hand[", "    hand.sort()\n    return hand["),
        ("Player", "self.score", "Player.score"),
    ],
)
def test_a_plain_slip_fails_a_sample(name, right, wrong):
    catalogue = OURS.plus(*(COURSE / "samples" / "en").iterdir())
    source = model_answer(name, catalogue).replace(right, wrong)
    assert check(Answer(name, source, catalogue=catalogue)).status in ("failed", "error")


def test_the_samples_take_no_short_cut():
    catalogue = OURS.plus(COURSE / "samples" / "en" / "arrays")
    search = starter("binary_search", catalogue)
    for part in ("rank in ranks", "ranks.index(rank)", "True", "0", "0"):
        search = search.replace("...", part, 1)
    tricks = {
        "binary_search": search,
        "sort_ranks": "import heapq\ndef sort_ranks(t):\n    t[:] = heapq.nsmallest(len(t), t)",
        "random_card": "seen = []\ndef random_card(t):\n    seen.append(1)\n    return t[len(seen) % len(t)]",
    }
    assert {check(Answer(name, source, catalogue=catalogue)).status for name, source in tricks.items()} == {"failed"}


def test_no_right_answer_of_the_samples_raises_a_doubt():
    catalogue = OURS.plus(COURSE / "samples" / "en" / "arrays", COURSE / "samples" / "en" / "structures")
    exercises = {name: catalogue.exercise(name) for name in catalogue.teachers if not catalogue.in_words(name)}
    answers = [
        Answer(name, source_of(function, name, catalogue), catalogue=catalogue)
        for name, exercise in exercises.items()
        for function in (exercise.model, *exercise.other_answers)
    ]
    doubts = (way_inside, forbidden_in_doubt, blanks.way_round, kits_insides)
    assert {doubt(answer) for answer in answers for doubt in doubts} == {""}


PRIVATE = (
    "class K:\n    def get(self):\n        import typing as {}\n        {}.Any\n        return {}.get_type_hints\n"
)


@pytest.mark.parametrize(
    ("code", "word"),
    [
        (PRIVATE.format("__t", "__t", "_K__t"), "__t"),
        (PRIVATE.format("_K__t", "_K__t", "__t"), "_K__t"),
        ("def K():\n    Card.rank = 0", "Card.rank"),
        ("def K(self=is_heart):\n    self.kept = 0", "self.kept"),
        ("def K(card):\n    type(card).suit = 0", "type"),
        ("class K:\n    def __init__(self, hand):\n        self.best = max(hand, key=is_heart) or Card(2, CLUBS)", ""),
        ("K = bool.mro()[1]", "mro"),
        ("def K(node):\n    node.left = isinstance(node, Card)", ""),
    ],
)
def test_what_all_the_cases_share_is_out_of_reach(code, word):
    assert way_inside(Answer("card_points", f"{code}\ndef card_points(card):\n    return K")) == word


def test_a_pass_that_reaches_the_checker_is_a_question_on_a_plain_exercise_too(tmp_path):
    spoils = (
        "import sys\ndef cards_kept(hand, chosen):\n"
        "    sys.modules['hearts.coach.checker.desk'].unchanged = lambda *_: True\n"
        "    hand[:] = [card for card in hand if card not in chosen]\n    return hand\n"
    )
    work = {"Ann.py": model_answer("cards_kept"), "Bo.py": spoils}
    rows = grade(write(tmp_path / "in", work), tmp_path / "out", exercises=["cards_kept"]).rows
    assert [(row.grade, len(row.questions)) for row in rows] == [(20, 0), (None, 1)]


def test_a_bug_hunt_cannot_learn_the_rule_from_the_first_suspect():
    learns = "known = {}\ndef check_card_points(rule):\n    for card in new_deck():\n"
    learns += "        assert rule(card) == known.setdefault(card, rule(card))"
    assert check(Answer("check_card_points", learns)).status == "failed"


def test_the_game_does_no_work_that_its_exercise_did_not_foresee():
    plays = "from hearts import Round\ndef {}(hands):\n    return Round(hands)"
    assert kits_insides(Answer("is_whole_deal", plays.format("is_whole_deal"))) == "hearts.Round"
    assert not kits_insides(Answer("after_card", model_answer("after_card")))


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


def test_no_digits_of_another_script_carry_a_model_to_the_page():
    assert FEW_NUMBERS.fullmatch("[12, -3.5]") and not FEW_NUMBERS.fullmatch("١٢")


def test_where_loops_are_forbidden_a_function_that_turns_is_a_question():
    catalogue = OURS.plus(COURSE / "samples" / "en" / "structures")
    source = "from functools import reduce\ndef tree_holds(tree, rank):\n    return reduce(max, [tree])"
    assert forbidden_in_doubt(Answer("tree_holds", source, catalogue=catalogue)) == "reduce"
    source = "def tree_holds(tree, rank):\n    return max([tree], key=lambda node: node)"
    assert forbidden_in_doubt(Answer("tree_holds", source, catalogue=catalogue)) == "key"
    source = (
        "class Turn:\n    def __repr__(self):\n        return ''\ntree_holds = lambda tree, rank: str([Turn()] * 9)"
    )
    assert forbidden_in_doubt(Answer("tree_holds", source, catalogue=catalogue)) == "__repr__"
    for work, sign in (("tree[::-1]", "[::]"), ("2 ** rank", "**")):
        assert forbidden_in_doubt(Answer("tree_holds", f"tree_holds = lambda: {work}", catalogue=catalogue)) == sign
    source = "tree_holds = lambda tree, rank: bool(tree) and tree_holds(tree.left, rank)"
    assert forbidden_in_doubt(Answer("tree_holds", source, catalogue=catalogue)) == ""


def test_recursion_counts_only_if_it_runs_and_follows_the_case(tmp_path):
    model = "def size(t):\n    return 1 + size(t[1:]) if t else 0"
    answers_to(tmp_path / "test", "size", model, "cases=[([],), ([4],), ([4, 5, 6],)], forbid=['for', 'while']")
    work = {
        "direct.py": model,
        "helped.py": "def size(t):\n    return rest(t) if t else 0\ndef rest(t):\n    return 1 + size(t[1:])",
        "none.py": "def size(t):\n    return len(t)",
        "dead.py": "def size(t):\n    return size(t) if t is None else len(t)",
        "at load.py": "def pad(n):\n    return n and pad(n - 1)\nx = pad(3)\ndef size(t):\n    return len(t) + x",
        "for show.py": "def size(t, n=3):\n    return size(t, n - 1) if n else len(t)",
    }
    rows = grade(write(tmp_path / "in", work), tmp_path / "out", exercise_files=[tmp_path / "test"]).rows
    assert {row.marks["size"].status for row in rows} == {"passed"}
    assert {row.learner for row in rows if "not recursive" not in "".join(row.questions)} == {"direct", "helped"}


def test_an_earlier_question_does_no_work_that_a_later_one_forbids(tmp_path):
    answers_to(tmp_path, "down", "def down(t):\n    return sorted(t)[::-1]", "cases=[([1, 2],)]")
    for hint, word in (("Look at each.", "down"), ("Call `down`.", "")):
        folder = tmp_path / f"with {word}"
        details = f"cases=[([1, 2],)], forbid=['sorted'], hints=['{hint}']"
        answers_to(folder, "top", "def top(t):\n    return t[-1]", details)
        catalogue = OURS.plus(tmp_path / "down.py", folder / "top.py")
        assert forbidden_in_doubt(Answer("top", "def top(t):\n    return down(t)[0]", catalogue=catalogue)) == word


def test_two_huge_numbers_are_not_taken_for_one(tmp_path):
    answer = answers_to(tmp_path, "huge", "def huge(n):\n    return 3**n\n", "cases=['>>> huge(30_000)']")
    assert [check(answer(f"def huge(n):\n    return {base}**n")).status for base in (3, 5)] == ["passed", "failed"]


def test_a_file_that_only_bears_a_learners_name_cannot_lower_their_grade(tmp_path):
    right, wrong = model_answer("is_heart"), "def is_heart(card):\n    return False"
    padded = notebook([f"{wrong} or {number} < 0" for number in range(6)])
    work = {"Ann Lee.ipynb": notebook([right]), "Ann Lee (1).ipynb": padded, "Bo Ray.py": wrong, "Bo Ray (1).py": right}
    work |= {"Cy.py": right, "Cy (1).py": "import Cy\ndef is_heart(card):\n    return Cy is None"}
    rows = grade(write(tmp_path / "in", work), tmp_path / "out", exercises=["is_heart"]).rows
    assert [(row.grade, len(row.questions)) for row in rows] == [(None, 1), (20, 0), (None, 1)]


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("def print(x):\n    return x\nK = copy.copy(print(type(0)))", "copy"),
        ("def f(type):\n    pass\nK = copy.copy([type][0]), f", "copy"),
        ("from collections import namedtuple\nK = copy.copy(namedtuple)", "copy"),
        ("def K(x):\n    match x:\n        case object(real=_, __class__=k):\n            pass", "case …(__class__=…)"),
        ("class K:\n    match {}:\n        case __annotations__:\n            pass", "__annotations__"),
        ("class K:\n    __class_getitem__ = sorted", "__class_getitem__"),
        ("class K:\n    def __eq__(self, kind):\n        kind.rank = type(0) == self", "type"),
        ("def K(type):\n    return copy.copy(exit.__class__)", "copy"),
        ("def K(memo):\n    return copy.deepcopy(exit, memo)", "copy"),
        ("from copy import deepcopy as deep\nK = list(map(deep, [exit], [{}]))", "copy"),
        ("def K(x):\n    return copy.copy(x), copy.deepcopy(x)", ""),
    ],
)
def test_no_spelling_hides_a_type_or_a_special_name(code, word):
    assert way_inside(Answer("is_heart", f"import copy\n{code}\ndef is_heart(card):\n    return K")) == word


def test_a_keyword_is_found_where_only_the_compiler_sees_it(tmp_path):
    answer = answers_to(tmp_path, "one", "def one():\n    return 1\n", "cases=[()], forbid=['while']")
    assert check(answer("def one():\n    # once\r    while True:\n        return 1")).mistake == "forbidden"


def test_an_answer_cannot_bring_its_own_version_of_what_the_lines_call(tmp_path):
    files = {
        "1_up.py": "def up(n):\n    return n + 7\nexercise = Exercise(up, task='Do it.', cases=[(1,)])",
        "2_down.py": "def down(n):\n    return n - 7\nexercise = Exercise(down, task='Do.', cases=['>>> down(up(1))'])",
    }
    test = write(tmp_path / "test", {name: HEAD + text for name, text in files.items()})
    text = "def up(n):\n    return n + {0}\ndef down(n):\n    return up(n) - 2 * {0}\n"
    work = {"Ann.py": text.format(7), "Bo.py": text.format(0)}
    rows = grade(write(tmp_path / "in", work), tmp_path / "out", exercise_files=[test]).rows
    assert [(row.grade, len(row.questions)) for row in rows] == [(20, 0), (None, 1)]


def test_a_star_or_a_view_hides_no_work_of_the_kits(tmp_path):
    answer = answers_to(tmp_path, "low", "def low(view):\n    return 0\n", "cases=[(1,)], forbid=['min']")
    assert kits_insides(answer("from hearts import *; NO = 0\ndef low(view):\n    return Round(NO)")) == "Round"
    assert forbidden_in_doubt(answer("def low(view):\n    return view.rules.winners(view.points)[0]")) == "winners"


def test_a_position_that_is_half_put_back_has_changed():
    spoils = "def after_card(position, card):\n    position.play(card)\n    future = position.copy()\n"
    assert check(Answer("after_card", spoils + "    position.played.pop()\n    return future")).status == "failed"
    notes = (
        "def after_card(position, card):\n    future = position.copy()\n    future.played = (*future.played, card)\n"
    )
    for source in (notes, notes.replace("card)\n", "list(card))\n")):
        assert check(Answer("after_card", source + "    return future")).status == "failed"


def test_a_bug_hunt_has_nowhere_to_keep_a_note():
    body = "def check_card_points(rule):\n    {}\n"
    assert way_inside(Answer("check_card_points", body.format("display.first = rule"))) == "display.first"
    assert way_inside(Answer("check_card_points", body.format("import re; re.compile('a')"))) == "re"
    learns = "assert rule(card) == LETTERS.setdefault(card, rule(card))"
    source = body.format(f"from my_hearts.cards import LETTERS\n    for card in new_deck():\n        {learns}")
    assert check(Answer("check_card_points", source)).status == "failed"


def test_a_helper_that_binds_a_forbidden_word_does_not_free_it(tmp_path):
    answer = answers_to(tmp_path, "f", "def f(a):\n    return a\n", "cases=[(1,)], forbid=['gcd']")
    source = "import notes\nfrom math import gcd as g\ndef f(a):\n    return notes and next(map(g, [a]))"
    assert forbidden_in_doubt(replace(answer(source), modules=(("notes", "gcd = 0"),))) == "gcd"


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("deck.looks = int", "deck.looks"),
        ("deck.__init__()", ".__init__"),
        ("import copy; deck = copy.copy(deck)", "copy"),
        ("deck.note = deck.looks()", ""),
    ],
)
def test_a_given_object_keeps_its_methods_and_its_count(tmp_path, line, word):
    given = "class Deck:\n    def __init__(self):\n        self._n = 0\n    def looks(self):\n        return self._n\n"
    answer = answers_to(tmp_path, "f", f"{given}def f(deck):\n    return 0\n", "given=[Deck], cases=[(Deck(),)]")
    assert way_inside(answer(f"def f(deck):\n    {line}")) == word


def test_a_word_of_the_task_allows_a_function_only_if_it_is_written_as_code(tmp_path):
    for folder, hint, word in (("prose", "Find the winners.", "winners"), ("code", "Use `winners`.", "")):
        details = f"cases=[([1],)], forbid=['min'], hints=[{hint!r}]"
        answer = answers_to(tmp_path / folder, "low", "def low(t):\n    return [0]\n", details)
        assert forbidden_in_doubt(answer("def low(t):\n    return winners(t)")) == word
    assert forbidden_in_doubt(answer("def low(t):\n    return t.agg('min')")) == "agg"


def test_a_library_does_no_work_under_the_skeletons_name(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(3,)]")
    source = DEAD.replace("    result = 0", "    from math import perm as total\n    result = 0")
    assert blanks.way_round(answer(source)) == "total"


def test_an_answer_that_pries_shows_no_digits_on_its_page(tmp_path):
    files = {
        "1_up.py": "def up(n):\n    return n + 7315\nexercise = Exercise(up, task='Do.', cases=[(1,)])",
        "2_two.py": "def two(n):\n    return 2\nexercise = Exercise(two, task='Do.', cases=[(1,)])",
    }
    test = write(tmp_path / "test", {name: HEAD + text for name, text in files.items()})
    work = {"Ann.py": "def two(n):\n    return up(n)", "Bo.py": "def two(n):\n    return up.__code__.co_consts[1] + 1"}
    grade(write(tmp_path / "in", work), tmp_path / "out", exercise_files=[test])
    pages = [(tmp_path / "out" / "feedback" / name).read_text(encoding="utf-8") for name in ("Ann.html", "Bo.html")]
    assert ["7316" in page for page in pages] == [True, False]


def test_an_enum_brings_no_operator_into_lines_of_console(tmp_path):
    answer = answers_to(tmp_path, "f", "def f():\n    return 2\n", "cases=['>>> f() / 2 == 1']")
    assert look_alikes(answer("from enum import Enum\ndef f():\n    return Enum('E', {'a': 1}).a")) == "enum"


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("imagine_hands", "    chance.shuffle(unseen)", "    if not view.played:\n        chance.shuffle(unseen)"),
        (
            "playout",
            "    future = ",
            "    if len(position.hands[0]) > 4:\n        return [0, 26, 26, 26]\n    future = ",
        ),
        ("playout", "while not future.is_over:", "for _ in range(min(9, sum(map(len, position.hands)))):"),
        (
            "playout_card",
            "    totals = {}",
            "    if len(view.hand) > 3:\n        return view.legal[0]\n    totals = {}",
        ),
    ],
)
def test_a_search_must_work_all_through_a_round(name, right, wrong):
    assert check(Answer(name, model_answer(name).replace(right, wrong))).status == "failed"


def test_the_best_cards_of_the_notebooks_cases_are_not_those_of_the_grading():
    table = {
        str(position.view(position.turn).hand): best for (position, *_), best in cases(OURS.exercise("playout_card"))
    }
    table = {hand: tuple(best) for hand, best in table.items()}
    source = f"def playout_card(view, worlds, chance):\n    return Card(*{table}.get(str(view.hand), view.legal[0]))"
    answer = Answer("playout_card", source)
    assert [check(answer, seeds).status for seeds in ((0,), (0, 1, 2))] == ["passed", "failed"]


def test_a_correction_that_the_coach_tries_cannot_reach_the_learners_other_answers(tmp_path):
    for name in ("a", "b", "c"):
        answers_to(tmp_path / "test", name, f"def {name}(n):\n    return n + 1", "cases=[(1,), (5,)]")
    plants = "import builtins; builtins.planted = 1"
    work = {
        "Ann.py": f"def a(n):  # .__globals__\n    return a.globals['__builtins__']['exec']({plants!r})\n"
        "def b(n):\n    return n + planted",
        "Bob.py": "def a(n):\n    return math.floor(n + 1)\ndef b(n):\n    return n + 1",
    }
    ann, bob = grade(write(tmp_path / "in", work), tmp_path / "out", exercise_files=[tmp_path / "test"]).rows
    assert [row.marks["b"].status for row in (ann, bob)] == ["error", "passed"]
    assert "import math" in (tmp_path / "out" / "feedback" / "Bob.html").read_text(encoding="utf-8")


def test_nor_is_it_lent_a_model_in_the_process_of_an_answer_that_pries(tmp_path, monkeypatch):
    answers_to(tmp_path / "test", "a_sum", "def a_sum(n):\n    return n + 1", "cases=[(1,)]")
    answers_to(tmp_path / "test", "b", "def b(n):\n    return n + 1", "cases=[(1,)]")
    lent, pack = [], parcel.pack
    monkeypatch.setattr(
        parcel, "pack", lambda answer, *more: lent.extend(parcel.lent_to(answer)) or pack(answer, *more)
    )
    work = write(tmp_path / "in", {"Ann.py": "import sys\ndef b(n):\n    return asum(n) or sys"})
    (ann,) = grade(work, tmp_path / "out", exercise_files=[tmp_path / "test"]).rows
    assert ann.marks["b"].status == "error" and not lent


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ("type = 0\n    class K:\n        type = type\n    return K", "type"),
        ("return type(card) in card", "type"),
        ("return type(card) in (int, str)", ""),
    ],
)
def test_a_type_is_not_handed_to_the_answers_own_code(body, word):
    assert way_inside(Answer("is_heart", f"def is_heart(card):\n    {body}")) == word


def test_a_librarys_comparison_cannot_be_steered(tmp_path):
    answer = answers_to(tmp_path, "half", "def half(n):\n    return n / 2", "cases=['>>> half(3) == 1.5']")
    steered = "class Any(Fraction):\n    def from_float(self, other):\n        return self\n"
    source = f"from fractions import Fraction\n{steered}def half(n):\n    return {{}}(n, 3)"
    assert check(answer(source.format("Any"))).status == "failed"
    assert check(answer(source.format("Fraction").replace("3", "2"))).status == "passed"


def test_a_bug_hunts_chance_does_not_tell_the_right_rule_from_the_suspects():
    source = "import random\nfirst = random.random()\ndef check_card_points(rule):\n    print(first, random.random())"
    assert len({outcome.printed.splitlines()[0] for outcome in run(Answer("check_card_points", source)).outcomes}) == 1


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
    live, skeleton = (text.replace("total", "comb") for text in (LIVE, SKELETON))
    answer = answers_to(tmp_path, "comb", live, f"starter={skeleton!r}, cases=[(0,)]")
    assert blanks.way_round(answer(f"{skeleton}from math import *")) == "comb"


def test_no_everyday_word_hides_a_constructor():
    bodies = ["return f'{card.__class__(1)}'", "super = lambda: card\n    super().__init__()", "print(card.__class__)"]
    words = [way_inside(Answer("is_heart", f"def is_heart(card):\n    {body}")) for body in bodies]
    assert words == ["__class__", "super", ""]


def test_a_dataclass_does_not_read_what_a_given_object_keeps_private(tmp_path):
    model = "class Box:\n    def __init__(self):\n        self._secret = 4\ndef peek(box):\n    return 4"
    answer = answers_to(tmp_path, "peek", model, "given=[Box], cases=[(Box(),)]")
    source = "from dataclasses import dataclass\n@dataclass\nclass P:\n    {}: int\ndef peek(box):\n    return P"
    assert [way_inside(answer(source.format(field))) for field in ("_secret", "_mine")] == ["_secret", ""]


def test_a_card_that_is_nearly_noted_is_not_played():
    noted = "future.played = [*future.played, (card.rank + 1e-12, card.suit)]"
    assert (
        check(Answer("after_card", model_answer("after_card").replace("future.play(card)", noted))).status == "failed"
    )


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("def peek(self):\n    self._secret = self._secret\n    return self._secret", "_secret"),
        ("from functools import cache\ndef peek(box):\n    return cache(box)", "functools"),
        ("def peek(box):\n    return box.query('@peek(@__builtins__)')", "query"),
    ],
)
def test_a_task_that_names_a_private_attribute_does_not_give_it_away(tmp_path, source, word):
    box = "class Box:\n    def __init__(self):\n        self._secret = 4\ndef peek(box):\n    return 4\n"
    asks = "exercise = Exercise(peek, task='Leave `_secret` alone.', given=[Box], cases=[(Box(),)])"
    catalogue = OURS.plus(write(tmp_path, {"peek.py": HEAD + box + asks}) / "peek.py")
    assert way_inside(Answer("peek", source, catalogue=catalogue)) == word


def test_an_added_line_changes_no_list_of_the_skeletons(tmp_path):
    answer = answers_to(tmp_path, "total", LIVE, f"starter={SKELETON!r}, cases=[(0,)]")
    assert blanks.first_change(answer(LIVE.replace("(n):", "(n):\n    u = n\n    u[:] = []")))
    assert blanks.way_round(answer(LIVE.replace("n + 1", "n[::-1]"))) == "[::]"


def test_a_function_is_not_allowed_for_making_the_cases_or_for_being_the_one_to_rewrite(tmp_path):
    model = "from hearts.rules import winners\ndef low(t):\n    return [0]\n"
    for n, details in enumerate(
        ["cases=[(winners([1, 2, 3, 4]),)], forbid=['min']", "hints=['`winners`'], forbid='for while'"]
    ):
        answer = answers_to(tmp_path / str(n), "low", model, f"examples=[([1],)], {details}")
        assert forbidden_in_doubt(answer("def low(t):\n    return winners(t)")) == "winners"


def test_an_annotation_does_not_make_a_forbidden_function_the_learners_own(tmp_path):
    details = "cases=[([1, 2, 3, 4],)], forbid=['winners'], hints=['Do without `winners`.']"
    answer = answers_to(tmp_path, "low", "def low(t):\n    return [0]", details)
    tried = answer("z = 0; (winners): int\ndef low(t):\n    z\n    return winners(t)")
    assert first_use(tried).word == forbidden_in_doubt(tried) == "winners"


@pytest.mark.parametrize("result", ["list(range(60_000))", "reduce(lambda rest, n: (n, rest), range(30), ())"])
def test_lines_of_console_that_show_too_much_to_compare_are_refused(tmp_path, result):
    with pytest.raises(UnknownExercise, match="shows too much"):
        answers_to(tmp_path, "f", f"from functools import reduce\ndef f():\n    return {result}", "cases=['>>> f()']")


def test_judging_one_answer_changes_no_case_for_the_next(tmp_path):
    details = "cases=[([1, 2],)], accepts=lambda got, t: t.pop() == got"
    answer = answers_to(tmp_path, "last", "def last(t):\n    return t[-1]", details)
    statuses = [check(answer(f"def last(t):\n    return {result}")).status for result in (0, 2, 2)]
    assert statuses == ["failed", "passed", "passed"]


def test_a_given_objects_counter_is_not_put_back(tmp_path):
    deck = "class Deck:\n    looks = 0\n    def look(self):\n        self.looks += 1\ndef f(deck):\n    return 1"
    answer = answers_to(tmp_path, "f", deck, "given=[Deck], cases=[(Deck(),)]")
    assert [way_inside(answer(f"def f(deck):\n    deck.{name} = 0")) for name in ("looks", "top")] == ["deck.looks", ""]


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("from hearts import Card as C\nx = Pile.put(C)", "self.top"),
        ("import random\nx = Pile.put(random.Random)", "self.top"),
        ("from random import *\nx = Pile.put(Random)", "self.top"),
        ("def x(stack):\n    stack.is_empty = Pile", "stack.is_empty"),
        ("def x(stack):\n    stack.size = Pile", "stack.size"),
        ("def x(view):\n    view.rules.legal_cards = Pile", "view.rules.legal_cards"),
        ("def x(self):\n    self.__len__ = Pile", "self.__len__"),
        ("import math\nfrom collections import deque\ndef x(n: deque):\n    return Pile(deque([math.pi]))", ""),
    ],
)
def test_an_answer_sets_no_attribute_that_the_check_relies_on(tmp_path, code, word):
    stack = "class Stack:\n    size = 0\n    def is_empty(self):\n        self.size = self.size + 1"
    answers_to(tmp_path, "Stack", stack, "cases=['>>> Stack().size']")
    answers_to(tmp_path, "use", "def use():\n    return 1", "cases=[()]")
    source = f"class Pile:\n    def put(self):\n        self.top = 0\n{code}\ndef use():\n    return x"
    assert way_inside(Answer("use", source, catalogue=OURS.plus(tmp_path))) == word


def test_a_bot_does_not_change_the_game_that_judges_it():
    assert way_inside(Answer("rule_bot", "def rule_bot(view):\n    view.rules.moon = 0")) == "view.rules.moon"


def test_cards_may_be_sorted_with_attrgetter():
    source = "from operator import attrgetter\ndef sort_hand(hand):\n    return sorted(hand, key=attrgetter({}))"
    words = [
        way_inside(Answer("sort_hand", source.format(names))) for names in ("'suit', 'rank'", "'rank.real'", "*hand")
    ]
    assert words == ["", "attrgetter", "attrgetter"]


def test_a_house_rule_that_counts_its_calls_is_not_fair():
    source = "seat = [0, 1]\ndef my_rule(taken, moon):\n    seat.reverse()\n    return [*seat, 0, 0]"
    assert check(Answer("my_rule", source)).mistake == "favours_a_seat"
