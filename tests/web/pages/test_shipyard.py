import html
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from web.conftest import Form

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.files.saving import design_data, fleet_data, share_code
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.editors import editors
from starkeel.web.stale_pages import stamp
from starkeel.web.workspace.library import examples, linked_groups

EXAMPLES = [
    i for name in ruleset_names() for i in examples(ruleset(name)) if i.kind in ("design", "fleet")
]
PICKET = """# Mine.
RULESET = "proposed"
name = "Picket"
length = 120  # short
parts = [
  { part = "medium energy cannon", count = 2 },  # the guns
]
"""


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.text)).split())


def put(workspace, name, text):
    (workspace / name).parent.mkdir(exist_ok=True)
    (workspace / name).write_bytes(text.encode())


def saved(workspace, name):
    return (workspace / name).read_bytes().decode()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda item: item.reference)
def test_an_example_opened_and_saved_is_the_same(referee, workspace, example):
    referee.submit(referee.get("/edit", params={"start": example.reference}), "save")
    (file,) = workspace.iterdir()
    data = fleet_data if example.kind == "fleet" else design_data
    assert data(starkeel.load(file)) == data(starkeel.load(example.reference))


@pytest.mark.parametrize(
    ("name", "kind"), [(n, kind) for n in ruleset_names() for kind in editors(ruleset(n))]
)
def test_every_offer_of_every_catalogue_can_be_added(referee, name, kind):
    blank = referee.get(f"/edit/{name}/{kind}")
    offers = {
        label: change
        for label, change in Form(blank.text).buttons.items()
        if label.startswith("Add ")
    }
    assert offers or kind in linked_groups(Rules.as_written(ruleset(name)))
    referee.headers["X-Quick"] = "yes"
    for label, change in offers.items():
        page = referee.submit(blank, change)
        assert label.replace("Add", "Remove", 1) in Form(page.text).buttons
        assert 'class="notice warning"' not in page.text, label


def test_totals_their_terms_and_what_a_part_would_change(guest):
    page = guest.submit(
        guest.get("/edit/proposed/design"), "Add Medium Energy Cannon", {"numbers:length": "120"}
    )
    assert "Points 44 for 120 m 24 Medium Energy Cannon 20" in words(page)
    assert "Length used 25 of 120 m" in words(page)
    assert "Light Energy Cannon Points +10 Length used +10" in words(page)
    assert "Points 64" in words(guest.submit(page, "Add Medium Energy Cannon"))


def test_an_illegal_design_is_explained_and_can_be_saved(referee, workspace):
    page = referee.submit(
        referee.get("/edit?start=proposed:picket"), "save", {"numbers:length": "10"}
    )
    assert "Illegal The external parts take" in words(page)
    assert not starkeel.check(workspace / "picket.toml").legal


def test_a_bad_value_is_named_and_kept_in_the_form(referee, workspace):
    page = referee.submit(
        referee.get("/edit?start=proposed:picket"), "save", {"text:parts/0/count": "two"}
    )
    assert "Count must be a whole number" in words(page)
    assert 'value="two"' in page.text
    assert not any(workspace.iterdir())


def test_a_fault_names_a_box_by_its_label(guest):
    page = guest.submit(
        guest.get("/edit?start=proposed:picket"), "", {"text:orders/retreat_at": "soon"}
    )
    assert "Retreat at must be" in words(page)
    assert "etreat_at" not in words(page)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_saving_changes_only_what_was_changed(referee, workspace, ending):
    put(workspace, "mine.toml", PICKET.replace("\n", ending))
    referee.submit(referee.get("/edit?file=mine.toml"), "save", {"numbers:length": "125"})
    assert saved(workspace, "mine.toml") == PICKET.replace("120", "125").replace("\n", ending)


def test_a_second_tab_cannot_save_over_the_first(referee, workspace):
    put(workspace, "picket.toml", PICKET)
    one, other = (referee.get("/edit?file=picket.toml") for _ in range(2))
    referee.submit(one, "save", {"numbers:length": "125"})
    refused = referee.submit(other, "save", {"numbers:length": "130"})
    assert "has changed since you opened it" in refused.text
    referee.submit(refused, "copy")
    assert [
        starkeel.load(workspace / name)["length"] for name in ("picket.toml", "picket-2.toml")
    ] == [(125,), (130,)]


