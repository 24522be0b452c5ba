"""The commands that make ships fight."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from starkeel.commands import inputs
from starkeel.commands.results import CommandResult, MadeFile
from starkeel.core.errors import Unusable
from starkeel.core.fields import Whole
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.survivors import survivors_of
from starkeel.core.text.document import Document, Picture
from starkeel.engine.dice_tables import seed_or_random
from starkeel.engine.fight import Fight
from starkeel.engine.fight import fight as fight_once
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import Odds
from starkeel.engine.odds import odds as calculate_odds
from starkeel.engine.planning.battle_plans import BattlePlans, plans_for
from starkeel.engine.planning.review import PlanReview, review_plans
from starkeel.engine.simulate import Simulation
from starkeel.engine.simulate import simulate as fight_many
from starkeel.files.inputs import Loadable, TableSource, load_battle, load_sides
from starkeel.files.saving import fleet_data
from starkeel.files.toml.writing import to_toml
from starkeel.reports.battles.fights import FightReport
from starkeel.reports.battles.odds import OddsReport
from starkeel.reports.battles.plans import ClassPlan, PlansReport
from starkeel.reports.battles.simulations import SimulationReport
from starkeel.tasks import Event, Executor
from starkeel.tasks.executors import worker_count

Alliance = str | Sequence[int]  # sides counted from 1, as "1,3" or (1, 3)


@dataclasses.dataclass(frozen=True)
class OddsResult(Odds, CommandResult):
    reverse: Odds | None = None  # the target's attacks in return, if they were asked for

    def data(self) -> dict[str, Any]:
        return OddsReport.of(self, self.reverse).data()

    def document(self) -> Document:
        return OddsReport.of(self, self.reverse).document()

    def chart(self) -> str:
        from starkeel.reports.charts.plots import odds_plot

        return odds_plot(self)

    def illustrated(self) -> Document:
        return _with_chart(self.document(), self.chart(), "The damage of a whole volley.")


@dataclasses.dataclass(frozen=True)
class FightResult(Fight, CommandResult):
    planning: BattlePlans

    @property
    def plans(self) -> list[list[ClassPlan]]:
        """By side, the orders that the search added for each class."""
        return PlansReport.of(self.planning).by_side

    def data(self) -> dict[str, Any]:
        return FightReport.of(self, PlansReport.of(self.planning)).data()

    def document(self) -> Document:
        return FightReport.of(self, PlansReport.of(self.planning)).document()

    def story(self) -> FightReport:
        """The same battle, with each round as a short story in place of its rolls."""
        return FightReport.of(self, PlansReport.of(self.planning), rolls=False)

    def chart(self) -> str:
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


@dataclasses.dataclass(frozen=True)
class SimulationResult(Simulation, CommandResult):
    planning: BattlePlans
    review: PlanReview

    @property
    def plans(self) -> list[list[ClassPlan]]:
        """By side, the orders that the search added for each class."""
        return PlansReport.of(self.planning).by_side

    def files(self) -> list[MadeFile]:
        files = []
        for side, name in enumerate(self.matchup.names):
            if fleet := self.planning.planned_fleet(side):
                varies = len(self.planning.mixes[self.matchup.teams[side]]) > 1
                plan = "likeliest plan" if varies else "plan"
                files.append(MadeFile(f"{name}, with its {plan}", to_toml(fleet_data(fleet))))
        return files

    def data(self) -> dict[str, Any]:
        return SimulationReport.of(self, self.planning, self.review).data()

    def document(self) -> Document:
        return SimulationReport.of(self, self.planning, self.review).document()

    def chart(self) -> str:
        from starkeel.reports.charts.plots import simulation_plot

        report = SimulationReport.of(self, self.planning, self.review)
        return simulation_plot(self, report.win_ranges())

    def illustrated(self) -> Document:
        if not self.battles:
            return self.document()
        return _with_chart(self.document(), self.chart(), "Wins, and the lengths of the battles.")


def _with_chart(document: Document, chart: str, caption: str) -> Document:
    """The chart goes under the title."""
    title, *body = document
    return [title, Picture(chart, caption), *body]


def make_matchup(
    *sides: Loadable,
    allies: Sequence[Alliance] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> Matchup:
    """Load the sides and form their alliances. Sides that cannot fight each other are refused."""
    loaded = load_battle(sides, house_rules, empire)
    if isinstance(loaded, Scenario):
        if allies:
            raise Unusable("a scenario says for itself which of its sides are allied")
        return Matchup(loaded, allow_illegal=allow_illegal)

    fleets = [as_fleet(side) for side in loaded]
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
    attacker: Loadable,
    target: Loadable,
    *,
    both_ways: bool = False,
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> OddsResult:
    """The exact odds of each of one ship's attacks on another, and of its whole volley."""
    sides = load_sides([attacker, target], house_rules, empire)
    matchup = Matchup(sides, allow_illegal=allow_illegal)
    forward = calculate_odds(matchup)
    reverse = None
    if both_ways:
        turned = Matchup(matchup.fleets[::-1], allow_illegal=allow_illegal)
        turned.names = matchup.names[::-1]  # sides of one name keep their letters
        reverse = calculate_odds(turned)
    return OddsResult(**vars(forward), reverse=reverse)


def fight(
    *sides: Loadable,
    seed: int | None = None,
    trial: int = 0,
    tactics: str = inputs.TACTICS.default,
    allies: Sequence[Alliance] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> FightResult:
    """One battle, told roll by roll: number `trial` of the simulation with this seed."""
    matchup = make_matchup(
        *sides, allies=allies, house_rules=house_rules, empire=empire, allow_illegal=allow_illegal
    )
    seed = seed_or_random(seed)
    trial = inputs.TRIAL.read(trial)
    planning = plans_for(matchup, inputs.TACTICS.read(tactics), workers=worker_count(None))
    planning = planning.for_trial(seed, trial)
    return FightResult(**vars(fight_once(planning.matchup, seed, trial)), planning=planning)


def simulate(
    *sides: Loadable,
    battles: int = inputs.BATTLES.default,
    seed: int | None = None,
    tactics: str = inputs.TACTICS.default,
    rounds: int | None = None,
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
    battles = inputs.BATTLES.read(battles)
    seed = seed_or_random(seed)
    tactics = inputs.TACTICS.read(tactics)
    rounds = None if rounds is None else inputs.ROUNDS.read(rounds)
    workers = worker_count(workers)

    def check_for_stop() -> None:
        if stop and stop.is_set():
            raise KeyboardInterrupt  # the simulation then ends as it does for Ctrl-C

    def watch(done: int) -> None:
        if progress:
            progress(done)
        check_for_stop()

    # Plans are made for the whole battle, so that `rounds` shows the start of the same battles.
    try:
        planning = plans_for(matchup, tactics, workers=workers, watch=check_for_stop)
        planning = planning.stopping_after(rounds)
        review = review_plans(planning)
    except KeyboardInterrupt:
        stopped = Simulation.never_begun(matchup, seed)
        return SimulationResult(**vars(stopped), planning=BattlePlans(matchup), review=PlanReview())

    simulation = fight_many(
        planning.matchup,
        battles,
        seed=seed,
        workers=workers,
        plain=plain,
        executor=executor,
        progress=watch,
    )
    return SimulationResult(**vars(simulation), planning=planning, review=review)
