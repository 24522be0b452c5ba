"""The lab: searches for the best design, and for what is broken in the rules."""

from fractions import Fraction

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Flag, Several, Text, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import linked_groups
from starkeel.core.text.words import as_words
from starkeel.files.loading import only_design
from starkeel.lab.search.space import Space
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.forms.fields import Reference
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
from starkeel.web.jobs import searches
from starkeel.web.jobs.job_list import SECONDS
from starkeel.web.workspace.library import DESIGN
from starkeel.web.workspace.sides import find_side, find_sides

router = Router()


@router.get_or_post("/lab")
def lab(context: RequestContext, system: str = FIRST) -> Response:
    library = context.library
    rules = ruleset(system)
    example = f"{rules.id}:{rules.demo[0]}"
    linked = linked_groups(Rules.as_written(rules))
    sample = only_design(find_side(library, example))
    stats = [
        key
        for key, stat in sample.evaluation.stats.items()
        if isinstance(stat.value, int | Fraction)
    ]
    fields = [
        Whole(
            "budget", f"the most {as_words(rules.budget)} for one design", low=1, high=limits.COUNT
        ),
        Whole(
            "seconds",
            "left out, 10 to optimize and 60 to balance",
            low=1,
            high=SECONDS * 2 // 3,
            default=None,
        ),
        Whole("seed", high=limits.SEED, default=None),
        sides_field(library, rules, "against", "whom the best design must beat"),
        Choice("maximize", "a stat, in place of enemies", options=stats, default=None),
        Reference(
            "start", "a design to improve on", options=library.options(rules, DESIGN), default=None
        ),
        Flag("as_a_fleet", "of the same cost as its enemy", default=False),
        Several(
            "require", "a part, or a limit such as speed >= 7", each=Text("requirement"), default=()
        ),
        Several(
            "ban",
            "parts to do without",
            each=Rules.as_written(rules).choice(rules.sections[0], "part"),
            default=(),
        ),
        house_field(library, rules),
        *(
            Reference(
                key, "only what it can build", options=library.options(rules, key), default=None
            )
            for key in linked
        ),
        ALLOW_ILLEGAL,
    ]

    def space(values: Values) -> Space:
        loader = library.loader(values["house_rules"], **{key: values[key] for key in linked})
        start = (
            only_design(find_side(library, str(values["start"]), values["house_rules"]))
            if values["start"]
            else None
        )
        in_force = start.rules if start else loader.rules(rules.id)
        tables = loader.linked_tables(in_force)
        return Space(
            in_force,
            values["budget"],
            require=values["require"],
            ban=values["ban"],
            start=start,
            tables=tables,
        )

    def optimize(values: Values) -> Response:
        if bool(values["against"]) == bool(values["maximize"]):
            raise Unusable("choose enemies to beat or a stat to maximize, and not both")
        aims = {
            "against": find_sides(library, values["against"], values["house_rules"]),
            "maximize": values["maximize"],
            "fleet": values["as_a_fleet"],
            "allow_illegal": values["allow_illegal"],
        }
        title = f"The best design for {values['budget']:,}"
        seconds = values["seconds"] or 10
        return start_job(
            context,
            title,
            "Optimize",
            searches.optimizing,
            space(values),
            seconds,
            values["seed"],
            aims,
        )

    def balance(values: Values) -> Response:
        title = f"The balance of {rules.title}"
        seconds = values["seconds"] or 60
        return start_job(
            context, title, "Balance", searches.balancing, space(values), seconds, values["seed"]
        )

    buttons = {
        "optimize": Button("Optimize", "The best legal design within the budget.", optimize),
        "balance": Button(
            "Balance", "What dominates, what is never bought, and what would mend it.", balance
        ),
    }
    return form_page(
        context,
        "lab.html",
        fields,
        buttons,
        {"budget": int(sample.price), "against": [example]},
        system=rules,
    )
