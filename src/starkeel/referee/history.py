"""The course of a battle: each step takes the state that the log ends with, and adds an entry.

A game on disk and the verifier of an export both take these steps, so that they cannot disagree.
"""

import itertools
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from starkeel.core.battle.scene import PUBLIC, REFEREE, Scene
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.dice import Table
from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.core.text.words import as_words, join_words
from starkeel.engine.fight import Narrator, StoryLine
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.edits import values as editing
from starkeel.referee.edits.form import EditForm
from starkeel.referee.orders import ship_orders
from starkeel.referee.orders.lapses import Lapse, sift
from starkeel.referee.orders.standing_orders import change_standing_orders
from starkeel.referee.state.setup import GameSetup, berths_from_data
from starkeel.referee.state.side_names import side_names
from starkeel.referee.state.snapshots import freeze, thaw
from starkeel.referee.state.versions import PLAYED, version_stamp
from starkeel.referee.state.views import view_papers
from starkeel.storage.log import Entry, Log
from starkeel.storage.secret import Secret, SecretDice

Orders = Sequence[ship_orders.SideOrders]  # for each side
TAG_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
CHANGES = PLAYED  # the kinds of entry that leave a new state


class Recorded(Table):
    def __init__(self, dice: Table) -> None:
        self.dice = dice
        self.rolls: list[list[int]] = []

    def face(self, sides: int) -> int:
        self.rolls.append([sides, self.dice.face(sides)])
        return self.rolls[-1][1]


def sides_afloat(entry: Entry) -> set[int]:
    return {side for _, side, status, _ in entry["ships"] if status in ("fighting", "stowed")}


def _resigning(edit: Values) -> set[int]:
    return {edit["side"]} if edit.get("remove") and "side" in edit else set()


