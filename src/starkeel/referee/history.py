"""The history of a battle: each step takes the state that the log ends with, and adds an entry.

A stored game and the verifier of an export both take these steps, so that they cannot disagree.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from starkeel.core.battle.scene import PUBLIC, REFEREE, Scene
from starkeel.core.battle.state import Battle, objectives_met
from starkeel.core.dice import Table
from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.core.text.words import as_words, join_words
from starkeel.engine.fight import Narrator, StoryLine
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.edits.apply import apply_edit, sides_resigning
from starkeel.referee.edits.truces import apply_truce, describe_truce
from starkeel.referee.live.director import Director
from starkeel.referee.live.seats import crew_rules
from starkeel.referee.orders.lapses import Lapse, split_orders
from starkeel.referee.orders.ship_orders import SideOrders, order_side
from starkeel.referee.orders.standing_orders import change_standing_orders
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.state.ship_names import give_tags
from starkeel.referee.state.side_names import side_names
from starkeel.referee.state.snapshots import freeze, thaw
from starkeel.referee.state.teams import is_about_truce, sides_named, teams_after
from starkeel.referee.state.versions import CHANGES, version_stamp
from starkeel.referee.state.views import view_attachments
from starkeel.storage.log import Entry, Log
from starkeel.storage.secret import Secret, SecretDice


class RecordedDice(Table):
    """Another Table's dice. The sides and face of each are noted in `rolls`."""

    def __init__(self, dice: Table) -> None:
        self.dice = dice
        self.rolls: list[list[int]] = []

    def face(self, sides: int) -> int:
        face = self.dice.face(sides)
        self.rolls.append([sides, face])
        return face

    def announce(self, roll: object) -> int:
        return self.dice.announce(roll)

    def offer_turn(self, ship: object, seat: int) -> bool:
        return self.dice.offer_turn(ship, seat)


def ship_rows(battle: Battle[Any]) -> list[list[Any]]:
    """The name, side, status and hull of each ship, as an entry records them."""
    return [[ship.name, ship.side, as_words(ship.status.name), ship.hull] for ship in battle.ships]


def sides_with_ships(entry: Entry) -> set[int]:
    return {side for _, side, status, _ in entry["ships"] if status in ("fighting", "stowed")}


