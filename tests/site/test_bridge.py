import asyncio
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.text.document import Paragraph
from starkeel.referee.game import Game
from starkeel.reports.formats import fragment
from starkeel.site.addresses import with_prefix
from starkeel.site.bridge import Bridge
from starkeel.site.cookies import CookieJar
from starkeel.site.league import LeagueFiles
from starkeel.web.workspace.folder import Workspace

FORM = {"content-type": "application/x-www-form-urlencoded"}


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.setenv("STARKEEL_INLINE", "1")
    bridge = Bridge(tmp_path, "https://example.org/league/")

    def ask(address, **form):
        method = "POST" if form else "GET"
        return asyncio.run(bridge.answer(method, address, FORM, urlencode(form).encode()))

    return ask


@pytest.mark.parametrize("address", ["/", "/edit?start=proposed:picket", "/table", "/nowhere"])
def test_no_address_on_a_page_leads_out_of_the_sites_folder(ask, address):
    found = re.findall(r'="(/[^"]*)"', ask(address).body.decode())
    assert found
    assert all(each.startswith("/league/") for each in found)


def test_a_redirect_stays_in_the_folder_and_a_link_for_others_has_its_data_after_a_hash(ask):
    answer = ask("/open", post="Name: Wasp\nLength: 70m\n2x Medium Energy Cannon")
    assert answer.headers["location"].startswith("/league/app/edit?start=SK1")
    assert b"https://example.org/league/#/edit?start=" in ask("/sheet?side=proposed:picket").body


@given(st.lists(st.sampled_from([' href="/x"', ' src="/', "<a", ">", "<", '"', "words"])))
def test_a_users_text_is_never_taken_for_an_address(pieces):
    html = fragment([Paragraph("".join(pieces))])
    assert with_prefix(f'{html}<a href="/x">', "/in") == f'{html}<a href="/in/x">'


def test_a_cookie_goes_only_to_its_own_pages_and_outlasts_the_jar(tmp_path):
    CookieJar(tmp_path).keep(["seat=a1; Path=/play/1; HttpOnly", "seat=b2; Path=/play/12"])
    jar = CookieJar(tmp_path)
    assert jar.sent_to("/play/1") == jar.sent_to("/play/1/odds") == ["seat=a1"]
    assert jar.sent_to("/play") == []


def test_a_leagues_file_is_updated_and_a_visitors_change_to_it_is_kept(write, tmp_path):
    workspace = Workspace(tmp_path / "workspace")
    given_file = workspace.root / "league/house.toml"

    def visit(published):
        write("site/house.toml", published)
        LeagueFiles(tmp_path / "site").give_to(workspace)
        return {path.name: path.read_text() for path in given_file.parent.iterdir()}

    assert visit("first") == {"house.toml": "first"}
    assert visit("second") == {"house.toml": "second"}
    given_file.write_text("mine")
    assert visit("second") == {"house.toml": "mine"}
    assert visit("third") == {"house.toml": "third", "house-mine.toml": "mine"}


def test_a_crew_with_no_server_share_one_screen(ask, tmp_path):
    path = tmp_path / "a.game"
    key = Game.create(path, ["starships:freighter", "starships:fighter"]).crew.seat("Dex").key
    table = "/table/seats?file=a.game"
    ask(table, do=f"real-dice {key}")
    assert b"the players share this screen" in ask(table).body
    ask(table, do="begin turns", position=Game(path).crew.position)
    station = ask(f"/table/seat?{urlencode({'file': 'a.game', 'seat': key})}")
    assert b"Dex is to roll" in station.body
