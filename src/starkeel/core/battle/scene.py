"""A battle as one viewer may know it. Reports, maps, order forms and JSON are all made from a
Scene.
"""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from starkeel.core.battle.observe_cache import one_look
from starkeel.core.battle.state import Battle, Status, Unit
from starkeel.core.caching import Memo
from starkeel.core.dice import Roll
from starkeel.core.fields import Choice
from starkeel.core.text.words import fold

REFEREE = -1  # knows everything
PUBLIC = -2  # knows what every team knows


class Contact(NamedTuple):
    """What a team knows of a ship: its name and owner if `identified`, and some labelled facts."""

    identified: bool
    facts: Mapping[str, str]
    position: tuple[int, int] | None = None
    # Facts kept from the public, as knowing them tells how keen the observer is
    telling: frozenset[str] = frozenset()


Observe = Callable[[Any, Any, int], Contact | None]
# For each ship, what a team sees of it at one moment, without the help of some hidden ships.
Sightings = dict[Any, dict[tuple[int, frozenset[Any]], Contact | None]]


def side_letter(side: int) -> str:
    return chr(ord("A") + side)


@contextlib.contextmanager
def _taken_out(ships: Collection[Unit]) -> Iterator[None]:
    """During the block, these fighting ships seem to have left."""
    for ship in ships:
        ship.status = Status.LEFT
    try:
        with one_look():
            yield
    finally:
        for ship in ships:
            ship.status = Status.FIGHTING


