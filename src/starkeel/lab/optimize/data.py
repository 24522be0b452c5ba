"""What `optimize` found, as JSON."""

from typing import Any

from starkeel.core.fields import Text
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import with_count
from starkeel.engine.simulate import WinRate
from starkeel.lab.optimize.finals import MeasuredDesign, win_rate
from starkeel.lab.optimize.optimizer import Optimum
from starkeel.lab.search.judging.battle_series import SeriesResult
from starkeel.lab.search.judging.goals import Foe, StatGoal
from starkeel.lab.search.reporting import build_data, describe_orders, work_data
from starkeel.reports.ships import sheets


def optimum_data(result: Optimum) -> dict[str, Any]:
    goal = result.goal
    stat_goal = None
    if isinstance(goal, StatGoal):
        stat_goal = {"stat": goal.stat, "wanted": "most" if goal.sign > 0 else "least"}
    return {
        "ruleset": result.space.rules.ruleset.id,
        "budget": sheets.number_data(result.space.budget),
        "stat_goal": stat_goal,
        "best": _design_data(result, result.best),
        "runners_up": [_design_data(result, each) for each in result.runners_up],
        "before": _design_data(result, result.before) if result.before else None,
        "left_at_default": _left_at_default(result),
        **work_data(result.work, result.seed, result.steps, result.interrupted),
    }


def _design_data(result: Optimum, measured: MeasuredDesign) -> dict[str, Any]:
    design = measured.design
    goal = result.goal
    data = {
        **sheets.check_data(design),
        **build_data(result.space, design),
        "price_text": sheets.price(design),
        "orders_text": describe_orders(design),
    }
    if isinstance(goal, StatGoal):
        stat = design.evaluation.stats.get(goal.stat)
        data["value"] = data["stats"].get(goal.stat)
        data["value_text"] = sheets.format_stat(stat) if stat else "–"
        return data
    data.update(_rate_data(measured.rate))
    data["battles"] = measured.battles
    pairs = zip(goal.foes, measured.results, strict=True)
    data["against"] = [_series_data(design, foe, series) for foe, series in pairs]
    return data


def _series_data(design: Design, foe: Foe, series: SeriesResult) -> dict[str, Any]:
    fleets = foe.plan.fleet(design), foe.fleet
    draws = round((1 - series.wins - series.losses) * series.battles)
    return {
        "name": foe.fleet.name,
        "sides": [_side_name(fleet) for fleet in fleets],
        "ships": [len(fleet.berths) for fleet in fleets],
        "prices": [sheets.number_data(fleet.price) for fleet in fleets],
        "battles": series.battles,
        "loss_rate": series.losses,
        "draw_rate": draws / series.battles,
        **_rate_data(win_rate([series])),
    }


def _rate_data(rate: WinRate) -> dict[str, Any]:
    return {"win_rate": rate.share, "interval": [rate.low, rate.high]}


def _side_name(fleet: Fleet) -> str:
    if fleet.name == fleet.designs[0].name:
        return with_count(len(fleet.berths), fleet.name)
    return fleet.name


def _left_at_default(result: Optimum) -> list[str]:
    """What a foe has for free, such as tech, that was not given to the search."""
    space = result.space
    foes = [design for foe in result.goal.foes for design in foe.fleet.designs]
    keys = []
    for field in space.fields:
        is_default = field.given and field.key not in space.pins and not isinstance(field, Text)
        if is_default and any(foe[field.key] != result.best.design[field.key] for foe in foes):
            keys.append(field.key)
    return keys
