"""What an exercise is made of. docs/exercises.md shows how to write one."""

import inspect
import io
import json
import random
import re
import sys
import textwrap
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hearts._support.locales import LANGUAGES, _, language, speaking
from hearts._support.locales.card_letters import english_letters
from hearts.cards import Card
from hearts.coach.course import transcripts
from hearts.coach.course.console import PROMPT, Console, Played, is_console
from hearts.coach.course.given import Given
from hearts.coach.course.result_types import ANYTHING, Result
from hearts.coach.course.values import as_code, decode, fresh, plain

Case = tuple[Any, ...]
Code = TypeVar("Code")
FROM_THE_MODEL: Any = object()
RULE_SECONDS = 0.8
ONE_AT_A_TIME = threading.RLock()  # For running an exercise's own code, which borrows the screen and the chance.


class Text:
    """Words in each language. `str()` gives those of the language being spoken."""

    def __init__(self, en: str = "", fr: str = "", **others: str) -> None:
        self._editions = {code: words for code, words in {"en": en, "fr": fr, **others}.items() if words}

    @property
    def editions(self) -> dict[str, str]:
        return self._editions

    def __str__(self) -> str:
        return self.editions.get(language()) or next(iter(self.editions.values()), "")


class Message(Text):
    """A `Text` of the kit's own, as in `Message("Seat {seat}", seat=1)`. The catalogues translate it."""

    def __init__(self, message: str, **values: Any) -> None:
        self.message, self.values = message, values

    @property
    def editions(self) -> dict[str, str]:
        editions = {}
        for code in LANGUAGES:
            with speaking(code):
                editions[code] = str(self)
        return editions

    def __str__(self) -> str:
        return _(self.message).format(**self.values)


def is_labelled(value: Any) -> bool:
    """Whether this is a dictionary whose keys are `Text`s: rows to draw, each under its label."""
    return type(value) is dict and bool(value) and all(isinstance(label, Text) for label in value)


def as_words(words: Text | str) -> Text:
    """A plain string serves in every language."""
    return words if isinstance(words, Text) else Text(words)


@dataclass
class Mistake:
    """A known mistake: answers that make it, and what to say. `sign(got, *case)` spots its other forms."""

    id: str
    advice: Text
    sign: Callable[..., bool] | None = None
    examples: list[Any] = field(default_factory=list)
    tips: dict[str, Text] = field(default_factory=dict)  # By the regular expression that the code must match.


@dataclass
class Prediction:
    """A question to click on before coding. When `right` is a list of choices, all of them must be ticked.

    Alone in a teacher's file, it is a marked question: it then has a `name`, and may have `points` and `code` to show.
    """

    question: Text
    case: Case = ()
    choices: Sequence[Any] = ()
    because: Text | str = ""
    right: Any = FROM_THE_MODEL
    name: str = ""
    points: float | None = None
    code: str = ""


def no_cases(chance: random.Random) -> list[Case]:
    return []


