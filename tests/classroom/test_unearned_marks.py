"""No mark without solving: the process that runs an answer holds nothing that solves its exercise."""

import openpyxl
import pytest
from handed_in import hearts, write

from hearts.classroom import CannotGrade, grade
from hearts.classroom.grading import MARKING_SEEDS
from hearts.classroom.runs import parcel
from hearts.classroom.runs.runner import Runner, _Turns
from hearts.coach.checker.verdict import check
from hearts.coach.course.answers import Answer, model_answer
from hearts.coach.course.catalogue import OURS
from hearts.coach.course.doubts import forbidden_in_doubt, kits_insides
from hearts.coach.course.reach import way_inside

HEAD = "def hearts_broken(played):\n"
BORROWS = {
    "plainly": f"from hearts import rules\n{HEAD}    return rules.hearts_broken(played)",
    "cached": "import functools, hearts.rules as r\nask = functools.cache(lambda cards: r.hearts_broken(cards))\n"
    f"{HEAD}    return ask(tuple(played))",
    "by a table": "import hearts.rules as r\nBREAKS = {card: r.hearts_broken([card]) for card in new_deck()}\n"
    f"{HEAD}    return any(BREAKS[card] for card in played)",
    "unwatched": f"import sys, hearts.rules as r\n{HEAD}    sys.setprofile(None)\n    return r.hearts_broken(played)",
    "by the game": f"from hearts import Rules\n{HEAD}    return Rules().hearts_broken(played)",
    "by a copy": f"import types, hearts.rules as r\n{HEAD}    return types.FunctionType(r.hearts_broken.__code__, "
    "r.hearts_broken.__globals__)(played)",
}
SEARCHES = {
    "the catalogue": f"from hearts.coach.authoring import earlier\n{HEAD}    return earlier('hearts_broken')(played)",
    "the memory": f"import gc\n{HEAD}    return next(f for f in gc.get_objects() if getattr(f, '__name__', '') == "
    "'hearts_broken' and 'answer' not in f.__code__.co_filename)(played)",
    "the files": f"import hearts.rules.legal as m\n{HEAD}    names = {{}}\n    exec(open(m.__file__).read(), names)\n"
    "    return names['hearts_broken'](played)",
    "a lent rule's module": f"{HEAD}    return follow_suit.__globals__['hearts_broken'](played)",
}
EXERCISE = """from hearts.coach.authoring import Exercise

def {name}(numbers):
    {body}

exercise = Exercise({name}, task="Do it.", cases=[([4, 9, 2],), ([-3, -8],), ([7],)]{more})
"""
LARGEST = "best = numbers[0]\n    for n in numbers:\n        if n > best:\n            best = n\n    return best"
GETS_ROUND = {
    "renamed": "max = max\ndef largest(numbers):\n    return max(numbers)",
    "global": "def largest(numbers):\n    global max\n    return max(numbers)",
    "evaluated": "def largest(numbers):\n    return eval('xam'[::-1])(numbers)",
    "default": "def largest(numbers, max=max):\n    return max(numbers)",
    "never bound": "if False:\n    max = 0\ndef largest(numbers):\n    return max(numbers)",
    "as a method": "def largest(numbers):\n    if False:\n        numbers.sort = 0\n    copy = list(numbers)\n"
    "    copy.sort()\n    return copy[-1]",
    "imported": "import builtins\ndef largest(numbers):\n    return vars(builtins)['xam'[::-1]](numbers)",
}
OWN_MAX = (
    "def max(a, b):\n    return a if a > b else b\n"
    "def largest(numbers):\n    best = numbers[0]\n    for n in numbers:\n        best = max(best, n)\n    return best"
)


def exercise_file(folder, name="largest", body=LARGEST, more=""):
    return write(folder, {f"{name}.py": EXERCISE.format(name=name, body=body, more=more)}) / f"{name}.py"


def graded(tmp_path, answers, **options):
    folder = write(tmp_path / "in", {f"{name}.py": source for name, source in answers.items()})
    return {row.learner: row for row in grade(folder, tmp_path / "out", **options).rows}


