"""The menu: all that the author of a game may write. Checking and forms are both made from it."""

from collections.abc import Sequence

from starkeel import kit
from starkeel.nocode.field_kinds import (
    HIGHEST_FIGURE,
    HIGHEST_ROLL,
    LONGEST_NAME,
    MOST_BANDS,
    MOST_DICE,
    MOST_ROUNDS,
    MOST_SHOTS,
    Advised,
    Amounts,
    ByBand,
    Declared,
    DieSides,
    ExamplePart,
    FewDice,
    ListedTable,
    Name,
    Needed,
    Rows,
    names_in,
    read_or_default,
    table_in,
)

ANY_PART = "any part"
WEAPON_KEYS = (
    "damage",
    "hits_on",
    "to_hit",
    "dice",
    "shots",
    "range",
    "type",
    "piercing",
    "cooldown",
    "ammo",
    "missile",
)

NAME = Name("name", "what it is called", longest=LONGEST_NAME)
ABOUT = kit.Text("about", "a sentence for the rulebook", default="", longest=400)
ORDER = kit.Choice(
    "order",
    "whether all ships fire at once, or the highest initiative first",
    options=["simultaneous", "initiative"],
    default="simultaneous",
)
MAP = kit.Choice(
    "map",
    "no ranges at all, range bands that all ships change together, or ships on a plane",
    options=["none", "bands", "plane"],
    default="none",
)
METHOD = kit.Choice(
    "method",
    "a roll against a number, a roll against the target's roll, a pool of dice in which each "
    "success is a hit, or no roll",
    options=["roll", "opposed", "pool", "automatic"],
    default="roll",
)
WORKS_AS = kit.Choice(
    "works_as",
    "armor comes off each hit, stops hits that do not exceed it, or helps a roll to save",
    options=["reduction", "threshold", "save"],
    default="reduction",
)


def game_fields(raw: kit.Values) -> list[kit.Field]:
    """The keys of a game. They offer the names that `raw` declares, even if it has mistakes."""
    return [
        kit.Whole("no_code", "marks this file as a game's rules", low=1, high=1, default=1),
        kit.Text("id", "one word, by which designs name these rules", longest=LONGEST_NAME),
        Name("title", "the game's name", longest=LONGEST_NAME),
        kit.Text("summary", "the game in one sentence", default="", longest=400),
        kit.Text("credit", "who made it", default="", longest=400),
        Name("currency", "what costs are counted in", default="points", longest=LONGEST_NAME),
        kit.Whole(
            "round_limit",
            "a battle that lasts this many rounds is a draw",
            low=1,
            high=MOST_ROUNDS,
            default=100,
        ),
        _turns(),
        _movement(raw),
        _to_hit(),
        _armor(),
        _missiles(),
        _criticals(),
        _rows("budgets", "what hulls and parts give and use, such as slots or power", 12, [ABOUT]),
        _rows("stats", "figures of your own, such as crew or cargo", 12, _stat()),
        _rows("bands", "range bands, from the nearest", MOST_BANDS, _band()),
        _rows("damage_types", "kinds of damage, such as laser or ion", 8, _damage_type()),
        _rows("critical_hits", "the table of critical hits", 20, _critical_hit(raw)),
        _rows("hulls", "what a ship is built on", 50, hull_fields(raw)),
        _rows("parts", "what can be fitted to a hull", 200, part_fields(raw)),
        _rows("examples", "ships to try; with none, Starkeel makes some", 50, _example(raw)),
    ]


def _rows(key: str, help: str, most: int, fields: Sequence[kit.Field]) -> Rows:
    return Rows(key, help, each=ListedTable(key, fields=[NAME, *fields]), most=most, default=())


def _figure(key: str, help: str, default: int | None = 0, *, low: int = 0) -> kit.Whole:
    return kit.Whole(key, help, low=low, high=HIGHEST_FIGURE, default=default)


def _modifier(key: str, help: str, default: int | None = 0) -> kit.Whole:
    return _figure(key, help, default, low=-HIGHEST_FIGURE)


def _die(key: str, help: str) -> kit.Whole:
    return DieSides(key, help, low=2, high=100, default=6)


def _needed(key: str, help: str) -> Needed:
    return Needed(key, help, low=-HIGHEST_FIGURE, high=HIGHEST_FIGURE, default=None)


def _declared(raw: kit.Values, key: str, help: str, section: str, advice: str = "") -> Declared:
    remedy = f"To use a new name, add it to the game's {kit.as_words(section)}. {advice}".strip()
    names = names_in(raw, section)
    return Declared(key, help, options=names, section=section, remedy=remedy, default=None)


def _several(raw: kit.Values, key: str, help: str, section: str) -> kit.Several:
    return kit.Several(key, help, each=_declared(raw, key, help, section), default=())


