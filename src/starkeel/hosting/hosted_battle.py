"""A battle, as a game that can run by itself."""

from starkeel.core.battle.scene import PUBLIC
from starkeel.hosting.hosted_game import HostedGame, News
from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report
from starkeel.referee.state.versions import last_round_entry
from starkeel.referee.triggers import DECISIONS
from starkeel.reports.formats import posts
from starkeel.storage.log import Entry

LONGEST_RUN = 10  # rounds, after which the players are asked again in any case


class HostedBattle(HostedGame):
    PERIOD = "round"

    def __init__(self, game: Game) -> None:
        super().__init__(game.file)
        self.game = game

    def reopened(self) -> "HostedBattle":
        return HostedBattle(Game(self.game.store))

    @property
    def title(self) -> str:
        return self.game.title_for()

    @property
    def due(self) -> int:
        return self.game.round + 1

    @property
    def turn(self) -> int:
        return last_round_entry(self.game.log).number

    @property
    def awaited(self) -> list[str]:
        names = self.game.history.side_names(PUBLIC)
        return [names[side] for side in self.game.waiting]

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def hold(self) -> str:
        if self.game.locked:
            return "The referee has locked the orders, and will resolve this round."
        if self.game.file.is_live:
            return "This round is being played live."
        if self.game.file.typed_dice:
            return "The referee is rolling this round with real dice."
        return ""

    def play(self, *, run_on: bool) -> None:
        if run_on:
            self.game.resolve(rounds=LONGEST_RUN, until=DECISIONS)
        else:
            self.game.resolve()

    def news(self, after: int) -> News | None:
        log = self.game.log
        in_force = {entry.number for entry in log.in_force()}
        for entry in log.entries[after + 1 :]:
            if entry.kind == "undo":
                return self._notice(entry, f"The referee took back {entry['text']}.")
            if entry.number not in in_force:
                continue
            if entry.kind in ("start", "round"):
                return self._story(entry)
            if entry.kind == "lock":
                return self._notice(entry, f"Digest for round {entry['round']}: {entry.seal}")
            if entry.kind == "end" or entry.data.get("ending"):  # an edit may end a battle
                return self._notice(entry, self.game.report().outcome)
        return None

    def _story(self, first: Entry) -> News:
        """The public report on the run of rounds that this entry is in."""
        since = first.data.get("first", 0)
        run = [first]
        for entry in self.game.log.in_force("round"):
            if entry.number > first.number and entry["first"] == since:
                run.append(entry)
        last = run[-1]
        report = Report(self.game.history, PUBLIC, round=last["round"], since=since)
        return News(last.number, posts(report.document(), "discord"), report.board().svg())
