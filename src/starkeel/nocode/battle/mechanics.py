"""From the author's description to the figures that compiled rules read."""

import dataclasses
from collections import Counter

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle.attacks import is_hit
from starkeel.nocode.battle.state import (
    ANY_GROUP,
    NO_GROUP,
    Armor,
    BandShot,
    Critical,
    DamageType,
    Figures,
    Map,
    Mechanics,
    ToHit,
    Weapon,
)
from starkeel.nocode.catalog import Component, Hull, Part
from starkeel.nocode.fields import ANY_PART
from starkeel.nocode.game import component, game_of

PLAIN_BAND = {"name": "", "up_to": plane.MAX_DISTANCE, "to_hit": 0, "dice": 0, "damage": 0}


def map_of(game: kit.Values) -> Map:
    return Map[game["movement"]["map"].upper()]


def bands_of(game: kit.Values) -> list[kit.Values]:
    """A game without range bands has one, which changes nothing."""
    return list(game["bands"]) or [PLAIN_BAND]


def group_number(game: kit.Values, name: str | None) -> int:
    """A number for a group of parts. Those that no critical hit names all share one."""
    if name is None:
        return NO_GROUP
    if name == ANY_PART:
        return ANY_GROUP
    named = [kit.fold(result["disables"] or ANY_PART) for result in game["critical_hits"]]
    return named.index(kit.fold(name)) if kit.fold(name) in named else len(named)


@kit.memoized
def mechanics_of(rules: kit.Rules) -> Mechanics:
    game = game_of(rules)
    armor = game["armor"]
    criticals = tuple(
        Critical(row["name"], row["faces"], group_number(game, row["disables"]), row["damage"])
        for row in game["critical_hits"]
    )
    return Mechanics(
        by_initiative=game["turns"]["order"] == "initiative",
        initiative_dice=game["turns"]["dice"],
        map=map_of(game),
        band_names=tuple(band["name"] for band in bands_of(game)),
        band_ends=tuple(band["up_to"] or 0 for band in bands_of(game)),
        range_dice=game["movement"]["dice"],
        to_hit=_to_hit(game),
        armor=kit.enum_member(Armor, armor["works_as"]),
        least_damage=armor["least_damage"],
        save_die=armor["save_die"],
        save_number=armor["save_number"],
        armor_before_shields=armor["before_shields"],
        missile_die=game["missiles"]["die"],
        stopped_on=game["missiles"]["stopped_on"],
        critical_damage=game["criticals"]["on_damage"] or kit.NEVER,
        critical_die=sum(result.faces for result in criticals),
        criticals=criticals,
    )


def _to_hit(game: kit.Values) -> ToHit:
    chosen = game["to_hit"]
    sign = -1 if chosen["roll_under"] else 1
    is_automatic = chosen["method"] == "automatic"
    is_opposed = chosen["method"] == "opposed"

    def score(shown: int | None, otherwise: int) -> int:
        return otherwise if shown is None else sign * shown

    to_hit = ToHit(
        dice=kit.Dice() if is_automatic else chosen["dice"],
        defense_dice=(chosen["defense_dice"] or chosen["dice"]) if is_opposed else kit.Dice(),
        sign=sign,
        sure_hit=0 if is_automatic else score(chosen["always_hits"], kit.NEVER),
        sure_miss=score(chosen["always_misses"], -kit.NEVER),
        double=score(chosen["double_on"], kit.NEVER),
        critical=score(game["criticals"]["on_roll"], kit.NEVER),
        least_need=0,
        hits=(),
    )
    return _with_chances(to_hit)


def _ways(dice: kit.Dice) -> Counter[int]:
    """The number of ways to roll each total."""
    ways = Counter({dice.plus: 1})
    for _ in range(dice.count):
        before = ways
        ways = Counter()
        for total, count in before.items():
            for face in range(1, dice.sides + 1):
                ways[total + face] += count
    return ways


