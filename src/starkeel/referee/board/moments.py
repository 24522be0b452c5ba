"""What a game's board is made from: what its viewer was shown after each round."""

from collections.abc import Sequence

from starkeel.core.battle.markers import markers_in_view
from starkeel.core.battle.scene import Contact, Scene
from starkeel.referee.history import GameHistory
from starkeel.referee.state.versions import CHANGES
from starkeel.referee.state.views import view_of
from starkeel.reports.board.frames import KnownRound
from starkeel.reports.story.rounds import WitnessedRound
from starkeel.storage.log import Entry

MOST_ROUNDS = 5  # of a run of rounds, only the last are played back
MOST_PIECES = 1_000  # and fewer in a large battle


def moments_of(
    history: GameHistory, viewer: int, rounds: Sequence[WitnessedRound], last: int
) -> list[KnownRound]:
    """The moments before and after some rounds, of which the `last` is the one on show."""
    ships = max((len(each.after) for each in rounds), default=0)
    most = min(MOST_ROUNDS, max(1, MOST_PIECES // max(1, ships)))
    witnessed = {each.round: each for each in rounds[-most:] if each.round}
    first = min(witnessed, default=1) - 1

    # A round is shown as the referee's edits left it.
    last_entries = {entry["round"]: entry for entry in history.log.in_force(*CHANGES)}
    return [
        _moment(history, viewer, last_entries[round], witnessed.get(round))
        for round in range(first, last + 1)
    ]


def _moment(
    history: GameHistory, viewer: int, entry: Entry, witnessed: WitnessedRound | None
) -> KnownRound:
    markers = markers_in_view(scene_after(history, viewer, entry), history.ruleset.marker)
    return KnownRound(entry["round"], view_of(entry, viewer).ships, markers, witnessed)


def scene_after(history: GameHistory, viewer: int, entry: Entry) -> Scene:
    """A copy of the battle, in which the viewer sees just what the log says that it saw."""
    battle = history.battle(entry)
    ships = {ship.tag: ship for ship in battle.ships}
    contacts = {}
    for seen in view_of(entry, viewer).ships:
        contacts[ships[seen.tag]] = Contact(seen.side is not None, seen.facts, seen.position)
    scene = Scene(battle, lambda battle, ship, team: None, viewer)
    scene.show(contacts)
    return scene
