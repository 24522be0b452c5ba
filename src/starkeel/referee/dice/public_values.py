"""The number that is drawn in public and mixed into a round's dice.

Only the number counts. If its wording did too, a referee could try wordings until the dice suited.
"""

import re
import unicodedata

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.text.words import join_first, quoted

MOST_DIGITS = 100
INVISIBLE = ("Cf", "Mn", "Me")  # Unicode's categories of formatting characters and combining marks
NUMBER = re.compile(
    r"""
    \d{1,3} (?: [,'’_\u00a0\u2009\u202f\u066c\uff0c] \d{3} )+ (?!\d)  # 4,127
    | \d{1,3} (?: \. \d{3} ){2,} (?!\d)  # 4.127.000, which cannot be a fraction as 4.127 can
    | \d+
    """,
    re.VERBOSE,
)


def public_number(typed: str) -> str:
    """The one whole number in a text, in ASCII digits, with no sign, separator or leading zero."""
    limits.at_most(limits.TEXT_LENGTH, len(typed), "characters in the public value")
    numbers = numbers_in(typed)
    if not numbers or any(unicodedata.category(letter) == "No" for letter in typed):
        raise Unusable(
            "the public value must be a whole number in plain digits, such as 4127, not "
            f"{quoted(typed)}"
        )
    if len(numbers) > 1:
        raise Unusable(
            f"the public value holds several numbers, {join_first(numbers, 4)}: give only the one "
            "that was drawn, with no space or point in it"
        )
    limits.at_most(MOST_DIGITS, len(numbers[0]), "digits in the public value")
    return numbers[0]


def numbers_in(text: str) -> list[str]:
    visible = "".join(letter for letter in text if unicodedata.category(letter) not in INVISIBLE)
    return [_in_ascii(number) for number in NUMBER.findall(visible)]


def _in_ascii(number: str) -> str:
    digits = "".join(str(int(digit)) for digit in number if digit.isdecimal())
    return digits.lstrip("0") or "0"


def is_free_text(mix: str) -> bool:
    """Format 1 mixed in whatever was typed, and its rounds keep those dice."""
    return bool(mix) and numbers_in(mix) != [mix]


def without_wording(mix: str) -> str:
    """A round's public value without its wording, where that leaves one number."""
    numbers = numbers_in(mix)
    return numbers[0] if len(numbers) == 1 else mix
