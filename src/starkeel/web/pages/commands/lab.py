"""The lab: searches for the best design, and for what is broken in the rules."""

from fractions import Fraction
from typing import Any

from starlette.responses import Response

from starkeel.commands import inputs
from starkeel.commands.lab import balance, make_space, optimize
from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Field, Several, Values, Whole, optional_group
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import Design, design_fields, linked_groups
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import as_words
from starkeel.files.loading import only_design
from starkeel.lab.optimize.optimizer import MOST_CLASSES, check_aim
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.form_page import Button, form_page, house_field, sides_field
from starkeel.web.handling.routing import Router
from starkeel.web.jobs.job_list import SECONDS
from starkeel.web.pages.commands.shared import (
    chosen_file,
    empire_field,
    more_options,
    start_command,
)
from starkeel.web.workspace.library import DESIGN, FLEET, HOUSE, Library
from starkeel.web.workspace.sides import find_side, find_sides

router = Router()
MOST_SECONDS = SECONDS * 2 // 3  # a search must end well before its job is cancelled


def _fields(library: Library, example: Design) -> list[Field]:
    system = example.rules.ruleset
    stats = example.evaluation.stats
    numbers = [key for key, stat in stats.items() if isinstance(stat.value, int | Fraction)]
    budget = Whole(
        "budget",
        f"the most {as_words(system.budget)} for one design, or for all of a mixed fleet",
        low=1,
        high=limits.COUNT,
    )
    seconds_help = "left out, 10 to optimize (30 for a mixed fleet), and a full study of balance"
    houses = library.options(system, HOUSE)
    for_balance = [
        Several("other_budgets", "left out, half and double", each=budget, default=()),
        Reference("compare", inputs.COMPARE.help, options=houses, default=None),
    ]
    return [
        budget,
        Whole("seconds", seconds_help, low=1, high=MOST_SECONDS, default=None),
        sides_field(library, system, "against", inputs.AGAINST.help),
        Choice("maximize", inputs.MAXIMIZE.help, options=numbers, default=None),
        Choice("minimize", inputs.MINIMIZE.help, options=numbers, default=None),
        Whole("classes", inputs.CLASSES.help, low=1, high=MOST_CLASSES, default=None),
        more_options(_rare_fields(library, example.rules)),
        optional_group("for_balance", "", for_balance),
    ]


def _rare_fields(library: Library, rules: Rules) -> list[Field]:
    system = rules.ruleset
    designs = library.options(system, DESIGN, FLEET)
    part = rules.choice(system.sections[0], "part")
    fields: list[Field] = [
        Reference("start", inputs.START.help, options=designs, default=None),
        inputs.REQUIRE,
        Several("ban", inputs.BAN.help, each=part, default=()),
    ]
    for field in design_fields(rules):
        if field.key == "hull" and isinstance(field, Choice):
            fields.append(Choice("hull", inputs.HULL.help, options=field.options, default=None))
    fields.append(house_field(library, system))
    fields += [empire_field(library, system, key) for key in linked_groups(rules)]
    return [*fields, inputs.FLEET, inputs.ALLOW_ILLEGAL, inputs.SEED, inputs.STEPS]


def _scope(context: RequestContext, system: Ruleset, values: Values) -> dict[str, Any]:
    """What a design must keep to, as arguments of either command."""
    linked = linked_groups(Rules.as_written(system))
    return {
        "hull": values.get("hull"),
        "require": values["require"],
        "ban": values["ban"],
        "house_rules": chosen_file(context, values["house_rules"]),
        "linked": {key: chosen_file(context, values[key]) for key in linked if values[key]},
    }


def _effort(values: Values) -> dict[str, Any]:
    """How long a search runs, on all cores, as arguments of either command."""
    return {key: values[key] for key in ("seconds", "steps", "seed")} | {"workers": None}


def _optimize(context: RequestContext, system: Ruleset, form: Values) -> Response:
    values = {**form, **form["more_options"]}
    if len([key for key in ("against", "maximize", "minimize") if values[key]]) != 1:
        raise Unusable("choose enemies to beat or one stat to maximize or minimize, and not both")

    scope = _scope(context, system, values)
    scope["against"] = find_sides(context.library, values["against"], values["house_rules"])
    if values["start"]:
        scope["start"] = find_side(context.library, str(values["start"]), values["house_rules"])
    make_space(system.id, values["budget"], **scope)  # a mistake is refused in the form
    is_mixed = bool(values["classes"]) or isinstance(scope.get("start"), Fleet)
    as_fleet = is_mixed or values["fleet"]
    check_aim(values["against"], values["maximize"], values["minimize"], values["fleet"], is_mixed)

    return start_command(
        context,
        f"The best {'fleet' if as_fleet else 'design'} for {values['budget']:,}",
        optimize,
        system.id,
        values["budget"],
        maximize=values["maximize"],
        minimize=values["minimize"],
        fleet=values["fleet"],
        classes=values["classes"],
        allow_illegal=values["allow_illegal"],
        **scope,
        **_effort(values),
    )


def _balance(context: RequestContext, system: Ruleset, form: Values) -> Response:
    values = {**form, **form["more_options"], **form["for_balance"]}
    scope = _scope(context, system, values)
    make_space(system.id, values["budget"], **scope)  # a mistake is refused in the form
    return start_command(
        context,
        f"The balance of {system.title}",
        balance,
        system.id,
        [values["budget"], *values["other_budgets"]],
        compare=chosen_file(context, values["compare"]),
        **scope,
        **_effort(values),
    )


@router.get_or_post("/lab")
def lab(context: RequestContext, system: str = FIRST) -> Response:
    chosen = ruleset(system)
    reference = f"{chosen.id}:{chosen.demo[0]}"
    example = only_design(find_side(context.library, reference))
    buttons = {
        "optimize": Button(
            "Optimize",
            "The best legal design or fleet within the budget.",
            lambda form: _optimize(context, chosen, form),
        ),
        "balance": Button(
            "Balance",
            "What dominates, what is never bought, and what would mend it.",
            lambda form: _balance(context, chosen, form),
        ),
    }
    fields = _fields(context.library, example)
    at_first = {"budget": int(example.price), "against": [reference]}
    return form_page(context, "commands/lab.html", fields, buttons, at_first, system=chosen)
