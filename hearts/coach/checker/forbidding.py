"""Noticing a forbidden word as the answer runs. `course/forbidden.py` finds those that are plainly written."""

import keyword
import re
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from hearts.coach.checker.guard import GUARD, Guard
from hearts.coach.checker.question import Question, Script, filename

STEPS_SOUNDED = 200  # In each case. It takes time to count the calls under way.


class DepthGuard(Guard):
    """Also notes, for each case, how many calls of one function were under way at once."""

    def __init__(self, seconds: float) -> None:
        self.depths: list[int] = []
        super().__init__(seconds)

    def _reset(self) -> None:
        super()._reset()
        self.depths.append(0)
        self.sounds_until = self.steps_left - STEPS_SOUNDED

    def step(self) -> bool:
        if self.steps_left > self.sounds_until:
            caller = sys._getframe(1)
            depth = sum(frame.f_code is caller.f_code for frame, _line in traceback.walk_stack(caller))
            self.depths[-1] = max(self.depths[-1], depth)
        return super().step()

    def saw_recursion(self, cases: int) -> bool:
        """On the last so many calls. One that is there for show goes as deep on every case, or is never made."""
        return len(set(self.depths[-cases:]) - {0}) > 1


def guard_for(question: Question) -> Guard:
    has_no_loops = "for" in question.forbid and "while" in question.forbid
    return DepthGuard(question.seconds) if has_no_loops else Guard(question.seconds)


class WatchedBuiltins(dict[str, Any]):
    """Python's built-in names. Python looks here only for a name that the learner has not defined."""

    def __init__(self, names: dict[str, Any], question: Question, guard: Guard) -> None:
        self.question, self.guard = question, guard
        self.forbidden = {word: names[word] for word in question.forbid if word in names and word != "__import__"}
        super().__init__({word: value for word, value in names.items() if word not in self.forbidden})
        for word in {"eval", "exec"} & self.keys():
            self[word] = self._reading_first(self[word])

    def __missing__(self, word: str) -> Any:
        value = self.forbidden[word]
        note(word, self.question, self.guard)
        return value

    def _reading_first(self, run_text: Callable[..., Any]) -> Callable[..., Any]:
        """Keywords leave no trace as they run, so they are looked for in the text."""

        def run(text: Any, /, *scopes: Any, **options: Any) -> Any:
            for word in re.findall(r"\w+", text) if isinstance(text, str) else ():
                if keyword.iskeyword(word) and word != "in":
                    note(word, self.question, self.guard)
            caller = sys._getframe(1)
            if scopes and isinstance(scopes[0], dict):
                scopes[0].setdefault("__builtins__", self)
            return run_text(text, *(scopes or (() if options else (caller.f_globals, caller.f_locals))), **options)

        return run


def noticing_calls(question: Question, script: Script, guard: Guard) -> Callable[[FrameType, str, Any], None]:
    """A profiler, for a function that was reached without its name: `getattr(cards, "so" + "rt")()`."""
    other_questions = set(script.own.values())  # They have rules of their own.
    own = {filename(question.name), "<string>", *(f"{name}.py" for name in script.modules.keys() - other_questions)}

    def notice(frame: FrameType, event: str, called: Any) -> None:
        file = frame.f_code.co_filename
        if event == "c_call" and file in own:
            note(called.__name__, question, guard)
        elif event == "call" and not file.startswith("<") and file not in own and GUARD not in frame.f_globals:
            is_the_guard = type(frame.f_locals.get("self")) is Guard
            if frame.f_back and frame.f_back.f_code.co_filename in own and not is_the_guard:
                note(frame.f_code.co_name, question, guard)

    return notice


def note(word: str, question: Question, guard: Guard) -> None:
    """Keep the first use of a forbidden word, with the answer's line that led to it."""
    if word in question.forbid and not guard.forbidden:
        stack = [(frame, line) for frame, line in traceback.walk_stack(sys._getframe()) if GUARD in frame.f_globals]
        lines = [line for frame, line in stack if frame.f_code.co_filename == filename(question.name)]
        # What a module of the learner's does as it loads may be for another answer.
        if not any(frame.f_code.co_name == "<module>" and frame.f_code.co_filename[0] != "<" for frame, _line in stack):
            guard.forbidden = (lines[0] if lines else 0), word
