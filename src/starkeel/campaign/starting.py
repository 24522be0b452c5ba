"""Making a new campaign."""

from collections.abc import Sequence
from pathlib import Path

from starkeel.campaign.orders.inbox import first_orders
from starkeel.campaign.orders.waiting import as_notes
from starkeel.campaign.records.importing import import_sheets
from starkeel.campaign.state.campaign_file import CAMPAIGN
from starkeel.campaign.state.knowledge import last_year, update_charts
from starkeel.campaign.state.stored import world_to_data
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Text
from starkeel.core.rulebook.rules import Rules
from starkeel.files.inputs import TableSource
from starkeel.files.loading import Loader
from starkeel.referee.state.setup import rules_to_data
from starkeel.rulesets import with_campaigns
from starkeel.storage.log import Log
from starkeel.storage.saved_game import Location, store_at
from starkeel.storage.secret import Secret


def choose_rules(rules: Rules | str | None, house_rules: TableSource) -> Rules:
    """With no `rules`, those of the first rule system that has a campaign."""
    if not isinstance(rules, Rules):
        rules = Loader(house_rules).rules(rules or with_campaigns()[0].id)
    elif house_rules:
        raise Unusable("give house rules with the name of a rule system, not with its Rules")
    if not rules.ruleset.campaign:
        raise Unusable(f"the {rules.ruleset.id} rules have no campaign on a map")
    return rules


def start_campaign(
    path: Location,
    rules: Rules,
    sheets: Sequence[Path],
    title: str,
    secret: Secret,
    *,
    sample: bool,
) -> list[str]:
    """Store a new campaign, and return what was passed over in its spreadsheets."""
    store = store_at(path, CAMPAIGN)
    world = World(rules)
    if sample:
        sheets = [world.campaign_rules.SAMPLE, *sheets]
    imported = import_sheets(world, sheets, "Opening balance")
    world.news = []
    update_charts(world)
    notes = as_notes(world, first_orders(world, sheets))

    start = {
        "title": Text("the title").read(title) or store.path.stem,
        **rules_to_data(rules),
        "year": last_year(world),
        "text": "the start",
    }
    log = Log(secret)
    log.add("start", start, state=world_to_data(world))
    store.create(log, notes)
    return imported.passed_over
