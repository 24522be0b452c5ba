"""A campaign, as a game that can run by itself."""

import math
from functools import cached_property
from pathlib import Path

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.turns.battles import battle_sides
from starkeel.core.campaign.records import Empire
from starkeel.core.campaign.world import World
from starkeel.hosting.hosted_battle import HostedBattle
from starkeel.hosting.hosted_game import HostedGame, News
from starkeel.hosting.schedule import schedule_of, set_schedule
from starkeel.referee.game import Game

LOOK_SECONDS = 5  # between looks at the games that a year waits for
LOOK_FOR_BATTLES = "Look at your own page, in case you have a battle to command."


class HostedCampaign(HostedGame):
    """Years are played one at a time. To `run_on` is for the rounds of the battles."""

    PERIOD = "year"

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.campaign = campaign

    def reopened(self) -> "HostedCampaign":
        return HostedCampaign(Campaign(self.campaign.store))

    @cached_property
    def world(self) -> World:
        return self.campaign.world()

    @property
    def title(self) -> str:
        return self.campaign.title

    @property
    def due(self) -> int:
        return self.world.year

    @property
    def turn(self) -> int:
        return self.campaign.log.in_force("start", "turn")[-1].number

    @cached_property
    def _awaited(self) -> list[str]:
        given = self.campaign.given(self.world)
        awaited = []
        for name, empire in self.world.empires.items():
            is_ready = name in given and not review_orders(self.world, name, given[name]).faults
            if not is_ready and self._is_in_play(empire):
                awaited.append(name)
        return awaited

    def _is_in_play(self, empire: Empire) -> bool:
        owners = (system.owner for system in self.world.systems.values())
        return bool(empire.fleets) or empire.name in owners

    @property
    def awaited(self) -> list[str]:
        """Orders that need mending do not count, and a fallen empire is not waited for."""
        return [] if self.world.moved else self._awaited

    @property
    def hold(self) -> str:
        if self.world.moved:
            return f"The fleets have moved, and year {self.due} has yet to be finished."
        if not self._awaited and not self.campaign.given(self.world):
            return "No empire has a fleet or a system yet."
        return ""

    def play(self, *, run_on: bool) -> None:
        self.campaign.turn(self.due, pause=self.campaign.hands_out_battles, skip_stale=True)

    def work_on_hold(self, now: float) -> float:
        """Hand out a battle, bring one back, or finish the year once all are settled."""
        if not self.world.moved:
            return math.inf
        numbered = enumerate(self.world.clashes, 1)
        waiting = [number for number, battle in numbered if not battle.settled]
        if not waiting:
            self.campaign.turn(self.due)
            return now
        for number in waiting:
            if self._move_battle_on(number):
                return now
        return now + LOOK_SECONDS

    def _move_battle_on(self, number: int) -> bool:
        """Take the next step of one battle, and say whether there was one."""
        battle = self.world.clashes[number - 1]
        if battle.game:
            game = self._game_of(number)
            if game and game.over:
                self.campaign.take_game(number, game)
                return True
            return False
        if battle.handed_out or not self.campaign.hands_out_battles:
            return False

        if battle_sides(self.world, battle):
            game = self.campaign.hand_out(number, self._new_game_path(number))
            set_schedule(HostedBattle(game), schedule_of(self.campaign))
        else:
            self.campaign.fight(number)  # nobody is left to fight it
        return True

    def _game_of(self, number: int) -> Game | None:
        """Its file may have been renamed."""
        beside = self.campaign.store.path.parent.glob("*.game")
        return self.campaign.game_of(number) or self.campaign.game_of(number, beside)

    def _new_game_path(self, number: int) -> Path:
        file = self.campaign.store.path
        name = f"{file.stem}-year-{self.due}-battle-{number}"
        path = file.with_name(f"{name}.game")
        copy = 1
        while path.exists():
            copy += 1
            path = file.with_name(f"{name}-{copy}.game")
        return path

    def news(self, after: int) -> News | None:
        """All that is public is that a year has been played, has paused or was taken back."""
        log = self.campaign.log
        in_force = {entry.number for entry in log.in_force()}
        for entry in log.entries[after + 1 :]:
            if entry.kind == "undo" and log.entries[entry["from"]].kind == "turn":
                return self._notice(entry, f"The referee took back year {entry['year']}.")
            if entry.kind != "turn" or entry.number not in in_force:
                continue
            if not self.campaign.world_after(entry).moved:
                text = f"Year {entry['year']} has been played. Your report is on your own page."
                return self._notice(entry, text)
            if entry.number == self.turn:
                return self._notice(entry, f"{self.hold} {LOOK_FOR_BATTLES}")
        return None
