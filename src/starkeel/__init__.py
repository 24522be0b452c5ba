"""Starkeel: a shipyard and referee for homebrew starship games."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from starkeel.api import check as check
    from starkeel.api import design as design
    from starkeel.api import fight as fight
    from starkeel.api import load as load
    from starkeel.api import odds as odds
    from starkeel.api import report as report
    from starkeel.api import sheet as sheet
    from starkeel.api import simulate as simulate
    from starkeel.authoring.folders import load_ruleset as load_ruleset
    from starkeel.campaign.campaign import Campaign as Campaign
    from starkeel.core.errors import Refused as Refused
    from starkeel.core.errors import StarkeelError as StarkeelError
    from starkeel.core.errors import Unusable as Unusable
    from starkeel.core.ships.design import Design as Design
    from starkeel.core.ships.fleet import Fleet as Fleet
    from starkeel.files.saving import save as save
    from starkeel.files.saving import share_code as share_code
    from starkeel.lab.api import balance as balance
    from starkeel.lab.api import optimize as optimize
    from starkeel.referee.exports import export as export
    from starkeel.referee.exports import verify as verify
    from starkeel.referee.game import Game as Game
    from starkeel.referee.order_templates import order_template as order_template
    from starkeel.rulesets import ruleset as ruleset
    from starkeel.rulesets import ruleset_names as ruleset_names
    from starkeel.web.offline.page import player_page as player_page

__version__ = "0.2.0"

# Each name is imported when it is first used, so that a command starts with only what it needs.
_HOMES = {
    "api": ("check", "design", "fight", "load", "odds", "report", "sheet", "simulate"),
    "authoring.folders": ("load_ruleset",),
    "campaign.campaign": ("Campaign",),
    "core.ships.design": ("Design",),
    "core.errors": ("Refused", "StarkeelError", "Unusable"),
    "core.ships.fleet": ("Fleet",),
    "files.saving": ("save", "share_code"),
    "lab.api": ("balance", "optimize"),
    "referee.game": ("Game",),
    "web.offline.page": ("player_page",),
    "referee.order_templates": ("order_template",),
    "referee.exports": ("export", "verify"),
    "rulesets": ("ruleset", "ruleset_names"),
}

if not TYPE_CHECKING:
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"starkeel.{home}"), name)
        raise AttributeError(f"module 'starkeel' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