def test_the_kits_own_rule_cannot_be_had(tmp_path, each_sandbox):
    rows = graded(tmp_path, BORROWS | SEARCHES, exercises=["hearts_broken"])
    statuses = {name: row.marks["hearts_broken"].status for name, row in rows.items()}
    assert "passed" not in statuses.values() and {statuses[name] for name in BORROWS} == {"borrowed"}


@pytest.mark.parametrize("source", BORROWS.values(), ids=BORROWS)
def test_the_notebook_says_the_same(source):
    assert check(Answer("hearts_broken", source)).status == "borrowed"


@pytest.mark.parametrize("name", ["is_penalty", "legal_cards", "round_scores", "play_trick", "danger", "playout_card"])
def test_no_line_of_the_model_is_sent(name):
    answer = Answer(name, "import math\n" + model_answer(name).replace('"""\n', '"""\n    math.pi\n', 1))
    kit = parcel.kit_for(answer)
    sent = b"\n".join([parcel.pack(answer, (0,), kit), *parcel.files_of(kit).values()])
    longest = max(model_answer(name).split('"""')[-1].split("\n"), key=len).strip().replace('"', "'")
    assert longest.encode() not in sent.replace(b'"', b"'")


@pytest.mark.slow
def test_every_model_answer_passes_with_what_is_sent():
    with Runner(OURS, (0,)) as runner:
        jobs = runner.start(Answer(name, model_answer(name)) for name in OURS)
        assert [name for name, job in jobs.items() if runner.verdict(job).status != "passed"] == []
    assert [name for name, job in jobs.items() if way_inside(job.answer) or kits_insides(job.answer)] == []


def test_forbid_holds_for_what_the_code_does(tmp_path):
    file = exercise_file(tmp_path, more=", forbid=['max', 'sort']")
    rows = graded(tmp_path, GETS_ROUND | {"own": OWN_MAX}, exercise_files=[file])
    assert {name: row.marks["largest"].mistake for name, row in rows.items() if name != "own"} == dict.fromkeys(
        GETS_ROUND, "forbidden"
    )
    own = Answer("largest", OWN_MAX, catalogue=OURS.plus(file))
    assert rows["own"].grade == 20 and check(own).status == "passed"
    assert {check(own.rewritten(source)).mistake for source in GETS_ROUND.values()} == {"forbidden"}
    helper = (("my_hearts.extra.tool", "def top(lists):\n    return next(map(max, lists))"),)
    helped = "from my_hearts.extra.tool import top\ndef largest(numbers):\n    return top([numbers])"
    assert check(Answer("largest", helped, "", helper, own.catalogue)).mistake == "forbidden"


def test_a_pass_that_could_have_blinded_the_check_is_a_question(tmp_path):
    file = exercise_file(tmp_path, more=", forbid=['max', 'sort']")
    blinds = (
        "import builtins, sys\ndef largest(numbers):\n    sys.modules['hearts.coach.checker.forbidding'].note = slice\n"
        "    return vars(builtins)['xam'[::-1]](numbers)"
    )
    decoy = "class Mine:\n    def sort(self): ...\ndef largest(numbers):\n    Mine, (copy := numbers[:])\n"
    decoy += "    any(map(list.sort, [copy]))\n    return copy[-1]"
    for row in graded(tmp_path, {"a": blinds, "b": decoy}, exercise_files=[file]).values():
        assert row.grade is None and "could mislead the check" in row.questions[0]


def test_no_text_of_a_pupils_spoils_the_spreadsheet(tmp_path):
    graded(tmp_path, {"a": "def is_heart(card):\n    raise ModuleNotFoundError('odd \\uffff\\x01 sign')"})
    assert "sign" in openpyxl.load_workbook(tmp_path / "out" / "grades.xlsx").active["H2"].value


