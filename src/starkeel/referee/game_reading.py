"""The part of a Game that only reads it: where it stands, and its reports."""

from typing import TYPE_CHECKING, Any

from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import Battle
from starkeel.core.errors import Unusable
from starkeel.core.ships.survivors import Survivor, survivors_among
from starkeel.referee.game_file import BATTLE, GameFile
from starkeel.referee.history import sides_with_ships
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.referee.reports.report import FullLog, Report
from starkeel.referee.state.ship_names import ships_of
from starkeel.referee.state.side_names import title_with
from starkeel.referee.state.teams import allied_groups
from starkeel.storage.saved_game import Location, store_at

if TYPE_CHECKING:
    from starkeel.referee.reports.odds import GameOdds

SideName = str | int  # a side's name, its letter, or its position from 0


class ReadableGame:
    def __init__(self, path: Location) -> None:
        self.store = store_at(path, BATTLE)
        self.file = GameFile(self.store)
        self.log = self.file.log
        self.history = self.file.history
        self.setup = self.history.setup

    # Where the game stands

    @property
    def sides(self) -> list[str]:
        return self.setup.sides

    def title_for(self, side: SideName | None = None) -> str:
        """The title as a side, or else the public, may read it: it names no unidentified ship."""
        return title_with(self.setup, self.history.side_names(self._viewer(side)))

    @property
    def round(self) -> int:
        """How many rounds have been played. Orders are for the next."""
        return self.history.round

    @property
    def over(self) -> bool:
        return self.history.over

    @property
    def locked(self) -> bool:
        return self.history.last_kind == "lock"

    @property
    def winners(self) -> list[int]:
        return self.history.winners(self.history.latest)

    @property
    def truces(self) -> list[list[int]]:
        """Each group of sides that fight together, by an alliance or by a truce."""
        return allied_groups(self.history.teams)

    @property
    def beaten(self) -> list[int]:
        """The sides that have no ship left in the battle, which may be a secret."""
        return sorted(set(range(len(self.sides))) - sides_with_ships(self.history.latest))

    def battle(self) -> Battle[Any]:
        """A copy of the whole state, with nothing hidden."""
        return self.history.battle()

    def survivors(self, side: SideName) -> list[Survivor]:
        """The side's ships that are not destroyed, even those that left, in their condition."""
        berths = berths_after(self.setup, self.log.in_force())
        ships = ships_of(self.battle(), self.setup.side(side))
        return survivors_among(
            (berths[ship.tag]._replace(name=name), ship)
            for name, ship in ships.items()
            if ship.tag in berths
        )

    # Reports

    def report(
        self,
        side: SideName | None = None,
        *,
        referee: bool = False,
        round: int | None = None,
        whole: bool = False,
        rolls: bool = False,
    ) -> Report:
        """The report for a side, the referee or else the public.

        It tells of the latest run of rounds, or of one `round`, or of the `whole` game: as a
        short story, or with all the `rolls`.
        """
        viewer = self._viewer(side, referee)
        return Report(self.history, viewer, round=round, whole=whole, rolls=rolls)

    def full_log(self, *, rolls: bool = False) -> FullLog:
        return FullLog(self.history, rolls=rolls)

    def odds(
        self, ship: str, target: str, side: SideName | None = None, *, referee: bool = False
    ) -> "GameOdds":
        """The odds of a ship's attacks on an enemy, as a side knows them or as they truly are."""
        from starkeel.referee.reports.odds import game_odds  # slow to import

        if side is None and not referee:
            raise Unusable("say who the odds are for: a side, or the referee")
        return game_odds(self.history, self._viewer(side, referee), ship, target)

    def _viewer(self, side: SideName | None, referee: bool = False) -> int:
        if side is None:
            return REFEREE if referee else PUBLIC
        if referee:
            raise Unusable("this is for a side or for the referee, not for both")
        return self.setup.side(side)
