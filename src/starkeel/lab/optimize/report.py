"""What `optimize` found, as a document and as JSON."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.fields import Text, write_table
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Block, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import (
    as_words,
    count_of,
    format_value,
    join_words,
    percent,
    with_count,
)
from starkeel.engine.simulate import WinRate
from starkeel.files.saving import design_data, share_code
from starkeel.lab.optimize.optimizer import Entrant, Optimum
from starkeel.lab.search.goals import Contest, StatGoal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work
from starkeel.reports.battles import format_interval
from starkeel.reports.rulebook import describe_value
from starkeel.reports.ships import sheets


def orders_of(design: Design) -> str:
    orders = write_table(design.rules.ruleset.standing_orders, design["orders"])
    return ", ".join(f"{as_words(key)} {describe_value(value)}" for key, value in orders.items())


def _setting(key: str, value: Any) -> str:
    if isinstance(value, list):
        return f"{as_words(key)} ({'; '.join(map(describe_value, value))})"
    return (
        value
        if isinstance(value, str) and key == "hull"
        else f"{as_words(key)} {describe_value(value)}"
    )


def build_of(space: Space, design: Design) -> str:
    """A design in a line: all that the search chose."""
    written = design.write()
    keys = [
        f.key
        for f in space.fields
        if f.key in written and not f.given and f.key not in ("parts", "orders")
    ]
    parts = [with_count(count, name) for name, count in sheets.count_parts(design).items()]
    orders = orders_of(design)
    pieces = (
        ", ".join(_setting(key, written[key]) for key in keys),
        ", ".join(parts),
        orders and f"orders: {orders}",
    )
    return "; ".join(filter(None, pieces))


def repeat_line(work: Work, seed: int, steps: int) -> Paragraph:
    done = count_of(work.designs, "design") + (
        f" in {count_of(work.battles, 'battle')}" if work.battles else ""
    )
    return Paragraph(f"Tried {done}. To repeat this run: --seed {seed} --steps {steps}", "quiet")


def run_data(work: Work, seed: int, steps: int, interrupted: bool) -> dict[str, Any]:
    return {
        "seed": seed,
        "steps": steps,
        "designs": work.designs,
        "battles": work.battles,
        "interrupted": interrupted,
    }


def _side(fleet: Fleet) -> str:
    ships = len(fleet.berths)
    return with_count(ships, fleet.name) if fleet.name == fleet.designs[0].name else fleet.name


def _stat(entrant: Entrant, goal: StatGoal) -> str:
    stat = entrant.design.evaluation.stats.get(goal.stat)
    return sheets.format_stat(stat) if stat else "–"


def _fights(goal: Contest, entrant: Entrant) -> Grid:
    rows = []
    for foe, outcome in zip(goal.foes, entrant.outcomes, strict=True):
        own = foe.purse.fleet(entrant.design)
        rate = Entrant(entrant.design, [outcome]).rate
        draws = round((1 - outcome.wins - outcome.losses) * outcome.battles) / outcome.battles
        sides = [f"{_side(fleet)} ({format_value(fleet.price)})" for fleet in (own, foe.fleet)]
        rows.append([*sides, percent(rate.share), format_interval(rate), percent(draws)])
    return Grid(["Side (price)", "Against", "Wins", "95% interval", "Draws"], rows)


def _verdict(result: Optimum) -> Sequence[Block]:
    goal = result.goal
    best = result.best
    before = result.before
    opening = f"{best.design.name}, at {sheets.price(best.design)},"
    if isinstance(goal, Contest):
        fresh = f"wins {percent(best.rate.share)} of {best.battles:,} fresh battles ({format_interval(best.rate)})."
        was = f" As it was, it wins {percent(before.rate.share)}." if before else ""
        return [
            Paragraph(f"{opening} {fresh}{was}", "good" if best.rate.share > 0.5 else "warning"),
            _fights(goal, best),
        ]
    assert isinstance(goal, StatGoal)
    was = f" As it was, it has {_stat(before, goal)}." if before else ""
    return [Paragraph(f"{opening} has {as_words(goal.stat)} {_stat(best, goal)}.{was}", "good")]


def _handicap(result: Optimum) -> Paragraph:
    """Say so if a foe has something for free, such as tech, that was not given to the search."""
    space = result.space
    own = [
        f.key
        for f in space.fields
        if f.given and f.key not in space.pins and not isinstance(f, Text)
    ]
    foes = [design for foe in result.goal.foes for design in foe.fleet.designs]
    keys = [
        as_words(key) for key in own if any(foe[key] != result.best.design[key] for foe in foes)
    ]
    remedy = ("--empire FILE, or " if "empire" in keys else "") + "a design of yours with --from"
    text = f"This design has the default {join_words(keys)}, and the other side its own. To bring yours, give {remedy}."
    return Paragraph(text if keys else "", "warning")


def _runners_up(result: Optimum) -> Sequence[Block]:
    blocks: list[Block] = [Heading("Runners-up")] if result.runners_up else []
    for each in result.runners_up:
        if isinstance(result.goal, StatGoal):
            merit = f"{as_words(result.goal.stat)} {_stat(each, result.goal)}"
        else:
            merit = f"wins {percent(each.rate.share)} ({format_interval(each.rate)})"
        summary = f"{each.design.name}: {merit}, at {sheets.price(each.design)}."
        blocks += [
            Paragraph(f"{summary}\n{build_of(result.space, each.design)}"),
            Code(share_code(each.design)),
        ]
    return blocks


def optimum_report(result: Optimum) -> Document:
    goal = result.goal
    design = result.best.design
    if isinstance(goal, StatGoal):
        purpose = f"The {'most' if goal.sign > 0 else 'least'} {as_words(goal.stat)}"
    else:
        purpose = f"The best against {join_words(foe.fleet.name for foe in goal.foes)}"
    orders = orders_of(design)
    _, *sheet = sheets.sheet(design)
    return [
        Heading(f"{purpose}, for a budget of {format_value(result.space.budget)}", 1),
        Paragraph(
            "Stopped early: this is the best so far, before the finalists were raced."
            if result.interrupted
            else "",
            "warning",
        ),
        *_verdict(result),
        _handicap(result),
        Heading(design.name),
        *sheet,
        Paragraph(
            f"Standing orders, which a share code leaves out and --output keeps: {orders}."
            if orders
            else ""
        ),
        *_runners_up(result),
        repeat_line(result.work, result.seed, result.steps),
    ]


def rate_data(rate: WinRate) -> dict[str, Any]:
    return {"win_rate": rate.share, "interval": [rate.low, rate.high]}


def _entrant_data(result: Optimum, entrant: Entrant) -> dict[str, Any]:
    design = entrant.design
    goal = result.goal
    data = sheets.check_data(design) | {
        "price": sheets.number_data(design.price),
        "design": design_data(design),
        "code": share_code(design),
    }
    if isinstance(goal, StatGoal):
        return data | {"value": sheets.check_data(design)["stats"].get(goal.stat)}
    against = [
        {"name": foe.fleet.name, "ships": [foe.purse.copies(design.price), len(foe.fleet.berths)]}
        | {"battles": outcome.battles, "loss_rate": outcome.losses}
        | rate_data(Entrant(design, [outcome]).rate)
        for foe, outcome in zip(goal.foes, entrant.outcomes, strict=True)
    ]
    return data | rate_data(entrant.rate) | {"battles": entrant.battles, "against": against}


def optimum_data(result: Optimum) -> dict[str, Any]:
    return {
        "ruleset": result.space.rules.ruleset.id,
        "budget": sheets.number_data(result.space.budget),
        "best": _entrant_data(result, result.best),
        "runners_up": [_entrant_data(result, each) for each in result.runners_up],
        "before": result.before and _entrant_data(result, result.before),
    } | run_data(result.work, result.seed, result.steps, result.interrupted)
