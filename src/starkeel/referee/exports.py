"""Exports: writing one, reading one, and having it verified."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import quoted
from starkeel.files.loading import Reference
from starkeel.files.toml.source import read_text
from starkeel.referee.game import Game
from starkeel.referee.state.setup import ruleset_of
from starkeel.referee.verification.posts import read_posts
from starkeel.referee.verification.replay import MALFORMED, Replay
from starkeel.referee.verification.verified import Verified
from starkeel.storage.log import Entry

FORMAT = "starkeel battle"
VERSION = 2
EXPORT_BYTES = 100_000_000
PUBLIC_KEYS = ("kind", "round", "mix", "typed")  # what an entry shows while the battle goes on
ALTERED = "not verified: the export has been altered, and cannot be played"


def export(game: Game) -> str:
    """The game as JSON, with a line for each entry. Until the battle is over it has only seals."""
    if game.over:
        game.file.note_revealed()
    return export_text(game)


def export_text(game: Game) -> str:
    """An export for checking in private, which does not note that the secret is out."""
    is_over = game.over
    head = {"format": FORMAT, "version": VERSION, "commitment": game.log.secret.commitment}
    if is_over:
        head["secret"] = game.log.secret.text
    opening = json.dumps(head).removesuffix("}")
    entries = ",\n".join(json.dumps(_entry_data(entry, is_over)) for entry in game.log)
    return f'{opening}, "log": [\n{entries}\n]}}\n'


def _entry_data(entry: Entry, is_over: bool) -> dict[str, Any]:
    shown = {key: value for key, value in entry.data.items() if is_over or key in PUBLIC_KEYS}
    return {**shown, "seal": entry.seal}


def read_export(path: Path) -> Values:
    if path.suffix.lower() == ".game":
        raise Unusable(
            f"{path} is the referee's own file of a battle. Export it, and check the export."
        )
    return parse_export(read_text(path, EXPORT_BYTES), str(path))


def parse_export(text: str, label: str) -> Values:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    return _check_format(data, label)


def _check_format(data: object, label: str) -> Values:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise Unusable(
            f"{label} is not the export of a battle, or is cut short. "
            "The referee makes one at the end."
        )
    if data.get("version") not in range(1, VERSION + 1):
        raise Unusable(
            f"{label} is in format version {quoted(data.get('version'))}, and this Starkeel reads "
            f"up to version {VERSION}: upgrade Starkeel"
        )
    return data


def verify(source: Reference | Values, published: Sequence[str] = ()) -> Verified:
    """Check that a game is sound and agrees with what was `published`, or raise Refused.

    `source` is an export's path, or its data. Each of `published` is a commitment, digest or seal,
    or the text of posts that hold some.
    """
    if isinstance(source, Mapping):
        data = _check_format(source, "the export")
    else:
        data = read_export(Path(source))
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
            raise Refused(f"not verified: {error.problem}") from None
    except MALFORMED:
        raise Refused(ALTERED) from None
