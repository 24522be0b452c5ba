"""An empire's page that needs no server: its star map, a form that makes a code, and its report."""

from typing import Any

from markupsafe import Markup

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.orders import forms
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.reports import documents
from starkeel.campaign.reports.courses import likely_courses
from starkeel.campaign.reports.star_map import StarMap, symbol_definitions
from starkeel.campaign.state.knowledge import known_world
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.reports.board.shapes import to_svg
from starkeel.reports.formats import page
from starkeel.storage.order_intake import fingerprint
from starkeel.storage.order_messages import PREFIX
from starkeel.web.offline.bundle import bundle, html_file_name, join_styles
from starkeel.web.offline.empire_form import OfflineForm
from starkeel.web.rendering import templates

STYLE = join_styles("forms.css", "star_map/offline.css", "star_map/map.css")
SCRIPT = bundle("star_map/offline.js")


def empire_page_name(world: World, empire: str) -> str:
    number = list(world.empires).index(empire) + 1
    return html_file_name(str(number), empire)


def empire_page(campaign: Campaign, empire: str) -> str:
    """The whole page, as HTML. It has no form while the year waits for its battles."""
    report = campaign.report_data(empire)
    name = report["empire"]
    world = campaign.world()
    variables = map_variables(StarMap(report))
    variables["orders"] = None
    if not world.moved:
        variables.update(_form_variables(campaign, world, report))
    body = templates.get_template("campaigns/offline.html").render(
        title=campaign.title,
        empire=name,
        due=world.year,
        document=documents.report(report, pictures=True),
        style=STYLE,
        script=SCRIPT,
        **variables,
    )
    return page(f"{name}: {campaign.title}, year {world.year}", body) + "\n"


def map_variables(star_map: StarMap, *, is_drawn: bool = False) -> dict[str, Any]:
    """What `campaigns/star_map.html` needs. A page that `is_drawn` lacks only the fleets."""
    marks = None
    if not is_drawn:
        marks = {
            "systems": [mark.data() for mark in star_map.systems()],
            "contacts": [mark.data() for mark in star_map.contacts()],
        }
    plans = {
        "fleets": [mark.data() for mark in star_map.fleets()],
        "routes": [route.data() for route in star_map.routes()],
    }
    return {"marks": marks, "plans": plans, "symbols": Markup(to_svg([symbol_definitions()]))}


def _form_variables(campaign: Campaign, world: World, report: Values) -> dict[str, Any]:
    name = report["empire"]
    waiting = review_orders(world, name, campaign.given(world).get(name, {})).valid
    known = known_world(world, name)
    *own, fleets, ships = forms.order_fields(known, known.empires[name], waiting)
    kinds = {"empire": own, "fleets": forms.fleet_fields(known), "ships": forms.ship_fields(known)}

    # The page can run no rules, so it brings their answers with it.
    lasting, *others = likely_courses(world, name, waiting)
    tried = []
    for forecast in others:
        tried += [route.data() for route in StarMap(report, forecast).routes()]

    return {
        "orders": OfflineForm(kinds),
        "tables": {table.key: forms.names_in(table) for table in (fleets, ships)},
        "order_data": {
            "prefix": PREFIX,
            "heading": campaign.heading(name),
            "waiting": waiting,
            "version": fingerprint(waiting),
            "lasting": [route.data() for route in StarMap(report, lasting).routes()],
            "tried": tried,
        },
    }
