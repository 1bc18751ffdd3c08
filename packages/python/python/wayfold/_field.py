"""How far many places are from the nearest of some goals."""

from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from wayfold import _native
from wayfold._picture import Picture, PictureKeys, Shown
from wayfold._record import Floats, Json
from wayfold.errors import InputError


class DistanceField(Shown):
    """`World.distance_field` makes one. Each array has a row for each place that was measured."""

    def __init__(self, answer: Json, snapshot: _native.Snapshot, question: Json) -> None:
        self._source: tuple[_native.Snapshot, Json] | None = snapshot, question
        places = answer["points"]
        are_points = not any(isinstance(it, str) for it in places)
        self.points: Floats | list[str] = np.reshape(places, (-1, 3)) if are_points else places
        """N by 3, or the ids of nodes."""
        self.distances: Floats = np.nan_to_num(np.array(answer["distances"], float), nan=np.inf)
        """The cost of the best route to any goal, or infinity."""
        nearest = [-1 if goal is None else goal for goal in answer["nearest"]]
        self.nearest: NDArray[np.int64] = np.array(nearest, np.int64)
        """The index of that goal, or -1."""
        self.spacing: float | None = answer["spacing"]
        """The metres between the points, if they are on a lattice."""

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        """The world as it was, coloured by distance."""
        source = self._source
        if source is None:
            raise InputError("a pickled field has left its world behind, so it has no picture")
        return Picture(lambda canvas: canvas.field(*source), keys)

    def __getstate__(self) -> Json:
        return {**self.__dict__, "_source": None}

    def __repr__(self) -> str:
        reached = np.isfinite(self.distances).sum()
        return f"<DistanceField: {reached} of {len(self.distances)} places reach a goal>"
