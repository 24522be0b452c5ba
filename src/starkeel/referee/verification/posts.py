"""The commitments, digests and seals in what was posted, and what each was posted as."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from starkeel.core.errors import Unusable
from starkeel.core.text.words import join_first, quoted

REACH = 300  # how many characters before a value may say what it is
WHOLE = re.compile(r"[0-9a-f]{64}")

# What is not the posts' own words: a saved page's tags, links, and files named by a hash.
SKIPPED = re.compile(
    r"""
    </?[a-z][a-z0-9]{0,9}(?:\s[^<>]{0,2000})?/?>
    | (?:https?://|www\.)[^\s\[\]<>]*
    | (?<=/)[0-9a-f]{32,128}\.[a-z]{3,4}\b
    """,
    re.VERBOSE,
)
INVISIBLE = re.compile(
    r"<wbr/?>|&shy;|&#8203;|[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
BROKEN = re.compile(r"\b([0-9a-f]{1,63})[\s>]{1,20}(?=([0-9a-f]{1,63})\b)")  # over two lines
LONG_WORD = re.compile(r"[^\W_]{12,}")

# Words after a value, as in "... is the digest of round 3".
CAPTION = re.compile(r"[^\w\n]{0,5}(?:is |\()[^\n.:)]{0,40}")
DIGEST = re.compile(r"\bdigest\b")
SEAL = re.compile(r"\b(?:seal|commitment|secret)\b")
DIGEST_OF_ROUND = re.compile(
    r"""
    \bround \W{0,5} (\d{1,6}) (?:['’]s)? [^\w.!?]{1,12} (?:(?:orders|are|is|now)\s+){0,3}
        (?:digest|locked|lock)\b (?!\s+(?:for|of)\s+round)
    | \b(?:digest|locked|lock) [^\w.!?]{1,5} (?:(?:for|of|the|orders)\s+){0,4}
        round \W{0,5} (\d{1,6})\b
    """,
    re.VERBOSE,
)


class Posted(NamedTuple):
    value: str
    as_digest: bool = False
    round: int | None = None  # that it was said to be the digest of
    in_export: bool = False  # which lists every seal, whenever it was made


@dataclass
class Posts:
    posted: list[Posted] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)  # words that are nearly a value

    def __bool__(self) -> bool:
        return bool(self.posted or self.damaged)

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(each.value for each in self.posted))


def read_posts(texts: Iterable[str]) -> Posts:
    """Read texts that are each one value, or posts. Together they must hold a whole value."""
    posts = Posts()
    for text in texts:
        found = posts_in(text)
        if not found:
            raise Unusable(f"{quoted(' '.join(text.split()))} holds no commitment, digest or seal")
        posts.posted += found.posted
        posts.damaged += found.damaged
    posts.damaged = list(dict.fromkeys(posts.damaged))
    if posts.damaged and not posts.posted:
        raise Unusable(
            "a commitment, digest or seal is 64 hexadecimal digits, unlike "
            f"{join_first(posts.damaged, 3)}"
        )
    return posts


def posts_in(text: str) -> Posts:
    """The values in one text, whole or damaged."""
    text = _clean(text)
    posts = Posts()
    last_end = 0
    for word in LONG_WORD.finditer(text):
        if not _is_mostly_hexadecimal(word[0]):
            continue
        before = text[max(last_end, word.start() - REACH) : word.start()]
        caption = CAPTION.match(text, word.end())
        posted = _posted_as(word[0], before + (caption[0] if caption else ""))
        if WHOLE.fullmatch(word[0]):
            posts.posted.append(posted)
        elif len(word[0]) >= 48 or (posted.as_digest and not word[0].isdecimal()):
            posts.damaged.append(word[0][:140])
        else:
            continue
        last_end = (caption or word).end()
    return posts


def _clean(text: str) -> str:
    """The text without what a forum adds, and with values that it broke in two put together."""
    text = INVISIBLE.sub("", unicodedata.normalize("NFKC", text).lower())
    text = SKIPPED.sub(" ", text)
    return BROKEN.sub(lambda part: part[1] if len(part[1] + part[2]) == 64 else part[0], text)


def _is_mostly_hexadecimal(word: str) -> bool:
    digits = re.findall("[0-9a-f]", word)
    return len(digits) >= 0.8 * len(word)


def _posted_as(value: str, label: str) -> Posted:
    """What a value was posted as, going by `label`, which is the words around it."""
    if '"kind"' in label and '"seal"' in label:
        return Posted(value, in_export=True)

    # What was said before the last sentence that speaks only of a seal is about something else.
    sentences = re.split(r"(?<=[.!?\n])", label)
    for number, sentence in enumerate(sentences, 1):
        if SEAL.search(sentence) and not _names_a_digest(sentence):
            label = "".join(sentences[number:])

    rounds = [int(first or second) for first, second in DIGEST_OF_ROUND.findall(label)]
    if rounds:
        return Posted(value, as_digest=True, round=rounds[-1])
    return Posted(value, as_digest=bool(DIGEST.search(label[-100:])))


def _names_a_digest(sentence: str) -> bool:
    return bool(DIGEST.search(sentence) or DIGEST_OF_ROUND.search(sentence))