def test_a_fleet_keeps_naming_its_files(referee, workspace):
    put(workspace, "yard/picket.toml", PICKET)
    put(
        workspace,
        "navy/guard.toml",
        'ruleset = "proposed"\nships = [\n  "proposed:dart",  # scout\n]\n',
    )
    page = referee.get("/edit?file=navy/guard.toml")
    referee.submit(referee.submit(page, 'add:ships:{"design": "../yard/picket.toml"}'), "save")
    text = saved(workspace, "navy/guard.toml")
    assert tomllib.loads(text)["ships"] == ["proposed:dart", {"design": "../yard/picket.toml"}]
    assert "# scout" in text


def test_a_long_fleet_keeps_what_its_folded_lines_hold(referee, workspace):
    ship = (
        '{{ design = "proposed:dart", name = "D{0}", hull_lost = 1, '
        "orders = {{ retreat_at = 37 }} }}"
    )
    text = (
        'ruleset = "proposed"\nships = [\n'
        + "".join(f"  {ship.format(n)},\n" for n in range(60))
        + "]\n"
    )
    put(workspace, "long.toml", text)
    page = referee.get("/edit?file=long.toml")
    assert 'name="text:ships/59/orders/retreat_at"' not in page.text
    referee.submit(page, "save", {"text:ships/59/name": "Last"})
    assert saved(workspace, "long.toml") == text.replace("D59", "Last")


def test_a_fleet_that_cannot_set_out_is_not_called_legal(guest):
    page = guest.submit(guest.get("/edit/proposed/fleet"), "Add Dart")
    assert "Legal" in words(page)
    assert "Legal" not in words(guest.submit(page, "", {"text:ships/0/aboard": "Nobody"}))


def test_house_rules_are_written_and_then_used(referee, workspace):
    page = referee.submit(referee.get("/edit/proposed/house_rules"), "Add Medium Energy Cannon")
    page = referee.submit(
        page, "Add Heavy Energy Cannon", {"text:name": "Table", "text:parts/0/points": "30"}
    )
    referee.submit(page, "save", {"text:parts/1/copy_as": "Lance", "text:rulings/cooldown": "wait"})
    assert tomllib.loads(saved(workspace, "table.toml")) == {
        "ruleset": "proposed",
        "name": "Table",
        "rulings": {"cooldown": "wait"},
        "parts": {"Medium Energy Cannon": {"points": 30}, "Lance": {"like": "Heavy Energy Cannon"}},
    }
    put(workspace, "picket.toml", PICKET)
    page = referee.submit(
        referee.get("/edit?file=picket.toml"), "save", {"text:house_rules": "table.toml"}
    )
    assert "Points 84" in words(page)
    assert 'aria-label="Add Lance"' in page.text
    assert 'house_rules = "table.toml"' in saved(workspace, "picket.toml")


def test_house_rules_keep_their_comments_and_levels(referee, workspace):
    text = (
        'ruleset = "guide"\n\n[parts.Core]  # dearer\ncrew = 3\n\n[parts.Core.levels.2]\n'
        "cost = 9  # why\n"
    )
    put(workspace, "table.toml", text)
    referee.submit(referee.get("/edit?file=table.toml"), "save", {"text:parts/1/cost": "11"})
    assert saved(workspace, "table.toml") == text.replace("9", "11")


