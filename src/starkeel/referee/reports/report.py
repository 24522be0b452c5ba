"""Reports for the public, a side or the referee: a summary first, and the rolls after."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import Ending
from starkeel.core.battle.story import ENDINGS
from starkeel.core.errors import Refused
from starkeel.core.fields import Whole, enum_member
from starkeel.core.text.document import Block, Bullets, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import count_of, join_first, join_words, percent, quoted
from starkeel.engine.fight import ShipView, StoryLine
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.orders.ship_orders import SideOrders, describe_orders
from starkeel.referee.reports.luck import Luck, measure_luck
from starkeel.referee.reports.round_names import rounds_named
from starkeel.referee.state.side_names import title_with
from starkeel.referee.state.versions import CHANGES
from starkeel.referee.state.views import view_of
from starkeel.reports.battle_map import battle_map
from starkeel.reports.battles import rounds_document
from starkeel.storage.log import Entry

NOTICES = ("Lapsed", "Edited", "Out")  # told only in the summary
HEADLINES = ("Destroyed", "Left", "TargetLost")
BRIEF = ("hull", "damage")  # the facts that the roster's table shows


class Report:
    """The latest run of rounds, as `viewer` (a side, PUBLIC or REFEREE) knew it; or one `round`; or
    the `whole`.
    """

    def __init__(
        self,
        history: GameHistory,
        viewer: int = PUBLIC,
        *,
        round: int | None = None,
        whole: bool = False,
    ) -> None:
        self.history = history
        self.viewer = viewer
        self.sides = history.side_names(viewer)
        self.game_title = title_with(history.setup, self.sides)
        turns = history.log.in_force("start", "round")
        self.last = (
            history.round if round is None else Whole("round", high=history.round).read(round)
        )
        if whole:
            self.first = 0
        else:
            self.first = turns[-1].data.get("first", 0) if round is None else self.last
        self.current = self.last == history.round
        start = turns[self.first - 1].number if self.first else -1
        stop = len(history.log.entries) if self.current else turns[self.last].number + 1
        self.logged = history.log.entries[start + 1 : stop]
        # An edit is told once, with the round after which it was made.
        changes = history.log.in_force(*CHANGES)
        self.entries = [entry for entry in changes if self.first <= entry["round"] <= self.last]
        self.before = [entry for entry in changes if entry["round"] == self.first - 1] or changes[
            :1
        ]
        views = [view_of(entry, viewer) for entry in self.entries]
        self.lines = [line for view in views for line in view.lines]
        self.frames = [view_of(self.before[-1], viewer).ships, *(view.ships for view in views)]
        self.marks = self.frames[-1]

    @property
    def title(self) -> str:
        first = max(1, self.first)
        span = f"rounds {first} to {self.last}" if first < self.last else f"round {self.last}"
        return f"{self.game_title}: {span if self.last else 'the opening'}"

    @property
    def audience(self) -> str:
        if self.viewer == REFEREE:
            return (
                "Everything that happened."
                if self.history.over
                else "For the referee alone: it hides nothing."
            )
        return (
            "The public report."
            if self.viewer == PUBLIC
            else f"For {self.sides[self.viewer]} alone."
        )

    @property
    def winners(self) -> list[int]:
        return self.history.setup.sides_of(self.entries[-1]["winner"])

    @property
    def outcome(self) -> str:
        ending = self.entries[-1]["ending"]
        rounds = count_of(self.last, "round")
        if self.winners:
            return f"{join_words(self.sides[s] for s in self.winners)} win{'s' * (len(self.winners) == 1)} in {rounds}."
        if ending:
            return f"A draw after {rounds}: {ENDINGS[enum_member(Ending, ending)]}."
        return (
            f"The referee has ended the battle after {rounds}."
            if self.current and self.history.over
            else ""
        )

    @cached_property
    def summary(self) -> list[str]:
        before, now = ({mark.tag: mark for mark in frame} for frame in (self.frames[0], self.marks))
        told: list[str] = []
        said = set()
        for line in self.lines:
            is_record = line.kind == "Edited" and self.viewer == REFEREE  # like edits each count
            if line.kind in NOTICES + HEADLINES and (is_record or line.text not in said):
                told.append(line.text)
                said.add(line.text)
        sighted = [mark.name for tag, mark in now.items() if tag not in before]
        # A contact may gain a name
        last_called = {mark.tag: mark.name for frame in self.frames for mark in frame}
        gone = [
            last_called[tag]
            for tag in before
            if tag not in now and not _is_told(last_called[tag], told)
        ]
        changes = [_change(before[tag], mark) for tag, mark in now.items() if tag in before]
        return [
            *self._taken_back(),
            *told,
            *_launches(before, now),
            *([f"New in sight: {join_first(sighted, 8)}."] if sighted else []),
            *_identified(before, now),
            *([f"Out of sight: {join_first(gone, 8)}."] if gone else []),
            *filter(None, changes),
        ]

    def _taken_back(self) -> Iterator[str]:
        """Each undo and, for the referee and the full log, the edits that it dropped."""
        in_force = {entry.number for entry in self.history.log.in_force("edit")}
        for entry in self.logged:
            if entry.kind == "undo":
                yield f"The referee took back {entry['text']}."
            elif entry.kind == "edit" and entry.number not in in_force and self.viewer == REFEREE:
                yield f"An edit that was later taken back. {entry['text']}"

    def _without_headlines(self) -> str:
        if not self.last:
            return "The battle begins."
        if self.lines or self.frames[0] != self.marks:
            return "No ship is seen to lose hull. The rest is told below."
        return "Nothing is seen to change."

    def _earlier_edits(self) -> str:
        """For those who read the last report before the referee made them."""
        count = sum(entry.kind == "edit" for entry in self.before)
        last_report = (
            f"the report of round {self.first - 1}" if self.first > 1 else "the opening report"
        )
        return (
            f"See {last_report} for {count_of(count, 'change')} made by the referee."
            if count
            else ""
        )

    def head(self) -> Document:
        waiting = (
            f"Orders are due for round {self.last + 1}."
            if self.current and not self.outcome
            else ""
        )
        return [
            Heading(self.title, 1),
            Paragraph(self.audience, "quiet"),
            Paragraph(self.outcome, "good"),
            Bullets(self.summary) if self.summary else Paragraph(self._without_headlines()),
            Paragraph(self._earlier_edits(), "quiet"),
            Paragraph(waiting),
        ]

    def ships(self, *, pictures: bool = False) -> Document:
        if not self.marks:
            whose = " of every side" if self.viewer == PUBLIC else ""
            return [Paragraph(f"No ship is in sight{whose}.", "quiet")]
        blocks: list[Block] = [
            Heading("Ships"),
            *(battle_map(self.frames[0], self.marks) if pictures else ()),
        ]
        for side in dict.fromkeys(mark.side for mark in self.marks):
            own = [mark for mark in self.marks if mark.side == side]
            blocks += [
                Heading("Not identified" if side is None else self.sides[side], 3),
                _roster(own),
            ]
        return blocks

    def particulars(self) -> Document:
        """The rest of what is known, once for all the ships of which it is the same."""
        alike: dict[str, list[str]] = {}
        for mark in filter(_in, self.marks):
            facts = [
                f"{key[0].upper()}{key[1:]}: {value}"
                for key, value in mark.facts.items()
                if key not in BRIEF
            ]
            alike.setdefault(". ".join(facts), []).append(mark.name)
        return [
            Bullets([f"{join_words(names)}. {facts}." for facts, names in alike.items() if facts])
        ]

    def story(self, most: int | None = None) -> Document:
        """Past `most` lines, the earliest rounds are left out. The last is always told."""
        lines = [line for line in self.lines if line.kind not in NOTICES]
        first = min(lines[-most - 1].round + 1, self.last) if most and len(lines) > most else 0
        if not lines or first <= lines[0].round:
            return rounds_document(lines)
        note = Paragraph(
            f"The rounds before {first} are left out here: the referee has them in your report.",
            "quiet",
        )
        return [note, *rounds_document([line for line in lines if line.round >= first])]

    def orders(self) -> Document:
        """What the viewer's ships were told to do; for the referee, everybody's."""
        rows = [
            [str(entry["round"]), ship, "; ".join(describe_orders(given))]
            for entry in self.entries
            for side, ships in enumerate(entry.data.get("orders", ()))
            if self.viewer in (side, REFEREE)
            for ship, given in ships.items()
        ]
        return [Heading("Orders given"), Grid(["Round", "Ship", "Orders"], rows)] if rows else []

    def proofs(self) -> Document:
        """Seals belong in the public report only: they are worth something because everybody sees
        the same.
        """
        rounds = [entry for entry in self.entries if entry.kind == "round"]
        illegal = self.history.setup.data["illegal"]
        named = f": {join_words(illegal)}" if self.viewer == REFEREE else ""
        blocks: list[Block] = [
            Heading("Dice"),
            Bullets(dice_notes(rounds)),
            Paragraph(
                f"The referee has let illegal designs fight{named}." if illegal else "", "warning"
            ),
            Paragraph("The commitment to the referee's secret, the same all game:", "quiet"),
            Code(self.history.log.secret.commitment),
        ]
        seal: list[Block] = [
            Paragraph("The seal on the game so far:", "quiet"),
            Code(self.logged[-1].seal),
        ]
        return blocks + seal if self.viewer < 0 else blocks

    def document(self, *, pictures: bool = False) -> Document:
        story = self.story()
        told = [Heading("What happened"), *story] if story else []
        return [
            *self.head(),
            *self.ships(pictures=pictures),
            *self.particulars(),
            *told,
            *self.orders(),
            *self.proofs(),
        ]

    def data(self) -> dict[str, Any]:
        return {
            "title": self.game_title,
            "ruleset": self.history.ruleset.id,
            "sides": self.sides,
            "viewer": {PUBLIC: "public", REFEREE: "referee"}.get(self.viewer, self.viewer),
            "first_round": self.first,
            "round": self.last,
            "over": bool(self.outcome),
            "winners": self.winners,
            "summary": self.summary,
            "ships": [mark._asdict() for mark in self.marks],
            "events": [_event(line) for line in self.lines],
            "commitment": self.history.log.secret.commitment,
        } | ({"seal": self.logged[-1].seal} if self.viewer < 0 else {})


class FullLog(Report):
    """All of a finished battle, for everybody, with each side's luck."""

    def __init__(self, history: GameHistory) -> None:
        if not history.over:
            raise Refused(
                "the full log gives away every secret, so it waits until the battle is over"
            )
        super().__init__(history, REFEREE, whole=True)
        self.luck = measure_luck(history)

    def head(self) -> Document:
        rows = [
            [name, *_luck_cells(each)] for name, each in zip(self.sides, self.luck, strict=True)
        ]
        return [
            *super().head(),
            Heading("Luck"),
            Grid(["Side", "Hull lost", "Expected", "Hull dealt", "Expected", "Luckier than"], rows),
            Paragraph(
                "Expected figures come from playing each round again with the same orders and other dice.",
                "quiet",
            ),
        ]

    def data(self) -> dict[str, Any]:
        return super().data() | {"luck": [each._asdict() for each in self.luck]}


