"""Practice: its keys are checked against plain Python, with none of the coach's own running in between."""

import ast
import copy
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache

import pytest
from test_notebook import notebook  # noqa: F401 (fixture)

import hearts
from hearts._support.locales import speaking
from hearts.coach.checker.running import SEEDS, cases
from hearts.coach.course.answers import Answer, model_answer
from hearts.coach.course.catalogue import CARD_NAMES, OURS
from hearts.coach.course.values import fresh
from hearts.coach.practice import memory, mending, versions
from hearts.coach.practice.choosing import ON_CODE, Chooser
from hearts.coach.practice.question import Entry, Question, TryAgain
from hearts.coach.practice.widget import Practice, practise
from hearts.coach.workspace import handin
from hearts.coach.workspace.folder import Attempt, Workspace
from hearts.coach.workspace.restore import restore
from hearts.coach.workspace.saved_answers import SavedAnswers

LESSONS = [f"{number:02}" for number in range(1, 11)]
TEACHERS = """from hearts.coach.authoring import Exercise

def positives(numbers):
    count = 0
    for number in numbers:
        if number > 0:
            count = count + 1
    return count

def cases(chance):
    return [([chance.randint(-2, 3) for _ in range(size % 5)],) for size in range(30)]

exercise = Exercise(positives, task="Count the numbers above <b>zero</b>.", cases=cases, forbid=["sum"])
"""
PRINTING = """from hearts.coach.authoring import Exercise

def below(n):
    return n - 2

def countdown(n):
    while n > 0:
        print(n)
        n = below(n)

exercise = Exercise(countdown, task="Print n, then go down.", cases=[(3,), (0,)], given=[below])
"""


def passing(folder, names, catalogue=OURS, **own):
    workspace = Workspace(folder, catalogue)
    for name in names:
        source = own.get(name) or model_answer(name, catalogue)
        workspace.save(Answer(name, source, catalogue=catalogue), Attempt(source, "passed"))
    return SavedAnswers(workspace, checking=False)


def one(chooser, name, form, suits=lambda question: True):
    return next(filter(suits, filter(None, (chooser.make(name, form) for _ in range(500)))))


def reply(practice, given):
    practice.receive({"turn": practice.turn, "do": "reply", "reply": given})
    return practice.sheet.said.get("html", "")


def go_on(practice):
    practice.receive({"turn": practice.turn, "do": "next"})


# What plain Python says of a question, from nothing but what the learner is shown.


class Parts:
    """A view, with only the parts that were drawn."""


def run_as_shown(source, name, shown):
    names = {card: getattr(hearts, card) for card in CARD_NAMES}
    names |= {other: OURS.model(other) for other in OURS if other in source}
    exec(compile(source, "<shown>", "exec"), names)
    arguments = {}
    for label, value in copy.deepcopy(shown).items():
        parameter, _dot, part = label.partition(".")
        if part:
            setattr(arguments.setdefault(parameter, Parts()), part, value)
        else:
            arguments[parameter] = value
    return names[name](**arguments)


def variable_as_shown(question):
    """Have the marked line followed by one that notes the variable."""
    name, count = question.asks.split("`")[1], int(question.asks.split()[-2]) if "times" in question.asks else 1
    lines = question.listings[""].split("\n")
    marked = lines[question.marked - 1]
    lines[question.marked - 1] = f"{marked}; __import__('sys').noted.append(__import__('copy').deepcopy({name}))"
    sys.noted = []
    run_as_shown("\n".join(lines), question.exercise, question.shown)
    return vars(sys).pop("noted")[count - 1]


@cache
def passes(name, source):
    """By the exercise's own cases. The callers make no endless loop."""
    exercise = OURS.exercise(name)
    names = {card: getattr(hearts, card) for card in CARD_NAMES}
    names |= {other: OURS.model(other) for other in OURS.before(name) if other in source}
    try:
        exec(source, names)
        for case, right in cases(exercise, SEEDS):
            arguments = fresh(case)
            if not exercise.is_right(exercise.call(names[name], arguments), case, right):
                return False
            if not exercise.may_change_arguments and arguments != case:
                return False
    except Exception:
        return False
    return True


def check_value(question, value, chance):
    entry = question.entry
    assert entry.read(question.key, value) == value
    if entry.kind == "text":
        assert question.judge(f" {value} ".replace(", ", ",")).is_right
        assert not question.judge("777").is_right
        return
    other = [chance.randrange(len(entry.options))]
    assert question.judge(other).is_right == (other == question.key)
    if entry.kind == "several" and "in order" not in question.words:
        assert question.judge(question.key[::-1]).is_right