@pytest.mark.parametrize(
    "text",
    [
        'rulings.cooldown = "wait"\nparts."Heavy Energy Cannon".points = 7\n',
        'parts = { "heavy energy cannon" = { points = 7 } }\n[rulings]\ncooldown = "wait"\n',
        '[parts."Heavy Energy Cannon"]\npoints = 7\n[rulings]\ncooldown = "wait"\n[parts.Lance]\n'
        'like = "Carrier Bays"\n',
    ],
)
def test_house_rules_are_saved_rightly_however_they_were_laid_out(referee, workspace, text):
    put(workspace, "table.toml", f'ruleset = "proposed"\n{text}')
    page = referee.submit(
        referee.get("/edit?file=table.toml"), "Add Light Energy Cannon", {"text:name": "Ours"}
    )
    last = 2 if "Lance" in text else 1
    referee.submit(
        page, "save", {f"text:parts/{last}/damage": "2", "text:rulings/round_limit": "9"}
    )
    rules = starkeel.load("proposed:picket", house_rules=workspace / "table.toml").rules
    assert rules.house["rulings"] == {"cooldown": "wait", "round_limit": 9}
    assert rules.house["parts"]["Heavy Energy Cannon"] == {"points": 7}
    assert rules.house["parts"]["Light Energy Cannon"] == {"damage": 2}
    assert len(rules.house["parts"]) == last + 1


def test_an_empire_is_written_and_then_used(referee, workspace):
    referee.submit(
        referee.get("/edit/guide/empire"),
        "save",
        {"text:name": "Ants", "text:traits/strength": "4"},
    )
    page = referee.submit(referee.get("/edit/guide/design"), 'set:empire:"ants.toml"')
    referee.submit(page, "save", {"text:name": "Hive"})
    assert 'empire = "ants.toml"' in saved(workspace, "hive.toml")
    assert starkeel.load(workspace / "hive.toml")["empire"]["traits"]["strength"] == 4
    assert 'name="text:traits/strength"' in referee.get("/edit?file=ants.toml").text


def test_a_broken_file_opens_as_text_and_can_be_mended(referee, workspace):
    put(workspace, "mine.toml", PICKET.replace("medium", "mediun"))
    page = referee.get("/edit?file=mine.toml")
    assert "mine.toml, line 6: unknown part" in words(page)
    assert "Points 64" in words(
        referee.submit(page, "save", {"text": PICKET.replace("\n", "\r\n")})
    )
    assert saved(workspace, "mine.toml") == PICKET


def test_text_that_cannot_be_saved_over_its_file_is_saved_as_a_copy(referee, workspace):
    put(workspace, "mine.toml", PICKET)
    page = referee.get("/text?file=mine.toml")
    put(workspace, "mine.toml", "# Newer.\n")
    refused = referee.submit(page, "save", {"text": PICKET})
    referee.submit(refused, "copy")
    assert starkeel.load(workspace / "mine-2.toml").name == "Picket"
    assert saved(workspace, "mine.toml") == "# Newer.\n"


def test_a_form_with_no_text_box_cannot_empty_a_file(referee, workspace):
    put(workspace, "mine.toml", PICKET)
    assert (
        referee.post(
            "/text?file=mine.toml", data={"do": "save", "stamp": stamp(PICKET)}
        ).status_code
        == 400
    )
    assert saved(workspace, "mine.toml") == PICKET


def test_a_post_or_a_file_opens_in_the_editor(guest):
    post = "\n> ".join(starkeel.sheet("proposed:picket", format="bbcode").splitlines())
    assert "<h1>Picket</h1>" in guest.post("/open", data={"post": post}).text
    assert "Points 64" in words(
        guest.post("/open", files={"upload": ("p.toml", "\ufeff" + PICKET)})
    )
    assert "neither a share code" in guest.post("/open", data={"post": "hello there"}).text
    assert "is empty" in guest.post("/open", files={"upload": ("p.toml", "")}).text
    assert "Points 64" in words(
        guest.post("/open", files={"upload": ("p.toml", PICKET.encode("utf-16"))})
    )


@pytest.mark.parametrize(
    "post",
    [
        f"My ship:\r\n```toml\r\n{PICKET}```\r\nWhat do you think?",
        f"[b]Picket[/b] [code]{PICKET}[/code]",
        PICKET.replace('"Picket"', "“Picket”").replace(" = ", "\N{NO-BREAK SPACE}= "),
    ],
)
def test_a_file_opens_however_it_was_posted(guest, post):
    assert "Points 64" in words(guest.post("/open", data={"post": post}))


def test_a_typed_list_opens_in_the_editor(guest):
    page = guest.post("/open", data={"post": "Name: Wasp\nLength: 70m\n2x Medium Energy Cannon"})
    assert "<h1>Wasp</h1>" in page.text
    assert "Points 54" in words(page)


