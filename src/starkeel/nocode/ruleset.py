"""A rule system made from a game's description."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from starkeel import kit
from starkeel.nocode import CARRIED, design, sheet
from starkeel.nocode.battle import board, estimates, muster, orders, rounds, shots, story
from starkeel.nocode.catalog import Hull, Part
from starkeel.nocode.checking import read_game
from starkeel.nocode.examples import keyed, make_examples
from starkeel.nocode.field_kinds import MOST_ROUNDS
from starkeel.nocode.fields import game_fields
from starkeel.nocode.games import starter_data


@dataclass(frozen=True, kw_only=True, eq=False)
class NoCodeRuleset(kit.Ruleset):
    data: kit.Values  # the whole description, as clean plain data
    home: Path | None = None  # the folder or file that it was loaded from

    @property
    def id(self) -> str:
        return str(self.data["id"])

    @property
    def engine(self) -> kit.Ruleset:
        return RULESET

    @cached_property
    def folder(self) -> Path:
        return self.home or Path(__file__).parent

    @cached_property
    def book(self) -> kit.Values:
        """`game` is the description without its examples, which change no result."""
        game = {key: value for key, value in self.data.items() if key != "examples"}
        clean = read_game(game)
        catalog = {}
        for kind in self.sections:
            rows = game.get(kind.section, ())
            catalog[kind.section] = {row["name"]: _without_name(row) for row in rows}
        reason = "A battle that lasts this many rounds is a draw."
        rulings = {"round_limit": muster.ruling(clean["round_limit"], MOST_ROUNDS, reason, 1)}
        return {"catalog": catalog, "rulings": rulings | muster.plane_rulings(clean), "game": game}

    @cached_property
    def examples(self) -> dict[str, Any]:
        """Each one as plain data, where other rule systems have a file."""
        designs = self.data.get("examples") or make_examples(kit.Rules(self))
        heading = {"ruleset": self.id, CARRIED: self.book["game"]}
        return {key: heading | dict(example) for key, example in keyed(designs).items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_json, (_as_json(self.data),)


_in_use: WeakValueDictionary[str, NoCodeRuleset] = WeakValueDictionary()


def _without_name(row: kit.Values) -> dict[str, Any]:
    return {key: value for key, value in row.items() if key != "name"}


def ruleset_from(raw: kit.Values, home: Path | None = None) -> NoCodeRuleset:
    """Check a description, and make a rule system of it. Designs cannot name it yet."""
    game = read_game(raw)
    # Examples that are made here begin with one for each hull, under the hull's name.
    names = list(keyed(game["examples"] or game["hulls"]))
    system = NoCodeRuleset(
        data={"no_code": 1, **kit.write_table(game_fields(raw), game)},
        home=home,
        package=__name__,
        title=game["title"],
        summary=game["summary"],
        credit=game["credit"],
        demo=(names[0], names[min(1, len(names) - 1)]),
        sections=(Part, Hull),
        budget="cost",
        evaluate=design.evaluate,
        design_fields=design.design_fields,
        sheet=sheet.sheet,
        standing_orders=muster.standing_orders(game),
        plan_options=muster.plan_options,
        pieces=muster.pieces,
        launch=muster.launch,
        muster=muster.muster,
        begin=rounds.begin,
        play_round=rounds.play_round,
        can_hurt=estimates.can_hurt,
        shots=shots.shots,
        observe=story.observe,
        marker=board.marker,
        order_aids=board.order_aids,
        presume=kit.nothing_hidden,
        believe=orders.believe,
        narrate=story.narrate,
        recap=story.recap,
        order_form=orders.order_form,
        give_orders=orders.give_orders,
        edit_form=orders.edit_form,
        recount=orders.recount,
    )
    _in_use[_as_json(system.data)] = system
    return system


def carried_ruleset(raw: object) -> NoCodeRuleset:
    """The rule system of a design's or a saved game's own copy. Equal copies share one."""
    if not isinstance(raw, Mapping):
        raise kit.Unusable(f"{CARRIED} must be a table that holds a game's rules")
    return _read_json(_as_json(raw))


def _as_json(data: kit.Values) -> str:
    return json.dumps(data, sort_keys=True, default=str)


def _from_json(text: str) -> NoCodeRuleset:
    """A rule system that comes back from another process is the one that was sent there."""
    return _in_use.get(text) or _read_json(text)


@functools.lru_cache(maxsize=32)
def _read_json(text: str) -> NoCodeRuleset:
    return ruleset_from(json.loads(text))


RULESET = ruleset_from(starter_data() | {"id": "no-code"})  # the one that is compiled, for them all
