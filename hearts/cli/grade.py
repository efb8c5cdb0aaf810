"""`hearts handin` packs a learner's work; `hearts grade` marks a whole class."""

import atexit
import gc
import getpass
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hearts._support.locales import LANGUAGES, _, ngettext, set_language
from hearts._support.plain_error import PlainError
from hearts.cli.check import exercise_file_option, trust_option
from hearts.cli.start import course_option, default_folder

if TYPE_CHECKING:
    from hearts.classroom import Results


@click.command(help=_("Pack your answers and notebooks into one zip, for your teacher."))
@click.argument("folder", metavar=f"[{_('DIR')}]", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help=_("Your name, which the zip takes. By default, your user name."))
def handin(folder: Path | None, name: str | None) -> None:
    from hearts.classroom.checking import read_own
    from hearts.coach.workspace.edition import load_exercises
    from hearts.coach.workspace.folder import Workspace
    from hearts.coach.workspace.handin import contents, hand_in

    workspace = Workspace(folder or default_folder())
    if not workspace.package.is_dir():
        message = _("There is no workspace at {path}. Name yours, or run `hearts start`.")
        raise click.ClickException(message.format(path=workspace.folder))
    set_language(workspace.language)
    with suppress(KeyError, OSError, ImportError):  # Some accounts have no name.
        name = name or getpass.getuser()
    path, left_out = hand_in(workspace.folder, name or "")
    catalogue = workspace.catalogue
    with suppress(PlainError):  # Only to count the answers to a teacher's exercises.
        catalogue, _names = load_exercises(workspace)
    work = read_own(path, catalogue)  # As the teacher will read it.
    for problem in left_out + work.problems:
        click.echo(problem, err=True)
    count = len(work.attempts)
    click.echo(ngettext("{count} answer is in the zip.", "{count} answers are in the zip.", count).format(count=count))
    click.echo(contents())
    click.echo(_("Give this file to your teacher: {path}").format(path=path))


def read_weights(_context: click.Context, _option: click.Parameter, text: str) -> dict[str, float]:
    pair = r"\s*(\w+)\s*[=:]\s*([0-9]+(?:[.,][0-9]+)?)\s*(?:[,;]|$)"
    if not re.fullmatch(f"(?:{pair})*", text):
        raise click.BadParameter(_("write them as card_points=2,legal_cards=0.5"))
    return {name: float(weight.replace(",", ".")) for name, weight in re.findall(pair, text)}


def read_number(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    try:
        return None if text is None else float(text.replace(",", "."))
    except ValueError:
        raise click.BadParameter(_("write a number, such as 10 or 0.5")) from None


@click.command(
    help=_("Grade a class: a folder or a zip of submissions, such as a Moodle download."),
    epilog=_(
        "If no lesson or exercise is named, those that the class attempted are graded. "
        "To add a late submission, grade it into the same folder as the class."
    ),
)
@click.argument("path", metavar=_("PATH"), type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar=_("DIR"),
    type=click.Path(file_okay=False, path_type=Path),
    help=_("The folder for the grades and the reports."),
)
@click.option("--lessons", help=_("The lessons to grade, such as 1-7 or 1,3."))
@click.option("--exercises", default="", help=_("The exercises to grade, such as card_points,deal."))
@click.option(
    "--weights",
    default="",
    callback=read_weights,
    help=_("Such as legal_cards=3. The others weigh their points, or 1."),
)
@click.option("--out-of", metavar="N", callback=read_number, help=_("The top grade. By default, 20."))
@click.option("--round", "nearest", metavar="N", callback=read_number, help=_("Round grades to a step such as 0.5."))
@click.option("--round-up", "upwards", metavar="N", callback=read_number, help=_("The same, but always upwards."))
@click.option(
    "--class-list",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=_("The learners' names. Those who handed in nothing are marked absent."),
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=_("Moodle's grading worksheet, to be filled in."),
)
@exercise_file_option
@course_option
@trust_option
@click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=_("The language of the reports. By default, that of most submissions."),
)
def grade(path: Path, out: Path, exercises: str, nearest: float | None, upwards: float | None, **options: Any) -> None:
    gc.set_threshold(50_000)  # Python's usual 700 has a tenth of the time spent looking for rubbish.
    from hearts import classroom

    if options["language"]:
        set_language(options["language"])
    if nearest is not None and upwards is not None:
        raise click.UsageError(_("Choose between --round and --round-up."))
    options.update(rounding=nearest if upwards is None else upwards, round_up=upwards is not None)
    results = classroom.grade(path, out, exercises=re.findall(r"[^\s,;]+", exercises), progress=True, **options)
    set_language(results.language)
    summarise(results, out)
    name_the_files(results, out, is_class=(path / "class.sqlite").exists())
    atexit.register(gc.freeze)  # Or Python goes through all its objects before it leaves.


def summarise(results: "Results", out: Path) -> None:
    from hearts.classroom.results import for_the_teacher

    if results.basis:
        click.echo(results.basis)
    click.echo(_("Exercises graded: {names}.").format(names=", ".join(results.weights)))
    count = sum(row.grade is not None for row in results.rows)
    summary = ngettext("{count} submission graded out of {total}.", "{count} submissions graded out of {total}.", count)
    click.echo(summary.format(count=count, total=sum(not (row.is_absent or row.is_left_over) for row in results.rows)))
    for row in results.rows:
        if remarks := [*filter(None, [results.origin_of_grade(row)]), *for_the_teacher(row)]:
            label = _("{name} (no grade)").format(name=row.learner) if row.is_question else row.learner
            click.echo(f"- {label} · {' '.join(remarks)}")
    for warning in results.warnings:
        click.secho(warning, fg="yellow", err=True)


def name_the_files(results: "Results", out: Path, is_class: bool) -> None:
    click.echo(_("The class report: {path}").format(path=out / "report.html"))
    click.echo(_("The grades: {path}").format(path=out / "grades.xlsx"))
    click.echo(_("To change a grade or add a comment, type it there, save, close, and run this command again."))
    click.echo(_("A page for each learner: {path}").format(path=out / "feedback"))
    click.echo(_("All the feedback, to print: {path}").format(path=out / "feedback.html"))
    if results.worksheet:
        click.echo(_("Upload this to Moodle first: {path}").format(path=out / "moodle_worksheet.csv"))
    if "moodle_feedback.zip" in results.written:
        click.echo(_("Then the learners' pages: {path}").format(path=out / "moodle_feedback.zip"))
    elif not results.worksheet and not is_class and any(row.id for row in results.rows):
        click.echo(_("To send grades and pages back to Moodle, give its grading worksheet with --worksheet."))
