"""The one interface at which rule systems and tools meet."""

import importlib.util
import sys
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from starkeel.core.battle.editable import Editable
from starkeel.core.battle.markers import Marker, OrderAids, no_aids, plain_marker
from starkeel.core.battle.recap import Recap, usual_recap
from starkeel.core.battle.scene import Contact, Observe, Scene
from starkeel.core.battle.sighting import Sighting
from starkeel.core.battle.state import Battle, CanHurt, PlayRound
from starkeel.core.catalog import Row
from starkeel.core.condition import hull_condition, hull_placement
from starkeel.core.dice import Table
from starkeel.core.errors import Refused, Unusable
from starkeel.core.evaluation import Evaluation
from starkeel.core.fields import Field, Values
from starkeel.core.text.decoding import text_of
from starkeel.core.text.document import Document

# What the hooks are handed. Each of these knows its Ruleset, so none can be imported here.
Rules: TypeAlias = Any  # core.rulebook.rules.Rules
Design: TypeAlias = Any  # core.ships.design.Design
Berth: TypeAlias = Any  # core.ships.fleet.Berth

PlanOptions = Mapping[str, Sequence[Any]]  # by a standing order's key, as a file would give them


class Shot(NamedTuple):
    """One kind of attack, made `times` in a volley.

    `fire` resolves it once and returns the damage that reaches the hull. Of the battle it may
    change only the target's own numbers, such as its shields.
    """

    weapon: str
    fire: Callable[[Table], int]
    times: int = 1
    variant: str = ""  # what tells it from others of its name, such as "fixed"


def _nothing(*_: object) -> Sequence[Any]:
    return ()


def _no_opening(table: Table, battle: Battle[Any]) -> None:
    pass


def _in_doubt(battle: Battle[Any], ship: Any, enemy: Any) -> bool:
    return True


def _in_plain_sight(battle: Battle[Any], ship: Any, team: int) -> Contact:
    return Contact(True, {"hull": f"{max(0, ship.hull)} of {ship.full_hull}"})


def nothing_hidden(rules: Rules, scene: Scene, ship: Any, enemy: Any) -> str:
    """The `presume` of rules under which everybody knows every ship's figures."""
    return ""


def _unless_hidden(rules: Rules, scene: Scene, ship: Any, enemy: Any) -> str:
    if rules.ruleset.observe is not _in_plain_sight:
        raise Refused("they would rest on figures that these rules may hide")
    return ""


