"""What the computer player makes of the facts that `text.view` shows."""

from collections.abc import Mapping

from starkeel.kit import Sighting, Status
from starkeel.rulesets.loe.battle.state import Battle, Ship


def believe(battle: Battle, sightings: Mapping[Ship, Sighting]) -> None:
    for ship, sighting in sightings.items():
        ship.barrier = sighting.figure("barrier", ship.barrier)
        ship.rounds_retreating = sighting.figure("rounds of retreat", 0)

        # Nothing is hidden, so a flight that is not seen was lost before the battle.
        for flight in ship.flights:
            if flight not in sightings:
                flight.status = Status.DESTROYED
