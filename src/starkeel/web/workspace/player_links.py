"""The players' secret links, kept in the workspace so that they outlast the server."""

import json
import secrets
import threading
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.core.errors import Unusable
from starkeel.files.saving import write_file
from starkeel.referee.game import Game
from starkeel.web.workspace.library import Workspace

GAME = ".game"
FILE = ".starkeel-links.json"


class Seat(NamedTuple):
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
class Seats:
    workspace: Workspace
    _changing: Any = field(default_factory=threading.RLock)

    def all(self) -> list[Seat]:
        path = self.workspace.inside(FILE)
        try:
            with self._changing:
                return (
                    [Seat(**seat) for seat in json.loads(path.read_bytes())]
                    if path.exists()
                    else []
                )
        except (OSError, ValueError, TypeError):
            raise Unusable(
                f"the links cannot be read: the referee must delete {FILE}, and make new ones"
            ) from None

    def of(self, file: str, game: Game) -> dict[int, Seat]:
        return {
            s.side: s
            for s in self.all()
            if (s.file, s.commitment) == (file, game.log.secret.commitment)
        }

    def reseat(self, file: str, game: Game, side: int, *, anew: bool = True) -> None:
        """Revoke a side's link, and perhaps make it another."""
        with self._changing:
            seats = [seat for seat in self.all() if (seat.file, seat.side) != (file, side)]
            if anew:
                token = secrets.token_urlsafe(32)
                seats.append(
                    Seat(secrets.token_hex(6), token, file, game.log.secret.commitment, side)
                )
            self._write(seats)

    def follow(self, old: str, new: str) -> None:
        """Keep a game's links working when its file is moved."""
        with self._changing:
            seats = self.all()
            if any(seat.file == old for seat in seats):
                self._write(
                    [seat._replace(file=new) if seat.file == old else seat for seat in seats]
                )

    def _write(self, seats: list[Seat]) -> None:
        write_file(
            self.workspace.inside(FILE), json.dumps([seat._asdict() for seat in seats], indent=1)
        )
