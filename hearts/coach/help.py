"""Help in steps, on request: hints, then the model answer's lines to put in order, then the answer."""

import ast
import random
from collections.abc import Callable
from functools import partial

import ipywidgets

from hearts.checker.verdict import Verdict, check
from hearts.coach.widgets import button, note, row
from hearts.course import catalogue
from hearts.course.answers import Answer, model_answer
from hearts.locales import _


class Help(ipywidgets.VBox):
    """The buttons under a verdict. `steps` counts the steps taken for each exercise, and outlives the widget."""

    def __init__(
        self,
        verdict: Verdict,
        steps: dict[str, int],
        answers: bool,
        on_opened: Callable[[], None],
        table: Callable[[], ipywidgets.Widget] | None,
    ) -> None:
        self.name, self.steps, self.on_opened = verdict.name, steps, on_opened
        self.hints = list(catalogue.exercise(self.name).hints)
        self.labels = [
            _("Hint {number} of {total}").format(number=n + 1, total=len(self.hints)) for n in range(len(self.hints))
        ]
        self.labels += [_("Put the answer's lines in order"), _("Show the answer")] if answers else []
        self.given, self.table, self.trouble = ipywidgets.VBox(), ipywidgets.VBox(), ipywidgets.HTML()
        if verdict.status == "passed":
            self.next = button(_("Compare with the model answer"), self.compare, self.trouble)
            buttons = [self.next] if answers else []
        else:
            self.next = button("", self.advance, self.trouble)
            buttons = [self.next]
            self.given.children = [self._step(step) for step in range(steps.get(self.name, 0))]
            self._relabel()
        if table:
            show = partial(self._lay_table, table)
            buttons.append(button(_("Put this situation on a table"), show, self.trouble))
        super().__init__([self.given, row(*buttons), self.trouble, self.table])

    def advance(self) -> None:
        step = self.steps.get(self.name, 0)
        if step >= len(self.labels) or step != len(self.given.children):  # A second click, or an older panel.
            self.given.children = [self._step(taken) for taken in range(step)]
        else:
            self.given.children += (self._step(step),)
            self.steps[self.name] = step + 1
        self._relabel()
        if self.steps.get(self.name, 0) == len(self.hints) + 2:
            self.on_opened()

    def compare(self) -> None:
        words = _("Yours is just as right. Which of the two would you rather read in a month?")
        self.given.children = [ipywidgets.HTML(note(_("The model answer"), words, model_answer(self.name), "passed"))]
        self.next.layout.display = "none"

    def _lay_table(self, table: Callable[[], ipywidgets.Widget]) -> None:
        self.table.children = self.table.children or [table()]

    def _step(self, step: int) -> ipywidgets.Widget:
        if step < len(self.hints):
            return ipywidgets.HTML(note(self.labels[step], self.hints[step]))
        if step == len(self.hints):
            return Scramble(self.name)
        words = _("Read it, look away, then write it in the cell from memory.")
        return ipywidgets.HTML(note(_("The model answer"), words, model_answer(self.name)))

    def _relabel(self) -> None:
        step = self.steps.get(self.name, 0)
        if step < len(self.labels):
            self.next.description = self.labels[step]
        else:
            self.next.layout.display = "none"


class Scramble(ipywidgets.VBox):
    """The lines of the model answer, shuffled. Any order that works is right."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines = _lines(model_answer(name))
        self.order: list[int] = []
        self.program, self.reply = ipywidgets.HTML(), ipywidgets.HTML()
        look = {"style": {"font_family": "monospace"}, "layout": {"width": "fit-content", "max_width": "98%"}}
        self.buttons = [
            button(line.replace(" ", "\N{NO-BREAK SPACE}"), partial(self.pick, number), self.reply, **look)
            for number, line in enumerate(self.lines)
        ]
        shuffled = sorted(self.buttons, key=lambda made: random.Random(made.description).random())
        shuffled = shuffled[::-1] if shuffled == self.buttons else shuffled
        back = button(_("Take back the last line"), self.take_back, self.reply)
        super().__init__([self.program, *shuffled, row(back), self.reply])
        self._redraw()

    def pick(self, number: int) -> None:
        self.order += [] if number in self.order else [number]
        self._redraw()

    def take_back(self) -> None:
        del self.order[-1:]
        self._redraw()

    def _redraw(self) -> None:
        source = "\n".join(self.lines[number] for number in self.order)
        words = _("Click the lines from first to last. The spaces at the start of a line are a clue.")
        self.program.value = note(_("Put the answer's lines in order"), words, source)
        for number, made in enumerate(self.buttons):
            made.layout.display = "none" if number in self.order else None
        if len(self.order) < len(self.lines):
            self.reply.value = ""
        elif check(Answer(self.name, source)).status == "passed":
            self.reply.value = note(_("That order works."), _("Now write it in the cell."), status="passed")
        else:
            self.reply.value = note(_("Not in that order."), _("Take some lines back and try again."), status="failed")


def _lines(source: str) -> list[str]:
    """The lines of code, without docstrings and blank lines."""
    definitions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    docstrings = [node.body[0] for node in definitions if ast.get_docstring(node)]
    skipped = {number for node in docstrings for number in range(node.lineno, (node.end_lineno or 0) + 1)}
    return [line for number, line in enumerate(source.split("\n"), start=1) if line.strip() and number not in skipped]
