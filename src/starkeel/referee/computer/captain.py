"""The computer's orders for a round.

It tries standing orders, class by class, by fighting the battle that it imagines on to the end
against usual tactics. Its work is counted and its dice are fixed, so what it knows decides them.
"""

from collections.abc import Sequence
from random import Random

from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.orders import with_orders, write_orders
from starkeel.engine.backends import kernels
from starkeel.engine.backends.compiling import NotCompiled
from starkeel.engine.planning.best_response import Planner
from starkeel.engine.planning.plans import Plans, Squadron
from starkeel.engine.planning.playouts import Playouts
from starkeel.engine.planning.scoring import Results
from starkeel.engine.planning.squadrons import obvious_orders
from starkeel.referee.computer.belief import Belief, imagine
from starkeel.referee.computer.knowledge import Knowledge, OwnShip, knowledge_of
from starkeel.referee.computer.options import orders_to_try
from starkeel.referee.computer.squadrons import Rehearsal, into_squadrons, present_plan
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.ship_orders import RESET, STANDING_ORDERS, SideOrders
from starkeel.referee.state.snapshots import battle_type
from starkeel.tasks.executors import threads

# Effort, as `playouts` counts it
EFFORT_FOR_A_DUEL = 80_000
EFFORT_FOR_EACH_SHIP_MORE = 16_000
MOST_EFFORT = 330_000

HORIZON = 60  # rounds, after which a playout is judged by the damage done
WORTH_OF_A_STALL = 0.3  # less than a draw, since a player wants a fight
WORTH_OF_HULL = 0.1  # of the whole of one side's, where a win is worth 1
# Scores are multiplied by this, so that the search takes gains that are smaller and less sure than
# it would for a whole battle. They add up over the rounds, and a poor choice is soon taken back.
EAGERNESS = 2.5
MISTAKE_CHANCE = 0.75  # for each class in each round, at the easy level


def can_plan(ruleset: Ruleset) -> bool:
    try:
        kernels.kernel(ruleset, battle_type(ruleset))
    except NotCompiled:
        return False
    return True


def computer_orders(history: GameHistory, side: int) -> SideOrders:
    """Orders as a player would send them. With no compiler, only those that objectives call for."""
    is_easy = history.setup.computer.difficulty == "easy"
    plans_ahead = not is_easy and can_plan(history.ruleset)
    if not (is_easy or plans_ahead or history.setup.scenario):
        return {}
    return decide(knowledge_of(history, side), is_easy=is_easy, plans_ahead=plans_ahead)


def decide(known: Knowledge, *, is_easy: bool = False, plans_ahead: bool = True) -> SideOrders:
    classes = into_squadrons(known.commanded)
    if not classes or not known.rules.ruleset.standing_orders:
        return {}
    belief = imagine(known)
    if not belief.enemies:
        return {}
    squadrons = [Squadron(known.team, orders_to_try(ships, belief)) for ships in classes]
    plans: Plans = tuple(obvious_orders(own.filed, belief.battle, own.ship) for own, *_ in classes)
    if is_easy:
        plans = _careless_plans(plans, squadrons, Random(known.round))
    elif plans_ahead:
        plans = _best_plans(known, belief, classes, squadrons, plans)
    return _as_orders(known.rules.ruleset, classes, plans)


def _best_plans(
    known: Knowledge,
    belief: Belief,
    classes: Sequence[Sequence[OwnShip]],
    squadrons: Sequence[Squadron],
    obvious: Plans,
) -> Plans:
    """The search sets out from the last round's plans, and may take back any part of them."""
    battle = belief.battle
    battle.round_limit = min(known.round_limit, known.round + HORIZON)
    ship_count = sum(not ship.gone for ship in battle.ships)
    effort = min(MOST_EFFORT, EFFORT_FOR_A_DUEL + EFFORT_FOR_EACH_SHIP_MORE * (ship_count - 2))
    present = tuple(present_plan(ships[0]) for ships in classes) if known.round else obvious
    rehearsal = Rehearsal(battle, classes)
    with threads(1) as executor:
        playouts = Playouts(known.rules.ruleset, rehearsal.under, present, executor, begun=True)
        plans, _ = Planner(known.team, squadrons, playouts, _score).answer(present, effort)
    return plans


def _score(results: Results) -> float:
    draws = results.wiped_out / 2 + WORTH_OF_A_STALL * results.stalls
    lead = WORTH_OF_HULL * (results.harm_done - results.harm_taken)
    return EAGERNESS * (results.wins + draws + lead)


def _careless_plans(obvious: Plans, squadrons: Sequence[Squadron], random: Random) -> Plans:
    """Most classes follow some order picked at random, besides what is obvious."""
    plans: list[Values] = []
    for plan, squadron in zip(obvious, squadrons, strict=True):
        if squadron.options and random.random() < MISTAKE_CHANCE:
            key = random.choice(list(squadron.options))
            plans.append({key: random.choice(squadron.options[key]), **plan})
        else:
            plans.append(plan)
    return tuple(plans)


def _as_orders(ruleset: Ruleset, classes: Sequence[Sequence[OwnShip]], plans: Plans) -> SideOrders:
    """New standing orders for each ship whose plan has changed."""
    fields = ruleset.standing_orders
    orders = {}
    for ships, plan in zip(classes, plans, strict=True):
        for own in ships:
            present = present_plan(own)
            if plan == present:
                continue
            changes = write_orders(fields, with_orders(fields, {}, plan))
            if present.keys() - plan.keys():
                changes[RESET.key] = True
            orders[own.name] = {STANDING_ORDERS: changes}
    return orders