@pytest.mark.parametrize(
    "others", ["", f"```\n{PICKET.replace('Picket', 'Other')}```"], ids=["editor", "sheet"]
)
def test_what_a_post_has_outside_its_blocks_is_named(guest, others):
    page = guest.post("/open", data={"post": f"My ship:\n```\n{PICKET}```\n{others}"})
    assert 'Passed over in the pasted text: line 1 ("My ship:")' in words(page)


def test_a_post_with_several_designs_shows_them_all(guest):
    post = f"```\n{PICKET}```\nand\n```\n{PICKET.replace('Picket', 'Other')}```"
    page = guest.post("/open", data={"post": post})
    assert page.url.path == "/sheet"
    links = re.findall(r'href="(/edit\?start=[^"]+)', page.text)
    assert [re.search("<h1>(.*?)<", guest.get(link).text)[1] for link in links] == [
        "Picket",
        "Other",
    ]


def test_a_shared_link_opens_for_a_guest_without_the_standing_orders(referee, guest):
    sheet = referee.submit(
        referee.get("/edit?start=proposed:picket"), "sheet", {"text:orders/retreat_at": "37"}
    )
    opened = guest.get(re.search(r'aria-label="Link"[^>]*>([^<]+)', sheet.text)[1])
    assert "<h1>Picket</h1>" in opened.text
    assert 'value="37"' not in opened.text


def test_a_guest_downloads_a_fleet_as_one_file(guest, write):
    download = guest.get("/sheet/file?side=guide:home-fleet")
    assert "home-fleet.toml" in download.headers["content-disposition"]
    assert fleet_data(starkeel.load(write("sent.toml", download.text))) == fleet_data(
        starkeel.load("guide:home-fleet")
    )


def test_sheets_are_compared_and_copied_as_the_command_line_prints_them(guest):
    sides = ["proposed:picket", share_code(starkeel.load("proposed:raider"))]
    page = guest.get("/sheet", params={"side": sides, "format": "bbcode"})
    assert starkeel.sheet(*sides, format="bbcode").strip() in html.unescape(page.text)


@pytest.mark.parametrize("name", ruleset_names())
def test_the_rulebook_has_every_part_and_ruling(guest, name):
    rules = Rules.as_written(ruleset(name))
    text = words(guest.get("/rules", params={"system": name}))
    rulings = [key.replace("_", " ").capitalize() for key in rules.rulings]
    assert [
        each for each in [*rulings, *rules.names(rules.ruleset.sections[0])] if each not in text
    ] == []


PLACES = [
    "name",
    "parts",
    "parts/0",
    "parts/0/part",
    "parts/0/row",
    "ships",
    "ships/0",
    "ships/0/design",
    "orders",
]
ODD = [
    "1",
    "1.5",
    "true",
    '"x"',
    '""',
    "[]",
    "{}",
    '[["x"]]',
    '{"x": {}}',
    '"proposed:home-guard"',
    "NaN",
]


def test_no_form_crashes_an_editor(referee):
    entry = st.tuples(
        st.sampled_from([*PLACES, "house_rules", "rulings", "ruleset"]), st.sampled_from(ODD)
    )

    @given(st.sampled_from(["design", "fleet", "house_rules"]), st.lists(entry, max_size=3))
    def check(kind, entries):
        form = {f"json:{place}": value for place, value in entries} | {"do": "save"}
        assert referee.post(f"/edit/proposed/{kind}", data=form).status_code in (200, 400)

    check()


def test_a_typed_list_in_the_workspace_opens_and_is_never_written_over(referee, workspace):
    typed = "Name: Gnat\nRuleset: proposed\nLength: 50\n2x Medium Energy Cannon\n"
    put(workspace, "list.toml", typed)
    page = referee.get("/edit?file=list.toml")
    assert "<h1>Gnat</h1>" in page.text
    referee.submit(page, "save")
    assert starkeel.load(workspace / "gnat.toml")["parts"][0].count == 2
    assert (workspace / "list.toml").read_text("utf-8") == typed
