import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.design import Entry
from starkeel.files.loading import Loader
from starkeel.files.saving import design_data, to_toml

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
    changed = design.but(length=(125,), parts=(cannon._replace(count=3), shield, Entry("Reinforced Hull", {})))
    starkeel.save(changed, path)
    text = path.read_bytes().decode()
    assert starkeel.load(path) == changed
    assert all(comment in text for comment in ("My first ship", "too slow", "the teeth", "two is enough", "Bob"))
    assert text.count(line_end) == text.count("\n") == COMMENTED.count("\n")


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


@given(st.text(max_size=30).map(str.strip).filter(lambda name: "\r" not in name))
def test_any_name_survives_a_file_and_a_code(name):
    design = starkeel.design("proposed:picket").but(name=name)
    assert Loader().pasted(to_toml(design_data(design))) == [design]
    assert starkeel.load(starkeel.share_code(design)) == design
