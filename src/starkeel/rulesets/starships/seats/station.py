"""One person's form: the actions that they have chosen, and those that they could still add."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from starkeel.kit import Field, Group, Unusable, Values, as_words
from starkeel.kit.crew import SeatView, StationAction, StationForm
from starkeel.rulesets.starships.actions import ACTIONS_AT, Action, Station
from starkeel.rulesets.starships.battle.rules.checks import pilot_bonus
from starkeel.rulesets.starships.battle.scales import MILD
from starkeel.rulesets.starships.battle.ship import HALVES, Ship
from starkeel.rulesets.starships.catalog import ActionRow
from starkeel.rulesets.starships.orders.form import (
    ACTIONS_FOR_DETAIL,
    FIRING_ACTIONS,
    STEPS,
    WAIT,
    actions_open_to,
    mounts_by_name,
    order_form,
)
from starkeel.rulesets.starships.orders.give_orders import (
    SIGNAL_ACTIONS,
    add_implied_steps,
    named_steps,
)
from starkeel.rulesets.starships.seats.rehearsal import Trial, is_possible, rehearse

MOST_TARGETS_TRIED = 4
NO_DETAILS: Values = {}
AIMED = FIRING_ACTIONS | SIGNAL_ACTIONS
AIMED |= {Action.SCAN_TARGET, Action.COORDINATE_ATTACK, Action.RAM, Action.DOGFIGHT}
REPEATABLE = {Action.FIRE_FORWARD, Action.RESTORE_SHIELDS}
STEERING = {Action.FLY_CASUALLY, Action.KEEP_FORMATION, Action.FLY, Action.DOGFIGHT}
STEERING |= {Action.RAM, Action.STRAFE}
ONE_ENEMY_SETTLES = ("target", "close_on", "back_off", "hold")
LABELS = {
    "dc": "DC, if reckless",
    "evade": "Evasion",
    "follow": "Follow a reckless rival",
    "hold": "Hold every range",
    "linked": "Weapons to fire",
    "lure": "Draw the pursuer",
    "mate": "Who",
    "scan_for": "Add to",
}
TIME_LEFT = {1: "a move action", 2: "a whole turn", 3: "a whole turn and an extra move"}


class Step(NamedTuple):
    action: Action
    target: str | None = None
    weapon: str | None = None


class Offer(NamedTuple):
    """A way to take an action. Its `details` go into the orders with it."""

    name: str
    step: Step
    details: Values = NO_DETAILS
    about: str = ""


def station(view: SeatView, orders: Values) -> StationForm:
    turn = Turn(view, orders)
    return StationForm(turn.chosen(), turn.still_open(), turn.time_left())


class Turn:
    """A person's orders, taken apart into steps and the details that the steps share."""

    def __init__(self, view: SeatView, orders: Values) -> None:
        self.view = view
        self.scene = view.scene
        self.battle = view.scene.battle
        self.ship: Ship = view.ship
        self.member = self.ship.crew[view.seat]
        self.details = {key: orders[key] for key in ACTIONS_FOR_DETAIL if key in orders}
        self.waits = WAIT in (orders.get(f"{prefix}action") for prefix in STEPS)

        ordered = named_steps(self.scene, self.ship, self.member, orders)
        add_implied_steps(self.ship, self.member, orders, ordered)
        weapons = {mount: name for name, mount in mounts_by_name(self.ship).items()}
        self.steps = []
        for each in ordered[: len(STEPS)]:
            target = self.scene.name(each.target) if each.target else None
            weapon = weapons[each.mount] if each.mount else None
            self.steps.append(Step(each.action, target, weapon))

    def orders(
        self, steps: Sequence[Step], details: Values = NO_DETAILS, *, waits: bool = False
    ) -> Values:
        """The orders for some steps. Details that none of them uses are left out."""
        orders: dict[str, Any] = {}
        for prefix, step in zip(STEPS, steps, strict=False):
            orders[f"{prefix}action"] = as_words(step.action.name)
            orders[f"{prefix}target"] = step.target
            orders[f"{prefix}weapon"] = step.weapon
        if waits and len(steps) < len(STEPS):
            orders[f"{list(STEPS)[len(steps)]}action"] = WAIT
        for key, value in {**self.details, **details}.items():
            if any(step.action in ACTIONS_FOR_DETAIL[key] for step in steps):
                orders[key] = value
        return {key: value for key, value in orders.items() if value is not None}

    @cached_property
    def fields(self) -> dict[str, Field]:
        groups = [each for each in order_form(self.scene, self.ship) if isinstance(each, Group)]
        return {field.key: field for field in groups[self.view.seat].fields}

    @cached_property
    def enemies(self) -> list[str]:
        """The likeliest target first."""
        ship = self.ship
        enemies = [other for other in self.scene.contacts if ship.is_against(other)]
        enemies.sort(key=self.scene.name)
        enemies.sort(key=lambda it: (it is not ship.foe, ship.range_to(it), bool(it.cloak)))
        return [self.scene.name(enemy) for enemy in enemies]

    # What has been chosen

    def chosen(self) -> list[StationAction]:
        try:
            trials = rehearse(self.view, self.orders(self.steps))
        except Unusable as error:
            trials = [Trial(error.message)] * len(self.steps)

        actions = []
        shown: set[str] = set()
        for place, (prefix, step, trial) in enumerate(zip(STEPS, self.steps, trials, strict=False)):
            others = [*self.steps[:place], *self.steps[place + 1 :]]
            without = self.orders(others, waits=self.waits)
            fields = self.refinements(prefix, step)
            details = {label: field for label, field in fields if field.key not in shown}
            shown.update(field.key for field in details.values())
            action = self.describe(self.as_offer(step), trial, without)
            actions.append(action._replace(details=details))
        if self.waits:
            actions.append(self.waiting(self.orders(self.steps)))
        return actions

    def as_offer(self, step: Step) -> Offer:
        if step.action == Action.FLY:
            for offer in self.ways_to_fly():
                if all(self.details.get(key) for key in offer.details):
                    return offer
        return Offer(as_words(step.action.name), step)

    def refinements(self, prefix: str, step: Step) -> Iterator[tuple[str, Field]]:
        keys = {key: key for key, uses in ACTIONS_FOR_DETAIL.items() if step.action in uses}
        if step.action in FIRING_ACTIONS | {Action.RELOAD} and len(self.ship.mounts) > 1:
            keys = {"weapon": f"{prefix}weapon", **keys}
        if step.action in AIMED:
            keys = {"target": f"{prefix}target", **keys}
        for name, key in keys.items():
            if key not in self.fields or (name in ONE_ENEMY_SETTLES and len(self.enemies) == 1):
                continue
            label = LABELS.get(name, as_words(name).capitalize())
            yield label, dataclasses.replace(self.fields[key], help="")

    # What could be added

    def still_open(self) -> list[StationAction]:
        if self.waits or f"{[*STEPS, 'none'][len(self.steps)]}action" not in self.fields:
            return []
        taken = {step.action for step in self.steps}
        actions = []
        for action in actions_open_to(self.ship, self.member):
            steers_twice = action in STEERING and not taken.isdisjoint(STEERING)
            if not steers_twice and (action not in taken or action in REPEATABLE):
                actions += self.ways_to_take(action)
        if self.halves_left > 0:
            actions.append(self.waiting(self.orders(self.steps, waits=True)))
        return actions

    def ways_to_take(self, action: Action) -> list[StationAction]:
        if action == Action.FLY:
            return list(self.possible(self.ways_to_fly()))
        name = as_words(action.name)
        offers = [Offer(name, Step(action))]
        if action in AIMED:
            targets = [step.target for step in self.steps if step.target] + self.enemies
            offers = [Offer(name, Step(action, target)) for target in targets[:MOST_TARGETS_TRIED]]
        first = next(self.possible(offers), None)
        return [first] if first else []

    def ways_to_fly(self) -> list[Offer]:
        fly = Step(Action.FLY)
        mild = self.battle.rulings.evasions[MILD].name
        foe = self.enemies[:1]
        return [
            Offer("close in", fly, {"close_on": foe}, "Tries to come one range band nearer."),
            Offer("back off", fly, {"back_off": self.enemies}, "Tries to draw one band away."),
            Offer("evade", fly, {"evade": mild, "hold": True}, "Harder to hit, and to aim from."),
            Offer("change speed", fly, {"hold": True}, "Sets the speed, and holds every range."),
        ]

    def possible(self, offers: Sequence[Offer]) -> Iterator[StationAction]:
        for offer in offers:
            orders = self.orders([*self.steps, offer.step], offer.details)
            if trial := is_possible(self.view, orders):
                yield self.describe(offer, trial, orders)

    # In words

    def describe(self, offer: Offer, trial: Trial, toggled: Values) -> StationAction:
        action = offer.step.action
        row = self.view.rules.row(ActionRow, as_words(action.name))
        about = offer.about or row.about.replace("the effect", str(row.effect))
        if action == Action.RESTORE_SHIELDS:
            table = self.ship.build.recoveries
            about = (
                f"Regains {table[0].dice} shield points, or up to {table[-1].dice} on a high roll."
            )
        name = offer.name
        if offer.step.target:
            name += f": {offer.step.target}"
        return StationAction(
            name=name,
            about=f"{about} {trial.damage}".strip(),
            cost=f"{as_words(row.takes.name)} action",
            odds=trial.fault or trial.roll or self.later_roll(offer),
            chance=trial.chance,
            toggled=toggled,
            is_possible=not trial.fault,
            group=self.station_of(action),
        )

    def later_roll(self, offer: Offer) -> str:
        """Dogfights and ranges are settled once everybody has acted."""
        roll = f"d20{pilot_bonus(self.battle, self.ship):+}"
        if offer.step.action == Action.DOGFIGHT:
            return f"{roll} against the other pilot"
        if offer.step.action == Action.FLY and "hold" not in offer.details:
            return f"{roll} against DC {self.battle.actions[Action.FLY].dc} and the other pilot"
        return "no roll"

    def station_of(self, action: Action) -> str:
        own: Station = next(each for each in self.member.stations if action in ACTIONS_AT[each])
        return as_words(str(own.name))

    def waiting(self, toggled: Values) -> StationAction:
        about = "Leaves the rest of the turn unused."
        return StationAction(WAIT, about, "the rest of the turn", "no roll", None, toggled)

    @property
    def halves_left(self) -> int:
        spent: int = sum(self.battle.actions[step.action].halves for step in self.steps)
        extra: int = self.member.extra_moves
        return HALVES + extra - spent

    def time_left(self) -> str:
        if self.waits or self.halves_left <= 0:
            return ""
        left = TIME_LEFT[self.halves_left]
        has_major = any(self.battle.actions[step.action].major for step in self.steps)
        if self.halves_left == 1 and not has_major:
            left = "a standard or a move action"
        return f"You have {left} left."