def _amounts(raw: kit.Values, key: str, help: str, section: str, *, low: int = 0) -> Amounts:
    fields = [_figure(name, "", low=low) for name in names_in(raw, section)]
    return Amounts(key, help, fields=fields, section=section, default=kit.read_table(fields, {}))


def _uses(raw: kit.Values) -> Amounts:
    advice = "Put what a part takes up under uses, and what it adds under gives."
    fields = [
        Advised(name, high=HIGHEST_FIGURE, default=0, advice=advice)
        for name in names_in(raw, "budgets")
    ]
    default = kit.read_table(fields, {})
    return Amounts("uses", "what one takes up", fields=fields, section="budgets", default=default)


def _distance(raw: kit.Values, key: str, help: str) -> kit.Field:
    """A distance on the plane, and otherwise the name of a band."""
    if read_or_default(MAP, table_in(raw, "movement")) == "plane":
        return _figure(key, f"{help}, as a distance", None, low=1)
    return _declared(raw, key, f"{help}, as the name of a band", "bands")


# The mechanics


def _turns() -> kit.Group:
    dice = FewDice("dice", "rolled each round, and added to initiative", default=kit.Dice())
    return kit.optional_group("turns", "who fires first", [ORDER, dice])


def _movement(raw: kit.Values) -> kit.Group:
    fields = [
        MAP,
        _distance(raw, "start", "how far apart the sides begin"),
        FewDice(
            "dice", "added to each side's speed, to see who sets the range", default=kit.Dice()
        ),
        kit.Whole(
            "backing_speed",
            "per cent of its speed at which a ship can back away and still fire",
            high=100,
            default=50,
        ),
        kit.Whole(
            "escape_rounds",
            "rounds without firing that a retreating ship needs to get away",
            low=1,
            high=100,
            default=3,
        ),
    ]
    return kit.optional_group("movement", "ranges, and getting away", fields)


def _to_hit() -> kit.Group:
    fields = [
        METHOD,
        FewDice("dice", "what an attack rolls; in a pool, one of its dice", default=kit.Dice(1, 6)),
        _needed("number", "what the roll must reach, before the target's evasion"),
        kit.Flag("roll_under", "low rolls hit: the roll must be the number or less", default=False),
        FewDice("defense_dice", "what the target rolls; left out, the same dice", default=None),
        kit.Flag("ties_miss", "the attacker must beat the target's total", default=False),
        _needed("always_hits", "dice that show this or better hit, whatever is added"),
        _modifier("always_misses", "dice that show this or worse miss, whatever is added", None),
        _needed("double_on", "a hit whose dice show this or better does double damage"),
    ]
    return kit.optional_group("to_hit", "how an attack hits", fields)


def _armor() -> kit.Group:
    fields = [
        WORKS_AS,
        _figure("least_damage", "armor never reduces a hit below this"),
        _die("save_die", "the sides of the die that is rolled to save"),
        _figure("save_number", "what the die plus the armor must reach", 7),
        kit.Flag("before_shields", "armor counts before shields, not after", default=False),
    ]
    return kit.optional_group("armor", "how armor protects", fields)


def _missiles() -> kit.Group:
    fields = [
        _die("die", "the sides of the die that point defense rolls"),
        Needed("stopped_on", "this or more shoots a missile down", low=1, high=100, default=4),
    ]
    return kit.optional_group("missiles", "how point defense works", fields)


def _criticals() -> kit.Group:
    fields = [
        _needed("on_roll", "when the dice to hit show this or better"),
        _figure("on_damage", "when one hit takes this much hull or more", None, low=1),
    ]
    return kit.optional_group("criticals", "when a hit that damages the hull is critical", fields)


# The lists


def _stat() -> list[kit.Field]:
    return [ABOUT, _modifier("least", "every ship must have this much", None)]


def _band() -> list[kit.Field]:
    return [
        _figure("up_to", "the distance at which it ends", None, low=1),
        _modifier("to_hit", "added to every attack at this range"),
        kit.Whole("dice", "added to every pool", low=-MOST_DICE, high=MOST_DICE, default=0),
        _modifier("damage", "added to the damage of every hit"),
    ]


def _damage_type() -> list[kit.Field]:
    return [
        kit.Whole("to_shields", "per cent of its damage to shields", low=1, high=1000, default=100),
        kit.Whole("to_hull", "per cent of its damage to the hull", high=1000, default=100),
        kit.Flag("ignores_shields", "it goes straight through shields", default=False),
        kit.Flag("ignores_armor", "it goes straight through armor", default=False),
    ]


