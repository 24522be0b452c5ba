"""Names that tell apart the builds which a study shows."""

from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import with_count
from starkeel.lab.balance.searching.builds import Build
from starkeel.lab.balance.searching.pools import Pool
from starkeel.lab.balance.study import Balance
from starkeel.lab.search.changes.variables import has_part
from starkeel.lab.search.naming import name_designs

FEWEST_SHOWN = 4  # builds of each pool


def shown_indexes(pool: Pool) -> list[int]:
    """The whole mix and, if that is small, the next best builds."""
    return pool.ranking[: max(FEWEST_SHOWN, len(pool.mix))]


class BuildNames:
    def __init__(self, result: Balance) -> None:
        findings = result.verdict.findings
        self.examples = [finding.example.build for finding in findings if finding.example]
        builds = list(self.examples)
        for evidence in filter(None, [result.evidence, result.compared]):
            for pool in evidence.pools:
                builds += [pool.builds[index] for index in shown_indexes(pool)]

        designs = {}
        for build in builds:
            designs.update({design.canonical_key: design for design in build.designs})

        # A build that shows a finding about a part is named after that part.
        featured: dict[str, str] = {}
        for finding in findings:
            for design in finding.example.build.designs if finding.example else ():
                if has_part(design, finding.subject):
                    featured.setdefault(design.canonical_key, finding.subject)
        names = name_designs(list(designs.values()), featured)
        self._names = dict(zip(designs, names, strict=True))

    def named(self, build: Build) -> Build:
        designs = []
        for design in build.designs:
            designs.append(design.but(name=self._names[design.canonical_key], notes=""))
        return build.with_designs(designs)

    def title(self, build: Build) -> str:
        classes = self.named(build).classes
        return " + ".join(with_count(each.ships, each.design.name) for each in classes)

    def example_sides(self) -> list[Design | Fleet]:
        """The builds that show the findings, each once, ready to be saved."""
        sides: dict[str, Design | Fleet] = {}
        for build in self.examples:
            named = self.named(build)
            berths = named.fleet.berths
            fleet = Fleet(self.title(build), berths)
            sides[build.canonical_key] = named.designs[0] if len(berths) == 1 else fleet
        return list(sides.values())
