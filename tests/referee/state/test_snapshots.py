import json
from dataclasses import dataclass, field, replace

import pytest
from builders import Bout
from referee.games import duel, every_ruleset, examples, three_sides

import starkeel
from starkeel.core.battle.state import Battle, Unit, advance_round
from starkeel.core.errors import Unusable
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import Matchup
from starkeel.referee.state.snapshots import Bookmark, freeze, thaw


def assert_alike(one, other, paired):
    """The same classes, values and sharing."""
    assert type(one) is type(other) or (isinstance(one, int) and isinstance(other, int))
    if isinstance(one, int | str | None):
        assert one == other
    elif id(one) in paired and not isinstance(one, tuple):
        assert paired[id(one)] is other
    else:
        paired[id(one)] = other
        names = getattr(one, "__dataclass_fields__", None)
        parts = [
            [getattr(each, name) for name in names] if names else each for each in (one, other)
        ]
        for pair in zip(*parts, strict=True):
            assert_alike(*pair, paired)


@every_ruleset
def test_state_comes_back_whole(name):
    for sides in (three_sides(name), *([example, example] for example in examples(name))):
        bout = Bout(*sides, dice=Seeded(1))
        while not bout.battle.over and bout.battle.round < 12:
            bout.play()
        saved = json.loads(json.dumps(freeze(bout.ruleset, bout.battle)))
        assert_alike(bout.battle, thaw(bout.ruleset, saved), {})


def test_a_field_that_is_newer_than_the_game_takes_its_default_and_a_dropped_one_is_ignored():
    bout = Bout(*duel())
    saved = freeze(bout.ruleset, bout.battle)
    del saved[0]["winner"]
    saved[0]["class"] = "os.system"
    assert thaw(bout.ruleset, saved).winner == -1
    del saved[0]["rulings"]
    with pytest.raises(Unusable, match="no rulings"):
        thaw(bout.ruleset, saved)


@every_ruleset
def test_a_bookmark_puts_back_all_that_a_battle_has_changed(start, name):
    game = start(three_sides(name))
    system = game.setup.ruleset
    battle = game.battle()
    before = freeze(system, battle)
    bookmark = Bookmark(system, battle)
    while not battle.over:
        advance_round(Seeded(1, battle.round), battle, system.play_round, system.can_hurt)
    assert freeze(system, battle) != before
    bookmark.go_back()
    assert freeze(system, battle) == before


@dataclass(kw_only=True, eq=False)
class Renamed(Battle[Unit]):
    gap: int = field(default=0, metadata={"saved_as": "distance"})
    flagship: Unit | None = field(default=None, metadata={"saved_as": ("leader", "first")})


def muster_renamed(rules, ships) -> Renamed:
    return Renamed(ships=ships)


def test_a_renamed_field_is_found_under_what_it_was_saved_as():
    bout = Bout(*duel())
    saved = freeze(bout.ruleset, bout.battle)
    second_ship = saved[saved[0]["ships"][1]]
    saved[0] |= {"distance": 7, "first": saved.index(second_ship)}
    system = replace(bout.ruleset, muster=muster_renamed)
    battle = thaw(system, saved)
    assert battle.gap == 7
    assert battle.flagship is battle.ships[1]
    saved[0]["gap"] = 9
    assert thaw(system, saved).gap == 9


def test_the_ranges_of_a_large_battle_are_saved_as_runs_and_come_back_the_same():
    system = starkeel.ruleset("starships")
    fleet = starkeel.Fleet.of(starkeel.design("starships:fighter"), 60)
    battle = Matchup([fleet, fleet]).muster()
    start = battle.ships[0].ranges[0]
    battle.ships[0].ranges[70] = start - 1
    snapshot = freeze(system, battle)
    runs = {"runs": [[start, 70], [start - 1, 1], [start, 49]]}
    assert runs in snapshot
    thawed = thaw(system, snapshot)
    assert [ship.ranges for ship in thawed.ships] == [ship.ranges for ship in battle.ships]

    snapshot[snapshot.index(runs)] = {"runs": [[start, 10**12]]}
    with pytest.raises(Unusable, match="numbers in a saved battle"):
        thaw(system, snapshot)
