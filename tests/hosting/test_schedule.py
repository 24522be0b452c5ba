import math
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel import Game, Refused, Unusable
from starkeel.commands.hosting import open_hosted
from starkeel.hosting.hosted_battle import LONGEST_RUN
from starkeel.hosting.running import catch_up, play
from starkeel.hosting.schedule import Schedule, clock_of, leave_to_players, set_schedule
from starkeel.referee.game_file import BATTLE
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.store import Overtaken

HOUR = 3600
DAY = 24 * HOUR


def schedule(path, now=0, deadline=None, **settings):
    set_schedule(open_hosted(path), Schedule(**settings), now=now, deadline=deadline)


def clock(path):
    return clock_of(open_hosted(path))


def send_all(path):
    for side in (0, 1):
        Game(path).give(side, {})


def test_a_game_with_no_schedule_is_left_untouched(path, work):
    send_all(path)
    before = path.read_bytes()
    assert work(play, path, 1000 * DAY) == math.inf
    assert path.read_bytes() == before


@pytest.mark.parametrize("system", starkeel.ruleset_names())
def test_a_round_is_played_once_everybody_is_ready(system, work):
    store = MemoryStore(BATTLE)
    Game.create(store, [f"{system}:{name}" for name in starkeel.ruleset(system).demo])
    schedule(store, when_ready=True)
    Game(store).give(0, {})
    work(play, store, 100 * DAY)
    assert Game(store).round == 0
    Game(store).give(1, {})
    work(play, store, 100 * DAY)
    assert Game(store).round == 1


def test_with_only_a_deadline_ready_players_can_still_change_their_minds(path, work):
    schedule(path, hours=24)
    send_all(path)
    assert work(play, path, DAY - 1) == DAY
    assert Game(path).round == 0
    work(play, path, DAY)
    assert Game(path).round == 1


def test_the_absent_are_reminded_then_go_by_standing_orders_and_deadlines_keep_their_hour(
    path, work
):
    schedule(path, when_ready=True, hours=24)
    Game(path).give(0, {"Picket": {"hold": True}})
    assert work(play, path, 1) == 18 * HOUR
    assert work(play, path, 18 * HOUR + 1) == DAY
    assert clock(path).reminded
    work(play, path, DAY + 2)
    assert Game(path).log.entries[-1]["orders"] == [{"Picket": {"hold": True}}, {}]
    assert clock(path).deadline == 2 * DAY


def test_after_a_sleep_the_notice_is_given_in_full_and_one_round_is_played(path, work):
    schedule(path, hours=24)
    assert work(play, path, 10 * DAY) == 10 * DAY + 6 * HOUR
    assert Game(path).round == 0
    work(play, path, 20 * DAY)
    assert Game(path).round == 1
    assert clock(path).deadline == 21 * DAY


@settings(max_examples=15)
@given(st.lists(st.integers(0, 40 * HOUR), max_size=10))
def test_however_it_sleeps_no_deadline_comes_without_its_notice(gaps):
    store = MemoryStore(BATTLE)
    Game.create(store, ["proposed:picket", "proposed:raider"])
    schedule(store, hours=24)
    now = 0
    reminded_at = None
    for gap in gaps:
        now += gap
        before = Game(store).round
        while play(open_hosted(store), now) <= now:
            pass
        if Game(store).round > before:
            assert Game(store).round == before + 1
            assert now - reminded_at >= 6 * HOUR - 60
            reminded_at = None
        if reminded_at is None and clock(store) and clock(store).reminded:
            reminded_at = now


def test_of_several_servers_that_race_one_plays_the_round(path):
    schedule(path, when_ready=True)
    send_all(path)

    def race(game):
        try:
            return play(game, 0) == 0
        except Overtaken:
            return False

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(race, [open_hosted(path) for _ in range(4)])) == 1
    assert Game(path).round == 1


