"""Each rule system's parts and rulings."""

import contextlib

from starlette.responses import Response

from starkeel.commands.rulebook import parts
from starkeel.core.errors import Unusable
from starkeel.core.text.document import Document
from starkeel.files.no_code import rules_code
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.reports import rulebook
from starkeel.rulesets import FIRST, ruleset, ruleset_names
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.routing import Router
from starkeel.web.workspace.library import HOUSE

router = Router()


@router.get("/rules", for_anyone=True)
def rules(
    context: RequestContext, system: str = FIRST, house_rules: str = "", word: str = ""
) -> Response:
    chosen = ruleset(system)
    in_force = context.library.rules(chosen, house_rules)
    found: Document = ()
    with contextlib.suppress(Unusable):  # the page says that nothing was found
        found = parts(system, word, house_rules=in_force.house or None).document()
    return context.page(
        "rulebook.html",
        systems=[ruleset(name) for name in ruleset_names()],
        system=in_force.ruleset,
        parts=found,
        rulings=rulebook.rulings_tables(in_force, in_words=True),
        tables=context.library.options(in_force.ruleset, HOUSE),
        house_rules=house_rules,
        word=word,
        code=rules_code(chosen) if isinstance(chosen, NoCodeRuleset) else "",
    )
