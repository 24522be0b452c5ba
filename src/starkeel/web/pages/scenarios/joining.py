"""An invited player's page, on which they send the fleet that they bring."""

import json
from collections.abc import Sequence
from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.matchup import check_size
from starkeel.engine.scenario_checks import check_entry
from starkeel.files.loading import naming
from starkeel.files.saving import fleet_data
from starkeel.files.scenarios import fleet_in_post
from starkeel.reports.ships import scenarios as words
from starkeel.web.handling.context import RequestContext, Site, if_short_enough, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games.starting import start_game
from starkeel.web.rendering import link
from starkeel.web.workspace.folder import GAME, file_name
from starkeel.web.workspace.invitations import Guest, Invitation, Invitations, fleet_of, new_token
from starkeel.web.workspace.player_links import PlayerLink
from starkeel.web.workspace.sides import full_code

router = Router()
PASS_COOKIE = "starkeel-guest"
BROKEN_LINK = "This link does not work. Ask whoever sent it for a new one."

# The most sides, each with this much, stay within the limits of a battle.
MOST_SHIPS = limits.SHIPS // limits.SIDES
MOST_PIECES = limits.PIECES // limits.SIDES


def news_of(invitation: Invitation) -> str:
    """It changes when somebody answers, and tells nothing of any fleet."""
    answered = "".join("1" if guest.fleet else "0" for guest in invitation.guests)
    return f"{answered} {invitation.has_begun}"


def battle_link(site: Site, guest: Guest) -> PlayerLink | None:
    """The guest's link to the battle, unless that has not begun or the link has been revoked."""
    return next((each for each in site.links.all() if each.id == guest.link_id), None)


def _admit(
    context: RequestContext, id: str, side: int, shown: str
) -> tuple[Invitation, Guest] | None:
    context.need_server()
    invitation = Invitations(context.site.workspace).find(id)
    guest = invitation.guest_for(side) if invitation else None
    return (invitation, guest) if invitation and guest and guest.admits(shown) else None


def _pass_of(context: RequestContext) -> str:
    return context.request.cookies.get(PASS_COOKIE, "")


@router.post("/join/{id}/{side}/enter", for_anyone=True)
def enter(context: RequestContext, id: str, side: int) -> Response:
    """A browser that has a pass already keeps it."""
    token = context.text("token")
    shown = _pass_of(context)
    if not _admit(context, id, side, shown):
        shown = token if "." in token else f"{token}.{new_token()}"
    found = _admit(context, id, side, shown)
    if not found:
        raise HTTPException(403, BROKEN_LINK)
    invitation, guest = found
    url = invitation.url_for(guest)
    return context.remember(redirect(url), PASS_COOKIE, shown, url)


@router.get_or_post("/join/{id}/{side}", for_anyone=True)
def join(context: RequestContext, id: str, side: int) -> Response:
    found = _admit(context, id, side, _pass_of(context))
    if not found:
        return context.page("sign_in.html", 403, action=f"{context.request.url.path}/enter")
    invitation, guest = found
    if not context.is_post:
        if invitation.is_full and not invitation.has_begun:  # the server stopped halfway
            return _answer(context, id, side, fleet=None, notices=[])
        if context.has_seen(news_of(invitation)):
            return no_news()
        return _page(context, invitation, guest)

    try:
        fleet, notices = _entered_fleet(context, invitation.scenario(), side)
        if context.text("do") == "check":
            return _page(context, invitation, guest, checked=fleet, notices=notices)
        return _answer(context, id, side, fleet, notices)
    except StarkeelError as error:
        return _page(context, invitation, guest, error=error)


def _entered_fleet(
    context: RequestContext, scenario: Scenario, side: int
) -> tuple[Fleet, list[str]]:
    """The fleet that the form holds, if it may take the side, and words on any lines not read."""
    if context.text("do") == "ready-made" and scenario.sides[side].berths:
        return scenario.fleet_of(scenario.sides[side]), []
    upload = context.upload(limits.FILE_BYTES)
    pasted = context.text("fleet")
    if upload and pasted.strip():
        raise Unusable("there is both a file and pasted text: give only one")
    if not upload and not pasted.strip():
        raise Unusable("paste your fleet, or choose its file")
    label, text = upload or ("the pasted text", pasted)

    fleet, notices = fleet_in_post(scenario.rules, text, label)
    check_size([fleet], MOST_SHIPS, MOST_PIECES, "in a fleet")
    check_entry(scenario, side, fleet)
    return fleet, notices


def _answer(
    context: RequestContext, id: str, side: int, fleet: Fleet | None, notices: list[str]
) -> Response:
    """Keep a fleet in place of the guest's last, and begin the battle if all are in."""
    site = context.site
    with site.workspace.writing:
        found = _admit(context, id, side, _pass_of(context))
        if not found:
            raise HTTPException(403, BROKEN_LINK)
        invitation, guest = found
        if fleet:
            _keep(context, invitation, guest, fleet)
        if invitation.is_full and not invitation.has_begun:
            _begin(site, invitation)

    own = battle_link(site, guest)
    if own and not notices:
        return context.let_in(own)
    return redirect(invitation.url_for(guest), passed_over=notices)


def _keep(context: RequestContext, invitation: Invitation, guest: Guest, fleet: Fleet) -> None:
    data = fleet_data(fleet) | naming(fleet.rules.ruleset)
    if invitation.has_begun:
        if json.loads(json.dumps(data)) != guest.fleet:
            raise Refused("the battle has begun, with the fleet that you sent before")
        return
    guest.fleet = data
    if not invitation.has_referee:
        guest.key = _pass_of(context).partition(".")[2]
        guest.is_host = context.is_referee
    Invitations(context.site.workspace).save(invitation)


def _begin(site: Site, invitation: Invitation) -> None:
    """The file's name is this invitation's alone, so a second try finds the same game."""
    file = f"{file_name(invitation.title, '')}-{invitation.id[:6]}{GAME}"
    links = start_game(
        site,
        file,
        [invitation.scenario_with_fleets()],
        invitation.pace,
        title=invitation.title,
        computer=invitation.computer,
        difficulty=invitation.difficulty,
    )
    for guest in invitation.guests:
        site.links.use_invitation(links[guest.side], by_host=guest.is_host)
        guest.link_id = links[guest.side].id
    Invitations(site.workspace).save(invitation)


def _page(
    context: RequestContext,
    invitation: Invitation,
    guest: Guest,
    *,
    checked: Fleet | None = None,
    notices: Sequence[str] = (),
    error: StarkeelError | None = None,
) -> Response:
    scenario = invitation.scenario()
    side = scenario.sides[guest.side]
    sent = fleet_of(guest, scenario)
    to_refit = sent or (scenario.fleet_of(side) if side.berths else None)
    refit = ""
    if to_refit:
        refit = link("/edit", start=full_code(replace(to_refit, budget=scenario.budget_of(side))))
    return context.page(
        "scenarios/join.html",
        invitation=invitation,
        guest=guest,
        scenario=scenario,
        side=side,
        words=words,
        typed=context.text("fleet") or (full_code(checked) if checked else ""),
        sent=sent,
        checked=checked,
        notices=notices,
        error=error,
        refit=if_short_enough(refit),
        own_pass=_pass_of(context),
        battle=battle_link(context.site, guest),
        news=news_of(invitation),
    )
