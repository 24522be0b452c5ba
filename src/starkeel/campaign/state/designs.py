"""Designs as they come into a campaign."""

from pathlib import Path

from starkeel.core.campaign.world import Empire, World
from starkeel.core.errors import Unusable
from starkeel.core.ships.design import Design
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, quoted
from starkeel.files import codes
from starkeel.files.loading import Loader, only_design, only_one
from starkeel.files.saving import share_code


def design_named(world: World, reference: str, folder: Path | None = None) -> Design:
    """A share code, an example, or a file if there is a `folder`: under the campaign's own copy of
    the rules.
    """
    return world.memo.recall(("named", reference, folder), _load, world, reference, folder)


def _load(world: World, reference: str, folder: Path | None) -> Design:
    ruleset = world.rules.ruleset
    examples = {
        fold(prefix + name): name for name in ruleset.examples for prefix in ("", f"{ruleset.id}:")
    }
    if codes.holds_code(reference):
        found = Loader().pasted(reference, "the share code")
    elif fold(reference) in examples:
        found = Loader().load(ruleset.examples[examples[fold(reference)]])
    elif folder:
        found = Loader().load(folder / reference)
    else:
        raise Unusable(f"{quoted(reference)} is neither a share code nor an example")
    design = only_design(only_one(found))
    if design.rules.ruleset is not ruleset:
        raise Unusable(
            f"{design.name} is for the {design.rules.ruleset.id} rules, and this campaign is not"
        )
    return Design.read(world.rules, design.write())


def code_of(world: World, number: int) -> str:
    """The share code of one of the world's designs."""
    return world.memo.recall(("code", number), share_code, world.design(number))


def register(world: World, empire: Empire, name: str, design: Design) -> None:
    """It replaces a class of the same name. Ships already built stay as they are."""
    empire.classes[Names(empire.classes).spelled(name)] = world.keep(design)
