"""Odds, fights and simulations, as documents and as JSON."""

import itertools
import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from starkeel.core.battle.state import Battle, Ending
from starkeel.core.battle.story import ENDINGS
from starkeel.core.ruleset import Shot
from starkeel.core.text.document import Block, Bullets, Document, Drawing, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, format_value, join_words, percent
from starkeel.engine.fight import Fight, ShipView, StoryLine
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import Chances, Damage, Odds
from starkeel.engine.simulate import Simulation, WinRate
from starkeel.engine.tally import WHOLE_HULL
from starkeel.reports.assumptions import assumptions_data, assumptions_note

BAR = 30
BARS = 15


def matchup_title(matchup: Matchup) -> str:
    teams = [
        join_words(matchup.names[side] for side in matchup.sides_of(team))
        for team in dict.fromkeys(matchup.teams)
    ]
    return " v ".join(teams)


def footnotes(matchup: Matchup) -> Document:
    illegal = list(dict.fromkeys(design.name for design in matchup.illegal))
    warning = (
        [Paragraph(f"Illegal, and allowed to fight anyway: {join_words(illegal)}.", "warning")]
        if illegal
        else []
    )
    return [*warning, *assumptions_note(matchup.rules, matchup.rests_on)]


def matchup_data(matchup: Matchup) -> dict[str, Any]:
    return {
        "ruleset": matchup.ruleset.id,
        "sides": matchup.names,
        "illegal": [design.name for design in matchup.illegal],
        "rests_on": assumptions_data(matchup.rests_on),
    }


def shot_name(shot: Shot) -> str:
    return shot.weapon + (f" ({shot.variant})" if shot.variant else "")


def _exactly(chance: Fraction) -> str:
    return percent(chance) + (f" ({chance})" if 1 < chance.denominator <= 10_000 else "")


def histogram(damage: Damage) -> Drawing:
    """At most a screenful of bars, with neighbouring amounts joined if there are more. No damage
    has its own.
    """
    amounts = [amount for amount in damage.ways if amount]
    each = max(1, math.ceil(len(amounts) / BARS))
    runs = [[0]] if 0 in damage.ways else []
    runs += [amounts[start : start + each] for start in range(0, len(amounts), each)]
    bars = [
        (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]), damage.chance_of(run))
        for run in runs
    ]
    width = max(len(name) for name, _ in bars)
    most = max(chance for _, chance in bars)
    lines = [
        f"{name:>{width}}  {percent(chance):>6}  {'█' * round(BAR * chance / most)}"
        for name, chance in bars
    ]
    return Drawing("\n".join(line.rstrip() for line in lines))


def odds_report(odds: Odds) -> Document:
    attacker, target = odds.matchup.names
    heading = Heading(f"{attacker} fires on {target}", 1)
    if not odds.attacks:
        return [
            heading,
            Paragraph(f"{attacker} has nothing to attack with."),
            *footnotes(odds.matchup),
        ]
    return [
        heading,
        Paragraph("One shot at the undamaged ship, counting what gets past its defenses:"),
        *chances_document(odds, target, odds.hull),
        *footnotes(odds.matchup),
    ]


def chances_document(odds: Chances, target: str, hull: Fraction | None) -> Document:
    shielded = any(odds.soaked)
    rows = [
        [
            shot_name(shot),
            format_value(shot.times),
            *([_exactly(soaked)] if shielded else []),
            _exactly(hurt.at_least(1)),
            f"{float(hurt.mean):.2f}",
            format_value(max(hurt.ways)),
        ]
        for (shot, hurt), soaked in zip(odds.attacks, odds.soaked, strict=True)
    ]
    return [
        Grid(
            [
                "Weapon",
                "Shots",
                *(["Only wears defenses"] if shielded else []),
                "Chance of damage",
                "Mean",
                "Most",
            ],
            rows,
        ),
        Heading("The whole volley", 3),
        *_volley_told(odds.volley, target, hull),
    ]