def _every_part(design: Design) -> int:
    return sum(entry.count for entry in design.parts)


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    """A rule system is a package with data files, `examples/`, and one of these as `RULESET`."""

    package: str  # its `__name__`
    title: str
    summary: str
    credit: str = ""
    version: int = 1  # rises when its behaviour changes, and only then
    demo: tuple[str, str]  # two examples that make a good fight; the first is the starter design

    # Design
    sections: tuple[type[Row], ...]  # the catalogue's tables; the first is "parts"
    budget: str  # the stat that a design's price is
    evaluate: Callable[[Design], Evaluation]
    design_fields: Callable[[Rules], Sequence[Field]] = _nothing
    part_options: Callable[[Rules, str], Sequence[Field]] = _nothing
    # May the owner of these linked tables, such as {"empire": ...}, build this row? With no tables,
    # yes.
    can_build: Callable[[Rules, Values, Any], bool] = lambda rules, tables, row: True
    # Between the stats and the share code, in place of a plain list of parts. It gets the ship too,
    # if it is in a battle, and None if it is new. Tables with no rows are left out.
    sheet: Callable[[Design, Any], Document] | None = None
    # Only where the rules hide facts from enemies
    public_sheet: Callable[[Design], Document] | None = None

    # Setting out, in plain Python
    standing_orders: Sequence[Field] = ()
    # (rules, berth, enemies): for one class of ship, and given the enemy's berths, the few values
    # of each standing order that a search for plans should try, the likeliest first. Left out, they
    # are drawn from the fields.
    plan_options: Callable[[Rules, Berth, Sequence[Berth]], PlanOptions] | None = None
    # What a fleet may say of one ship, HULL_LOST too
    placement: Callable[[Design], Sequence[Field]] = hull_placement
    # The key of `placement` that names the ship which carries this one at the start, if any does.
    carrier_key: str = "aboard"
    pieces: Callable[[Design], int] = _every_part  # how many objects `launch` will make for it
    launch: Callable[[Berth], Any]  # a new Unit
    # The Battle of these ships, to which it may add auxiliaries. When a referee adds a ship it is
    # called again, with ships that have fought, so it keeps what they hold and adds nothing twice.
    muster: Callable[[Rules, tuple[Any, ...]], Battle[Any]]

    # Fighting: these three are compiled
    begin: PlayRound = _no_opening  # before round 1: places, initiative
    play_round: PlayRound
    can_hurt: CanHurt = _in_doubt  # (battle, ship, enemy): could it ever again? In doubt, say yes

    # Odds, secrets, words and orders, in plain Python
    # (battle, attacker, target), in the order of firing
    shots: Callable[[Any, Any, Any], Sequence[Shot]]
    # The target's number, if it has one, that takes all damage point for point until it is gone.
    # Odds take it off the sum of a volley, which is far quicker than following it from shot to
    # shot.
    shield: str = ""
    # (battle, ship, team): None if unseen. A team knows all of its own
    observe: Observe = _in_plain_sight
    # For a player's odds, on a copy of the battle: (rules, scene, ship, enemy). It replaces all
    # that `shots` reads of the enemy and the viewer cannot know, and says what it presumed. If too
    # little is known it raises Refused.
    presume: Callable[[Rules, Scene, Any, Any], str] = _unless_hidden
    # For the computer player: (battle, sightings). In the battle as it imagines it, the ships of
    # other sides are new, but for their place, status and hull. This gives each of those that are
    # keys of `sightings` whatever else its facts show, such as its shields.
    believe: Callable[[Any, Mapping[Any, Sighting]], object] = _nothing
    # An event in words, or None if this viewer does not witness it
    narrate: Callable[[Any, Scene], str | None]
    # (event, scene, what `narrate` said): its part in the round's short story
    recap: Callable[[Any, Scene, str], Recap] = usual_recap
    # For the board: (scene, ship). How a ship in sight looks, and what helps to order one's own
    marker: Callable[[Scene, Any], Marker] = plain_marker
    order_aids: Callable[[Scene, Any], OrderAids] = no_aids
    # A ship's choices; every default is None
    order_form: Callable[[Scene, Any], Sequence[Field]] = _nothing
    # Called for each ship before a refereed round, with the values of its form. They replace the
    # last round's, and None leaves a choice to tactics. An order that breaks a rule is Unusable.
    give_orders: Callable[[Scene, Any, Values], object] = _nothing
    # (battle, ship): what a referee may change besides its name, status, hull and place. Left out,
    # it is the ship's counts and flags that share a name with a stat or with a fact of `observe`.
    edit_form: Callable[[Any, Any], Iterable[Editable]] | None = None
    # Called with the battle after a referee's edit or new standing orders, to work out again what
    # follows from them.
    recount: Callable[[Any], object] = _nothing
    crew: str = ""  # its module that has the hooks for several players aboard one ship

    # Between battles
    # The `placement` values that launch a ship as it now is
    condition: Callable[[Any], Values] = hull_condition
    campaign: str = ""  # its module, such as ".campaign", that has the rules of a campaign on a map
    downtime: str = ""  # its module that has what one fleet can do between battles

    def module(self, name: str) -> Any:
        """One of its own modules, imported only when it is needed."""
        return importlib.import_module(name, self.package)

    @property
    def id(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def engine(self) -> "Ruleset":
        """The rule system whose machine code runs its battles. Games without code share one."""
        return self

    @cached_property
    def folder(self) -> Path:
        return Path(sys.modules[self.package].__path__[0])

    @cached_property
    def book(self) -> Values:
        return {name: _data(self.folder / f"{name}.toml") for name in ("catalog", "rulings")}

    @property
    def order_changes(self) -> list[Field]:
        """The standing orders as changes to others: one that is left out is None."""
        return [replace(each, default=None) for each in self.standing_orders]

    @property
    def examples(self) -> dict[str, Path]:
        """The built-in designs and fleets, by name."""
        return {file.stem: file for file in sorted(self.folder.glob("examples/*.toml"))}

    @property
    def scenarios(self) -> dict[str, Path]:
        """The built-in scenarios, by name."""
        return {file.stem: file for file in sorted(self.folder.glob("scenarios/*.toml"))}

    def __reduce__(self) -> tuple[Any, ...]:
        return ruleset_in, (self.package, self.folder)


def _data(file: Path) -> Values:
    try:
        return tomllib.loads(text_of(file.read_bytes(), str(file)))
    except (OSError, ValueError) as error:
        raise Unusable(f"{file}: {error}") from None


def ruleset_in(package: str, folder: Path | None = None) -> Ruleset:
    """A package's rule system. A package that Python would not find by name is run from its
    `folder`.
    """
    if folder and package not in sys.modules and not importlib.util.find_spec(package):
        spec: Any = importlib.util.spec_from_file_location(package, folder / "__init__.py")
        sys.modules[package] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[package])
        except BaseException:
            del sys.modules[package]
            raise
    ruleset: Ruleset = importlib.import_module(package).RULESET
    return ruleset
