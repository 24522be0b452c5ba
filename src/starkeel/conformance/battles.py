"""Checks that battles are fair, end, and are the same however they are run."""

import difflib
import itertools
import math
import re
from collections import Counter
from pathlib import Path

from starkeel.conformance.subject import Failure, Subject, matchup_name, matchup_of, require
from starkeel.core.errors import Remedy, StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.backends import kernels
from starkeel.engine.backends.compiling import Kernel, NoCompiler, NotCompiled
from starkeel.engine.backends.packing import pack
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight, fight_out
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import FRESH, OddsCalculator
from starkeel.engine.simulate import simulate
from starkeel.engine.trials import Trials
from starkeel.files.saving import write_file
from starkeel.files.toml.source import read_text
from starkeel.reports.battles.fights import rounds_document
from starkeel.reports.formats import render

SIGMAS = 4.5  # with seeded dice a fair system fails such a test about once in 150,000


def plain_and_compiled_agree(subject: Subject) -> None:
    try:
        kernel = kernels.kernel(subject.ruleset, type(subject.duel.muster()))
    except NoCompiler:
        return  # no battle is ever compiled here, as the user has just been told
    except NotCompiled as error:
        raise Failure(str(error)) from None
    require_the_same_endings(subject, kernel)
    duel = subject.duel
    require(
        Trials(duel).run(7, 3, 23) == Trials(duel, plain=True).run(7, 3, 23),
        "a run of trials tallies otherwise",
    )


def require_the_same_endings(subject: Subject, kernel: Kernel) -> None:
    """The same dice are drawn, and every word of the final state is the same."""
    for matchup in subject.matchups(40):
        trials = Trials(matchup)
        for trial in range(2):
            battle = matchup.muster()
            table = Seeded(7, trial)
            fight_out(subject.ruleset, battle, table)
            twin, dice = trials.compiled_ending(7, trial, kernel)
            require(
                pack(twin) == pack(battle) and dice == table.state,
                f"{matchup_name(matchup)}, seed 7, trial {trial}, ends otherwise when compiled. "
                "Look for numbers past 64 bits, `~` on a bool, "
                "or an event whose making changes the state",
            )


def the_order_of_sides_changes_nothing(subject: Subject) -> None:
    for matchup in subject.matchups(10):
        tallies = [
            simulate(each, 200, seed=1, workers=1)
            for each in (matchup, matchup_of(matchup.fleets[::-1]))
        ]
        alike = len({_designs_key(fleet) for fleet in matchup.fleets})
        same = tallies[0].wins == tallies[1].wins[::-1] or alike < len(matchup.fleets)
        require(
            same and tallies[0].draws == tallies[1].draws,
            f"{matchup_name(matchup)} changes with its sides reversed",
        )


def _designs_key(fleet: Fleet) -> tuple[str, ...]:
    return tuple(berth.design.canonical_key for berth in fleet.berths)


def a_mirror_match_is_even(subject: Subject) -> None:
    for side, copies in itertools.product(subject.examples.values(), (2, 3)):
        battles = 4_000 if isinstance(side, Design) else 1_000
        if not Trials(subject.duel).compiled:
            battles //= 20
        wins = simulate(matchup_of([side] * copies), battles, seed=1, workers=1).wins
        even = max(wins) - min(wins) <= SIGMAS * math.sqrt(max(wins) + min(wins))
        require(
            even,
            f"{copies} copies of {side.name} win {wins} times: "
            "the rules favour a place in the list",
        )


def outcomes_add_up_on_any_number_of_workers(subject: Subject) -> None:
    alone = simulate(subject.duel, 1_001, seed=5, workers=1)
    shared = simulate(subject.duel, 1_001, seed=5, workers=3)
    require(alone.tally == shared.tally, "one worker and three give different results")
    require(
        sum(alone.wins) + alone.draws == alone.battles == 1_001,
        "wins and draws do not add up to the battles",
    )
    told = Counter(fight(subject.duel, 5, trial).battle.round for trial in range(5))
    lengths = simulate(subject.duel, 5, seed=5).tally.lengths
    require(
        all(lengths[rounds] == count for rounds, count in told.items()),
        "`fight` tells other battles",
    )


def shots_fall_as_the_odds_say(subject: Subject) -> None:
    designs = subject.designs
    table = Seeded(11)
    samples = 600
    for attacker, target in zip(designs, [*designs[1:], designs[0]], strict=True):
        gallery = OddsCalculator.of(Matchup([attacker, target]))
        for shot in gallery.shots:
            seen = [gallery.fire(shot, FRESH, table)[0] for _ in range(samples)]
            exact = gallery.damage([(shot, 1)])
            what = f"{attacker.name}'s {shot.weapon} on {target.name}"
            require(sum(exact.chances.values()) == 1, f"the odds of {what} do not add up to 1")
            require(set(seen) <= set(exact.chances), f"{what} does damage that its odds rule out")
            for amount in {1, math.ceil(exact.mean)}:
                chance = float(exact.at_least(amount))
                count = sum(damage >= amount for damage in seen)
                slack = SIGMAS * math.sqrt(samples * chance * (1 - chance)) + 1
                require(
                    abs(count - samples * chance) <= slack, f"{what} does not fall as its odds say"
                )


def stalemates_end(subject: Subject) -> None:
    """Stripped of every part that gives them an attack, two ships draw."""
    for design in subject.designs[:3]:
        bare = design.but(parts=())
        for entry in design.parts:
            fitted = bare.but(parts=(*bare.parts, entry))
            bare = bare if _is_armed(fitted) else fitted
        if not _is_armed(bare):
            result = simulate(matchup_of([bare, bare]), 20, seed=1, workers=1)
            require(
                result.draws or sum(result.tally.escaped), f"{design.name}, unarmed, beats its twin"
            )
            require(result.battles == 20, f"{design.name}, unarmed, never finishes with its twin")


def _is_armed(design: Design) -> bool:
    try:
        return bool(OddsCalculator.of(matchup_of([design, design])).shots)
    except StarkeelError:
        return False


def playthrough_file(subject: Subject) -> Path:
    return subject.ruleset.folder / "playthrough.txt"


def playthrough(subject: Subject) -> str:
    matchups = [
        subject.duel,
        *([matchup_of(subject.fleets[:2])] if len(subject.fleets) > 1 else []),
    ]
    told = []
    for matchup in matchups:
        story = render(rounds_document(fight(matchup, 1).lines), width=200)
        told.append(f"{matchup_name(matchup)}, seed 1\n\n{story}")
    return "\n".join([f"{subject.ruleset.title}, version {subject.ruleset.version}\n", *told])


def record(subject: Subject) -> None:
    write_file(playthrough_file(subject), playthrough(subject))


def _without_pools(story: str) -> str:
    """Only the faces of the dice count. An earlier Starkeel showed separate rolls as one pool."""
    return re.sub(r"(?<=\[)\d*d\d+:|, \d*d\d+:", "", story)


def the_playthrough_is_unchanged(subject: Subject) -> None:
    file = playthrough_file(subject)
    now = playthrough(subject)
    recorded = read_text(file).replace("\r\n", "\n") if file.exists() else ""
    changes = difflib.unified_diff(
        recorded.splitlines(), now.splitlines(), "recorded", "now", n=1, lineterm=""
    )
    if _without_pools(recorded) != _without_pools(now):
        raise Failure(
            "the battles in playthrough.txt now go otherwise. "
            "If that is meant, raise `version` in __init__.py if games are under way.\n"
            + "\n".join(itertools.islice(changes, 12)),
            Remedy("To record them as they now go", {"record": True}),
        )
