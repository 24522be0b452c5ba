"""The one place where a user's bytes become text."""

import charset_normalizer

from starkeel.core.errors import Unusable


def text_of(raw: bytes, label: str) -> str:
    """Read UTF-8, UTF-16 (as PowerShell saves it) or Windows-1252 (as Excel saves CSV)."""
    match = charset_normalizer.from_bytes(
        raw,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        # With no sample of prose to judge, it takes the first encoding that fits all the bytes.
        # With one, it takes a short UTF-8 file that holds "−5" or "α-Centauri" for Windows-1252.
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Unusable(f"{label} cannot be read as text: save it again as plain text, in UTF-8")
    return str(match)
