from referee.games import every_ruleset, three_sides

from starkeel.referee.triggers import DECISIONS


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


def test_a_run_goes_on_through_rounds_with_nothing_to_decide(start):
    game = start(["loe:resolute", "loe:corsair"])
    game.edit("Corsair", {"x": 200})
    played = game.resolve(until=DECISIONS)
    assert game.round > 2 and played.stopped_by and not game.battle().attacks


@every_ruleset
def test_a_run_until_range_never_goes_on_past_the_first_shot(start, name):
    game = start(three_sides(name)[:2])
    game.resolve(until="range")
    assert not game.history.battle(game.log.in_force("start", "round")[-2]).attacks
