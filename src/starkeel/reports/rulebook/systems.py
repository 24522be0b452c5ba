"""The list of rule systems, and the page of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from starkeel.core.errors import Remedy
from starkeel.core.evaluation import Number
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document, Grid, Heading, Paragraph
from starkeel.core.text.words import format_value, join_words
from starkeel.files.loading import Loader
from starkeel.reports.rulebook.rulings import RulingInForce, rulings_document, rulings_in_force


def _system_data(ruleset: Ruleset) -> dict[str, Any]:
    return {
        "id": ruleset.id,
        "title": ruleset.title,
        "summary": ruleset.summary,
        "credit": ruleset.credit,
        "version": ruleset.version,
        "budget": ruleset.budget,
        "examples": list(ruleset.examples),
        "scenarios": list(ruleset.scenarios),
    }


@dataclass(frozen=True)
class SystemsReport:
    systems: list[dict[str, Any]]

    @classmethod
    def of(cls, rulesets: Sequence[Ruleset]) -> Self:
        return cls([_system_data(ruleset) for ruleset in rulesets])

    def data(self) -> list[dict[str, Any]]:
        return self.systems

    def document(self) -> Document:
        rows = [[system["id"], system["title"], system["summary"]] for system in self.systems]
        purpose = "For one system's rulings and examples"
        return [
            Grid(["Rule system", "Name", "What it is"], rows),
            Remedy(purpose, command="rules", arguments=("RULESET",)),
        ]


class Example(NamedTuple):
    reference: str
    price: Number
    about: str


@dataclass(frozen=True)
class RulesReport:
    system: dict[str, Any]
    rulings: list[RulingInForce]
    has_house_rules: bool  # for its rulings
    examples: list[Example]

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(
            system=_system_data(rules.ruleset),
            rulings=rulings_in_force(rules),
            has_house_rules="rulings" in rules.house,
            examples=_examples(rules),
        )

    def data(self) -> dict[str, Any]:
        rulings = [{**ruling._asdict(), "value": value} for ruling, value in self.rulings]
        return {**self.system, "rulings": rulings}

    def document(self) -> Document:
        scenarios = [f"{self.system['id']}:{name}" for name in self.system["scenarios"]]
        return [
            Heading(f"{self.system['title']} ({self.system['id']})", 1),
            Paragraph(f"{self.system['summary']} {self.system['credit']}"),
            *rulings_document(self.rulings, self.has_house_rules),
            Heading("Examples", 3),
            _examples_grid(self.examples),
            Paragraph(f"Scenarios: {join_words(scenarios)}." if scenarios else ""),
        ]


def examples_table(rules: Rules) -> Grid:
    return _examples_grid(_examples(rules))


def _examples(rules: Rules) -> list[Example]:
    loader = Loader(usual=rules)
    examples = []
    for name, file in rules.ruleset.examples.items():
        side = loader.side(file)
        about = f"A fleet of {len(side.berths)}." if isinstance(side, Fleet) else side["notes"]
        examples.append(Example(f"{rules.ruleset.id}:{name}", side.price, about))
    return examples


def _examples_grid(examples: Sequence[Example]) -> Grid:
    rows = [[reference, format_value(price), about] for reference, price, about in examples]
    return Grid(["Example", "Price", "What it is"], rows)
