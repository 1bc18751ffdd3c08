"""The immutable map."""

import logging
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfold import _arrays, _native
from wayfold._picture import Picture, PictureKeys, Shown
from wayfold._record import Floats
from wayfold.answers import GraphReport, GridReport, NavMeshReport, Report
from wayfold.errors import InputError
from wayfold.keys import FilterKeys

LOG = logging.getLogger("wayfold")


class Map(Shown):
    """Walkable space. It never changes, so any number of worlds share it and its index."""

    def __init__(self, native: _native.Map, notes: Iterable[str] = ()) -> None:
        self._native = native
        self.notes = tuple(notes)
        """What loading it assumed or left out."""

    @property
    def kind(self) -> Literal["navmesh", "grid", "graph"]:
        return self._native.kind()

    @property
    def up(self) -> Literal["y", "z"]:
        return self._native.up()

    @property
    def bounds(self) -> Floats:
        """The low and the high corner of the box round it."""
        return self._native.bounds()

    @property
    def is_indexed(self) -> bool:
        return self._native.is_indexed()

    def report(self) -> Report:
        """Its islands, areas and repairs, as `wayfold inspect` gives them."""
        return report_of(self._snapshot())

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        return Picture(lambda canvas: canvas.world(self._snapshot()), keys)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `.wayfold`, or `.obj` or `.glb` for looking at. A failure leaves any old file."""
        if note := self._native.save(path):
            LOG.warning("%s: %s", os.fspath(path), note)

    def to_bytes(self) -> bytes:
        """The content of a `.wayfold` file, which `wayfold.read` takes."""
        return self._native.to_bytes()

    def with_index(self, memory: int | None = None) -> "Map":
        """This map with the fastest index that fits `memory` bytes, by default 256 MB."""
        return Map(self._native.with_index(memory), self.notes)

    def without_index(self) -> "Map":
        return Map(self._native.without_index(), self.notes)

    def with_areas(
        self,
        *,
        costs: Mapping[int, float] | None = None,
        excluded: Iterable[int] = (),
        names: Mapping[int, str] | None = None,
        speeds: Mapping[int, float] | None = None,
    ) -> "Map":
        """This map with these defaults for its areas, over those that it has."""
        native = self._native.with_areas(
            dict(costs or {}), list(excluded), dict(names or {}), dict(speeds or {})
        )
        return Map(native, self.notes)

    def prepare_for(self, **shape: Unpack[FilterKeys]) -> None:
        """Fits the map to an agent of this shape now, so that its first route need not wait."""
        self._native.prepare_for(dict(shape))

    def triangles(self, **shape: Unpack[FilterKeys]) -> Floats:
        """The ground on which an agent has room, as N triangles of 3 points. A graph has none."""
        return self._native.ground(dict(shape)).reshape(-1, 3, 3)

    def read_scenario(
        self, path: str | os.PathLike[str], **keys: Unpack[FilterKeys]
    ) -> tuple[Floats, Floats]:
        """The starts and the goals in a Moving AI `.scen` file."""
        ends = self._native.read_scenario(os.fspath(path), Path(path).read_bytes(), dict(keys))
        return ends[0::2], ends[1::2]

    def blocked(self) -> NDArray[np.bool_]:
        """Grids: whether each cell is blocked, by row and column. Obstacles do not count."""
        cells, columns = self._native.blocked()
        return cells.reshape(-1, columns)

    def cell_centers(self, cells: ArrayLike) -> Floats:
        """Grids: the point in the middle of a `(row, column)`, or of each of N."""
        given = _arrays.wholes("cells", cells, np.uint32)
        centers = self._native.cell_centers(_arrays.rows("cells", given, 2))
        return centers[0, :] if given.shape == (2,) else centers

    def cells_at(self, points: ArrayLike) -> NDArray[np.int64]:
        """Grids: the `(row, column)` under a point, or under each of N."""
        cells = self._native.cells_at(_arrays.points("points", points))
        return cells[0, :] if np.shape(points) == (3,) else cells

    def node_ids(self) -> list[str]:
        """Graphs: every node's id."""
        return self._native.node_ids()

    def node_positions(self) -> Floats:
        """Graphs: every node's position, which is NaN if there are none."""
        return self._native.node_positions()

    def edges(self) -> NDArray[np.int64]:
        """Graphs: for each edge, the indices of the nodes that it leaves and enters."""
        return self._native.edges()

    def edge_costs(self) -> Floats:
        """Graphs: the cost of each of `edges`."""
        return self._native.edge_costs()

    def with_edge_costs(self, edges: ArrayLike, costs: ArrayLike) -> "Map":
        """Graphs: this map, still indexed, with other costs at these indices of `edges`.

        Infinity closes an edge.
        """
        numbers = _arrays.wholes("edges", edges, np.uint32).ravel().tolist()
        values = _arrays.floats("costs", costs).ravel().tolist()
        if len(values) != len(numbers):
            raise InputError(f"there are {len(values)} costs for {len(numbers)} edges")
        changes = list(zip(numbers, values, strict=True))
        return Map(self._native.with_edge_costs(changes), self.notes)

    def _snapshot(self) -> _native.Snapshot:
        return _native.World(self._native, False).snapshot()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.to_bytes(), self.notes)

    def __repr__(self) -> str:
        low, high = self.bounds.round(3).tolist()
        return f"<Map: {self.kind} from {low} to {high}{', indexed' * self.is_indexed}>"


def report_of(snapshot: _native.Snapshot) -> Report:
    json = snapshot.report()
    if json["kind"] == "graph":
        return GraphReport(json)
    return GridReport(json) if json["kind"] == "grid" else NavMeshReport(json)


def _unpickled(content: bytes, notes: tuple[str, ...]) -> Map:
    # The first piece then prepares the baker, which most copies never need.
    return Map(_native.read("the pickled map", content, {}, {"pieces": False})[0], notes)
