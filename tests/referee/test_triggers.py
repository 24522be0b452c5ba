from referee.games import every_ruleset, three_sides

from starkeel.referee.triggers import DECISIONS, needs_decision


def test_a_run_stops_for_range_when_a_move_of_each_ship_could_bring_it(start):
    game = start(["loe:resolute", "loe:corsair"])
    game.edit("Resolute", {"x": -100, "y": 0})
    game.edit("Corsair", {"x": 100, "y": 0})
    played = game.resolve(until="range")
    battle = game.battle()
    one, other = battle.ships
    reach = max(one.longest_range, other.longest_range)
    assert played.stopped_by == ["weapons are in range"] and not battle.attacks
    assert reach < other.x - one.x <= reach + one.speed + other.speed


def test_a_round_needs_a_decision_only_if_it_would_stop_a_run(start):
    game = start(["loe:resolute", "loe:corsair"])
    game.edit("Corsair", {"x": 200})
    assert needs_decision(game.history)
    game.resolve()
    assert not needs_decision(game.history)
    game.resolve(until=DECISIONS)
    assert game.round > 2 and needs_decision(game.history)


@every_ruleset
def test_a_run_until_range_never_goes_on_past_the_first_shot(start, name):
    game = start(three_sides(name)[:2])
    game.resolve(until="range")
    assert not game.history.battle(game.log.in_force("start", "round")[-2]).attacks