def _luck_cells(side: Luck) -> list[str]:
    amounts = side.taken, side.expected_taken, side.dealt, side.expected_dealt
    return [
        *(f"{amount:,.1f}" for amount in amounts),
        percent(round(statistics.NormalDist().cdf(side.swing), 3)),
    ]


def _change(before: ShipView, now: ShipView) -> str:
    """How a ship's hull has changed or, where that is not known, its damage."""
    fact = next((fact for fact in BRIEF if fact in before.facts and fact in now.facts), None)
    if fact is None or now.status == "destroyed" or before.facts[fact] == now.facts[fact]:
        return ""
    return f"{now.name}: {fact} {now.facts[fact]} (was {before.facts[fact].partition(' of ')[0]})."


def _launches(before: Mapping[str, ShipView], now: Mapping[str, ShipView]) -> Iterator[str]:
    """Craft that have left their carriers or gone back."""
    pairs = [(before[tag], mark) for tag, mark in now.items() if tag in before]
    moves = {"Launched": ("stowed", "fighting"), "Back aboard": ("fighting", "stowed")}
    for heading, statuses in moves.items():
        if names := [mark.name for old, mark in pairs if (old.status, mark.status) == statuses]:
            yield f"{heading}: {join_first(names, 8)}."


def _identified(before: Mapping[str, ShipView], now: Mapping[str, ShipView]) -> Iterator[str]:
    for tag, mark in now.items():
        if tag in before and before[tag].side is None and mark.side is not None:
            yield f"{before[tag].name} is identified as {mark.name}."


