"""`hearts tournament`: a leaderboard for a folder of learners' bots."""

import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hearts.files import never_a_formula
from hearts.locales import _, ngettext

if TYPE_CHECKING:
    from hearts.lab import Tournament

WORKERS = min(os.cpu_count() or 1, 4)  # Each worker keeps a process for every bot, so more costs memory.


@click.command(help=_("Rank the bots of a folder: .py files, or learners' workspaces."))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--deals", type=int, default=100, show_default=True, help=_("Deals; each is played from every seat."))
@click.option("--seed", type=int, help=_("The same seed gives the same tournament."))
@click.option("--time-limit", type=float, default=2.0, show_default=True, help=_("Seconds allowed for a move."))
@click.option("--workers", type=click.IntRange(1, 60), default=WORKERS, help=_("Processes that share the deals."))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("A folder for leaderboard.csv, forfeits.csv and leaderboard.png."),
)
def tournament(folder: Path, deals: int, seed: int | None, time_limit: float, workers: int, out: Path | None) -> None:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    from hearts import lab
    from hearts.lab.entrants import find_bots

    try:
        entrants = find_bots(folder)
        if out:
            out.mkdir(parents=True, exist_ok=True)  # Find out now, not after the tournament, if it cannot be done.
        announce(folder, entrants, out)
        with ProcessPoolExecutor(workers, mp_context=get_context("spawn")) as executor:
            try:
                result = lab.tournament(
                    entrants, deals, seed=seed, executor=executor, time_limit=time_limit, progress=sys.stderr.isatty()
                )
            except KeyboardInterrupt:
                executor.shutdown(wait=False, cancel_futures=True)
                time.sleep(0.3)  # Python 3.11 prints a traceback if a worker ends before the pool has tidied up.
                for worker in active_children():  # Left alone, they would play the batches already handed to them.
                    worker.terminate()
                raise
        show(result, deals)
        if out:
            save(result, out)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None


def announce(folder: Path, entrants: dict[str, Path], out: Path | None) -> None:
    """Say who plays, and what a teacher would not guess from the leaderboard."""
    from hearts.lab.entrants import borrowed_parts, pack_entrants, visible

    click.echo(ngettext("{count} bot enters.", "{count} bots enter.", len(entrants)).format(count=len(entrants)))
    known = {path.resolve() for path in [*entrants.values(), *([out] if out else [])]}
    if not known & {folder.resolve(), folder.resolve() / "my_hearts"}:  # The rest of a workspace is no surprise.
        if left_out := [path.name for path in visible(folder) if path.resolve() not in known]:
            click.echo(
                _("Left out, as they hold no Python file (unpack any zip first): {names}").format(
                    names=", ".join(left_out)
                )
            )
    for name, bot in pack_entrants(entrants).items():
        if parts := borrowed_parts(bot):
            click.echo(_("{name} still borrows from the kit: {parts}").format(name=name, parts=", ".join(parts)))


def show(result: "Tournament", deals: int) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, emoji=False, highlight=False)  # A bot's name is text, whatever it looks like.
    figures = [Column(title, justify="right") for title in (_("Points a round"), _("95 % interval"), _("Forfeits"))]
    table = Table(Column("#", justify="right"), Column(_("Bot"), overflow="fold"), *figures, box=box.SIMPLE_HEAD)
    for name, rank, score, low, high, forfeits in result.leaderboard.itertuples():
        table.add_row(str(rank), name, f"{score:.2f}", f"{low:.2f} - {high:.2f}", str(forfeits))
    console.print(table)
    console.print(_("{deals} deals, seed {seed}. Lower is better.").format(deals=deals, seed=result.seed))
    if len(result.forfeits):
        console.print("\n" + _("Forfeited moves were played at random. The first of each kind:"))
    for name, _reason, moves, example in result.forfeits.itertuples(index=False):
        console.print(f"- {name} ({moves}) {example}")


def save(result: "Tournament", out: Path) -> None:
    from matplotlib.figure import Figure

    from hearts.lab.error_bars import figure_size

    board = result.leaderboard.round(2).reset_index()
    for name, table in (("leaderboard", board), ("forfeits", result.forfeits)):
        table.map(never_a_formula).to_csv(out / f"{name}.csv", index=False, encoding="utf-8-sig")
    figure = Figure(figsize=figure_size(len(board)), layout="constrained")
    result.plot(figure.subplots())
    figure.savefig(out / "leaderboard.png", dpi=150)
