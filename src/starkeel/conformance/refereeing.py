"""Checks of orders, words and secrets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from starkeel.conformance.subject import Subject, matchup_name, matchup_of, require
from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import LooksChanged, SightChanged
from starkeel.core.dice import Roll
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, read_table
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.sampling import sample_table
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import Narrator, fight, ships_in_view
from starkeel.engine.matchup import Matchup


def _narrator(matchup: Matchup, kind: type[Narrator] = Narrator) -> Narrator:
    narrator = kind(
        matchup.ruleset, matchup.muster(), Seeded(1), [REFEREE, PUBLIC, *range(len(matchup.fleets))]
    )
    narrator.begin()
    return narrator


def _give_orders(narrator: Narrator, random: Random | None) -> None:
    """Random orders from each ship's form; or empty ones, without `random` or where they are
    refused.
    """
    ruleset = narrator.ruleset
    for ship in narrator.battle.ships:
        if not ship.gone:
            scene = narrator.scenes[ship.side]
            form = ruleset.order_form(scene, ship)
            empty = read_table(form, {})
            require(
                all(value is None for value in empty.values()),
                "every field of an order form defaults to None",
            )
            try:
                chosen = _some_orders(form, random) if random else {}
                ruleset.give_orders(scene, ship, empty | chosen)
            except Unusable:
                ruleset.give_orders(scene, ship, empty)


def no_orders_is_the_simulated_battle(subject: Subject) -> None:
    for matchup in subject.matchups(4):
        narrator = _narrator(matchup)
        simulated = fight(matchup, 1)
        while not narrator.battle.over:
            _give_orders(narrator, None)
            narrator.play_round()
        same = ships_in_view(narrator.scenes[REFEREE]) == simulated.frames[-1]
        require(
            same and narrator.battle.attacks == simulated.battle.attacks,
            f"empty orders change {matchup_name(matchup)}",
        )


def any_orders_are_played_or_refused(subject: Subject) -> None:
    """Whatever a form offers, the round is played, and the referee is told of every event."""

    class Attentive(Narrator):
        def hear(self, event: Any, rolls: list[Roll]) -> None:
            told = len(self.lines[REFEREE])
            super().hear(event, rolls)
            heard = (
                isinstance(event, SightChanged | LooksChanged) or len(self.lines[REFEREE]) > told
            )
            require(heard, f"`narrate` has no words for {type(event).__name__}")

    random = Random(6)
    for matchup in subject.matchups(12):
        narrator = _narrator(matchup, Attentive)
        while not narrator.battle.over and narrator.battle.round < 25:
            _give_orders(narrator, random)
            narrator.play_round()


def unidentified_ships_are_never_named(subject: Subject) -> None:
    class Discreet(Narrator):
        def hear(self, event: Any, rolls: list[Roll]) -> None:
            told = {viewer: len(lines) for viewer, lines in self.lines.items()}
            super().hear(event, rolls)
            for viewer, scene in self.scenes.items():
                text = " ".join(line.text for line in self.lines[viewer][told[viewer] :])
                known = " ".join(
                    ship.name for ship, contact in scene.contacts.items() if contact.identified
                )
                for name in re.findall(r"Secret\d+x\d+x", text):
                    require(
                        name in known,
                        f"a viewer who cannot identify a ship is told its name: {text}",
                    )

    for matchup in subject.matchups(8):
        fleets = []
        for side, fleet in enumerate(matchup.fleets):
            secret = {
                berth.name: f"Secret{side}x{index}x" for index, berth in enumerate(fleet.berths)
            }
            berths = [_with_secret_names(berth, secret) for berth in fleet.berths]
            fleets.append(replace(fleet, berths=berths))
        narrator = _narrator(matchup_of(fleets), Discreet)
        while not narrator.battle.over and narrator.battle.round < 25:
            narrator.play_round()


def _some_orders(form: Sequence[Field], random: Random) -> dict[str, Any]:
    every = sample_table(form, random)
    return {key: value for key, value in every.items() if random.random() < 0.6}


def _with_secret_names(berth: Berth, secret: Mapping[str, str]) -> Berth:
    """The ship under its secret name, and so with any ship that its placement names."""
    placement = dict(berth.placement)
    for key, value in placement.items():
        if isinstance(value, str):
            placement[key] = secret.get(value, value)
    return berth._replace(name=secret[berth.name], placement=placement)
