"""From the starter to a balance report, on a phone."""

from playwright.sync_api import expect
from web.browsing import PHONE, press, settled


def test_an_author_goes_from_the_starter_to_a_balance_report(page, workspace):
    def box(path):
        return page.locator(f"[id='at-{path}']")

    page.set_viewport_size(PHONE)
    page.goto("/workshop")
    page.get_by_label("Start from My Starship Game").click()
    expect(page.locator("#duels")).to_contain_text("wins")
    box("title").fill("Void Dogs")

    # A new part is open, and its mistake is shown at its box.
    press(page, "Add part")
    box("parts/4/name").fill("Ram")
    box("parts/4").get_by_text("As a weapon").click()
    box("parts/4/damage").fill("lots")
    expect(box("parts/4/damage-fault")).to_contain_text("2d6")

    # 2d6 reach 7 in 21 ways of 36, and armor takes 1 off the damage.
    box("parts/4/damage").fill("13")
    expect(page.locator(".glance")).to_contain_text("Ram: 58.3%, mean 7.00")

    # Pasting can be undone, and unsaved work survives a reload.
    page.get_by_text("Paste parts from a spreadsheet").click()
    page.locator("#pasted-parts").fill("Name\tCost\tShields\nVeil\t3\t2")
    press(page, "Add these parts")
    expect(box("parts/5")).to_contain_text("Veil")
    press(page, "Undo")
    expect(box("parts/5")).to_have_count(0)
    settled(page)
    page.reload()
    expect(box("parts/4")).to_contain_text("Ram")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    press(page, "Save and get a balance report")
    expect(page.locator("h1")).to_contain_text("Void Dogs")
    page.wait_for_url("**/jobs/*")
    page.go_back()
    expect(page.locator("#saving")).to_have_text("Saved in void-dogs.toml")
    assert [file.name for file in workspace.iterdir()] == ["void-dogs.toml"]
