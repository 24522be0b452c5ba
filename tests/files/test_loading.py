import base64
import textwrap
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel import Unusable
from starkeel.files.loading import Loader
from starkeel.reports.formats import FORMATS

PICKET = """ruleset = "proposed"
name = "Picket"
length = 120
parts = [
  { part = "Medium Energy Cannon", mount = "turret", count = 2 },
  { part = "Kinetic Shielding Projector" },
]
"""
BLOCKS = """ruleset = "proposed"
name = "Picket"
length = 120

[[parts]]
part = "Medium Energy Cannon"
mount = "turret"
count = 2

[[parts]]
part = "Kinetic Shielding Projector"
"""
HOUSE = """ruleset = "proposed"
[rulings]
cooldown = "wait"
[parts."Medium Energy Cannon"]
points = 60
[parts."Siege Lance"]
like = "Heavy Energy Cannon"
damage = 12
"""


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PICKET.replace("\n", "\r\n"),
        PICKET.upper().replace("PICKET", "Picket"),
        PICKET.replace("Medium Energy Cannon", " medium_energy-cannon "),
        PICKET.replace("120", '"120"').replace("= 2", "= 2.0"),
        PICKET.replace('{ part = "Kinetic Shielding Projector" }', '"Kinetic Shielding Projector"'),
        PICKET.replace(
            "Medium Energy", "Medium\N{NO-BREAK SPACE}En\N{SOFT HYPHEN}ergy\N{ZERO WIDTH SPACE}"
        ),
        BLOCKS,
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(text, write):
    assert starkeel.load(write("a.toml", text)) == starkeel.load(write("b.toml", PICKET))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            PICKET.replace("Kinetic Sh", "Kinetik Sh"),
            'line 6: unknown part .* Did you mean "Kinetic Shielding Proj',
        ),
        (BLOCKS.replace("Kinetic Sh", "Kinetik Sh"), "line 11: unknown part"),
        (PICKET.replace("length", "lenght"), 'line 3: unknown key "lenght". Did you mean "length"'),
        (PICKET.replace("turret", "turet"), 'line 5: unknown mount "turet"'),
        (
            PICKET.replace('Projector"', 'Projector", mount = "fixed"'),
            "line 6: Kinetic Shielding Projector takes no mount",
        ),
        (PICKET.replace("= 2", "= -2"), "line 5: count must be a whole number from 1"),
        (PICKET.replace("= 2", "= 1_000_000_001"), "line 5: count must be .* 1,000,000,000"),
        (PICKET.replace("= 2", "= true"), "line 5: count must be"),
        (
            PICKET.replace("proposed", "propsed"),
            'line 1: unknown rule system "propsed". Did you mean "proposed"',
        ),
        (PICKET.replace("length = 120\n", ""), "length is missing"),
        (BLOCKS.replace('part = "Medium Energy Cannon"\n', ""), "line 5: part is missing"),
        (PICKET + "Length = 5\n", "line 8: length is given twice"),
        (BLOCKS + 'name = "Picket"', "line 12: unknown key .* not meant for parts, move it out"),
        (PICKET.replace('"Picket"', "Picket"), "line 2: .*Text needs quotes"),
        (b"\x89PNG\x81\x00", "cannot be read as text"),
        (PICKET + "#" * 1_000_000, "limit of 1 MB"),
        ("", "is empty"),
        ("length = 120", "say which rules"),
        ("Nice ship!", "neither a share code nor a ruleset line"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_unusable_file_gets_its_name_line_and_cause(text, message, write):
    with pytest.raises(Unusable, match="a.toml.*" + message):
        starkeel.load(write("a.toml", text))


@pytest.mark.parametrize(
    ("typed", "name"), [("Zoe\u0308\u00a0II ", "Zo\u00eb II"), (" ", "Unnamed")]
)
def test_a_name_is_the_same_however_a_device_spells_it(typed, name):
    assert starkeel.load(PICKET.replace("Picket", typed)).name == name


def test_house_rules_may_be_copied_with_their_code_block_but_not_be_empty(write):
    clean, fenced = (
        write(f"{n}.toml", text) for n, text in enumerate([HOUSE, f"Ours:\n```toml\n{HOUSE}```"])
    )
    assert starkeel.load(PICKET, house_rules=fenced) == starkeel.load(PICKET, house_rules=clean)
    with pytest.raises(Unusable, match="none.toml is empty"):
        starkeel.load(PICKET, house_rules=write("none.toml", "\n"))


def test_house_rules_change_and_add_parts_and_travel_in_the_share_code(write):
    write("rules/table.toml", HOUSE)
    text = 'house_rules = "../rules/table.toml"\n' + PICKET.replace(
        "Kinetic Shielding Projector", "siege lance"
    )
    design = starkeel.load(write("ships/a.toml", text))
    assert design.price == 24 + 2 * 60 + 35
    assert starkeel.load(starkeel.share_code(design)) == design
    assert "house rules for Medium Energy Cannon and Siege Lance" in " ".join(
        starkeel.sheet(design).split()
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cooldown", "cooldwn", 'line 3: unknown key "cooldwn"'),
        ('"wait"', '"never"', "line 3: unknown cooldown"),
        ("points = 60", "points = 1_000_001", "line 5: points must be .* to 1,000,000"),
        ('like = "Heavy Energy Cannon"\n', "", "line 6: unknown name .* `like`"),
        ("Heavy Energy", "Hevy Energy", 'line 7: unknown name in parts .* Did you mean "Heavy'),
        ("Siege Lance", "light energy cannon", "line 6: .* already exists"),
    ],
)
def test_bad_house_rules_are_placed_in_their_own_file(old, new, message, write):
    with pytest.raises(Unusable, match="table.toml, " + message):
        starkeel.load("proposed:picket", house_rules=write("table.toml", HOUSE.replace(old, new)))


