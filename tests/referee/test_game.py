import pytest
from referee.games import duel, every_ruleset, three_sides

from starkeel.core.errors import Refused
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Scripted
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup
from starkeel.referee.dice.real_dice import BadDie, DiceWanted
from starkeel.referee.exports import export
from starkeel.referee.game import Game
from starkeel.referee.reports.report import FullLog, Report
from starkeel.reports.formats import render


def rolls(game):
    return game.history.latest["rolls"]


@every_ruleset
def test_the_same_dice_give_the_same_end_as_the_simulator(start, name):
    sides = three_sides(name)
    teams = Matchup(sides).teams
    sides = sorted(sides, key=lambda side: teams[sides.index(side)])
    game = start(sides)
    game.resolve(until=["end"])
    dice = Scripted(face for entry in game.log for _, face in entry["rolls"])
    narrator = Narrator(game.setup.ruleset, Matchup(sides).muster(), dice)
    narrator.begin()
    while not narrator.battle.over:
        narrator.play_round()
    ends = [
        (b.round, b.attacks, [(s.name, s.status, s.hull) for s in b.ships])
        for b in (narrator.battle, game.battle())
    ]
    assert ends[0] == ends[1]
    assert dice.faces == []


def test_undoing_and_resolving_again_gives_the_same_dice(start):
    game = start()
    game.give(0, {"Picket": {"hold": True}})
    game.lock()
    game.resolve(mix="forum 41")
    first = game.history.latest.data
    assert first["rolls"]
    assert game.undo() == "round 1"
    game = Game(game.store.path)
    assert (game.round, game.locked, game.orders(0)) == (0, False, {"Picket": {"hold": True}})
    game.lock()
    with pytest.raises(Refused, match="keeps its dice"):
        game.resolve(mix="42")
    game.resolve()
    assert game.history.latest.data == first


def test_a_public_value_needs_a_lock_and_changes_the_dice(start):
    plain = start()
    mixed = start()
    with pytest.raises(Refused, match="lock first"):
        mixed.resolve(mix="7")
    mixed.lock()
    mixed.resolve(mix="7", rounds=3)
    plain.resolve(rounds=3)
    assert [e["rolls"] for e in plain.log.in_force("round")] != [
        e["rolls"] for e in mixed.log.in_force("round")
    ]


def test_orders_for_a_later_round_lapse_if_the_round_before_goes_otherwise(start):
    game = start()
    game.resolve()
    game.give(1, {"Raider": {"hold": True}})
    game.undo()
    game.resolve()
    assert game.waiting == [0]
    game.undo()
    game.give(0, {"Picket": {"retreat": True}})
    game.resolve()
    assert game.waiting == [0, 1]


def test_once_the_secret_is_out_new_rounds_need_a_public_value(start):
    game = start()
    game.end()
    export(game)
    game.undo(step=True)
    with pytest.raises(Refused, match="can be foreseen"):
        game.resolve()
    game.lock()
    assert game.resolve(mix="9").last == 1


@pytest.mark.parametrize("trigger", ["loss", "half-hull"])
def test_a_run_stops_in_the_first_round_that_sets_off_its_trigger(start, trigger):
    sides = [Fleet.of(design, 3) for design in duel(30)]
    run = start(sides).resolve(until=[trigger])
    slow = start(sides)
    while not any(
        s.hull <= (0 if trigger == "loss" else s.full_hull / 2) for s in slow.battle().ships
    ):
        slow.resolve()
    assert (run.first, run.last, len(run.stopped_by)) == (1, slow.round, 1)


def test_a_run_stops_at_a_new_contact_or_after_its_rounds(start):
    game = start()
    game.edit("Picket", {"x": 0, "speed": 0, "sight": 100})
    game.edit("Raider", {"x": 112, "speed": 5, "sight": 200})  # it closes to 107, 102 and 97
    assert game.resolve(rounds=1, until=["contact"]) == (1, 1, [])
    assert game.resolve(until=["contact"]) == (2, 3, ["a new contact"])


def test_real_dice_are_used_in_order_and_marked(start):
    game = start()
    with pytest.raises(
        DiceWanted, match="after 1 die the round needs a d6 .Picket, Medium Energy Cannon, Raider"
    ):
        game.resolve(dice=[1])
    with pytest.raises(BadDie, match="die 2 is a d6, which cannot show 7"):
        game.resolve(dice=[1, 7])
    with pytest.raises(BadDie, match="3 dice typed, and 2 needed"):
        game.resolve(dice=[1, 6, 6])
    assert Game(game.store.path).round == game.round == 0
    game.resolve(dice=[1, 6])
    raider = game.values("Raider")
    assert int(raider["full_hull"]) - int(raider["hull"]) == 3  # one hit of a Medium Energy Cannon
    assert "Round 1: real dice, typed in." in render(Report(game.history).document())
    game.undo()
    game.resolve()
    assert rolls(game) == [[6, 1], [6, 6]]


def test_luck_credits_a_loss_to_the_side_that_dealt_it(start):
    picket, raider = duel()
    game = start([picket, raider, raider.but(name="Bystander")])
    game.edit("Bystander", {"x": 5000})
    game.give(0, {"Picket": {"target": "Raider"}})
    game.resolve(dice=[1, 1])
    game.end()
    first, second, bystander = FullLog(game.history).luck
    assert (first.dealt, second.taken, second.dealt) == (6, 6, first.taken)  # two hits of 3
    assert bystander == (0, 0, 0, 0, 0)


def never_ramming(berth):
    return berth._replace(orders={**berth.orders, "ram": "never"})


@every_ruleset
def test_the_hull_that_sides_deal_is_the_hull_that_they_lose(start, name, monkeypatch):
    monkeypatch.setattr("starkeel.referee.reports.luck.MOST_REPLAYS", 8)
    fleets = three_sides(name)
    if name == "guide":  # nobody deals the hull that a ship loses in ramming
        fleets = [Fleet(fleet.name, list(map(never_ramming, fleet.berths))) for fleet in fleets]
    game = start(fleets)
    game.resolve(until=["loss"])
    if not game.over:
        game.end()
    sides = FullLog(game.history).luck
    assert sum(side.dealt for side in sides) == pytest.approx(
        sum(side.taken for side in sides), rel=0.1
    )
    assert sum(side.dealt for side in sides) > 0


def test_luck_is_damage_against_its_expectation(start):
    game = start()
    game.resolve(dice=[1, 1, 1, 1], rounds=2)
    game.end()
    picket, raider = FullLog(game.history).luck
    assert (picket.dealt, raider.taken) == (12, 12)
    # Four shots of 3, each hitting under 5
    assert picket.expected_dealt == pytest.approx(4 * 3 * 4 / 6, abs=0.5)
    assert picket.taken == picket.expected_taken  # Raider's weapons cannot miss it
    assert picket.swing == pytest.approx(4 / (4 * 9 * 2 / 9) ** 0.5, abs=0.25)
