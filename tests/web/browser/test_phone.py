"""Every page, on a phone: nothing runs off the screen, and nothing speaks of keys or commands.

Pages are found by following links, so a new one is checked as soon as another leads to it.
"""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import Error, expect

from starkeel.referee.game import Game
from starkeel.rulesets import ruleset, ruleset_names, with_campaigns
from starkeel.web.offline.battle_page import player_page
from starkeel.web.workspace.library import examples

PHONE = {"width": 375, "height": 700}
PATIENCE = 600  # seconds for a job
VIEWS = ("view", "table", "task", "explain", "public")  # each value of these is a page of its own
RAW_KEY = r"\b[a-z]+(?:_[a-z0-9]+)+\b|\b[a-z]+\.\d+\.[a-z]+\b"
COMMAND = r"(?<![\w|-])--[a-z][\w-]+|\bstarkeel [a-z]+"

# Opens whatever is closed, and gives the page's words, its links and what is too wide for it.
LOOK = """() => {
  for (const each of document.querySelectorAll("details:not([data-folded])")) each.open = true;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isShown = (each) => each.checkVisibility() && each.getBoundingClientRect().width > 1;
  const scrolls = (each) =>
    getComputedStyle(each).overflowX === "auto" && each.scrollWidth > each.clientWidth + 1;
  const isOff = (each) =>
    each.getBoundingClientRect().right > document.documentElement.clientWidth + 1;
  const shown = all("body *:not(textarea, option, svg *)").filter(isShown);
  const isInStrip = (each) => each.closest(".chips, .map-bar"); // of buttons, made to be swiped
  const wide = shown.filter((each) => !isInStrip(each) && (isOff(each) || scrolls(each)));
  const words = [
    document.body.innerText,
    ...all("option").map((each) => each.label),
    ...all("[placeholder]").map((each) => each.placeholder),
    ...all(".posting textarea").map((each) => each.value),
  ];
  return {
    wide: wide.slice(0, 1).map((each) => each.outerHTML.slice(0, 150)),
    words: words.join("\\n"),
    links: all("a[href]:not([download])").map((each) => each.href),
  };
}"""


class Phone:
    """A browser that notes the `faults` of each page that it is shown."""

    def __init__(self, page, address, workspace):
        self.page = page
        self.address = address
        self.workspace = workspace
        self.seen = set()
        self.faults = []

    def look(self):
        found = self.page.evaluate(LOOK)
        words = found["words"].replace(str(self.workspace), "")
        words = re.sub(r"https?://\S+", "", words)
        raw = sorted(set(re.findall(f"{RAW_KEY}|{COMMAND}", words)))
        if found["wide"] or raw:
            self.faults.append(
                f"{self.page.url.removeprefix(self.address)[:90]}: {found['wide']} {raw}"
            )
        return found["links"]

    def browse(self, *links, system):
        """Look at these pages, and at one of each kind that they lead to in this rule system."""
        waiting = [self.address + link for link in links]
        self.seen |= set(map(kind_of_page, waiting))
        while waiting:
            try:
                response = self.page.goto(waiting.pop(0))
            except Error as error:
                assert "Download is starting" in error.message
                continue
            assert response.status < 500, self.page.url
            for link in self.look():
                link = link.partition("#")[0]
                if (
                    link.startswith(self.address)
                    and is_wanted(link, system)
                    and kind_of_page(link) not in self.seen
                ):
                    self.seen.add(kind_of_page(link))
                    waiting.append(link)


def kind_of_page(link):
    parts = urlsplit(link)
    query = dict(parse_qsl(parts.query))
    views = {key: query[key] for key in VIEWS if key in query}
    return parts.path, str(views), "format" in query, "empire" in query, "preview" in query


def is_wanted(link, system):
    """Posts differ only in their markup, so one format stands for all."""
    parts = urlsplit(link)
    query = dict(parse_qsl(parts.query))
    named = {*parts.path.split("/"), *(value.partition(":")[0] for value in query.values())}
    return (
        not (named & set(ruleset_names()) - {system}) and query.get("format", "bbcode") == "bbcode"
    )


@pytest.fixture
def phone(browser, address, workspace):
    context = browser.new_context(base_url=address, viewport=PHONE)
    context.set_default_timeout(90_000)
    yield Phone(context.new_page(), address, workspace)
    context.close()


@pytest.fixture
def referees_phone(phone, app, address):
    phone.page.goto(f"/enter#{app.state.site.token}")
    phone.page.wait_for_url(f"{address}/")
    return phone


def fleets(name):
    return [item.reference for item in examples(ruleset(name)) if item.kind == "fleet"]


