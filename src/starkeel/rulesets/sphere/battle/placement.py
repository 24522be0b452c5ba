"""What a fleet's line may say of a unit: its loadout, mission, carrier and damage."""

from collections.abc import Sequence

from starkeel.kit import HULL_LOST, Choice, Design, Field
from starkeel.kit.plane import ABOARD
from starkeel.rulesets.sphere.catalog import Hull, Mission
from starkeel.rulesets.sphere.design.parts import loadout_names


def placement(design: Design) -> Sequence[Field]:
    names = [name for name in loadout_names(design) if name]
    loadout = Choice("loadout", "the external gear that it carries", options=names, default=None)
    if design.rules.row(Hull, design["hull"]).ship:
        return [loadout, HULL_LOST]
    mission = design.rules.choice(Mission, "mission", "what it is sent to do", None)
    return [loadout, mission, ABOARD, HULL_LOST]
