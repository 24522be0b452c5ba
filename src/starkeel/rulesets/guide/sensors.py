"""Net sensor ratings: what can be attacked, and the dice that sensors add or cost."""

from starkeel.rulesets.guide.state import Fighter, Ship

INVISIBLE = -3
SEES_SIZE = 0
SEES_DEFENSES = 5
SEES_RATING = 6
SHARP = 8
DOMINANT = 10
DOMINANT_DICE = 2


def net_rating(ship: Ship, other: Ship) -> int:
    return ship.sensor_rating - other.stealth


def beats_cloak(rating: int, vs_cloak: int, other: Ship) -> bool:
    return rating - (other.stealth if other.rulings.cloak_is_net else 0) + vs_cloak > other.cloak


def pierces_cloak(ship: Ship, other: Ship) -> bool:
    return beats_cloak(ship.sensor_rating, ship.vs_cloak, other)


def can_see(ship: Ship, other: Ship) -> bool:
    return net_rating(ship, other) > INVISIBLE and (not other.cloaked or pierces_cloak(ship, other))


def can_attack(ship: Ship, other: Ship) -> bool:
    return other.fighting and other.team != ship.team and can_see(ship, other)


def can_see_fighter(ship: Ship, fighter: Fighter) -> bool:
    """Fighters have no stealth, and few have a cloak."""
    return fighter.deployed and ship.sensor_rating + ship.vs_cloak > fighter.craft.cloak


def sensor_dice(ship: Ship, other: Ship) -> tuple[int, int]:
    """The d6s added to and taken from this ship's rolls against the other."""
    net = net_rating(ship, other)
    theirs = net_rating(other, ship)
    if 0 <= net < SHARP and 0 <= theirs < SHARP:  # the rows of the table that only show facts
        return 0, 0
    added = 0
    taken = DOMINANT_DICE if theirs >= DOMINANT else 0
    if net < 0:
        taken += -net if net > INVISIBLE else ship.rulings.unseen_dice
    elif net >= SHARP and (net < DOMINANT or ship.rulings.top_keeps_bonus):
        added = 1 if net == SHARP else 2
    return added, taken
