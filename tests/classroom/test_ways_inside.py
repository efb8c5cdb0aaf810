"""Code that could read or change the checker beside it, and honest code that looks like it."""

import pytest
from handed_in import write
from teachers_files import HEAD, answers_to

from hearts.coach.checker.verdict import check
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import OURS
from hearts.coach.course.reach import way_inside

PRIVATE = (
    "class K:\n    def get(self):\n        import typing as {}\n        {}.Any\n        return {}.get_type_hints\n"
)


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


def test_a_bug_hunt_has_nowhere_to_keep_a_note():
    body = "def check_card_points(rule):\n    {}\n"
    assert way_inside(Answer("check_card_points", body.format("display.first = rule"))) == "display.first"
    assert way_inside(Answer("check_card_points", body.format("import re; re.compile('a')"))) == "re"
    learns = "assert rule(card) == LETTERS.setdefault(card, rule(card))"
    source = body.format(f"from my_hearts.cards import LETTERS\n    for card in new_deck():\n        {learns}")
    assert check(Answer("check_card_points", source)).status == "failed"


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


def test_no_everyday_word_hides_a_constructor():
    bodies = ["return f'{card.__class__(1)}'", "super = lambda: card\n    super().__init__()", "print(card.__class__)"]
    words = [way_inside(Answer("is_heart", f"def is_heart(card):\n    {body}")) for body in bodies]
    assert words == ["__class__", "super", ""]


def test_a_dataclass_does_not_read_what_a_given_object_keeps_private(tmp_path):
    model = "class Box:\n    def __init__(self):\n        self._secret = 4\ndef peek(box):\n    return 4"
    answer = answers_to(tmp_path, "peek", model, "given=[Box], cases=[(Box(),)]")
    source = "from dataclasses import dataclass\n@dataclass\nclass P:\n    {}: int\ndef peek(box):\n    return P"
    assert [way_inside(answer(source.format(field))) for field in ("_secret", "_mine")] == ["_secret", ""]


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
