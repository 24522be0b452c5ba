"""The compiler, tried on the starter rule system with changes. Each command is a process of its
own.
"""

from pathlib import Path

DUEL = (
    "simulate",
    "skiffs:cutter",
    "skiffs:brawler",
    "--ruleset-folder",
    "skiffs",
    "--seed",
    1,
    "--json",
)
EVERY_SLICE = """
    for start in range(-5, 6):
        for stop in range(-5, 6):
            for each in ship.guns[start:stop]:
                battle.attacks += each.damage * (start + 6) * (stop + 17)
        for each in ship.guns[start:]:
            battle.attacks += each.hits_on
        for each in ship.guns[:start]:
            battle.attacks += 1000 * each.hits_on
"""


def test_rules_compile_although_an_example_that_they_train_on_is_broken(run, run_apart, write):
    run("ruleset", "new", "skiffs")
    write("skiffs/examples/another.toml", "ruleset = [")
    assert run_apart(*DUEL, STARKEEL_CACHE="cache").json["compiled"]


def test_a_compiled_slice_holds_what_pythons_does(run, run_apart, write):
    run("ruleset", "new", "skiffs")
    rules = Path("skiffs/combat.py").read_text(encoding="utf-8")
    write("skiffs/combat.py", rules.replace("\n    battle.attacks += 1\n", EVERY_SLICE))
    compiled, plain = (run_apart(*DUEL, "--battles", 20, *how).json for how in ([], ["--plain"]))
    assert compiled["compiled"]
    assert compiled["shots"] == plain["shots"] > 1_000_000
