"""Hosting a scenario: starting it at once, or inviting players to bring their own fleets."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Flag, Text, Values, optional_group, write_table
from starkeel.core.scenarios.scenario import Scenario
from starkeel.engine.scenario_checks import check_scenario
from starkeel.files.loading import naming
from starkeel.files.scenarios import scenario_data
from starkeel.referee.state.computer_sides import DIFFICULTY
from starkeel.reports.ships import scenarios as words
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.form_page import Button, form_page
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games.starting import PACE_FIELDS, read_pace, start_game
from starkeel.web.pages.scenarios.joining import battle_link, news_of
from starkeel.web.workspace.folder import GAME
from starkeel.web.workspace.invitations import Guest, Invitation, Invitations, fleet_of
from starkeel.web.workspace.sides import find_scenario, full_code

router = Router()


@router.get_or_post("/scenario/host")
def host(context: RequestContext) -> Response:
    scenario = find_scenario(context.library, context.query("open"))
    ready = [Flag(side.name, default=False) for side in scenario.sides if side.berths]
    fields = [
        Text("title", "what the reports call it", default=scenario.name),
        *(PACE_FIELDS if context.has_server else ()),
        optional_group("computer", "any sides for it to play", ready),
        DIFFICULTY,
    ]
    buttons = {}
    if not scenario.open_sides:
        about = "With the scenario’s own fleets."
        buttons["start"] = Button("Start now", about, lambda form: _start(context, scenario, form))
    if context.has_server:
        buttons["invite"] = Button(
            "Invite players",
            "Each brings a secret fleet. It starts when all are in.",
            lambda form: _invite(context, scenario, form),
        )
    return form_page(context, "scenarios/host.html", fields, buttons, {}, scenario=scenario)


def _computer_sides(scenario: Scenario, form: Values) -> list[int]:
    return [scenario.side_named(name) for name, is_ticked in form["computer"].items() if is_ticked]


def _start(context: RequestContext, scenario: Scenario, form: Values) -> Response:
    workspace = context.workspace
    options = {
        "title": form["title"],
        "computer": _computer_sides(scenario, form),
        "difficulty": form["difficulty"],
    }
    with workspace.writing:
        file = workspace.name_of(workspace.new_path(form["title"], GAME))
        start_game(context.site, file, [scenario], form, **options)
    return redirect("/hosting" if form.get("no_referee") else "/table/game", file=file)


def _invite(context: RequestContext, scenario: Scenario, form: Values) -> Response:
    read_pace(form)
    check_scenario(scenario)
    computer = _computer_sides(scenario, form)
    guests = [Guest(side) for side in range(len(scenario.sides)) if side not in computer]
    if not guests:
        raise Unusable(
            "the computer would play every side, so there is nobody to invite", "computer"
        )
    invitation = Invitation(
        title=form["title"],
        scenario_data=scenario_data(scenario.with_budgets()) | naming(scenario.rules.ruleset),
        pace=write_table(PACE_FIELDS, form),
        computer=computer,
        difficulty=form["difficulty"],
        guests=guests,
    )
    Invitations(context.workspace).save(invitation)
    return redirect("/invitation", id=invitation.id)


def _open(context: RequestContext, id: str) -> Invitation:
    context.need_server()
    invitation = Invitations(context.workspace).find(id)
    if invitation is None:
        raise HTTPException(404, "This invitation has been called off.")
    return invitation


@router.get("/invitation")
def progress(context: RequestContext, id: str) -> Response:
    """The links to send, and who has answered. Only a referee is shown the fleets."""
    invitation = _open(context, id)
    if context.has_seen(news_of(invitation)):
        return no_news()
    scenario = invitation.scenario()
    sheets = {}
    if invitation.has_referee:
        fleets = {guest.side: fleet_of(guest, scenario) for guest in invitation.guests}
        sheets = {side: full_code(fleet) for side, fleet in fleets.items() if fleet}
    links = [battle_link(context.site, guest) for guest in invitation.guests]
    return context.page(
        "scenarios/invitation.html",
        invitation=invitation,
        scenario=scenario,
        words=words,
        sheets=sheets,
        file=next((link.file for link in links if link), ""),
        news=news_of(invitation),
    )


@router.post("/invitation")
def change(context: RequestContext, id: str) -> Response:
    """Call it off, or give one side a new link. That forgets any fleet that it has sent."""
    invitations = Invitations(context.workspace)
    with context.workspace.writing:
        invitation = _open(context, id)
        if invitation.has_begun:
            raise Refused("the battle has begun, so its invitations can no longer be changed")
        if context.text("do") == "cancel":
            invitations.delete(invitation)
            return redirect("/")
        for place, guest in enumerate(invitation.guests):
            if guest.token == context.text("renew"):
                invitation.guests[place] = Guest(guest.side)
        invitations.save(invitation)
    return redirect("/invitation", id=id)
