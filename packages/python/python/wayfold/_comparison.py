"""One query put to every algorithm that fits it."""

import time
from dataclasses import dataclass
from typing import Unpack

from wayfold import _native
from wayfold._picture import Picture, PictureKeys, Shown
from wayfold._record import Json
from wayfold._route import Route

TIMED_RUNS = 3


@dataclass(frozen=True)
class Trial:
    """How one algorithm did."""

    route: Route
    expanded: int
    """The polygons, cells or nodes."""
    seconds: float
    """The best of a few runs."""


class Comparison(Shown):
    """`World.compare` makes one."""

    def __init__(self, world: _native.World, query: Json) -> None:
        self.trials: dict[str, Trial] = {}
        """By algorithm."""
        self._panels: list[tuple[str, str, _native.Found]] = []
        # With none, `auto` raises the error that says which key the map cannot honour.
        for name in world.snapshot().algorithms(query) or ["auto"]:
            times = []
            for _ in range(TIMED_RUNS):
                start = time.perf_counter()
                found = world.find_path({**query, "algorithm": name})
                times.append(time.perf_counter() - start)
            trial = self.trials[name] = Trial(Route(found), found.expanded, min(times))
            figures = f"cost {trial.route.cost:.3f}, {trial.expanded:,} expanded"
            self._panels.append((name, f"{figures}, {trial.seconds * 1e6:,.0f} µs", found))

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        """A panel for each algorithm, with what it opened and closed."""
        return Picture(lambda canvas: canvas.comparison(self._panels), keys)

    def __repr__(self) -> str:
        return "\n".join(f"{name:<9}{figures}" for name, figures, _ in self._panels)