class Scene:
    """`viewer` is a side, REFEREE or PUBLIC. What it sees holds until `look` is called again.

    Scenes that look at the same moment may share their `sightings`, so that each is worked out
    once. `out` is for the public: the teams that it knows to have no ships left, or would if they
    had none.
    """

    def __init__(
        self,
        battle: Battle[Any],
        observe: Observe,
        viewer: int = REFEREE,
        sightings: Sightings | None = None,
        out: Collection[int] = (),
    ) -> None:
        self.battle: Any = battle
        self.viewer = viewer
        self.rolls: list[Roll] = []  # the dice behind the event that is being told
        self.pools: list[list[Roll]] = []  # the same, with those that were rolled together
        self._observe = observe
        self._team = next((ship.team for ship in battle.ships if ship.side == viewer), None)
        self.contacts: dict[Any, Contact] = {}
        self._watching: list[int] = []  # the teams whose sight the public shares
        self.out = set(out)
        # The teams of which the public sees every ship, and so would see the end
        self.exposed: set[int] = set()
        self.look(sightings)

    def look(self, sightings: Sightings | None = None) -> None:
        self._sightings = {} if sightings is None else sightings
        self._fighting = self._ships_fighting()
        self._afloat = {ship.team for ship in self._fighting}
        # The ships that the public cannot see, unless some are unseen only for want of others
        self._hidden: frozenset[Unit] | None = None
        self.show(self._in_public() if self.viewer == PUBLIC else self._in_sight())

    def _ships_fighting(self) -> set[Unit]:
        fighting = Status.FIGHTING  # a large battle asks this of every ship at every loss
        return {ship for ship in self.battle.ships if ship.status == fighting}

    def look_at(self, ship: Unit) -> None:
        """Look again once a ship's sightings have been dropped: only at it, if that will do."""
        if self.viewer != PUBLIC:
            self._show_one(ship, self._own_sighting(ship))
        elif not self._look_in_public_at(ship):
            self._sightings.clear()  # or old ones would disagree with new ones, and hide facts
            self.look(self._sightings)

    def _look_in_public_at(self, ship: Unit) -> bool:
        """False means that the public's view of other ships may have changed too."""
        fighting = self._ships_fighting()
        afloat = {other.team for other in fighting}
        if self._hidden is None or afloat != self._afloat:
            return False
        arrived = fighting - self._fighting
        lost_unseen = self._hidden - fighting
        if (arrived | lost_unseen) - {ship}:
            return False

        # A ship that goes into hiding, or comes out, changes which ships watch for the public.
        contact = self._seen_by_all(ship, self._watching, frozenset())
        hides = ship.fighting and contact is None
        hidden = self._hidden | {ship} if hides else self._hidden - {ship}
        if ship.fighting and hidden != self._hidden:
            in_the_open = fighting - hidden - {ship}
            if not any(other.team == ship.team and other.sees_like(ship) for other in in_the_open):
                return False
        if not hides:
            with _taken_out(hidden):
                contact = self._seen_by_all(ship, self._watching, hidden)
            if ship.fighting and contact is None:
                return False

        self._fighting = fighting
        self._hidden = hidden
        self.exposed = afloat - {other.team for other in hidden}
        self._show_one(ship, contact)
        return True

    def show(self, contacts: dict[Any, Contact]) -> None:
        """Take these for the ships in sight, as when they were written down earlier."""
        self.contacts = contacts
        self.memo = Memo()  # for what every ship's order form would work out again from this look
        self._namesakes: dict[str, list[Unit]] = defaultdict(list)
        for ship, contact in contacts.items():
            if contact.identified:
                self._namesakes[fold(ship.name)].append(ship)
        self._names: dict[Any, str] = {ship: self._name_for(ship) for ship in contacts}

    def _show_one(self, ship: Unit, contact: Contact | None) -> None:
        self.memo = Memo()
        namesakes = self._namesakes[fold(ship.name)]
        if ship in namesakes:
            namesakes.remove(ship)
        if contact is None:
            self.contacts.pop(ship, None)
            self._names.pop(ship, None)
        else:
            self.contacts[ship] = contact
            if contact.identified:
                namesakes.append(ship)
            self._names[ship] = self._name_for(ship)
        for namesake in namesakes:
            self._names[namesake] = self._name_for(namesake)

    def _name_for(self, ship: Unit) -> str:
        if not self.contacts[ship].identified:
            return f"Contact {ship.tag}"
        if len(self._namesakes[fold(ship.name)]) > 1:
            return f"{ship.name} ({side_letter(ship.side)})"
        return ship.name

    def _sighting(
        self, ship: Unit, team: int, hidden: frozenset[Unit] = frozenset()
    ) -> Contact | None:
        known = self._sightings.setdefault(ship, {})
        if (team, hidden) not in known:
            known[team, hidden] = self._observe(self.battle, ship, team)
        return known[team, hidden]

    def _in_sight(self) -> dict[Any, Contact]:
        found = {}
        with one_look():
            for ship in self.battle.ships:
                contact = self._own_sighting(ship)
                if contact is not None:
                    found[ship] = contact
        return found

    def _own_sighting(self, ship: Unit) -> Contact | None:
        team = ship.team if self.viewer == REFEREE else self._team
        return None if team is None else self._sighting(ship, team)

    def _in_public(self) -> dict[Any, Contact]:
        """A team whose end was not seen by all still counts as a watcher, which keeps its end a
        secret, until that would hide what all the others see.
        """
        ships = self.battle.ships
        teams = {ship.team for ship in ships}
        afloat = {ship.team for ship in ships if ship.fighting}
        self.out = (self.out | self.exposed) - afloat
        ended_unseen = teams - afloat - self.out
        if ended_unseen and len(afloat) > 1 and self._in_the_open(sorted(afloat)):
            self.out |= ended_unseen
        if len(teams - self.out) > 1:
            found = self._in_the_open(sorted(teams - self.out))
        else:  # the victors, whom nobody is left to watch, keep their names
            victors = {
                ship: Contact(self.contacts[ship].identified, {})
                for ship in ships
                if ship.fighting and ship in self.contacts
            }
            found = victors | self._in_the_open(sorted(teams))
        if ended_unseen or len(teams - self.out) <= 1:
            self._hidden = None
        self.exposed = afloat - {ship.team for ship in ships if ship.fighting and ship not in found}
        return found

    def _in_the_open(self, teams: list[int]) -> dict[Any, Contact]:
        """What all of these teams see, by ships that are themselves in the open.

        What only a hidden scout sees would give the scout away, so hidden ships are taken out for a
        moment.
        """
        ships = self.battle.ships
        hidden = frozenset[Unit]()
        self._watching = teams
        self._hidden = hidden
        while True:
            found = {}
            with _taken_out(hidden):
                for ship in ships:
                    if contact := self._seen_by_all(ship, teams, hidden):
                        found[ship] = contact
                unseen = [ship for ship in ships if ship.fighting and ship not in found]
            if not unseen:
                return {ship: contact for ship, contact in found.items() if ship not in hidden}
            self._hidden = None if hidden else frozenset(unseen)
            hidden = hidden.union(unseen)

    def _seen_by_all(self, ship: Unit, teams: list[int], hidden: frozenset[Unit]) -> Contact | None:
        # A team may see more once its hidden ships are out, as when another becomes its flagship.
        # The public must not, so what the team really sees counts too.
        watchers = [team for team in teams if team != ship.team]
        sightings = []
        for team in watchers:
            sightings.append(self._sighting(ship, team, hidden))
            sightings.append(self._sighting(ship, team))
        views = [view for view in sightings if view]
        if not views or len(views) < len(sightings):
            return None
        first = views[0]
        facts = {}
        for label, fact in first.facts.items():
            is_agreed = all(view.facts.get(label) == fact for view in views)
            if is_agreed and label not in first.telling:
                facts[label] = fact
        is_placed = all(view.position for view in views)
        position = first.position if is_placed else None
        return Contact(all(view.identified for view in views), facts, position)

    def sees(self, ship: Unit) -> bool:
        return ship in self.contacts

    def knows(self, ship: Unit, fact: str) -> bool:
        return self.is_friend(ship) or (self.sees(ship) and fact in self.contacts[ship].facts)

    def is_friend(self, ship: Unit) -> bool:
        """Is it on the viewer's team? The referee is everybody's friend, and the public
        nobody's.
        """
        return self.viewer == REFEREE or ship.team == self._team

    def commands(self, ship: Unit) -> bool:
        return self.viewer in (REFEREE, ship.side)

    def name(self, ship: Unit) -> str:
        return self._names.get(ship, "An unseen ship")

    def named(self, name: str | None) -> Any:
        """The ship that the viewer knows by this name, as a field from `choice` gives it."""
        if name is None:
            return None
        return self.memo.recall("ships by name", self._ships_by_name).get(name)

    def _ships_by_name(self) -> dict[str, Any]:
        return {name: ship for ship, name in reversed(self._names.items())}

    def choice(self, key: str, help: str, wanted: Callable[[Any], bool]) -> Choice:
        """A field that names one of the ships in sight."""
        names = sorted(name for ship, name in self._names.items() if wanted(ship))
        return Choice(key, help, options=names, default=None)

    def enemies(self, key: str, help: str, ship: Unit) -> Choice:
        def is_enemy(other: Unit) -> bool:
            return other.team != ship.team and other.fighting

        every = self.memo.recall(("enemies", ship.team), self.choice, key, help, is_enemy)
        return Choice(key, help, options=every.options, default=None)

    @property
    def dice(self) -> str:
        """The rolls as words to follow a sentence, such as " [2d6: 3 5]"."""
        shown = []
        for pool in self.pools or [[roll] for roll in self.rolls]:
            faces = [str(roll.face) for roll in pool]
            count = len(faces) if len(faces) > 1 else ""
            shown.append(f"{count}d{pool[0].sides}: {' '.join(faces)}")
        return f" [{', '.join(shown)}]" if shown else ""
