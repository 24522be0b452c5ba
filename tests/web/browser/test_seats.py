"""Four phones aboard one ship, and a referee."""

from playwright.sync_api import expect
from web.browsing import FINGER

from starkeel.referee.game import Game
from starkeel.storage.secret import Secret

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
NAMES = ["Mara", "Dex", "Oru", "Vale"]


def tap(page, text):
    FINGER.press(page.locator("#station button", has_text=text).first)


def test_a_crew_order_together_and_then_play_live(open_page, app, address, workspace):
    sides = ["starships:freighter", "starships:fighter"]
    Game.create(workspace / "a.game", sides, secret=Secret("ab" * 32))
    referee = open_page(f"/enter#{app.state.site.token}", viewport={"width": 1200, "height": 800})
    referee.wait_for_url(f"{address}/")
    referee.goto("/table/seats?file=a.game")
    for number, name in enumerate(NAMES, 1):
        FINGER.press(referee.get_by_label(f"Give a seat to {name} of"))
        expect(referee.locator(".code")).to_have_count(number)

    # Three come by their links, and one types a code.
    phones = {}
    for name in NAMES[:3]:
        phones[name] = open_page(referee.get_by_label(f"The link of {name}").input_value(), **PHONE)
    phones["Vale"] = open_page("/seat", **PHONE)
    phones["Vale"].fill("#token", referee.locator(".code").last.inner_text().lower())
    phones["Vale"].click("text=Come aboard")
    mara, dex, oru, vale = phones.values()

    # All choose before any sends.
    for phone, action in ((mara, "Evade"), (dex, "Attack"), (oru, "Angle"), (vale, "Aid")):
        tap(phone, action)
        expect(phone.locator(".chosen")).to_contain_text(action)
    mara.get_by_label("Evasion").select_option("severe")
    expect(mara.locator(".chosen")).to_contain_text("DC 15")
    for phone in phones.values():
        tap(phone, "Send")
        expect(phone.locator("#sent")).to_have_text("Sent")
    expect(dex.locator("#crew .badge.good")).to_have_count(4)
    expect(dex.locator("#mates")).to_contain_text("severe evasion")
    assert list(Game(workspace / "a.game").orders(0)["Long Odds"]) == NAMES
    assert vale.evaluate("document.documentElement.scrollWidth") == 375

    # Dex rolls his own dice in a live round.
    dex.click("text=Roll my own")
    expect(referee.locator("#seats")).to_contain_text("Real dice: on")
    referee.click("text=Play it live")
    expect(mara.locator(".standby")).to_contain_text("Dex of Long Odds is to roll")
    dex.locator("[data-face='20']").click()

    # A modifier that arrives meanwhile leaves his die in its box.
    referee.click("text=Add a situational modifier")
    referee.fill("#amount", "+2")
    referee.click("text=Add the modifier")
    expect(dex.locator("#modifiers")).to_contain_text("+2 on the next check")
    expect(dex.locator("#faces")).to_have_value("20")
    tap(dex, "Send the roll")
    expect(mara.locator("#happenings")).to_contain_text("Dex 20")

    while (game := Game(workspace / "a.game")).round == 0:
        pause = game.crew.report().pause
        phone = phones[pause.seat.name]
        here = phone.locator(f"[data-turn^='{game.crew.position} ']")
        expect(here).to_have_count(1)
        tap(phone, "Roll for me" if pause.roll else "Do it")
        expect(here).to_have_count(0)
    for phone in phones.values():
        expect(phone.locator("header .badge")).to_have_text("Round 2")
        expect(phone.locator("#trouble")).to_be_hidden()
