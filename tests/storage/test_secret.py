import hashlib
import hmac
from collections import Counter

import pytest
from referee.games import SECRET

from starkeel.storage.log import Log
from starkeel.storage.secret import Secret, SecretDice


def test_the_commitment_and_the_dice_are_as_the_guide_describes():
    assert SECRET.commitment == hashlib.sha256(b"5a" * 32).hexdigest()
    words = [
        hmac.new(b"5a" * 32, b'["die",3,"17",%d]' % n, "sha256").hexdigest()[:16] for n in range(20)
    ]
    dice = SecretDice(SECRET, 3, "17")
    assert [dice.face(12) for _ in words] == [1 + int(word, 16) % 12 for word in words]


@pytest.mark.parametrize(
    ("sides", "limit"), [(2, 10.8), (3, 13.8), (6, 20.5), (12, 31.3), (20, 43.8), (100, 148.2)]
)
def test_faces_are_even(sides, limit):
    """The limits are chi-squared at 0.001."""
    dice = SecretDice(SECRET, sides)
    counts = Counter(dice.face(sides) for _ in range(200 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < limit


def test_a_word_that_would_favour_low_faces_is_passed_over():
    dice = SecretDice(SECRET, 1)
    dice.words = iter([2**64 - 4, 2**64 - 1, 2**64 - 5])  # 2**64 is 4 more than a multiple of 6
    assert dice.face(6) == 6


def test_the_secret_the_round_and_the_public_value_each_change_the_dice():
    tables = [
        SecretDice(SECRET, 1),
        SecretDice(Secret(), 1),
        SecretDice(Secret(), 1),
        SecretDice(SECRET, 2),
        SecretDice(SECRET, 1, "4"),
    ]
    assert len({tuple(table.face(100) for _ in range(10)) for table in tables}) == 5


def test_an_undo_stays_in_the_log_and_takes_back_all_that_followed():
    log = Log(SECRET)
    first, second, _ = (log.add("step", {"n": n}) for n in range(3))
    log.undo(second)
    last = log.add("step", {"n": 1})
    assert log.in_force() == [first, last]
    assert len({entry.seal for entry in log}) == 5
