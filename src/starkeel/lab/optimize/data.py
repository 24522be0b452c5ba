"""What `optimize` found, as JSON."""

from collections import Counter
from dataclasses import replace
from typing import Any

from starkeel.core.fields import Text
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import with_count
from starkeel.engine.simulate import WinRate
from starkeel.files import codes
from starkeel.files.saving import fleet_data
from starkeel.lab.optimize.finals import MeasuredDesign, win_rate
from starkeel.lab.optimize.good_play import FOE_SIDE, OWN_SIDE, Meeting
from starkeel.lab.optimize.optimizer import Optimum
from starkeel.lab.search.carriers import is_carried
from starkeel.lab.search.judging.goals import StatGoal
from starkeel.lab.search.reporting import build_data, describe_orders, work_data
from starkeel.lab.search.space import Space
from starkeel.reports.ships import sheets
from starkeel.reports.ships.fleets import fleet_code


def optimum_data(result: Optimum) -> dict[str, Any]:
    return {
        "ruleset": result.space.rules.ruleset.id,
        "budget": sheets.number_data(result.space.budget),
        "classes": result.classes,
        "stat_goal": _stat_goal_data(result),
        "best": _measured_data(result, result.best),
        "runners_up": [_measured_data(result, each) for each in result.runners_up],
        "before": _measured_data(result, result.before) if result.before else None,
        "copied_enemies": _copied_enemies(result),
        "left_at_default": _left_at_default(result),
        **work_data(result.work, result.seed, result.steps, result.interrupted),
    }


def _stat_goal_data(result: Optimum) -> dict[str, Any] | None:
    goal = result.goal
    if not isinstance(goal, StatGoal):
        return None
    label = sheets.label(goal.stat, result.best.design.evaluation.stats[goal.stat])
    return {"stat": goal.stat, "label": label, "wanted": "most" if goal.sign > 0 else "least"}


def _measured_data(result: Optimum, measured: MeasuredDesign) -> dict[str, Any]:
    design = measured.design
    goal = result.goal
    data = _design_data(result.space, design)
    data["fleet"] = _fleet_data(result.space, measured.fleet) if measured.fleet else None
    if isinstance(goal, StatGoal):
        stat = design.evaluation.stats.get(goal.stat)
        data["value"] = data["stats"].get(goal.stat)
        data["value_text"] = sheets.format_stat(stat) if stat else "–"
        return data
    data.update(_rate_data(measured.rate))
    data["battles"] = measured.battles
    pairs = zip(measured.entry.fleets, measured.meetings, strict=True)
    data["against"] = [_meeting_data(own, meeting) for own, meeting in pairs]
    return data


def _design_data(space: Space, design: Design) -> dict[str, Any]:
    return {
        **sheets.check_data(design),
        **build_data(space, design),
        "price_text": sheets.price(design),
        "orders_text": describe_orders(design),
    }


def _fleet_data(space: Space, fleet: Fleet) -> dict[str, Any]:
    ships = Counter(id(berth.design) for berth in fleet.berths)
    aboard = Counter(id(berth.design) for berth in fleet.berths if is_carried(berth))
    classes = []
    for design in fleet.designs:
        numbers = {"count": ships[id(design)], "aboard": aboard[id(design)]}
        classes.append(_design_data(space, design) | numbers)
    return {
        "name": fleet.name,
        "ships": len(fleet.berths),
        "price": sheets.number_data(fleet.price),
        "classes": classes,
        "file": fleet_data(fleet),
        "code": fleet_code(fleet),
    }


def _meeting_data(own: Fleet, meeting: Meeting) -> dict[str, Any]:
    fleets = own, meeting.foe
    series = meeting.result
    draws = round((1 - series.wins - series.losses) * series.battles)
    plans = meeting.plans.data()
    return {
        "name": meeting.foe.name,
        "sides": [side_name(fleet) for fleet in fleets],
        "ships": [len(fleet.berths) for fleet in fleets],
        "prices": [sheets.number_data(fleet.price) for fleet in fleets],
        "battles": series.battles,
        "loss_rate": series.losses,
        "draw_rate": draws / series.battles,
        **_rate_data(win_rate([series])),
        "win_range": _range_data(meeting),
        "tactics": plans["tactics"],
        "plans": [plans["plans"][OWN_SIDE], plans["plans"][FOE_SIDE]],
        "mixed_plans": plans["mixed_plans"],
    }


def _range_data(meeting: Meeting) -> list[float] | None:
    """It was measured on other dice, and is widened to take in the rate shown."""
    if meeting.win_range is None:
        return None
    rates = [*meeting.win_range, meeting.result.wins]
    return [min(rates), max(rates)]


def _rate_data(rate: WinRate) -> dict[str, Any]:
    return {"win_rate": rate.share, "interval": [rate.low, rate.high]}


def side_name(fleet: Fleet) -> str:
    if fleet.name == fleet.designs[0].name:
        return with_count(len(fleet.berths), fleet.name)
    return fleet.name


def _copied_enemies(result: Optimum) -> list[dict[str, str]]:
    """Ships of one design that were made into a fleet, for which the player has no file."""
    fleets = [foe.fleet for foe in result.goal.foes if side_name(foe.fleet) != foe.fleet.name]
    return [{"name": side_name(fleet), "code": enemy_code(fleet)} for fleet in fleets]


def enemy_code(foe: Fleet) -> str:
    """Unlike a share code it keeps the standing orders, without which the battle would differ."""
    return codes.encode(fleet_data(replace(foe, name=side_name(foe))))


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