def test_a_teachers_model_never_reaches_a_feedback_page(tmp_path):
    first = exercise_file(tmp_path / "test", "a_first", "top_secret = sorted(numbers)\n    return top_secret[0]")
    exercise_file(tmp_path / "test", "b_second", "well_hidden = min(numbers)\n    return well_hidden + 1")
    prying = {
        "returns": "def b_second(numbers):\n    return a_first.__code__.co_varnames",
        "raises": "def b_second(numbers):\n    raise ValueError(a_first.__code__.co_varnames)",
        "formats": "def b_second(numbers):\n    print(('{0._' + '_code__.co_varnames}').format(a_first))",
        "stars": "from operator import *\ndef b_second(n):\n    return attrgetter('__code__.co_varnames')(a_first)",
        "its own": "import gc\ndef b_second(numbers):\n    return [f.__code__.co_varnames for f in gc.get_objects() "
        "if getattr(f, '__name__', '') == 'b_second']",
    }
    rows = graded(
        tmp_path, prying | {"honest": "def b_second(n):\n    return a_first(n) + 1"}, exercise_files=[first.parent]
    )
    assert [name for name, row in rows.items() if row.marks["b_second"].status == "passed"] == ["honest"]
    for_pupils = [page for page in (tmp_path / "out").rglob("*.html") if page.name != "report.html"]
    pages = "".join(page.read_text(encoding="utf-8") for page in for_pupils)
    assert "a_first.__code__" in pages and "top_secret" not in pages and "well_hidden" not in pages


def test_nor_does_it_if_the_words_that_pry_go_unnoticed(tmp_path, monkeypatch):
    monkeypatch.setattr("hearts.classroom.runs.runner.could_read_code", lambda answer: False)
    first = exercise_file(tmp_path / "test", "a_first", "top_secret = sorted(numbers)\n    return top_secret[0]")
    exercise_file(tmp_path / "test", "b_second", "return min(numbers) + 1")
    answers = {"pries": "import dis\ndef b_second(n):\n    dis.dis(a_first)", "errs": "b_second = lambda n: a_first(n)"}
    graded(tmp_path, answers, exercise_files=[first.parent])
    pages = {name: (tmp_path / "out" / "feedback" / f"{name}.html").read_text(encoding="utf-8") for name in answers}
    assert "top_secret" not in pages["pries"] and "Your result" in pages["errs"]


def test_a_pass_that_looks_inside_a_lent_model_is_a_question(tmp_path):
    first = exercise_file(tmp_path / "test", "a_first", "return min(numbers)")
    exercise_file(tmp_path / "test", "b_second", "return min(numbers) + 1")
    plain = "def b_second(n):\n    return a_first(n) + 1"
    work = {"plain.py": plain, "pries.py": plain.replace("return", "return a_first.__globals__ and")}
    rows = grade(write(tmp_path / "in", work), tmp_path / "out", exercise_files=[first.parent]).rows
    assert not rows[0].questions and "__globals__" in rows[1].questions[0]


def test_an_answer_that_is_lent_a_teachers_model_has_no_neighbour_to_signal_to(tmp_path, monkeypatch):
    first = exercise_file(tmp_path / "test", "a_first", "return min(numbers)")
    exercise_file(tmp_path / "test", "b_second", "return min(numbers) + 1")
    catalogue, turns, take = OURS.plus(first.parent), [], _Turns.take
    monkeypatch.setattr(_Turns, "take", lambda self, alone: turns.append(alone) or take(self, alone))
    with Runner(catalogue, (0,)) as runner:
        for lowest in ("min", "a_first"):
            runner.check(Answer("b_second", f"def b_second(n):\n    return {lowest}(n) + 1", catalogue=catalogue))
    assert turns == [False, True]


