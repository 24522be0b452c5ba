"""The kinds of file that the shipyard edits."""

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import linked_groups
from starkeel.core.text.words import match_name
from starkeel.rulesets import FIRST
from starkeel.web.editors.base import Editor
from starkeel.web.editors.designs import DesignEditor
from starkeel.web.editors.fleets import FleetEditor
from starkeel.web.editors.rule_files import HouseEditor, LinkedEditor
from starkeel.web.workspace.library import DESIGN, FLEET, HOUSE, Library, classify


def editors(system: Ruleset) -> dict[str, type[Editor]]:
    own: dict[str, type[Editor]] = {DESIGN: DesignEditor, FLEET: FleetEditor, HOUSE: HouseEditor}
    return own | dict.fromkeys(linked_groups(Rules.as_written(system)), LinkedEditor)


def editor_for(kind: str, system: Ruleset, library: Library) -> Editor:
    kind = match_name(kind, editors(system), "kind of file")
    return editors(system)[kind](kind, system, library)


def editor_of(data: Values, library: Library) -> Editor:
    """The one for a file that holds this."""
    kind, system = classify(data)
    if system is None:
        raise Unusable(f'say which rules this is for, such as ruleset = "{FIRST}"')
    return editor_for(kind, system, library)
