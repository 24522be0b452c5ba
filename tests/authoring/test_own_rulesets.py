"""Each command is a process of its own here, since loading a folder lasts as long as the
process.
"""

import json
from pathlib import Path

import pytest

import starkeel
from starkeel.files import codes

DUEL = "simulate", "skiffs:cutter", "skiffs:brawler", "--battles", 300, "--seed", 1, "--json"
FOLDER = "--ruleset-folder", "skiffs"
RULE = "damage = max(battle.least_damage, gun.damage - target.armor)"


@pytest.fixture
def skiffs(run):
    assert run("ruleset", "new", "skiffs").status == 0

    def edit(file, old, new):
        path = Path("skiffs", file)
        text = path.read_text("utf-8")
        path.write_text(text.replace(old, new), "utf-8")
        return text[: text.index(old)].count("\n") + 1

    return edit


def test_the_starter_is_under_170_lines(skiffs):
    assert (
        0
        < sum(len(file.read_text("utf-8").splitlines()) for file in Path("skiffs").glob("*.py"))
        < 170
    )


@pytest.mark.parametrize("folder", ["skiffs", "proposed", "my rules", "x"])
def test_a_folder_that_is_taken_or_badly_named_is_refused(folder, skiffs, run):
    assert run("ruleset", "new", folder).status == 2
    assert [path.name for path in Path().iterdir()] == ["skiffs"]


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_copy_of_a_built_in_system_stands_alone_and_fights_alike(name, run, run_apart):
    run("ruleset", "new", "our-game", "--from", name)
    assert not [
        file
        for file in Path("our-game").rglob("*.py")
        if "starkeel.rulesets" in file.read_text("utf-8")
    ]
    sides = [
        key
        for key, file in starkeel.ruleset(name).examples.items()
        if "\nships = " in file.read_text("utf-8")
    ]
    copied, original = (
        run_apart(
            "fight",
            *(f"{id}:{side}" for side in sides[:2]),
            "--seed=1",
            "--json",
            "--ruleset-folder=our-game",
        )
        for id in ("our-game", name)
    )
    assert (copied.json["ruleset"], copied.json["events"]) == ("our-game", original.json["events"])


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("damage = max(n for n in (battle.least_damage, gun.damage - target.armor))", "`for` loop"),
        (
            "damage = max(battle.least_damage, gun.damage - target.armor + 0 * len(gun.name))",
            "not its text",
        ),
        ("damage = sorted((battle.least_damage, gun.damage - target.armor))[1]", "other results"),
        ("damage = max([battle.least_damage, gun.damage - target.armor])", "before the battle"),
    ],
)
def test_code_that_does_not_compile_is_placed_and_still_runs(rule, hint, skiffs, run_apart):
    expected = run_apart(*DUEL, *FOLDER, "--plain").json["wins"]
    line = skiffs("combat.py", RULE, rule)
    ran = run_apart(*DUEL, *FOLDER)
    assert (ran.json["wins"], ran.json["compiled"]) == (expected, False)
    assert all(part in ran.err for part in (f"combat.py, line {line}", rule, hint, "slower")), (
        ran.err
    )