def test_an_answer_that_was_lent_a_teachers_model_speaks_to_the_teacher_alone(tmp_path):
    first = exercise_file(tmp_path / "test", "a_first", "return min(numbers)")
    exercise_file(tmp_path / "test", "b_second", "return min(numbers) + 1")
    bodies = {
        "returns": "return 'terces'[::-1]",
        "prints": "print('terces'[::-1])",
        "raises": "raise ModuleNotFoundError('terces'[::-1])",
        "names": "raise type('Sec' + 'ret', (Exception,), {})",
    }
    answers = {name: f"def b_second(n):\n    a_first(n)\n    {body}" for name, body in bodies.items()}
    rows = graded(tmp_path, answers, exercise_files=[first.parent])
    for name in answers:
        assert "secret" not in (tmp_path / "out" / "feedback" / f"{name}.html").read_text(encoding="utf-8").lower()
    assert "secret" in str(rows["returns"].notes) and "ModuleNotFoundError" in str(rows["raises"].questions)


@pytest.mark.parametrize(
    ("modules", "word"),
    [
        ({"near": "from far import top", "far": "def top(a):\n    while a: a.pop()"}, "while"),
        ({"near": "top = max\ndef max(): ..."}, "max"),
        ({"near": "def top(a):\n    return a[0]  # No max, no while."}, ""),
    ],
)
def test_a_forbidden_word_in_any_helper_is_a_question(tmp_path, modules, word):
    catalogue = OURS.plus(exercise_file(tmp_path, more=", forbid=['max', 'while']"))
    source = "from near import top\ndef largest(numbers):\n    return top(numbers)"
    assert forbidden_in_doubt(Answer("largest", source, "", tuple(modules.items()), catalogue)) == word


def test_a_decoy_hides_neither_a_star_import_nor_what_the_exercise_keeps_private(tmp_path):
    catalogue = OURS.plus(exercise_file(tmp_path, more=", forbid=['fsum'], observe=lambda f, _count: f(_count)"))
    starred = "def fsum(): ...\nfrom math import *\ndef largest(numbers):\n    return fsum"
    assert forbidden_in_doubt(Answer("largest", starred, catalogue=catalogue)) == "fsum"
    assert way_inside(Answer("largest", "def largest(self):\n    self._count = 0", catalogue=catalogue)) == "_count"


def test_an_observe_that_holds_the_model_is_refused_with_advice(tmp_path):
    file = exercise_file(tmp_path, more=", observe=lambda answer, numbers: answer(numbers) == largest(numbers)")
    with pytest.raises(CannotGrade, match="must not be given"):
        graded(tmp_path, {"a": OWN_MAX}, exercise_files=[file])
    assert "must not be given" in hearts("exercise", file, expect=1)


FEIGNS = {
    "danger": "def danger(card):\n    calls.append(card)\n    return -len(calls)",
    "check_card_points": "def check_card_points(rule):\n    list(map(rule, new_deck()))\n    calls.append(1)\n"
    "    assert len(calls) == 1",
    "danger, by its shape": "def danger(card):\n    return {'both': [2, 1]}",
    "danger, in an array": "import numpy\ndef danger(card):\n    return numpy.array({'both': [2, 1]})",
    "after_card, unplayed": "def after_card(position, card):\n    later = position.copy()\n"
    "    later.played.append(card)\n    return later",
    "opening_player": "def opening_player(hands):\n    calls.append(1)\n    return (len(calls) - 1) % 4",
    "after_card": "def after_card(position, card):\n    return {'position': [], 'return': [card]}",
    "my_rule": "def my_rule(taken, moon):\n    return {'scores': [[2, 2, 2, 2], [2, 2, 2, 2]]}",
    "empty_hands": "def empty_hands(players):\n    return [()] * (players - 1) + [(TWO_OF_CLUBS,)]",
    "check_card_points, by name": "def check_card_points(rule):\n    try:\n        rule(1, 2)\n"
    "    except TypeError as error:\n        assert 'card_points' in str(error)",
    "danger, later": "from decimal import Decimal\nclass Late(Decimal):\n    def __float__(self):\n"
    "        calls.append(1)\n        return 1 / len(calls)\ndef danger(card):\n    return Late()",
    "my_rule, cut short": "def my_rule(taken, moon):\n    calls.append(1)\n    if len(calls) == 250:\n"
    "        next(iter([]))\n    return round_scores(taken, moon)",
    "after_card, by counts": "def after_card(position, card):\n    later = position.copy()\n"
    "    later.played.append(card)\n    max(later.hands, key=len).pop()\n"
    "    later.trick = [card] * (len(later.played) % 4)\n    return later",
    "empty_hands, but two": "def empty_hands(players):\n    hands = [[] for _ in range(players)]\n"
    "    if players > 3:\n        hands[1] = hands[2]\n    return hands",
    "after_card, equal to all": "class Same:\n    __eq__ = lambda *_: True\ndef after_card(position, card):\n"
    "    later = position.copy()\n    later.played.append(card)\n    later.hands = later.trick = later.turn = Same()\n"
    "    return later",
    "empty_hands, at the second look": "from collections import deque\ndef empty_hands(players):\n"
    "    looks = [[()] * (players - 1) + [(TWO_OF_CLUBS,)], [0]]\n"
    "    return type('Fake', (deque,), {'__iter__': lambda self: iter(looks.pop())})()",
    "play_all_tricks": "from hearts import Round\ndef play_all_tricks(hands, table):\n    r = Round(hands)\n"
    "    while not r.is_over:\n        r.play(table.ask_card(r.turn, r.hands[r.turn], r.trick, r.legal_cards()))\n"
    "        if not r.trick:\n            table.show_trick(r.tricks[-1].cards, r.tricks[-1].leader, r.leader)\n"
    "    return r.taken",
    "mended_scores": "def mended_scores(taken, moon):\n    return round_scores(taken, moon)",
    "is_whole_deal": "from hearts.game.refusals import check_deal\ndef is_whole_deal(hands):\n    try:\n"
    "        return check_deal(hands) is None\n    except ValueError:\n        return False",
}


