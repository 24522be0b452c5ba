"""Invitations to bring a fleet to a scenario. Each is a hidden file of the workspace."""

import contextlib
import json
import re
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.files.loading import Loader
from starkeel.files.saving import make_folder, write_file
from starkeel.files.scenarios import read_scenario
from starkeel.files.toml.source import Source
from starkeel.web.workspace.folder import Workspace
from starkeel.web.workspace.player_links import same_secret

FOLDER = ".starkeel-invitations"


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass
class Guest:
    """The player who is invited to take one side.

    A browser that comes by the link is given a pass: the link's `token`, a full stop, and a key of
    its own. With no referee, the first fleet that is sent makes its sender's `key` the only one
    that works, since the host knows the token.
    """

    side: int
    token: str = field(default_factory=new_token)
    key: str = ""
    fleet: Values | None = None
    is_host: bool = False
    link_id: str = ""  # of the player's link to the battle, once that has begun

    def admits(self, shown: str) -> bool:
        token, _, key = shown.partition(".")
        return same_secret(token, self.token) and same_secret(key, self.key or key)


@dataclass
class Invitation:
    title: str
    scenario_data: Values
    pace: Values  # how the battle is to be run
    computer: list[int]  # the sides that it plays
    difficulty: str
    guests: list[Guest]
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def has_referee(self) -> bool:
        return not self.pace.get("no_referee")

    @property
    def is_full(self) -> bool:
        return all(guest.fleet is not None for guest in self.guests)

    @property
    def has_begun(self) -> bool:
        return any(guest.link_id for guest in self.guests)

    def url_for(self, guest: Guest) -> str:
        return f"/join/{self.id}/{guest.side}"

    def guest_for(self, side: int) -> Guest | None:
        return next((guest for guest in self.guests if guest.side == side), None)

    def scenario(self) -> Scenario:
        """As the host gave it, with none of the guests' fleets."""
        return read_scenario(Loader(), Source("", "", dict(self.scenario_data)))

    def scenario_with_fleets(self) -> Scenario:
        scenario = self.scenario()
        for guest in self.guests:
            if fleet := fleet_of(guest, scenario):
                scenario = scenario.with_fleet(guest.side, fleet)
        return scenario


def fleet_of(guest: Guest, scenario: Scenario) -> Fleet | None:
    if guest.fleet is None:
        return None
    return as_fleet(Loader().under(scenario.rules).side(guest.fleet))


@dataclass(frozen=True)
class Invitations:
    """Hold the workspace's `writing` lock from reading one to saving it."""

    workspace: Workspace

    def find(self, id: str) -> Invitation | None:
        if not re.fullmatch("[0-9a-f]{12}", id):
            return None
        try:
            data: dict[str, Any] = json.loads(self._path(id).read_bytes())
            data["guests"] = [Guest(**each) for each in data["guests"]]
            return Invitation(**data)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError, KeyError):
            raise Unusable(f"the invitation {id} in {FOLDER} cannot be read") from None

    def waiting(self) -> list[Invitation]:
        """Those whose battles have not begun. One that cannot be read is left out."""
        found = []
        for path in sorted(self.workspace.inside(FOLDER).glob("*.json")):
            with contextlib.suppress(Unusable):
                found.append(self.find(path.stem))
        return [each for each in found if each and not each.has_begun]

    def save(self, invitation: Invitation) -> None:
        make_folder(self.workspace.inside(FOLDER))
        write_file(self._path(invitation.id), json.dumps(asdict(invitation)))

    def delete(self, invitation: Invitation) -> None:
        self._path(invitation.id).unlink(missing_ok=True)

    def _path(self, id: str) -> Path:
        return self.workspace.inside(f"{FOLDER}/{id}.json")
