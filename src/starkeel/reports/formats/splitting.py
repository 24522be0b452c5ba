"""Fit marked-up text into posts of limited size."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class MarkedBlock(NamedTuple):
    """A block ready to be split. Every part of it is put between `opening` and `closing`."""

    items: Sequence[str]  # plain text, each kept in one post if it fits in one
    markup: Callable[[str], str]  # of an item, or of any part of one
    opening: str = ""
    closing: str = ""
    leads: bool = False  # belongs in the same post as what follows


class Limit(NamedTuple):
    most: int
    size: Callable[[str], int]

    def split(self, blocks: Sequence[MarkedBlock]) -> list[str]:
        """The blocks in order, as posts. A block is divided only if it is too big for a post of its
        own.
        """
        chunks: list[str] = []
        for block in reversed(blocks):
            parts = [part for part in self._parts(block) if part]
            if (
                block.leads
                and parts
                and chunks
                and self.size(f"{parts[-1]}\n\n{chunks[-1]}") <= self.most
            ):
                parts[-1] += "\n\n" + chunks.pop()
            chunks += reversed(parts)
        return self._fill(chunks[::-1], "\n\n", self.most)

    def _parts(self, block: MarkedBlock) -> list[str]:
        marked = list(map(block.markup, block.items))
        whole = block.opening + "\n".join(marked) + block.closing
        if self.size(whole) <= self.most:
            return [whole]
        # Leaves space for a heading
        room = self.most * 19 // 20 - self.size(block.opening + block.closing)
        pieces: list[str] = []
        for item, text in zip(block.items, marked, strict=True):
            pieces += [text] if self.size(text) <= room else self._cut(item, block.markup, room)
        return [
            (block.opening + part + block.closing).strip()
            for part in self._fill(pieces, "\n", room)
        ]

    def _cut(self, text: str, markup: Callable[[str], str], room: int) -> Iterator[str]:
        """Cut at a line's end, or else at a space. Pieces are marked up afterwards, so no escape is
        split.
        """
        while text:
            end = room
            while True:
                if end < len(text):
                    end = text.rfind("\n", 0, end) + 1 or text.rfind(" ", end // 2, end) + 1 or end
                piece = markup(text[:end].removesuffix("\n"))
                if self.size(piece) <= room:
                    break
                end = min(end, len(text)) * 9 // 10
            yield piece
            text = text[end:]

    def _fill(self, pieces: Sequence[str], joint: str, room: int) -> list[str]:
        groups: list[list[str]] = []
        used = 0
        gap = self.size(joint)
        for piece in pieces:
            size = self.size(piece)
            used += gap + size
            if not groups or used > room:
                groups.append([])
                used = size
            groups[-1].append(piece)
        return list(map(joint.join, groups))
