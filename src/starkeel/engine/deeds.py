"""An event as data, with only what one viewer was told of it. Stories are made from these."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from starkeel.core.battle.recap import Act, Attack, Recap
from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Destroyed, Left, Unit
from starkeel.core.plane.events import Moved, Retreats
from starkeel.core.ruleset import Ruleset

Position = tuple[int, int]


class KnownShip(NamedTuple):
    """A ship as the viewer knew it. `side` is None if it was not identified."""

    tag: str
    name: str
    side: int | None


class Deed(NamedTuple):
    """A `detail` is told only with the rolls. A ship that the viewer did not see is None."""

    kind: Literal["move", "attack", "act", "destroyed", "left", "note", "detail"]
    ship: KnownShip | None = None
    target: KnownShip | None = None
    facts: Mapping[str, Any] = {}  # the rest of an Attack or an Act; `to`; or a note's `text`

    @classmethod
    def from_data(cls, data: list[Any]) -> "Deed":
        kind, ship, target, facts = data
        return cls(kind, ship and KnownShip(*ship), target and KnownShip(*target), facts)


DETAIL = Deed("detail")


def shared_deed(event: object, scene: Scene, text: str) -> Deed:
    """For an event that all rule systems share, and that the viewer was told of in `text`."""
    match event:
        case Moved(ship):
            return Deed("move", _known(ship, scene), facts={"to": [ship.x, ship.y]})
        case Destroyed(ship):
            return Deed("destroyed", _known(ship, scene))
        case Left(ship):
            return Deed("left", _known(ship, scene))
        case Retreats(ship):
            return _deed(Act(ship, "breaks off", "break off"), scene)
    return _deed(text, scene)


def own_deed(ruleset: Ruleset, event: object, scene: Scene, text: str) -> Deed:
    """For one of a rule system's own events."""
    return _deed(ruleset.recap(event, scene, text), scene)


def _deed(recap: Recap, scene: Scene) -> Deed:
    match recap:
        case Attack():
            facts = recap._asdict()
            ship = _known(facts.pop("ship"), scene)
            target = _known(facts.pop("target"), scene)
            return Deed("attack", ship, target, facts)
        case Act(ship, one, many, Unit() as other):
            facts = {"one": one, "many": many, "thing": "" if scene.sees(other) else "a ship"}
            return Deed("act", _known(ship, scene), _known(other, scene), facts)
        case Act(ship, one, many, thing):
            facts = {"one": one, "many": many, "thing": thing}
            return Deed("act", _known(ship, scene), facts=facts)
        case str():
            return Deed("note", facts={"text": recap})
    return DETAIL


def _known(ship: Unit, scene: Scene) -> KnownShip | None:
    if not scene.sees(ship):
        return None
    side = ship.side if scene.contacts[ship].identified else None
    return KnownShip(ship.tag, scene.name(ship), side)
