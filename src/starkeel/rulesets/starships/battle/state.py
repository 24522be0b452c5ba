"""What a battle holds besides its ships."""

from dataclasses import dataclass, field

from starkeel import kit
from starkeel.kit import Lineup
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.figures import ActionFigures, Effects, Rulings
from starkeel.rulesets.starships.battle.scales import POINT_BLANK, RANGES
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(kit.Battle[Ship]):
    EDITABLE = ("round_limit",)
    rulings: Rulings
    actions: tuple[ActionFigures, ...] = field(metadata={"saved_as": "tasks"})  # for each Action
    effects: Effects
    turns: list[Ship]  # in initiative order
    in_order: bool = False  # `turns` and the lineups are up to date
    dogfighting: bool = False  # a pilot has declared a maneuver in this battle
    harmless_hits: int = 0  # since one last reached a hull
    acting: Lineup[Ship]  # the ships that began this round
    enemies: tuple[Lineup[Ship], ...]  # the ships that each team is still fighting

    def start_at_range(self, typed: int | str) -> None:
        band = RANGES.index(kit.Choice("range", options=RANGES[POINT_BLANK:]).read(typed))
        for ship in self.ships:
            ship.ranges = [band] * len(self.ships)
            ship.nearest = band

    def enemies_of(self, ship: Ship) -> list[Ship]:
        return self.enemies[ship.team].ships

    def has_enemies(self, ship: Ship) -> bool:
        return self.enemies[ship.team].count > 0

    def could_soon_fire(self, ship: Ship, enemy: Ship) -> bool:
        nearest = max(0, ship.range_to(enemy) - 2)  # if each pilot closes by a band
        return bool(ship.mounts) and ship.build.bands[nearest].fires

    def leader_of(self, ship: Ship) -> Ship:
        """The leader of the ship's wing, which may be the ship itself."""
        return self.ships[ship.leader_number]

    def has_time(self, member: CrewMember, action: Action) -> bool:
        """Does the action still fit in this person's turn?"""
        figures = self.actions[action]
        if figures.major and member.took_major_action:
            return False
        return figures.halves <= member.halves_left

    def spend_time(self, member: CrewMember, action: Action) -> None:
        figures = self.actions[action]
        member.halves_left -= figures.halves
        if figures.major:
            member.took_major_action = True

    def in_force(self, effect: int, until: int) -> int:
        """An effect, or 0 once it has lapsed."""
        return effect if until >= self.round else 0

    @property
    def effect_end(self) -> int:
        """The last round of an effect that starts now."""
        return self.round + self.rulings.effect_rounds
