"""What every page with a board puts in its JSON block in the same way."""

import json
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report
from starkeel.reports.ships.scenarios import own_victory

Source = Mapping[str, str]  # of a picture: its "svg", the "url" of that, or that "packed"


def script_json(data: object) -> Markup:
    """JSON that is safe inside a script element, whatever the names in it."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def picture_choices(round: int, public: Source, own: Source | None = None) -> list[dict[str, Any]]:
    """The buttons that save the board. A viewer's `own` picture may show secrets."""
    choices = [{"label": "Save a picture to post", "name": f"round-{round}", **public}]
    if own is not None:
        choices.append({"label": "Save this secret view", "name": f"round-{round}-secret", **own})
    return choices


def side_notes(game: Game, report: Report) -> dict[str, Any]:
    """What a player's board says beside the picture: how to win, and the latest round's story."""
    scenario = game.setup.scenario
    chapters = report.data()["story"]
    is_told = bool(chapters) and chapters[-1]["round"] == report.last
    return {
        "goal": own_victory(scenario, scenario.sides[report.viewer]) if scenario else "",
        "story": chapters[-1] if is_told else None,
    }
