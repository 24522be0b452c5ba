"""Games outlast the rules that they began under."""

import copy
import dataclasses
import enum
import json
import sys
import zipfile

import pytest
from referee.exports import finished, resealed
from referee.games import SAVED, duel, every_ruleset

import starkeel
from starkeel.core.errors import Refused
from starkeel.engine.memory_layout import is_sequence, item_of, layout_of, reachable
from starkeel.referee.exports import verify
from starkeel.referee.game import Game
from starkeel.referee.state.snapshots import battle_type, field_types, old_names

# Fields that the first release saved and that no rule needs any more, by rule system.
DROPPED: dict[str, set[str]] = {
    "guide": {"afloat", "first", "nearest", "ahead", "behind", "brittle", "shaken"}
    | {"aids", "futile", "has_decoyed", "has_flak", "versatile"},
    "loe": {"last_stirred", "covered"},
    "proposed": {"last_stirred"},
    "sphere": {"last_stirred", "volley", "incoming", "hurts_all", "gunslinger", "dive_bomber"},
    "starships": {"sorting", "leaves", "steady", "time_for"},
}


@pytest.fixture
def saved(tmp_path):
    """A folder of what the first release stored."""
    with zipfile.ZipFile(SAVED / "version-1.zip") as archive:
        archive.extractall(tmp_path / "saved")
    return tmp_path / "saved"


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def upgrade(monkeypatch):
    """Raise a rule system's version. Unless `alike`, its rounds now begin with one more die."""

    def upgrade(name, *, alike=False):
        old = starkeel.ruleset(name)

        def play_round(table, battle):
            table.face(7)
            old.play_round(table, battle)

        new = dataclasses.replace(
            old, version=old.version + 1, play_round=old.play_round if alike else play_round
        )
        monkeypatch.setattr(sys.modules[old.package], "RULESET", new)
        return new.version

    return upgrade


@every_ruleset
def test_an_old_game_opens_whole_plays_on_and_verifies(saved, name):
    facts = read(saved / f"{name}-facts.json")
    game = Game(saved / f"{name}.game")
    assert (game.round, game.orders(0), game.orders(1)) == (
        facts["round"],
        facts["waiting_orders"],
        None,
    )
    assert [[ship.name, ship.status.name, ship.hull] for ship in game.battle().ships] == facts[
        "ships"
    ]
    assert [line.text for line in game.report(referee=True, whole=True).lines] == facts["story"]
    game.receive([("the code", facts["order_code"])])
    assert game.orders(1) == facts["coded_orders"]

    digest = game.lock()
    game.resolve(mix="31", rounds=3)
    game = Game(game.store.path)
    assert game.log.in_force("round")[facts["round"]]["orders"] == [
        facts["waiting_orders"],
        facts["coded_orders"],
    ]
    found = verify(finished(game), [facts["thread"], digest])
    assert all(number <= facts["round"] for number in found.not_replayed)
    assert game.full_log().document() and game.survivors(0)


@every_ruleset
def test_an_old_export_verifies_and_says_what_free_text_leaves_open(saved, name):
    facts = read(saved / f"{name}-facts.json")
    found = verify(saved / f"{name}-export.json", [facts["thread"]])
    assert {"rounds": found.history.round, "rolls": found.rolls} == facts["exported"]
    (warning,) = [each for each in found.warnings if "free text" in each]
    assert warning.startswith('Round 1: the public value is the free text "Forum roll 4127"')
    assert not any("digest" in each for each in found.warnings)


@every_ruleset
def test_every_roll_is_checked_where_no_round_can_be_replayed(saved, name, upgrade, run):
    upgrade(name)
    data = read(saved / f"{name}-export.json")
    rounds = read(saved / f"{name}-facts.json")["exported"]["rounds"]
    ran = run("battle", "verify", saved / f"{name}-export.json", "--full")
    text = " ".join(ran.out.split())
    assert ran.status == 0
    assert "Verified in part" in text and f"rounds 1 to {rounds}" in text and "Orders given" in text
    assert verify(data).data()["not_replayed"] == list(range(1, rounds + 1))

    for place, entry in enumerate(data["log"]):
        if entry.get("rolls"):
            forged = copy.deepcopy(data)
            sides, face = entry["rolls"][-1]
            forged["log"][place]["rolls"][-1] = [sides, face % sides + 1]
            with pytest.raises(Refused, match=f"roll {len(entry['rolls'])} is"):
                verify(resealed(forged))
    data["log"][-2]["ships"][0][3] += 1
    with pytest.raises(Refused, match="since it was sealed"):
        verify(data)


@every_ruleset
def test_old_share_codes_open(saved, name):
    for code, was in read(saved / f"{name}-facts.json")["share_codes"].items():
        design = starkeel.design(code)
        assert {
            "name": design.name,
            "parts": sorted([line.part, line.count] for line in design.parts),
        } == was


@every_ruleset
def test_no_saved_field_is_lost_to_a_new_name_and_no_enum_is_renumbered(saved, name):
    classes = reachable(battle_type(starkeel.ruleset(name)))
    known = [{*field_types(each), *(old for _, old in old_names(each))} for each in classes]
    for thing in Game(saved / f"{name}.game").history.latest.attachments["state"]:
        if isinstance(thing, dict):
            lost = min(
                (thing.keys() - names - DROPPED.get(name, set()) for names in known), key=len
            )
            assert not lost, "say what it was `saved_as`, or list it in DROPPED"

    old_enums = read(saved / f"{name}-facts.json")["enums"]
    for hint in (hint for each in classes for hint in layout_of(each).hints.values()):
        while is_sequence(hint):
            hint = item_of(hint)
        if isinstance(hint, type) and issubclass(hint, enum.Enum):
            old = old_enums.get(hint.__name__, {})
            assert all(old.get(key, member) == member for key, member in hint.__members__.items())