@dataclass(eq=False)
class Exercise:
    """One exercise. Its name and parameters are those of `model`, the model answer.

    A plain string may stand for any `Text`, and a list for `cases`. A case is a tuple, or lines of console.
    """

    model: Any
    task: Text  # The starter's docstring.
    cases: Callable[[random.Random], Iterable[Case]] = no_cases  # Yields tuples of arguments, edge cases first.
    hints: Sequence[Text] = ()
    result: Result = ANYTHING
    prediction: Prediction | None = None
    starter: Text | None = None  # In place of the empty function.
    accepts: Callable[..., bool] | None = None  # accepts(got, *case), when several results are right.
    observe: Callable[..., Any] | None = None  # observe(answer, *case) gives the result, in place of a plain call.
    scene: Callable[..., Text] | None = None  # scene(*case): the situation in a sentence.
    show: Callable[..., dict[Any, Any]] | None = None  # show(*case): what to draw, in place of the arguments.
    focus: Callable[..., Iterable[Card]] | None = None  # focus(*case): the cards that matter; the rest is dimmed.
    # remark(results), for an exercise judged on all its cases together: said in place of a count of situations.
    remark: Callable[[list[Any]], Text] | None = None
    seconds: float = RULE_SECONDS  # The time allowed for all the cases together.
    may_change_arguments: bool = False
    borrows: Sequence[Any] = ()  # More of the kit's functions that an answer may not hand its work to.
    examples: Sequence[Case] = ()  # The cases that a test paper shows. They count among the cases.
    forbid: Sequence[str] = ()  # Functions, methods and keywords that an answer may not use.
    points: float | None = None  # Its weight in a grade, if not 1.
    given: Sequence[Any] = ()  # The functions and classes that learners are handed. A constant is named in quotes.
    afresh: bool = False  # The answer is loaded again for each case, so that none can teach it the next.
    on_paper: bool = False  # Written by `hearts paper`: it knows its examples alone, and gives no help.
    # The next four are set by `console_cases`, once the whole file is loaded.
    handed: Given = field(default=Given(), init=False)
    companions: dict[str, Any] = field(default_factory=dict, init=False)  # What learners write besides the model.
    judged: transcripts.Judged = field(default=transcripts.Judged(), init=False)
    as_written: list[str] = field(default_factory=list, init=False)  # Its lines of console, with their results.
    known: dict[str, Any] = field(default_factory=dict, init=False)  # A paper's right transcripts, by their lines.
    is_listed: bool = field(default=False, init=False)  # Its cases were written out, so every seed gives the same.
    sizes: frozenset[float] = field(default=frozenset(), init=False)  # Of its results: they set what rounding is.
    mistakes: dict[str, Mistake] = field(default_factory=dict, init=False)
    other_answers: list[Any] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        _check_arguments(self)
        self.task = as_words(inspect.cleandoc(self.task) if isinstance(self.task, str) else self.task)
        self.starter = as_words(self.starter) if self.starter else None
        if inspect.isclass(self.model) and not self.starter:
            starters = {code: _empty_class(self.name, task) for code, task in self.task.editions.items()}
            self.starter = Text(**starters)
        self.hints = [as_words(hint) for hint in ([self.hints] if isinstance(self.hints, str | Text) else self.hints)]
        self.forbid = _forbidden_words(self.forbid)
        given: Any = self.cases
        self.is_listed = given is no_cases or not callable(given)
        if self.examples or not callable(given):
            self.cases = lambda chance: [*self.examples, *(given(chance) if callable(given) else given)]

    @property
    def statement(self) -> str:
        """The task, and what it forbids."""
        if not self.forbid:
            return str(self.task)
        return f"{self.task}\n" + _("Not allowed here: {words}.").format(words=", ".join(self.forbid))

    @property
    def name(self) -> str:
        return str(self.model.__name__)

    @property
    def console(self) -> Console | None:
        return self.observe if isinstance(self.observe, Console) else None

    @property
    def weight(self) -> float:
        return 1 if self.points is None else self.points

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.model).parameters)

    def mistake(
        self,
        id: str,
        advice: Text | str | None = None,
        sign: Callable[..., bool] | None = None,
        tips: Mapping[str, Text | str] = {},
    ) -> Callable[[Code], Code]:
        """Decorate a wrong answer. Give the id alone to add another example of a mistake."""

        def add(example: Code) -> Code:
            if advice is not None:
                worded = {pattern: as_words(tip) for pattern, tip in tips.items()}
                self.mistakes[id] = Mistake(id, as_words(advice), sign, tips=worded)
            self.mistakes[id].examples.append(example)
            return example

        return add

    def also_right(self, answer: Code) -> Code:
        """Decorate a right answer in another style. The tests hold that it passes."""
        self.other_answers.append(answer)
        return answer

    def knows(self, companions: Sequence[str], transcripts_as_json: str) -> None:
        """For the file that `hearts paper` writes: it has no model to learn these from."""
        self.companions = {name: vars(sys.modules[self.model.__module__])[name] for name in companions}
        self.known = {lines: decode(right) for lines, right in json.loads(transcripts_as_json).items()}

    def call(self, answer: Any, case: Case) -> Any:
        """What this answer gives on a case, as plain data. It raises what a line of console should not have."""
        before = fresh(case) if self.console else case
        with english_letters():
            got = self.observe(answer, *case) if self.observe else answer(*case)
        if isinstance(got, Played) and any(got.errors):
            number = transcripts.crashed_at(plain(got), self.expected(before), self.sizes)
            if number is not None and (error := got.errors[number]):
                raise error
        return plain(got)

    def expected(self, case: Case) -> Any:
        """What the model answer gives on a case."""
        if not self.console or (lines := self.console.lines(case)) is None:
            return self.call(self.model, fresh(case))
        if lines in self.known:
            return self.known[lines]
        with redirect_stdout(io.StringIO()):
            return self.judged.part_of(plain(self.console(self.model, *fresh(case))), lines)

    def is_right(self, got: Any, case: Case, expected: Any = FROM_THE_MODEL) -> bool:
        """Whether plain data is a right result on a case."""
        if not self.result.fits(got):
            return False
        if self.accepts is None or (self.console and self.console.lines(case)):
            return self.result.matches(got, self.expected(case) if expected is FROM_THE_MODEL else expected, self.sizes)
        return holds(self.accepts, got, case)

    def describe(self, case: Case) -> dict[str, Any]:
        """The labelled values to draw for a case."""
        if is_console(case):
            return {}
        if self.show:
            return {str(label): value for label, value in self.show(*case).items()}
        if self.observe and not self.console and (inspect.isclass(self.model) or len(case) > len(self.parameters)):
            _answer, *rows = inspect.signature(self.observe).bind(self.model, *case).arguments.items()
            return dict(rows)
        return dict(zip(self.parameters, case, strict=False))


