"""The players' secret links, kept in the workspace so that they outlast the server."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from starkeel.core.errors import Unusable
from starkeel.files.saving import write_file
from starkeel.referee.game import Game
from starkeel.storage.log import Log
from starkeel.tasks import RLock
from starkeel.web.workspace.folder import Workspace

GAME = ".game"
CAMPAIGN = ".campaign"
FILE = ".starkeel-links.json"
COOKIE = "starkeel-seat"  # holds a link's token, for the addresses under that link


class Logged(Protocol):
    """A battle or a campaign."""

    @property
    def log(self) -> Log: ...


def same_secret(given: str, real: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), real.encode())


class PlayerLink(NamedTuple):
    """A side's secret link. `id` is in its address, and `token` comes after the #."""

    id: str
    token: str
    file: str
    commitment: str  # which tells the game from a later one of its name
    side: Any  # the number of a battle's side, or the key of a campaign's empire

    @property
    def url(self) -> str:
        page = "play" if self.file.lower().endswith(GAME) else "empire"
        return f"/{page}/{self.id}"


@dataclass(frozen=True)
class PlayerLinks:
    workspace: Workspace
    _changing: Any = field(default_factory=RLock)

    def all(self) -> list[PlayerLink]:
        path = self.workspace.inside(FILE)
        try:
            with self._changing:
                if not path.exists():
                    return []
                return [PlayerLink(**link) for link in json.loads(path.read_bytes())]
        except (OSError, ValueError, TypeError):
            raise Unusable(
                f"the links cannot be read: the referee must delete {FILE}, and make new ones"
            ) from None

    def find(self, id: str, token: str) -> PlayerLink | None:
        """The link with this id, if the token is its own."""
        for link in self.all():
            if link.id == id and same_secret(token, link.token):
                return link
        return None

    def of(self, file: str, game: Logged) -> dict[Any, PlayerLink]:
        """A game's links, by side."""
        wanted = (file, game.log.secret.commitment)
        return {link.side: link for link in self.all() if (link.file, link.commitment) == wanted}

    def invite_all(self, file: str, game: Game) -> None:
        for side in range(len(game.sides)):
            self.renew(file, game, side)

    def renew(self, file: str, game: Logged, side: int | str, *, anew: bool = True) -> None:
        """Revoke a side's link and, if `anew`, make it another."""
        with self._changing:
            links = [link for link in self.all() if (link.file, link.side) != (file, side)]
            if anew:
                id = secrets.token_hex(6)
                token = secrets.token_urlsafe(32)
                links.append(PlayerLink(id, token, file, game.log.secret.commitment, side))
            self._write(links)

    def follow(self, old: str, new: str) -> None:
        """Keep a game's links working when its file is moved."""
        with self._changing:
            links = self.all()
            moved = [link._replace(file=new) if link.file == old else link for link in links]
            if moved != links:
                self._write(moved)

    def _write(self, links: list[PlayerLink]) -> None:
        text = json.dumps([link._asdict() for link in links], indent=1)
        write_file(self.workspace.inside(FILE), text)
