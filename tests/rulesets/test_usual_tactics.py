"""What sound tactics do in every rule system. No plans are searched here."""

import itertools
from fractions import Fraction

import pytest
from builders import Bout

import starkeel
from starkeel.core.ships.orders import with_orders
from starkeel.engine.dice_tables import Seeded, Watched
from starkeel.engine.fight import fight, fight_out
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import OddsCalculator
from starkeel.engine.trials import Trials

pytestmark = pytest.mark.parametrize("name", starkeel.ruleset_names())
BATTLES = 2_000
MUCH = 0.1


def examples(name, kind):
    sides = [starkeel.load(f"{name}:{example}") for example in starkeel.ruleset(name).examples]
    return [side for side in sides if isinstance(side, kind)]


def demo(name):
    return [starkeel.design(f"{name}:{example}") for example in starkeel.ruleset(name).demo]


def fleet(*groups):
    """Each group is a design and a count."""
    berths = [berth for group in groups for berth in starkeel.Fleet.of(*group).berths]
    return starkeel.Fleet("Fleet", berths)


def ordered(side, **orders):
    fields = side.rules.ruleset.standing_orders
    berths = [
        each._replace(orders=with_orders(fields, each.orders, orders)) for each in side.berths
    ]
    return starkeel.Fleet(side.name, berths)


def tally_of(*sides):
    return Trials(Matchup(sides, allow_illegal=True, as_listed=True)).run(1, 0, BATTLES)


def is_armed(design, enemy):
    return bool(OddsCalculator.of(Matchup([design, enemy], allow_illegal=True)).shots)


def disarmed(design):
    harmless = [line for line in design.parts if not is_armed(design.but(parts=(line,)), design)]
    return design.but(name="Decoy", parts=tuple(harmless))


def test_unarmed_decoys_do_not_win_battles(name):
    for own, enemy in itertools.permutations(demo(name)):
        foes = fleet((enemy, 3))
        decoy = disarmed(own)
        alone = tally_of(fleet((own, 3)), foes)
        screened = tally_of(fleet((decoy, 2), (own, 3), (decoy.but(name="Lure"), 2)), foes)

        # A decoy that outlives everybody turns a draw into a win.
        not_lost = BATTLES - alone.wins[1]
        assert screened.wins[0] <= not_lost + MUCH * BATTLES, own.name
        assert screened.wins[0] >= alone.wins[0] - MUCH * BATTLES, own.name


def costs_nothing_else(design, refitted, enemy):
    """It is no easier to hurt, and no figure falls, as speed would."""
    volleys = [starkeel.odds(enemy, each, allow_illegal=True).volley for each in (design, refitted)]
    if volleys[1].mean > volleys[0].mean:
        return False
    after = refitted.evaluation.stats
    for key, stat in design.evaluation.stats.items():
        if isinstance(stat.value, int | Fraction) and after[key].value < stat.value:
            return False
    return True


def test_a_free_weapon_never_makes_a_ship_lose_clearly_more(name):
    designs = examples(name, starkeel.Design)
    lines = {line.part: line._replace(count=1) for design in designs for line in design.parts}
    tried = 0
    for own, enemy in itertools.permutations(demo(name)):
        losses = tally_of(own, enemy).wins[1]
        for line in lines.values():
            refitted = own.but(parts=(*own.parts, line))
            is_weapon = is_armed(own.but(parts=(line,)), enemy)
            if is_weapon and costs_nothing_else(own, refitted, enemy):
                tried += 1
                assert tally_of(refitted, enemy).wins[1] <= losses + 0.05 * BATTLES, line.part
    assert tried


def test_tactics_do_not_read_the_enemys_standing_orders(name):
    """Until a ship is damaged, an order to retreat when damaged cannot show."""
    own, enemy = (fleet((design, 2)) for design in demo(name))
    for seed in range(5):
        fights = [
            fight(Matchup([own, ordered(enemy, retreat_at=per_cent)], as_listed=True), seed)
            for per_cent in (1, 40)
        ]
        unharmed = sum(hulls[1] == 1 for hulls in fights[0].hulls)
        first, second = (
            [line.text for line in each.lines if line.round < unharmed] for each in fights
        )
        assert first == second


def test_nobody_attacks_a_ship_that_its_side_cannot_see(name):
    designs = examples(name, starkeel.Design)
    attacks = 0
    for seed, pair in enumerate(itertools.pairwise(designs)):
        bout = Bout(*(fleet((design, 2)) for design in pair), dice=Seeded(seed))
        battle = bout.matchup.muster()

        def check(event, rolls, battle=battle, rules=bout.ruleset):
            nonlocal attacks
            keys = set(event._fields)
            if keys >= {"ship", "target"} and keys & {"damage", "mount"} and event.ship:
                attacks += 1
                assert rules.observe(battle, event.target, event.ship.team) is not None, event

        fight_out(bout.ruleset, battle, Watched(Seeded(seed), check))
    assert attacks


def test_ships_told_never_to_retreat_never_do(name):
    for pair in itertools.pairwise(examples(name, starkeel.Design)):
        sides = [ordered(fleet((design, 2)), retreat_at=0) for design in pair]
        assert tally_of(*sides).escaped == [0, 0], [design.name for design in pair]


def test_a_named_target_is_attacked_first(name):
    own, enemy = demo(name)
    foes = ordered(fleet((enemy.but(name="Left"), 1), (enemy.but(name="Right"), 1)), retreat_at=0)
    for named in ("Left", "Right"):
        matchup = Matchup([ordered(fleet((own, 2)), target_ship=named), foes], as_listed=True)
        first_lost = []
        for trial in range(20):
            lost = [
                line.details["ship"]
                for line in fight(matchup, 1, trial).lines
                if line.kind == "Destroyed" and line.details["ship"] in ("Left", "Right")
            ]
            first_lost += lost[:1]
        assert first_lost.count(named) > 0.7 * len(first_lost)


def test_a_ship_told_to_hold_stays_where_it_is(name):
    own, enemy = (fleet((design, 2)) for design in demo(name))
    told = fight(Matchup([ordered(own, hold=True, retreat_at=0), enemy]), seed=1)
    places = {
        (ship.tag, ship.position) for frame in told.frames for ship in frame if ship.side == 0
    }
    if all(position is None for _, position in places):
        pytest.skip("these rules have no map")
    assert len([tag for tag, position in places if position is not None]) == 2
