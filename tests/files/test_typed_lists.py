"""Designs that are typed in plain lines."""

import io
from random import Random

import pytest
from builders import design_of
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel.core.errors import Unusable
from starkeel.files.loading import Loader
from starkeel.rulesets import ruleset, ruleset_names

WASP = "Name: Wasp\nLength: 70m\n2x Medium Energy Cannon\n"
WASP += "1x Kinetic Shielding Projector\nReinforced Hull"
GUN = "Medium Energy Cannon"
FRAMES = {
    "proposed": ("Length: 70", {"length": 70}),
    "loe": ("Hull: small warship", {"hull": "Small Warship"}),
    "sphere": ("Hull: Combat Frame", {"hull": "Combat Frame"}),
    "starships": ("Tonnage: 1,000 tons", {"tonnage": 1000}),
    "guide": ("Role: Scout", {"role": "Scout"}),
}


def wasp():
    parts = [{"part": GUN, "count": 2}, "Kinetic Shielding Projector", "Reinforced Hull"]
    return design_of("proposed", *parts, name="Wasp", length=70)


def refusal(text):
    with pytest.raises(Unusable) as raised:
        Loader().pasted(text)
    return raised.value


def test_a_list_is_read_from_a_file_a_fleet_standard_input_and_python(run, write, monkeypatch):
    assert starkeel.design(WASP) == wasp()
    assert starkeel.design(write("wasp.txt", WASP.replace("\n", "\r\n").encode("utf-16"))) == wasp()
    fleet = starkeel.load(write("fleet.toml", 'ruleset = "proposed"\nships = ["wasp.txt"]'))
    assert fleet.berths[0].design == wasp()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(WASP.encode())))
    assert run("check", "-").out == run("check", "wasp.txt").out == "Wasp is legal: points 78.\n"


@pytest.mark.parametrize("markup", ["**{}**", "[b]{}[/b]", "[size=150][B]{}[/B][/size]"])
@pytest.mark.parametrize("name", ["Wasp", "Wasp Mk 2"])
def test_a_title_in_bold_type_is_the_name(markup, name):
    typed = WASP.replace("Name: Wasp", markup.format(name))
    assert starkeel.design(typed) == wasp().but(name=name)


@pytest.mark.parametrize(
    "typed",
    [
        "Wasp\nLength: 70\nReinforced Hull",
        "**Wasp**\nLength: 70\nReinforced Hull\nName: Hornet",
        "**Reinforced Hull twice**\nLength: 70",
        "**2x Medum Enrgy Gun**\nLength: 70\nReinforced Hull",
        "**Medum Enrgy Gun**\n**Length: 70**\n**Reinforced Hull**",
    ],
)
def test_any_other_first_line_that_is_not_understood_is_refused(typed):
    assert refusal(typed).line == 1


@pytest.mark.parametrize(
    "line",
    [
        *[
            "2x {}",
            "2 x {}",
            "2X {}s",
            "2×{}",
            "2 × {}",
            "2x{}",
            "2 {}s",
            "Two {}s",
            "2* {}",
            "x2 {}",
        ],
        *[
            "{} x2",
            "{} ×2",
            "{} x 2",
            "{} (x2)",
            "{} (2)",
            "{}: 2",
            "{} - 2",
            "{} 2x",
            "{}, {}",
            "{}\n{}.",
        ],
        *[
            "- 2x {}",
            "-2x {}",
            "* 2x {}",
            "• {} x2",
            "1. 2x {}",
            "3) {} x2",
            "[*]2x {}",
            "> 2x {}",
            "**2x {}**",
        ],
        *[
            "Weapons:\n2x {}",
            "[b]WEAPONS[/b]\n2x {}",
            "Weapons: 2x {}",
            "Parts: {}, {}",
            "2x\u00a0{}",
            "2x {}  # for now",
        ],
    ],
)
@pytest.mark.parametrize("spelling", [GUN, GUN.lower(), GUN.upper()])
def test_a_count_is_read_however_it_is_typed(line, spelling):
    design = starkeel.design("length: 70\n" + line.replace("{}", spelling))
    assert [(entry.part, entry.count) for entry in design.parts] == [(GUN, 2)]


