"""Putting ships or people in the order in which they act. This is rule code, and compiles."""

from typing import Protocol, TypeVar


class Actor(Protocol):
    initiative: int


A = TypeVar("A", bound=Actor)


def sort_by_initiative(actors: list[A]) -> None:
    """Highest initiative first. It is Shell's sort, since Python's own does not compile."""
    # Up to about 40, one pass is quickest, and leaves ties as they stand
    gap = len(actors) // 8 + 2
    while gap > 1:
        gap = gap // 8 + 1
        for start in range(gap, len(actors)):
            actor = actors[start]
            place = start
            while place >= gap and actors[place - gap].initiative < actor.initiative:
                actors[place] = actors[place - gap]
                place -= gap
            actors[place] = actor
