import csv
import io
import re
from dataclasses import replace

import pytest
from campaign_builders import Realm
from hypothesis import given
from hypothesis import strategies as st

from starkeel.campaign import digests, reports
from starkeel.campaign.chronicle import Campaign
from starkeel.campaign.spreadsheets import Layout, read_sheet, write_sheet
from starkeel.campaign.tables import Sheet
from starkeel.core.errors import Unusable
from starkeel.reports.formats import FORMATS, render

CLEAN = 'name,x,y,star,owner\nSol,0,0,yes,Red\n"Far, far",-1200,3,no,\n'
ODD = ["=1+1", "+SUM(A1)", "-2+3", "@everyone", "'=x", 'a "b", c', "<b>[/code]|`", "星🚀\x1b[31m"]


def sheets(campaign):
    return [Sheet(table, text) for table, text in campaign.export().items()]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nName;X;Y;Star;Owner;;\nSol;0;0;TRUE;red;;\n;;;;;;\nFar, far;-1 200;3,0;FALSE;;;\n",
        "Map\n\nOWNER\t name \tx\ty\tstar\tNotes\nRed\tSol\t0\t0\t1\thome\n\tFar, far\t\u22121200\t3.00\t0\t\n",
        ',name,x,y,star,owner,notes,Notes 2\n,Sol, 0, 0,,Red,a,b\n\n,"Far, far","-1,200",3,n\n',
        'name,x,y,star,owner,Remarks\nSol,0,0,yes,Red,home\n"Far, far","(1,200)",\uff13,no\nTotal:,"(1,200)",3\n',
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_sheet_as_spreadsheets_save_it_reads_as_a_clean_one(tmp_path, text):
    realms = Realm(tmp_path), Realm(tmp_path)
    for realm, each in zip(realms, (CLEAN, text), strict=True):
        realm.campaign.take([Sheet("Book1.csv", each)], "a map")
    assert realms[1].world.systems == realms[0].world.systems
    assert [(each.place, each.star) for each in realms[1].world.systems.values()] == [
        ((0, 0), True),
        ((-1200, 3), False),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no header row"),
        ("name,x,y,stra\nA,1,1,no", 'line 1: unknown column of systems "stra". Did you mean "star"?'),
        ("name,x,y,X\nA,1,1,2", "two columns of x"),
        ("name,x,y\nA,1,1\nB,2,2,3", 'line 3: "3" is under no column'),
        ("name;x;y\nA;1,200;1", "line 2: x must be a whole number"),
        ("name,x,y\nA,1.000,1", "line 2: x must be a whole number"),
        ("name,x,y\nA,1,1\na,2,2", "line 3: a has two rows"),
        ("name,x,y\nA,1,", "line 2: y is missing (squares north)"),
        ("name,x,y\nA,1.2E+03,1", "line 2: x must be a whole number"),
        ("empire,position,class,at\nVael Clans,n/a,Shade,Sol\nVael Clans,2,Shade,Sol", "line 2: position must be"),
        ("empire,class,fleet,system\nVael Clans,Shade,Shadow,Sol", "a sheet of ships needs a column for name"),
        ("name,x,y\nA,0,0", "Sol and A are both at"),
        ("empire,name,hull_lost\nVael Clans,Whisper,1\nVael Clans,Red Tooth,900", "line 3: Red Tooth has"),
        ("empire,name,damage\nVael Clans,Whisper,Weapon1", "damage must be pairs"),
        ("empire,name,damage\nVael Clans,Whisper,Weapon1=7", "from 0 to 6"),
        ("empire,name,class\nVael Clans,New,Corsair", "say where it is"),
        ("empire,name,system\nVael Clans,Red Tooth,Sol\nVael Clans,Long Knife,Tarn", "War Party is in two places"),
        ("empire,name,class,fleet,system\nVael Clans,New,Corsair,Shadow,Sol", "Shadow is in two places"),
        ("empire,name,design\nVael Clans,Spy,secret.toml", "neither a share code nor an example"),
        ("empire,entry,currency,amount\nVael Clans,1,EP,9", "entry 1 of Vael Clans has changed"),
    ],
)
def test_a_bad_sheet_is_refused_whole_with_its_line(sample, text, fault):
    saved = sample.store.path.read_bytes()
    with pytest.raises(Unusable, match=re.escape(fault)):
        sample.take([Sheet("sheet.csv", text)], "a test")
    assert sample.store.path.read_bytes() == saved


def test_an_export_imports_again_as_it_was(sample, tmp_path):
    sample.edit("empires", {"name": "Terran Union", "manufacturing": "5"}, "so that its ships are of an older make")
    sample.edit("ships", {"empire": "Vael Clans", "name": "Whisper", "damage": "Core=1, Weapon1=2"}, "a mishap")
    for year in range(1, 6):
        sample.turn(year)
    assert sample.take(sheets(sample), "again") == "Nothing has changed."
    fresh = Campaign.create(tmp_path / "fresh.campaign", sample.rules)
    fresh.take(sheets(sample), "a copy")
    assert fresh.export() == sample.export()


def test_a_ledger_sheet_is_not_paid_twice_and_an_edit_always_is(realm):
    text = "empire,currency,amount,reason\nRed,EP,5,Toll\nRed,ep,5,Toll\n"
    for _ in range(2):
        realm.campaign.take([Sheet("tolls.csv", text)], "tolls")
        realm.pay("EP", 100)
    assert realm.balance("EP") == 210


def test_a_missing_column_stays_and_a_blank_cell_goes_back_to_its_default(sample):
    sample.take([Sheet("", "empire,name,damage\nTerran Union,Old Faithful,")], "repairs")
    state = sample.world().empires["Terran Union"].ships["Old Faithful"][1].condition
    assert (state["hull_lost"], state.get("damage")) == (12, None)