def _empty_class(name: str, task: str) -> str:
    comment = textwrap.indent(textwrap.fill(task, 84), "    # ")
    return f"class {name}:\n{comment}\n    ...\n"


def holds(test: Callable[..., bool], got: Any, case: Case) -> bool:
    """Apply an exercise's test to a result, which may have a shape that its author never imagined."""
    try:
        with english_letters():
            return bool(test(got, *fresh(case)))  # The case serves the whole class, and a test may change it.
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return False


class Slip(ValueError):
    """The message says what to change in the file."""


def _check_arguments(exercise: Exercise) -> None:
    """Look at what was passed to `Exercise(...)`. Nothing is run."""
    model = exercise.model
    if not callable(model) or inspect.isbuiltin(model) or not getattr(model, "__name__", "").isidentifier():
        raise Slip(_("`Exercise` takes first the name of a function written with `def`, without brackets or quotes."))
    if not isinstance(exercise.task, str | Text) or not str(exercise.task).strip():
        raise Slip(_('`task` must be a sentence in quotes, such as `task="Return the largest number."`.'))
    if type(exercise.points) not in (int, float, type(None)) or not 0 <= exercise.weight <= 1e6:
        raise Slip(_("`points` must be a number from 0 to a million, such as `points=2` or `points=1.5`."))
    lists: dict[str, Any] = {"examples": exercise.examples}
    if not callable(exercise.cases):
        lists["cases"] = exercise.cases
    for label, listed in lists.items():
        if not isinstance(listed, list | tuple):
            raise Slip(_("`{label}` must be a list, with a tuple of arguments for each case.").format(label=label))
        for case in listed:
            check_case(exercise, case, label)


def _forbidden_words(forbid: Any) -> list[str]:
    """The words of `forbid`, which may have been written `"sorted, sort"`, `[".sort()"]` or `[sorted]`."""
    words = []
    for item in forbid if isinstance(forbid, list | tuple | set) else [forbid]:
        for written in re.findall(r"[^\s,]+", str(getattr(item, "__name__", item))):
            word = written.removesuffix("()").split(".")[-1]
            if not word.isidentifier():
                message = _("`forbid` takes names of functions, methods and keywords. `{word}` is none of these.")
                raise Slip(message.format(word=written))
            words.append(word)
    return list(dict.fromkeys(words))


def fits_the_call(exercise: Exercise, case: Any) -> bool:
    """Whether the case has as many arguments as the function that receives them."""
    try:
        if exercise.observe and not exercise.console:
            inspect.signature(exercise.observe).bind(exercise.model, *case)
        else:
            inspect.signature(exercise.model).bind(*case)
    except TypeError:
        return False
    return True


def is_written_as_console(case: Any) -> bool:
    return isinstance(case, str) and case.lstrip().startswith(PROMPT)


def check_case(exercise: Exercise, case: Any, label: str) -> None:
    if is_written_as_console(case) or (type(case) is tuple and is_console(case)):
        return
    is_tuple = type(case) is tuple  # A card is a kind of tuple, and yet one argument.
    if is_tuple and fits_the_call(exercise, case):
        return
    parts = {"label": label, "case": as_code(case)[:200], "call": f"{exercise.name}({', '.join(exercise.parameters)})"}
    if fits_the_call(exercise, [case]):
        message = _("In `{label}`, a case is a tuple of arguments. For `{call}`, write `({case},)` with its comma.")
    elif not is_tuple:
        message = _("In `{label}`, `{case}` must be a tuple, in round brackets, of the arguments of `{call}`.")
    else:
        message = _("In `{label}`, `{case}` does not have as many arguments as `{call}`.")
    raise Slip(message.format(**parts))