def _is_told(name: str, told: Sequence[str]) -> bool:
    return any(text.startswith((f"{name} is destroyed", f"{name} leaves")) for text in told)


def _in(mark: ShipView) -> bool:
    return mark.status not in ("destroyed", "left")


def _roster(marks: Sequence[ShipView]) -> Grid:
    columns = {
        "Ship": [mark.name for mark in marks],
        "State": [mark.status for mark in marks],
        "At": [
            "({}, {})".format(*mark.position) if mark.position and _in(mark) else ""
            for mark in marks
        ],
        **{fact.title(): [mark.facts.get(fact, "") for mark in marks] for fact in BRIEF},
    }
    if all(columns["Hull"]):
        del columns["Damage"]
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    return Grid(list(filled), list(zip(*filled.values(), strict=True)))


def _event(line: StoryLine) -> dict[str, Any]:
    rolls = {"rolls": [roll._asdict() for roll in line.rolls]} if line.rolls else {}
    return (
        (line.details or {}) | {"round": line.round, "event": line.kind, "text": line.text} | rolls
    )


def dice_notes(rounds: Sequence[Entry]) -> list[str]:
    """Which rounds had real dice, and which a public value."""
    notes: dict[str, list[int]] = {}
    for entry in rounds:
        if entry["typed"] or entry["mix"]:
            note = (
                "real dice, typed in"
                if entry["typed"]
                else f"mixed with the public value {quoted(entry['mix'])}"
            )
            notes.setdefault(note, []).append(entry["round"])
    return [f"{rounds_named(numbers)}: {note}." for note, numbers in notes.items()]


def orders_receipt(
    side: str, round: int, given: SideOrders, ships: Sequence[str], lapses: Sequence[Lapse] = ()
) -> Document:
    """How a side's orders were understood. `ships` are those that could have been given some."""
    others = [name for name in ships if name not in given]
    return [
        Heading(f"Orders of {side} for round {round}", 2),
        Grid([], [[name, "\n".join(describe_orders(orders))] for name, orders in given.items()]),
        *(Paragraph(lapse.text, "warning") for lapse in lapses),
        Paragraph(f"On standing orders: {join_words(others)}." if others else "", "quiet"),
    ]
