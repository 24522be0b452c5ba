"""A scenario's own page, from which anybody can play it against the computer."""

import secrets

from starlette.responses import Response

from starkeel.commands.designs import check
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Whole
from starkeel.core.scenarios.scenario import Scenario
from starkeel.engine.scenario_checks import check_entry
from starkeel.files import codes
from starkeel.files.scenarios import fleet_in_post, scenario_code, scenario_text
from starkeel.files.toml.source import read_text
from starkeel.referee.state.computer_sides import DIFFICULTY, WHAT_IT_KNOWS
from starkeel.reports.ships import scenarios as words
from starkeel.web.handling.context import RequestContext, download, if_short_enough, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games.solo import start_solo
from starkeel.web.rendering import link
from starkeel.web.workspace.folder import file_name
from starkeel.web.workspace.sides import find_scenario

router = Router()


@router.get_or_post("/scenario", for_anyone=True)
def briefing(context: RequestContext) -> Response:
    """The address says which to `open`: an example, a share code or a file of the workspace."""
    reference = context.query("open")
    scenario = find_scenario(context.library, reference)
    error = None
    if context.is_post:
        try:
            return _play(context, scenario)
        except StarkeelError as refusal:
            error = refusal

    verdict = check(scenario)
    is_file = ":" not in reference
    is_example = not is_file and not codes.holds_code(reference)
    code = scenario_code(scenario)
    shared = context.origin + link("/scenario", open=reference if is_example else code)
    return context.page(
        "scenarios/briefing.html",
        scenario=scenario,
        reference=reference,
        is_file=is_file,
        words=words,
        faults=None if verdict.legal else verdict.document(),
        code=code,
        shared=if_short_enough(shared),
        error=error,
        request_id=context.text("request_id") or secrets.token_hex(16),
        what_it_knows=WHAT_IT_KNOWS,
    )


def _play(context: RequestContext, scenario: Scenario) -> Response:
    side = Whole("side", high=len(scenario.sides) - 1).read(context.text("side"))
    difficulty = DIFFICULTY.read(context.text("difficulty") or DIFFICULTY.default)
    if context.text("fleet").strip():
        fleet, unread = fleet_in_post(scenario.rules, context.text("fleet"), "your fleet")
        if unread:
            raise Unusable("\n".join([*unread, "Mend that or take it out, and choose your side."]))
        check_entry(scenario.with_budgets(), side, fleet)
        scenario = scenario.with_fleet(side, fleet)
    return start_solo(context, scenario, side, difficulty)


@router.get("/scenario/file", for_anyone=True)
def whole_file(context: RequestContext) -> Response:
    """One file that needs no other."""
    scenario = find_scenario(context.library, context.query("open"))
    return download(file_name(scenario.name, ".toml"), scenario_text(scenario))


@router.post("/scenario/copy")
def copy_to_workspace(context: RequestContext) -> Response:
    """A built-in scenario is copied as it is written, which is easier to change."""
    reference = context.query("open")
    scenario = find_scenario(context.library, reference)
    built_in = scenario.rules.ruleset.scenarios.get(reference.partition(":")[2])
    text = read_text(built_in) if built_in else scenario_text(scenario)
    workspace = context.workspace
    path = workspace.create(workspace.new_path(scenario.name, ".toml"), text)
    return redirect("/text", file=workspace.name_of(path))
