"""The proving ground: odds, one battle told, and many simulated."""

from collections.abc import Callable
from dataclasses import replace

from starlette.responses import Response

from starkeel.commands import inputs
from starkeel.commands.fighting import fight, make_matchup, odds, simulate
from starkeel.commands.results import CommandResult
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.design import linked_groups
from starkeel.reports.battles.matchups import matchup_title
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.form_page import Button, form_page, house_field, sides_field
from starkeel.web.handling.routing import Router
from starkeel.web.pages.commands.enemies import latest_enemies
from starkeel.web.pages.commands.shared import (
    chosen_file,
    empire_field,
    more_options,
    start_command,
)
from starkeel.web.workspace.library import SCENARIO, Library
from starkeel.web.workspace.sides import find_any, find_battle

router = Router()
MOST_BATTLES = 100_000_000


def _fields(library: Library, system: Ruleset) -> list[Field]:
    rare = [inputs.ROUNDS, inputs.TRIAL, inputs.ALLIES, house_field(library, system)]
    if "empire" in linked_groups(Rules.as_written(system)):
        rare.append(empire_field(library, system))
    return [
        sides_field(library, system, "sides", "designs or fleets, or a scenario", SCENARIO),
        replace(inputs.BATTLES, high=MOST_BATTLES),
        inputs.TACTICS,
        inputs.SEED,
        inputs.BOTH_WAYS,
        inputs.ALLOW_ILLEGAL,
        more_options(rare),
    ]


def _start(
    context: RequestContext, command: Callable[..., CommandResult], form: Values, *keys: str
) -> Response:
    """`keys` name the inputs that this command takes, besides those that all of them do."""
    values = {**form, **form["more_options"]}
    sides = find_battle(context.library, values["sides"], values["house_rules"])
    if command is odds and len(sides) != 2:
        raise Unusable("odds are of one ship against another: choose two designs", "sides")

    # Sides that cannot fight are refused here, where the form can be mended.
    matchup = make_matchup(
        *sides,
        allies=values["allies"],
        empire=chosen_file(context, values.get("empire")),
        allow_illegal=values["allow_illegal"],
    )
    options = {key: values[key] for key in ("allow_illegal", *keys)}
    return start_command(context, matchup_title(matchup), command, *matchup.sides, **options)


@router.get_or_post("/prove")
def prove(
    context: RequestContext, system: str = FIRST, side: str = "", enemy: str = ""
) -> Response:
    """`side` is a design, fleet or scenario that its own page has sent here to be tried.

    It meets `enemy`, or else the one that was last fought.
    """
    if not context.is_post:
        context.site.jobs.prepare("starkeel.web.jobs.command_job")
    sent = find_any(context.library.loader(), context.library, side) if side else None
    chosen = sent.rules.ruleset if sent else ruleset(system)
    examples = [f"{chosen.id}:{name}" for name in chosen.demo]
    buttons = {
        "simulate": Button(
            "Simulate",
            "Who wins, how often and at what cost.",
            lambda form: _start(context, simulate, form, "battles", "seed", "tactics", "rounds"),
        ),
        "odds": Button(
            "Exact odds",
            "Each attack of the first ship on the second.",
            lambda form: _start(context, odds, form, "both_ways"),
        ),
        "fight": Button(
            "Watch a battle",
            "One battle, round by round.",
            lambda form: _start(context, fight, form, "seed", "trial", "tactics"),
        ),
    }
    fields = _fields(context.library, chosen)
    sides = [side] if side else examples
    if sent and not isinstance(sent, Scenario):
        sides += [enemy] if enemy else latest_enemies(context, chosen) or examples[1:]
    at_first = {"sides": sides}
    return form_page(context, "commands/proving.html", fields, buttons, at_first, system=chosen)
