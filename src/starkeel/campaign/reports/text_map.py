"""A report's map in letters, for a terminal or a post."""

import itertools
import string
import unicodedata
from collections.abc import Iterator

from starkeel.core.campaign.records import Square
from starkeel.core.fields import Values
from starkeel.core.text.document import Document, Drawing

# The squares that a post can show. There are enough signs for a system in each.
MOST_COLUMNS = 28
MOST_ROWS = 40
SIGN_LETTERS = string.ascii_lowercase + string.digits
SHIP_SIGNS = {(True, False): "+", (False, True): "!", (True, True): "#", (False, False): " "}


class TextMap:
    """Where the map would not fit in a post, each of its cells is a block of squares."""

    def __init__(self, data: Values) -> None:
        self.data = data
        things = [*data["systems"], *data["fleets"], *data["contacts"]]
        self.is_empty = not things
        xs = [thing["place"][0] for thing in things] or [0]
        ys = [thing["place"][1] for thing in things] or [0]
        self.scale = 1 + max((max(xs) - min(xs)) // MOST_COLUMNS, (max(ys) - min(ys)) // MOST_ROWS)
        self.across = range(min(xs), max(xs) + 1, self.scale)
        self.upward = range(min(ys), max(ys) + 1, self.scale)

        self.signs: dict[Square, str] = {}
        taken = set()
        for system in data["systems"]:
            cell = self._cell_of(system)
            if cell not in self.signs:
                sign = next(each for each in _signs_for(system["name"]) if each not in taken)
                taken.add(sign)
                self.signs[cell] = sign.capitalize()

    def sign_of(self, system: Values) -> str:
        """Two letters, which only the systems of one cell have."""
        return self.signs[self._cell_of(system)]

    def _cell_of(self, thing: Values) -> Square:
        x, y = thing["place"]
        return x - (x - self.across.start) % self.scale, y - (y - self.upward.start) % self.scale

    def document(self) -> Document:
        if self.is_empty:
            return []
        fleets = {self._cell_of(fleet) for fleet in self.data["fleets"]}
        contacts = {self._cell_of(contact) for contact in self.data["contacts"]}

        def draw(cell: Square) -> str:
            ships = SHIP_SIGNS[cell in fleets, cell in contacts]
            return f"{self.signs.get(cell, '.') + ships:3}"

        rows = []
        for y in reversed(self.upward):
            rows.append(f"{y:>5}  " + "".join(draw((x, y)) for x in self.across))
        axis = " " * 7 + "".join(f"{x:<6}" for x in self.across[::2])

        legend = ["Letters are systems, as listed below", "+ is a fleet"]
        if contacts:
            legend[-1] += ", ! a contact, # both"
        if self.scale > 1:
            legend.append(f"Each stands for {self.scale} by {self.scale} squares")
        return [Drawing("\n".join([*rows, axis, "", *legend]))]


def _signs_for(name: str) -> Iterator[str]:
    """Every sign, beginning with those most like the name: Tau Ceti is Tc, or else Ta or Tu."""
    words = []
    for word in unicodedata.normalize("NFKD", name).lower().split():
        if letters := "".join(letter for letter in word if letter in SIGN_LETTERS):
            words.append(letters)
    if words:
        initials = "".join(word[0] for word in words)
        for second in initials[1:] + "".join(words)[1:] + SIGN_LETTERS:
            yield initials[0] + second
    for first, second in itertools.product(SIGN_LETTERS, repeat=2):
        yield first + second
