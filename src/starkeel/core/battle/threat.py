"""What an attack on an enemy is worth, under any rule system. This is rule code, and compiles."""

HUNDREDTHS = 100  # expected damage is counted in hundredths of a point
HARMLESS = 1e-12  # the threat of an unarmed ship, which only breaks ties among its like
OVERKILL_WORTH = 1 / 16  # of a shot at an enemy that the shots before it should destroy


def threat_removed(threat: int, damage: int, toughness: int) -> float:
    """An enemy's threat, times the share of a kill that this damage is."""
    if damage <= 0:
        return 0.0
    share = 1.0 if damage >= toughness else float(damage) / float(toughness)
    return share * (float(threat) + HARMLESS)


def worth_of_attack(threat: int, damage: int, toughness: int, incoming: int) -> float:
    """The threat that an attack removes, after the `incoming` damage that is already on its way.

    Once that is enough, further attacks only guard against misses, and are shared out evenly.
    """
    if incoming < toughness:
        return threat_removed(threat, damage, toughness - incoming)
    return OVERKILL_WORTH * threat_removed(threat, damage, incoming + damage)
