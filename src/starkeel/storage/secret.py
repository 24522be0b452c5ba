"""The referee's secret: a commitment to publish, and the dice, keys and seals that follow from
it.
"""

import hashlib
import hmac
import itertools
import json
import re
import secrets
from dataclasses import dataclass, field

from starkeel.core.dice import Table
from starkeel.core.errors import Unusable

SPAN = 2**64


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
        """It tells nothing of the secret or of the data, and anyone can check it once both are
        out.
        """
        return hmac.digest(self.text.encode(), canonical_json([purpose, *data]), "sha256")

    def seal(self, previous: str, entry: str) -> str:
        """Fixes an entry of a log, given as canonical JSON, and through the previous seal all
        before it.
        """
        return hmac.digest(
            self.text.encode(), f'["seal","{previous}",{entry}]'.encode(), "sha256"
        ).hex()


class SecretDice(Table):
    """The dice of one round. Only the secret, the round and the public value decide them."""

    def __init__(self, secret: Secret, round: int, mix: str = "") -> None:
        self.words = (
            int.from_bytes(secret.digest("die", round, mix, n)[:8], "big")
            for n in itertools.count()
        )

    def face(self, sides: int) -> int:
        """A word in the last, incomplete lap of the die would favour the low faces, and is passed
        over.
        """
        return 1 + next(word for word in self.words if word < SPAN - SPAN % sides) % sides
