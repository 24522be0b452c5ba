"""Net sensor ratings: what can be attacked, and the dice that sensors add or cost."""

from starkeel.rulesets.guide.battle.state import Fighter, Ship

# Rows of the table of net sensor ratings
INVISIBLE = -3
SEES_SIZE = 0
SEES_WEAPONS = 4
SEES_DEFENSES = 5
SEES_RATING = 6
SEES_ALL = 7
SHARP = 8
DOMINANT = 10

DOMINANT_DICE = 2


def net_rating(ship: Ship, other: Ship) -> int:
    return ship.sensor_rating - other.stealth


def team_rating(ship: Ship, other: Ship) -> int:
    """The best net rating that the ship's team has on another, since friends share what they see.

    Of a cloaked ship, each knows only what it sees for itself.
    """
    if other.cloaked:
        return net_rating(ship, other)
    return max(1, ship.force.best_sensors - ship.force.jammed) - other.stealth


def is_identified(ship: Ship, other: Ship) -> bool:
    return team_rating(ship, other) >= SEES_SIZE


def knows(ship: Ship, other: Ship, row: int) -> bool:
    """Does the ship's team know what this row of the table shows of the other ship?"""
    rating = team_rating(ship, other)
    return rating >= row if ship.rulings.facts_add_up else rating == row


def beats_cloak(rating: int, vs_cloak: int, other: Ship) -> bool:
    """Do sensors with this rating, and this bonus against cloaks, see through the other's cloak?"""
    if other.rulings.cloak_is_net:
        rating -= other.stealth
    return rating + vs_cloak > other.cloak


def pierces_cloak(ship: Ship, other: Ship) -> bool:
    return beats_cloak(ship.sensor_rating, ship.vs_cloak, other)


def can_see(ship: Ship, other: Ship) -> bool:
    return net_rating(ship, other) > INVISIBLE and (not other.cloaked or pierces_cloak(ship, other))


def can_attack(ship: Ship, other: Ship) -> bool:
    return other.fighting and other.team != ship.team and can_see(ship, other)


def can_see_fighter(ship: Ship, fighter: Fighter) -> bool:
    """Fighters have no stealth, and few have a cloak."""
    return fighter.deployed and ship.sensor_rating + ship.vs_cloak > fighter.craft.cloak


def rating_dice(ship: Ship, net: int) -> int:
    """Poor sensors cost d6s, and sharp ones add them."""
    if net <= INVISIBLE:
        return -ship.rulings.unseen_dice
    if net < 0:
        return net
    if net >= SHARP and (net < DOMINANT or ship.rulings.top_keeps_bonus):
        return 1 if net == SHARP else 2
    return 0


def sensor_dice(ship: Ship, other: Ship) -> tuple[int, int]:
    """The d6s added to and taken from this ship's rolls against the other."""
    net = net_rating(ship, other)
    their_net = net_rating(other, ship)
    if 0 <= net < SHARP and 0 <= their_net < SHARP:  # these rows of the table only show facts
        return 0, 0
    dice = rating_dice(ship, net)
    added = max(0, dice)
    taken = max(0, -dice)

    # An enemy whose sensors dominate costs it more
    if their_net >= DOMINANT:
        taken += DOMINANT_DICE
    return added, taken
