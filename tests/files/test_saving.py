import os
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.fields import Text
from starkeel.core.ships.design import PartLine
from starkeel.core.ships.sampling import random_refit
from starkeel.files.loading import Loader
from starkeel.files.saving import design_data, fleet_data
from starkeel.files.starter import starter
from starkeel.files.toml.writing import to_toml

COMMENTED = """# My first ship
Ruleset = "proposed"
length = 120   # any longer is too slow
parts = [
  # the teeth
  { part = "medium energy cannon", count = 2 },  # two is enough
  { part = "Light Energy Cannon" },
  { part = "Kinetic Shielding Projector" },  # against Bob
]
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_changes_only_what_changed(line_end, write):
    path = write("a.toml", COMMENTED.replace("\n", line_end))
    design = starkeel.design(path)
    cannon, _, shield = design["parts"]
    changed = design.but(
        length=(125,), parts=(cannon._replace(count=3), shield, PartLine("Reinforced Hull", {}))
    )
    starkeel.save(changed, path)
    text = path.read_bytes().decode()
    assert starkeel.load(path) == changed
    assert all(
        comment in text
        for comment in ("My first ship", "too slow", "the teeth", "two is enough", "Bob")
    )
    assert text.count(line_end) == text.count("\n") == COMMENTED.count("\n")


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_comments_stay_in_their_places_through_any_refits(name, tmp_path):
    design = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
    random = Random(1)
    path = tmp_path / "a.toml"
    text = starter(design).replace("parts = [", "parts = [  # mine")
    path.write_text(text, "utf-8")
    for _ in range(8):
        design = random_refit(design, random)
        starkeel.save(design, path)
        saved = path.read_text("utf-8")
        assert starkeel.load(path) == design
        assert "parts = [  # mine" in saved
        assert re.findall("#.*", saved) == re.findall("#.*", text)


def test_the_comments_of_a_line_that_goes_are_kept_at_the_foot(write):
    path = write("a.toml", COMMENTED)
    design = starkeel.design(path)
    starkeel.save(design.but(parts=design["parts"][:2]), path)
    shield = '  { part = "Kinetic Shielding Projector" },  # against Bob\n'
    assert path.read_text("utf-8") == COMMENTED.replace(shield, "") + "# against Bob\n"


@pytest.mark.parametrize("post", ["My #1 ship:\n```toml\n{}```\nWell?", "[code]{}[/code]"])
def test_saving_changes_a_file_in_a_code_block_and_not_the_post_around_it(post, write):
    path = write("a.toml", post.format(COMMENTED))
    starkeel.save(starkeel.design(path).but(length=(125,)), path)
    assert path.read_text("utf-8") == post.format(COMMENTED.replace("120", "125"))


@pytest.mark.parametrize("orders", [{}, {"target": "largest"}, {"range": 5}])
def test_dotted_keys_can_be_taken_out(orders, write):
    path = write("a.toml", COMMENTED + "orders.range = 15\norders.retreat_at = 50\n")
    changed = starkeel.design(design_data(starkeel.design(path)) | {"orders": orders})
    starkeel.save(changed, path)
    assert starkeel.load(path) == changed
    assert path.read_text("utf-8").startswith(COMMENTED)


def test_a_starter_offers_the_choices_of_every_part_and_the_keys_of_lists():
    comments = " ".join(starter(starkeel.design("guide:kestrel")).replace("#", "").split())
    assert all(fact in comments for fact in ('"laser"', '"armor"', "(1, 2, 3, 4,", "times: "))


def test_saving_an_unchanged_design_changes_no_byte(write):
    path = write("a.toml", COMMENTED)
    starkeel.save(starkeel.design(path), path)
    assert path.read_text("utf-8") == COMMENTED


def test_a_failed_save_leaves_the_old_file_and_no_litter(write, monkeypatch, tmp_path):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = write("a.toml", COMMENTED)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(starkeel.Unusable, match="No space left"):
        starkeel.save(starkeel.design("proposed:raider"), path)
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == (COMMENTED, [path])


def test_a_saved_fleet_fights_the_same_battles(tmp_path):
    starkeel.save(starkeel.load("proposed:home-guard"), tmp_path / "f.toml")
    sides = tmp_path / "f.toml", "proposed:home-guard"
    saved, original = (starkeel.fight(side, "proposed:strike-force", seed=1) for side in sides)
    assert saved.lines == original.lines


FLEET = """# the second line
ruleset = "proposed"
name = "Reserve"  # for now
ships = [{ design = "a.toml", count = 2 }]  # and more soon
"""


def test_a_fleet_saved_over_its_file_keeps_its_comments_and_the_files_that_it_names(write):
    write("a.toml", COMMENTED)
    path = write("f.toml", FLEET)
    fleet = starkeel.load(path)
    starkeel.save(fleet, path)
    assert path.read_text("utf-8") == FLEET
    starkeel.save(replace(fleet, name="Van"), path)
    assert path.read_text("utf-8") == FLEET.replace("Reserve", "Van")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("side", ["proposed:home-guard", "loe:escort"])
def test_a_file_that_must_be_written_anew_keeps_its_comments(side, line_end, write):
    write("a.toml", COMMENTED)
    path = write("f.toml", FLEET.replace("\n", line_end))
    starkeel.save(starkeel.load(side), path)
    assert path.read_text("utf-8").startswith("# the second line\n# for now\n# and more soon\n")
    assert starkeel.sheet(path) == starkeel.sheet(side)


def test_the_largest_fleet_of_like_ships_is_saved_as_one_line(tmp_path):
    fleet = starkeel.Fleet.of(starkeel.design("starships:freighter"), 2_000)
    starkeel.save(fleet, tmp_path / "f.toml")
    assert starkeel.load(tmp_path / "f.toml") == fleet
    assert (tmp_path / "f.toml").read_text("utf-8").count("design =") == 1


def test_a_fleet_too_large_to_read_back_is_not_saved(tmp_path):
    wordy = starkeel.design("proposed:picket").but(notes="x" * 20_000)
    berths = [starkeel.Fleet.of(wordy.but(name=f"{n}th")).berths[0] for n in range(51)]
    with pytest.raises(starkeel.Unusable, match="too many bytes"):
        starkeel.save(starkeel.Fleet("Wordy", berths), tmp_path / "f.toml")
    assert not list(tmp_path.iterdir())


@given(
    st.lists(
        st.sampled_from(["A", "A 1", "A 2", "a 3", "A 1 1", "B 7", "7"]), min_size=1, max_size=6
    )
)
def test_a_saved_fleets_ships_keep_their_names(names):
    ships = [{"design": "proposed:dart", "name": name} for name in names]
    fleet = starkeel.load({"ruleset": "proposed", "ships": ships})
    assert Loader().pasted(to_toml(fleet_data(fleet))) == [fleet]


@given(st.text(max_size=30).map(Text("name").read).filter(lambda name: "\r" not in name))
def test_any_name_survives_a_file_and_a_code(name):
    design = starkeel.design("proposed:picket").but(name=name)
    assert Loader().pasted(to_toml(design_data(design))) == [design]
    assert starkeel.load(starkeel.share_code(design)) == design
