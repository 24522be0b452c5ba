"""How the rulebook writes a value."""

SUPPLIED_MARK = "*"
HOUSE_MARK = "†"


def capitalize_first(text: str) -> str:
    """Unlike `str.capitalize`, this keeps the capitals of a name such as "FTL"."""
    return text[:1].upper() + text[1:]
