"""The referee's secret: a commitment to publish, and the dice, keys and seals that it gives."""

import hashlib
import hmac
import itertools
import json
import re
import secrets
from dataclasses import dataclass, field

from starkeel.core.dice import Table
from starkeel.core.errors import Unusable

WORD_VALUES = 2**64  # how many values one word of a digest can have


def canonical_json(data: object) -> bytes:
    """JSON with no spaces. Keys keep their order, which in a catalogue has meaning."""
    return json.dumps(data, separators=(",", ":")).encode()


@dataclass(frozen=True)
class Secret:
    text: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str) or not re.fullmatch("[0-9a-f]{64}", self.text):
            raise Unusable("a secret is 64 hexadecimal digits")

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def digest(self, purpose: str, *data: object) -> bytes:
        """A digest that hides the secret and the data. Anyone can check it once both are out."""
        return hmac.digest(self.text.encode(), canonical_json([purpose, *data]), "sha256")

    def seal(self, previous: str, entry: str) -> str:
        """Fix an entry, given as canonical JSON, and through the previous seal all before it."""
        message = f'["seal","{previous}",{entry}]'
        return hmac.digest(self.text.encode(), message.encode(), "sha256").hex()


class SecretDice(Table):
    """The dice of one round. Only the secret, the round and the public value decide them."""

    def __init__(self, secret: Secret, round: int, mix: str = "") -> None:
        digests = (secret.digest("die", round, mix, number) for number in itertools.count())
        self.words = (int.from_bytes(digest[:8], "big") for digest in digests)

    def face(self, sides: int) -> int:
        # The few highest words would favour the low faces, and are passed over.
        limit = WORD_VALUES - WORD_VALUES % sides
        word = next(word for word in self.words if word < limit)
        return 1 + word % sides
