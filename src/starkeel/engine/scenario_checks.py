"""Finding what would keep a scenario from being played, before all of its fleets are known."""

from dataclasses import replace

from starkeel.core.errors import Refused
from starkeel.core.fields import Whole
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.engine.matchup import Matchup, illegal_in, refusal_of
from starkeel.files.loading import Loader, example_source


def check_setting_out(scenario: Scenario) -> None:
    """Raise the reason if its battle cannot be set out, such as a range that the rules lack.

    An example stands in for each fleet that is still to come.
    """
    sides = list(scenario.sides)
    if scenario.open_sides:
        system = scenario.rules.ruleset
        example = (
            Loader().under(scenario.rules).read(example_source(system.examples[system.demo[0]]))
        )
        for number, side in enumerate(sides):
            if not side.berths:
                sides[number] = replace(side, berths=as_fleet(example).berths, cloaked=None)
    Matchup(replace(scenario, sides=sides), allow_illegal=True).muster()


def check_scenario(scenario: Scenario) -> None:
    """Raise the reasons if it cannot be played, whatever fleets its open sides bring."""
    if illegal := illegal_in([scenario.fleet_of(side) for side in scenario.sides if side.berths]):
        raise refusal_of(illegal)
    check_setting_out(scenario)


def check_entry(scenario: Scenario, side: int, fleet: Fleet) -> None:
    """Raise the reasons if a fleet, read under the scenario's rules, cannot take this side."""
    entered = scenario.with_fleet(side, fleet)
    budget = scenario.budget_of(scenario.sides[side])
    if illegal := illegal_in([replace(fleet, budget=budget)]):
        raise refusal_of(illegal)
    check_as_built(fleet)
    check_setting_out(entered)


def check_as_built(fleet: Fleet) -> None:
    """Refuse a figure that takes the place of what a design gives, since no budget counts it."""
    for berth in fleet.berths:
        for field in fleet.rules.ruleset.placement(berth.design):
            if isinstance(field, Whole) and field.default is None and berth.placement[field.key]:
                raise Refused(
                    f"{berth.name} sets its own {field.key}, which a fleet that is brought to a "
                    "scenario may not. Leave that out."
                )
