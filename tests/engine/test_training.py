"""The compiler fights a rule system's examples, to learn which way its branches go."""


def test_rules_compile_although_an_example_is_broken(run, run_apart, tmp_path):
    assert run("ruleset", "new", "skirmish").status == 0
    examples = tmp_path / "skirmish" / "examples"
    (examples / "another.toml").write_text("ruleset = [", encoding="utf-8")
    ran = run_apart(
        *("simulate", "skirmish:cutter", "skirmish:brawler", "--ruleset-folder", "skirmish", "--json"),
        STARKEEL_CACHE=str(tmp_path / "cache"),
    )
    assert (ran.json["battles"], ran.json["compiled"]) == (100_000, True)
