"""Starting a battle against a friend, which has no referee."""

from starlette.responses import Response

from starkeel.core.errors import under_key
from starkeel.core.fields import Ratio, Text, Values
from starkeel.hosting.schedule import FRIENDS_HOURS, HOURS
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.form_page import Button, form_page
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games.starting import start_game
from starkeel.web.workspace.folder import GAME
from starkeel.web.workspace.library import DESIGN, FLEET
from starkeel.web.workspace.sides import find_side

router = Router()
HOST = 0


@router.get_or_post("/friend")
def choose_fleets(context: RequestContext, system: str = FIRST) -> Response:
    context.need_server()
    chosen = ruleset(system)
    options = context.library.options(chosen, DESIGN, FLEET)
    fields = [
        Text("title", default=""),
        Reference("your_fleet", options=options),
        Reference("their_fleet", options=options),
        Ratio(HOURS.key, HOURS.help, high=HOURS.high, default=FRIENDS_HOURS),
    ]
    buttons = {"start": Button("Start the battle", "", lambda values: _start(context, values))}
    yours, theirs = (f"{chosen.id}:{name}" for name in chosen.demo)
    first = {"your_fleet": yours, "their_fleet": theirs}
    return form_page(context, "hosting/friend.html", fields, buttons, first, system=chosen)


def _start(context: RequestContext, values: Values) -> Response:
    sides = []
    for key in ("your_fleet", "their_fleet"):
        with under_key(key):
            sides.append(find_side(context.library, values[key]))
    workspace = context.workspace
    pace = {"no_referee": True, "hours": values["hours"]}
    with workspace.writing:
        file = workspace.name_of(workspace.new_path(values["title"] or "battle", GAME))
        own = start_game(context.site, file, sides, pace, title=values["title"])[HOST]
    context.site.links.use_invitation(own, by_host=True)
    return context.let_in(own, redirect("/hosting", file=file))