@pytest.mark.parametrize(
    ("system", "line", "part"),
    [
        ("proposed", f"2x {GUN} (turret)", {"part": GUN, "mount": "turret", "count": 2}),
        ("proposed", f"Turret-mounted {GUN}", {"part": GUN, "mount": "turret"}),
        ("proposed", f"{GUN}, mount: fixed", {"part": GUN, "mount": "fixed"}),
        ("proposed", "Extended Carrier Bay", {"part": "Extended Carrier Bays"}),
        (
            "loe",
            "3 heavy impact guns (lvl 4)",
            {"part": "Impact Gun", "weight": "heavy", "level": 4, "count": 3},
        ),
        ("loe", "Armour: 2x Steel Armour", {"part": "Steel Armor", "count": 2}),
        ("guide", "Core 4", {"part": "Core", "level": 4}),
        ("guide", "Energy Core: 4", {"part": "Core", "level": 4}),
        ("guide", "2x Level 3 SIMs", {"part": "SIM", "level": 3, "count": 2}),
        ("guide", "SIM 3 x2", {"part": "SIM", "level": 3, "count": 2}),
        ("guide", "Standard FTL L2", {"part": "Standard FTL", "level": 2}),
        ("guide", "Stinger II (lasers)", {"part": "Stinger", "level": 2, "type": "laser"}),
        (
            "guide",
            "Primary Defence 4 (point defense)",
            {"part": "Primary Defense", "level": 4, "type": "point defense"},
        ),
        (
            "sphere",
            "Sniper Laser (Heavy, Precision)",
            {"part": "Laser", "format": "Sniper", "upgrades": ["Heavy", "Precision"]},
        ),
        ("sphere", "2 High-Output Batteries", {"part": "High-Output Batteries", "count": 2}),
        ("sphere", "Armor: Standard Armor 3", {"part": "Standard Armor", "level": 3}),
        ("sphere", "Strike Missile (external)", {"part": "Strike Missile", "carry": "external"}),
        ("starships", "Hull: 150", {"part": "Hull", "count": 150}),
        ("starships", "1,200x Stowage", {"part": "Stowage", "count": 1200}),
        ("starships", "Hyperdrive x4", {"part": "Hyperdrive", "rating": "x4"}),
        ("starships", "2x Hyperdrive (×4)", {"part": "Hyperdrive", "rating": "x4", "count": 2}),
        (
            "starships",
            "Laser Cannons x2 (turret, fire-linked, fire control +5)",
            {
                "part": "Laser Cannon",
                "count": 2,
                "mount": "turret",
                "fire_linked": True,
                "fire_control": 5,
            },
        ),
    ],
)
def test_levels_and_options_are_read_and_the_rule_system_is_found(system, line, part):
    typed, fields = FRAMES[system]
    assert starkeel.design(f"{typed}\n{line}") == design_of(system, part, **fields)


def test_keys_inside_tables_and_lists_are_read():
    typed = "Strength: 3\nTech: energy 4, mass weapons 2\nRetreat at 25%\nNotes: a\nNotes: b = 2"
    typed += "\nConversions: from cargo to ftl"
    assert starkeel.design(typed) == design_of(
        "guide",
        empire={"traits": {"strength": 3}, "tech": {"energy": 4, "mass_weapons": 2}},
        orders={"retreat_at": 25},
        notes="a\nb = 2",
        conversions=[{"from": "cargo", "to": "ftl"}],
    )
    crew = [
        {"name": "Mara", "station": ["navigation", "pilot"], "pilot": 6},
        {"name": "Dex", "station": "gunner", "gunnery": 4},
    ]
    typed = "Tonnage: 90\nCrew: Mara (navigation, pilot, pilot 6)\nCrew: Dex (gunner, gunnery 4)"
    assert starkeel.design(typed) == design_of("starships", tonnage=90, crew=crew)
    assert starkeel.design("Length: 80 m + 40 m\n")["length"] == (80, 40)


def as_typed(value):
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {as_typed(each)}" for key, each in value.items())
    return ", ".join(map(as_typed, value)) if isinstance(value, list) else str(value)


def key_lines(data):
    for key, value in data.items():
        if isinstance(value, dict):
            yield from key_lines(value)
        elif isinstance(value, list) and isinstance(value[0], dict):
            for table in map(dict, value):
                yield f"{key}: {table.pop('name', '')} ({as_typed(table)})"
        else:
            yield f"{key.replace('_', ' ').title()}: {as_typed(value)}"


@pytest.mark.parametrize("system", ruleset_names())
@settings(max_examples=2)
@given(seed=st.integers())
def test_every_example_can_be_typed_as_a_list(system, seed):
    random = Random(seed)
    for example in ruleset(system).examples:
        design = starkeel.load(f"{system}:{example}")
        if not isinstance(design, starkeel.Design):
            continue
        data = design.write()
        lines = []
        for part in data.pop("parts"):
            part.pop("notes", None)
            name = random.choice([str.lower, str.upper, str])(part.pop("part"))
            counted = random.choice(["{}x {}", "{} × {}", "{} {}", "{1} {0}x"]).format(
                part.pop("count", 1), name
            )
            lines.append(
                random.choice(["", "- ", "• "]) + counted + (f" ({as_typed(part)})" if part else "")
            )
        typed = starkeel.design("\n".join([*key_lines(data), *lines]))
        assert (typed.rules, typed.name, typed.canonical_key) == (
            design.rules,
            design.name,
            design.canonical_key,
        )


def test_the_rule_system_is_asked_for_only_if_the_parts_leave_it_open():
    assert 'could be for guide or loe. Say which, in a line such as "Rules: guide"' in str(
        refusal("Hangar 3\n")
    )
    for line in ["Rules: guide", "Rule system: Shipbuilder’s Guide", 'ruleset = "guide"']:
        assert starkeel.design(f"Hangar 3\n{line}") == design_of(
            "guide", {"part": "Hangar", "level": 3}
        )