def _critical_hit(raw: kit.Values) -> list[kit.Field]:
    return [
        Advised(
            "faces",
            "how many faces of the table's die give it",
            low=1,
            high=100,
            default=1,
            advice="Count them: a result on 4 to 6 has 3 faces.",
        ),
        Declared(
            "disables",
            "the group of parts of which one is knocked out",
            options=[*names_in(raw, "parts", "group"), ANY_PART],
            remedy="To make a group, give some parts the same group, such as engines.",
            default=None,
        ),
        FewDice("damage", "extra damage to the hull", default=kit.Dice()),
    ]


def _cost(help: str) -> kit.Whole:
    return kit.Whole("cost", help, default=0)


def hull_fields(raw: kit.Values) -> list[kit.Field]:
    return [
        ABOUT,
        _cost("the price of the bare hull"),
        kit.Whole("hull", "the damage that destroys it", low=1, high=HIGHEST_FIGURE),
        _figure("size", "what some parts' costs are multiplied by", 1, low=1),
        kit.Whole("max_cost", "the most that the whole ship may cost", default=None),
        _amounts(raw, "gives", "its room for parts", "budgets"),
        *_ship_figures(raw),
        *_weapon(raw),
    ]


def part_fields(raw: kit.Values) -> list[kit.Field]:
    return [
        ABOUT,
        kit.Text("group", "such as weapons or engines", default="", longest=LONGEST_NAME),
        _cost("the price of one"),
        kit.Ratio("cost_per_size", "more for each point of the hull's size", default=0),
        _uses(raw),
        _amounts(raw, "uses_per_size", "more for each point of the hull's size", "budgets"),
        _amounts(raw, "uses_percent", "more, as per cent of what the hull gives", "budgets"),
        _amounts(raw, "gives", "the room that one adds", "budgets"),
        _figure("limit", "the most that one ship may have", None, low=1),
        _several(raw, "needs", "parts that the ship must also have", "parts"),
        _several(raw, "excludes", "parts that the ship may not also have", "parts"),
        _several(raw, "only_on", "the only hulls that can take it", "hulls"),
        _amounts(raw, "needs_stats", "the least of your own stats that the ship needs", "stats"),
        _figure("hull", "extra damage that the ship can take"),
        *_ship_figures(raw),
        *_weapon(raw),
    ]


def _ship_figures(raw: kit.Values) -> list[kit.Field]:
    """What a hull or a part adds to the whole ship."""
    return [
        _figure("armor", "protects against every hit"),
        _amounts(raw, "resists", "extra armor against one type of damage", "damage_types"),
        _figure("shields", "points that absorb damage"),
        _figure("recharge", "shield points that come back each round"),
        _modifier("evasion", "makes the ship harder to hit"),
        _modifier("accuracy", "added to all of the ship's attacks"),
        _modifier("initiative", "the highest fires first"),
        _modifier("speed", "for moving, or for setting the range"),
        _figure("point_defense", "missiles that it can shoot at in a round"),
        _amounts(raw, "stats", "what it adds to your own stats", "stats", low=-HIGHEST_FIGURE),
    ]


def _weapon(raw: kit.Values) -> list[kit.Field]:
    def by_band(each: kit.Field) -> ByBand:
        help = f"{each.help}; one figure, or one for each band"
        return ByBand(each.key, help, each=each, bands=len(names_in(raw, "bands")), default=())

    return [
        by_band(FewDice("damage", "of each hit, which makes this a weapon")),
        Needed(
            "hits_on", "its own number, in place of the game's", high=HIGHEST_ROLL, default=None
        ),
        by_band(_modifier("to_hit", "added to its attacks")),
        by_band(kit.Whole("dice", "the size of its pool", high=MOST_DICE)),
        kit.Whole("shots", "attacks each time that it fires", low=1, high=MOST_SHOTS, default=1),
        _distance(raw, "range", "how far it reaches"),
        _declared(raw, "type", "its type of damage", "damage_types", "A kind of part is a group."),
        _figure("piercing", "armor that it ignores"),
        kit.Whole("cooldown", "rounds that it must wait after firing", high=10, default=0),
        _figure("ammo", "times that it can fire in a battle; left out, no limit", None, low=1),
        kit.Flag("missile", "point defense can shoot it down", default=False),
    ]


def _example(raw: kit.Values) -> list[kit.Field]:
    remedy = "Mend this example, or delete it."
    part = Declared(
        "part", "its name", options=names_in(raw, "parts"), section="parts", remedy=remedy
    )
    line = ExamplePart("parts", fields=[part, _figure("count", "how many", 1, low=1)])
    return [
        Declared(
            "hull",
            "what it is built on",
            options=names_in(raw, "hulls"),
            section="hulls",
            remedy=remedy,
        ),
        kit.Several("parts", "what is fitted to it", each=line, default=()),
        kit.Text("notes", "a sentence about it", default="", longest=400),
    ]
