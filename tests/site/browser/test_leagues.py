"""A league's own site. Each build is a process of its own, since a loaded folder stays loaded."""

from pathlib import Path

from playwright.sync_api import expect
from web.browsing import press
from web.on_site import PATIENCE, assert_same_figures, hosted

HOUSE = 'ruleset = "proposed"\n[parts."Medium Energy Cannon"]\n'
SCENARIO = """ruleset = "proposed"
name = "Rim Raid"
house_rules = "house.toml"
[[sides]]
name = "Wardens"
ships = ["proposed:picket"]
[[sides]]
name = "Reavers"
ships = ["proposed:raider"]
"""
FOLDERS = "--ruleset-folder", "skiffs", "--ruleset-folder", "void-dogs"


def test_its_rule_systems_are_compiled_and_fight_as_on_the_command_line(
    new_visitor, run_apart, tmp_path
):
    run_apart("ruleset", "new", "skiffs")
    run_apart("ruleset", "new", "void-dogs", "--no-code")
    built = run_apart("site", "www", *FOLDERS)
    assert built.status == 0, built.err
    assert {"skiffs", "no-code"} <= {file.stem for file in tmp_path.glob("www/battles/*.wasm")}

    with hosted(tmp_path / "www") as host:
        page = new_visitor(host).open()
        for name in ("skiffs", "void-dogs"):
            page.goto(f"/prove?system={name}")
            page.get_by_label("Battles", exact=True).fill("2000")
            page.get_by_label("Seed").fill("7")
            press(page, "Simulate")
            result = page.locator("#result")
            expect(result).to_contain_text("2,000 battles", timeout=PATIENCE)
            assert "plain Python" not in result.inner_text()

            duel = f"{name}:cutter", f"{name}:brawler", "--battles", 2000, "--seed", 7
            report = run_apart("simulate", *duel, "--plain", *FOLDERS).out
            assert_same_figures(result, report)


def test_rules_that_would_end_otherwise_in_a_browser_are_refused(run_apart):
    run_apart("ruleset", "new", "skiffs")
    rules = Path("skiffs/combat.py")
    slip = "target.hull -= damage + ~(damage > 0) + 2"  # ~True is -2, but False once compiled
    rules.write_text(rules.read_text("utf-8").replace("target.hull -= damage", slip))
    built = run_apart("site", "www", "--ruleset-folder", "skiffs")
    assert built.status == 2
    assert "would give other results on the site" in built.err
    assert not Path("www").exists()


def test_its_house_rules_and_scenario_are_given_out_and_brought_up_to_date(
    new_visitor, run, write, tmp_path
):
    def build(price):
        write("house.toml", f"{HOUSE}points = {price}")
        write("raid.toml", SCENARIO)
        options = "--house-rules", "house.toml", "--scenario", "raid.toml"
        assert run("site", "www", *options).status == 0

    build(price=100)
    with hosted(tmp_path / "www") as host:
        page = new_visitor(host).open()
        page.locator("#scenarios").get_by_role("link", name="Rim Raid").click()
        expect(page.get_by_role("button", name="Play as Wardens")).to_be_visible()
        page.goto("/edit?start=proposed:picket")
        page.get_by_label("House rules").select_option("league/house.toml")
        press(page, "Save")
        expect(page.locator("#saving")).to_have_text("Saved in picket.toml")
        price = int(page.locator(".price").inner_text())

        build(price=101)
        page.reload()
        with page.tab.expect_navigation():
            page.tab.get_by_role("button", name="Update").click()
        page.wait_until_started()
        expect(page.locator(".price")).to_have_text(str(price + 2))  # it has two of them
