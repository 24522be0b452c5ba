"""A campaign's log, in which each step holds the whole world as it then stood."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from starkeel.campaign.state.knowledge import last_year, update_charts
from starkeel.campaign.state.stored import world_from_data, world_to_data
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.referee.state.setup import rules_from_data
from starkeel.storage.log import Entry
from starkeel.storage.order_intake import fingerprint
from starkeel.storage.saved_game import Location, SavedGame, store_at
from starkeel.storage.store import FileKind

CAMPAIGN = FileKind("campaign", b"SKcp", 2)


class CampaignFile(SavedGame):
    """The kinds of entry are start, turn, battle, edit and undo."""

    def __init__(self, path: Location) -> None:
        super().__init__(store_at(path, CAMPAIGN))
        self.title = str(self.log.entries[0]["title"])

    @cached_property
    def rules(self) -> Rules:
        return rules_from_data(self.log.entries[0].data)

    def world(self, year: int | None = None) -> World:
        """A copy of the whole state: now, or as it stood after an earlier year."""
        entries = self.log.in_force()
        if year is not None:
            year = Whole("the year", high=entries[-1]["year"]).read(year)
            entries = [entry for entry in entries if entry["year"] <= year or entry.kind == "start"]
        return self.world_after(entries[-1])

    def version(self) -> tuple[str, str]:
        """What tells this state from every other. Copies of a file can share a seal, and differ."""
        state = self.log.in_force()[-1].attachments["state"]
        return self.log.last_seal, fingerprint(state)

    def world_after(self, entry: Entry) -> World:
        return world_from_data(self.rules, entry.attachments["state"])

    def accounts(self, year: int) -> list[dict[str, Any]]:
        """The stories of a year's battles. One whose result came from a sheet has none."""
        accounts = []
        for entry in self.log.in_force():
            if entry["year"] == year and "accounts" in entry.attachments:
                accounts += entry.attachments["accounts"]
        return accounts

    def save_step(
        self,
        kind: str,
        text: str,
        world: World,
        data: Values | None = None,
        used_notes: Sequence[str] = (),
        **attachments: Any,
    ) -> None:
        """Log a step and the world that it led to.

        The notes that the step has used are cleared. It is Refused if one of them has changed.
        """
        update_charts(world)
        data = {"year": last_year(world), "text": text, **(data or {})}
        cleared = {key: None for key in used_notes if key in self.notes}
        with self.saving(relying_on=used_notes, notes=cleared):
            self.log.add(kind, data, state=world_to_data(world), **attachments)
