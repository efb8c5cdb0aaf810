"""The `lesson` of a notebook: `%%exercise`, predictions, the table, progress and history."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import HTML, display

import hearts
from hearts._support.locales import _, set_language
from hearts.coach.checker import crashes
from hearts.coach.course.answers import Answer, starter
from hearts.coach.course.catalogue import CARD_NAMES, EXTRA, OURS, UnknownExercise
from hearts.coach.notebook import (
    cell_finder,
    ending,
    final_check,
    guessing,
    magic,
    progress,
    saving,
    sheet,
    showing,
    transfer,
    watch,
)
from hearts.coach.notebook.cells import attempts
from hearts.coach.notebook.cells.notes import Notes
from hearts.coach.notebook.cells.on_demand import OnDemand
from hearts.coach.notebook.help import HelpTaken
from hearts.coach.notebook.make_room import MakeRoom
from hearts.coach.notebook.prediction import Question
from hearts.coach.notebook.widgets import note
from hearts.coach.workspace import bot_file, create, lending, nbval_run, stale_cells
from hearts.coach.workspace.first_cell import FirstCell
from hearts.coach.workspace.folder import Attempt, Workspace, WorkspaceError
from hearts.coach.workspace.saved_answers import NotYet, SavedAnswers
from hearts.game.ruleset import REQUIRED_RULES


def _say_ready(more: str) -> None:
    """The witness is a widget that is never shown. Once it has died with its kernel, `later` is served instead."""
    mark = {"witness": ipywidgets.Layout().model_id, "later": _("Run this cell first, each time you open the lesson.")}
    words = f"{_('Ready. Go on to the next cell.')} {more}".strip()
    display(HTML(note(words=words, status="passed")), metadata={"hearts": mark})


class Lesson:
    """Made by `hearts.coach.start`, in the first cell."""

    def __init__(self, first: FirstCell) -> None:
        self.shell: Any = get_ipython()
        if self.shell is None:
            raise RuntimeError(_("A lesson starts in a Jupyter notebook. In a terminal, use `hearts check`."))
        self.help_taken = defaultdict[str, HelpTaken](HelpTaken)
        if first.language:
            set_language(first.language)
        self.first, self.number = first, first.number or str(first.lesson)
        try:
            self.catalogue, self.exercises = first.load(Path.cwd(), OURS)
        except UnknownExercise as error:
            raise NotYet(str(error)) from None
        self.workspace = Workspace.around(Path.cwd(), self.catalogue)
        checked = nbval_run.being_checked()
        self.saved = SavedAnswers(self.workspace, checking=checked is not None)
        self._cells_checked = nbval_run.exercise_cells(checked) if checked else {}  # Empty outside nbval.
        self._fails_final_check = False
        self._last_run: dict[str, str] = {}  # The code that each exercise's cell last ran with.
        self.is_paper = first.number is None and any(self.catalogue.exercise(name).on_paper for name in self.exercises)
        self._prepare_notebook()
        set_language(first.language or self.workspace.language)
        self.answers = first.answers and not self.is_paper and self.workspace.settings().get("answers", True)
        if not self.saved.checking:
            create.complete_package(self.workspace)
            with suppress(NotYet, WorkspaceError, OSError, ValueError):  # A lesson runs without its file, too.
                stale_cells.record_drafts(self.workspace, nbval_run.this_notebook(self.number))
        borrowed = progress.borrowed_for_good([name for name in first.dropped if name in REQUIRED_RULES])
        Notes(self.shell, [*self.exercises, *self.catalogue.challenges(self.number)])
        MakeRoom()
        _say_ready(borrowed)

    def _prepare_notebook(self) -> None:
        self.shell.register_magic_function(self._exercise, "cell", "exercise")
        self.shell.register_magic_function(self._misplaced, "line", "exercise")
        if magic.magic_first not in self.shell.input_transformers_cleanup:
            self.shell.input_transformers_cleanup.append(magic.magic_first)
        self.shell.display_formatter.formatters["text/html"].for_type(list, magic.draw_cards)
        magic.write_cards_as_drawn()
        self.shell.push({name: getattr(hearts, name) for name in CARD_NAMES})
        self._publish()
        if str(self.workspace.folder) not in sys.path:
            sys.path.append(str(self.workspace.folder))  # For `import my_hearts`.

    def _publish(self, *more: str) -> None:
        """Let other cells call the exercises so far. Each is loaded at its first call."""
        here = [*self.exercises, *self.catalogue.challenges(self.number), *more]
        # Other cells may still call one that the teacher has dropped.
        ours = self.catalogue.names(self.first.number or EXTRA)
        for name in [*self.catalogue.before(ours[-1]), *ours, *here]:
            if self.catalogue.in_words(name):
                continue
            if name in more or isinstance(self.shell.user_ns.get(name), OnDemand | None):
                self.shell.user_ns[name] = OnDemand(name, self.saved, name in here)

    def _misplaced(self, line: str) -> None:
        raise NotYet(_("`%%exercise` must be the first line of its cell. Move the code above it to below it."))

    def _exercise(self, line: str, cell: str) -> None:
        """%%exercise NAME: save the cell's answer into my_hearts/, check it, and show the verdict."""
        name = line.strip()
        self._known(name)
        self._last_run[name] = cell
        written = self._written(name, cell)
        verdict = self.saved.hand_in(written, saving.running_cell(self.shell))
        if verdict.status != "passed" and len(cells := self._cells_checked.get(name, [])) > 1:
            written = self._written(name, cells[-1])  # `restore` puts its cell below the one that it replaces.
            verdict = self.saved.hand_in(written)
        self._publish(name)
        if not written.is_todo and not written.margin_line:
            magic.run_trials(written, self.shell.user_ns, self.saved.function)
        verdict.advice = crashes.from_another_cell(verdict.error, verdict.advice, self.shell.user_ns, self.catalogue)
        if newer := self.saved.newer.get(name):
            saving.show_newer_answer(written, newer, partial(self._take, written))
        showing.show(verdict, self.saved, self.help_taken[name], self.answers and not written.in_words)
        if not self.saved.checking:
            saving.SaveNotebook()
        if verdict.status != "passed" and not self.catalogue.entries[name].challenge:
            # The panel has said it all, but nbval reports nothing except this exception.
            shown = None if self.saved.checking else _("Not passed yet: {names}.").format(names=name)
            if newer:
                shown = _("The cell of {name} is older than your answer that passed.").format(name=name)
            raise NotYet(verdict.message, shown)

    def _written(self, name: str, cell: str) -> Answer:
        source = "\n" + cell.rstrip() + "\n"  # The magic was line 1.
        return self.workspace.with_modules(Answer(name, source, catalogue=self.catalogue))

    def _take(self, answer: Answer) -> None:
        self.saved.take(answer)
        self._publish(answer.name)

    def _known(self, name: str) -> None:
        if not isinstance(name, str):
            raise NotYet(_('Put the exercise\'s name in quotes: "{name}".').format(name=getattr(name, "__name__", "…")))
        try:
            self.catalogue.exercise(name)
        except UnknownExercise as error:
            raise NotYet(f"{error} {_('In this lesson: {names}.').format(names=', '.join(self.exercises))}") from None

    def predict(self, name: str) -> Question:
        """The question to answer before writing an exercise."""
        self._known(name)
        return Question(self.catalogue.exercise(name))

    def guess(self, value: Any, among: Iterable[Any] = (True, False)) -> None:
        """Ask for a value before showing it: `lesson.guess(7 % 4, among=[1, 2, 3])`."""
        display(guessing.question(value, among, sys._getframe(1)))

    def summary(self) -> sheet.PrintButton:
        """A button that prints the lesson's rules and recap on one sheet."""
        return sheet.of_lesson(self.number, self.workspace)

    def watch(self, function: Any, *arguments: Any) -> Any:
        """Step through one call of a function: `lesson.watch(count_points, hand)`. The first 500 steps are shown."""
        if isinstance(function, OnDemand):
            function = function.__name__
        if isinstance(function, str):
            self._known(function)
        return watch.of_call(function, arguments, self.saved)

    def play(self, **options: Any) -> Any:
        """A table that plays by the learner's saved rules. It takes the options of `hearts.table.play`."""
        from hearts.coach.notebook import playing

        options = {"lesson": Path(self.number).stem, **options}
        return playing.play(self.workspace, **({**options, "save": False} if self.saved.checking else options))

    def play_in_text(self, seed: int | None = None) -> Any:
        """Play `python -m my_hearts` here, with no terminal."""
        from hearts.coach.notebook import text_game

        return text_game.play(self.saved, seed)

    def review(self, bot: Any, rounds: int = 3, **options: Any) -> Any:
        """Let a bot play some rounds, and show its costliest choices. It takes `opponents`, `seed` and house rules."""
        from hearts.coach.notebook import playing

        return playing.review(self.workspace, bot, rounds=rounds, **options)

    def practise(self, seed: int | None = None) -> Any:
        """A few minutes of fresh questions on the exercises that have passed so far."""
        from hearts.coach.practice import choosing, widget

        if self.saved.checking:
            return None
        here = [*self.exercises, *self.catalogue.challenges(self.number)]
        here = [name for name in here if not self.catalogue.in_words(name)]
        return widget.practise(choosing.Chooser(self.saved, here, self.answers, seed), self.is_paper)

    practice = practise

    def climb(self, bot: Any = None) -> None:
        """Set a bot against ever stronger rivals, until one beats it. By default, it is the learner's own."""
        from hearts.coach.notebook import climbing

        if not self.saved.checking:  # It marks nothing, so a check need not wait for it.
            climbing.climb(self.saved, bot, "champion" if "champion" in self.exercises else "choose_card")

    def is_mine(self, name: str) -> bool:
        """Whether the learner's own answer to this exercise passes."""
        self._known(name)
        return self.saved.status(name) == "passed"

    def enter_bot(self, name: str) -> Path:
        """Write the learner's bot into one file, for `hearts tournament`."""
        path = bot_file.write(self.saved, name, tell=lambda words: display(HTML(note(words=words))))
        if borrowed := bot_file.borrowed(self.saved):
            display(HTML(note(words=lending.in_words(borrowed))))
        return path

    def check(self, notebook: str | Path | None = None) -> None:
        """Run this lesson from top to bottom under nbval, and fail unless it passes. No answer is changed."""
        if self.saved.checking:  # nbval would start itself without end.
            return
        if not nbval_run.CAN_RUN:
            return final_check.say_not_needed()
        if notebook:
            return final_check.FinalCheck(Path(notebook)).run()
        self._stop_unless_passed()
        check = final_check.FinalCheck(nbval_run.this_notebook(self.number))
        check.save_first(self._last_run)
        if gone := [name for name in self.exercises if name not in nbval_run.exercise_cells(check.notebook)]:
            display(cell_finder.CellFinder(self.workspace, gone))
            check.fail(_("Every exercise needs its cell, and `{name}` has none.").format(name=gone[0]))
        self._fails_final_check = True
        check.run()
        self._fails_final_check = False

    def _stop_unless_passed(self) -> None:
        if left := [name for name in self.exercises if self.saved.status(name) != "passed"]:
            display(cell_finder.CellFinder(self.workspace, self.exercises, left))
            raise NotYet(_("Not passed yet: {names}.").format(names=", ".join(left)))

    def progress(self) -> None:
        """Show what is done and what comes next. Fails unless every exercise of the lesson has passed."""
        for name, cells in self._cells_checked.items():
            if name in self.exercises and name not in self.saved.last_run:  # Its cell stands below this one.
                self.saved.hand_in(self._written(name, cells[-1]))
        exercises = {name: self.saved.status(name) for name in self.exercises}
        course = None if self.is_paper else progress.course_of(self.saved)
        panel = (
            progress.paper_panel(exercises)
            if self.is_paper
            else progress.lesson_panel(exercises, self.first, course, self.saved, self._fails_final_check)
        )
        display(HTML(attempts.earlier_answers_kept(self.saved, self.exercises) + panel))
        left = [name for name, status in exercises.items() if status != "passed"]
        if not self.saved.checking:
            finder = cell_finder.CellFinder(self.workspace, self.exercises, left)
            display(ipywidgets.VBox([finder, transfer.buttons(self.workspace)]))
        if left:
            raise NotYet(_("Not passed yet: {names}.").format(names=", ".join(left)))
        if not self.saved.checking and progress.ends_the_game(self.first, course, self.saved):
            ending.show(self.saved, self.first, course)

    def export(self) -> None:
        """Show what the learner has built, and write `my_game.zip`, which runs without the kit."""
        if not self.saved.checking:
            ending.show(self.saved, self.first, progress.course_of(self.saved), as_file=True)

    def history(self, name: str) -> None:
        """Show every attempt at an exercise, numbered for `restore`."""
        self._known(name)
        display(HTML(attempts.listing(name, self.workspace.history(name))))

    def restore(self, name: str, number: int | str | None = None) -> None:
        """Go back to an attempt: it is saved again, and put in a new cell. With no number, list the attempts."""
        self._known(name)
        if number is None:
            return self.history(name)
        attempt = attempts.chosen(name, self.workspace.history(name), number)
        answer = Answer(name, attempt.source, catalogue=self.catalogue)
        if answer.statements() and not answer.is_todo and attempt.saved and not self.saved.checking:
            self.saved.save(answer, Attempt(attempt.source, attempt.status))
        self._new_cell(name, attempt.source)

    def reset(self, name: str) -> None:
        """Start an exercise again from its starter. The answer so far stays in the history."""
        self._known(name)
        if not self.saved.checking:
            self.workspace.borrow_again(name, Attempt(starter(name, self.catalogue), "todo"))
            self.saved.last_run.pop(name, None)
        self._new_cell(name, starter(name, self.catalogue))

    def _new_cell(self, name: str, source: str) -> None:
        self._publish(name)
        self.shell.set_next_input(f"%%exercise {name}\n{source.strip()}")
        words = _(
            "The code is in a new cell, just below. Delete this cell and the earlier `%%exercise {name}` cell, "
            "or running them would undo your later work."
        )
        display(HTML(note(words=words.format(name=name), status="passed")))
