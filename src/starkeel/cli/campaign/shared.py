"""The arguments and confirmations that several `campaign` commands have."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import after_saving, as_typed, note
from starkeel.cli.output import Output
from starkeel.core.campaign.world import World
from starkeel.core.text.document import Block, Bullets, Paragraph

CampaignPath = Annotated[Path, Parameter(help="The campaign's file, such as reach.campaign.")]
HEADINGS = {
    "dropped": "Dropped with it:",
    "applied": "Applied again:",
    "not_applied": "Could not be applied again:",
    "offered": "The edits that an undo has dropped:",
}


def confirm(done: str, world: World, output: Output, **lists: Sequence[str]) -> None:
    """Print what a change did. Each of the `lists` is a key of the JSON, and of HEADINGS."""
    blocks: list[Block] = [Paragraph(done)]
    for key, lines in lists.items():
        if lines:
            blocks += [Paragraph(HEADINGS[key]), Bullets(lines)]
    state = "waiting for its battles" if world.moved else "due"
    blocks.append(Paragraph(f"Year {world.year} is {state}.", "quiet"))
    output.show_message(blocks, {"done": done, "due": world.year, **lists})


def after_saving_to(file: Path, what: str) -> AbstractContextManager[None]:
    """As `after_saving`, for a change that the referee's report shows."""
    return after_saving(what, as_typed("campaign", "report", file, "--referee"))


def note_how_to_answer(file: Path, decisions: Sequence[object]) -> None:
    if decisions:
        note(f"To settle a decision: {as_typed('campaign', 'answer', file, 'NUMBER', 'TEXT')}")
