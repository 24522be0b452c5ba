"""Fighting a battle by standing orders."""

from starkeel.campaign.turns.battles import PAUSE, battle_name, battle_secret, battle_sides
from starkeel.campaign.turns.results import Account, BattleResult, Participant, take_result
from starkeel.core.battle.scene import REFEREE
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup
from starkeel.storage.secret import Secret, SecretDice


def matchup_of(world: World, battle: CampaignBattle) -> Matchup | None:
    """The sides of a battle, ready to fight; or None, if no two enemies are left."""
    sides = battle_sides(world, battle)
    if not sides:
        return None
    try:
        return Matchup(sides, allow_illegal=True, as_listed=True)
    except Unusable as error:
        raise Refused(
            f"{battle_name(world, battle)} has {error.problem}. "
            "Enter its result from a spreadsheet of its ships instead.",
            remedy=PAUSE,
        ) from None


def fight(world: World, battle: CampaignBattle, secret: Secret) -> list[Account]:
    """Settle a battle. There is no account of it if nobody was left to fight."""
    matchup = matchup_of(world, battle)
    if matchup is None:
        battle.settled = True
        return []

    # A ship's tag comes from the secret, so that it tells nothing of the ship.
    dice_secret = battle_secret(world, battle, secret)
    state = matchup.muster()
    for unit in state.ships:
        unit.tag = dice_secret.digest("tag", unit.side, unit.name)[:3].hex().upper()

    viewers = [*range(len(matchup.names)), REFEREE]
    narrator = Narrator(matchup.ruleset, state, SecretDice(dice_secret, 0), viewers)
    narrator.begin()
    while not state.over:
        narrator.play_round()

    # Fighters and missiles come after the ships, and have no berths.
    ships = [
        Participant(side, berth, unit)
        for (side, berth), unit in zip(matchup.berths, state.ships, strict=False)
    ]
    winners = matchup.sides_of(state.winner)
    result = BattleResult(matchup.names, ships, winners, state.round, narrator.lines)
    return [take_result(world, battle, secret, result)]