def test_a_fleet_names_its_ships_and_layers_its_orders(write):
    write("fleets/picket.toml", PICKET + 'orders = { range = 9, target = "largest" }')
    ace = '{ design = "picket.toml", name = "Ace", orders = { range = 3 } }'
    ships = f'[{{ design = "picket.toml", count = 2 }}, {ace}]'
    fleet = starkeel.load(
        write("fleets/f.toml", f'ruleset = "proposed"\nships = {ships}\n[orders]\nrange = 5')
    )
    seen = [(berth.name, berth.orders["range"], berth.orders["target"]) for berth in fleet.berths]
    assert seen == [("Picket 1", 5, "largest"), ("Picket 2", 5, "largest"), ("Ace", 3, "largest")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{ design = "f.toml" }', "this is a fleet"),
        ('{ design = "gone.toml" }', "f.toml, line 2: cannot read .*gone.toml"),
        ('{ design = "proposed:picket", count = 2001 }', "2,001, and the limit is 2,000"),
        ('{ design = "proposed:pikket" }', 'Did you mean "picket"'),
        ("", "at least one ship"),
        (r'"ships\new.toml"', "(?s)line 2: .* write / in place"),
        ('"two.txt"', "line 2: .*two.txt holds several designs"),
        (
            '"proposed:dart", "housed.toml"',
            "line 2: Dart and Picket are under different house rules",
        ),
    ],
)
def test_a_bad_fleet_is_refused(line, message, write):
    write("two.txt", starkeel.sheet("proposed:dart", "proposed:picket"))
    write("housed.toml", "house_rules = { rulings = { round_limit = 9 } }\n" + PICKET)
    with pytest.raises(Unusable, match=message):
        starkeel.load(write("f.toml", f'ruleset = "proposed"\nships = [{line}]'))


@pytest.mark.parametrize("typed", ["picket", "Picket.toml", "picket.toml"])
def test_a_missing_file_is_pointed_to_its_namesake(typed, write, tmp_path):
    write("picket.toml.txt", PICKET)
    with pytest.raises(Unusable, match="Did you mean picket.toml.txt"):
        starkeel.load(tmp_path / typed)


