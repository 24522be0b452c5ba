"""Closed tabs, crashes, two tabs, a full store and a new version of the site, in Chromium."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect
from web.browsing import press
from web.on_site import downloaded, hosted

import starkeel

PICKET = "/edit?start=proposed:picket"


def save_as(page, name):
    page.goto(PICKET)
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Save")
    expect(page.locator("#saving")).to_have_text(f"Saved in {name.lower()}.toml")


def listed(page):
    page.goto("/files")
    return page.locator("section.card li").all_inner_texts()


def in_worker(page, script):
    (worker,) = [each for each in page.tab.workers if each.url.endswith("app-worker.js")]
    worker.evaluate(script)


def test_work_outlasts_its_tab_and_the_site_then_needs_no_network(visitor, host):
    page = visitor.open()
    save_as(page, "Kept")
    page.close()
    host.is_down = True
    page = visitor.open("/edit?file=kept.toml")
    expect(page.locator("h1")).to_have_text("Kept")
    page.goto("/rules?system=sphere")
    expect(page.get_by_role("heading", level=1).first).to_be_visible()
    save_as(page, "Offline")
    assert listed(page) == ["kept.toml", "offline.toml"]


def test_two_tabs_share_the_workspace_and_neither_writes_over_the_other(visitor):
    one = visitor.open()
    other = visitor.open()
    save_as(one, "First")
    save_as(other, "Second")
    other.goto("/edit?file=first.toml")
    for page, length in ((one, "130"), (other, "140")):
        page.get_by_label("Length").fill(length)
        press(page, "Save")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(other.locator("#refusal")).to_contain_text("has changed since you opened it")
    other.reload()
    press(other, "Save a copy")
    expect(other.locator("#saving")).to_have_text("Saved in first-2.toml")
    assert listed(one) == ["first-2.toml", "first.toml", "second.toml"]
    one.goto("/edit?file=first.toml")
    expect(one.get_by_label("Length")).to_have_value("130")


def test_a_crash_in_the_middle_of_a_save_leaves_the_files_as_they_were(visitor):
    page = visitor.open()
    save_as(page, "Ship")
    # The file has been handed to the store, and the worker hangs before the rest is.
    in_worker(
        page,
        """const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (value, key) {
          if (key === "index") { console.log("hanging"); for (;;); }
          return put.call(this, value, key);
        }; null""",
    )
    page.get_by_label("Length").fill("150")
    with page.expect_console_message(lambda message: message.text == "hanging"):
        press(page, "Save")
    expect(page.locator("#saving")).to_have_text("Not saved")
    page.close()

    page = visitor.open("/edit?file=ship.toml")
    expect(page.get_by_label("Length")).to_have_value("120")
    page.goto("/")
    page.locator("#drafts").get_by_role("link", name="Ship").click()
    expect(page.get_by_label("Length")).to_have_value("150")


def test_a_full_store_is_reported_and_the_same_press_works_once_there_is_room(visitor, host):
    page = visitor.open(PICKET)
    tools = visitor.new_cdp_session(page.tab)
    origin = f"http://127.0.0.1:{host.server_port}"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.get_by_label("Length").fill("150")
    press(page, "Save")
    expect(page.locator("#trouble")).to_contain_text("no room left")
    expect(page.locator("#saving")).to_have_text("Not saved")

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    page.keyboard.press("Control+s")
    expect(page.locator("#saving")).to_have_text("Saved in picket.toml")
    page.close()
    expect(visitor.open("/edit?file=picket.toml").get_by_label("Length")).to_have_value("150")


def test_what_a_refusing_store_did_not_take_is_never_listed(visitor):
    page = visitor.open()
    save_as(page, "Ship")
    in_worker(page, "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }; null")
    page.goto("/table")
    expect(page.tab.locator("#bar")).to_contain_text("nothing can be saved")
    press(page, "Start the battle")
    expect(page.locator("#trouble")).to_contain_text("This was not saved")
    page.goto("/backup")
    file = {"name": "other.toml", "mimeType": "text/plain", "buffer": b"length = 1"}
    page.get_by_label("A backup, or one").set_input_files(file)
    page.get_by_role("button", name="Restore").click(no_wait_after=True)
    expect(page.tab.locator("#bar")).to_contain_text("This was not saved")
    assert listed(page) == ["ship.toml"]
    page.goto("/backup")
    backup = downloaded(page, page.get_by_role("link", name="Back up everything"))
    assert "ship.toml" in zipfile.ZipFile(backup).namelist()


def test_a_new_version_is_offered_and_keeps_the_work(new_visitor, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    with hosted(folder) as host:
        visitor = new_visitor(host)
        page = visitor.open()
        save_as(page, "Ship")
        page.get_by_label("Length").fill("150")
        starkeel.build_site(folder, title="Second Edition")
        host.asked.clear()

        page.reload()
        with page.tab.expect_navigation():
            page.tab.get_by_role("button", name="Update").click()
        page.wait_until_started()
        expect(page.tab.locator("#frame")).to_have_attribute("title", "Second Edition")
        expect(page.get_by_label("Length")).to_have_value("150")
        assert listed(page) == ["ship.toml"]
        assert not [path for path in host.asked if "pyodide" in path]
        assert len(page.evaluate("caches.keys()")) == 1


def test_a_referee_is_reminded_and_a_backup_moves_to_the_command_line_and_back(
    new_visitor, host, run, tmp_path
):
    page = new_visitor(host).open()
    save_as(page, "Ship")
    page.goto("/table")
    expect(page.locator("#reminder")).to_have_count(0)
    press(page, "Start the battle")
    backup = downloaded(page, page.get_by_role("link", name="Back up now"))
    page.goto("/")
    expect(page.locator("#reminder")).to_have_count(0)

    assert run("restore", backup, "league").status == 0
    assert run("check", "league/ship.toml").status == 0
    starkeel.Game(tmp_path / "league/battle.game").resolve()
    assert run("backup", "league", "later.zip").status == 0

    page = new_visitor(host).open("/backup")
    page.get_by_label("A backup, or one").set_input_files(tmp_path / "later.zip")
    press(page, "Restore")
    expect(page.locator("#restored")).to_contain_text("Restored")
    page.goto("/table/game?file=battle.game")
    expect(page.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()


@pytest.mark.parametrize("fault", ["missing", "of another version"])
def test_half_an_upload_does_not_replace_a_version_that_works(new_visitor, site, tmp_path, fault):
    folder = shutil.copytree(site, tmp_path / "site")
    with hosted(folder) as host:
        page = new_visitor(host).open()
        starkeel.build_site(folder, title="Second Edition")
        if fault == "missing":
            (folder / "manifest.json").unlink()
        else:
            shutil.copy(site / "manifest.json", folder)
        state = page.tab.evaluate(
            """async () => {
              const registration = await navigator.serviceWorker.ready;
              const found = new Promise((resolve) => { registration.onupdatefound = resolve; });
              registration.update();
              await found;
              const worker = registration.installing;
              await new Promise((resolve) => { worker.onstatechange = resolve; });
              return worker.state;
            }"""
        )
        assert state == "redundant"
        page.reload()
        expect(page.tab.locator("#frame")).to_have_attribute("title", "Starkeel")
