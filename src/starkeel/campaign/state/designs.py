"""Designs as they come into a campaign."""

from pathlib import Path

from starkeel.core.campaign.records import Empire
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.ships.design import Design
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, quoted
from starkeel.files import codes
from starkeel.files.loading import Loader, only_design, only_one
from starkeel.files.saving import share_code


def design_named(world: World, reference: str, folder: Path | None = None) -> Design:
    """Load a design under the campaign's own copy of the rules.

    `reference` is a share code, an example or, if there is a `folder`, a file in it.
    """
    return world.memo.recall(("named", reference, folder), _load, world, reference, folder)


def _load(world: World, reference: str, folder: Path | None) -> Design:
    ruleset = world.rules.ruleset
    examples = {}
    for name, file in ruleset.examples.items():
        examples[fold(name)] = file
        examples[fold(f"{ruleset.id}:{name}")] = file

    if codes.holds_code(reference):
        sides = Loader().pasted(reference, "the share code")
    elif fold(reference) in examples:
        sides = Loader().load(examples[fold(reference)])
    elif folder:
        sides = Loader().load(folder / reference)
    else:
        raise Unusable(f"{quoted(reference)} is neither a share code nor an example")

    design = only_design(only_one(sides))
    if design.rules.ruleset is not ruleset:
        theirs = design.rules.ruleset.id
        raise Unusable(f"{design.name} is for the {theirs} rules, and this campaign is not")
    return Design.read(world.rules, design.write())


def code_of(world: World, number: int) -> str:
    """The share code of one of the world's designs."""
    return world.memo.recall(("code", number), share_code, world.design(number))


def register_class(world: World, empire: Empire, name: str, design: Design) -> None:
    """Add a class, or replace the one of that name. Ships already built stay as they are."""
    empire.classes[Names(empire.classes).spelled(name)] = world.keep(design)
