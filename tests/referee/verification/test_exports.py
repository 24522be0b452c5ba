import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from referee.exports import finished, resealed
from referee.games import SECRET, duel, variant

import starkeel
from starkeel.core.errors import Refused, Unusable
from starkeel.core.rulebook.rulings import ROUND_LIMIT
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.exports import export, export_text, verify
from starkeel.referee.game import Game
from starkeel.referee.state.setup import berths_to_data


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """Entries: start, lock, round 1, round 2, undo, edit, round 2, and the rounds to the end."""
    game = Game.create(tmp_path_factory.mktemp("game") / "duel.game", duel(), secret=SECRET)
    game.give(0, {"Picket": {"hold": True}})
    game.lock()
    game.resolve(mix="12")
    game.resolve()
    game.undo()
    game.edit("Picket", {"hull": 17})
    game.resolve(until=["end"])
    return json.loads(export(game))


def test_verification_shows_edits_undos_and_public_values(honest):
    remarks = "\n".join(verify(honest, [honest["commitment"], honest["log"][1]["seal"]]).remarks)
    assert "The referee took back round 2." in remarks
    assert "Round 2 was played again, with the same orders and the same rolls." in remarks
    assert "Edit after round 1. Picket: hull from" in remarks
    assert 'Round 1: mixed with the public value "12".' in remarks


def changed(log):
    log[2]["rolls"][0][1] = log[2]["rolls"][0][1] % 6 + 1


def reordered(log):
    next(entry for entry in log if len({*map(tuple, entry.get("rolls", ()))}) > 1)[
        "rolls"
    ].reverse()


@pytest.mark.parametrize(
    ("cheat", "fault"),
    [
        (changed, "in round 1, roll 1 is"),
        (reordered, "roll 1 is"),
        (lambda log: log[2]["rolls"].pop(), "round 1 has 1 roll, and should have 2"),
        (lambda log: log[2]["rolls"].append(log[2]["rolls"][-1]), "round 1 has 3 rolls"),
        (lambda log: log[2]["orders"][0].clear(), "not played with the orders that were locked"),
        (lambda log: log[2]["ships"][0].__setitem__(3, 999), "does not come out"),
        (lambda log: log.pop(4), "out of place"),
        (lambda log: log.pop(5), "does not come out"),
        (lambda log: log.pop(), "before the battle's end"),
        (lambda log: log.append(dict(log[-1])), "over"),
    ],
)
def test_a_referee_who_alters_the_log_is_caught_even_with_new_seals(honest, cheat, fault):
    data = copy.deepcopy(honest)
    cheat(data["log"])
    with pytest.raises(Refused, match=fault):
        verify(resealed(data))


def test_a_hidden_undo_is_caught_by_the_seal_that_was_published(honest):
    data = copy.deepcopy(honest)
    del data["log"][3:5]
    with pytest.raises(Refused, match="since it was sealed"):
        verify(data)
    assert verify(resealed(data)).rolls
    with pytest.raises(Refused, match="was published, and is not in this export"):
        verify(data, [honest["log"][3]["seal"]])


def test_a_public_value_without_a_lock_is_pointed_out(honest):
    data = copy.deepcopy(honest)
    del data["log"][1]
    data["log"][3]["from"] -= 1
    remark = "Round 1 took a public value with its orders open."
    assert remark in verify(resealed(data)).remarks and remark not in verify(honest).remarks


def test_another_secret_is_caught(honest):
    with pytest.raises(Refused, match="not the one that was committed to"):
        verify(honest | {"secret": "0" * 64})


def test_an_export_cannot_name_code_to_load(honest):
    data = copy.deepcopy(honest)
    data["log"][0]["setting"]["ruleset"] = "this"
    with pytest.raises(Unusable, match="is not loaded"):
        verify(data)


@given(st.data(), st.sampled_from([None, -1, 10**30, "x", [], {}, [[]], 1.5]))
def test_any_damage_to_an_export_is_refused_without_a_crash(honest, choices, junk):
    data = copy.deepcopy(honest)
    holder = data
    key = "log"
    while holder[key] and isinstance(holder[key], dict | list) and choices.draw(st.integers(0, 5)):
        holder = holder[key]
        key = choices.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
    if holder[key] != junk:
        holder[key] = junk
        with pytest.raises(Refused):
            verify(data)


def test_an_export_may_be_as_large_as_the_limit_and_no_larger(start, tmp_path, monkeypatch):
    game = start()
    path = tmp_path / "export.json"
    game.end()
    monkeypatch.setattr(
        "starkeel.referee.exports.EXPORT_BYTES", path.write_bytes(export(game).encode())
    )
    assert verify(path).history.over
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(Unusable, match="over the limit"):
        verify(path)


def test_an_export_that_powershell_saved_verifies(honest, tmp_path):
    (tmp_path / "export.json").write_bytes(json.dumps(honest).encode("utf-16"))
    assert verify(tmp_path / "export.json").replayed


def test_a_newer_format_of_export_is_refused_by_name(honest):
    with pytest.raises(Unusable, match="format version 3"):
        verify(honest | {"version": 3})


def overloaded():
    return variant("proposed:picket", {"part": "Medium Energy Cannon", "count": 40}, name="Boss")


def test_legality_is_worked_out_again(start):
    data = finished(start([overloaded(), starkeel.design("proposed:raider")], allow_illegal=True))
    assert verify(data).warnings == ["Illegal, and allowed to fight anyway: Boss."]
    data["log"][0]["setting"]["illegal"] = []
    with pytest.raises(Refused, match="Boss is illegal, and the game hid that"):
        verify(resealed(data))


def test_so_is_that_of_a_ship_that_was_added(start):
    game = start(["proposed:picket", "proposed:raider"])
    game.history.edit({"side": 0, "add": berths_to_data(Fleet.of(overloaded()).berths)}, "")
    game.history.end()
    (warning,) = verify(json.loads(export_text(game))).warnings
    assert warning.startswith("Illegal, and added after round 0: Boss.")


def test_a_figure_that_was_changed_in_the_games_own_catalogue_is_named(honest):
    data = copy.deepcopy(honest)
    data["log"][0]["setting"]["book"]["rulings"]["round_limit"] = ROUND_LIMIT | {"default": 199}
    assert (
        "differ from those that this Starkeel has, in round_limit."
        in verify(resealed(data)).warnings[0]
    )


def test_the_referees_own_file_is_not_taken_for_an_export(start, run):
    ran = run("battle", "verify", start().store.path)
    assert ran.status == 2
    assert "the referee's own file" in ran.err