def test_an_old_round_keeps_the_dice_of_its_free_text(saved):
    game = Game(saved / "loe.game")
    while game.round:
        game.undo()
    game.lock()
    with pytest.raises(Refused, match="keeps its dice"):
        game.resolve(mix="4128")
    game.resolve(mix="4,127")
    assert game.history.latest["mix"] == "Forum roll 4127"
    game.undo()
    game.give(0, {})
    game.resolve(mix="4127")
    assert game.history.latest["mix"] == "Forum roll 4127"
    assert any("free text" in warning for warning in verify(finished(game)).warnings)


def test_an_old_campaign_opens_whole_and_plays_on(saved):
    facts = read(saved / "campaign-facts.json")
    campaign = starkeel.Campaign(saved / "waiting.campaign")
    world = campaign.world()
    assert (world.year, campaign.given(world)) == (facts["year"], facts["given"])
    for name, empire in world.empires.items():
        assert {currency: empire.balance(currency) for currency in ("EP", "IP")} == facts[
            "balances"
        ][name]
        assert sorted(empire.ships) == facts["ships"][name]
        assert campaign.report(name, year=1)
    campaign.receive([("the code", facts["order_code"])])
    assert set(campaign.given(world)) == {"Oru Concord", "Terran Union"}
    for year in range(world.year, 7):
        starkeel.Campaign(saved / "waiting.campaign").turn(year)
    assert starkeel.Campaign(saved / "waiting.campaign").world().year == 7


def test_a_battle_that_an_old_campaign_handed_out_comes_back(saved):
    game = Game(saved / "handed-out.game")
    game.resolve(until="end")
    assert verify(finished(game)).history.round == game.round > 2
    campaign = starkeel.Campaign(saved / "paused.campaign")
    campaign.take_game(1, game)
    assert campaign.turn(5).year == 6


@pytest.fixture
def straddling(start, upgrade):
    """The export of a game with two rounds under one version, and two under the next."""
    game = start(duel())
    game.edit("Picket", {"hull": 900})
    game.edit("Raider", {"hull": 900})
    game.resolve(rounds=2)
    upgrade("proposed")
    game = Game(game.store.path)
    game.resolve(rounds=2)
    return finished(game)


def test_rounds_after_an_upgrade_are_replayed_and_those_before_are_named(straddling):
    found = verify(straddling)
    assert (found.replayed, found.not_replayed) == (False, [1, 2])
    assert found.warnings[0].startswith("Not replayed: rounds 1 to 2.")
    assert "Verified in part" in starkeel.report(found)
    straddling["log"][-2]["ships"][0][3] += 1
    with pytest.raises(Refused, match="round 4 does not come out"):
        verify(resealed(straddling))


def heal_at_the_handover(log):
    next(thing for thing in log[5]["inherited"]["state"] if "hull" in thing)["hull"] += 1


@pytest.mark.parametrize(
    ("cheat", "fault"),
    [
        (lambda log: log[6].update(version=log[0]["version"]), "round 4 claims a version"),
        (lambda log: log[6].pop("version"), "round 4 claims a version"),
        (lambda log: log[6].update(inherited=log[5]["inherited"]), "round 4 claims a version"),
        (lambda log: log[5].pop("inherited"), "round 3 claims a version"),
        (lambda log: log[0]["setting"].update(version=0), "claims a version"),
        (heal_at_the_handover, "round 3 does not begin where the game had got to"),
    ],
)
def test_versions_that_cannot_be_are_refused(straddling, cheat, fault):
    cheat(straddling["log"])
    with pytest.raises(Refused, match=fault):
        verify(resealed(straddling))


@pytest.mark.parametrize("shift", [-1, 1])
def test_a_forged_version_never_gets_a_clean_answer(start, shift):
    game = start()
    game.resolve(rounds=2)
    data = finished(game)
    for holder in (data["log"][0]["setting"], *data["log"][:3]):
        holder["version"] += shift
    assert any(
        f"Under version {holder['version']} of the rules" in note
        for note in verify(resealed(data)).notes
    )
    data["log"][2]["ships"][0][3] += 1
    found = verify(resealed(data))
    assert not found.replayed and 2 in found.not_replayed
    assert ("If there is no such version, it is forged." in found.warnings[-1]) == (shift > 0)


def test_old_rounds_that_come_out_the_same_count_as_replayed(start, upgrade):
    game = start(duel(apart=200))
    game.resolve(rounds=2)
    upgrade("proposed", alike=True)
    game = Game(game.store.path)
    game.undo()
    game.resolve(rounds=2)
    data = finished(game)
    assert verify(data).replayed

    data["log"][4]["inherited"]["state"][0]["round_limit"] += 1
    found = verify(resealed(data))
    assert not found.replayed and "taken from the export" in found.warnings[0]


def test_a_game_is_not_played_on_under_older_rules(start, upgrade, monkeypatch):
    upgrade("proposed")
    path = start().store.path
    monkeypatch.undo()
    with pytest.raises(Refused, match="upgrade it to play on"):
        Game(path).resolve()
