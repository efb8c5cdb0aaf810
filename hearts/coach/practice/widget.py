"""A series of questions in the notebook. The browser is sent no key: it draws, and the kernel judges."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from hearts._support.locales import _, language
from hearts.cards import SUITS, SYMBOLS, Card
from hearts.coach.checker import pages
from hearts.coach.checker.watching.snapshots import snapshot
from hearts.coach.notebook.watch import Watch
from hearts.coach.notebook.widgets import note
from hearts.coach.practice import memory
from hearts.coach.practice.choosing import Chooser
from hearts.coach.practice.question import Judgement, Question, TryAgain
from hearts.coach.workspace.folder import Attempt, WorkspaceError

HERE = Path(__file__).parent


class Sheet(anywidget.AnyWidget):
    """`page` is the question, and `said` what is said of the reply."""

    _esm = (HERE / "practice.js").read_text(encoding="utf-8")
    _css = (HERE / "practice.css").read_text(encoding="utf-8")
    words = traitlets.Dict().tag(sync=True)
    page = traitlets.Dict().tag(sync=True)
    said = traitlets.Dict().tag(sync=True)


class Practice(ipywidgets.VBox):
    def __init__(self, chooser: Chooser, question: Question) -> None:
        words = {
            "language": language(),
            "title": _("Practice"),
            "check": _("Check my reply"),
            "give_up": _("Show me the answer"),
            "box": _("Your reply"),
            "pick": _("Click your reply:"),
            "chosen": _("Your cards:"),
            "none": _("no card"),
            "back": _("Take back the last line"),
        }
        self.chooser, self.sheet, self.series = chooser, Sheet(words=words), Attempt("")
        self.turn = 0  # Each message carries it, so that a double click counts once.
        self.is_judged = False
        self.watch: Watch | None = None
        self.upcoming: Question | None = None
        super().__init__([self.sheet])
        self.sheet.on_msg(lambda _widget, message, _buffers: self.receive(message))
        self._ask(question)

    def __repr__(self) -> str:
        return _("Run this cell to practise.")

    def receive(self, message: dict[str, Any]) -> None:
        if message["turn"] != self.turn:
            return
        try:
            if message["do"] == "reply" and not self.is_judged:
                self._judge(message.get("reply"))
            elif message["do"] == "next" and self.is_judged:
                self._go_on()
        except TryAgain as reason:
            self._say(note(words=str(reason)))
        except Exception as error:  # Jupyter would show it nowhere.
            self.is_judged = True
            self._say(note(words=str(error) or repr(error), status="error"), _("Next question"))

    def _go_on(self) -> None:
        if len(memory.replies_in(self.series)) >= memory.SERIES:
            self.series = Attempt("")
        upcoming, self.upcoming = self.upcoming, None
        self._ask(upcoming or self.chooser.next() or self.question)

    def _ask(self, question: Question) -> None:
        self.question, self.is_judged, self.turn = question, False, self.turn + 1
        self._step_through(None)
        replies, entry = memory.replies_in(self.series), question.entry
        is_code = entry.kind in ("line", "order", "blank")
        with self.sheet.hold_sync():
            self.sheet.said = {}
            self.sheet.page = {
                "turn": self.turn,
                "count": _("Question {number} of {total}").format(number=len(replies) + 1, total=memory.SERIES),
                "asks": pages.prose(question.asks),
                "words": pages.prose(question.words),
                "listings": list(question.listings.items()),
                "marked": question.marked,
                "shown": _drawn(question.shown),
                "reminders": list(map(pages.prose, question.reminders)),
                "kind": entry.kind,
                "options": list(entry.options if is_code else map(_face, entry.options)),
                "start": entry.start,
            }

    def _judge(self, reply: Any) -> None:
        question = self.question
        judged = question.judge(reply)
        if isinstance(judged, Question):
            judged.exercise, judged.form = question.exercise, question.form
            return self._ask(judged)
        self.is_judged = True
        self.series.source += memory.Reply(question.exercise, question.form, judged.is_right).line
        replies = memory.replies_in(self.series)
        html = _explained(judged, has_replied=reply is not None)
        try:
            self.chooser.saved.workspace.record(memory.PRACTICE, self.series)
        except WorkspaceError as error:
            html += note(words=str(error), status="error")
        self._step_through(None if judged.is_right else judged.steps)
        if len(replies) < memory.SERIES:
            self._say(html, _("Next question"))
        else:
            self._say(html + _summary(replies), _("Another series"))
        self.upcoming = self.chooser.next()  # While the learner reads. Only now, as a miss may come back at once.

    def _say(self, html: str, go_on: str = "") -> None:
        self.sheet.said = {"html": html, "next": go_on, "has_steps": bool(self.watch)}

    def _step_through(self, steps: Callable[[], dict[str, Any]] | None) -> None:
        earlier, self.watch = self.watch, Watch(steps()) if steps else None
        self.children = [self.sheet, self.watch] if self.watch else [self.sheet]
        if earlier:
            earlier.close()


def practise(chooser: Chooser, is_paper: bool) -> Practice | ipywidgets.HTML:
    if is_paper:
        return ipywidgets.HTML(note(words=_("There is no practice during a test.")))
    if question := chooser.next():
        return Practice(chooser, question)
    return ipywidgets.HTML(note(words=_("Practice is made of the exercises that you have passed. Pass one first.")))


def _drawn(shown: dict[str, Any]) -> str:
    parts: Any = pages.TEMPLATES.get_template("parts.html").module
    return str(parts.situation(shown, small=pages.is_crowded(shown)))


def _face(option: Any) -> Any:
    if isinstance(option, Card):
        return snapshot(option)
    return f"{option.upper()} {SYMBOLS[option]}" if option in SUITS else repr(option)


def _explained(judged: Judgement, has_replied: bool) -> str:
    if judged.is_right:
        return note(_("Right."), judged.words, judged.source, "passed", judged.shown)
    title = _("Not quite.") if has_replied else _("Here is the answer.")
    html = note(title, judged.words, judged.source, "failed", judged.shown)
    if judged.solution:
        html += note(words=_("One right way to write it:"), source=judged.solution)
    return html + (
        f"<p>{pages.prose(_('To see why, follow the code step by step, below.'))}</p>" if judged.steps else ""
    )


def _summary(replies: list[memory.Reply]) -> str:
    right = sum(reply.is_right for reply in replies)
    title = _("End of the series: {right} right out of {total}.").format(right=right, total=len(replies))
    missed = dict.fromkeys(f"`{reply.exercise}`" for reply in replies if not reply.is_right)
    words = _("These will come back, today and another day: {names}.").format(names=", ".join(missed))
    return note(title, words if missed else "", status="todo" if missed else "passed")
