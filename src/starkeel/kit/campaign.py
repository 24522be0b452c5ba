"""For rule systems with a campaign on a map, or with trips and repairs between battles."""

from starkeel.core.campaign.downtime import (
    Activity,
    ActivityForecast,
    ActivityResult,
    Charge,
    Downtime,
)
from starkeel.core.campaign.records import (
    ALLIED,
    HOSTILE,
    MOST_SHIPS,
    NEUTRAL,
    BuildOrder,
    CampaignFleet,
    CampaignShip,
    DetectedShip,
    Empire,
    Square,
)
from starkeel.core.campaign.world import World

__all__ = [
    "ALLIED",
    "HOSTILE",
    "MOST_SHIPS",
    "NEUTRAL",
    "Activity",
    "ActivityForecast",
    "ActivityResult",
    "BuildOrder",
    "CampaignFleet",
    "CampaignShip",
    "Charge",
    "DetectedShip",
    "Downtime",
    "Empire",
    "Square",
    "World",
]
