"""What is said of a game in which no fault was found."""

from collections.abc import Mapping
from typing import Any

from starkeel.core.battle.scene import REFEREE
from starkeel.core.text.document import Block, Bullets, Code, Document, Heading, Paragraph
from starkeel.core.text.words import count_of
from starkeel.referee.reports.documents import orders_table
from starkeel.referee.reports.rounds import dice_notes, name_rounds, orders_given
from starkeel.referee.verification import remarks
from starkeel.referee.verification.locks import Locks
from starkeel.referee.verification.posts import Posts
from starkeel.referee.verification.replay import Replay


class Verified:
    """A replayed game that agrees with its posts. Its `warnings` say what cannot be ruled out."""

    def __init__(self, replay: Replay, posts: Posts) -> None:
        locks = Locks(replay.log, posts)
        locks.check()
        self.history = replay.history
        self.published = posts.values
        self.replayed = replay.is_whole  # was all of it played again?

        rounds = replay.log.in_force("round")
        skipped = {entry.number for entry in replay.not_replayed}
        self.not_replayed = [entry["round"] for entry in rounds if entry.number in skipped]
        self.rolls = sum(len(entry["rolls"]) for entry in replay.log.in_force("start", "round"))
        self.warnings = [
            *remarks.version_warnings(replay),
            *remarks.illegal_designs(replay),
            *remarks.changed_figures(replay),
            *locks.warnings(),
        ]
        self.notes = [
            *remarks.versions_used(replay),
            *remarks.referee_actions(replay),
            *dice_notes(rounds),
            *remarks.foreseeable_dice(replay, locks.rounds_run_on()),
        ]

    @property
    def remarks(self) -> list[str]:
        return [*self.warnings, *self.notes]

    def data(self) -> dict[str, Any]:
        log = self.history.log
        published = set(self.published)
        published_entries = [entry.number for entry in log if entry.seal in published]

        # A seal fixes all that came before it, and nothing after.
        last_fixed = max(published_entries, default=-1)
        unfixed = [entry["round"] for entry in log.in_force("round") if entry.number > last_fixed]
        return {
            "verified": True,
            "title": self.history.setup.title,
            "replayed": self.replayed,
            "rounds": self.history.round,
            "not_replayed": self.not_replayed,
            "rolls": self.rolls,
            "published": len(self.published),
            "published_seals": len(published_entries),
            "not_fixed": unfixed,
            "remarks": self.remarks,
            "warnings": self.warnings,
            "notes": self.notes,
            "commitment": log.secret.commitment,
            "seals": [entry.seal for entry in log],
        }

    def document(self) -> Document:
        return verified_document(self.data())

    def orders(self) -> Document:
        """What is left of the full log when the story cannot be told again."""
        given = orders_given(self.history.log.in_force("round"), REFEREE)
        note = "The rest of the full log needs a whole replay. The referee's game still has it."
        return [
            Heading("Orders given"),
            Paragraph(note, "quiet"),
            orders_table(given) if given else Paragraph("None: all went by standing orders."),
        ]


def verified_document(data: Mapping[str, Any]) -> Document:
    blocks: list[Block] = [Heading(data["title"], 1), _verdict(data), _comparison(data)]
    if data["warnings"]:
        blocks += [Heading("Look into these"), Bullets(data["warnings"], "warning")]
    if data["notes"]:
        blocks += [Heading("How it was refereed"), Bullets(data["notes"])]
    return [
        *blocks,
        Paragraph("The commitment:", "quiet"),
        Code(data["commitment"]),
        Paragraph("The last seal:", "quiet"),
        Code(data["seals"][-1]),
    ]


def _verdict(data: Mapping[str, Any]) -> Paragraph:
    rounds = count_of(data["rounds"], "round")
    dice = count_of(data["rolls"], "die", "dice")
    if data["replayed"]:
        return Paragraph(
            f"Verified: {rounds} and {dice} play again exactly as the export has them.", "good"
        )
    replayed = data["rounds"] - len(data["not_replayed"])
    return Paragraph(
        f"Verified in part: the commitment, the seals and {dice} are right, but not all of the "
        f"game could be replayed. Of its {rounds}, {replayed:,} played again exactly.",
        "warning",
    )


def _comparison(data: Mapping[str, Any]) -> Paragraph:
    if not data["published"]:
        return Paragraph(
            "It has not been compared with what was posted. Do that too: a whole game can be made "
            "up afterwards, but not to match the posts.",
            "warning",
        )
    if not data["published_seals"]:
        reach = "With no seal or digest, only the secret is fixed."
    elif data["not_fixed"]:
        rounds = name_rounds(data["not_fixed"])
        reach = f"{rounds} came after the last seal among them: add the later posts."
    else:
        reach = "Every round is fixed by them."
    values = count_of(data["published"], "published value")
    return Paragraph(f"It holds the {values} that you gave. {reach}", "good")