def test_a_ship_sent_to_another_fleet_goes_where_that_fleet_is(sample):
    sample.take([Sheet("", "empire,name,fleet\nTerran Union,Harrier,Customs")], "a posting")
    fleets = sample.world().empires["Terran Union"].fleets
    assert [(fleet.place, len(fleet.ships)) for fleet in fleets[:2]] == [((0, 0), 2), ((4, 1), 2)]


def test_odd_names_stay_text(realm, tmp_path):
    for x, name in enumerate(ODD):
        realm.edit("empires", name=name, species=name)
        realm.system(name, -x, owner=name)
        realm.ship(name, "Standard FTL 1", empire=name, at=(-x, 0))
    realm.campaign.give("Red", {"stances": dict.fromkeys(ODD, "hostile")})
    realm.play()
    cells = [cell for sheet in sheets(realm.campaign) for row in csv.reader(io.StringIO(sheet.text)) for cell in row]
    assert [cell for cell in cells if cell[:1] in tuple("=+-@") and not cell[1:].isdigit()] == []
    assert realm.campaign.take(sheets(realm.campaign), "again") == "Nothing has changed."
    for name in ODD:
        assert realm.campaign.receive([("template", realm.campaign.template(name))]) == [name]
    pages = {f: render(reports.report(realm.report(None), pictures=f == "html"), f) for f in FORMATS}
    assert "<b>" not in pages["html"]
    assert not [format for format, page in pages.items() if "\x1b" in page]


@pytest.mark.parametrize("name", ["007", "1E5", "3/4", "1,000", "12:30", "50%", "2024-01-02", "March 1", "4-Dec"])
def test_a_name_that_a_spreadsheet_would_make_a_number_or_date_is_kept_as_text(name):
    text = write_sheet(["name"], [{"name": each} for each in (name, "7", "7th Fleet", "Marauder 1")])
    assert [cell for (cell,) in csv.reader(io.StringIO(text))][1:] == [f"'{name}", "7", "7th Fleet", "Marauder 1"]
    assert read_sheet(text, "", {"things": Layout(["name"], ["name"])})[1][0].cells == {"name": name}


@given(st.lists(st.text("a01 ,;\"'=+-@\n\té").map(str.strip).filter(bool), min_size=1, max_size=4))
def test_any_text_comes_back_from_a_sheet(names):
    text = write_sheet(["name", "x"], [{"name": name, "x": -1} for name in names])
    _, rows = read_sheet(text, "", {"things": Layout(["name", "x"], ["name"])})
    assert [row.cells for row in rows] == [{"name": name, "x": "-1"} for name in names]


def test_a_campaign_begun_from_an_export_goes_on_as_the_first_does(sample, tmp_path):
    orders = {"course": ["-9, 3", "Sol"], "repair": False, "standing_orders": {"retreat_at": 30, "ram": "never"}}
    build = [{"class": "Warden", "at": "Sol", "count": 11, "name": "Wall"}]
    sample.turn(1)
    sample.give("Terran Union", {"fleets": {"Home Fleet": orders}, "build": build})
    sample.turn(2)
    (folder := tmp_path / "sheets").mkdir()
    for table, text in sample.export().items():
        (folder / f"{table}.csv").write_bytes(text.encode())
    copy = Campaign.create(tmp_path / "copy.campaign", sample.rules, [folder])
    assert copy.world(0).year == 3
    assert len(copy.world().empires["Terran Union"].queue) > 9
    for campaign in sample, copy:
        campaign.turn(3)
    assert copy.export() == sample.export()
    assert [replace(fleet, ships=[]) for fleet in copy.world().fleets] == [
        replace(fleet, ships=[]) for fleet in sample.world().fleets
    ]


def test_an_export_says_what_it_leaves_out(sample, tmp_path):
    assert "the orders sent for year 1" in digests.not_exported(sample)
    assert "house rules" not in digests.not_exported(sample)
    assert "house rules" in digests.not_exported(Realm(tmp_path, recruits=False).campaign)


def test_a_ledger_that_was_sorted_in_a_spreadsheet_keeps_its_order(realm):
    realm.campaign.take([Sheet("", "empire,entry,currency,amount\nRed,2,EP,1\nRed,,EP,2\nRed,1.00,EP,3")], "sorted")
    assert [line.amount for line in realm.world.empires["Red"].ledger] == [3, 1, 2]


def test_a_ledger_line_that_may_have_been_paid_must_say_if_it_is_new(realm):
    opening = Sheet("", "empire,currency,amount\nRed,EP,500")
    realm.campaign.take([opening], "Opening balance")
    with pytest.raises(Unusable, match='Red has had 500 EP in year 1, for "Opening balance"'):
        realm.campaign.take([opening], "the whole folder again")
    realm.campaign.take([Sheet("", "empire,currency,amount,reason\nRed,EP,500,Gift")], "a gift")
    assert realm.balance("EP") == 1000


def test_the_referee_can_change_a_build_queue(realm):
    realm.system("Home", 0)
    realm.ship("A")
    for position, name in enumerate(("First", "Second"), 1):
        realm.edit("queue", empire="Red", position=position, at="home", ship=name, **{"class": "a"})
    with pytest.raises(Unusable, match="the next position in the queue of Red is 3"):
        realm.edit("queue", empire="Red", position=4)
    realm.campaign.edit("queue", {"empire": "Red", "position": "1"}, "a strike", remove=True)
    assert realm.world.empires["Red"].queue == [("A", "Home", "Second")]