def check_differ(question, chance):
    entry, name = question.entry, question.asks.split("`")[1]
    if entry.kind == "text":
        others = [question.key.replace(str(chance.randrange(10)), str(chance.randrange(10)))]
    else:
        others = [chance.sample(range(len(entry.options)), 1 if entry.kind == "one" else chance.randint(1, 5))]
    for given in [question.key, *others]:
        with suppress(SyntaxError):  # Such as 05.
            value = ast.literal_eval(given) if entry.kind == "text" else entry.read(given, None)
            results = []
            for source in question.listings.values():
                try:
                    results.append(repr(run_as_shown(source, question.exercise, {**question.shown, name: value})))
                except Exception:
                    results.append("error")
            assert results[0] != results[1] or given is not question.key
            if results != ["error", "error"]:
                assert question.judge(given).is_right == (results[0] != results[1])


def check_legal(question, chance):
    trick, is_first = question.shown.get("on the table", []), "It is the first" in question.words
    hand = list(question.entry.options)
    allowed = hearts.rules.legal_cards(hand, trick, is_first, "Hearts are broken" in question.words)
    check_value(question, [card for card in hand if card in allowed], chance)


def check_order(question, chance):
    swapped, place = list(question.key), chance.randrange(len(question.key) - 1)
    swapped[place : place + 2] = swapped[place + 1], swapped[place]
    has_while = any("while" in line for line in question.entry.options)
    for order in [question.key] + [swapped] * (not has_while):
        source = "\n".join([question.entry.start, *question.entry.read(order, None)])
        assert passes(question.exercise, source) or order is swapped
        assert question.judge(order).is_right == passes(question.exercise, source)


def check_blank(question, chance):
    before, after = question.entry.options
    assert passes(question.exercise, before + question.key + after)
    if "while" not in before + after and not OURS.exercise(question.exercise).observe:
        text = chance.choice([f"({question.key})", f"({question.key})", "1", "True", "!=", ">="])
        try:
            assert question.judge(text).is_right == passes(question.exercise, before + text + after)
        except TryAgain:
            assert not passes(question.exercise, before + text + after)


def check_bug(question, chance):
    lines, (line,) = list(question.entry.options), question.key
    assert not passes(question.exercise, "\n".join(lines))
    for clicked in {line} if OURS.exercise(question.exercise).observe else {line, chance.randrange(len(lines))}:
        judged = question.judge([clicked])
        if not isinstance(judged, Question):  # Else the learner may write their own mend: no line is refused.
            mended = lines[clicked].replace(lines[clicked].strip(), judged.source)
            assert judged.is_right
            assert passes(question.exercise, "\n".join([*lines[:clicked], mended, *lines[clicked + 1 :]]))


CHECKS = {
    "returns": lambda it, chance: check_value(it, run_as_shown(it.listings[""], it.exercise, it.shown), chance),
    "variable": lambda it, chance: check_value(it, variable_as_shown(it), chance),
    **{"differ": check_differ, "legal": check_legal, "order": check_order, "blank": check_blank, "bug": check_bug},
}


def checked(saved, lesson, count):
    chooser, chance = Chooser(saved, OURS.names(lesson) + OURS.challenges(lesson), True, int(lesson)), random.Random(0)
    questions = [chooser.next() for _ in range(count)]
    for question in questions:
        assert question.judge(question.key).is_right, question
        CHECKS[question.form](question, chance)
    return questions


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_two_thousand_questions_have_right_keys_and_take_any_right_reply(tmp_path):
    saved = passing(tmp_path, [name for name, entry in OURS.entries.items() if entry.lesson <= LESSONS[-1]])
    for lesson in LESSONS:
        questions = checked(saved, lesson, 200)
        assert len({question.identity for question in questions[:50]}) == 50
        assert len({question.form for question in questions[:50]}) >= 4
        assert len({it.identity for it in questions if OURS.entries[it.exercise].lesson == lesson}) >= 50


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    names = ["is_queen_of_spades", "card_points", "count_points", "seat_after", "winning_card", "follow_suit", "deal"]
    return passing(tmp_path_factory.mktemp("practice"), names)


@pytest.fixture
def chooser(saved):
    return Chooser(saved, OURS.names("04"), True, seed=0)


def test_every_form_has_a_right_key_and_explains_a_miss_step_by_step(saved):
    questions = {question.form: question for question in checked(saved, "04", 25)}
    assert set(questions) == set(CHECKS)
    for question in questions.values():
        missed = question.judge(None)
        assert not missed.is_right and missed.steps()["steps"] and "Your result" not in str(missed.steps())


def test_a_function_is_not_asked_about_twice_running(tmp_path):
    chooser = Chooser(passing(tmp_path, OURS.names()), OURS.names("04"), True, seed=1)
    names = [chooser.next().exercise for _ in range(16)]
    assert all(len(set(names[n : n + 3])) == 3 for n in range(14))


