import copy

import pytest

import starkeel
from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import LooksChanged
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup

FLEETS = ["guide:war-party", "guide:home-fleet", "guide:shade"]


def one_of_each(count):
    names = ["shade", "pathfinder", "corsair", "maul"]
    fleets = [starkeel.Fleet.of(starkeel.design(f"guide:{name}"), count) for name in names]
    return starkeel.Fleet("All", [berth for fleet in fleets for berth in fleet.berths])


def looking_at_all(scene):
    afresh = copy.copy(scene)
    afresh.look()
    return afresh


@pytest.mark.parametrize("sides", [FLEETS[:2], FLEETS, [one_of_each(1)] * 2, [one_of_each(3)] * 2])
def test_looking_at_one_ship_shows_what_looking_at_all_would(sides):
    matchup = Matchup([starkeel.load(side) for side in sides])
    looks = []

    class Checker(Narrator):
        def hear(self, event, rolls):
            if not isinstance(event, LooksChanged):
                return super().hear(event, rolls)
            looks.append(event)
            earlier = {viewer: dict(scene.contacts) for viewer, scene in self.scenes.items()}
            expected = {viewer: looking_at_all(scene) for viewer, scene in self.scenes.items()}
            super().hear(event, rolls)
            for viewer, scene in self.scenes.items():
                check_same_view(scene, expected[viewer], earlier[viewer], event.ship)
            return None

    for seed in range(3):
        viewers = [REFEREE, PUBLIC, 0, 1]
        narrator = Checker(matchup.ruleset, matchup.muster(), Seeded(seed, 0), viewers)
        narrator.begin()
        while not narrator.battle.over and narrator.battle.round < 15:
            narrator.play_round()
    assert looks


def check_same_view(scene, expected, earlier, looked_at):
    """Figures such as another ship's damage may still be those of the last look at it."""
    assert scene.contacts.keys() == expected.contacts.keys()
    assert (scene.out, scene.exposed) == (expected.out, expected.exposed)
    assert scene.contacts.get(looked_at) == expected.contacts.get(looked_at)
    for ship, contact in scene.contacts.items():
        assert scene.name(ship) == expected.name(ship)
        assert contact in (expected.contacts[ship], earlier.get(ship))
        if scene.viewer == PUBLIC:
            assert contact.facts.keys() == expected.contacts[ship].facts.keys()
