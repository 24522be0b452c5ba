"""The app writes its addresses from the root. A site may be in any folder of its host."""

import re

# The last part holds only inside a tag, since users' text has no bare < or >.
_ROOTED = re.compile(r'( (?:href|src|action|formaction|data-url)=")(?=/(?!/)[^<>]*>)')


def with_prefix(html: str, prefix: str) -> str:
    """The page, with the prefix before each address that begins at the root."""
    return _ROOTED.sub(lambda attribute: attribute[1] + prefix, html)