def test_the_cases_decide_on_a_blank_and_the_guard_stops_it(chooser):
    question = one(chooser, "card_points", "blank", lambda it: it.key == "13" and it.entry.options[0].endswith("n "))
    assert question.judge("12 + 1").is_right and not question.judge("12").is_right
    for endless in ("card_points(card)", "sum(1 for _ in iter(int, 1))", "input()", "exit()"):
        judged = question.judge(endless)
        assert not judged.is_right and "stopped" in str(judged.shown["result"]) and judged.steps()
    for slip in ("", "13 +", "thirteen", "\0"):
        with pytest.raises(TryAgain):
            question.judge(slip)


def test_a_name_that_the_learner_did_not_type_is_not_called_their_misspelling(chooser, monkeypatch):
    code = chooser.subject("deal").code
    wrong = code.rewritten(code.source.replace("start + 13", "start + 12"))
    monkeypatch.setattr(versions, "slipped", lambda *_: (wrong, 5))
    own_mend = mending.bug(versions.Subject(code.exercise, code, False, [], 0), random.Random(0)).judge([3])
    assert not own_mend.judge("first = seat * 13").is_right
    with pytest.raises(TryAgain, match="`Seat`"):
        own_mend.judge("start = Seat * 13")


def test_a_whole_deck_is_drawn_small_in_a_question_and_in_its_answer(chooser):
    practice = Practice(chooser, one(chooser, "deal", "bug"))
    assert "width:20px" in practice.sheet.page["shown"] and "width:34px" not in practice.sheet.page["shown"]
    practice = Practice(chooser, one(chooser, "deal", "blank", lambda it: it.key == "4"))
    assert "width:20px" in reply(practice, "3")


def test_another_order_that_works_is_right(chooser):
    question = one(chooser, "card_points", "order", lambda it: len(it.key) == 5 and "QUEEN and" in str(it.entry))
    heart, one_point, queen, thirteen, nothing = question.key
    assert question.judge([queen, thirteen, heart, one_point, nothing]).is_right
    assert not question.judge([queen, one_point, heart, thirteen, nothing]).is_right
    assert "cannot read line 3" in question.judge([thirteen, queen, heart, one_point, nothing]).words


def test_any_line_that_could_mend_a_bug_is_right(chooser, monkeypatch):
    code = chooser.subject("deal").code
    subject = versions.Subject(code.exercise, code, False, [], 0)
    wrong = code.rewritten(code.source.replace("seat * 13", "seat + 13"))
    monkeypatch.setattr(versions, "slipped", lambda *_: (wrong, 4))
    own_mend = mending.bug(subject, random.Random(0)).judge([4])
    assert own_mend.judge("hands.append(deck[seat * 13 : seat * 13 + 13])").is_right
    assert not own_mend.judge(own_mend.entry.start).is_right and not own_mend.judge(None).is_right

    code = code.rewritten(code.source.replace("seat * 13", "seat * 13 + 0").replace("deck[start:", "deck[start + 0:"))
    code = code.rewritten(code.source.replace("start + 13", "seat * 13 + 13"))
    wrong = code.rewritten(code.source.replace("13 + 0", "13 + 1"))
    found = mending.bug(versions.Subject(code.exercise, code, False, [], 0), random.Random(0)).judge([4])
    assert found.is_right and "start + -1" in found.source


@pytest.mark.parametrize(
    ("typed", "value"),
    [("left", "left"), ("'left'", "left"), ("1, 2", [1, 2]), ("3", [3]), ("none", None), ("2,5", 2.5)],
)
def test_a_value_may_be_typed_loosely(typed, value):
    assert Entry("text").read(typed, value) == value


def sent_to_the_browser(chooser, count):
    practice, sent = Practice(chooser, chooser.next()), []
    for _ in range(count):
        assert 'data-status="error"' not in reply(practice, None)
        sent.append(json.dumps([practice.sheet.page, practice.sheet.said, practice.watch and practice.watch.recording]))
        go_on(practice)
    return "".join(sent)


def test_no_code_is_shown_of_an_exercise_that_has_not_passed(tmp_path):
    saved = passing(tmp_path, ["suit_lengths"])
    saved.hand_in(Answer("follow_suit", "def follow_suit(hand, trick):\n    return hand\n"))
    chooser = Chooser(saved, OURS.names("04"), True, seed=0)
    sent = sent_to_the_browser(chooser, 20)
    assert [name for name in OURS if f"def {name}(" in sent] == ["suit_lengths"]
    assert {question.exercise for question in chooser.asked} == {"suit_lengths", "follow_suit"}


def test_where_answers_are_withheld_the_code_is_the_learners_own(tmp_path):
    own = "def count_points(own):\n    somme = 0\n    for c in own:\n        somme += card_points(c)\n    return somme"
    chooser = Chooser(passing(tmp_path, ["count_points"], count_points=own), OURS.names("02"), False, seed=0)
    sent = sent_to_the_browser(chooser, 20)
    assert "somme" in sent and "count_points(cards)" not in sent and "total" not in sent
    assert len({question.form for question in chooser.asked}) >= 4


