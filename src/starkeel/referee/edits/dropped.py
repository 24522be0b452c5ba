"""The edits that go with a round when it is taken back, and that may be applied again."""

from starkeel.storage.log import Entry, Log


def edits_since_the_last_round(log: Log) -> list[Entry]:
    rounds = log.in_force("round")
    return [entry for entry in log.in_force("edit") if rounds and entry.number > rounds[-1].number]


def dropped_edits(log: Log, rounds_played: int) -> list[Entry]:
    """Those not yet applied again. They are on offer until the game has passed their place.

    If several rounds were taken back, the edits of the earliest come first, and alone.
    """
    dropped: list[Entry] = []
    in_force: list[Entry] = []
    applied_again = set()
    for entry in log:
        if entry.kind == "edit":
            in_force.append(entry)
            applied_again.add(entry["edit"].get("again"))
        elif entry.kind == "undo":
            if not entry["step"]:
                dropped += [edit for edit in in_force if edit.number >= entry["from"]]
            in_force = [edit for edit in in_force if edit.number < entry["from"]]
    offered = [
        edit
        for edit in dropped
        if edit.number not in applied_again and edit["round"] >= rounds_played
    ]
    earliest = min((edit["round"] for edit in offered), default=0)
    return [edit for edit in offered if edit["round"] == earliest]
