"""The commands for reading the rules."""

from starkeel.core.text.words import match_name
from starkeel.files.inputs import TableSource, loader_for
from starkeel.reports.part_search import find_rows
from starkeel.reports.rulebook import PartsReport, RulesReport, SystemsReport, catalog_rows
from starkeel.rulesets import ruleset as ruleset_named
from starkeel.rulesets import ruleset_names


def rules(ruleset: str = "", *, house_rules: TableSource = None) -> RulesReport | SystemsReport:
    """One rule system's rulings and examples or, if none is named, the list of rule systems."""
    if ruleset:
        return RulesReport.of(loader_for(house_rules, None).rules(ruleset))
    return SystemsReport.of([ruleset_named(name) for name in ruleset_names()])


def parts(
    ruleset: str, word: str = "", *, house_rules: TableSource = None, empire: TableSource = None
) -> PartsReport:
    """The hulls and parts that the word finds, of those that the empire can build."""
    loader = loader_for(house_rules, empire)
    in_force = loader.rules(ruleset)
    builder = loader.linked_tables(in_force)
    buildable = [
        row for row in catalog_rows(in_force) if in_force.ruleset.can_build(in_force, builder, row)
    ]
    rows = find_rows(word, in_force, buildable)

    # If nothing is found, the word may be a misspelled name.
    if word and not rows:
        aliases = in_force.choice(type(buildable[0]), "part").aliases
        name = match_name(word, [row.name for row in buildable], "part", aliases)
        rows = [row for row in buildable if row.name == name]
    return PartsReport.of(rows)
