"""Pages that are one form and some buttons, such as the proving ground's."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from starlette.responses import Response

from starkeel.core.errors import StarkeelError
from starkeel.core.fields import Field, Flag, Several, Values, read_table
from starkeel.core.ruleset import Ruleset
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext
from starkeel.web.workspace.library import DESIGN, FLEET, HOUSE, Library

ALLOW_ILLEGAL = Flag("allow_illegal", "the report will say so", default=False)


class Button(NamedTuple):
    label: str
    about: str
    press: Callable[[Values], Response]  # given the form's clean values


def form_page(
    context: RequestContext,
    template: str,
    fields: Sequence[Field],
    buttons: Mapping[str, Button],
    start: Values,
    **variables: object,
) -> Response:
    """The form, filled at first from `start` or from the job that it is `like`.

    A button's refusal is shown in it, with all that was entered.
    """
    typed = start
    earlier = context.site.jobs.known.get(context.query("like"))
    if context.is_post:
        typed = context.typed
    elif earlier:
        typed = earlier.typed

    error = None
    button = buttons.get(context.text("do"))
    if button:
        try:
            return button.press(read_table(fields, typed))
        except StarkeelError as refusal:
            error = refusal
    systems = [ruleset(name) for name in ruleset_names()]
    form = context.controls(fields, typed, error)
    return context.page(
        template, controls=form, buttons=buttons, error=error, systems=systems, **variables
    )


def sides_field(library: Library, system: Ruleset, key: str, help: str, *kinds: str) -> Several:
    """A list of designs, fleets and any other `kinds` of file."""
    return Several(
        key,
        help,
        each=Reference("side", options=library.options(system, DESIGN, FLEET, *kinds)),
        default=(),
    )


def house_field(library: Library, system: Ruleset) -> Reference:
    return Reference(
        HOUSE, options=library.options(system, HOUSE), default=None, unset="As the files say"
    )
