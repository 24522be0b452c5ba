"""A fleet's sheet, in every face, and fleets whose designs give trouble."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from web.pages.test_shipyard import EXAMPLES, PICKET, put, saved, words

import starkeel
from starkeel.core import limits
from starkeel.files.loading import Loader
from starkeel.files.toml.source import Source
from starkeel.reports.formats import FORMATS
from starkeel.reports.ships.fleets import fleet_code, sheets_data
from starkeel.web.app import create_app
from starkeel.web.handling.guard import ServerAddress

FLEETS = [item.reference for item in EXAMPLES if item.kind == "fleet"]
GUARD = (
    'ruleset = "proposed"\nname = "Guard"\nships = [\n'
    '  { design = "picket.toml", count = 3 },  # van\n  "b.toml",\n]\n'
)


def ships(fleet):
    return [
        (berth.name, berth.design.name, berth.design.parts, berth.placement)
        for berth in fleet.berths
    ]


@pytest.fixture
def guard(workspace):
    put(workspace, "picket.toml", PICKET)
    put(workspace, "b.toml", PICKET.replace("Picket", "Long").replace("120", "150"))
    put(workspace, "guard.toml", GUARD)
    return workspace / "guard.toml"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("example", FLEETS)
def test_a_posted_fleet_pastes_back_as_that_fleet(example, format):
    fleet = starkeel.load(example)
    (pasted,) = Loader().pasted(starkeel.sheet(example, format=format))
    assert (pasted.name, pasted.alliance, pasted.price) == (fleet.name, fleet.alliance, fleet.price)
    assert ships(pasted) == ships(fleet)


NAMES = st.sampled_from(
    ["", "Picket", "Picket 2", "picket", "[/code]", "<b>&", "```", "艦隊", "=1+1", '"Q"']
)
LINES = st.fixed_dictionaries(
    {
        "design": st.sampled_from(["proposed:picket", "proposed:dart"]),
        "name": NAMES,
        "count": st.integers(1, 12),
    }
)


@given(NAMES, st.lists(LINES, min_size=1, max_size=4), st.sampled_from(FORMATS))
def test_any_fleet_pastes_back_with_its_names(name, lines, format):
    fleet = Loader().read(Source("", "", {"ruleset": "proposed", "name": name, "ships": lines}))
    (pasted,) = Loader().pasted(starkeel.sheet(fleet, format=format))
    assert pasted.name == fleet.name
    assert ships(pasted) == ships(fleet)


def test_the_page_has_the_name_counts_and_total_and_its_post_opens_as_the_fleet(
    referee, guest, guard
):
    page = referee.submit(referee.get("/edit?file=guard.toml"), "sheet")
    # A point for each 5 m, and 20 for each of two cannons.
    assert "Guard Design Ships Points Picket 3 192 Long 1 70 In all 4 262" in words(page)
    posting = referee.get(page.url.copy_add_param("format", "bbcode"))
    post = html.unescape(re.search(r'aria-label="Post 1"[^>]*>([^<]+)', posting.text)[1])
    link = re.search(r'aria-label="Link"[^>]*>([^<]+)', page.text)[1]
    for opened in (guest.post("/open", data={"post": post}), guest.get(link)):
        assert "<h1>Guard</h1>" in opened.text
        assert "262 points" in words(opened)


def test_the_data_has_the_name_counts_and_total(guard):
    entries = sheets_data([starkeel.load(guard)])
    assert [(entry["name"], entry["count"]) for entry in entries] == [("Picket", 3), ("Long", 1)]
    fleet = entries[0]["fleet"]
    assert (fleet["name"], fleet["ships"], fleet["price"]) == ("Guard", 4, 262)
    assert starkeel.load(fleet["code"]).name == "Guard"


def test_standing_orders_leave_no_trace_on_the_sheet(workspace, guard):
    plain = starkeel.sheet(guard)
    put(workspace, "b.toml", saved(workspace, "b.toml") + "orders = { retreat_at = 20 }\n")
    split = '"picket.toml", { design = "picket.toml", count = 2, orders = { retreat_at = 37 } }'
    put(workspace, "guard.toml", GUARD.replace('{ design = "picket.toml", count = 3 }', split))
    assert starkeel.sheet(guard) == plain


def test_a_fleet_too_large_for_a_code_says_so(guard, monkeypatch):
    fleet = starkeel.load(guard)
    monkeypatch.setattr(limits, "FILE_BYTES", 200)
    assert fleet_code(fleet) is None
    assert "too large for one share code" in starkeel.sheet(fleet)


def test_the_edit_link_says_whether_it_opens_a_copy(referee, guard):
    (code,) = referee.submit(referee.get("/edit?file=picket.toml"), "sheet").url.params.get_list(
        "side"
    )
    assert "Edit a copy" not in words(
        referee.get("/sheet", params={"side": code, "file": "picket.toml"})
    )
    for other in ("", "b.toml", "gone.toml"):
        assert "Edit a copy" in words(referee.get("/sheet", params={"side": code, "file": other}))


def test_a_link_that_leads_only_to_this_computer_says_so(guest, visitor, workspace):
    assert "only on this computer" in words(guest.get("/sheet?side=proposed:picket"))
    public = visitor(create_app(workspace, ServerAddress(public="https://ships.example")))
    assert "only on this computer" not in words(public.get("/sheet?side=proposed:picket"))


def test_a_fleet_whose_designs_differ_in_house_rules_is_mended_in_its_form(
    referee, workspace, guard
):
    put(
        workspace,
        "table.toml",
        'ruleset = "proposed"\n[parts."Medium Energy Cannon"]\npoints = 30\n',
    )
    put(workspace, "b.toml", 'house_rules = "table.toml"\n' + saved(workspace, "b.toml"))
    page = referee.get("/edit?file=guard.toml")
    assert "Picket and Long are under different house rules" in words(page)
    assert "342 points" in words(referee.submit(page, "save", {"text:house_rules": "table.toml"}))
    assert starkeel.load(guard).price == 342
    assert "# van" in saved(workspace, "guard.toml")


def test_a_fleet_whose_design_has_gone_is_mended_in_its_form(referee, workspace, guard):
    (workspace / "b.toml").unlink()
    page = referee.submit(referee.get("/edit?file=guard.toml"), "Remove b.toml")
    referee.submit(page, "save")
    assert starkeel.load(guard).price == 192
