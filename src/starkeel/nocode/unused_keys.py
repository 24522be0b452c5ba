"""Which of the menu's keys do nothing, given the mechanics that an author has chosen."""

from starkeel import kit
from starkeel.nocode.field_kinds import read_or_default, table_in
from starkeel.nocode.fields import MAP, METHOD, ORDER, WORKS_AS


def unused_keys(raw: kit.Values) -> dict[str, str]:
    """The keys, such as "parts.dice", that do nothing with the mechanics that `raw` chooses.

    Each comes with the choice that would make it count.
    """
    order = read_or_default(ORDER, table_in(raw, "turns"))
    map_kind = read_or_default(MAP, table_in(raw, "movement"))
    method = read_or_default(METHOD, table_in(raw, "to_hit"))
    armor = read_or_default(WORKS_AS, table_in(raw, "armor"))
    unused: dict[str, str] = {}

    def only_if(is_chosen: bool, choice: str, keys: str, columns: str = "") -> None:
        if not is_chosen:
            for key in keys.split():
                unused.setdefault(key, choice)
            for column in columns.split():
                unused.setdefault(f"hulls.{column}", choice)
                unused.setdefault(f"parts.{column}", choice)

    only_if(order == "initiative", '"initiative" as the order of turns', "turns.dice", "initiative")
    only_if(
        map_kind != "none",
        '"bands" or "plane" as the map',
        "bands movement.start",
        "speed range",
    )
    only_if(map_kind == "bands", '"bands" as the map', "movement.dice")
    only_if(map_kind == "plane", '"plane" as the map', "movement.backing_speed bands.up_to")
    only_if(
        method in ("roll", "pool"),
        '"roll" or "pool" as the method to hit',
        "to_hit.number to_hit.roll_under",
        "hits_on",
    )
    only_if(
        method != "automatic",
        'a method to hit other than "automatic"',
        "to_hit.dice to_hit.always_hits to_hit.always_misses to_hit.double_on "
        "criticals.on_roll bands.to_hit",
        "to_hit evasion accuracy",
    )
    only_if(
        method == "opposed",
        '"opposed" as the method to hit',
        "to_hit.defense_dice to_hit.ties_miss",
    )
    only_if(method == "pool", '"pool" as the method to hit', "bands.dice", "dice")
    only_if(armor == "reduction", '"reduction" as what armor works as', "armor.least_damage")
    only_if(armor == "save", '"save" as what armor works as', "armor.save_die armor.save_number")
    return unused