def test_orders_that_arrive_as_the_round_is_played_are_not_lost(path, work):
    schedule(path, hours=1)
    work(play, path, 0.75 * HOUR)
    about_to_play = open_hosted(path)
    Game(path).give(0, {"Picket": {"hold": True}})
    with pytest.raises(Overtaken):
        play(about_to_play, HOUR)
    work(play, path, HOUR)
    assert Game(path).log.entries[-1]["orders"][0] == {"Picket": {"hold": True}}


def test_a_lock_waits_for_the_referee(path, work):
    schedule(path, when_ready=True, hours=1)
    send_all(path)
    Game(path).lock()
    assert work(play, path, DAY) == math.inf
    Game(path).resolve(mix="17")
    work(play, path, DAY)
    assert (Game(path).round, clock(path).deadline) == (1, DAY + HOUR)


def test_an_undone_round_is_not_played_again_until_the_referee_goes_on(path, work):
    schedule(path, when_ready=True)
    send_all(path)
    work(play, path, 0)
    Game(path).undo()
    work(play, path, DAY)
    assert (Game(path).round, Game(path).waiting) == (0, [])
    assert "taken something back" in starkeel.host_status(path).hold
    schedule(path, when_ready=True)
    work(play, path, DAY)
    assert Game(path).round == 1


def test_saving_the_schedule_again_keeps_the_deadline_unless_it_is_moved(path):
    schedule(path, hours=24)
    schedule(path, now=HOUR, hours=24, when_ready=True)
    assert clock(path).deadline == DAY
    schedule(path, now=HOUR, hours=24, deadline=3 * DAY)
    assert clock(path)[1:3] == (3 * DAY - 6 * HOUR, 3 * DAY)
    schedule(path, now=HOUR, hours=2)
    assert clock(path).deadline == 3 * HOUR


def test_play_runs_on_while_the_fleets_are_far_apart_and_stops_before_any_shot(tmp_path, work):
    path = tmp_path / "far.game"
    sides = ["proposed:picket", "proposed:raider"]
    Game.create(path, sides, house_rules={"rulings": {"start_distance": 150}})
    schedule(path, when_ready=True, run_on=True)
    send_all(path)
    work(play, path, 0)
    assert 1 < Game(path).round <= LONGEST_RUN
    assert Game(path).battle().attacks == 0


def test_with_no_referee_the_schedule_cannot_be_changed(path):
    leave_to_players(open_hosted(path))
    with pytest.raises(Refused, match="no referee"):
        starkeel.host_schedule(path, hours=0.02)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"hours": 0.001}, "between a minute and 90 days"),
        ({"hours": 2161}, "hours must be"),
        ({"hours": float("nan")}, "hours must be"),
        ({"hours": "soon"}, "hours must be"),
        ({"run_on": True}, "to run on"),
        ({"hours": 1, "deadline": "2001-01-01 10:00"}, "within the next 90 days"),
        ({"hours": 1, "deadline": "Friday"}, "a date and a time"),
        ({"deadline": "2999-01-01"}, "give the hours too"),
    ],
)
def test_a_schedule_that_cannot_be_is_refused_with_the_reason(path, settings, reason):
    with pytest.raises(Unusable, match=reason):
        starkeel.host_schedule(path, **settings)


def test_the_command_line_schedules_and_advances_a_game_that_verifies(path, run):
    assert "after 2 days" in run("host", "schedule", path, "--when-ready", "--hours", "48").out
    send_all(path)
    assert run("host", "advance", path, "--json").json["round"] == 2
    assert run("host", "advance", path, "--json").json["round"] == 2
    assert "The referee plays each round" in run("host", "schedule", path, "--off").out
    Game(path).end()
    run("battle", "export", path, "export.json")
    assert run("battle", "verify", "export.json").status == 0


def test_advancing_goes_on_from_a_round_that_another_program_has_just_played(path):
    starkeel.host_schedule(path, when_ready=True)
    for side in (0, 1):
        Game(path).give(side, {})
    overtaken = open_hosted(path)
    starkeel.host_advance(path)
    assert catch_up(overtaken, play).due == 2
    assert Game(path).round == 1
