import datetime
import io
import json
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.campaign.campaign import Campaign
from starkeel.core.errors import Unusable
from starkeel.files.spreadsheets.files import Spreadsheet
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.reading import read_workbook
from starkeel.files.spreadsheets.rows import Columns
from starkeel.files.spreadsheets.workbooks import write_workbook

ODD = [
    "=1+1",
    "+A1",
    "@all",
    "Sept 5",
    "True",
    "007",
    "1E5",
    "#N/A",
    "'=x",
    "_x0041_",
    "星🚀\x1b[31m",
    "Total",
]
MAP = ["name", "x", "y"]
FIFTH = datetime.datetime(2027, 9, 5)
THINGS = Columns(["name", "x"], ["name"], figures=["x"])


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_first_sheet(raw, change):
    """The workbook, with a change to that sheet's XML that openpyxl would not write."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(raw)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name)
            )
    return file.getvalue()


def take(campaign, book):
    return campaign.take(
        [Spreadsheet("book.xlsx", book if isinstance(book, bytes) else saved(book))], "a test"
    )


def places(realm):
    return {name: system.place for name, system in realm.world.systems.items()}


def test_a_campaign_comes_back_from_its_workbook_with_the_sheets_in_any_order(sample, tmp_path):
    sample.turn(1)
    book = openpyxl.load_workbook(io.BytesIO(sample.export_workbook()))
    assert book.sheetnames == [
        "empires",
        "systems",
        "classes",
        "ships",
        "fleets",
        "queue",
        "ledger",
    ]
    for place, title in enumerate(book.sheetnames):
        book.move_sheet(title, -place)
    book.save(tmp_path / "reach.xlsx")
    copy = Campaign.create(tmp_path / "copy.campaign", start=[tmp_path / "reach.xlsx"])
    assert (copy.export(), copy.world().year, copy.passed_over) == (sample.export(), 2, [])
    assert take(sample, book) == "Nothing has changed."


def test_a_referees_text_stays_text_and_numbers_stay_numbers(realm, tmp_path):
    for x, name in enumerate(ODD):
        realm.system(name, -x)
    raw = realm.campaign.export_workbook()
    sheet = openpyxl.load_workbook(io.BytesIO(raw))["systems"]
    assert {(cell.data_type, cell.number_format) for cell in sheet["A"]} == {("s", "@")}
    assert [cell.value for cell in sheet["A"][1:9]] == ODD[:8]
    assert [cell.value for cell in sheet["B"][1:]] == [-x for x in range(len(ODD))]
    assert sheet.column_dimensions["A"].number_format == "@"
    (tmp_path / "odd.xlsx").write_bytes(raw)
    assert (
        list(
            Campaign.create(tmp_path / "copy.campaign", start=[tmp_path / "odd.xlsx"])
            .world()
            .systems
        )
        == ODD
    )


@given(
    st.lists(
        st.text("a01x_ \"'=-\n\r\x1bé").map(str.strip).filter(bool) | st.sampled_from(ODD),
        min_size=1,
    )
)
def test_any_text_comes_back_from_a_workbook(names):
    raw = write_workbook({"things": (THINGS, [{"name": name, "x": -1} for name in names])})
    (table,) = read_workbook(raw, "", {"things": THINGS}, PassedOver())
    assert [row.cells for row in table.rows] == [{"name": name, "x": "-1"} for name in names]


def test_a_workbook_as_a_referee_keeps_it_is_read_and_the_rest_is_named(realm):
    book = book_of(
        Players=[["Name", "Email", "Phone"], ["Ann", "ann@example.org"]],
        Map=[
            ["The Verge"],
            [],
            [None, "System", "X", "Y", "Star", "Empire", "Population"],
            [None, "Home", 1, 2.0, True, "Teal", 9000],
            [None, 7, -3, 2.9999999999999996, False],
            [None, "Total", "=SUM(C4:C5)", "=SUM(D4:D5)"],
        ],
        Empires=[["Empire"], ["Teal"]],
        Empty=[],
    )
    book["Map"].merge_cells("F4:F5")
    book["Map"]["B5"].number_format = "000"
    assert take(realm.campaign, book) == (
        "Logged the import of 1 row of empires and 2 rows of systems. "
        'Passed over book.xlsx, sheet "Players": not a table of the campaign. '
        'Passed over row 1 of book.xlsx, sheet "Map": above the header. '
        'Passed over row 6 of book.xlsx, sheet "Map": a row of totals.'
    )
    systems = [
        (each.name, each.place, each.star, each.owner) for each in realm.world.systems.values()
    ]
    assert systems == [("Home", (1, 2), True, "Teal"), ("007", (-3, 3), False, "Teal")]


def test_a_formula_counts_as_its_saved_result(realm):
    raw = saved(book_of(systems=[MAP, ["Home", "=2*3", 1]]))
    take(
        realm.campaign,
        with_first_sheet(raw, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>6</v>", xml)),
    )
    assert places(realm) == {"Home": (6, 1)}


def test_a_formula_whose_result_is_empty_text_is_a_blank(realm):
    raw = saved(book_of(systems=[[*MAP, "owner"], ["Home", 1, 1, '=""']]))
    take(
        realm.campaign,
        with_first_sheet(raw, lambda xml: xml.replace(b'<c r="D2"', b'<c r="D2" t="str"')),
    )
    assert realm.world.systems["Home"].owner == ""


def test_rows_beyond_the_size_that_a_sheet_declares_are_read(realm):
    raw = saved(book_of(systems=[MAP, ["A", 1, 1], ["B", 2, 2]]))
    take(realm.campaign, with_first_sheet(raw, lambda xml: xml.replace(b"A1:C3", b"A1:C2")))
    assert list(places(realm)) == ["A", "B"]


@pytest.mark.parametrize(
    ("name", "value"), [("Sept 5", FIFTH), ("5/9", FIFTH), ("True", True), ("1.10", 1.1)]
)
def test_a_cell_that_only_one_name_could_have_become_is_that_name(realm, name, value):
    realm.system(name, 1)
    take(realm.campaign, book_of(systems=[MAP, [value, 4, 4]]))
    assert places(realm) == {name: (4, 4)}


def test_a_date_that_two_names_could_have_become_is_asked_about(realm):
    realm.system("Sept 5", 1)
    realm.system("5 September", 2)
    with pytest.raises(Unusable, match='may have made of "5 September" or "Sept 5"'):
        take(realm.campaign, book_of(systems=[MAP, [FIFTH, 4, 4]]))


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (
            [FIFTH, 9, 9],
            'book.xlsx, sheet "systems", row 3: cell A3 (name) holds a date (2027-09-05)',
        ),
        ([datetime.time(12, 30), 9, 9], "cell A3 (name) holds a date"),
        ([True, 9, 9], "cell A3 (name) holds a true-or-false flag (TRUE)"),
        ([1.1, 9, 9], "cell A3 (name) holds a number (1.1)"),
        (["#NAME?", 9, 9], "cell A3 (name) holds a formula's error"),
        (["B", FIFTH, 9], "cell B3 (x) holds a date"),
        (["B", 9, "=1+1"], "cell C3 (y) holds a formula that was never worked out (=1+1)"),
        (["B", 9.5, 9], "row 3: x must be a whole number"),
        (["B", True, 9], "row 3: x must be a whole number"),
        (["B", 9, 9, "stray"], 'row 3: "stray" is under no column'),
    ],
)
def test_a_cell_that_is_not_certain_is_named_with_its_cause(realm, row, fault):
    with pytest.raises(Unusable, match=re.escape(fault)):
        take(realm.campaign, book_of(systems=[MAP, ["A", 8, 8], row]))
    assert places(realm) == {}


def test_an_amount_that_is_merged_over_two_rows_is_not_paid_twice(realm):
    book = book_of(ledger=[["empire", "currency", "amount"], ["Red", "EP", 5], ["Red", "IP"]])
    book["ledger"].merge_cells("C2:C3")
    with pytest.raises(Unusable, match=r"cell C3 \(amount\) holds a number that is merged"):
        take(realm.campaign, book)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda xml: xml + b" " * 50_000_000, "unpacks to more than the limit of 50 MB"),
        (lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"'), "limit of 2,000,000 cells"),
        (lambda xml: xml[:-30], "cannot be read as a workbook"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "cannot be read as a workbook"),
    ],
    ids=["swollen", "endless", "cut short", "entities"],
)
def test_a_workbook_that_is_damaged_or_past_a_limit_is_refused(realm, change, fault):
    with pytest.raises(Unusable, match=fault):
        take(realm.campaign, with_first_sheet(saved(book_of(systems=[MAP, ["A", 1, 1]])), change))


def test_what_is_no_workbook_of_tables_is_refused(realm):
    with pytest.raises(Unusable, match="cannot be read as a workbook"):
        take(realm.campaign, b"name,x,y")
    with pytest.raises(Unusable, match="has no header row"):
        take(realm.campaign, book_of(One=[["a"]], Two=[["b"]]))
    with pytest.raises(Unusable, match='sheet "Ships" has no header row'):
        take(realm.campaign, book_of(Ships=[["a"]], systems=[MAP]))
    with pytest.raises(Unusable, match=r"too many sheets in book\.xlsx: 101"):
        take(realm.campaign, book_of(**{f"s{number}": [] for number in range(101)}))
    with pytest.raises(
        Unusable, match=r"book\.ods: a spreadsheet must be an \.xlsx or a \.csv file"
    ):
        realm.campaign.take([Spreadsheet("book.ods", b"PK")], "a test")


def test_text_that_no_cell_could_hold_is_not_cut_short():
    write_workbook({"things": (THINGS, [{"name": "a" * 32_767}])})
    with pytest.raises(Unusable, match="holds 32,767 characters"):
        write_workbook({"things": (THINGS, [{"name": "a" * 32_768}])})


def test_a_folder_gives_its_csv_files_or_else_its_workbook(realm, tmp_path):
    (folder := tmp_path / "sheets").mkdir()
    book_of(systems=[MAP, ["A", 1, 1]]).save(folder / "map.xlsx")
    (folder / "~$map.xlsx").write_bytes(b"Excel's lock")
    assert realm.campaign.take([folder], "a map") == "Logged the import of 1 row of systems."
    (folder / "more.csv").write_text("name,x,y\nB,2,2")
    assert "map.xlsx: only the folder's .csv files are read" in realm.campaign.take(
        [folder], "a map"
    )


def test_the_commands_give_and_take_workbooks(run):
    run("campaign", "new", "a.campaign", "--sample")
    assert run("campaign", "export", "a.campaign", "a.xlsx").status == 0
    assert "already exists" in run("campaign", "export", "a.campaign", "a.xlsx").err
    book = openpyxl.load_workbook("a.xlsx")
    book.create_sheet("Ideas").append(["A plague"])
    book.save("a.xlsx")
    for command in (
        ["new", "b.campaign", "a.xlsx"],
        ["import", "b.campaign", "a.xlsx", "--reason", "again"],
    ):
        assert (
            'Passed over a.xlsx, sheet "Ideas"'
            in json.loads(run("campaign", *command, "--json").out)["done"]
        )


def test_a_battle_is_settled_from_a_workbook(run):
    campaign = Campaign.create("a.campaign", sample=True)
    for year in range(1, 6):
        campaign.turn(year, pause=True)
    assert run("campaign", "battle", "a.campaign", "1", "--sheet", "battle.xlsx").status == 0
    book = openpyxl.load_workbook("battle.xlsx")
    header, first, *_ = book["ships"].rows
    first[[cell.value for cell in header].index("lost")].value = True
    book.create_sheet("Dice").append([6, 6])
    book.save("battle.xlsx")
    ran = run("campaign", "battle", "a.campaign", "1", "--result", "battle.xlsx")
    assert 'Passed over battle.xlsx, sheet "Dice"' in " ".join((ran.out + ran.err).split())
    assert first[1].value not in Campaign("a.campaign").world().empires[first[0].value].ships