class GameHistory:
    """A battle's log, with what can be read from it and the steps that add to it."""

    def __init__(self, log: Log, setup: GameSetup | None = None) -> None:
        self.log = log
        self.setup = setup or GameSetup(log.entries[0]["setting"])
        self.ruleset = self.setup.ruleset

    # Where the game stands

    @property
    def latest(self) -> Entry:
        """The entry that left the present state."""
        return self.log.in_force(*CHANGES)[-1]

    @property
    def round(self) -> int:
        """How many rounds have been played."""
        return int(self.latest["round"])

    @property
    def last_kind(self) -> str:
        return self.log.in_force()[-1].kind

    @property
    def over(self) -> bool:
        return bool(self.latest["ending"]) or self.last_kind == "end"

    @property
    def teams(self) -> list[int]:
        """Each side's team, as any truces have left it."""
        return teams_after(self.setup, self.log.in_force("edit"))

    def teams_at(self, entry: Entry) -> list[int]:
        """The same, as an entry left them."""
        edits = [edit for edit in self.log.in_force("edit") if edit.number <= entry.number]
        return teams_after(self.setup, edits)

    def winners(self, entry: Entry) -> list[int]:
        """The sides that had won when an entry was made, if any had."""
        return [side for side, team in enumerate(self.teams_at(entry)) if team == entry["winner"]]

    @property
    def teams_out(self) -> set[int]:
        """The teams that everybody knows to have no ships left."""
        return set(self.latest.attachments["out"])

    @property
    def sides_out(self) -> set[int]:
        """The sides of those teams, and any that resigned while their allies fight on."""
        resigned: set[int] = set()
        for entry in self.log.in_force("edit"):
            resigned |= sides_resigning(entry["edit"])
            resigned -= sides_with_ships(entry)
        return resigned | self._sides_in(self.teams_out)

    def battle(self, after: Entry | None = None) -> Battle[Any]:
        """A copy of the state, now or as an entry left it."""
        return thaw(self.ruleset, (after or self.latest).attachments["state"])

    def side_names(self, viewer: int) -> list[str]:
        """What a side, the public or the referee may call each side."""
        return self.setup.sides if self.over else side_names(self.setup, self.log, viewer)

    def split_orders(self, side: int, given: SideOrders) -> tuple[SideOrders, list[Lapse]]:
        """Those of a side's orders that still hold, and those that an edit has made impossible."""
        if given and any(entry.kind == "edit" for entry in self.log):
            return split_orders(self.ruleset, self.battle(), side, given)
        return given, []

    def check_open(self, *, for_orders: bool = False) -> None:
        if self.over:
            raise Refused("the battle is over")
        if for_orders and self.last_kind == "lock":
            raise Refused(
                f"the orders for round {self.round + 1} are locked. "
                "To open them, take back the lock."
            )

    # The steps

    @classmethod
    def start(cls, secret: Secret, setup: GameSetup) -> "GameHistory":
        history = cls(Log(secret), setup)
        battle = setup.matchup.muster()
        give_tags(secret, battle, battle.ships)
        tags = [ship.tag for ship in battle.ships[: len(setup.matchup.berths)]]
        dice = RecordedDice(SecretDice(secret, 0))
        narrator = history._narrator(battle, dice, set())
        narrator.begin()
        history._log_change("start", {"setting": setup.data, "tags": tags}, narrator, dice.rolls)
        return history

    def lock(self, given: Sequence[SideOrders]) -> Entry:
        self.check_open(for_orders=True)
        return self.log.add("lock", {"round": self.round + 1, "orders": given})

    def play(
        self,
        given: Sequence[SideOrders],
        mix: str,
        typed: TypedDice | None,
        first: int,
        *,
        salvage: bool = True,
        director: Director | None = None,
    ) -> Entry:
        """Play a round with each side's orders. `first` is the round that began this run of rounds.

        With `salvage`, a ship keeps its other orders when one has become impossible, and the entry
        then notes what was `carried_out`. Without it, the ship loses them all.

        A `director` brings in what players did at their seats, and may raise Pause.
        """
        self.check_open()
        battle = self.battle()
        source = typed or SecretDice(self.log.secret, battle.round + 1, mix)
        dice = RecordedDice(director or source)

        # Hand out the orders, and tell each side of those that have lapsed.
        standing = change_standing_orders(self.setup, self.log.in_force(), battle, given)
        narrator = self._narrator(battle, dice, self.teams_out)
        carried_out = []
        for side, orders in enumerate(given):
            kept, lapses = self.split_orders(side, orders) if salvage else (orders, [])
            carried_out.append(kept)
            texts = [lapse.text for lapse in lapses]
            texts += order_side(self.ruleset, narrator.scenes[side], kept)
            lines = [StoryLine(battle.round + 1, "Lapsed", text) for text in texts]
            narrator.lines[side] += lines
            narrator.lines[REFEREE] += lines

        # Fight.
        if typed:
            typed.lines = narrator.lines[REFEREE]
        if typed and self.ruleset.crew:
            prompt = crew_rules(self.ruleset).prompt
            typed.prompt = lambda roll: prompt(roll, narrator.scenes[REFEREE])
        if director:
            director.direct(narrator, source, carried_out)
        narrator.play_round()
        if typed:
            typed.check_enough()
        self._tell_who_is_out(narrator)

        data = {
            "orders": given,
            "standing": standing,
            "mix": mix,
            "typed": bool(typed),
            "first": first,
        }
        if carried_out != list(given):
            data["carried_out"] = carried_out
        if director:
            data["live"] = director.record()
        return self._log_change("round", data, narrator, dice.rolls)

    def edit(self, edit: Values, note: str) -> Entry:
        """Make an edit, of the shape that `edits.apply` describes."""
        if self.last_kind in ("lock", "end"):
            raise Refused(f"the {self.last_kind} comes first: take it back, then edit")
        if is_about_truce(edit):
            return self._change_truce(edit, note)
        battle = self.battle()

        # Everybody will know that a team is out if all of it was in sight, or if it resigns.
        exposed = Scene(battle, self.ruleset.observe, PUBLIC, out=self.teams_out).exposed
        battle, ships, done = apply_edit(self.setup, self.log, battle, edit)
        resigning = sides_resigning(edit)
        out = self.teams_out | exposed | {self.teams[side] for side in resigning}

        # Put it into words.
        if ships:
            subject = join_words(ship.name for ship in ships)
        elif "side" in edit:
            subject = self.setup.sides[edit["side"]]
        else:
            subject = "The battle"
        text = f"{subject}: {'; '.join(done)}."
        if note:
            text += f" {note}"

        # Only the ships' own team is told what was done.
        narrator = self._narrator(battle, Table(), out)
        for viewer, scene in narrator.scenes.items():
            if viewer == REFEREE or any(scene.is_friend(ship) for ship in ships):
                told = f"The referee edits. {text}"
            else:
                told = "The referee makes an edit, shown in the full log."
            narrator.lines[viewer].append(StoryLine(battle.round, "Edited", told))
        self._tell_who_is_out(narrator, resigning)

        data = {"edit": edit, "note": note, "text": text, "tags": [ship.tag for ship in ships]}
        return self._log_change("edit", data, narrator, rolls=[])

    def _change_truce(self, edit: Values, note: str) -> Entry:
        """A truce is an edit that everybody is told of."""
        if self.setup.in_campaign:
            raise Refused("in a campaign's battle, the empires' own alliances hold")
        for side in sides_named(edit):
            if side in self.sides_out:
                raise Refused(f"{self.setup.sides[side]} is out of the battle")
        battle = apply_truce(self.setup, self.log, self.battle(), edit)
        narrator = self._narrator(battle, Table(), self.teams_out)
        for viewer, lines in narrator.lines.items():
            told = describe_truce(edit, side_names(self.setup, self.log, viewer), note)
            lines.append(StoryLine(battle.round, "Edited", told))
        text = describe_truce(edit, self.setup.sides, note)
        data = {"edit": edit, "note": note, "text": text, "tags": []}
        return self._log_change("edit", data, narrator, rolls=[])

    def undo(self, *, step: bool) -> Entry:
        """Take back the last round and its lock or, with `step`, only a lock, edit or end."""
        first, text = self._last_step() if step else self._last_round()
        return self.log.undo(first, round=self.round, step=step, text=text)

    def _last_step(self) -> tuple[Entry, str]:
        """The entry that an undo of one step takes back, and what to call it."""
        names = {"lock": f"the lock of round {self.round + 1}", "edit": "an edit", "end": "the end"}
        if self.last_kind not in names:
            raise Refused("there is no lock, edit or end to take back since the last round")
        return self.log.in_force()[-1], names[self.last_kind]

    def _last_round(self) -> tuple[Entry, str]:
        """The first entry that an undo of a round takes back, and what to call all that goes."""
        entries = self.log.in_force()
        rounds = self.log.in_force("round")
        if not rounds:
            raise Refused("no round has been played, so there is none to take back")
        first = entries.index(rounds[-1])
        if entries[first - 1].kind == "lock":
            first -= 1
        text = f"round {self.round}"
        if any(entry.kind == "edit" for entry in entries[first:]):
            text += " and the edits after it"
        return entries[first], text

    def end(self) -> Entry:
        self.check_open()
        return self.log.add("end", {"round": self.round})

    # What the steps share

    def _narrator(self, battle: Battle[Any], dice: Table, teams_out: set[int]) -> Narrator:
        viewers = [REFEREE, PUBLIC, *range(len(self.setup.sides))]
        return Narrator(self.ruleset, battle, dice, viewers, teams_out)

    def _tell_who_is_out(self, narrator: Narrator, resigning: Collection[int] = ()) -> None:
        if narrator.battle.over:
            return
        out_now = self._sides_in(narrator.scenes[PUBLIC].out).union(resigning)
        for side in sorted(out_now - self.sides_out):
            for viewer, lines in narrator.lines.items():
                name = side_names(self.setup, self.log, viewer)[side]
                lines.append(StoryLine(narrator.battle.round, "Out", f"{name} has no ships left."))

    def _sides_in(self, teams: Collection[int]) -> set[int]:
        return {side for side, team in enumerate(self.teams) if team in teams}

    def _log_change(
        self, kind: str, data: Mapping[str, Any], narrator: Narrator, rolls: list[list[int]]
    ) -> Entry:
        """Add an entry with its outcome, and attach the new state and each viewer's view."""
        battle = narrator.battle
        sealed = {
            "round": battle.round,
            **data,
            "rolls": rolls,
            "ships": ship_rows(battle),
            "ending": as_words(battle.ending.name) if battle.over else "",
            "winner": battle.winner,
            **version_stamp(self.log, self.ruleset),
        }
        if met := objectives_met(battle):
            sealed["objectives_met"] = met
        return self.log.add(
            kind,
            sealed,
            state=freeze(self.ruleset, battle),
            out=sorted(narrator.scenes[PUBLIC].out),
            **view_attachments(narrator),
        )
