import io
import sqlite3
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.files import backups

SHIP = b'ruleset = "proposed"\r\nname = "Ship"  # ours\r\nlength = 120\r\n'


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_workspace_comes_back_byte_for_byte(run, write, tmp_path):
    for name in ("ship.toml", "fleets/船 & co.toml", ".deleted/1/old.toml", ".starkeel-links.json"):
        write(f"league/{name}", SHIP)
    starkeel.Game.create(tmp_path / "league/war.game", ["loe:resolute", "loe:corsair"]).resolve()
    assert "5 files" in run("backup", "league", "all.zip").out
    assert "Restored 5 files" in run("restore", "all.zip", "elsewhere").out
    assert contents(tmp_path / "elsewhere") == contents(tmp_path / "league")


def test_a_second_restore_changes_nothing_and_a_backup_is_not_written_over(run, write, tmp_path):
    write("league/ship.toml", SHIP)
    run("backup", "league", "all.zip")
    assert run("backup", "league", "all.zip").status == 2
    assert run("restore", "all.zip", "league", "--json").json["unchanged"] == ["ship.toml"]
    assert contents(tmp_path / "league") == {"ship.toml": SHIP}


def test_another_version_is_kept_but_revoked_links_do_not_come_back(write, tmp_path):
    write("ship.toml", b"newer")
    write("ship-before-restore.toml", b"earlier still")
    write(".starkeel-links.json", b"[]")
    result = starkeel.restore(zipped({"ship.toml": SHIP, ".starkeel-links.json": "[1]"}), tmp_path)
    assert contents(tmp_path) == {
        "ship.toml": SHIP,
        "ship-before-restore.toml": b"earlier still",
        "ship-before-restore-2.toml": b"newer",
        ".starkeel-links.json": b"[]",
    }
    assert "ship.toml is kept as ship-before-restore-2.toml" in starkeel.report(result)


def test_only_the_work_is_backed_up_and_a_link_is_named(write, tmp_path):
    write("league/ship.toml", SHIP)
    write("league/.git/config", "private")
    (tmp_path / "league/outside.toml").symlink_to(write("secret.toml", "private"))
    starkeel.backup(tmp_path / "league", tmp_path / "league/monday.zip")
    assert starkeel.backup(tmp_path / "league").data() == {
        "files": ["ship.toml"],
        "left_out": ["outside.toml"],
    }


def test_a_game_is_backed_up_without_a_change_that_is_under_way(tmp_path):
    path = tmp_path / "war.game"
    starkeel.Game.create(path, ["loe:resolute", "loe:corsair"])
    before = path.read_bytes()
    writer = sqlite3.connect(path)
    writer.execute("DELETE FROM log")
    made = starkeel.backup(tmp_path)
    writer.close()
    assert backups.read_zip(made.content, "").files == {"war.game": before}


@pytest.mark.parametrize("folder", ["", "starkeel-2027-01-04/", "starkeel-2027-01-04\\"])
def test_a_backup_that_was_unzipped_and_zipped_again_restores(tmp_path, folder):
    names = [f"{folder}{backups.LABEL}", f"{folder}ship.toml", f"{folder}.DS_Store"]
    starkeel.restore(zipped(dict.fromkeys([*names, "__MACOSX/ship.toml"], SHIP)), tmp_path)
    assert contents(tmp_path) == {"ship.toml": SHIP}


def test_one_file_can_be_added_by_itself(run, write, tmp_path):
    write("Ship.TOML", SHIP)
    assert run("restore", "Ship.TOML", "league").status == 0
    assert contents(tmp_path / "league") == {"Ship.TOML": SHIP}


@pytest.mark.parametrize("name", ["../up.toml", "a/../../up.toml", "C:up.toml", "x" * 300])
def test_nothing_is_written_outside_the_workspace(tmp_path, name):
    result = starkeel.restore(zipped({name: SHIP, "ship.toml": SHIP}), tmp_path / "league")
    assert contents(tmp_path) == {"league/ship.toml": SHIP}
    assert result.data()["left_out"] == [name]


@pytest.mark.parametrize("obstacle", ["link", "file"])
def test_nothing_is_restored_if_something_is_in_the_way(write, tmp_path, obstacle):
    (tmp_path / "league").mkdir()
    if obstacle == "link":
        (tmp_path / "league/fleets").symlink_to(tmp_path)
    else:
        write("league/fleets", "")
    with pytest.raises(Unusable, match="in the way"):
        starkeel.restore(zipped({"a.toml": SHIP, "fleets/b.toml": SHIP}), tmp_path / "league")
    assert not list(tmp_path.glob("*.toml")) + list(tmp_path.glob("league/*.toml"))


def test_the_limits_hold_at_their_edges(monkeypatch, tmp_path):
    monkeypatch.setattr(backups, "MOST_FILES", 2)
    monkeypatch.setattr(limits, "BACKUP_BYTES", 10)
    starkeel.restore(backups.zip_of({"a.toml": b"12345", "b.toml": b"12345"}), tmp_path)
    assert starkeel.backup(tmp_path).files == ["a.toml", "b.toml"]
    with pytest.raises(Unusable, match="bytes in a backup"):
        starkeel.restore(backups.zip_of({"a.toml": b"12345678901"}), tmp_path)
    with pytest.raises(Unusable, match="files in a backup"):
        starkeel.restore(zipped({"a.toml": "", "b.toml": "", "c.toml": ""}), tmp_path)


@pytest.mark.parametrize("raw", [b"", b"a post", zipped({"holiday.jpg": "x"})])
def test_what_is_no_backup_is_refused(tmp_path, raw):
    with pytest.raises(Unusable, match="not a Starkeel backup"):
        starkeel.restore(raw, tmp_path)


GOOD = backups.zip_of({"ship.toml": SHIP, "fleets/one.toml": SHIP * 3})


@given(st.dictionaries(st.integers(0, len(GOOD) - 1), st.integers(0, 255), max_size=4))
def test_a_damaged_backup_is_refused_or_gives_only_true_contents(damage):
    raw = bytes(damage.get(place, byte) for place, byte in enumerate(GOOD))
    try:
        files = backups.read_zip(raw, "it").files
    except Unusable:
        assert damage
    else:
        assert set(files.values()) <= {SHIP, SHIP * 3}
