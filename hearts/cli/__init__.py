"""The `hearts` command. Each command imports what it needs when it runs, so `--help` answers at once."""

import click

from hearts import __version__
from hearts.cli.tournament import tournament
from hearts.locales import _


@click.group(help=_("Learn to program by writing the card game Hearts."))
@click.version_option(__version__, prog_name="hearts-kit")
def main() -> None:
    pass


main.add_command(tournament)
