"""The `lesson` of a notebook: `%%exercise`, predictions, the table, progress and history."""

import os
import re
import sys
from collections import defaultdict
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display

import hearts
from hearts.checker import crashes
from hearts.coach import magic, progress, showing, transfer, watch
from hearts.coach.help import HelpTaken
from hearts.coach.prediction import Question
from hearts.coach.widgets import note
from hearts.course import catalogue
from hearts.course.answers import Answer, starter
from hearts.game.ruleset import REQUIRED_RULES
from hearts.locales import _, set_language
from hearts.workspace import bot_file, create
from hearts.workspace.first_cell import FirstCell
from hearts.workspace.folder import Attempt, Workspace
from hearts.workspace.saved_answers import NotYet, SavedAnswers


def under_nbval() -> bool:
    """nbval starts the kernel while pytest sets up a notebook's first cell, and the kernel inherits its name."""
    return bool(re.search(r"\.ipynb::Cell \d+", os.environ.get("PYTEST_CURRENT_TEST", "")))


class Lesson:
    """Made by `hearts.coach.start`, in the first cell."""

    def __init__(self, first: FirstCell) -> None:
        self.shell: Any = get_ipython()
        if self.shell is None:
            raise RuntimeError(_("A lesson starts in a Jupyter notebook. In a terminal, use `hearts check`."))
        self.workspace = Workspace.around(Path.cwd())
        self.saved = SavedAnswers(self.workspace, under_nbval())
        self.help_taken = defaultdict[str, HelpTaken](HelpTaken)
        if first.language:
            set_language(first.language)
        self.first, self.number = first, first.number or str(first.lesson)
        try:
            self.exercises = first.exercises(Path.cwd())
        except catalogue.UnknownExercise as error:
            raise NotYet(str(error)) from None
        self.is_paper = first.number is None and any(catalogue.exercise(name).on_paper for name in self.exercises)
        self._prepare_notebook()
        set_language(first.language or self.workspace.language)
        self.answers = first.answers and not self.is_paper and self.workspace.settings().get("answers", True)
        if not self.saved.checking:
            create.complete_package(self.workspace)
        borrowed = progress.borrowed_for_good([name for name in first.dropped if name in REQUIRED_RULES])
        display(HTML(note(words=f"{_('Ready. Go on to the next cell.')} {borrowed}".strip(), status="passed")))

    def _prepare_notebook(self) -> None:
        self.shell.register_magic_function(self._exercise, "cell", "exercise")
        self.shell.register_magic_function(self._misplaced, "line", "exercise")
        if magic.magic_first not in self.shell.input_transformers_cleanup:
            self.shell.input_transformers_cleanup.append(magic.magic_first)
        self.shell.display_formatter.formatters["text/html"].for_type(list, magic.draw_cards)
        self.shell.push({name: getattr(hearts, name) for name in catalogue.CARD_NAMES})
        self._publish()
        if str(self.workspace.folder) not in sys.path:
            sys.path.append(str(self.workspace.folder))  # For `import my_hearts`.

    def _publish(self, *more: str) -> None:
        """Let other cells call the exercises so far. Each is loaded at its first call."""
        here = [*self.exercises, *catalogue.challenges(self.number), *more]
        ours = catalogue.names(
            self.first.number or catalogue.EXTRA
        )  # Other cells may still call one that the teacher has dropped.
        for name in [*catalogue.before(ours[-1]), *ours, *here]:
            if name in more or isinstance(self.shell.user_ns.get(name), OnDemand | None):
                self.shell.user_ns[name] = OnDemand(name, cache(partial(self.saved.function, name, name in here)))

    def _misplaced(self, line: str) -> None:
        raise NotYet(_("`%%exercise` must be the first line of its cell. Move the code above it to below it."))

    def _exercise(self, line: str, cell: str) -> None:
        """%%exercise NAME: save the cell's answer into my_hearts/, check it, and show the verdict."""
        name = line.strip()
        self._known(name)
        written = self.workspace.with_modules(Answer(name, "\n" + cell.rstrip() + "\n"))  # The magic was line 1.
        verdict = self.saved.hand_in(written)
        self._publish(name)
        if not written.is_todo and not written.margin_line:
            magic.run_trials(written, self.shell.user_ns, self.saved.function)
        verdict.advice = crashes.from_another_cell(verdict.error, verdict.advice, self.shell.user_ns)
        showing.show(verdict, self.saved, self.help_taken[name], self.answers)
        if verdict.status != "passed" and not catalogue.entries()[name].challenge:
            # The panel has said it all, but nbval reports nothing except this exception.
            shown = None if self.saved.checking else _("Not passed yet: {names}.").format(names=name)
            raise NotYet(verdict.message, shown)

    def _known(self, name: str) -> None:
        if not isinstance(name, str):
            raise NotYet(_('Put the exercise\'s name in quotes: "{name}".').format(name=getattr(name, "__name__", "…")))
        try:
            catalogue.exercise(name)
        except catalogue.UnknownExercise as error:
            raise NotYet(f"{error} {_('In this lesson: {names}.').format(names=', '.join(self.exercises))}") from None

    def predict(self, name: str) -> Question:
        """The question to answer before writing an exercise."""
        self._known(name)
        return Question(catalogue.exercise(name))

    def watch(self, function: Any, *arguments: Any) -> Any:
        """Step through one call of a function: `lesson.watch(count_points, hand)`. The first 500 steps are shown."""
        if isinstance(function, OnDemand):
            function = function.__name__
        if isinstance(function, str):
            self._known(function)
        return watch.of_call(function, arguments, self.saved)

    def play(self, **options: Any) -> Any:
        """A table that plays by the learner's saved rules. It takes the options of `hearts.table.play`."""
        from hearts.coach import playing

        options = {"lesson": Path(self.number).stem, **options}
        return playing.play(self.workspace, **({**options, "save": False} if self.saved.checking else options))

    def play_in_text(self, seed: int | None = None) -> Any:
        """Play `python -m my_hearts` here, with no terminal."""
        from hearts.coach import text_game

        return text_game.play(self.saved, seed)

    def review(self, bot: Any, rounds: int = 3, **options: Any) -> Any:
        """Let a bot play some rounds, and show its costliest choices. It takes `opponents`, `seed` and house rules."""
        from hearts.coach import playing

        return playing.review(self.workspace, bot, rounds=rounds, **options)

    def enter_bot(self, name: str) -> Path:
        """Write the learner's bot into one file, for `hearts tournament`."""
        return bot_file.write(self.saved, name)

    def progress(self) -> None:
        """Show what is done and what comes next. Fails unless every exercise of the lesson has passed."""
        exercises = {name: self.saved.status(name) for name in self.exercises}
        panel = (
            progress.paper_panel(exercises)
            if self.is_paper
            else progress.lesson_panel(exercises, self.first, self.saved)
        )
        display(HTML(panel))
        left = [name for name, status in exercises.items() if status != "passed"]
        if not self.saved.checking:
            display(transfer.buttons(self.workspace))
        if left:
            raise NotYet(_("Not passed yet: {names}.").format(names=", ".join(left)))

    def history(self, name: str) -> None:
        """Show every attempt at an exercise, numbered for `restore`."""
        self._known(name)
        attempts, notes = self.workspace.history(name), []
        for number, attempt in enumerate(attempts, start=1):
            when = datetime.fromisoformat(attempt.time).astimezone().strftime("%Y-%m-%d %H:%M")
            title = _("Attempt {number}, {when}").format(number=number, when=when)
            title += " ✓" if attempt.status == "passed" else ""
            status = attempt.status if attempt.status in ("passed", "failed", "error") else "todo"
            notes.append(note(title, source=attempt.source.strip("\n"), status=status))
        words = _('To go back to one, run `lesson.restore("{name}", 1)` with its number.')
        if not attempts:
            words = _("No attempt at `{name}` yet.")
        display(HTML("".join(notes) + note(words=words.format(name=name))))

    def restore(self, name: str, number: int) -> None:
        """Go back to an attempt of the history: it is saved again, and put in a new cell."""
        self._known(name)
        attempts = self.workspace.history(name)
        if number not in range(1, len(attempts) + 1):
            message = _('There is no attempt {number}. `lesson.history("{name}")` lists them.')
            raise NotYet(message.format(number=number, name=name))
        attempt = attempts[number - 1]
        answer = Answer(name, attempt.source)
        if answer.statements() and not answer.is_todo and attempt.saved and not self.saved.checking:
            self.saved.save(answer, Attempt(attempt.source, attempt.status))
        self._new_cell(name, attempt.source)

    def reset(self, name: str) -> None:
        """Start an exercise again from its starter. The answer so far stays in the history."""
        self._known(name)
        if not self.saved.checking:
            self.workspace.borrow_again(name, Attempt(starter(name), "todo"))
            self.saved.last_run.pop(name, None)
        self._new_cell(name, starter(name))

    def _new_cell(self, name: str, source: str) -> None:
        self._publish(name)
        self.shell.set_next_input(f"%%exercise {name}\n{source.strip()}")
        words = _(
            "The code is in a new cell, just below. Delete this cell and the earlier `%%exercise {name}` cell, "
            "or running them would undo your later work."
        )
        display(HTML(note(words=words.format(name=name), status="passed")))


class OnDemand:
    """An exercise's name in the notebook. Loading all of them at the start would slow the first cell."""

    def __init__(self, name: str, loader: Any) -> None:
        self.__name__, self.loader = name, loader

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.loader()(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"<function {self.__name__}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Send the function itself to another process, and not the notebook behind it."""
        return partial, (self.loader(),)