@pytest.mark.parametrize("by_option", [True, False])
def test_a_fleet_reads_its_empire_and_house_rules_once(by_option, write, monkeypatch):
    files = {
        "empire": write("e.toml", 'species = "Vorn"'),
        "house_rules": write("h.toml", "rulings.round_limit = 9"),
    }
    named = "" if by_option else 'empire = "e.toml"\nhouse_rules = "h.toml"'
    for name in "abc":
        write(f"{name}.toml", f'ruleset = "guide"\nname = "{name}"\n{named}')
    opened = []
    open_file = Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: opened.append(path.name) or open_file(path, *a, **k)
    )
    fleet = write("f.toml", 'ruleset = "guide"\nships = ["a.toml", "b.toml", "c.toml"]')
    designs = starkeel.load(fleet, **files if by_option else {}).designs
    assert [(each["empire"]["species"], each.rules.ruling("round_limit")) for each in designs] == [
        ("Vorn", 9)
    ] * 3
    assert (opened.count("e.toml"), opened.count("h.toml")) == (1, 1)


def test_pasted_text_and_confined_loaders_read_no_other_files(write, tmp_path):
    write("secret.toml", HOUSE)
    text = 'house_rules = "../secret.toml"\n' + PICKET
    with pytest.raises(Unusable, match="only a file can name another"):
        Loader().pasted(text)
    with pytest.raises(Unusable, match="outside the workspace"):
        Loader(within=tmp_path / "space").load(write("space/a.toml", text))


@pytest.mark.parametrize("format", FORMATS)
def test_a_posted_sheet_reads_back_even_wrapped_and_quoted(format):
    design = starkeel.design("proposed:cruiser")
    post = starkeel.sheet(design, format=format)
    quoted = "".join(
        f"> {part}\r\n" for line in post.splitlines() for part in textwrap.wrap(line, 37)
    )
    for text in (post, quoted):
        assert [each.evaluation for each in Loader().pasted(text)] == [design.evaluation]


def test_a_code_that_expands_past_the_limit_is_refused():
    bomb = base64.b32encode(zlib.compress(b" " * 50_000_000)).decode().rstrip("=")
    with pytest.raises(Unusable, match="limit of 1 MB"):
        starkeel.load(f"SK1:{bomb}.")


@given(st.integers(4, 200), st.integers(0, 3), st.text("ABZ27 .", max_size=3))
def test_a_damaged_code_is_refused_or_gives_the_same_design(place, cut, inserted):
    design = starkeel.design("proposed:picket")
    code = starkeel.share_code(design)
    try:
        assert starkeel.load(code[:place] + inserted + code[place + cut :]) == design
    except Unusable as error:
        assert "damaged" in str(error)


@given(st.integers(0, len(PICKET)), st.integers(0, 12), st.text('"[]{},=#.\n 0aé\\', max_size=4))
def test_a_mangled_file_is_read_or_clearly_refused(place, cut, inserted):
    try:
        (design,) = Loader().pasted(PICKET[:place] + inserted + PICKET[place + cut :])
    except Unusable as error:
        assert "the pasted text" in str(error)
    else:
        assert "points" in design.evaluation.stats


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("```toml\n", "```"),
        ("```\r\n", "```"),
        ("```", "```"),
        ("[CODE]", "[/CODE]"),
        ("<pre>", "</pre>"),
    ],
)
def test_a_file_in_a_code_block_of_a_post_is_read(opening, closing):
    post = (
        f"I rolled:\n{opening}2d6{closing}\nHere are two.\n"
        + f"{opening}{PICKET}{closing}\nSo there.\n" * 2
    )
    assert [each.evaluation for each in Loader().pasted(post)] == [
        Loader().pasted(PICKET)[0].evaluation
    ] * 2


@pytest.mark.parametrize("wrong", ["length = long", "lenght = 120"])
def test_a_mistake_in_a_code_block_has_the_line_number_of_the_post(wrong):
    with pytest.raises(Unusable) as raised:
        Loader().pasted(f"My ship:\n\n```toml\n{PICKET.replace('length = 120', wrong)}```\n")
    assert raised.value.line == 6
