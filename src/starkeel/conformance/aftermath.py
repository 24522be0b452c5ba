"""The check that ships come out of one battle fit for the next."""

from starkeel.conformance.subject import Failure, Subject, matchup_name, require
from starkeel.core.errors import StarkeelError
from starkeel.core.ships.fleet import Fleet
from starkeel.core.ships.survivors import survivors_of
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight_out
from starkeel.engine.matchup import launch, muster
from starkeel.files.loading import Loader, only_one
from starkeel.files.saving import fleet_data
from starkeel.files.toml.writing import to_toml


def survivors_keep_their_condition(subject: Subject) -> None:
    """Saved as a fleet and launched from it, each ship has the hull and the `condition` that it
    had.
    """
    for matchup in subject.matchups(20):
        battle = matchup.muster()
        fight_out(subject.ruleset, battle, Seeded(3))
        for side in range(len(matchup.fleets)):
            left = survivors_of(matchup.berths, battle, side)
            if not left:
                continue
            where = f"after {matchup_name(matchup)}, seed 3"
            try:
                saved = only_one(
                    Loader().pasted(
                        to_toml(fleet_data(Fleet("Left", [each.berth for each in left])))
                    )
                )
                assert isinstance(saved, Fleet)
                ships = muster(matchup.rules, [launch(berth, 0, 0) for berth in saved.berths]).ships
            except StarkeelError as error:
                raise Failure(f"the survivors {where} are refused: {error}") from None
            for (berth, ship), again in zip(left, ships, strict=False):
                was = {"hull": ship.hull, **subject.ruleset.condition(ship)}
                now = {"hull": again.hull, **subject.ruleset.condition(again)}
                require(
                    was == now,
                    f"{berth.name} has {was} {where}, and launched from that it has {now}",
                )
