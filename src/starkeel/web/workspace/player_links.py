"""The players' secret links, kept in the workspace so that they outlast the server."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.core.errors import Unusable
from starkeel.files.saving import write_file
from starkeel.referee.game import Game
from starkeel.tasks import RLock
from starkeel.web.workspace.folder import Workspace

GAME = ".game"
FILE = ".starkeel-links.json"


class PlayerLink(NamedTuple):
    """`id` is in the address, and `token` after its #. The commitment tells a game from a later one
    of its name.
    """

    id: str
    token: str
    file: str
    commitment: str
    side: int

    @property
    def url(self) -> str:
        return f"/play/{self.id}"


@dataclass(frozen=True)
class PlayerLinks:
    workspace: Workspace
    _changing: Any = field(default_factory=RLock)

    def all(self) -> list[PlayerLink]:
        path = self.workspace.inside(FILE)
        try:
            with self._changing:
                return (
                    [PlayerLink(**seat) for seat in json.loads(path.read_bytes())]
                    if path.exists()
                    else []
                )
        except (OSError, ValueError, TypeError):
            raise Unusable(
                f"the links cannot be read: the referee must delete {FILE}, and make new ones"
            ) from None

    def of(self, file: str, game: Game) -> dict[int, PlayerLink]:
        return {
            s.side: s
            for s in self.all()
            if (s.file, s.commitment) == (file, game.log.secret.commitment)
        }

    def renew(self, file: str, game: Game, side: int, *, anew: bool = True) -> None:
        """Revoke a side's link, and perhaps make it another."""
        with self._changing:
            links = [seat for seat in self.all() if (seat.file, seat.side) != (file, side)]
            if anew:
                token = secrets.token_urlsafe(32)
                links.append(
                    PlayerLink(secrets.token_hex(6), token, file, game.log.secret.commitment, side)
                )
            self._write(links)

    def follow(self, old: str, new: str) -> None:
        """Keep a game's links working when its file is moved."""
        with self._changing:
            links = self.all()
            if any(seat.file == old for seat in links):
                self._write(
                    [seat._replace(file=new) if seat.file == old else seat for seat in links]
                )

    def _write(self, links: list[PlayerLink]) -> None:
        write_file(
            self.workspace.inside(FILE), json.dumps([seat._asdict() for seat in links], indent=1)
        )
