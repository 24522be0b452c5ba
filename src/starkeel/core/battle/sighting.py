"""What the computer player is shown of a ship that is not its own: a report's facts, as text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class Sighting(NamedTuple):
    """The `facts` of a Contact. The viewer's own ships know that ship by this `number`."""

    facts: Mapping[str, str]
    number: int
    # The round and the rest of each recent line of the story that begins "<its name>'s "
    story_lines: Sequence[tuple[int, str]] = ()

    def last_used(self, part: str) -> int | None:
        """The last round in which the story told what one of its parts, such as a gun, did."""
        rounds = [round for round, line in self.story_lines if line.startswith(f"{part} ")]
        return max(rounds, default=None)

    def figure(self, label: str, otherwise: int, grain: int = 1) -> int:
        """The number that a fact begins with, as in "1,200 of 1,500", in steps of 1/`grain`."""
        found = re.match(r"\d[\d,]*(\.\d+)?", self.facts.get(label, ""))
        if not found:
            return otherwise
        return int(Fraction(found[0].replace(",", "")) * grain)

    def inventory(self, label: str, between: str = ", ") -> Counter[str]:
        """The things that a fact lists, as in "3 × Laser, Ram", with the count of each."""
        counts: Counter[str] = Counter()
        for item in self.facts.get(label, "").split(between):
            if found := re.fullmatch(r"([\d,]+) × (.*)", item):
                counts[found[2]] += int(found[1].replace(",", ""))
            elif item:
                counts[item] += 1
        return counts
