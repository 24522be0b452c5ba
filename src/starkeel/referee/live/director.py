"""The Table of a round with seats. It follows a script, and stops the round where that ends."""

import copy
from collections import deque
from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.crew import RollPrompt
from starkeel.core.battle.scene import REFEREE, Scene
from starkeel.core.battle.state import Unit
from starkeel.core.dice import Table
from starkeel.core.errors import Refused, Remedy, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import count_of
from starkeel.engine.fight import Narrator, StoryLine
from starkeel.referee.live.script import Script
from starkeel.referee.live.seats import Seat, all_seats, crew_rules, with_seat_orders
from starkeel.referee.orders.lapses import salvage_orders
from starkeel.referee.orders.ship_orders import SideOrders

OUT_OF_STEP = "the live round no longer goes as it did"
CALL_OFF = Remedy("To call it off", {"call_off": True}, command="battle live")


class Pause(Exception):
    """The round waits for a seat: to make this `roll` or, with none, to take its turn."""

    def __init__(self, seat: Seat, roll: RollPrompt | None = None) -> None:
        self.seat = seat
        self.roll = roll


class Director(Table):
    """It plays one round, once. Afterwards, or at a Pause, it holds the round as it then is."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.modifiers: list[Values] = []  # that are still to be used
        self._steps = deque(script.in_force)
        self._turns: Sequence[str] = ()
        self._rollers: Sequence[str] = ()
        self._faces: deque[int] = deque()  # real ones, for the roll that was announced
        self._dice_rolled = 0
        self._real: list[int] = []  # the positions of the real dice among all of the round's
        self._notes: list[str] = []

    def direct(self, narrator: Narrator, dice: Table, orders: Sequence[SideOrders]) -> None:
        """Take charge of a round whose orders have been handed out. `dice` are the computer's."""
        self.narrator = narrator
        self.orders: list[dict[str, Any]] = [copy.deepcopy(dict(side)) for side in orders]
        self.seats = all_seats(narrator.ruleset, narrator.battle)
        self._dice = dice
        self._crew = crew_rules(narrator.ruleset)
        self._by_place = {(seat.tag, seat.place): seat for seat in self.seats}
        self._by_name = {(seat.tag, seat.name): seat for seat in self.seats}
        self._take_modifiers()
        if self._steps:
            beginning = self._steps.popleft()
            self._turns = beginning["turns"]
            self._rollers = beginning["rollers"]

    def record(self) -> dict[str, Any]:
        """What the log keeps of a round that has been played to its end."""
        if self._steps:
            raise Refused(OUT_OF_STEP, remedy=CALL_OFF)
        return {
            "steps": list(self.script.steps),
            "orders": self.orders,
            "real": self._real,
            "notes": self._notes,
        }

    # What the rules ask for

    def face(self, sides: int) -> int:
        self._dice_rolled += 1
        if not self._faces:
            return self._dice.face(sides)
        self._real.append(self._dice_rolled - 1)
        return self._faces.popleft()

    def offer_turn(self, ship: Any, seat: int) -> bool:
        person = self._by_place[ship.tag, seat]
        if person.key not in self._turns or not self._has_enemies(ship):
            return False
        self._take_modifiers()
        step = self._answer("turn", Pause(person))
        if step is None:
            return False

        # Whatever of the others' orders has become impossible is left to tactics.
        side = self.orders[person.side]
        side[person.ship] = with_seat_orders(side.get(person.ship, {}), person, step["orders"])
        ruleset = self.narrator.ruleset
        scene = Scene(self.narrator.battle, ruleset.observe, person.side)
        salvage_orders(ruleset, scene, ship, person.ship, side[person.ship])
        return True

    def announce(self, roll: Any) -> int:
        self._dice.announce(roll)
        prompt = self._crew.prompt(roll, self.narrator.scenes[roll.ship.side])
        person = self._by_name[roll.ship.tag, prompt.person]
        is_real = person.key in self._rollers and prompt.dice.count > 0
        if is_real:
            self._take_modifiers()
        modifiers = modifiers_for(person, self.modifiers) if prompt.is_check else []
        amount = sum(modifier["amount"] for modifier in modifiers)
        if is_real:
            self._take_faces(person, prompt.with_modifier(amount))
        for modifier in modifiers:
            self._use(modifier, person, prompt)
        return amount

    # Following the script

    def _answer(self, kind: str, pause: Pause) -> Values | None:
        """The step that answers a question, or None if the computer is to finish the round."""
        if not self._steps:
            raise pause
        step = self._steps.popleft()
        if step["kind"] == "finish":
            self._turns = ()
            self._rollers = ()
            return None
        if (step["kind"], step["seat"]) != (kind, pause.seat.key):
            raise Refused(OUT_OF_STEP, remedy=CALL_OFF)
        return step

    def _take_faces(self, person: Seat, prompt: RollPrompt) -> None:
        step = self._answer("roll", Pause(person, prompt))
        if step is None or not step["faces"]:
            return
        check_faces(prompt, step["faces"])
        self._faces += step["faces"]

    def _take_modifiers(self) -> None:
        """Those that were given while the round waited here. They change nothing before it."""
        while self._steps and self._steps[0]["kind"] == "modifier":
            self.modifiers.append(self._steps.popleft())

    def _use(self, modifier: Values, person: Seat, prompt: RollPrompt) -> None:
        if not modifier["lasts"]:
            self.modifiers.remove(modifier)
        reason = f": {modifier['reason'].rstrip('.')}" if modifier["reason"] else ""
        text = f"The referee gives {person.title} {modifier['amount']:+} on a check{reason}."
        self._notes.append(text)
        line = StoryLine(self.narrator.battle.round, "Modified", text)
        for viewer, scene in self.narrator.scenes.items():
            if viewer == REFEREE or scene.is_friend(prompt.ship):
                self.narrator.lines[viewer].append(line)

    def _has_enemies(self, ship: Unit) -> bool:
        ships = self.narrator.battle.ships
        return any(other.fighting and other.team != ship.team for other in ships)


def modifiers_for(seat: Seat, modifiers: Sequence[Values]) -> list[Values]:
    aboard = [each for each in modifiers if each["tag"] == seat.tag]
    return [each for each in aboard if each["seat"] in ("", seat.key)]


def check_faces(prompt: RollPrompt, faces: Sequence[int]) -> None:
    dice = prompt.dice
    if len(faces) != dice.count:
        wanted = count_of(dice.count, "die", "dice")
        raise Unusable(
            f"this roll is {wanted}, not {len(faces):,}: give the face of each, with nothing added"
        )
    for face in faces:
        if type(face) is not int or not 1 <= face <= dice.sides:
            raise Unusable(f"a d{dice.sides} cannot show {face}: give its face, with nothing added")
