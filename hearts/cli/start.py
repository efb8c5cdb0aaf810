"""`hearts init` makes a workspace; `hearts start` also opens it in JupyterLab."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hearts import __version__
from hearts.locales import LANGUAGES, _, ngettext, set_language

if TYPE_CHECKING:
    from hearts.workspace.folder import Workspace

language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=_("The language of the lessons. By default the workspace's, else the computer's."),
)


@click.command(help=_("Make or complete a workspace. No work is overwritten."))
@click.argument("folder", metavar=_("DIR"), type=click.Path(file_okay=False, path_type=Path))
@language_option
@click.option("--solved", is_flag=True, help=_("Fill in the model answers."))
@click.option("--no-answers", is_flag=True, help=_("Give hints that stop short of the answer."))
def init(folder: Path, lang: str | None, solved: bool, no_answers: bool) -> None:
    if solved and no_answers:
        raise click.UsageError(_("Choose between --solved and --no-answers."))
    hand_out(folder, lang, solved=solved, answers=not no_answers)


@click.command(
    help=_("Open the course in JupyterLab, at the first unfinished lesson."),
    epilog=_("DIR is the workspace, made if needed; by default, workspace/. Any other option goes to Jupyter."),
    context_settings={"ignore_unknown_options": True},
)
@click.argument("words", metavar=f"[{_('DIR')}]", nargs=-1, type=click.UNPROCESSED)
@language_option
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
@click.version_option(__version__, prog_name="hearts-kit", help=_("Show the version and exit."))
def start(words: tuple[str, ...], lang: str | None, no_browser: bool) -> None:
    from hearts.cli.server import serve, split_options
    from hearts.workspace.create import first_unfinished

    folders, jupyter_options = split_options(words)
    if len(folders) > 1:
        raise click.UsageError(_("Give one folder only. If its name has spaces, put it in quotes."))
    workspace = hand_out(Path(folders[0]) if folders else default_folder(), lang)
    serve(workspace.folder, first_unfinished(workspace), jupyter_options, open_browser=not no_browser)


def default_folder() -> Path:
    """The current folder if it is a workspace, else workspace/ (which start.py places beside itself)."""
    if Path("my_hearts").is_dir():
        return Path()
    return Path(os.environ.get("HEARTS_WORKSPACE") or "workspace")


def hand_out(folder: Path, language: str | None, solved: bool = False, answers: bool = True) -> "Workspace":
    """Make or complete the workspace, say what changed, and speak its language from then on."""
    from hearts.workspace import create

    if language:
        set_language(language)
    result = create.init(folder.expanduser(), language, solved=solved, answers=answers)
    set_language(result.workspace.language)
    click.echo(_("Your workspace: {folder}").format(folder=result.workspace.folder))
    if count := len(result.added):
        click.echo(ngettext("{count} lesson added.", "{count} lessons added.", count).format(count=count))
    if names := ", ".join(path.name for path in result.refreshed):
        click.echo(_("Brought up to date: {names}.").format(names=names))
    if names := ", ".join(path.name for path in result.kept):
        click.echo(_("Kept with your changes: {names}. To get the kit's version, rename yours.").format(names=names))
    return result.workspace