@pytest.mark.parametrize(
    ("system", "line", "cause"),
    [
        ("proposed", "2x Medum Energy Canon", f'Did you mean "{GUN}"'),
        ("proposed", "What do you think?", "not understood"),
        ("proposed", "Cost: 78", "not understood"),
        ("proposed", "Length: 90", "length is given twice"),
        ("proposed", "Range: 7 km", "must be a whole number"),
        ("proposed", f"0x {GUN}", "count must be"),
        ("proposed", f"2.5x {GUN}", "count must be"),
        ("proposed", f"2x {GUN} x3", "count is given twice"),
        ("proposed", f"{GUN} (shiny)", '"shiny" is not understood'),
        ("proposed", f"No {GUN}", '"No" is not understood'),
        ("proposed", f"~~{GUN}~~", "not understood"),
        ("proposed", "Rules: chess", "unknown rule system"),
        ("proposed", f"2x {GUN} (7:30)", "count is given twice"),
        ("guide", "Core", "needs its level"),
        ("guide", "Core 99", "level must be"),
        ("loe", "Impact Gun: 4", "its level or its count"),
        ("starships", "Hyperdrive x7", "not understood"),
    ],
)
def test_a_line_that_is_not_understood_is_an_error_with_its_line(system, line, cause):
    error = refusal(f"Name: Wasp\n{FRAMES[system][0]}\n\n{line}")
    assert cause in error.message
    assert error.line == 4


def test_talk_around_a_list_in_a_code_block_is_named_and_parts_outside_it_count(run, write):
    inside, outside = WASP.rsplit("\n", 1)
    write(
        "post.txt",
        f"Ann — Today at 7:32 PM\nMy ship:\n```\n{inside}\n```\n{outside}\nIs it any good?",
    )
    ran = run("check", "post.txt")
    assert ran.out == "Wasp is legal: points 78.\n"
    assert 'line 2 ("My ship:") and line 10 ("Is it any good?")' in ran.err


def test_several_lists_may_follow_each_other():
    assert Loader().pasted(f"{WASP}\n\n{WASP.replace('Wasp', 'Bee')}") == [
        wasp(),
        wasp().but(name="Bee"),
    ]


def test_a_part_that_house_rules_add_is_known(write):
    house = write("table.toml", f'ruleset = "proposed"\n[parts."Siege Lance"]\nlike = "{GUN}"')
    given_apart = starkeel.design("Length: 70\n2 siege lances", house_rules=house)
    named = starkeel.design(write("a.txt", "House rules: table.toml\nLength: 70\n2 siege lances"))
    assert given_apart == named
    assert [(entry.part, entry.count) for entry in named.parts] == [("Siege Lance", 2)]
    assert "only a file can name another file" in str(
        refusal("House rules: table.toml\nLength: 70")
    )


def test_a_list_may_have_as_many_lines_as_the_limit():
    text = "Length: 70" + "\nReinforced Hull" * 1_999
    assert starkeel.design(text).parts[0].count == 1_999
    assert "the limit is 2,000" in str(refusal(text + "\nReinforced Hull"))


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            [
                *"()[]:=,x×-#\n\n 2.",
                "Core",
                "Hull",
                "Laser",
                "level",
                "Crew",
                "Tech",
                "Rules",
                "```",
            ]
        )
    )
)
def test_any_jumble_is_a_design_or_a_clear_refusal(words):
    try:
        assert Loader().pasted(" ".join(words))
    except Unusable as error:
        assert error.message


def test_markup_around_a_name_is_dropped_and_markup_inside_it_is_kept():
    for line in ["Name: Mk__2", "**Name:** Mk__2", "[b]Name: Mk__2[/b]", "- Name: **Mk__2**"]:
        assert starkeel.design(f"{line}\nLength: 70").name == "Mk__2"


def test_saving_over_a_list_loses_none_of_it(write):
    path = write("wasp.txt", WASP)
    starkeel.save(wasp(), path)
    assert path.read_text("utf-8") == WASP
    starkeel.save(wasp().but(length=(80,)), path)
    assert starkeel.design(path) == wasp().but(length=(80,))
    assert path.read_text("utf-8").splitlines()[:5] == [f"# {line}" for line in WASP.splitlines()]


def test_downtime_says_that_a_list_is_a_design_and_leaves_it(run, write):
    path = write("wasp.txt", WASP)
    assert "wasp.txt is a design" in run("campaign", "downtime", "wasp.txt").err
    assert path.read_text("utf-8") == WASP


def test_python_logs_what_is_passed_over(caplog):
    starkeel.design(f"100% mine:\n```\n{WASP}\n```")
    assert caplog.messages == ['Passed over in the pasted text: line 1 ("100% mine:").']


def test_a_part_that_shares_its_name_with_a_standing_order_can_lead_its_line():
    design = starkeel.design("Rules: guide\nCore: 5\nRam: 1x (level 5)\nRam: never")
    assert [(line.part, line.count) for line in design.parts if line.part == "Ram"] == [("Ram", 1)]
    assert design["orders"]["ram"] == "never"
