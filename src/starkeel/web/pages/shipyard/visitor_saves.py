"""Saving for a visitor, who has no files. The page holds the work, and its script stores that."""

from typing import Any

from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.files import codes
from starkeel.web.editors.base import Editor
from starkeel.web.forms.reading import change
from starkeel.web.handling.context import RequestContext, checked_link
from starkeel.web.stale_pages import stamp
from starkeel.web.workspace.library import DESIGN, FLEET


def record_of(context: RequestContext, editor: Editor, typed: Values) -> dict[str, Any]:
    """What static/scripts/visitor-saves.js keeps of a design or fleet."""
    if editor.kind not in (DESIGN, FLEET):
        context.need_referee()
    if not context.is_quick:
        raise Refused("saving in your browser needs JavaScript")
    data = editor.data(typed)
    code = codes.encode(data)
    key = stamp(code)
    return {
        "key": key,
        "code": code,
        "name": data.get("name") or editor.kind.title(),
        "about": f"{editor.kind.title()}, {editor.system.title}",
        "system": editor.system.id,
        "address": checked_link("/edit", start=code, kept=key),
        "adding": change("more", ("ships",), {"design": code}) if editor.kind == DESIGN else "",
    }