def _volley_told(volley: Damage, target: str, hull: Fraction | None) -> Document:
    if not volley.mean:
        return [Paragraph(f"It cannot damage the hull of {target}.")]
    summary = (
        f"Mean damage {float(volley.mean):,.2f}. Chance of any: {percent(volley.at_least(1))}."
    )
    if hull is not None and (fatal := volley.at_least(hull)):
        summary += (
            f" Chance of {format_value(hull)} or more, which destroys {target}: {percent(fatal)}."
        )
    elif hull is not None:
        summary += f" It takes {format_value(hull)} to destroy {target}, which is more than one volley can do."
    return [histogram(volley), Paragraph(summary)]


def _in_full(number: Fraction) -> str:
    """The chances of a large volley run to more digits than `str` will give of an int."""
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")


def odds_data(odds: Odds) -> dict[str, Any]:
    return chances_data(odds) | matchup_data(odds.matchup)


def chances_data(odds: Chances) -> dict[str, Any]:
    def data(damage: Damage) -> dict[str, Any]:
        return {
            "damage": {str(amount): _in_full(chance) for amount, chance in damage.chances.items()},
            "mean": _in_full(damage.mean),
        }

    attacks = [
        {"weapon": shot.weapon, "variant": shot.variant, "shots": shot.times, "soaked": str(soaked)}
        | data(hurt)
        for (shot, hurt), soaked in zip(odds.attacks, odds.soaked, strict=True)
    ]
    return {"attacks": attacks, "volley": data(odds.volley)}


def describe_ending(battle: Battle[Any], winners: Sequence[str]) -> str:
    rounds = count_of(battle.round, "round")
    if winners:
        return f"{join_words(winners)} {'win' if len(winners) > 1 else 'wins'} in {rounds}."
    return f"A draw after {rounds}: {ENDINGS[battle.ending]}."


def rounds_document(lines: Sequence[StoryLine]) -> Document:
    """The events under their rounds. Rounds of nothing but movement are run together, and repeats
    counted.
    """
    rounds = [
        (number, list(run)) for number, run in itertools.groupby(lines, lambda line: line.round)
    ]
    blocks: list[Block] = []
    for quiet, run in itertools.groupby(
        rounds, lambda pair: all(line.kind == "Moved" for line in pair[1])
    ):
        stretch = list(run)
        if quiet and len(stretch) > 1:
            latest = {
                line.text.rpartition(" moves ")[0]: line.text
                for _, told in stretch
                for line in told
            }
            blocks += [
                Heading(f"Rounds {stretch[0][0]} to {stretch[-1][0]}", 3),
                Bullets(list(latest.values())),
            ]
            continue
        for number, told in stretch:
            repeats = [
                (text, len(list(same)))
                for text, same in itertools.groupby(line.text for line in told)
            ]
            items = [text + (f" (×{count})" if count > 1 else "") for text, count in repeats]
            blocks += [Heading(f"Round {number}" if number else "Opening", 3), Bullets(items)]
    return blocks


def roster(marks: Sequence[ShipView], names: Sequence[str]) -> Grid:
    rows = [
        [m.name, "?" if m.side is None else names[m.side], m.status, m.facts.get("hull", "")]
        for m in marks
    ]
    return Grid(["Ship", "Side", "State", "Hull"], rows)


def fight_report(fight: Fight) -> Document:
    matchup = fight.matchup
    return [
        Heading(matchup_title(matchup), 1),
        *rounds_document(fight.lines),
        Heading("Result", 2),
        Paragraph(
            describe_ending(fight.battle, [matchup.names[side] for side in fight.winners]), "good"
        ),
        roster(fight.frames[-1], matchup.names),
        Paragraph(
            f"To see it again: --seed {fight.seed}"
            + (f" --trial {fight.trial}" if fight.trial else ""),
            "quiet",
        ),
        *footnotes(matchup),
    ]


