"""The lab: searches for the best design, and for what is broken in the rules."""

from fractions import Fraction

from fastapi import APIRouter, Response

from starkeel.core import limits
from starkeel.core.design import linked_groups
from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Flag, Several, Text, Values, Whole
from starkeel.core.words import spoken
from starkeel.files.loading import only_design
from starkeel.lab.space import Space
from starkeel.rulesets import FIRST, ruleset
from starkeel.web import searches
from starkeel.web.forms.kinds import Reference
from starkeel.web.jobs import SECONDS
from starkeel.web.sharing import side_named, sides_named
from starkeel.web.tasks import ALLOW_ILLEGAL, Button, house_field, sides_field, start_job, task_page
from starkeel.web.visit import Referee
from starkeel.web.workspace import DESIGN

router = APIRouter()


@router.api_route("/lab", methods=["GET", "POST"])
def lab(visit: Referee, system: str = FIRST) -> Response:
    shelf, rules = visit.shelf, ruleset(system)
    example, linked = f"{rules.id}:{rules.demo[0]}", linked_groups(rules.rules)
    sample = only_design(side_named(shelf, example))
    stats = [key for key, stat in sample.evaluation.stats.items() if isinstance(stat.value, int | Fraction)]
    fields = [
        Whole("budget", f"the most {spoken(rules.budget)} for one design", low=1, high=limits.COUNT),
        Whole("seconds", "left out, 10 to optimize and 60 to balance", low=1, high=SECONDS * 2 // 3, default=None),
        Whole("seed", high=limits.SEED, default=None),
        sides_field(shelf, rules, "against", "whom the best design must beat"),
        Choice("maximize", "a stat, in place of enemies", options=stats, default=None),
        Reference("start", "a design to improve on", offers=shelf.offers(rules, DESIGN), default=None),
        Flag("as_a_fleet", "of the same cost as its enemy", default=False),
        Several("require", "a part, or a limit such as speed >= 7", each=Text("requirement"), default=()),
        Several("ban", "parts to do without", each=rules.rules.choice(rules.sections[0], "part"), default=()),
        house_field(shelf, rules),
        *(Reference(key, "only what it can build", offers=shelf.offers(rules, key), default=None) for key in linked),
        ALLOW_ILLEGAL,
    ]

    def space(values: Values) -> Space:
        loader = shelf.loader(values["house_rules"], **{key: values[key] for key in linked})
        start = only_design(side_named(shelf, str(values["start"]), values["house_rules"])) if values["start"] else None
        in_force = start.rules if start else loader.rules(rules.id)
        tables = loader.linked_tables(in_force)
        return Space(
            in_force, values["budget"], require=values["require"], ban=values["ban"], start=start, tables=tables
        )

    def optimize(values: Values) -> Response:
        if bool(values["against"]) == bool(values["maximize"]):
            raise Unusable("choose enemies to beat or a stat to maximize, and not both")
        aims = {
            "against": sides_named(shelf, values["against"], values["house_rules"]),
            "maximize": values["maximize"],
            "fleet": values["as_a_fleet"],
            "allow_illegal": values["allow_illegal"],
        }
        title, seconds = f"The best design for {values['budget']:,}", values["seconds"] or 10
        return start_job(visit, title, "Optimize", searches.optimizing, space(values), seconds, values["seed"], aims)

    def balance(values: Values) -> Response:
        title, seconds = f"The balance of {rules.title}", values["seconds"] or 60
        return start_job(visit, title, "Balance", searches.balancing, space(values), seconds, values["seed"])

    buttons = {
        "optimize": Button("Optimize", "The best legal design within the budget.", optimize),
        "balance": Button("Balance", "What dominates, what is never bought, and what would mend it.", balance),
    }
    return task_page(
        visit, "lab.html", fields, buttons, {"budget": int(sample.price), "against": [example]}, system=rules
    )
