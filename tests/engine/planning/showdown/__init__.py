"""A game whose best plans can be worked out by hand. One hit destroys a ship, and all fire at once.

A ship hits with its `skill` in 10, or 2 more if it aims carefully. Where signs count, it cannot
miss an enemy whose sign its own beats. A ship that hides neither fires nor can be hit.
"""

from dataclasses import dataclass

from starkeel import kit

SIGNS = ["rock", "paper", "scissors"]  # each beats the one before it
ORDERS = (
    kit.Choice("aim", "how to aim", options=["hasty", "careful"], default="hasty"),
    kit.Choice("sign", options=SIGNS, default="rock"),
    kit.Flag("hide", default=False),
    kit.Whole("prayers", "dice to roll for nothing", high=7, default=0),
    kit.Whole("retreat_at", high=100, usual=range(1), default=None),
)


@dataclass(frozen=True, kw_only=True)
class Part(kit.Row):
    section = "parts"
    cost: int = 0


@dataclass(kw_only=True, eq=False)
class Ship(kit.Combatant):
    chance: int
    sign: int
    hides: bool
    prayers: int
    flees: bool


@dataclass(kw_only=True, eq=False)
class Battle(kit.Battle[Ship]):
    signs_count: int


def evaluate(design):
    stats = kit.Evaluation()
    stats.add("cost", [(design["skill"], "skill")])
    return stats


def launch(berth):
    orders = berth.orders
    return Ship(
        hull=1,
        full_hull=1,
        chance=berth.design["skill"] + (2 if orders["aim"] == "careful" else 0),
        sign=SIGNS.index(orders["sign"]),
        hides=orders["hide"],
        prayers=orders["prayers"],
        flees=orders["retreat_at"] == 100,
    )


def play_round(table: kit.Table, battle: Battle) -> None:
    for ship in battle.ships:
        if ship.flees:
            ship.status = kit.Status.LEFT
    for ship in battle.ships:
        target = kit.choose_target(table, battle, ship)
        if target is not None and not ship.hides and not target.hides:
            for _ in range(ship.prayers):
                table.face(6)
            outguesses = battle.signs_count > 0 and ship.sign == (target.sign + 1) % 3
            battle.attacks += 1
            if table.face(10) <= ship.chance or outguesses:
                target.hull = 0
    kit.count_losses(table, battle)


RULESET = kit.Ruleset(
    package=__name__,
    title="Showdown",
    summary="One hit each.",
    demo=("novice", "novice"),
    sections=(Part,),
    budget="cost",
    design_fields=lambda rules: [kit.Whole("skill", high=10)],
    evaluate=evaluate,
    standing_orders=ORDERS,
    launch=launch,
    muster=lambda rules, ships: Battle(ships=ships, signs_count=rules.ruling("signs_count")),
    play_round=play_round,
    shots=lambda battle, ship, target: [],
    narrate=lambda event, scene: None,
)