def test_there_is_none_on_a_paper_nor_before_anything_has_passed(chooser, tmp_path):
    assert "no practice during a test" in practise(chooser, is_paper=True).value
    assert "Pass one first" in practise(Chooser(passing(tmp_path, []), OURS.names("01"), True), False).value


def test_a_teachers_exercise_gives_every_form_on_code_in_french(tmp_path):
    (tmp_path / "positives.py").write_text(TEACHERS, encoding="utf-8")
    catalogue = OURS.plus(tmp_path / "positives.py")
    chooser = Chooser(passing(tmp_path, ["positives"], catalogue), ["positives"], True, seed=0)
    with speaking("fr"):
        sent = sent_to_the_browser(chooser, 20)
    assert {question.form for question in chooser.asked} == set(ON_CODE) and "<b>zero" not in sent
    assert all(question.judge(question.key).is_right for question in chooser.asked)
    with pytest.raises(TryAgain, match="Not allowed"):
        one(chooser, "positives", "blank", lambda it: it.key == "1").judge("sum([1])")


def test_given_code_and_lines_of_console_are_shown_with_the_question(tmp_path):
    (tmp_path / "countdown.py").write_text(PRINTING, encoding="utf-8")
    catalogue = OURS.plus(tmp_path / "countdown.py")
    chooser = Chooser(passing(tmp_path, ["countdown"], catalogue), ["countdown"], True, seed=0)
    assert "return n - 2" in one(chooser, "countdown", "variable").listings["Given code"]
    question = one(chooser, "countdown", "bug", lambda it: "    while n > 1:" in it.entry.options)
    assert question.shown == {"n": 3, "Python": ">>> countdown(n)", "result": "3", "expected": "3\n1"}
    assert not any(chooser.make("countdown", "returns") for _ in range(5))


def test_a_miss_is_due_until_it_was_right_on_two_days():
    def series(day, outcome):
        return Attempt(f"deal bug {outcome}\nis_heart bug right\n", time=f"2031-01-{day:02}T10:00:00+00:00")

    history = [series(1, "wrong"), series(1, "right"), series(1, "right"), series(9, "right"), series(20, "wrong")]
    due = [memory.due(history[:count], date(2031, 1, day)) for count, day in [(1, 1), (3, 1), (3, 9), (4, 20), (5, 20)]]
    assert due == [[("deal", "bug")], [], [("deal", "bug")], [], [("deal", "bug")]]


def test_a_miss_comes_back_more_often_on_another_computer(tmp_path):
    names = ["card_points", "seat_after", "cards_of_suit", "is_void"]
    here, there = passing(tmp_path / "here", names), passing(tmp_path / "there", names)

    def times_asked():
        chooser = Chooser(there, OURS.names("04"), True, seed=1)
        return Counter((it.exercise, it.form) for it in (chooser.next() for _ in range(30)))["seat_after", "returns"]

    before, chooser = times_asked(), Chooser(here, OURS.names("04"), True, seed=0)
    reply(Practice(chooser, one(chooser, "seat_after", "returns")), "9")
    restore(there.workspace, handin.zip_bytes(here.workspace.folder)[0])
    assert times_asked() >= 2 * max(before, 3)


def test_a_series_counts_each_reply_once_and_ends(tmp_path):
    chooser = Chooser(passing(tmp_path, ["seat_after"]), ["seat_after"], True, seed=0)
    practice = Practice(chooser, one(chooser, "seat_after", "returns"))
    assert "Type a value" in reply(practice, "two") and "Not quite" in reply(practice, "9")
    assert "Not quite" in reply(practice, practice.question.key) and practice.watch
    for _ in range(memory.SERIES - 1):
        go_on(practice)
        practice.receive({"turn": practice.turn - 1, "do": "reply", "reply": None})  # A double click.
        said = reply(practice, practice.question.key)
    assert "7 right out of 8" in said and "seat_after" in said and not practice.watch
    go_on(practice)
    reply(practice, None)
    assert [len(memory.replies_in(it)) for it in chooser.saved.workspace.history(memory.PRACTICE)] == [8, 1]


def test_a_lesson_offers_it_under_both_spellings_and_nbval_passes_over_it(notebook):  # noqa: F811
    assert notebook.run("lesson.practise()") is None and "Pass one first" in notebook.value.value
    assert notebook.answer(model_answer("count_points"), "count_points") is None
    assert notebook.run("lesson.practice()") is None and isinstance(notebook.value, Practice)
    assert notebook.run("lesson.saved.checking = True\nlesson.practise()") is None and notebook.value is None
