import csv
import io
import re
from dataclasses import replace

import pytest
from campaign_builders import Realm
from hypothesis import given
from hypothesis import strategies as st

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.reports import contents, documents
from starkeel.core.errors import Unusable
from starkeel.files.spreadsheets.csv_files import write_csv
from starkeel.files.spreadsheets.files import Spreadsheet
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.reading import read_csv
from starkeel.files.spreadsheets.rows import Columns
from starkeel.reports.formats import FORMATS, render

CLEAN = 'name,x,y,star,owner\nSol,0,0,yes,Red\n"Far, far",-1200,3,no,\n'
ODD = ["=1+1", "+SUM(A1)", "-2+3", "@everyone", "'=x", 'a "b", c', "<b>[/code]|`", "星🚀\x1b[31m"]


def read_back(text, columns):
    table = read_csv(text, "", {"things": Columns(columns, ["name"])}, PassedOver())
    return [row.cells for row in table.rows]


def sheets(campaign):
    return [Spreadsheet(table, text) for table, text in campaign.export().items()]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nName;X;Y;Star;Owner;;\nSol;0;0;TRUE;red;;\n;;;;;;\nFar, far;-1 200;3,0;FALSE;;;\n",
        "Map\n\nOWNER\t name \tx\ty\tstar\tNotes\nRed\tSol\t0\t0\t1\thome\n"
        "\tFar, far\t\u22121200\t3.00\t0\t\n",
        ',name,x,y,star,owner,notes,Notes 2\n,Sol, 0, 0,,Red,a,b\n\n,"Far, far","-1,200",3,n\n',
        'name,x,y,star,owner,Remarks\nSol,0,0,yes,Red,home\n"Far, far","(1,200)",\uff13,no\n'
        'Total:,"(1,200)",3\n',
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("name", "System").replace("owner", "Empire"),
        CLEAN.encode("utf-16"),
        'name,x,y,star,owner,notes\nSol,0,0,yes,Red,"two\nlines, ""quoted"""\n'
        '"Far, far" ,-1200,3,no,,a 5" gun',
    ],
)
def test_a_sheet_as_spreadsheets_save_it_reads_as_a_clean_one(tmp_path, text):
    realms = Realm(tmp_path), Realm(tmp_path)
    for realm, each in zip(realms, (CLEAN, text), strict=True):
        realm.campaign.take([Spreadsheet("Book1.csv", each)], "a map")
    assert realms[1].world.systems == realms[0].world.systems
    assert [(each.place, each.star) for each in realms[1].world.systems.values()] == [
        ((0, 0), True),
        ((-1200, 3), False),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no header row"),
        (
            'name,x,y\nA,1,1\n"B,2,2\nC,3,3\n',
            'line 3: a quote (") opens a cell here and is not closed',
        ),
        ('name,x,y,notes\nA,1,1,"last', "line 2: a quote"),
        ('name,x,y,notes\nA,1,1,"one\nB,2,2,\nC,3,3,"two, three"\n', "line 2: a quote"),
        ('name,x,y,notes\nA,1,1,"one\nB,2,2,a gun of 5"\n', "line 2: a quote"),
        pytest.param(
            'name,x,y\n"A,1,1\n' + "B,2,2\n" * 30_000, "line 2: a quote", id="a long open quote"
        ),
        (
            "name,x,y\nA,1,1\nTotal,7,7",
            'line 3: "Total" looks like a row of totals, but its figures do not add up',
        ),
        ("name,x,y\n05-Sep,1,1", "line 2: cell A2 (name) holds what looks like a date (05-Sep)"),
        ("name,x,y\n#NAME?,1,1", "line 2: cell A2 (name) holds a formula's error"),
        (
            "name,x,y,stra\nA,1,1,no",
            'line 1: unknown column of systems "stra". Did you mean "star"?',
        ),
        ("name,x,y,X\nA,1,1,2", "two columns of x"),
        ("name,x,y\nA,1,1\nB,2,2,3", 'line 3: "3" is under no column'),
        ("name;x;y\nA;1,200;1", "line 2: x must be a whole number"),
        ("name,x,y\nA,1.000,1", "line 2: x must be a whole number"),
        ("name,x,y\nA,1,1\na,2,2", "line 3: a has two rows"),
        ("name,x,y\nA,1,", "line 2: y is missing (squares north)"),
        ("name,x,y\nA,1.2E+03,1", "line 2: x must be a whole number"),
        (
            "empire,position,class,at\nVael Clans,n/a,Shade,Sol\nVael Clans,2,Shade,Sol",
            "line 2: position must be",
        ),
        (
            "empire,class,fleet,system\nVael Clans,Shade,Shadow,Sol",
            "a sheet of ships needs a column for name",
        ),
        ("name,x,y\nA,0,0", "Sol and A are both at"),
        (
            "empire,name,hull_lost\nVael Clans,Whisper,1\nVael Clans,Red Tooth,900",
            "line 3: Red Tooth has",
        ),
        ("empire,name,damage\nVael Clans,Whisper,Weapon1", "damage must be pairs"),
        ("empire,name,damage\nVael Clans,Whisper,Weapon1=7", "from 0 to 6"),
        ("empire,name,class\nVael Clans,New,Corsair", "say where it is"),
        (
            "empire,name,system\nVael Clans,Red Tooth,Sol\nVael Clans,Long Knife,Tarn",
            "War Party is in two places",
        ),
        (
            "empire,name,class,fleet,system\nVael Clans,New,Corsair,Shadow,Sol",
            "Shadow is in two places",
        ),
        ("empire,name,design\nVael Clans,Spy,secret.toml", "neither a share code nor an example"),
        ("empire,entry,currency,amount\nVael Clans,1,EP,9", "entry 1 of Vael Clans has changed"),
    ],
)
def test_a_bad_sheet_is_refused_whole_with_its_line(sample, text, fault):
    saved = sample.store.path.read_bytes()
    with pytest.raises(Unusable, match=re.escape(fault)):
        sample.take([Spreadsheet("sheet.csv", text)], "a test")
    assert sample.store.path.read_bytes() == saved