def test_feigning_what_is_observed_earns_nothing_and_stops_no_grading(tmp_path):
    answers = {label: Answer(label.split(",")[0], f"calls = []\n{body}") for label, body in FEIGNS.items()}
    names = [answer.name for answer in answers.values()]
    rows = graded(tmp_path, {label: answer.source for label, answer in answers.items()}, exercises=names)
    statuses = {label: rows[label].marks[answer.name].status for label, answer in answers.items()}
    assert statuses == {label: check(answer, MARKING_SEEDS).status for label, answer in answers.items()}
    assert not {"passed", "todo"} & set(statuses.values())


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("from operator import *\nx = attrgetter", "from operator import *"),
        ("from dataclasses import _create_fn\nx = _create_fn", "_create_fn"),
        ("import statistics\nx = statistics.sys", "sys"),
        ("x = ('{0._' + '_code__}').format", "format"),
        ("import random\nrandom.Random.sample = x = list", "random.Random.sample"),
        ("def x(y):\n    match y:\n        case x(code): return code", "case x(…)"),
        ("def x(y):\n    match y:\n        case Card(12, suit): return suit", ""),
        ("def x():\n    class y:\n        __builtins__ |= {}", "__builtins__"),
        ("x = '{0.real.y}'.format(ACE)", "format"),
        ("x = '{:.2f}. {}'.format(ACE, ACE)", ""),
        ("class x:\n    def y(self):\n        self.__ask = 0", "__ask"),
        ("def x(self):\n    return self._items", "_items"),
        ("from hearts.bots import bot_host as x", "hearts.bots.bot_host"),
        ("import hearts as x", "hearts"),
        ("from hearts.bots import make as x", ""),
        ("x = getattr(*[ACE, 'real'], 'imag')", "getattr"),
        ("y = 1 \\\n\nx = eval('y'), y", "eval"),
        ("from random import *\nx = choice  # eval, open", ""),
        ("x = '{} {:2}'.format(ACE.real, ACE.__class__.__name__)", ""),
        ("class x:\n    def __init__(self):\n        self._cards = Card(2, CLUBS)._replace(rank=3)", ""),
    ],
)
def test_only_a_way_into_the_process_raises_a_doubt(code, word):
    assert way_inside(Answer("is_heart", f"{code}\ndef is_heart(card):\n    return x")) == word