def _with_chances(to_hit: ToHit) -> ToHit:
    """Add the table by which tactics judge a shot. A double hit counts as two."""
    scores = {to_hit.sign * total: ways for total, ways in _ways(to_hit.dice).items()}
    defenses = _ways(to_hit.defense_dice)
    out_of = sum(scores.values()) * defenses.total()
    needs = range(min(scores) - max(defenses), max(scores) - min(defenses) + 2)

    hits_against = {}
    for total in range(needs[0] + min(defenses), needs[-1] + max(defenses) + 1):
        hitting = [score for score in scores if is_hit(to_hit, score, total)]
        doubled = [score for score in hitting if score >= to_hit.double]
        hits_against[total] = sum(scores[score] for score in hitting + doubled)

    hits = []
    for need in needs:
        ways = sum(count * hits_against[need + defense] for defense, count in defenses.items())
        hits.append((1000 * ways + out_of - 1) // out_of)
    return dataclasses.replace(to_hit, least_need=needs[0], hits=tuple(hits))


def figures_of(game: kit.Values, row: Component) -> Figures:
    resists = [row.resists.get(damage_type["name"], 0) for damage_type in game["damage_types"]]
    return Figures(
        armor=row.armor,
        resists=(0, *resists) if any(resists) else (),
        shields=row.shields,
        recharge=row.recharge,
        evasion=row.evasion,
        accuracy=row.accuracy,
        initiative=row.initiative,
        speed=row.speed,
        point_defense=row.point_defense,
    )


def weapon_of(game: kit.Values, row: Component) -> Weapon:
    damage_type = DamageType()
    for number, each in enumerate(game["damage_types"], 1):
        if each["name"] == row.type:
            figures = {key: value for key, value in each.items() if key != "name"}
            damage_type = DamageType(number, **figures)
    return Weapon(
        name=row.name,
        attacks=tuple(_attack(game, row, band) for band in range(len(bands_of(game)))),
        shots=row.shots,
        type=damage_type,
        piercing=row.piercing,
        cooldown=row.cooldown,
        is_missile=row.missile,
    )


def _attack(game: kit.Values, row: Component, place: int) -> BandShot:
    band = bands_of(game)[place]
    chosen = game["to_hit"]

    number = (chosen["number"] or 0) if row.hits_on is None else row.hits_on
    need = -number if chosen["roll_under"] else number
    need -= band["to_hit"] + kit.for_band(row.to_hit or (0,), place)
    if chosen["ties_miss"]:
        need += 1

    own = kit.parse_dice(kit.for_band(row.damage, place))
    damage = dataclasses.replace(own, plus=own.plus + band["damage"])
    own_rolls = kit.for_band(row.dice or (1,), place)
    rolls = max(0, own_rolls + band["dice"])
    # A weapon that has no dice or no damage of its own in a band cannot fire there
    if min(own_rolls, own.highest, damage.highest) <= 0 or place > _last_band(game, row):
        rolls = 0
    return BandShot(rolls, need, damage)


def _last_band(game: kit.Values, row: Component) -> int:
    """The furthest band that a weapon's `range` reaches into."""
    bands = bands_of(game)
    if not row.range:
        return len(bands) - 1
    if map_of(game) == Map.PLANE:
        return kit.band_at(tuple(band["up_to"] for band in bands), int(row.range))
    return [band["name"] for band in bands].index(row.range)


def reach_of(game: kit.Values, row: Component, weapon: Weapon) -> int:
    """The greatest distance at which a weapon can fire."""
    if map_of(game) != Map.PLANE:
        return 1
    bands = zip(bands_of(game), weapon.attacks, strict=True)
    furthest: int = max((band["up_to"] for band, attack in bands if attack.rolls), default=0)
    return min(furthest, int(row.range)) if row.range else furthest


@kit.memoized
def longest_reach(rules: kit.Rules) -> int:
    """Of any weapon in the game."""
    game = game_of(rules)
    longest = 1
    with kit.track_assumptions():
        for kind in (Hull, Part):
            for name in rules.names(kind):
                row = component(rules, kind, name)
                if row.damage:
                    longest = max(longest, reach_of(game, row, weapon_of(game, row)))
    return longest


def start_distance(rules: kit.Rules) -> int:
    """On the plane. Unless the author says, it is the reach of the game's longest weapon."""
    return int(game_of(rules)["movement"]["start"] or longest_reach(rules))


def start_band(game: kit.Values) -> int:
    """With range bands. Unless the author says, it is the furthest."""
    if map_of(game) != Map.BANDS:
        return 0
    names = [band["name"] for band in game["bands"]]
    return names.index(game["movement"]["start"] or names[-1])
