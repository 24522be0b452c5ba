"""Finding the nearest of many places, for reports. Compiled rules use `nearest.py` instead."""

import math
from collections.abc import Iterable
from operator import itemgetter

Place = tuple[int, int]
FEW = 12  # places, among which looking at each is quickest


class Places:
    """One or more places in a box, which is halved again and again: a k-d tree."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._places = list(set(places))
        xs, ys = zip(*self._places, strict=True)
        self._west, self._east = min(xs), max(xs)
        self._south, self._north = min(ys), max(ys)
        self._halves: tuple[Places, ...] = ()
        if len(self._places) > FEW:
            is_tall = self._north - self._south > self._east - self._west
            self._places.sort(key=itemgetter(1 if is_tall else 0))
            middle = len(self._places) // 2
            self._halves = (Places(self._places[:middle]), Places(self._places[middle:]))

    def nearest(self, place: Place) -> Place:
        """Of several that are equally near, it is the first in sorted order."""
        return self._search(place, (math.inf, place))[1]

    def squared_distance(self, place: Place) -> int:
        """To the nearest."""
        return int(self._search(place, (math.inf, place))[0])

    def _search(self, place: Place, best: tuple[float, Place]) -> tuple[float, Place]:
        """The squared distance and the place that are the best so far, with this box searched."""
        if not self._halves:
            x, y = place
            for other in self._places:
                squared = (other[0] - x) ** 2 + (other[1] - y) ** 2
                if squared <= best[0]:
                    best = min(best, (squared, other))
            return best
        gaps = [(half._squared_gap(place), half) for half in self._halves]
        for gap, half in sorted(gaps, key=itemgetter(0)):
            if gap <= best[0]:
                best = half._search(place, best)
        return best

    def _squared_gap(self, place: Place) -> int:
        x, y = place
        dx = max(0, self._west - x, x - self._east)
        dy = max(0, self._south - y, y - self._north)
        return int(dx * dx + dy * dy)
