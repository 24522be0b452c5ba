"""Starkeel: a shipyard and referee for homebrew starship games."""

import importlib
from typing import TYPE_CHECKING

from starkeel.commands import function_modules

if TYPE_CHECKING:
    from starkeel.api import design as design
    from starkeel.api import load as load
    from starkeel.api import report as report
    from starkeel.api import sheet as sheet
    from starkeel.authoring.folders import load_ruleset as load_ruleset
    from starkeel.campaign.campaign import Campaign as Campaign
    from starkeel.commands import *  # noqa: F403
    from starkeel.core.errors import Refused as Refused
    from starkeel.core.errors import StarkeelError as StarkeelError
    from starkeel.core.errors import Unusable as Unusable
    from starkeel.core.ships.design import Design as Design
    from starkeel.core.ships.fleet import Fleet as Fleet
    from starkeel.files.saving import save as save
    from starkeel.files.saving import share_code as share_code
    from starkeel.referee.exports import export as export
    from starkeel.referee.exports import verify as verify
    from starkeel.referee.game import Game as Game
    from starkeel.referee.order_templates import order_template as order_template
    from starkeel.rulesets import ruleset as ruleset
    from starkeel.rulesets import ruleset_names as ruleset_names
    from starkeel.site.building.builder import build_site as build_site
    from starkeel.web.offline.battle_page import player_page as player_page
    from starkeel.web.offline.empire_page import empire_page as empire_page

__version__ = "0.2.0"

# Each name is imported when it is first used, so that a command starts with only what it needs.
_MODULES = {
    **function_modules(),
    "design": "starkeel.api",
    "load": "starkeel.api",
    "report": "starkeel.api",
    "sheet": "starkeel.api",
    "load_ruleset": "starkeel.authoring.folders",
    "Campaign": "starkeel.campaign.campaign",
    "Refused": "starkeel.core.errors",
    "StarkeelError": "starkeel.core.errors",
    "Unusable": "starkeel.core.errors",
    "Design": "starkeel.core.ships.design",
    "Fleet": "starkeel.core.ships.fleet",
    "save": "starkeel.files.saving",
    "share_code": "starkeel.files.saving",
    "export": "starkeel.referee.exports",
    "verify": "starkeel.referee.exports",
    "Game": "starkeel.referee.game",
    "order_template": "starkeel.referee.order_templates",
    "ruleset": "starkeel.rulesets",
    "ruleset_names": "starkeel.rulesets",
    "build_site": "starkeel.site.building.builder",
    "empire_page": "starkeel.web.offline.empire_page",
    "player_page": "starkeel.web.offline.battle_page",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'starkeel' has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
