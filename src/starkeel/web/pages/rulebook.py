"""Each rule system's parts and rulings."""

from starlette.responses import Response

from starkeel.reports import rulebook
from starkeel.reports.part_search import find_rows
from starkeel.rulesets import FIRST, ruleset, ruleset_names
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.routing import Router
from starkeel.web.workspace.library import HOUSE

router = Router()


@router.get("/rules", for_anyone=True)
def rules(
    context: RequestContext, system: str = FIRST, house_rules: str = "", word: str = ""
) -> Response:
    in_force = context.library.rules(ruleset(system), house_rules)
    rows = find_rows(word, in_force, rulebook.catalog_rows(in_force))
    return context.page(
        "rulebook.html",
        systems=[ruleset(name) for name in ruleset_names()],
        system=in_force.ruleset,
        parts=rulebook.parts_report(rows) if rows else (),
        rulings=rulebook.rulings_tables(in_force, in_words=True),
        tables=context.library.options(in_force.ruleset, HOUSE),
        house_rules=house_rules,
        word=word,
    )
