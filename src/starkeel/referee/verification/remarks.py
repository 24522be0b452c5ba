"""What a player should know of a game that verifies, apart from its locks."""

from collections.abc import Iterator, Sequence

from starkeel.core.errors import Refused, StarkeelError
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import count_of, join_first, join_words
from starkeel.engine.matchup import faults_of, illegal_in
from starkeel.referee.reports.rounds import name_rounds
from starkeel.referee.state.rules_copy import differences
from starkeel.referee.state.setup import berths_from_data
from starkeel.referee.verification.replay import MALFORMED, Replay
from starkeel.storage.log import Entry


def version_warnings(replay: Replay) -> Iterator[str]:
    """What could not be played again, and why."""
    today = replay.ruleset.version
    for version in dict.fromkeys(replay.versions[entry.number] for entry in replay.not_replayed):
        entries = [
            entry for entry in replay.not_replayed if replay.versions[entry.number] == version
        ]
        why = f"version {version} of the rules, and this Starkeel has version {today}"
        if version == today:
            why = "an earlier Starkeel, which made edits in another way"
        yield (
            f"Not replayed: {_name_entries(replay, entries)}. The export says that this was played "
            f"under {why}. The seals and rolls are right, but what the rolls did is unchecked. "
            "Compare the reports that were posted, or check with the Starkeel of that time."
        )
    for number in replay.trusted_states:
        played = replay.log.entries[number]["round"]
        yield (
            f"The game moved to another version of Starkeel after round {played}. "
            "Its state at that point is taken from the export, where it is sealed."
        )
    newest = max(replay.versions.values())
    if newest > today:
        yield (
            f"The export claims version {newest} of the rules, which is newer than this Starkeel. "
            "Upgrade and check again. If there is no such version, it is forged."
        )


def versions_used(replay: Replay) -> Iterator[str]:
    """The versions of the rules that the export claims, even if every round comes out the same."""
    today = replay.ruleset.version
    if set(replay.versions.values()) == {today}:
        return
    for version in dict.fromkeys(replay.versions.values()):
        entries = [entry for entry in replay.log if replay.versions.get(entry.number) == version]
        which = "this Starkeel's" if version == today else f"this Starkeel has version {today}"
        yield f"Under version {version} of the rules ({which}): {_name_entries(replay, entries)}."


def _name_entries(replay: Replay, entries: list[Entry]) -> str:
    in_force = {entry.number for entry in replay.log.in_force()}
    rounds = [entry for entry in entries if entry.kind == "round"]
    kept = [entry["round"] for entry in rounds if entry.number in in_force]
    edits = sum(entry.kind == "edit" for entry in entries)
    names = ["the opening"] if entries[0].kind == "start" else []
    if kept:
        names.append(name_rounds(kept).lower())
    if len(rounds) > len(kept):
        names.append(count_of(len(rounds) - len(kept), "undone round"))
    if edits:
        names.append(count_of(edits, "edit"))
    return ", ".join(names)


def illegal_designs(replay: Replay) -> Iterator[str]:
    """Name the illegal designs. Raises Refused if the game began with one, and hid that."""
    setup = replay.setup
    is_today = replay.versions[0] == replay.ruleset.version
    try:
        found = _illegal(setup.matchup.fleets)
    except (StarkeelError, *MALFORMED):
        yield "The designs cannot be read under today's rules, so their legality is unchecked."
        return
    if setup.matchup.teams != setup.teams:
        raise Refused("the sides' teams do not follow from their alliances")

    declared = setup.data["illegal"]
    for name, fault in found.items():
        if name in declared:
            yield f"Illegal, and allowed to fight anyway: {name}."
        elif is_today:
            raise Refused(f"{name} is illegal, and the game hid that from the players. {fault}")
        else:
            yield f"Illegal under today's rules, though the game did not say so: {name}. {fault}"
    if not is_today:
        yield from (
            f"Illegal, and allowed to fight anyway: {name}."
            for name in declared
            if name not in found
        )

    for entry in replay.log:
        if entry.kind == "edit" and "add" in entry["edit"] and entry.number in replay.texts:
            added = Fleet("", berths_from_data(setup.rules, entry["edit"]["add"]))
            for name, fault in _illegal([added]).items():
                yield f"Illegal, and added after round {entry['round']}: {name}. {fault}"


def _illegal(fleets: Sequence[Fleet]) -> dict[str, str]:
    """The first fault of each illegal design, and of each fleet over its budget, by name."""
    return {each.name: faults_of(each)[0] for each in illegal_in(fleets)}


def changed_figures(replay: Replay) -> Iterator[str]:
    if names := differences(replay.ruleset, replay.setup.data["book"]):
        remark = (
            "The game's catalogue or rulings differ from those that this Starkeel has, in "
            f"{join_first(names, 12)}."
        )
        if replay.versions[0] != replay.ruleset.version:
            remark += " That is usual for a game that began under another version."
        yield remark


def referee_actions(replay: Replay) -> Iterator[str]:
    """All that the referee did besides playing the rounds."""
    for changed in replay.setup.data["house"].values():
        yield f"House rules change {join_words(changed)}."
    in_force = {entry.number for entry in replay.log.in_force()}
    last_try: dict[int, Entry] = {}
    for entry in replay.log:
        if entry.kind == "edit":
            undone = "" if entry.number in in_force else " (later undone)"
            text = replay.texts.get(entry.number) or f"As the export has it: {entry['text']}"
            yield f"Edit after round {entry['round']}{undone}. {text}"
        elif entry.kind == "undo":
            yield f"The referee took back {replay.texts[entry.number]}."
        elif entry.kind == "end":
            yield "The referee ended the battle."
        elif entry.kind == "round":
            if earlier := last_try.get(entry["round"]):
                orders = "the same" if entry["orders"] == earlier["orders"] else "other"
                rolls = "the same" if entry["rolls"] == earlier["rolls"] else "other"
                yield (
                    f"Round {entry['round']} was played again, with {orders} orders and {rolls} "
                    "rolls."
                )
            last_try[entry["round"]] = entry
            yield from _live_actions(entry)


def _live_actions(entry: Entry) -> Iterator[str]:
    live = entry.data.get("live")
    if not live:
        return
    number = entry["round"]
    for note in live["notes"]:
        yield f"In round {number}: {note}"
    if taken_back := sum(step["count"] for step in live["steps"] if step["kind"] == "back"):
        yield f"In round {number}, the referee took back {count_of(taken_back, 'step')}."


def foreseeable_dice(replay: Replay, runs: list[int]) -> Iterator[str]:
    if runs:
        yield (
            f"{name_rounds(runs)} ran on with the public value of the round before: the referee "
            "could foresee those dice when choosing where to stop."
        )
    rounds = replay.log.in_force("round")
    plain = [
        entry["round"]
        for entry in rounds
        if entry["rolls"] and not entry["mix"] and not entry["typed"]
    ]
    if plain:
        yield (
            f"{name_rounds(plain)} rolled with no public value: the referee could foresee those "
            "dice."
        )
