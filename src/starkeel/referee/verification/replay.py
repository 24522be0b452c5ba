"""Going through an export's log, entry by entry.

Seals, the order of the entries and every roll are checked without the rules. Each entry is also
played again. One that was played under today's rules must come out the same. One from another
version may not, and is then taken as the export has it, and noted.
"""

import dataclasses
from collections.abc import Mapping
from typing import Any

from starkeel.core.errors import Refused, StarkeelError
from starkeel.core.fields import Values
from starkeel.core.text.words import count_of, quoted
from starkeel.referee.dice.public_values import is_free_text
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.history import GameHistory, ship_rows
from starkeel.referee.live.director import Director, Pause
from starkeel.referee.live.script import Script
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.state.snapshots import freeze, thaw
from starkeel.referee.state.versions import CHANGES
from starkeel.storage.log import Entry, Log
from starkeel.storage.secret import Secret, SecretDice

# What data of the wrong shape can raise, in our code or a rule system's.
MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError)
# What has the same meaning in every version. Wording does not.
RESULTS = ("kind", "round", "from", "rolls", "ships", "ending", "winner", "tags", "standing")


def _director_of(claimed: Values) -> Director | None:
    return Director(Script(claimed["live"]["steps"])) if "live" in claimed else None


class Replay:
    """An export's log, checked and played again. Making one raises Refused at the first fault."""

    def __init__(self, export: Values) -> None:
        secret = Secret(export["secret"])
        if secret.commitment != export["commitment"]:
            raise Refused("the secret is not the one that was committed to")
        self.setup = GameSetup(export["log"][0]["setting"])
        self.ruleset = self.setup.ruleset
        self.log = Log(secret)
        self.history = GameHistory(self.log, self.setup)

        # These go by the numbers of entries.
        self.versions: dict[int, int] = {}  # of the rules, for the start, rounds and edits
        self.texts: dict[int, str] = {}  # what each edit and undo did, in our own words
        self.not_replayed: list[Entry] = []
        self.trusted_states: dict[int, Values] = {}  # those that had to be taken from the export
        self._exact: set[int] = set()  # those whose state we have just as the referee had it
        self._last_stamp: int | None = None

        for claimed in export["log"]:
            self._take(claimed)
        if not self.history.over:
            raise Refused(
                f"the log stops after round {self.history.round}, before the battle's end"
            )

    @property
    def is_whole(self) -> bool:
        return not self.not_replayed and not self.trusted_states

    def _take(self, claimed: Values) -> None:
        kind = claimed["kind"]
        number = len(self.log.entries)
        if (kind == "start") != (number == 0):
            raise Refused(f"entry {number} is missing or out of place")
        if kind in CHANGES:
            where = self._check_place(claimed)
            self._check_version(claimed, where)
            if kind == "round":
                self._check_source_of_dice(claimed, where)
            made = self._replay_if_possible(claimed, where)
            self._check_rolls(claimed, where)
        else:
            where = f"the {kind} in entry {number}"
            made = self._replay(claimed, self.log.entries)
            self._compare(made, claimed, where)

        data = {key: value for key, value in claimed.items() if key != "seal"}
        entry = self.log.add(kind, data, **(made.attachments if made else {}))
        if entry.seal != claimed["seal"]:
            raise Refused(f"{where} has been changed since it was sealed")
        if made is None:
            self.not_replayed.append(entry)
        elif "text" in made.data:
            self.texts[number] = made["text"]

    # What needs no rules

    def _check_place(self, claimed: Values) -> str:
        """Check that the entry could come next, and return what to call it."""
        history = self.history
        kind = claimed["kind"]
        due = 0 if kind == "start" else history.round
        where = f"the {kind} in entry {len(self.log.entries)}"
        if kind == "round":
            history.check_open()
            due += 1
            where = f"round {due}"
        misplaced_edit = kind == "edit" and history.last_kind in ("lock", "end")
        if claimed["round"] != due or type(claimed["round"]) is not int or misplaced_edit:
            raise Refused(f"{where} is missing or out of place")
        was_locked = kind == "round" and history.last_kind == "lock"
        if was_locked and self.log.in_force()[-1]["orders"] != claimed["orders"]:
            raise Refused(f"{where} was not played with the orders that were locked")
        return where

    def _check_version(self, claimed: Values, where: str) -> None:
        """A game's version never goes down, and a state is handed on only where it goes up."""
        first = self.setup.data["version"]
        version = claimed.get("version", first)
        is_stamped = "version" in claimed
        if claimed["kind"] == "start":
            is_possible = version == first and "inherited" not in claimed
        else:
            must_inherit = is_stamped and self.history.latest.data.get("version") != version
            is_possible = (
                version >= max(self.versions.values())
                and (is_stamped or self._last_stamp is None)
                and ("inherited" in claimed) == must_inherit
            )
        if type(version) is not int or not is_possible:
            raise Refused(
                f"{where} claims a version of the rules that it cannot have been played under"
            )
        self.versions[len(self.log.entries)] = version
        self._last_stamp = claimed.get("version")

    def _check_rolls(self, claimed: Values, where: str) -> None:
        is_round = claimed["kind"] == "round"
        typed = is_round and claimed["typed"]
        dice = SecretDice(self.log.secret, claimed["round"], claimed["mix"] if is_round else "")
        real = set(claimed["live"]["real"]) if "live" in claimed else set()
        for number, (sides, face) in enumerate(claimed["rolls"], 1):
            fault = f"in {where}, roll {number} is {face} on a d{sides}"
            if type(sides) is not int or type(face) is not int or not 1 <= face <= sides < 2**63:
                raise Refused(f"{fault}, which cannot be")
            drawn = face if typed or number - 1 in real else dice.face(sides)
            if face != drawn:
                raise Refused(f"{fault}, and should be {drawn} on a d{sides}")

    def _check_source_of_dice(self, claimed: Values, where: str) -> None:
        mix = claimed["mix"]
        typed = claimed["typed"]
        if not isinstance(mix, str) or not isinstance(typed, bool) or (mix and typed):
            raise Refused(f"{where} does not say where its dice came from")

        # Free text counts only in a round of format 1, or in a new try at such a round.
        if "version" in claimed and is_free_text(mix):
            rounds = [entry for entry in self.log if entry.kind == "round"]
            earlier = [entry["mix"] for entry in rounds if entry["round"] == claimed["round"]]
            if mix not in earlier:
                raise Refused(
                    f"{where} was mixed with the text {quoted(mix)}, where only a number may count"
                )

    # Playing it again

    def _replay_if_possible(self, claimed: Values, where: str) -> Entry | None:
        """The entry as it comes out today, or None if it may rightly differ and does."""
        number = len(self.log.entries)

        # Find the state that it began from.
        entries = list(self.log.entries)
        state_is_exact = True
        if claimed["kind"] != "start":
            before = self.history.latest
            state_is_exact = before.number in self._exact or "inherited" in claimed
            if "inherited" in claimed:
                entries[before.number] = dataclasses.replace(
                    before, attachments=claimed["inherited"]
                )
            elif "state" not in before.attachments:
                return None

        # Edits are not the rule system's own doing, so its version does not vouch for old ones.
        is_old_edit = claimed["kind"] == "edit" and "version" not in claimed
        is_todays_version = self.versions[number] == self.ruleset.version
        must_match = is_todays_version and state_is_exact and not is_old_edit
        try:
            if "inherited" in claimed:
                self._check_inherited(claimed["inherited"], where)
            made = self._replay(claimed, entries)
            self._compare(made, claimed, where)
        except (StarkeelError, *MALFORMED):
            if must_match:
                raise
            return None
        if must_match:
            self._exact.add(number)
        return made

    def _check_inherited(self, inherited: Values, where: str) -> None:
        """The state that another version left must show the ships as its last entry did."""
        before = self.history.latest
        battle = thaw(self.ruleset, inherited["state"])
        is_as_before = self.trusted_states.get(before.number, inherited) == inherited
        if ship_rows(battle) != before["ships"] or not is_as_before:
            raise Refused(f"{where} does not begin where the game had got to")
        if before.attachments.get("state") != freeze(self.ruleset, battle):
            self.trusted_states[before.number] = inherited

    def _replay(self, claimed: Values, entries: list[Entry]) -> Entry:
        """The entry that the same step makes today, on a copy of the log."""
        history = GameHistory(Log(self.log.secret, entries), self.setup)
        match claimed["kind"]:
            case "start":
                return GameHistory.start(self.log.secret, self.setup).latest
            case "lock":
                return history.lock(claimed["orders"])
            case "round":
                faces = [face for _, face in claimed["rolls"]]
                typed = TypedDice(faces) if claimed["typed"] else None
                first = range(claimed["round"] + 1)[claimed["first"]]  # it must be such a round
                try:
                    return history.play(
                        claimed["orders"],
                        claimed["mix"],
                        typed,
                        first,
                        salvage="version" in claimed,
                        director=_director_of(claimed),
                    )
                except Pause:
                    raise Refused(f"round {claimed['round']} lacks a player's answer") from None
            case "edit":
                return history.edit(claimed["edit"], claimed["note"])
            case "undo":
                return history.undo(step=claimed["step"])
            case _:
                return history.end()

    def _compare(self, made: Entry, claimed: Values, where: str) -> None:
        if claimed["round"] != made["round"]:
            raise Refused(f"{where} is missing or out of place")
        ours = made.data.get("rolls", [])
        theirs = claimed.get("rolls", [])
        for number, (own, other) in enumerate(zip(ours, theirs, strict=False), 1):
            if own != other:
                faces = f"is {other[1]} on a d{other[0]}, and should be {own[1]} on a d{own[0]}"
                raise Refused(f"in {where}, roll {number} {faces}")
        if len(ours) != len(theirs):
            raise Refused(
                f"{where} has {count_of(len(theirs), 'roll')}, and should have {len(ours):,}"
            )
        if self._comparable(made.data) != self._comparable(claimed):
            raise Refused(f"{where} does not come out as the export has it")

    def _comparable(self, data: Mapping[str, Any]) -> dict[str, Any]:
        if self._last_stamp == self.ruleset.version:
            return {key: value for key, value in data.items() if key != "seal"}
        return {key: data.get(key) for key in RESULTS}