def test_an_export_imports_again_as_it_was(sample, tmp_path):
    sample.edit(
        "empires",
        {"name": "Terran Union", "manufacturing": "5"},
        "so that its ships are of an older make",
    )
    sample.edit(
        "ships",
        {"empire": "Vael Clans", "name": "Whisper", "damage": "Core=1, Weapon1=2"},
        "a mishap",
    )
    for year in range(1, 6):
        sample.turn(year)
    assert sample.take(sheets(sample), "again") == "Nothing has changed."
    fresh = Campaign.create(tmp_path / "fresh.campaign", sample.rules)
    fresh.take(sheets(sample), "a copy")
    assert fresh.export() == sample.export()


def test_a_ledger_sheet_is_not_paid_twice_and_an_edit_always_is(realm):
    text = "empire,currency,amount,reason\nRed,EP,5,Toll\nRed,ep,5,Toll\n"
    for _ in range(2):
        realm.campaign.take([Spreadsheet("tolls.csv", text)], "tolls")
        realm.pay("EP", 100)
    assert realm.balance("EP") == 210


def test_a_missing_column_stays_and_a_blank_cell_goes_back_to_its_default(sample):
    sample.take([Spreadsheet("", "empire,name,damage\nTerran Union,Old Faithful,")], "repairs")
    state = sample.world().empires["Terran Union"].ships["Old Faithful"][1].condition
    assert (state["hull_lost"], state.get("damage")) == (12, None)


def test_a_ship_sent_to_another_fleet_goes_where_that_fleet_is(sample):
    sample.take([Spreadsheet("", "empire,name,fleet\nTerran Union,Harrier,Customs")], "a posting")
    fleets = sample.world().empires["Terran Union"].fleets
    assert [(fleet.place, len(fleet.ships)) for fleet in fleets[:2]] == [((0, 0), 2), ((4, 1), 2)]


def test_odd_names_stay_text(realm, tmp_path):
    for x, name in enumerate(ODD):
        realm.edit("empires", name=name, species=name)
        realm.system(name, -x, owner=name)
        realm.ship(name, "Standard FTL 1", empire=name, at=(-x, 0))
    realm.campaign.give("Red", {"stances": dict.fromkeys(ODD, "hostile")})
    realm.play()
    cells = [
        cell
        for sheet in sheets(realm.campaign)
        for row in csv.reader(io.StringIO(sheet.text))
        for cell in row
    ]
    assert [cell for cell in cells if cell[:1] in tuple("=+-@") and not cell[1:].isdigit()] == []
    assert realm.campaign.take(sheets(realm.campaign), "again") == "Nothing has changed."
    for name in ODD:
        assert realm.campaign.receive([("template", realm.campaign.template(name))]) == [name]
    pages = {
        f: render(documents.report(realm.report(None), pictures=f == "html"), f) for f in FORMATS
    }
    assert "<b>" not in pages["html"]
    assert not [format for format, page in pages.items() if "\x1b" in page]


@pytest.mark.parametrize(
    "name",
    [
        "007",
        "1E5",
        "3/4",
        "1,000",
        "12:30",
        "50%",
        "2024-01-02",
        "March 1",
        "4-Dec",
        "Sept 5",
        "5 Sep 2027",
        "True",
        "#N/A",
        "Total",
        "'7",
    ],
)
def test_a_name_that_a_spreadsheet_would_make_a_number_or_date_is_kept_as_text(name):
    text = write_csv(["name"], [{"name": each} for each in (name, "7", "7th Fleet", "Marauder 1")])
    assert [cell for (cell,) in csv.reader(io.StringIO(text))][1:] == [
        f"'{name}",
        "7",
        "7th Fleet",
        "Marauder 1",
    ]
    assert read_back(text, ["name"])[0] == {"name": name}


@given(st.lists(st.text("a01 ,;\"'=+-@\n\té").map(str.strip).filter(bool), min_size=1, max_size=4))
def test_any_text_comes_back_from_a_sheet(names):
    text = write_csv(["name", "x"], [{"name": name, "x": -1} for name in names])
    assert read_back(text, ["name", "x"]) == [{"name": name, "x": "-1"} for name in names]


