import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

import starkeel
from starkeel.engine.backends import compiling
from starkeel.engine.simulate import WinRate

PAIR = "proposed:picket", "proposed:raider"


def test_the_interval_is_wilsons():
    # Newcombe (1998), table I
    assert WinRate.of(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)


def test_a_fight_is_that_trial_of_the_simulation():
    fights = [starkeel.fight(*PAIR, seed=9, trial=trial) for trial in range(30)]
    result = starkeel.simulate(*PAIR, battles=30, seed=9)
    assert result.compiled
    assert result.wins == [sum(fight.winners == [side] for fight in fights) for side in (0, 1)]
    assert result.tally.attacks == sum(fight.battle.attacks for fight in fights)


def test_allies_share_their_wins_and_do_not_fire_on_each_other():
    ally = replace(starkeel.Fleet.of(starkeel.design(PAIR[0])), alliance="Blue")
    result = starkeel.simulate(ally, PAIR[1], replace(ally, alliance="blue"), battles=200, seed=1)
    assert result.wins == [200, 0, 200]


def test_an_interrupted_run_holds_the_first_battles_and_no_others():
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    stopped = starkeel.simulate(*PAIR, battles=10**9, seed=3, progress=interrupt)
    assert stopped.interrupted
    assert stopped.tally == starkeel.simulate(*PAIR, battles=stopped.battles, seed=3).tally


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_prints_what_it_has():
    program = f"""
import signal, sys, starkeel.cli, starkeel.engine.trials as t
signal.signal(signal.SIGINT, signal.default_int_handler)
run = t.Trials.run
t.Trials.run = lambda *given: (given[2] > 10**5 and print(file=sys.stderr), run(*given))[1]
sys.exit(starkeel.cli.main(["simulate", *{PAIR}, "--battles", "10000000000", "--json"]))
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        while process.stderr.readline().strip():
            pass
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert 0 < sum(result["wins"]) + result["draws"] == result["battles"]


def test_a_damaged_cache_entry_is_replaced_and_old_ones_are_pruned(tmp_path, monkeypatch):
    monkeypatch.setenv("STARKEEL_CACHE", str(tmp_path))
    compiles = iter([b"first", b"second"])
    monkeypatch.setattr(compiling, "_compile", lambda *_: next(compiles))
    for number in range(9):
        (tmp_path / f"proposed-{number}.native").write_bytes(b"old")
    matchup = starkeel.fight(*PAIR).matchup
    arguments = matchup.ruleset, type(matchup.muster()), "a digest", compiling.Target("native")
    assert [compiling.compiled_code(*arguments) for _ in range(2)] == [b"first", b"first"]
    assert len(list(tmp_path.iterdir())) <= compiling.KEPT
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[:-1])
    assert compiling.compiled_code(*arguments) == b"second"
