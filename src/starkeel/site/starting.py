"""What the shell's scripts call, once Python has started in a worker.

Imports wait until they are needed, since a worker for long jobs has no use for the web app.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from starkeel.site.folders import RULE_SYSTEMS, TEMPLATES

if TYPE_CHECKING:
    from starkeel.site.bridge import Bridge


def load_rule_systems() -> None:
    """Know the league's own. Every worker does this."""
    for path in sorted(RULE_SYSTEMS.glob("*")):
        from starkeel.authoring.folders import load_ruleset

        load_ruleset(path)


def start_app(workspace: str, site_address: str) -> "Bridge":
    from jinja2 import ModuleLoader

    from starkeel.site.bridge import Bridge
    from starkeel.web.rendering import templates

    templates.loader = ModuleLoader(TEMPLATES)
    return Bridge(Path(workspace), site_address)