def fight_data(fight: Fight) -> dict[str, Any]:
    events = [
        (line.details or {})
        | {
            "round": line.round,
            "event": line.kind,
            "text": line.text,
            "rolls": [r._asdict() for r in line.rolls],
        }
        for line in fight.lines
    ]
    return {
        "winner": fight.winners[0] if fight.winners else None,
        "winners": fight.winners,
        "ending": as_words(fight.battle.ending.name),
        "rounds": fight.battle.round,
        "shots": fight.battle.attacks,
        "seed": fight.seed,
        "trial": fight.trial,
        "events": events,
        "ships": [mark._asdict() for mark in fight.frames[-1]],
    } | matchup_data(fight.matchup)


def format_interval(rate: WinRate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


def _length_at(simulation: Simulation, share: float) -> int:
    running = itertools.accumulate(simulation.tally.lengths)
    return next(
        rounds for rounds, count in enumerate(running) if count >= share * simulation.battles
    )


def simulation_report(simulation: Simulation) -> Document:
    matchup = simulation.matchup
    tally = simulation.tally
    battles = simulation.battles
    heading = Heading(matchup_title(matchup), 1)
    if not battles:
        return [heading, Paragraph("Stopped before the first battle ended.", "warning")]
    rows = []
    for side, fleet in enumerate(matchup.fleets):
        rate = WinRate.of(simulation.wins[side], battles)
        ships = len(fleet.berths)
        losses = (
            f"{tally.destroyed[side] / battles:.2f} of {ships:,}",
            f"{tally.escaped[side] / battles:.2f}",
        )
        hull = percent(tally.hull_left[side] / (WHOLE_HULL * ships * battles))
        rows.append(
            [
                matchup.names[side],
                format_value(fleet.price),
                percent(rate.share),
                format_interval(rate),
                *losses,
                hull,
            ]
        )
    draws = WinRate.of(simulation.draws, battles)
    rows.append(["Draws", "", percent(draws.share), format_interval(draws), "", "", ""])
    why = [
        f"{ENDINGS[end]} ({percent(tally.endings[end] / battles)})"
        for end in ENDINGS
        if tally.endings[end]
    ]
    shortest = _length_at(simulation, 0.05)
    longest = _length_at(simulation, 0.95)
    usual = shortest if shortest == longest else f"{shortest} to {longest}"
    length = (
        f"Battles last {simulation.mean_rounds:.1f} rounds on average; nine in ten take {usual}."
    )
    pace = f"{count_of(battles, 'battle')} with --seed {simulation.seed}, in {simulation.seconds:.2f} s"
    return [
        heading,
        Paragraph(
            "Stopped early: these are the battles fought so far." if simulation.interrupted else "",
            "warning",
        ),
        Grid(["Side", "Price", "Wins", "95% interval", "Ships lost", "Escaped", "Hull left"], rows),
        Paragraph(length + (f"\nDraws come when {join_words(why, 'or')}." if why else "")),
        Paragraph(pace + ("." if simulation.compiled else " of plain Python."), "quiet"),
        *footnotes(matchup),
    ]


def simulation_data(simulation: Simulation) -> dict[str, Any]:
    matchup = simulation.matchup
    tally = simulation.tally
    battles = simulation.battles
    return {
        "battles": battles,
        "seed": simulation.seed,
        "wins": simulation.wins,
        "draws": simulation.draws,
        "shots": tally.attacks,
        "seconds": simulation.seconds,
        "compiled": simulation.compiled,
        "interrupted": simulation.interrupted,
        "teams": [
            {"sides": matchup.sides_of(t), "wins": tally.wins[t]}
            for t in dict.fromkeys(matchup.teams)
        ],
        "win_intervals": [WinRate.of(wins, battles)[1:] for wins in simulation.wins],
        "draw_interval": WinRate.of(simulation.draws, battles)[1:],
        "endings": {
            as_words(end.name): tally.endings[end] for end in Ending if end != Ending.NOT_YET
        },
        "mean_rounds": simulation.mean_rounds,
        "lengths": {str(rounds): count for rounds, count in enumerate(tally.lengths) if count},
        "destroyed": tally.destroyed,
        "escaped": tally.escaped,
    } | matchup_data(matchup)
