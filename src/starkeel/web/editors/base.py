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
from starkeel.files.source import Source
from starkeel.web.forms.fields import Reference
from starkeel.web.workspace.library import HOUSE, Library

# Of processor time for trying what is on offer; the rest is listed without its effects
TRYING_SECONDS = 0.5


class CatalogItem(NamedTuple):
    """An entry of the catalogue, with the `change` that adds it to the form.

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
    """`typed` is what a form holds, right or wrong. A file's `data` is clean, and keeps the files
    that it names.
    """

    catalogue: ClassVar[str] = ""  # what is on offer
    kind: str
    system: Ruleset
    library: Library

    @abstractmethod
    def fields(self, typed: Values) -> Sequence[Field]: ...

    @abstractmethod
    def read(self, typed: Values) -> Any:
        """The thing itself, for the summary."""

    @abstractmethod
    def data(self, typed: Values) -> dict[str, Any]:
        """What to write to a file."""

    def opened(self, data: Values) -> dict[str, Any]:
        """The form for a file as its player wrote it."""
        return {key: value for key, value in self.data(data).items() if key != "ruleset"}

    def check(self, thing: Any) -> object:
        """Raise whatever stands in the way of its summary, though not of saving it."""
        return thing

    def blank(self) -> dict[str, Any]:
        return {}

    def offers(self, typed: Values) -> Sequence[CatalogItem]:
        return ()

    def rules(self, typed: Values) -> Rules:
        """Those that the form is under; while its house rules are unusable, the rules as
        written.
        """
        with contextlib.suppress(Unusable):
            return self.library.rules(self.system, typed.get(typed_key(typed, HOUSE) or HOUSE))
        return Rules.as_written(self.system)

    def house_field(self, typed: Values) -> list[Field]:
        offers = self.library.options(self.system, HOUSE)
        return (
            [Reference(HOUSE, options=offers, default=None, unset="As written")]
            if offers or HOUSE in typed
            else []
        )

    def load(self, typed: Values) -> Design | Fleet:
        data = {**typed, typed_key(typed, "ruleset") or "ruleset": self.system.id}
        return self.library.loader().read(Source("", "", data, self.library.folder))
