"""Under which version of the rules each part of a game was played.

The start, each round and each edit say so. Those of format 1 do not, and were all played under
the version that the game began with.
"""

from typing import Any

from starkeel.core.errors import Refused
from starkeel.core.ruleset import Ruleset
from starkeel.storage.log import Entry, Log

CHANGES = ("start", "round", "edit")  # the kinds of entry that use the rules and leave a new state


def last_round_entry(log: Log) -> Entry:
    """The last round that is in force or, before any, the start."""
    return log.in_force("start", "round")[-1]


def version_stamp(log: Log, ruleset: Ruleset) -> dict[str, Any]:
    """What the next such entry records.

    One that goes on from another version's state also records that state, so that it can be
    replayed even if the rounds before it cannot.
    """
    stamp: dict[str, Any] = {"version": ruleset.version}
    if not log.entries:
        return stamp
    newest = next(entry for entry in reversed(log.entries) if entry.kind in CHANGES)
    if newest.data.get("version", ruleset.version) > ruleset.version:
        raise Refused(
            f"this game has been played under version {newest['version']} of its rules, and this "
            f"Starkeel has version {ruleset.version}: upgrade it to play on"
        )
    before = log.in_force(*CHANGES)[-1]
    if before.data.get("version") != ruleset.version:
        stamp["inherited"] = {name: before.attachments[name] for name in ("state", "out")}
    return stamp
