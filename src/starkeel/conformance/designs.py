"""Checks that a design means the same however it is stored or listed."""

from random import Random

from starkeel.conformance.subject import Subject, matchup_of, require
from starkeel.engine.backends.packing import pack
from starkeel.files.loading import Loader, only_design
from starkeel.files.saving import design_data, revise, share_code
from starkeel.files.starter import starter
from starkeel.files.toml.writing import to_toml
from starkeel.reports.ships.sheets import sheet


def designs_survive_saving(subject: Subject) -> None:
    for design in subject.designs + subject.random_designs(40):
        text = to_toml(design_data(design))
        (again,) = Loader().pasted(text)
        require(again == design, f"this design reads back as another:\n{text}")
        require(revise(text, design) == text, f"saving this design again changes its file:\n{text}")
        for way, copy in ("share code", share_code(design)), ("starter", starter(design)):
            stats = only_design(Loader().pasted(copy)[0]).evaluation.stats
            require(
                stats == design.evaluation.stats,
                f"this design has other stats from its {way}:\n{text}",
            )
        require(
            sheet(design, explain=True) and sheet(design, public=True),
            f"this design has no sheet:\n{text}",
        )


def the_order_of_parts_changes_nothing(subject: Subject) -> None:
    random = Random(4)
    enemy = subject.designs[0]
    for design in subject.designs:
        if not design.parts:
            continue
        first, *others = design["parts"]
        lines = [first._replace(count=count) for count in (1, first.count - 1) if count] + others
        shuffled = design.but(parts=tuple(random.sample(lines, len(lines))))
        require(
            shuffled.evaluation == design.evaluation,
            f"{design.name} has other stats with its parts shuffled",
        )
        battles = [pack(matchup_of([each, enemy]).muster()) for each in (design.but(), shuffled)]
        require(
            battles[0] == battles[1],
            f"{design.name} goes into battle differently with its parts shuffled",
        )
