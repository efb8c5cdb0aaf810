"""Saving a table's game after each move, so that it outlives the kernel."""

import secrets
from datetime import UTC, datetime
from pathlib import Path

from hearts.game import Game
from hearts.game.saves import UnreadableSave, load_game, save_game
from hearts.locales import _

FOLDER = "saved_games"
KEPT = 20  # Games in a folder; older ones make room.


class Autosave:
    """One named `.json` file, or a folder in which each game has a file of its own, or nowhere."""

    def __init__(self, place: bool | str | Path) -> None:
        path = None if place is False else Path(FOLDER if place is True else place).absolute()
        self.file = path if path and path.suffix.lower() == ".json" else None
        self.folder = None if self.file else path
        self.complaint = ""
        self._offered: Path | None = None

    def find(self) -> tuple[Game, list[str | None]] | None:
        """The game in the named file, or the latest in the folder, with its players, unless it is over."""
        self._offered = next(reversed(self._games()), None) if self.folder else self.file
        if self._offered is None or not self._offered.exists():
            return None
        try:
            game, players = load_game(self._offered)
        except UnreadableSave as error:
            self.complaint = str(error)
            if not self.folder:
                self.file = None
                self.complaint += " " + _("This game will not be saved.")
            return None
        return None if game.is_over else (game, players)

    def begin(self) -> None:
        """Make room for a new game, beside the last one."""
        if self.folder:
            self.file = None

    def keep(self, game: Game, players: list[str | None], resumed: bool = False) -> None:
        """Save the game. One that is resumed moves to a new file, so that two tables never share one."""
        try:
            if self.folder and not self.file:
                for path in self._games()[: 1 - KEPT]:
                    _discard(path)
                self.file = self.folder / f"game-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.json"
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                save_game(game, self.file, players)
            if resumed and self.folder and self._offered:
                _discard(self._offered)
        except OSError as error:
            self.complaint = _("The game could not be saved ({cause}).").format(cause=error.strerror)

    def _games(self) -> list[Path]:
        """The folder's games, oldest first."""
        try:
            games = self.folder.glob("game-????????-??????-??????-????.json") if self.folder else ()
            return sorted(games, key=lambda path: (path.stat().st_mtime_ns, path.name))
        except OSError:
            return []


def _discard(path: Path) -> None:
    """Delete a saved game, but never a file that we cannot read."""
    try:
        load_game(path)
    except UnreadableSave:
        return
    path.unlink(missing_ok=True)
