"""One route, and a batch of them."""

import math
from collections.abc import Sequence
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfold import _arrays, _native
from wayfold._follower import Follower
from wayfold._picture import Picture, PictureKeys, Shown
from wayfold._record import Floats, Json
from wayfold.answers import FoundRoute
from wayfold.errors import InputError


class Route(FoundRoute, Shown):
    """The answer to a query. It is true if its `status` is `complete`.

    `points` is an N by 3 array. An unreachable route has none, an infinite `length` and `cost`,
    and a `reason`, which a partial one has too.
    """

    _pickled_up: str

    def __init__(self, found: _native.Found) -> None:
        self._found: _native.Found | None = found
        self.status, self.points, self.length, self.cost = found.outline()
        if self.status == "unreachable":
            self.exact, self.start_moved, self.goal_moved = False, math.nan, math.nan

    def sample(self, distances: ArrayLike) -> tuple[Floats, Floats]:
        """The positions and the headings at these distances along it."""
        along = _arrays.floats("distances", distances)
        if np.isnan(along).any():
            raise InputError("`distances` has NaN")
        poses = self._follower().sample(along.ravel()).reshape(*along.shape, 2, 3)
        return poses[..., 0, :], poses[..., 1, :]

    def follow(
        self,
        *,
        speed: float | None = None,
        turn_rate: float | None = None,
        look_ahead: float | None = None,
    ) -> Follower:
        """A follower at its start."""
        follower = self._follower()
        follower.set_pace(speed, turn_rate, look_ahead)
        return Follower(follower)

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        """The route in the world as that was, or the reason why there is none."""
        found = self._found
        if found is None:
            raise InputError("a pickled route has left its world behind, so it has no picture")
        return Picture(lambda canvas: canvas.route(found), keys)

    def _follower(self) -> _native.Follower:
        links = [(link.id, link.point, link.cost, link.duration) for link in self.links]
        return _native.Follower(
            self.points, [self.stops, self.order, self.pivots], links, self._up()
        )

    def _up(self) -> str:
        return self._found.snapshot().map().up() if self._found else self._pickled_up

    def _json(self) -> Json:
        if self._found and "_given" not in self.__dict__:
            self._given = self._found.json()
        return self._given

    def __getstate__(self) -> Json:
        self._json()
        return {**self.__dict__, "_found": None, "_pickled_up": self._up()}

    def __bool__(self) -> bool:
        return self.status == "complete"

    def __repr__(self) -> str:
        route = f", {len(self.points)} points, cost {self.cost:g}" * math.isfinite(self.cost)
        return f"<Route {self.status}{route}{f': {self.reason.message}' if self.reason else ''}>"


class Routes(Sequence[Route]):
    """The answers to a batch of queries, in order, with an array of each of their figures."""

    def __init__(self, found: list[Any], statuses: list[str], figures: Floats) -> None:
        self._items: list[Route | _native.Found] = found
        self.statuses: NDArray[np.str_] = np.array(statuses, np.str_)
        self.lengths: Floats = figures[:, 0]
        self.costs: Floats = figures[:, 1]

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> list[Route]: ...
    def __getitem__(self, index: int | slice) -> Route | list[Route]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        item = self._items[index]
        return item if isinstance(item, Route) else Route(item)

    def __getstate__(self) -> Json:
        return {**self.__dict__, "_items": list(self)}

    def __repr__(self) -> str:
        return f"<Routes: {np.sum(self.statuses == 'complete')} of {len(self)} complete>"
