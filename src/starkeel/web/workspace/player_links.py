"""The players' secret links, kept in the workspace so that they outlast the server."""

import functools
import json
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from starlette.requests import HTTPConnection

from starkeel.core.errors import Unusable
from starkeel.files.saving import write_file
from starkeel.hosting.schedule import has_referee
from starkeel.referee.game import Game
from starkeel.storage.log import Log
from starkeel.tasks import RLock
from starkeel.web.workspace.folder import GAME, Workspace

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
    # With no referee, the host sends this in place of the token. It lapses when the player is in.
    invitation: str = ""
    is_hosts: bool = False
    seat: str = ""  # the key of one of a ship's crew, if the link is theirs and not the side's

    @property
    def url(self) -> str:
        if self.seat:
            return f"/seat/{self.id}"
        page = "play" if self.file.lower().endswith(GAME) else "empire"
        return f"/{page}/{self.id}"

    def opens_with(self, token: str) -> bool:
        is_invited = bool(self.invitation) and same_secret(token, self.invitation)
        return is_invited or same_secret(token, self.token)


def _new_link(file: str, game: Logged, side: int | str) -> PlayerLink:
    id = secrets.token_hex(6)
    link = PlayerLink(id, secrets.token_urlsafe(32), file, game.log.secret.commitment, side)
    if isinstance(game, Game) and not has_referee(game.file):
        return link._replace(invitation=secrets.token_urlsafe(32))
    return link


@functools.lru_cache(maxsize=1)
def _parse(text: bytes) -> tuple[PlayerLink, ...]:
    return tuple(PlayerLink(**link) for link in json.loads(text))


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
                return list(_parse(path.read_bytes()))
        except (OSError, ValueError, TypeError):
            raise Unusable(
                f"the links cannot be read: the referee must delete {FILE}, and make new ones"
            ) from None

    def find(self, id: str, token: str) -> PlayerLink | None:
        """The link with this id, if the token is its own."""
        for link in self.all():
            if link.id == id and link.opens_with(token):
                return link
        return None

    def presented(self, request: HTTPConnection) -> PlayerLink | None:
        """The link under which a request is made, if it comes with that link's cookie."""
        _, _, id, *_ = f"{request.scope['path']}//".split("/")
        return self.find(id, request.cookies.get(COOKIE, ""))

    def use_invitation(self, link: PlayerLink, *, by_host: bool) -> None:
        """From now on, only the player's own token opens the link."""
        if link.invitation:
            with self._changing:
                used = link._replace(invitation="", is_hosts=by_host)
                self._write([used if each == link else each for each in self.all()])

    def of(self, file: str, game: Logged) -> dict[Any, PlayerLink]:
        """A game's links, by side."""
        return {link.side: link for link in self._leading_to(file, game) if not link.seat}

    def seats_of(self, file: str, game: Game) -> dict[str, PlayerLink]:
        """The links of a game's seats, by key."""
        return {link.seat: link for link in self._leading_to(file, game) if link.seat}

    def add_seat(self, file: str, game: Game, side: int, seat: str, code: str) -> None:
        """Give a seat a link, whose token is this code, unless it has one."""
        link = _new_link(file, game, side)._replace(seat=seat, token=code)
        with self._changing:
            if seat not in self.seats_of(file, game):
                self._write([*self.all(), link])

    def revoke(self, link: PlayerLink) -> None:
        with self._changing:
            self._write([each for each in self.all() if each != link])

    def invite_all(self, file: str, game: Game) -> None:
        """Make a link for each side that a person plays."""
        sides = [side for side in range(len(game.sides)) if side not in game.setup.computer.sides]
        with self._changing:
            others = [link for link in self.all() if link.file != file]
            self._write(others + [_new_link(file, game, side) for side in sides])

    def renew(self, file: str, game: Logged, side: int | str, *, anew: bool = True) -> None:
        """Revoke a side's link and, if `anew`, make it another."""
        with self._changing:
            old = (file, side, "")
            links = [link for link in self.all() if (link.file, link.side, link.seat) != old]
            if anew:
                links.append(_new_link(file, game, side))
            self._write(links)

    def follow(self, old: str, new: str) -> None:
        """Keep a game's links working when its file is moved."""
        with self._changing:
            links = self.all()
            moved = [link._replace(file=new) if link.file == old else link for link in links]
            if moved != links:
                self._write(moved)

    def _leading_to(self, file: str, game: Logged) -> list[PlayerLink]:
        wanted = (file, game.log.secret.commitment)
        return [link for link in self.all() if (link.file, link.commitment) == wanted]

    def _write(self, links: list[PlayerLink]) -> None:
        text = json.dumps([link._asdict() for link in links], indent=1)
        write_file(self.workspace.inside(FILE), text)