def test_a_campaign_begun_from_an_export_goes_on_as_the_first_does(sample, tmp_path):
    orders = {
        "course": ["-9, 3", "Sol"],
        "repair": False,
        "standing_orders": {"retreat_at": 30, "ram": "never"},
    }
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
    assert "the orders sent for year 1" in contents.not_exported(sample)
    assert "house rules" not in contents.not_exported(sample)
    assert "house rules" in contents.not_exported(Realm(tmp_path, recruits=False).campaign)


def test_a_ledger_that_was_sorted_in_a_spreadsheet_keeps_its_order(realm):
    realm.campaign.take(
        [Spreadsheet("", "empire,entry,currency,amount\nRed,2,EP,1\nRed,,EP,2\nRed,1.00,EP,3")],
        "sorted",
    )
    assert [line.amount for line in realm.world.empires["Red"].ledger] == [3, 1, 2]


def test_a_ledger_line_that_may_have_been_paid_must_say_if_it_is_new(realm):
    opening = Spreadsheet("", "empire,currency,amount\nRed,EP,500")
    realm.campaign.take([opening], "Opening balance")
    with pytest.raises(Unusable, match='Red has had 500 EP in year 1, for "Opening balance"'):
        realm.campaign.take([opening], "the whole folder again")
    realm.campaign.take(
        [Spreadsheet("", "empire,currency,amount,reason\nRed,EP,500,Gift")], "a gift"
    )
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


def test_a_sheet_as_excel_saves_it_on_windows_keeps_its_accents(realm, tmp_path):
    (tmp_path / "map.csv").write_bytes("System;X;Y\r\nSeñor’s Étoile;1;2\r\n".encode("cp1252"))
    realm.campaign.take([tmp_path / "map.csv"], "a map")
    assert list(realm.world.systems) == ["Señor’s Étoile"]


def test_the_name_column_may_be_headed_by_what_it_names(realm):
    texts = [
        "Owner,Ship,Class,System\nTeal,First,Scout,Home",
        "Empire,Class,Design\nTeal,Scout,guide:kestrel",
        "System,X,Y\nHome,1,2",
        "Empire\nTeal",
    ]
    realm.campaign.take([Spreadsheet("Book1.csv", text) for text in texts], "setup")
    fleet, ship = realm.world.empires["Teal"].ships["First"]
    assert (fleet.place, ship.kind) == ((1, 2), "Scout")


@pytest.mark.parametrize(
    ("rows", "last"),
    [("Alpha,30,30\nSum,31,31", "Sum"), ("Alpha,1,1\nBeta,2,2\n'Total,3,3", "Total")],
)
def test_a_last_system_is_not_taken_for_totals(realm, rows, last):
    realm.campaign.take([Spreadsheet("map.csv", f"name,x,y\n{rows}")], "a map")
    assert list(realm.world.systems)[-1] == last


def test_whatever_is_passed_over_is_named(realm):
    text = "The map\nof year 1\n\nname,x,y,Notes\nA,1,1,home\nname,x,y,Notes\nB,2,2\nSum,3,3\n"
    assert realm.campaign.take([Spreadsheet("map.csv", text)], "a map") == (
        "Logged the import of 2 rows of systems. "
        'Passed over the column "Notes" of map.csv: your own notes. '
        "Passed over lines 1 to 2 of map.csv: above the header. "
        "Passed over line 6 of map.csv: the header again. "
        "Passed over line 8 of map.csv: a row of totals."
    )


@pytest.mark.parametrize("entries", [("", ""), ("1", "2")])
def test_a_ledger_line_that_is_not_paid_again_is_named(realm, entries):
    first = f"empire,entry,currency,amount,reason\nRed,{entries[0]},EP,5,Toll\n"
    realm.campaign.take([Spreadsheet("tolls.csv", first)], "tolls")
    done = realm.campaign.take(
        [Spreadsheet("tolls.csv", f"{first}Red,{entries[1]},EP,7,Fine")], "tolls"
    )
    assert done == (
        "Logged the import of 1 row of ledger. "
        "Passed over line 2 of tolls.csv: already in the ledger, and not paid again."
    )
    assert realm.balance("EP") == 12


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("Sept 5", "05-Sep"),
        ("Sept 5", "9/5/2027"),
        ("Sept 5", "05.09.2027"),
        ("May 45", "May-45"),
        ("True", "TRUE"),
    ],
)
def test_a_name_that_comes_back_as_a_date_or_flag_is_the_same_system(realm, name, saved):
    realm.system(name, 1)
    realm.campaign.take([Spreadsheet("map.csv", f"name,x\n{saved},4")], "it drifts")
    assert {each.name: each.place[0] for each in realm.world.systems.values()} == {name: 4}


def test_a_number_that_may_have_lost_its_zeros_is_asked_about(realm):
    realm.system("007", 1)
    with pytest.raises(Unusable, match='may have made of "007"'):
        realm.campaign.take([Spreadsheet("map.csv", "name,x,y\n7,4,4")], "a map")
    realm.campaign.take([Spreadsheet("map.csv", "name,x,y\n'7,4,4")], "a map")
    assert list(realm.world.systems) == ["007", "7"]
