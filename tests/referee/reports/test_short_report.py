import dataclasses
import re

import pytest
from referee.exports import finished
from referee.games import SAVED, every_ruleset, examples, three_sides

import starkeel
from starkeel.core.battle.recap import usual_recap
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Scripted, Seeded
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup
from starkeel.referee.exports import verify
from starkeel.referee.game import Game
from starkeel.reports.formats import posts, render
from starkeel.reports.ships.sheets import sheet
from starkeel.reports.story.rounds import rounds_of


def widest_code_line(text):
    blocks = re.findall(r"```\n(.*?)\n```", text, re.DOTALL)
    return max(map(len, "\n".join(blocks).splitlines()), default=0)


def duel_of(name):
    demo = starkeel.ruleset(name).demo
    return Matchup([Fleet.of(starkeel.design(f"{name}:{each}")) for each in demo], as_listed=True)


def two_fleets(name):
    fleets = [each for each in examples(name) if isinstance(each, Fleet)]
    return fleets[:2] if len(fleets) > 1 else three_sides(name)[:2]


@every_ruleset
def test_each_round_of_two_example_fleets_is_one_narrow_post(start, name):
    game = start(two_fleets(name))
    while not game.over and game.round < 14:
        game.resolve()
        (post,) = posts(game.report().document(), "discord")
        assert widest_code_line(post) <= 42
        assert " moves to " not in post and not re.search(r"\[\d*d\d", post)
        assert game.log.entries[-1].seal in post


@every_ruleset
def test_sheets_are_narrow(name):
    for example in examples(name):
        assert widest_code_line(starkeel.sheet(example, format="discord")) <= 42
    fight = starkeel.fight(*two_fleets(name), seed=1, tactics="usual")
    for (_, berth), ship in zip(fight.matchup.berths, fight.battle.ships, strict=False):
        document = sheet(berth.design, ship=ship, explain=True)
        assert widest_code_line(render(document, "discord")) <= 42


@pytest.mark.parametrize("name", ["loe", "sphere", "proposed"])
def test_the_volleys_add_up_to_the_hull_that_survivors_lost(name):
    fight = starkeel.fight(*two_fleets(name), seed=3, tactics="usual")
    volleys = [volley for seen in rounds_of(fight) for volley in seen.volleys]
    assert volleys
    for ship in fight.battle.ships:
        if ship.hull > 0 and not ship.auxiliary:
            taken = sum(volley.damage for volley in volleys if volley.target.tag == ship.tag)
            assert taken * ship.GRAIN == ship.full_hull - ship.hull


@every_ruleset
def test_the_story_names_no_ship_or_weapon_that_the_rolls_do_not(start, name):
    game = start(three_sides(name))
    game.resolve(rounds=8)
    for side in (None, 0, 1, 2):
        for line in game.report(side, whole=True).lines:
            deed = line.deed
            if deed and deed.kind == "attack":
                assert all(ship.name in line.text for ship in (deed.ship, deed.target) if ship)
                assert deed.facts["weapon"] in f"{line.text} fighter"


def test_a_game_of_the_release_is_told_in_its_own_words_without_its_moves(tmp_path):
    path = tmp_path / "old.game"
    path.write_bytes((SAVED / "version-1-sphere.game").read_bytes())
    report = Game(path).report(whole=True)
    story = render(report.story(), width=500)
    assert " moves to " not in story and "to range" in story
    assert all(line.text in story for line in report.lines if line.kind == "Hit")


def test_a_game_of_the_release_with_a_blind_public_report_sees_again_and_verifies(tmp_path):
    path = tmp_path / "old.game"
    path.write_bytes((SAVED / "version-1-unseen-end.game").read_bytes())
    game = Game(path)
    assert not game.report().ships_seen
    game.resolve()
    assert len(game.report().ships_seen) == 2
    assert verify(finished(game)).history.round == game.round


def test_rules_with_only_narrate_get_volleys_where_the_hull_is_seen():
    matchup = duel_of("guide")
    plain = dataclasses.replace(matchup.ruleset, recap=usual_recap)
    narrator = Narrator(plain, matchup.muster(), Seeded(1), viewers=[0])
    narrator.begin()
    narrator.play_round()
    own = narrator.battle.ships[0]
    kinds = {
        (f"fires on {own.name}" in line.text, line.deed.kind)
        for line in narrator.lines[0]
        if line.kind == "Fired"
    }
    assert kinds == {(True, "attack"), (False, "note")}


def test_separate_rolls_are_shown_apart():
    matchup = duel_of("loe")
    rules = dataclasses.replace(
        matchup.ruleset, narrate=lambda event, scene: f"Rolled{scene.dice}.", recap=usual_recap
    )
    narrator = Narrator(rules, matchup.muster(), Scripted([3, 5, 2]), viewers=[0])
    narrator.table.roll(2, 6)
    narrator.table.roll(1, 6)
    narrator.table.tell(object())
    (line,) = narrator.lines[0]
    assert line.text == "Rolled [2d6: 3 5, d6: 2]."
    assert line.deed.facts == {"text": "Rolled."}
