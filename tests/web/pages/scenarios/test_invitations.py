"""Players bring their own fleets."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from scenario_builders import chase, loaded, ships, side

import starkeel
from starkeel.files.scenarios import scenario_code
from starkeel.referee.game import Game
from starkeel.web.pages.scenarios import joining

OPEN = chase(
    sides=[side("Red"), side("Blue", ships("proposed:raider", 2))],
    budget=200,
    house_rules={"parts": {"Relativistic Drive": {"banned": True}}},
)


def fleet(design, count=1, name="Secret Squadron"):
    line = f'{{ design = "{design}", count = {count} }}'
    return f'ruleset = "proposed"\nname = "{name}"\nships = [{line}]'


class Player:
    def __init__(self, browser, link):
        self.browser = browser
        self.link = link
        self.url, token = link.split("#")
        self.entered = browser.post(f"{self.url}/enter", data={"token": token})

    def send(self, text="", do="send", **more):
        return self.browser.post(self.url, data={"fleet": text, "do": do}, **more)

    def look(self):
        return self.browser.get(self.url)


def links_on(page):
    return re.findall(r">http://[^/]+(/join/[^<]+)</textarea>", page.text)


@pytest.fixture
def invite(referee, visitor):
    """The host's page, and a player in a browser of their own for each side."""

    def invite(data=OPEN, **changes):
        form = referee.get("/scenario/host", params={"open": scenario_code(loaded(data))})
        page = referee.submit(form, "invite", changes)
        return page, *(Player(visitor(), link) for link in links_on(page))

    return invite


@pytest.fixture
def games(workspace):
    return lambda: [Game(path) for path in workspace.rglob("*.game")]


def test_the_game_starts_when_all_are_in(invite, referee, games):
    host, red, blue = invite()
    assert "Your fleet is in" in red.send(fleet("proposed:picket")).text
    assert "2 × Picket" in red.send(fleet("proposed:picket", 2)).text
    assert "1 of 2 are in" in referee.get("/").text
    assert games() == []

    assert blue.send(do="ready-made").url.path.startswith("/play/")
    (game,) = games()
    names = [ship.name for ship in game.battle().ships]
    assert names == ["Picket 1", "Picket 2", "Raider 1", "Raider 2"]
    assert "Go to the battle" in referee.get(str(host.url)).text

    path, token = re.search(r'href="(/play/\w+)#([^"]+)"', red.look().text).groups()
    assert "Picket 1" in red.browser.post(f"{path}/enter", data={"token": token}).text


def test_a_fleet_comes_as_a_file_a_code_or_several_codes(invite):
    _, red, _ = invite()
    upload = {"upload": ("mine.toml", fleet("proposed:dart", 3).encode("utf-16"))}
    assert "3 × Dart" in red.send(files=upload).text
    codes = [
        starkeel.share_code(starkeel.design(f"proposed:{name}")) for name in ("dart", "lancer")
    ]
    assert "Ships: Dart. " in red.send(codes[0]).text
    assert "Ships: Dart, Lancer. " in red.send("\n".join(codes)).text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (fleet("proposed:picket", 3), "costs 222, and its budget is 200"),
        (fleet("proposed:picket", 3) + "\nbudget = 999", "its budget is 200"),
        (fleet("proposed:cruiser"), "Relativistic Drive is banned"),
        (fleet("proposed:cruiser") + "\nhouse_rules = {}", "Relativistic Drive is banned"),
        (fleet("proposed:dart", 126), "many ships in a fleet"),
        (fleet("loe:wasp"), "for the loe rules"),
        (fleet("secret.toml"), "nly a file can name another"),
        ("", "aste your fleet"),
    ],
)
def test_a_fleet_that_may_not_take_the_side_is_refused_and_stays_in_the_box(invite, text, words):
    _, red, _ = invite()
    page = red.send(text).text
    assert words in page
    assert text in html.unescape(page)
    assert "Your fleet is in" not in red.look().text


def test_checking_sends_nothing(invite):
    _, red, _ = invite()
    assert "may take this side" in red.send(fleet("proposed:picket"), "check").text
    assert "Your fleet is in" not in red.look().text


def test_what_others_see_does_not_depend_on_a_fleet(invite, referee):
    host, red, blue = invite(**{"text:no_referee": "yes"})
    seen = []
    for text in (fleet("proposed:picket"), fleet("proposed:dart", 5, "Other")):
        red.send(text)
        hosts = re.sub(r'name="ticket" value="\w+"', "", referee.get(str(host.url)).text)
        seen.append((blue.look().text, blue.send("nonsense").text, hosts))
    assert seen[0] == seen[1]


def test_a_link_opens_only_its_own_side(invite, visitor):
    _, red, blue = invite()
    assert visitor().get(red.url).status_code == 403
    assert Player(visitor(), f"{red.url}#{blue.link.split('#')[1]}").entered.status_code == 403
    assert blue.browser.post(red.url, data={"do": "ready-made"}).status_code == 403


def test_with_no_referee_the_host_cannot_follow_a_friend_in(invite, referee, visitor, app):
    host, red, blue = invite(**{"text:no_referee": "yes"})
    early = Player(referee, red.link)
    (own_link,) = links_on(red.send(fleet("proposed:picket")))
    assert early.look().status_code == 403
    assert Player(referee, red.link).entered.status_code == 403
    assert "Your fleet is in" in Player(visitor(), own_link).look().text

    Player(referee, blue.link).send(do="ready-made")
    links = app.state.site.links.all()
    assert [(link.invitation, link.is_hosts) for link in links] == [("", False), ("", True)]
    assert "/hosting?" in referee.get(str(host.url)).text


def test_last_fleets_that_come_twice_and_at_once_make_one_game(invite, games):
    _, red, blue = invite()
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda player: player.send(fleet("proposed:dart")), [red, blue] * 2))
    assert [page.status_code for page in pages] == [200] * 4
    assert len(games()) == 1
    assert "the fleet that you sent before" in red.send(fleet("proposed:picket")).text


def test_a_start_that_was_cut_short_is_finished_by_the_next_look(invite, games, monkeypatch):
    _, red, blue = invite()
    red.send(fleet("proposed:dart"))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(joining, "start_game", lambda *_, **options: 1 / 0)
        blue.send(do="ready-made")
    assert games() == []
    red.look()
    assert len(games()) == 1


def test_a_new_link_shuts_out_the_old_and_forgets_its_fleet(invite, referee, visitor):
    host, red, _ = invite()
    red.send(fleet("proposed:dart"))
    page = referee.post(str(host.url), data={"renew": red.link.split("#")[1]})
    assert red.look().status_code == 403
    assert "Dart" not in Player(visitor(), links_on(page)[0]).look().text


def test_a_revoked_link_to_the_battle_is_not_given_out_again(invite, app, games):
    _, red, blue = invite()
    red.send(fleet("proposed:dart"))
    blue.send(do="ready-made")
    app.state.site.links.renew(games()[0].store.path.name, games()[0], 0)
    assert "/play/" not in red.look().text


def test_the_computer_may_take_a_side(invite, games):
    _, red = invite(**{"text:computer/Blue": "yes"})
    red.send(fleet("proposed:dart"))
    assert games()[0].setup.computer.sides == [1]


def test_calling_it_off(invite, referee):
    host, red, _ = invite()
    referee.post(str(host.url), data={"do": "cancel"})
    assert red.look().status_code == 403
