"""Tricks that pass without solving, each beside the honest answer that looks most like it."""

import random
from dataclasses import replace

import pytest
from handed_in import notebook, write
from teachers_files import HEAD, answers_to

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

BAG = "class Bag:\n    def take(self):\n        well_hidden = 4\n        return well_hidden\n"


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


def test_a_helper_that_binds_a_forbidden_word_does_not_free_it(tmp_path):
    answer = answers_to(tmp_path, "f", "def f(a):\n    return a\n", "cases=[(1,)], forbid=['gcd']")
    source = "import notes\nfrom math import gcd as g\ndef f(a):\n    return notes and next(map(g, [a]))"
    assert forbidden_in_doubt(replace(answer(source), modules=(("notes", "gcd = 0"),))) == "gcd"


def test_a_word_of_the_task_allows_a_function_only_if_it_is_written_as_code(tmp_path):
    for folder, hint, word in (("prose", "Find the winners.", "winners"), ("code", "Use `winners`.", "")):
        details = f"cases=[([1],)], forbid=['min'], hints=[{hint!r}]"
        answer = answers_to(tmp_path / folder, "low", "def low(t):\n    return [0]\n", details)
        assert forbidden_in_doubt(answer("def low(t):\n    return winners(t)")) == word
    assert forbidden_in_doubt(answer("def low(t):\n    return t.agg('min')")) == "agg"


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
        ("playout", "future.legal_cards()", "future.legal_cards()[:2]"),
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


def test_a_librarys_comparison_cannot_be_steered(tmp_path):
    answer = answers_to(tmp_path, "half", "def half(n):\n    return n / 2", "cases=['>>> half(3) == 1.5']")
    steered = "class Any(Fraction):\n    def from_float(self, other):\n        return self\n"
    source = f"from fractions import Fraction\n{steered}def half(n):\n    return {{}}(n, 3)"
    assert check(answer(source.format("Any"))).status == "failed"
    assert check(answer(source.format("Fraction").replace("3", "2"))).status == "passed"


def test_a_bug_hunts_chance_does_not_tell_the_right_rule_from_the_suspects():
    source = "import random\nfirst = random.random()\ndef check_card_points(rule):\n    print(first, random.random())"
    assert len({outcome.printed.splitlines()[0] for outcome in run(Answer("check_card_points", source)).outcomes}) == 1


def test_a_card_that_is_nearly_noted_is_not_played():
    noted = "future.played = [*future.played, (card.rank + 1e-12, card.suit)]"
    assert (
        check(Answer("after_card", model_answer("after_card").replace("future.play(card)", noted))).status == "failed"
    )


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


def test_a_house_rule_that_counts_its_calls_is_not_fair():
    source = "seat = [0, 1]\ndef my_rule(taken, moon):\n    seat.reverse()\n    return [*seat, 0, 0]"
    assert check(Answer("my_rule", source)).mistake == "favours_a_seat"


def test_a_format_does_not_do_the_work_of_a_forbidden_conversion(tmp_path):
    answer = answers_to(tmp_path, "bits", "def bits(n):\n    return '1'", "cases=[(1,)], forbid=['bin']")
    words = [forbidden_in_doubt(answer(f"def bits(n):\n    return f'{text}'")) for text in ("{n:b}", "{n % 2}")]
    assert words == ["{n:b}", ""]
