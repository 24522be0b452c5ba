"""What the design rules say of a design: its stats with their terms, and all of its faults."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from starkeel.core.assumptions import Assumption

Number = int | Fraction
Term = tuple[Number, str]


class Stat(NamedTuple):
    """`terms` add up to the value. `note` says what else decides it. With `room` it is a gauge: 7
    of 10.
    """

    value: Any
    terms: tuple[Term, ...] = ()
    unit: str = ""
    note: str = ""
    room: Number | None = None
    label: str = ""


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    code: str
    problem: str
    remedy: str

    @property
    def message(self) -> str:
        return f"{self.problem} {self.remedy}".strip()


@dataclass
class Evaluation:
    stats: dict[str, Stat] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    caveat: str = ""  # said with the verdict, such as "tech not checked"
    # For JSON, such as finished weapons
    listings: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    rests_on: set[Assumption] = field(default_factory=set)

    def __getitem__(self, key: str) -> Any:
        return self.stats[key].value

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def legal(self) -> bool:
        return not self.errors

    def add(
        self,
        key: str,
        terms: Iterable[Term],
        *,
        floor: Number | None = None,
        unit: str = "",
        note: str = "",
        room: Number | None = None,
        label: str = "",
    ) -> Any:
        """Record and return a stat that is the sum of its terms."""
        kept = []
        total: Number = 0
        for term in terms:
            if term[0]:
                kept.append(term)
                total += term[0]
        if floor is not None and total < floor:
            kept.append((floor - total, f"to reach the least, {floor}"))
            total = floor
        self.stats[key] = Stat(total, tuple(kept), unit, note, room, label)
        return total

    def set(self, key: str, value: Any, **details: Any) -> Any:
        """Record and return a stat that is not a sum. `details` are a Stat's other fields."""
        self.stats[key] = Stat(value, **details)
        return value

    def error(self, code: str, problem: str, remedy: str) -> None:
        self._find(Finding("error", code, problem, remedy))

    def warn(self, code: str, problem: str, remedy: str) -> None:
        self._find(Finding("warning", code, problem, remedy))

    def warn_idle(self, part: str, why: str, remedy: str) -> None:
        """Warn of a part that is legal, but can do nothing as it is fitted."""
        self.warn("idle-part", f"{part} does nothing: {why}.", remedy)

    def _find(self, finding: Finding) -> None:
        if finding not in self.findings:
            self.findings.append(finding)
