"""Exports, and checking one by playing the whole game again."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.core.document import Bullets, Code, Document, Heading, Paragraph
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.core.words import counted, series
from starkeel.files.loading import Reference
from starkeel.referee.course import Course
from starkeel.referee.desk import BATTLE
from starkeel.referee.game import Game
from starkeel.referee.log import Entry
from starkeel.referee.reports import dice_notes
from starkeel.referee.secret import Secret
from starkeel.referee.setting import Setting, ruleset_of
from starkeel.referee.tabletop import Typed

FORMAT = "starkeel battle"
EXPORT_BYTES = 100_000_000
OPEN_KEYS = ("kind", "round", "mix", "typed")


def export(game: Game) -> str:
    """JSON, with a line for each entry. Until the battle is over it has seals only: no secret, fleets or orders."""
    head = {"format": FORMAT, "version": BATTLE.version, "commitment": game.log.secret.commitment}
    if over := game.over:
        game.desk.note_revealed()
        head["secret"] = game.log.secret.text
    entries = [
        {key: value for key, value in entry.data.items() if over or key in OPEN_KEYS} | {"seal": entry.seal}
        for entry in game.log
    ]
    return json.dumps(head)[:-1] + ', "log": [\n' + ",\n".join(map(json.dumps, entries)) + "\n]}\n"


def read_export(path: Path) -> Values:
    try:
        if path.stat().st_size > EXPORT_BYTES:
            raise Unusable(f"{path} is over the limit of 100 MB")
        data = json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Unusable(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unusable(f"{path} is not the export of a battle, or is cut short. To make one: starkeel battle export")
    if data.get("version") != BATTLE.version:
        raise Unusable(f"{path} is in format version {data.get('version')}, and this Starkeel reads {BATTLE.version}")
    return data


def seals_in(text: str) -> list[str]:
    """The commitments, digests and seals in some posts. A hash in a link is none of them."""
    return list(dict.fromkeys(re.findall(r"(?<![\w/=])[0-9a-f]{64}\b", text.lower())))


@dataclass(frozen=True)
class Verified:
    course: Course
    published: Sequence[str]

    @property
    def rolls(self) -> int:
        return sum(len(entry["rolls"]) for entry in self.course.log.standing("start", "round"))

    @property
    def remarks(self) -> list[str]:
        """All that the referee did besides playing the rounds."""
        setting, log = self.course.setting, self.course.log
        rounds, standing = log.standing("round"), {entry.number for entry in log.standing()}
        remarks = [f"Illegal, and allowed to fight anyway: {name}." for name in setting.data["illegal"]]
        if setting.data["book"] != setting.ruleset.book:
            remarks.append("The game's catalogue or rulings differ from those that this Starkeel has.")
        remarks += [f"House rules change {series(changed)}." for changed in setting.data["house"].values()]
        last_try: dict[int, Entry] = {}
        for entry in log:
            if entry.kind == "edit":
                undone = " (later undone)" if entry.number not in standing else ""
                remarks.append(f"Edit after round {entry['round']}{undone}. {entry['text']}")
            elif entry.kind in ("undo", "end"):
                remarks.append(
                    f"The referee {'ended the battle' if entry.kind == 'end' else 'took back ' + entry['text']}."
                )
            elif entry.kind == "round":
                if earlier := last_try.get(entry["round"]):
                    same = ["the same" if entry[key] == earlier[key] else "other" for key in ("orders", "rolls")]
                    remarks.append(
                        "Round {} was played again, with {} orders and {} rolls.".format(entry["round"], *same)
                    )
                last_try[entry["round"]] = entry
        remarks += [
            f"Round {entry['round']} took a public value with its orders open."
            for before, entry in itertools.pairwise(log.standing())
            if entry.kind == "round" and entry["mix"] and entry["first"] == entry["round"] and before.kind != "lock"
        ]
        plain = sum(not entry["mix"] and not entry["typed"] and bool(entry["rolls"]) for entry in rounds)
        foreseeable = f"{counted(plain, 'round')} rolled with no public value: the referee could foresee those dice."
        return [*remarks, *dice_notes(rounds), *([foreseeable] if plain else [])]

    def document(self) -> Document:
        played = f"{counted(self.course.round, 'round')} and {counted(self.rolls, 'die', 'dice')}"
        matched = f"It holds the {counted(len(self.published), 'published value')} that you gave."
        unmatched = "Now compare these with what was posted: a whole game can be made up, but not to match them."
        return [
            Heading(self.course.setting.title, 1),
            Paragraph(f"Verified: {played} play again exactly as the export has them.", "good"),
            Bullets(self.remarks),
            Paragraph(matched, "good") if self.published else Paragraph(unmatched, "warning"),
            Paragraph("The commitment:", "quiet"),
            Code(self.course.log.secret.commitment),
            Paragraph("The last seal:", "quiet"),
            Code(self.course.log.entries[-1].seal),
        ]

    def data(self) -> dict[str, Any]:
        log = self.course.log
        counts = {"rounds": self.course.round, "rolls": self.rolls, "published": len(self.published)}
        seals = {"commitment": log.secret.commitment, "seals": [entry.seal for entry in log]}
        return {"verified": True, **counts, "remarks": self.remarks, **seals}


def verify(source: Reference | Values, published: Sequence[str] = ()) -> Verified:
    """Refused, with the first fault, unless the game replays exactly and holds every `published` value.

    `source` is an export's path, or its data.
    """
    data = source if isinstance(source, Mapping) else read_export(Path(source))
    if "secret" not in data:
        raise Refused("this export was made before the battle ended, and holds only seals. Keep it for --published.")
    with _unplayable():
        ruleset_of(data["log"][0]["setting"])  # one that is missing is no fault of the export's
        try:
            course = _replayed(data)
        except StarkeelError as error:
            raise Refused(f"not verified: {error}") from None
    known = {course.log.secret.text, course.log.secret.commitment, *(entry.seal for entry in course.log)}
    for value in published:
        if value not in known:
            raise Refused(f"not verified: {value} was published, and is not in this export")
    return Verified(course, published)


@contextlib.contextmanager
def _unplayable() -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError):
        raise Refused("not verified: the export has been altered, and cannot be played") from None


def _replayed(data: Values) -> Course:
    secret, (start, *rest) = Secret(data["secret"]), data["log"]
    if secret.commitment != data["commitment"]:
        raise Refused("the secret is not the one that was committed to")
    course = Course.start(secret, Setting(start["setting"]))
    _compare(course, start)
    for claimed in rest:
        _step(course, claimed)
        _compare(course, claimed)
    if not course.over:
        raise Refused(f"the log stops after round {course.round}, before the battle's end")
    return course


def _step(course: Course, claimed: Values) -> None:
    match claimed["kind"]:
        case "lock":
            course.lock(claimed["orders"])
        case "round":
            if course.last_kind == "lock" and course.log.standing()[-1]["orders"] != claimed["orders"]:
                raise Refused(f"round {course.round + 1} was not played with the orders that were locked")
            typed = Typed([face for _, face in claimed["rolls"]]) if claimed["typed"] else None
            course.play(claimed["orders"], claimed["mix"], typed, range(course.round + 2)[claimed["first"]])
        case "edit":
            course.edit(claimed["edit"], claimed["note"])
        case "undo":
            course.undo(step=claimed["step"])
        case _:
            course.end()


def _compare(course: Course, claimed: Values) -> None:
    entry, saved = course.log.entries[-1], course.setting.data["version"]
    where = f"round {entry['round']}" if entry.kind == "round" else f"the {entry.kind} in entry {entry.number}"
    if saved != course.ruleset.version:
        where += f" (played under version {saved} of the rules; this Starkeel has {course.ruleset.version})"
    if claimed["round"] != entry["round"]:
        raise Refused(f"{where} is missing or out of place")
    ours, theirs = entry.data.get("rolls", []), claimed.get("rolls", [])
    for number, (own, other) in enumerate(zip(ours, theirs, strict=False), 1):
        if own != other:
            faces = f"is {other[1]} on a d{other[0]}, and should be {own[1]} on a d{own[0]}"
            raise Refused(f"in {where}, roll {number} {faces}")
    if len(ours) != len(theirs):
        raise Refused(f"{where} has {counted(len(theirs), 'roll')}, and should have {len(ours):,}")
    if {**entry.data, "seal": claimed["seal"]} != claimed:
        raise Refused(f"{where} does not come out as the export has it")
    if entry.seal != claimed["seal"]:
        raise Refused(f"{where} has been changed since it was sealed")
