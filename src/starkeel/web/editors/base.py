"""What the shipyard needs to know of a kind of file."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Values, typed_key
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files.saving import heading
from starkeel.files.toml.source import Source
from starkeel.web.forms.fields import Reference
from starkeel.web.workspace.library import HOUSE, Library, value_of

# The processor time for trying out a catalogue. The rest is listed without its effects.
TRYING_SECONDS = 0.5


class CatalogItem(NamedTuple):
    """Something in the catalogue, with the `change` that adds it to the form.

    A search looks in its `words`. Its `variants` are other changes that add it, by their labels.
    """

    group: str
    name: str
    about: str
    change: str
    words: str
    variants: Sequence[tuple[str, str]] = ()
    effects: Sequence[str] = ()
    faults: Sequence[str] = ()


@dataclass
class Editor(ABC):
    """The form for one kind of file.

    `typed` is what the form holds, right or wrong. A file's `data` is clean, and keeps the names
    of the files that it uses.
    """

    catalogue: ClassVar[str] = ""  # what is on offer
    kind: str
    system: Ruleset
    library: Library

    @property
    def heading(self) -> dict[str, Any]:
        """How a file names the rule system. It holds a copy of one that is not known here."""
        return heading(Rules.as_written(self.system))

    @abstractmethod
    def fields(self, typed: Values) -> Sequence[Field]: ...

    @abstractmethod
    def read(self, typed: Values) -> Any:
        """The design, fleet, rules or table, for the summary."""

    @abstractmethod
    def data(self, typed: Values) -> dict[str, Any]:
        """What to write to a file."""

    def form_data(self, data: Values) -> dict[str, Any]:
        """The form for a file as its player wrote it."""
        return {key: value for key, value in self.data(data).items() if key not in self.heading}

    def check(self, subject: Any) -> object:
        """Raise whatever stands in the way of its summary, though not of saving it."""
        return subject

    def blank(self) -> dict[str, Any]:
        return {}

    def offers(self, typed: Values) -> Sequence[CatalogItem]:
        return ()

    def rules(self, typed: Values) -> Rules:
        """The rules that the form is under. Unusable house rules are left aside."""
        with contextlib.suppress(Unusable):
            return self.library.rules(self.system, value_of(typed, HOUSE))
        return Rules.as_written(self.system)

    def house_field(self, typed: Values) -> list[Field]:
        """The list of house rules, if there are any to pick from."""
        options = self.library.options(self.system, HOUSE)
        if not options and HOUSE not in typed:
            return []
        return [Reference(HOUSE, options=options, default=None, unset="As written")]

    def load(self, typed: Values) -> Design | Fleet:
        data = {key: value for key, value in typed.items() if key != typed_key(typed, "ruleset")}
        data |= self.heading
        return self.library.loader().read(Source("", "", data, self.library.folder))
