import pytest

import starkeel
from starkeel.core.battle.scene import PUBLIC, REFEREE, Scene
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup

FLEETS = ["guide:war-party", "guide:home-fleet", "guide:shade"]


@pytest.mark.parametrize("sides", [FLEETS[:2], FLEETS, [FLEETS[1], FLEETS[1]]])
def test_looking_at_one_ship_shows_what_looking_at_all_would(sides, monkeypatch):
    matchup = Matchup([starkeel.load(side) for side in sides])

    def seen_at_each_event():
        seen = []

        class Recorder(Narrator):
            def hear(self, event, rolls):
                super().hear(event, rolls)
                for scene in self.scenes.values():
                    ships = [(scene.name(ship), each) for ship, each in scene.contacts.items()]
                    seen.append((ships, sorted(scene.out), sorted(scene.exposed)))

        for seed in range(3):
            viewers = [REFEREE, PUBLIC, 0, 1]
            narrator = Recorder(matchup.ruleset, matchup.muster(), Seeded(seed, 0), viewers)
            narrator.begin()
            while not narrator.battle.over and narrator.battle.round < 15:
                narrator.play_round()
        return seen

    quick = seen_at_each_event()
    monkeypatch.setattr(Scene, "look_at", lambda scene, ship: scene.look(scene._sightings))
    assert quick == seen_at_each_event()
