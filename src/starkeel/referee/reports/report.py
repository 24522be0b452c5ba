"""Reports for the public, a side or the referee: gathering from the log what that viewer knows."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import Ending
from starkeel.core.errors import Refused
from starkeel.core.fields import Whole, enum_member
from starkeel.core.text.document import Document, Picture
from starkeel.core.text.words import count_of, join_words
from starkeel.engine.fight import StoryLine
from starkeel.referee.board.moments import moments_of
from starkeel.referee.history import GameHistory
from starkeel.referee.reports import documents
from starkeel.referee.reports.luck import measure_luck
from starkeel.referee.reports.rounds import dice_notes, orders_given
from starkeel.referee.reports.short_report import short_report
from starkeel.referee.reports.summary import changed_facts, notices, summarize
from starkeel.referee.state.side_names import title_with
from starkeel.referee.state.versions import CHANGES
from starkeel.referee.state.views import view_of
from starkeel.reports.battles.fights import result_sentence
from starkeel.reports.board.board import Board
from starkeel.reports.ships.scenarios import opening_words, victory_terms
from starkeel.reports.story.movement import Sides
from starkeel.reports.story.rounds import WitnessedRound, witness_round
from starkeel.reports.story.telling import tell_rounds


class Report:
    """Some rounds as `viewer` knew them, who is a side, PUBLIC or REFEREE.

    They are the latest run of rounds, or one `round`, or all `since` an earlier one, or the `whole`
    game.
    """

    def __init__(
        self,
        history: GameHistory,
        viewer: int = PUBLIC,
        *,
        round: int | None = None,
        since: int | None = None,
        whole: bool = False,
        rolls: bool = False,
    ) -> None:
        self.history = history
        self.viewer = viewer
        self.has_rolls = rolls  # its document has every roll, without being asked
        self.sides = history.side_names(viewer)
        log = history.log

        # Find the first and last rounds that it tells of. The opening is round 0.
        by_round = log.in_force("start", "round")
        self.last = history.round
        self.first = by_round[-1].data.get("first", 0)
        if round is not None:
            self.last = Whole("round", high=history.round).read(round)
            self.first = self.last
        if since is not None:
            self.first = Whole("since", high=self.last).read(since)
        if whole:
            self.first = 0
        self._is_current = self.last == history.round

        # Take all that was logged in that time, whether or not it was undone.
        start = by_round[self.first - 1].number + 1 if self.first else 0
        stop = len(log.entries) if self._is_current else by_round[self.last].number + 1
        self._logged = log.entries[start:stop]

        # Take the changes in force. An edit is told once, with the round after which it was made.
        changes = log.in_force(*CHANGES)
        self._changes = [entry for entry in changes if self.first <= entry["round"] <= self.last]
        self._before = [entry for entry in changes if entry["round"] == self.first - 1]

        # Read what the viewer was told, and the ships that it saw at first and after each change.
        self._views = [view_of(entry, viewer) for entry in self._changes]
        opening = view_of(self._before[-1] if self._before else changes[0], viewer)
        self.lines = [line for view in self._views for line in view.lines]
        self.frames = [opening.ships, *(view.ships for view in self._views)]
        self.ships_seen = self.frames[-1]

    # The data

    def data(self) -> dict[str, Any]:
        return dict(self._data)

    @property
    def winners(self) -> list[int]:
        return self.history.winners(self._changes[-1])

    @property
    def outcome(self) -> str:
        """A sentence on how the battle ended, or nothing if it had not."""
        last = self._changes[-1]
        if last["ending"]:
            winners = [self.sides[side] for side in self.winners]
            ending = enum_member(Ending, last["ending"])
            return result_sentence(winners, ending, self.last, last.data.get("objectives_met", ()))
        if self._is_current and self.history.over:
            who = "player" if self.history.setup.computer.solo else "referee"
            return f"The {who} has ended the battle after {count_of(self.last, 'round')}."
        return ""

    @cached_property
    def rounds(self) -> list[WitnessedRound]:
        """The moves, fire and losses of each round. The opening is round 0."""
        found = []
        changes = zip(self._changes, self._views, self.frames, strict=False)
        for entry, view, before in changes:
            if entry.kind != "edit":
                found.append(witness_round(entry["round"], view.lines, before, view.ships))
        return found

    @cached_property
    def summary(self) -> list[str]:
        sentences = summarize(self.lines, self.frames, for_referee=self.viewer == REFEREE)
        return [*self._taken_back(), *sentences]

    @cached_property
    def _data(self) -> dict[str, Any]:
        setup = self.history.setup
        rounds = [entry for entry in self._changes if entry.kind == "round"]
        news = notices(self.lines, self.frames, for_referee=self.viewer == REFEREE)
        teams = self.history.teams_at(self._changes[-1])
        scenario = setup.scenario
        side = None if self.viewer in (PUBLIC, REFEREE) else self.viewer
        data = {
            "title": title_with(setup, self.sides),
            "ruleset": setup.ruleset.id,
            "sides": self.sides,
            "teams": teams,
            "briefing": opening_words(scenario, side) if scenario else [],
            "victory_terms": victory_terms(scenario) if scenario else [],
            "viewer": {PUBLIC: "public", REFEREE: "referee"}.get(self.viewer, self.viewer),
            "audience": self._audience(),
            "first_round": self.first,
            "round": self.last,
            "over": bool(self.outcome),
            "winners": self.winners,
            "outcome": self.outcome,
            "orders_due": self._is_current and not self.outcome,
            "summary": self.summary,
            "notices": [*self._taken_back(), *news],
            "story": tell_rounds(self.rounds, Sides(self.sides, teams)),
            "witnessed": [each.data() for each in self.rounds],
            "earlier_edits": sum(entry.kind == "edit" for entry in self._before),
            "ships": [ship._asdict() for ship in self.ships_seen],
            "ships_changed": self.frames[0] != self.ships_seen,
            "changed_facts": changed_facts(self.frames),
            "earlier_positions": self._earlier_positions(),
            "events": [_event_data(line) for line in self.lines],
            "orders": orders_given(rounds, self.viewer),
            "dice": dice_notes(rounds),
            "illegal_note": self._illegal_note(),
            "computer_note": setup.computer.describe(self.sides),
            "commitment": self.history.log.secret.commitment,
        }
        # A seal counts only if everybody sees the same one, so a side's report has none.
        if self.viewer in (PUBLIC, REFEREE):
            data["seal"] = self._logged[-1].seal
        return data

    def _audience(self) -> str:
        if self.viewer == PUBLIC:
            return "The public report."
        if self.viewer != REFEREE:
            return f"For {self.sides[self.viewer]} alone."
        if self.history.over:
            return "Everything that happened."
        return "For the referee alone: it hides nothing."

    def _taken_back(self) -> Iterator[str]:
        """Each undo and, for the referee and the full log, the edits that it dropped."""
        in_force = {entry.number for entry in self.history.log.in_force("edit")}
        for entry in self._logged:
            if entry.kind == "undo":
                yield f"The referee took back {entry['text']}."
            elif entry.kind == "edit" and entry.number not in in_force and self.viewer == REFEREE:
                yield f"An edit that was later taken back. {entry['text']}"

    def _earlier_positions(self) -> dict[str, tuple[int, int]]:
        """Where the ships that are in sight were before these rounds, by tag."""
        in_sight = {ship.tag for ship in self.ships_seen}
        earlier = [ship for ship in self.frames[0] if ship.tag in in_sight]
        return {ship.tag: ship.position for ship in earlier if ship.position}

    def _illegal_note(self) -> str:
        illegal = self.history.setup.data["illegal"]
        if not illegal:
            return ""
        names = f": {join_words(illegal)}" if self.viewer == REFEREE else ""
        return f"The referee has let illegal designs fight{names}."

    # The document, whole or by section

    def board(self) -> Board:
        """The board as these rounds left it. Its `svg()` is a picture for a post."""
        moments = moments_of(self.history, self.viewer, self.rounds, self.last)
        teams = self.history.teams_at(self._changes[-1])
        home = [side for side, team in enumerate(teams) if team == teams[max(0, self.viewer)]]
        return Board(self.title, self._audience(), self.outcome, self.sides, home, moments)

    def document(self, *, rolls: bool = False, pictures: bool = False) -> Document:
        """The short story or, with `rolls`, every roll and all that is known of each ship."""
        if pictures:
            title, *rest = self.page_document(rolls=rolls)
            return [title, Picture(self.board().svg(), "The board."), *rest]
        if rolls or self.has_rolls:
            return documents.report_document(self.data())
        return short_report(self.data())

    def page_document(self, *, rolls: bool = False) -> Document:
        """For a page that shows the board, and has room for all that is known of the ships."""
        if rolls or self.has_rolls:
            return documents.report_document(self.data())
        return short_report(self.data(), for_page=True)

    @property
    def title(self) -> str:
        return documents.title(self._data)

    def head(self) -> Document:
        return documents.head(self._data)

    def ships(self) -> Document:
        return documents.ships(self._data)

    def particulars(self) -> Document:
        return documents.particulars(self._data)

    def story(self, most: int | None = None, *, rolls: bool = False) -> Document:
        """With `rolls`, the earliest rounds are left out past `most` lines."""
        return documents.every_roll(self._data, most) if rolls else documents.story(self._data)

    def orders(self) -> Document:
        return documents.orders(self._data)

    def proofs(self) -> Document:
        return documents.proofs(self._data)


class FullLog(Report):
    """All of a finished battle, for everybody, with each side's luck."""

    def __init__(self, history: GameHistory, *, rolls: bool = False) -> None:
        if not history.over:
            raise Refused(
                "the full log gives away every secret, so it waits until the battle is over"
            )
        super().__init__(history, REFEREE, whole=True, rolls=rolls)
        self.luck = measure_luck(history)

    def data(self) -> dict[str, Any]:
        return {**super().data(), "luck": [side._asdict() for side in self.luck]}


def _event_data(line: StoryLine) -> dict[str, Any]:
    event = {**(line.details or {}), "round": line.round, "event": line.kind, "text": line.text}
    if line.rolls:
        event["rolls"] = [roll._asdict() for roll in line.rolls]
    return event
