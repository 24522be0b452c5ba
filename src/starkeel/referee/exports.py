"""Exports, and checking one against its own secret, the rules and what was posted."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.document import Block, Bullets, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import count_of, quoted
from starkeel.files.loading import Reference
from starkeel.files.source import read_text
from starkeel.referee.game import Game
from starkeel.referee.orders.ship_orders import describe_orders
from starkeel.referee.reports.report import dice_notes
from starkeel.referee.reports.round_names import rounds_named
from starkeel.referee.state.setup import ruleset_of
from starkeel.referee.verification import remarks
from starkeel.referee.verification.locks import Locks
from starkeel.referee.verification.posts import Posts, read_posts
from starkeel.referee.verification.replay import MALFORMED, Replay

FORMAT = "starkeel battle"
VERSION = 2
EXPORT_BYTES = 100_000_000
OPEN_KEYS = ("kind", "round", "mix", "typed")
ALTERED = "not verified: the export has been altered, and cannot be played"


def export(game: Game) -> str:
    """JSON, with a line for each entry. Until the battle is over it has only the seals."""
    if game.over:
        game.file.note_revealed()
    return export_text(game)


def export_text(game: Game) -> str:
    """For checking in private: it does not note that the secret is out."""
    over = game.over
    head = {"format": FORMAT, "version": VERSION, "commitment": game.log.secret.commitment}
    if over:
        head["secret"] = game.log.secret.text
    entries = [
        {key: value for key, value in entry.data.items() if over or key in OPEN_KEYS}
        | {"seal": entry.seal}
        for entry in game.log
    ]
    return json.dumps(head)[:-1] + ', "log": [\n' + ",\n".join(map(json.dumps, entries)) + "\n]}\n"


def read_export(path: Path) -> Values:
    return parse_export(read_text(path, EXPORT_BYTES), str(path))


def parse_export(text: str, label: str) -> Values:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    return _checked_format(data, label)


def _checked_format(data: object, label: str) -> Values:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise Unusable(
            f"{label} is not the export of a battle, or is cut short. The referee makes one at the end."
        )
    if data.get("version") not in range(1, VERSION + 1):
        known = f"this Starkeel reads up to version {VERSION}"
        raise Unusable(
            f"{label} is in format version {quoted(data.get('version'))}, and {known}: upgrade Starkeel"
        )
    return data


def verify(source: Reference | Values, published: Sequence[str] = ()) -> "Verified":
    """Refused, with the first fault, unless the game is sound and agrees with what was `published`.

    `source` is an export's path, or its data. Each of `published` is a commitment, digest or seal,
    or the text of posts that hold some.
    """
    data = (
        _checked_format(source, "the export")
        if isinstance(source, Mapping)
        else read_export(Path(source))
    )
    posts = read_posts([published] if isinstance(published, str) else published)
    if "secret" not in data:
        raise Refused(
            "this export was made before the battle ended, and holds only seals. Keep it, and give "
            "it as one of the posts when you check the final one."
        )
    try:
        ruleset_of(data["log"][0]["setting"])  # one that is missing is no fault of the export's
        try:
            return Verified(Replay(data), posts)
        except StarkeelError as error:
            raise Refused(f"not verified: {error}") from None
    except MALFORMED:
        raise Refused(ALTERED) from None


class Verified:
    """A game in which no fault was found. Its `warnings` say what could not be ruled out."""

    def __init__(self, replay: Replay, posts: Posts) -> None:
        locks = Locks(replay.log, posts)
        locks.check()
        self.history = replay.history
        self.published = posts.values
        self.replayed = replay.is_whole  # was all of it played again?

        in_force = replay.log.in_force("round")
        skipped = {entry.number for entry in replay.not_replayed}
        self.not_replayed: list[int] = [
            entry["round"] for entry in in_force if entry.number in skipped
        ]
        self.rolls = sum(len(entry["rolls"]) for entry in replay.log.in_force("start", "round"))
        self.warnings = [
            *remarks.version_warnings(replay),
            *remarks.illegal_designs(replay),
            *remarks.changed_figures(replay),
            *locks.warnings(),
        ]
        self.notes = [
            *remarks.versions_used(replay),
            *remarks.referees_doings(replay),
            *dice_notes(in_force),
            *remarks.foreseeable_dice(replay, locks.runs()),
        ]

    @property
    def remarks(self) -> list[str]:
        return [*self.warnings, *self.notes]

    def document(self) -> Document:
        blocks: list[Block] = [
            Heading(self.history.setup.title, 1),
            self._verdict(),
            self._comparison(),
        ]
        if self.warnings:
            blocks += [Heading("Look into these"), Bullets(self.warnings, "warning")]
        if self.notes:
            blocks += [Heading("How it was refereed"), Bullets(self.notes)]
        return [
            *blocks,
            Paragraph("The commitment:", "quiet"),
            Code(self.history.log.secret.commitment),
            Paragraph("The last seal:", "quiet"),
            Code(self.history.log.entries[-1].seal),
        ]

    def _verdict(self) -> Paragraph:
        rounds = count_of(self.history.round, "round")
        dice = count_of(self.rolls, "die", "dice")
        if self.replayed:
            return Paragraph(
                f"Verified: {rounds} and {dice} play again exactly as the export has them.", "good"
            )
        again = self.history.round - len(self.not_replayed)
        return Paragraph(
            f"Verified in part: the commitment, the seals and {dice} are right, but not all of the "
            f"game could be replayed. Of its {rounds}, {again:,} played again exactly.",
            "warning",
        )

    def _comparison(self) -> Paragraph:
        if self.published:
            held = f"It holds the {count_of(len(self.published), 'published value')} that you gave."
            return Paragraph(f"{held} {self._reach()}", "good")
        return Paragraph(
            "It has not been compared with what was posted. Do that too: a whole game can be made "
            "up afterwards, but not to match the posts.",
            "warning",
        )

    def _reach(self) -> str:
        """A seal fixes all that came before it, and nothing after."""
        published = set(self.published)
        last = max(
            (entry.number for entry in self.history.log if entry.seal in published), default=-1
        )
        loose = [
            entry["round"] for entry in self.history.log.in_force("round") if entry.number > last
        ]
        if last < 0:
            return "With no seal or digest, only the secret is fixed."
        if loose:
            return (
                f"{rounds_named(loose)} came after the last seal among them: add the later posts."
            )
        return "Every round is fixed by them."

    def orders(self) -> Document:
        """What is left of the full log when the story cannot be told again."""
        rows = [
            [str(entry["round"]), ship, "; ".join(describe_orders(given))]
            for entry in self.history.log.in_force("round")
            for ships in entry["orders"]
            for ship, given in ships.items()
        ]
        return [
            Heading("Orders given"),
            Paragraph(
                "The rest of the full log needs a whole replay. The referee's game still has it.",
                "quiet",
            ),
            Grid(["Round", "Ship", "Orders"], rows)
            if rows
            else Paragraph("None: all went by standing orders."),
        ]

    def data(self) -> dict[str, Any]:
        log = self.history.log
        return {
            "verified": True,
            "replayed": self.replayed,
            "rounds": self.history.round,
            "not_replayed": self.not_replayed,
            "rolls": self.rolls,
            "published": len(self.published),
            "remarks": self.remarks,
            "warnings": self.warnings,
            "commitment": log.secret.commitment,
            "seals": [entry.seal for entry in log],
        }
