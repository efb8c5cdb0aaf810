"""A lesson's closing panel. It follows the teacher's edition, when the workspace has one."""

from pathlib import Path

from hearts._support.locales import _, ngettext
from hearts.coach.checker import pages
from hearts.coach.notebook.widgets import note
from hearts.coach.workspace import create
from hearts.coach.workspace.edition import Course
from hearts.coach.workspace.first_cell import FirstCell
from hearts.coach.workspace.folder import WorkspaceError
from hearts.coach.workspace.saved_answers import SavedAnswers
from hearts.game.ruleset import REQUIRED_RULES


def borrowed_for_good(rules: list[str]) -> str:
    """What to say of the rules that a teacher has taken out."""
    words = ngettext(
        "In this course you do not write {names}: that rule stays borrowed from the kit.",
        "In this course you do not write {names}: these rules stay borrowed from the kit.",
        len(rules),
    )
    return words.format(names=", ".join(f"`{name}`" for name in rules)) if rules else ""


def course_of(saved: SavedAnswers) -> Course | None:
    try:
        return Course.followed_by(saved.workspace)
    except WorkspaceError:  # Another of the teacher's lessons is half written. Handing it out will say so.
        return None


def ends_the_game(first: FirstCell, course: Course | None, saved: SavedAnswers) -> bool:
    """Whether this is the last lesson of a course in which the game is written."""
    return _later_lessons(first, course, saved) == [] and (course is None or "play_game" in course.exercises)


def lesson_panel(
    exercises: dict[str, str], first: FirstCell, course: Course | None, saved: SavedAnswers, fails_final_check: bool
) -> str:
    """`exercises` gives the status of each exercise of the lesson."""
    set_rules = [*course.exercises, *exercises] if course else REQUIRED_RULES
    rules = {name: saved.status(name) for name in REQUIRED_RULES if name in set_rules and name not in first.dropped}
    left = [name for name, status in exercises.items() if status != "passed"]
    if left:
        text = ngettext("{count} exercise left in this lesson.", "{count} exercises left in this lesson.", len(left))
        headline, next_step = text.format(count=len(left)), _("Next: `{name}`.").format(name=left[0])
    elif fails_final_check:
        headline = _("Every exercise passes, but the final check does not yet.")
        next_step = _("Do what its message says, then run `lesson.check()` again.")
    else:
        headline, next_step = _("Lesson complete. Well done!"), _next_lesson(first, course, saved)
    return pages.render(
        "progress.html",
        headline=headline,
        next_step=next_step,
        exercises=exercises,
        is_complete=not left and not fails_final_check,
        rules=rules,
        own=list(rules.values()).count("passed"),
        borrowed=borrowed_for_good([name for name in REQUIRED_RULES if name not in rules]),
    )


def paper_panel(exercises: dict[str, str]) -> str:
    left = [f"`{name}`" for name, status in exercises.items() if status != "passed"]
    reminder = _("Passing the examples is not the mark: your teacher will try other cases.")
    if left:
        return note(_("Not passed yet: {names}.").format(names=", ".join(left)), reminder)
    return note(_("Every question has an answer, and no example goes wrong."), reminder, status="passed")


def _later_lessons(first: FirstCell, course: Course | None, saved: SavedAnswers) -> list[Path] | None:
    """None for a teacher's own exercises, outside any course."""
    if course:
        lessons = [str(notebook.start.lesson) if notebook.start else None for notebook in course.notebooks]
        if str(first.lesson) in lessons:
            return [notebook.path for notebook in course.notebooks[lessons.index(str(first.lesson)) + 1 :]]
    elif first.number:
        return [path for path in create.lessons_of(saved.workspace) if path.name[:2] > first.number]
    return None


def _next_lesson(first: FirstCell, course: Course | None, saved: SavedAnswers) -> str:
    later = _later_lessons(first, course, saved)
    if later is None:
        return ""
    if later:
        return _("Next: open `{name}` from the list of files.").format(name=later[0].name)
    return _("That was the last lesson. To go further, read the kit's own code: start with `hearts/rules/`.")
