"""Reading the rulings that a ship takes into battle."""

from collections.abc import Sequence

from starkeel.kit import NEVER, Rules
from starkeel.rulesets.guide.battle.specs import Rulings
from starkeel.rulesets.guide.catalog import DefenseType
from starkeel.rulesets.guide.design.empire import type_table
from starkeel.rulesets.guide.design.parts import FittedPart, rounding

POINTS_A_HIT = {"each_threshold": NEVER, "once_a_hit": 1, "none": 0}


def rulings_of(rules: Rules, parts: Sequence[FittedPart], crewless: bool) -> Rulings:
    """A result rests only on the rulings and types that its ships' parts bring into play."""
    columns: set[str] = set()
    for line in parts:
        columns.update(line.part.figures)

    def has(*wanted: str) -> bool:
        return not columns.isdisjoint(wanted)

    # These are built into the modules, and are read here only to be noted
    for line in parts:
        if line.type:
            rules.row(type_table(line.part), line.type)
    rules.ruling("damage_effects")
    rules.ruling("unlisted_damage")
    rules.ruling("drive_charge", matters=has("speed"))
    rules.ruling("stranded_fighters", matters=has("fighters"))

    fighter_matchups = rules.ruling("fighter_matchups", matters=has("fighters"))
    stacks = has("ram", "repair_hull", "vs_cloak", "attack_bonus")
    rulings = Rulings(
        rounding=rounding(rules),
        rolls_each_round=rules.chose("initiative", "each_round"),
        all_or_nothing=rules.chose("opposed_rolls", "all_or_nothing"),
        matchup_dice=rules.ruling("matchup_dice"),
        points_a_hit=POINTS_A_HIT[rules.ruling("module_damage")],
        hull_marks=rules.ruling("hull_marks"),
        core_per_point=rules.chose("core_damage", "per_point"),
        dead_core_drifts=rules.chose("disabled_core", "adrift"),
        whole_load=rules.chose("cargo_loss", "whole_load", matters=has("cargo", "passengers")),
        needs_skeleton=rules.chose(
            "below_skeleton", "helpless", matters=crewless or has("crew_saved")
        ),
        facts_add_up=rules.chose("sensor_facts", "cumulative"),
        top_keeps_bonus=rules.chose("top_sensors", "keeps_bonus", matters=has("rating")),
        unseen_dice=rules.ruling("unseen_attackers", matters=has("stealth")),
        cloak_is_net=rules.chose("cloak_rating", "net", matters=has("cloak")),
        coordination_screens=rules.chose(
            "fighter_defense", "with_coordination", matters=has("fighters")
        ),
        fighters_strong=fighter_matchups != "none",
        fighters_weak=fighter_matchups == "both",
        aa_halves_roll=rules.chose("aa_against_ships", "half_roll", matters=has("anti_fighter")),
        shields_add_up=rules.chose("fleet_shields", "sum", matters=has("fleet_defense")),
        modules_add_up=rules.chose("stacking", "add", matters=stacks),
        ram_per_cent=rules.ruling("ram_damage", matters=has("ram", "speed")),
        defense_types=len(rules.names(DefenseType)),
    )
    shared: Rulings = rules.memo.setdefault("rulings", rulings)
    return shared