def test_a_print_left_in_the_rules_is_placed_and_does_not_flood_the_checks(skiffs, run_apart):
    line = skiffs("combat.py", "battle.attacks += 1", "battle.attacks += 1; print(damage)")
    failures = [
        check["failure"]
        for check in run_apart("ruleset", "test", "skiffs", "--json").json["checks"]
    ]
    (failure,) = filter(None, failures)
    assert f"combat.py, line {line}" in failure and "`print` does not compile" in failure


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("design.py", "def fields(", "def fields((", "design.py, line"),
        ("design.py", 'design.terms("armor")', 'design.terms("armour")', "design.py, line"),
        ("catalog.toml", "damage = 7", "damag = 7", 'unknown key "damag"'),
        ("catalog.toml", "damage = 7", "damage 7", "catalog.toml"),
        (
            "combat.py",
            "if target is not None:",
            "if target is not None and ship.hull > 0:",
            "favour a place",
        ),
        (
            "combat.py",
            RULE,
            "damage = max(1, gun.damage - target.armor)",
            "least_damage changed no design",
        ),
        ("catalog.toml", "damage = 7", "damage = 6", "--record"),
        (
            "combat.py",
            "target.hull -= damage",
            "target.hull -= damage / 2",
            "Ship.hull holds a float",
        ),
        (
            "combat.py",
            "target.hull -= damage",
            "target.hul = 0",
            "Ship.hul is set, but is not a field",
        ),
        ("combat.py", "guns = tuple(", "guns = list(", "Ship.guns holds a list"),
        (
            "combat.py",
            "table.reaches(6, gun.hits_on)",
            '__import__("random").random() < 0.5',
            "never with `random`",
        ),
        ("__init__.py", 'budget="cost"', 'budget="price"', "the stats are cost"),
    ],
)
def test_a_failure_is_told_in_the_authors_terms(file, old, new, said, skiffs, run_apart):
    skiffs(file, old, new)
    ran = run_apart("ruleset", "test", "skiffs")
    assert ran.status in (1, 2)
    assert said in ran.out + ran.err
    assert "Traceback" not in ran.out + ran.err


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (
            "catalog.toml",
            "damage = 7",
            "heat = 7",
            "catalog.toml, line {line}: unknown key...`heat: int = 0`",
        ),
        (
            "catalog.toml",
            "[parts.Plating]",
            "[part.Plating]",
            "catalog.toml, line {line}...they describe parts",
        ),
        (
            "rulings.toml",
            "default = 1",
            "default = 1.5",
            "rulings.toml, line {line}...a whole number",
        ),
        ("rulings.toml", "reason =", "# reason =", "rulings.toml...reason is missing"),
        ("design.py", "armor: int", "armor: float", "design.py...Fraction"),
        ("design.py", "armor: int = 0", "armor: int", "'armor'...give each column a value"),
        ("design.py", 'design.terms("armor")', "3", "design.py, line {line}...use `set`"),
        ("design.py", "    return stats", "", "`evaluate` must return"),
        (
            "combat.py",
            "from .design",
            "from design",
            "combat.py, line {line}...from .design import",
        ),
        (
            "combat.py",
            'stats["armor"]',
            'stats["armour"]',
            "combat.py, line {line}...added in `evaluate`",
        ),
        (
            "combat.py",
            "gun.hits_on",
            "gun.hit_on",
            "combat.py, line {line}...Did you mean hits_on?",
        ),
        (
            "combat.py",
            "battle.attacks += 1",
            "gun.damage -= 1",
            "combat.py, line {line}...frozen=True",
        ),
        ("combat.py", "Fired(ship, gun, target, damage)", '"Bang"', "is a NamedTuple"),
        ("combat.py", "True, eq=False)\nclass Ship", "True)\nclass Ship", "put eq=False"),
        ("__init__.py", "RULESET =", "Ruleset =", "must have the line RULESET ="),
    ],
)
def test_any_command_tells_a_beginners_mistake_with_its_place_and_cure(
    file, old, new, said, skiffs, run_apart
):
    line = skiffs(file, old, new)
    ran = run_apart("fight", "skiffs:cutter", "skiffs:brawler", "--seed", 1, *FOLDER)
    assert ran.status == 2 and "Traceback" not in ran.err
    assert all(part in ran.err for part in said.format(line=line).split("...")), ran.err


def test_an_installed_package_is_found_by_its_entry_point(skiffs, write, run_apart, tmp_path):
    write("skiffs-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: skiffs\nVersion: 1\n")
    write("skiffs-1.dist-info/entry_points.txt", "[starkeel.rulesets]\nskiffs = skiffs\n")
    assert run_apart(*DUEL, PYTHONPATH=str(tmp_path)).json["compiled"]
    assert "skiffs" in [
        each["id"] for each in run_apart("rules", "--json", PYTHONPATH=str(tmp_path)).json
    ]


@pytest.mark.parametrize("name", ["skiffs", "./skiffs", "..skiffs"])
def test_a_design_or_a_code_never_loads_a_folder(name, skiffs, write, run_apart):
    skiffs("__init__.py", "RULESET =", 'open("loaded", "w").close()\nRULESET =')
    write("a.toml", f"ruleset = {json.dumps(name)}\nsize = 3")
    ran = run_apart("check", "a.toml", codes.encode({"ruleset": name, "size": 3}))
    assert (ran.status, ran.err.count("unknown rule system"), Path("loaded").exists()) == (
        2,
        2,
        False,
    )