class GameHistory:
    def __init__(self, log: Log, setup: GameSetup | None = None) -> None:
        self.log = log
        self.setup = setup or GameSetup(log.entries[0]["setting"])
        self.ruleset = self.setup.ruleset

    @classmethod
    def start(cls, secret: Secret, setup: GameSetup) -> "GameHistory":
        history = cls(Log(secret), setup)
        battle = setup.matchup.muster()
        history._tag(battle, battle.ships)
        tags = [ship.tag for ship in battle.ships[: len(setup.matchup.berths)]]
        dice = Recorded(SecretDice(secret, 0))
        narrator = history._narrator(battle, dice, set())
        narrator.begin()
        history._add("start", {"setting": setup.data, "tags": tags}, narrator, dice)
        return history

    @property
    def latest(self) -> Entry:
        """The entry that left the present state."""
        return self.log.in_force(*CHANGES)[-1]

    @property
    def round(self) -> int:
        """How many have been played."""
        return int(self.latest["round"])

    @property
    def last_kind(self) -> str:
        return self.log.in_force()[-1].kind

    @property
    def over(self) -> bool:
        return bool(self.latest["ending"]) or self.last_kind == "end"

    @property
    def out(self) -> set[int]:
        """The teams that everybody knows to have no ships left."""
        return set(self.latest.attachments["out"])

    @property
    def sides_out(self) -> set[int]:
        """The sides of those teams, and any that resigned while their allies fight on."""
        resigned: set[int] = set()
        for entry in self.log.in_force("edit"):
            resigned = (resigned | _resigning(entry["edit"])) - sides_afloat(entry)
        return resigned | self._sides_in(self.out)

    def battle(self, after: Entry | None = None) -> Battle[Any]:
        """A copy of the state, now or as an entry left it."""
        return thaw(self.ruleset, (after or self.latest).attachments["state"])

    def check_open(self, *, for_orders: bool = False) -> None:
        if self.over:
            raise Refused("the battle is over")
        if for_orders and self.last_kind == "lock":
            raise Refused(
                f"the orders for round {self.round + 1} are locked. To open them, take back the lock."
            )

    def lock(self, given: Orders) -> Entry:
        self.check_open(for_orders=True)
        return self.log.add("lock", {"round": self.round + 1, "orders": given})

    def play(
        self, given: Orders, mix: str, typed: TypedDice | None, first: int, *, salvage: bool = True
    ) -> Entry:
        """`first` is the round with which this run of rounds began.

        With `salvage`, a ship keeps its other orders when one has become impossible, and the entry
        then notes what was `carried_out`. Without it, the ship loses them all.
        """
        self.check_open()
        battle = self.battle()
        dice = Recorded(typed or SecretDice(self.log.secret, battle.round + 1, mix))
        in_force = change_standing_orders(self.setup, self.log.in_force(), battle, given)
        narrator = self._narrator(battle, dice, self.out)
        carried_out = []
        for side, own in enumerate(given):
            kept, lapses = self.sift(side, own) if salvage else (own, [])
            carried_out.append(kept)
            lost = ship_orders.give(self.ruleset, narrator.scenes[side], kept)
            for text in [*(lapse.text for lapse in lapses), *lost]:
                for viewer in (side, REFEREE):
                    narrator.lines[viewer].append(StoryLine(battle.round + 1, "Lapsed", text))
        if typed:
            typed.lines = narrator.lines[REFEREE]
        narrator.play_round()
        if typed:
            typed.check_enough()
        self._tell_who_is_out(narrator)
        data = {
            "orders": given,
            "standing": in_force,
            "mix": mix,
            "typed": bool(typed),
            "first": first,
        }
        if carried_out != list(given):
            data["carried_out"] = carried_out
        return self._add("round", data, narrator, dice)

    def sift(
        self, side: int, given: ship_orders.SideOrders
    ) -> tuple[ship_orders.SideOrders, list[Lapse]]:
        """Those of a side's orders that still hold, and those that an edit has made impossible."""
        if given and any(entry.kind == "edit" for entry in self.log):
            return sift(self.ruleset, self.battle(), side, given)
        return given, []

    def edit_form(self, battle: Battle[Any], ship: Unit | None) -> EditForm:
        return EditForm(self.setup, self.log.in_force(), battle, ship)

    def side_names(self, viewer: int) -> list[str]:
        """What a side, the public or the referee may call each side."""
        return self.setup.sides if self.over else side_names(self.setup, self.log, viewer)

    def edit(self, edit: Values, note: str) -> Entry:
        """`edit` may hold a `ship`, `values`, a `side`, ships to `add` to that side, and `remove`.

        `values` go by the state's own keys, and `form` holds more by their names on the edit form.
        To remove a side is to take out all of its ships, for everybody to see.
        """
        if self.last_kind in ("lock", "end"):
            raise Refused(f"the {self.last_kind} comes first: take it back, then edit")
        battle = self.battle()
        out = self.out | Scene(battle, self.ruleset.observe, PUBLIC, out=self.out).exposed
        battle, ships, done = self._apply(battle, edit)
        out |= {self.setup.teams[side] for side in _resigning(edit)}
        editing.settle(self.setup, battle)
        whose = self.setup.sides[edit["side"]] if "side" in edit else "The battle"
        text = f"{join_words(ship.name for ship in ships) or whose}: {'; '.join(done)}." + (
            f" {note}" if note else ""
        )
        narrator = self._narrator(battle, Table(), out)
        for viewer, scene in narrator.scenes.items():
            informed = viewer == REFEREE or any(scene.is_friend(ship) for ship in ships)
            told = (
                f"The referee edits. {text}"
                if informed
                else "The referee makes an edit, shown in the full log."
            )
            narrator.lines[viewer].append(StoryLine(battle.round, "Edited", told))
        self._tell_who_is_out(narrator, _resigning(edit))
        data = {"edit": edit, "note": note, "text": text, "tags": [ship.tag for ship in ships]}
        return self._add("edit", data, narrator, Recorded(Table()))

    def _apply(
        self, battle: Battle[Any], edit: Values
    ) -> tuple[Battle[Any], list[Unit], list[str]]:
        setup = self.setup
        done = []
        side = edit.get("side")
        ships = [editing.ship_named(battle, edit["ship"])] if "ship" in edit else []
        if "add" in edit:
            before = set(battle.ships)
            ships = editing.newcomers(
                setup, battle, edit["side"], berths_from_data(setup.rules, edit["add"])
            )
            battle = self._mustered_again(battle, ships)
            self._tag(battle, [ship for ship in battle.ships if ship not in before])
            done.append(f"added to {setup.sides[edit['side']]}")
        elif side is not None and edit.get("remove"):
            ships = [ship for ship in battle.ships if ship.side == side and not ship.gone]
        elif side is not None:
            ships[0].side = side
            ships[0].team = setup.teams[side]
            battle = self._mustered_again(battle, [])
            done.append(f"handed to {setup.sides[side]}")
        things: list[Any] = [*ships] or [battle]
        if "form" in edit:
            done += self.edit_form(battle, ships[0] if ships else None).change(edit["form"])
        for thing in things:
            done += [
                each
                for each in editing.change(setup, thing, edit.get("values", {}))
                if each not in done
            ]
        if edit.get("remove"):
            editing.remove(battle, ships)
            done.append("removed")
        return battle, ships, done

    def _mustered_again(self, battle: Battle[Any], more: Sequence[Unit]) -> Battle[Any]:
        """A muster works many values out afresh, so those that the referee has set are put back."""
        edits = self.log.in_force("edit")
        kept = {}
        for ship in battle.ships:
            names = {
                name
                for each in edits
                if ship.tag in each["tags"]
                for name in each["edit"].get("form", ())
            }
            if names:
                values = self.edit_form(battle, ship).values()
                kept[ship] = {name: value for name, value in values.items() if name in names}
        joined = editing.mustered_again(self.setup, battle, more, edits)
        for ship, values in kept.items():
            form = self.edit_form(joined, ship)
            now = form.values()
            form.change(
                {name: value for name, value in values.items() if now.get(name, value) != value}
            )
        return joined

    def undo(self, *, step: bool) -> Entry:
        """Go back to before the last round was locked or, with `step`, take back only a lock, an
        edit or the end.
        """
        in_force = self.log.in_force()
        rounds = self.log.in_force("round")
        if step and self.last_kind not in ("lock", "edit", "end"):
            raise Refused("there is no lock, edit or end to take back since the last round")
        if not step and not rounds:
            raise Refused("no round has been played, so there is none to take back")
        place = in_force.index(in_force[-1] if step else rounds[-1])
        if not step and in_force[place - 1].kind == "lock":
            place -= 1
        what = {"lock": f"the lock of round {self.round + 1}", "edit": "an edit", "end": "the end"}
        text = what[self.last_kind] if step else f"round {self.round}"
        if not step and any(entry.kind == "edit" for entry in in_force[place:]):
            text += " and the edits after it"
        return self.log.undo(in_force[place], round=self.round, step=step, text=text)

    def end(self) -> Entry:
        self.check_open()
        return self.log.add("end", {"round": self.round})

    def _narrator(self, battle: Battle[Any], dice: Table, out: set[int]) -> Narrator:
        return Narrator(
            self.ruleset, battle, dice, [REFEREE, PUBLIC, *range(len(self.setup.sides))], out
        )

    def _tell_who_is_out(self, narrator: Narrator, resigning: Collection[int] = ()) -> None:
        if narrator.battle.over:
            return
        for side in sorted(
            self._sides_in(narrator.scenes[PUBLIC].out).union(resigning) - self.sides_out
        ):
            for viewer, lines in narrator.lines.items():
                name = side_names(self.setup, self.log, viewer)[side]
                lines.append(StoryLine(narrator.battle.round, "Out", f"{name} has no ships left."))

    def _sides_in(self, teams: Collection[int]) -> set[int]:
        return {side for team in teams for side in self.setup.sides_of(team)}

    def _add(self, kind: str, data: Mapping[str, Any], narrator: Narrator, dice: Recorded) -> Entry:
        battle = narrator.battle
        result = {
            "rolls": dice.rolls,
            "ships": [
                [ship.name, ship.side, as_words(ship.status.name), ship.hull]
                for ship in battle.ships
            ],
            "ending": as_words(battle.ending.name) if battle.over else "",
            "winner": battle.winner,
        }
        attachments = {
            "state": freeze(self.ruleset, battle),
            "out": sorted(narrator.scenes[PUBLIC].out),
        }
        stamp = version_stamp(self.log, self.ruleset)
        return self.log.add(
            kind,
            {"round": battle.round, **data, **result, **stamp},
            **attachments,
            **view_papers(narrator),
        )

    def _tag(self, battle: Battle[Any], ships: Sequence[Unit]) -> None:
        """Tags that tell nothing of how many ships there are, or whose."""
        taken = {ship.tag for ship in battle.ships}
        for ship in ships:
            digests = (
                self.log.secret.digest("tag", ship.side, ship.name, n) for n in itertools.count()
            )
            tags = (
                TAG_LETTERS[d[0] % 24] + "".join(TAG_LETTERS[byte % 32] for byte in d[1:3])
                for d in digests
            )
            ship.tag = next(tag for tag in tags if tag not in taken)
            taken.add(ship.tag)
