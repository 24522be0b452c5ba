"""The commands that make ships fight."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from starkeel.commands import inputs
from starkeel.commands.results import CommandResult, MadeFile
from starkeel.core.errors import Unusable
from starkeel.core.fields import Whole
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.survivors import survivors_of
from starkeel.core.text.document import Document, Picture
from starkeel.engine.fight import Fight
from starkeel.engine.fight import fight as fight_once
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import Odds
from starkeel.engine.odds import odds as calculate_odds
from starkeel.engine.simulate import Simulation
from starkeel.engine.simulate import simulate as fight_many
from starkeel.files.saving import fleet_data
from starkeel.files.sides import Side, TableSource, load_sides
from starkeel.files.toml.writing import to_toml
from starkeel.reports.battles import FightReport, OddsReport, SimulationReport
from starkeel.tasks import Event, Executor

if TYPE_CHECKING:  # matplotlib is slow to load, so each chart imports it when it is drawn
    from matplotlib.figure import Figure

Alliance = str | Sequence[int]  # sides counted from 1, as "1,3" or (1, 3)


class OddsResult(Odds, CommandResult):
    def data(self) -> dict[str, Any]:
        return OddsReport.of(self).data()

    def document(self) -> Document:
        return OddsReport.of(self).document()

    def chart(self) -> "Figure":
        from starkeel.reports.charts.plots import odds_plot

        return odds_plot(self)

    def illustrated(self) -> Document:
        return _with_chart(self.document(), self.chart(), "The damage of a whole volley.")


class FightResult(Fight, CommandResult):
    def data(self) -> dict[str, Any]:
        return FightReport.of(self).data()

    def document(self) -> Document:
        return FightReport.of(self).document()

    def chart(self) -> "Figure":
        from starkeel.reports.charts.plots import fight_plot

        return fight_plot(self)

    def survivors(self, side: int) -> Fleet:
        """A side's ships that came through, with their damage. Sides count from 0."""
        ships = survivors_of(self.matchup.berths, self.battle, side)
        return dataclasses.replace(self.matchup.fleets[side], berths=[ship.berth for ship in ships])

    def files(self) -> list[MadeFile]:
        files = []
        for side, name in enumerate(self.matchup.names):
            fleet = self.survivors(side)
            if fleet.berths:
                files.append(MadeFile(f"Survivors of {name}", to_toml(fleet_data(fleet))))
        return files


class SimulationResult(Simulation, CommandResult):
    def data(self) -> dict[str, Any]:
        return SimulationReport.of(self).data()

    def document(self) -> Document:
        return SimulationReport.of(self).document()

    def chart(self) -> "Figure":
        from starkeel.reports.charts.plots import simulation_plot

        return simulation_plot(self)

    def illustrated(self) -> Document:
        if not self.battles:
            return self.document()
        return _with_chart(self.document(), self.chart(), "Wins, and the lengths of the battles.")


def _with_chart(document: Document, chart: "Figure", caption: str) -> Document:
    """The chart goes under the title."""
    from starkeel.reports.charts.plots import render_image

    title, *body = document
    return [title, Picture(render_image(chart, "svg").decode(), caption), *body]


def make_matchup(
    *sides: Side,
    allies: Sequence[Alliance] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> Matchup:
    """Load the sides and form their alliances. Sides that cannot fight each other are refused."""
    fleets = [as_fleet(side) for side in load_sides(sides, house_rules, empire)]
    position = Whole("a side in allies", low=1, high=len(fleets))
    allied: set[int] = set()
    for alliance in [allies] if isinstance(allies, str) else allies:
        if isinstance(alliance, int):
            raise Unusable("allies is a list of alliances, such as [(1, 3)]")
        typed = alliance if isinstance(alliance, str) else ",".join(map(str, alliance))
        for side in {position.read(number) for number in typed.split(",")}:
            if side in allied:
                raise Unusable(f"side {side} is in two alliances: name all of its allies in one")
            allied.add(side)
            fleets[side - 1] = dataclasses.replace(fleets[side - 1], alliance=f"sides {typed}")
    return Matchup(fleets, allow_illegal=allow_illegal)


def odds(
    attacker: Side,
    target: Side,
    *,
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> OddsResult:
    """The exact odds of each of one ship's attacks on another, and of its whole volley."""
    matchup = make_matchup(
        attacker, target, house_rules=house_rules, empire=empire, allow_illegal=allow_illegal
    )
    return OddsResult(**vars(calculate_odds(matchup)))


def fight(
    *sides: Side,
    seed: int | None = None,
    trial: int = 0,
    allies: Sequence[Alliance] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> FightResult:
    """One battle, told roll by roll: number `trial` of the simulation with this seed."""
    matchup = make_matchup(
        *sides, allies=allies, house_rules=house_rules, empire=empire, allow_illegal=allow_illegal
    )
    return FightResult(**vars(fight_once(matchup, seed, trial)))


def simulate(
    *sides: Side,
    battles: int = inputs.BATTLES.default,
    seed: int | None = None,
    workers: int | None = None,
    allies: Sequence[Alliance] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
    plain: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    stop: Event | None = None,
) -> SimulationResult:
    """Many battles. `progress` is told how many are done, and `stop` ends the run with those."""
    matchup = make_matchup(
        *sides, allies=allies, house_rules=house_rules, empire=empire, allow_illegal=allow_illegal
    )

    def watch(done: int) -> None:
        if progress:
            progress(done)
        if stop and stop.is_set():
            raise KeyboardInterrupt  # the simulation then ends as it does for Ctrl-C

    simulation = fight_many(
        matchup, battles, seed=seed, workers=workers, plain=plain, executor=executor, progress=watch
    )
    return SimulationResult(**vars(simulation))
