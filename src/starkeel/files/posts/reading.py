"""Finding designs and fleets in what a player pastes: files, share codes or typed lists."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.files import codes
from starkeel.files.posts import messages
from starkeel.files.posts.messages import MessageLine
from starkeel.files.toml import syntax
from starkeel.files.toml.source import Source, parse

_RULESET_LINE = re.compile(r"\s*(ruleset)\s*=", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")  # which TOML does not allow in a comment

# From a typed list's `ruleset` and `house_rules`, if it has any, to the rules it may be under.
PossibleRules = Callable[[Values], list[Rules]]


class MessageContents(NamedTuple):
    """What a message holds, and words on any of its lines that were passed over."""

    sources: list[Source]
    notices: list[str]


def designs_in(
    text: str, label: str, folder: Path | None, possible_rules: PossibleRules
) -> MessageContents:
    """A file as such; failing that, the files and share codes in a post, or its typed lists."""
    check_size(text, label)
    try:
        return MessageContents([parse(text, label, folder)], [])
    except Unusable:
        lines = messages.lines_of(text)

    settings = [line for line in lines if line.is_setting]
    headings = [line for line in settings if _RULESET_LINE.match(line.text)]
    if codes.holds_code(text) and not headings:
        # The rest is the code's sheet, and holds nothing that the code does not.
        sources = [Source(label, "", data) for data in codes.decode_all(text)]
        return MessageContents(
            sources, messages.passed_over([line for line in settings if not line.block], label)
        )
    is_list = (
        settings == headings
        and not all(line.is_toml for line in lines)
        and not codes.holds_code(text)
    )
    if headings and not is_list:
        return files_and_codes(lines, label, folder, _RULESET_LINE, codes.DESIGN)
    if any("[" in line.text for line in settings):
        raise Unusable(f"{label} holds no design: it has neither a share code nor a ruleset line")

    from starkeel.files.posts.typed_lists import read_lists  # most commands meet none

    designs, talk = read_lists(lines, label, possible_rules)
    return MessageContents(
        [Source(label, "", data, folder) for data in designs], messages.passed_over(talk, label)
    )


def check_size(text: str, label: str) -> None:
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    if not text.strip():
        raise Unusable(f"{label} is empty")


def files_and_codes(
    lines: Sequence[MessageLine],
    label: str,
    folder: Path | None,
    heading: re.Pattern[str],
    prefix: str,
) -> MessageContents:
    """All that a message holds: files, each with its `heading` keys, and codes with a `prefix`."""
    kept, talk = messages.split_files_from_talk(lines, lambda text: codes.holds_code(text, prefix))
    sources = []
    if any(line.is_setting for line in kept):
        files = messages.files_among(kept, heading)
        sources += [parse(messages.as_text(file), label, folder) for file in files]
    else:
        talk = sorted([*kept, *talk])
    talk_text = "\n".join(line.text for line in talk)
    sources += [Source(label, "", data) for data in codes.decode_all(talk_text, prefix)]
    unread = [line for line in talk if not codes.is_piece(line.text, prefix)]
    return MessageContents(sources, messages.passed_over(unread, label))


def file_in(text: str, label: str, folder: Path | None) -> Source:
    """A file as such; failing that, the one file in a post."""
    check_size(text, label)
    try:
        return parse(text, label, folder)
    except Unusable:
        files = _files(text)
        if not files:
            raise
    if len(files) > 1:
        raise Unusable(f"{label} holds several files: keep the one that is meant")
    return parse(messages.as_text(files[0]), label, folder)


def around_file(text: str) -> tuple[str, Source, str]:
    """The one file in a text, between whatever stands above and below it."""
    try:
        return "", parse(text, ""), ""
    except Unusable:
        files = _files(text)
        if len(files) != 1:
            raise
    start = files[0][0].start
    stop = files[0][-1].stop
    return text[:start], parse(text[start:stop], ""), text[stop:]


def _files(text: str) -> list[list[MessageLine]]:
    kept, _ = messages.split_files_from_talk(messages.lines_of(text), codes.holds_code)
    if not any(_RULESET_LINE.match(line.text) for line in kept):
        return []
    return messages.files_among(kept, _RULESET_LINE)


def remarks(text: str) -> list[str]:
    """What a file that replaces this text keeps of it, as comments: a typed list is kept whole."""
    try:
        return syntax.comments(parse(text, "").text)
    except Unusable:
        lines = messages.lines_of(text)
    in_files = [line for file in _files(text) for line in file if line.is_toml]
    others = sorted(set(lines) - set(in_files))
    kept = [f"# {_CONTROL.sub(' ', line.text)}".rstrip() for line in others]
    return kept + syntax.comments("\n".join(line.text for line in in_files))
