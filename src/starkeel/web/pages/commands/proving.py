"""The proving ground: odds, one battle told, and many simulated."""

from collections.abc import Callable

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.fields import Values, Whole
from starkeel.engine.matchup import Matchup
from starkeel.reports.battles import matchup_title
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.form_page import (
    ALLOW_ILLEGAL,
    Button,
    form_page,
    house_field,
    sides_field,
    start_job,
)
from starkeel.web.handling.routing import Router
from starkeel.web.jobs import work
from starkeel.web.jobs.job_list import JobResult
from starkeel.web.workspace.sides import find_side, find_sides

router = Router()
MOST_BATTLES = 100_000_000


@router.get_or_post("/prove")
def prove(context: RequestContext, system: str = FIRST, side: str = "") -> Response:
    if not context.is_post:
        context.site.jobs.prepare("starkeel.web.jobs.work", "starkeel.reports.charts.plots")
    brought = find_side(context.library, side) if side else None
    rules = brought.rules.ruleset if brought else ruleset(system)
    first, second = (f"{rules.id}:{name}" for name in rules.demo)
    fields = [
        sides_field(context.library, rules, "sides", "designs or fleets"),
        Whole("battles", low=1, high=MOST_BATTLES, default=100_000),
        Whole("seed", "the same seed gives the same result", high=limits.SEED, default=None),
        Whole("trial", "which of the simulated battles to watch", high=MOST_BATTLES, default=0),
        house_field(context.library, rules),
        ALLOW_ILLEGAL,
    ]

    def button(label: str, about: str, doing: Callable[..., JobResult], *keys: str) -> Button:
        def press(values: Values) -> Response:
            sides = find_sides(context.library, values["sides"], values["house_rules"])
            matchup = Matchup(sides, allow_illegal=values["allow_illegal"])
            return start_job(
                context, matchup_title(matchup), label, doing, matchup, *map(values.get, keys)
            )

        return Button(label, about, press)

    buttons = {
        "simulate": button(
            "Simulate", "Who wins, how often and at what cost.", work.simulation, "battles", "seed"
        ),
        "odds": button(
            "Exact odds", "Each attack of the first ship on the second.", work.exact_odds
        ),
        "fight": button(
            "Watch a battle", "One battle, round by round.", work.battle, "seed", "trial"
        ),
    }
    return form_page(
        context, "proving.html", fields, buttons, {"sides": [side or first, second]}, system=rules
    )
