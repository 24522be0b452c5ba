"""What every page with a board puts in its JSON block in the same way."""

import json
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

Source = Mapping[str, str]  # of a picture: its "svg", or the "url" of that


def script_json(data: object) -> Markup:
    """JSON that is safe inside a script element, whatever the names in it."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def picture_choices(round: int, public: Source, own: Source | None = None) -> list[dict[str, Any]]:
    """The buttons that save the board. A viewer's `own` picture may show secrets."""
    choices = [{"label": "Save a picture to post", "name": f"round-{round}", **public}]
    if own is not None:
        choices.append({"label": "Save this secret view", "name": f"round-{round}-secret", **own})
    return choices
