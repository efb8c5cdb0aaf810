"""`hearts handin` packs a learner's work; `hearts grade` marks a whole class."""

import getpass
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hearts.cli.check import exercise_file_option
from hearts.cli.start import default_folder
from hearts.locales import LANGUAGES, _, ngettext, set_language

if TYPE_CHECKING:
    from hearts.classroom import Results


@click.command(help=_("Pack your answers and notebooks into one zip, for your teacher."))
@click.argument("folder", metavar=f"[{_('DIR')}]", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help=_("Your name, which the zip takes. By default, your user name."))
def handin(folder: Path | None, name: str | None) -> None:
    from hearts.classroom.checking import read_own
    from hearts.classroom.handin import hand_in
    from hearts.workspace.folder import Workspace

    workspace = Workspace(folder or default_folder())
    if not workspace.package.is_dir():
        message = _("There is no workspace at {path}. Name yours, or run `hearts start`.")
        raise click.ClickException(message.format(path=workspace.folder))
    set_language(workspace.language)
    with suppress(KeyError, OSError, ImportError):  # Some accounts have no name.
        name = name or getpass.getuser()
    path, left_out = hand_in(workspace.folder, name or "")
    work = read_own(path)  # As the teacher will read it.
    for problem in left_out + work.problems:
        click.echo(problem, err=True)
    count = len(work.attempts)
    click.echo(ngettext("{count} answer is in the zip.", "{count} answers are in the zip.", count).format(count=count))
    click.echo(_("Give this file to your teacher: {path}").format(path=path))


def read_weights(_context: click.Context, _option: click.Parameter, text: str) -> dict[str, float]:
    pair = r"\s*(\w+)\s*[=:]\s*([0-9]+(?:[.,][0-9]+)?)\s*(?:[,;]|$)"
    if not re.fullmatch(f"(?:{pair})*", text):
        raise click.BadParameter(_("write them as card_points=2,legal_cards=0.5"))
    return {name: float(weight.replace(",", ".")) for name, weight in re.findall(pair, text)}


@click.command(
    help=_("Grade a class: a folder or a zip of submissions, such as a Moodle download."),
    epilog=_("If no lesson or exercise is named, those that the class attempted are graded."),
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
@click.option("--weights", default="", callback=read_weights, help=_("Such as legal_cards=3. The others weigh 1."))
@click.option("--out-of", type=float, default=20, show_default=True, help=_("The top grade."))
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=_("Moodle's grading worksheet, to be filled in."),
)
@exercise_file_option
@click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=_("The language of the reports. By default, that of most submissions."),
)
def grade(path: Path, out: Path, exercises: str, **options: Any) -> None:
    from hearts import classroom

    if options["language"]:
        set_language(options["language"])
    try:
        results = classroom.grade(path, out, exercises=re.findall(r"[^\s,;]+", exercises), progress=True, **options)
    except classroom.CannotGrade as error:
        raise click.ClickException(str(error)) from None
    set_language(results.language)
    summarise(results, out)
    if options["worksheet"]:
        click.echo(_("To upload to Moodle: {path}").format(path=out / "moodle_worksheet.csv"))
        click.echo(_("The learners' pages, for Moodle: {path}").format(path=out / "moodle_feedback.zip"))


def summarise(results: "Results", out: Path) -> None:
    if results.basis:
        click.echo(results.basis)
    click.echo(_("Exercises graded: {names}.").format(names=", ".join(results.weights)))
    count = sum(row.grade is not None for row in results.rows)
    summary = ngettext("{count} submission graded out of {total}.", "{count} submissions graded out of {total}.", count)
    click.echo(summary.format(count=count, total=len(results.rows)))
    for row in results.rows:
        if row.remarks:
            label = _("{name} (no grade)").format(name=row.learner) if row.grade is None else row.learner
            click.echo(f"- {label} · {' '.join(row.remarks)}")
    for warning in results.warnings:
        click.secho(warning, fg="yellow", err=True)
    click.echo(_("The class report: {path}").format(path=out / "report.html"))
    click.echo(_("The grades: {path}").format(path=out / "grades.xlsx"))
    click.echo(_("A page for each learner: {path}").format(path=out / "feedback"))
