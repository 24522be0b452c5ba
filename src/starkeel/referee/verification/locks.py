"""Were each round's orders fixed, in public, before anybody knew its dice?"""

import hashlib
import itertools
import json
from collections import defaultdict
from collections.abc import Iterator

from starkeel.core.errors import Refused
from starkeel.core.text.words import quoted
from starkeel.referee.dice.public_values import is_free_text, without_wording
from starkeel.referee.reports.rounds import name_rounds
from starkeel.referee.verification.posts import Posts
from starkeel.storage.log import Entry, Log


class Locks:
    """A game's locks and rounds, undone ones too, beside what was posted."""

    def __init__(self, log: Log, posts: Posts) -> None:
        self.log = log
        self.posts = posts
        self.shown = {each.value for each in posts.posted if not each.in_export}
        self.choices = _choices(log)
        self.locks: dict[int, list[Entry]] = defaultdict(list)  # by round
        self.playings: dict[int, list[Entry]] = defaultdict(list)  # by round
        self.first_uses: dict[str, Entry] = {}  # by public value
        for entry in log:
            if entry.kind == "lock":
                self.locks[entry["round"]].append(entry)
            elif entry.kind == "round":
                self.playings[entry["round"]].append(entry)
                self.first_uses.setdefault(without_wording(entry["mix"]), entry)

    def check(self) -> None:
        """Raise Refused unless each posted value is in the game, and is what it was posted as."""
        by_seal = {entry.seal: entry for entry in self.log}
        for posted in self.posts.posted:
            entry = by_seal.get(posted.value)
            if not entry and posted.value not in (self.log.secret.text, self.log.secret.commitment):
                raise Refused(f"{posted.value} was published, and is not in this export")
            is_lock = entry and entry.kind == "lock" and posted.round in (None, entry["round"])
            if posted.as_digest and not is_lock:
                claim = (
                    "a digest" if posted.round is None else f"the digest of round {posted.round}"
                )
                raise Refused(
                    f"{posted.value} was posted as {claim}, but it is {_what_is(entry)}, and does "
                    "not fix those orders"
                )

        # Players who saw a round played under its digest, and then undone, were not misled.
        for played in self.log.in_force("round"):
            broken = self._broken_digests(played)
            seen = {
                self.choices[each.number]
                for each in self.playings[played["round"]]
                if each.seal in self.shown
            }
            if (
                played["mix"]
                and broken
                and not any(self.choices[lock.number] in seen for lock in broken)
            ):
                raise Refused(
                    f"{broken[-1].seal} was posted as the digest of round {played['round']}, but "
                    "that lock was taken back and the orders or ships were changed. No digest of "
                    "the round as it was played is among the posts"
                )

    def warnings(self) -> Iterator[str]:
        """Each way in which the referee may have had a choice after the dice could be known."""
        rounds = self.log.in_force("round")
        any_mixed = any(played["mix"] for played in rounds)

        # Look at each round that is in force.
        unposted = []
        for before, played in zip([None, *rounds], rounds, strict=False):
            number = played["round"]
            if self._broken_digests(played):
                yield (
                    f"Round {number} was not played with the orders and ships that its posted "
                    "digest fixed."
                )
            if len({(each["mix"], each["typed"]) for each in self.playings[number]}) > 1:
                yield (
                    f"Round {number} was undone, and its dice were then taken from another source."
                )
            if any_mixed and not played["mix"] and number in self.locks:
                yield (
                    f"Round {number} was locked, but took no public value as others did. Was one "
                    "drawn for it?"
                )
            if not played["mix"] or self._runs_on(before, played):
                continue
            yield from self._doubts(played)
            if not any(lock.seal in self.shown for lock in self._locks_on(played)):
                unposted.append(number)
        yield from self._missing_digests(unposted)

        # Then at the game as a whole.
        worded = [played for played in rounds if is_free_text(played["mix"])]
        for text in dict.fromkeys(played["mix"] for played in worded):
            which = name_rounds(played["round"] for played in worded if played["mix"] == text)
            yield (
                f"{which}: the public value is the free text {quoted(text)}, as Starkeel's first "
                "release allowed. Each wording gives other dice, so the referee could have chosen "
                "among them, unless this very text was agreed beforehand."
            )
        if len(rounds) + 1 in self.locks:
            yield f"Round {len(rounds) + 1} was locked, but the battle ended without it."
        for word in self.posts.damaged:
            yield f"This looks like a damaged digest or seal, and could not be checked: {word}"

    def rounds_run_on(self) -> list[int]:
        """The rounds that ran on by standing orders, with the public value of the round before."""
        rounds = self.log.in_force("round")
        pairs = itertools.pairwise(rounds)
        return [played["round"] for before, played in pairs if self._runs_on(before, played)]

    def _missing_digests(self, rounds: list[int]) -> Iterator[str]:
        if self.posts:
            for number in rounds:
                yield (
                    f"Round {number} was mixed with a public value, but its digest is not among "
                    "the published values, so nothing shows that its orders were fixed first."
                )
        elif rounds:
            yield (
                f"{name_rounds(rounds)} took a public value: only a posted digest can show that "
                "the orders came first."
            )

    def _doubts(self, played: Entry) -> Iterator[str]:
        """Warnings about a round that took a public value."""
        number = played["round"]
        own = self._locks_on(played)
        first_use = self.first_uses[without_wording(played["mix"])]
        if not own:
            yield f"Round {number} took a public value with its orders open."
        elif first_use.number < own[0].number:
            yield (
                f"Round {number} was locked after its public value had been used for round "
                f"{first_use['round']}. Unless it was drawn again, its dice were already known."
            )
        if len(self.locks.get(number, ())) > 1:
            yield (
                f"Round {number} was locked {len(self.locks[number])} times. Its public value "
                "counts only if it is the first that was drawn after its orders were fixed for "
                "good."
            )

    def _locks_on(self, played: Entry) -> list[Entry]:
        """The locks that fixed this round's orders, with the game as it then stood."""
        earlier = [
            lock for lock in self.locks.get(played["round"], ()) if lock.number < played.number
        ]
        return [
            lock for lock in earlier if self.choices[lock.number] == self.choices[played.number]
        ]

    def _broken_digests(self, played: Entry) -> list[Entry]:
        """The locks that were posted for this round, if it was played under none of them."""
        posted = [lock for lock in self.locks.get(played["round"], ()) if lock.seal in self.shown]
        was_kept = any(lock in posted for lock in self._locks_on(played))
        return [] if was_kept else posted

    def _runs_on(self, before: Entry | None, played: Entry) -> bool:
        """Did a round follow the one before with nothing chosen: no orders, lock or edit?"""
        if before is None or not played["mix"] or any(played["orders"]):
            return False
        return bool(before.number + 1 == played.number and before["mix"] == played["mix"])


def _choices(log: Log) -> dict[int, str]:
    """For each lock and round, a fingerprint of its orders and of the game before them."""
    choices = {}
    histories: list[tuple[int, str]] = []  # for each start, round and edit that stands so far
    for entry in log:
        if entry.kind == "undo":
            histories = [each for each in histories if each[0] < entry["from"]]
            continue
        history = histories[-1][1] if histories else ""
        if entry.kind in ("lock", "round"):
            choices[entry.number] = _fingerprint(history, entry["orders"])
        if "rolls" in entry.data:
            happened = [entry.data.get(key) for key in ("orders", "rolls", "edit")]
            histories.append((entry.number, _fingerprint(history, happened)))
    return choices


def _fingerprint(*data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _what_is(entry: Entry | None) -> str:
    if entry is None:
        return "the commitment or the secret"
    if entry.kind == "lock":
        return f"the digest of round {entry['round']}"
    if entry.kind == "round":
        return f"the seal after round {entry['round']}"
    return f"the seal after the {entry.kind} in entry {entry.number}"