def start_battle(referee, workspace, name, title):
    first, second = fleets(name)[:2]
    chosen = {"text:title": title, "text:sides/0": first, "text:sides/1": second}
    referee.submit(referee.get(f"/table?system={name}"), "start", chosen)
    return Game(workspace / f"{title}.game")


@pytest.mark.parametrize("name", ruleset_names())
def test_a_visitors_pages(phone, name):
    sides = [item.reference for item in examples(ruleset(name)) if item.kind in ("design", "fleet")]
    sheets = [f"/sheet?side={side}&format=bbcode" for side in sides]
    others = [f"/sheet?side={sides[0]}&{view}=true" for view in ("explain", "public")]
    together = "/sheet?" + "&".join(f"side={side}" for side in sides[:6])
    editors = [f"/edit?start={side}" for side in (sides[0], *fleets(name))]
    refusals = ["/prove", "/play/nobody", "/enter", "/edit?start=SK1:AAAA."]
    phone.browse(
        "/", f"/rules?system={name}", *sheets, *others, together, *editors, *refusals, system=name
    )
    assert phone.faults == []


@pytest.mark.parametrize("name", ruleset_names())
def test_a_referees_pages(referees_phone, referee, workspace, name):
    long_name = {"text:name": "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"}
    referee.submit(referee.get(f"/edit?start={name}:{ruleset(name).demo[0]}"), "save", long_name)
    start_battle(referee, workspace, name, "begun").resolve(rounds=2)
    ended = start_battle(referee, workspace, name, "ended")
    ended.resolve(rounds=3)
    if not ended.over:
        ended.end()
    tabs = [f"/{tab}?system={name}" for tab in ("prove", "lab", "table")]
    referees_phone.browse(
        "/", *tabs, "/table/game?file=begun.game", "/table/game?file=ended.game", system=name
    )
    assert referees_phone.faults == []


@pytest.mark.parametrize("name", ruleset_names())
def test_a_players_pages(phone, app, referee, workspace, name):
    game = start_battle(referee, workspace, name, "begun")
    game.resolve(rounds=2)
    seat = app.state.site.links.all()[0]
    phone.page.goto(f"{seat.url}#{seat.token}")
    expect(phone.page.locator("#report")).to_be_visible()
    phone.seen |= {kind_of_page("/"), kind_of_page("/rules")}
    phone.browse(seat.url, system=name)
    phone.page.goto("about:blank")
    phone.page.set_content(player_page(game, 0))
    phone.look()
    assert phone.faults == []


@pytest.mark.parametrize("name", ruleset_names())
def test_the_results_of_jobs(referees_phone, app, referee, name):
    for tab, do, changes in (
        ("prove", "simulate", {"text:seed": "1", "text:battles": "100"}),
        ("prove", "odds", {}),
        ("prove", "fight", {"text:seed": "1"}),
        ("lab", "optimize", {"text:more_options/seed": "1", "text:seconds": "1"}),
        ("lab", "balance", {"text:more_options/seed": "1", "text:seconds": "2"}),
    ):
        page = referee.submit(referee.get(f"/{tab}?system={name}"), do, changes)
        assert app.state.site.jobs.known[page.url.path.rpartition("/")[2]].ended.wait(PATIENCE)
        referees_phone.page.goto(f"{page.url.path}?format=bbcode&round=1")
        referees_phone.look()
    assert referees_phone.faults == []


@pytest.mark.parametrize("name", [system.id for system in with_campaigns()])
def test_a_campaigns_pages(referees_phone, referee, name):
    year = referee.submit(referee.get(f"/campaign?system={name}"), "start").url
    referees_phone.page.goto(f"{year.path}?{year.query.decode()}")
    with referees_phone.page.expect_navigation():
        referees_phone.page.get_by_role("button", name="Play the year").click()
    referees_phone.seen |= {kind_of_page(tab.url) for tab in referee.app.state.site.tabs}
    referees_phone.browse(f"{year.path}?{year.query.decode()}", system=name)
    assert referees_phone.faults == []


def test_a_laser_is_found_and_fitted_as_a_laser(phone):
    page = phone.page
    page.goto("/edit/guide/design")
    page.get_by_label("Search the catalogue").fill("Lasers")
    expect(page.locator(".offer:visible").first).to_contain_text("attack 2d12")
    expect(page.get_by_role("button", name="Add Hangar")).to_be_hidden()
    page.get_by_role("button", name="Standard Weapon: laser").click()
    expect(
        page.get_by_role("group", name="Standard Weapon", exact=True).get_by_label("Type")
    ).to_have_value("laser")
