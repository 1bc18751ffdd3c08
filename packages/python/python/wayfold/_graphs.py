"""Worlds from lists of edges, and from networkx."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from wayfold import _arrays, _native
from wayfold._load import world_of
from wayfold._map import Map
from wayfold._world import World
from wayfold.errors import InputError

MAX_NODES = 20_000_000


def from_edges(
    edges: ArrayLike,
    costs: Iterable[float | None] | None = None,
    *,
    positions: ArrayLike | None = None,
    ids: Iterable[object] | None = None,
    speeds: Iterable[float | None] | None = None,
    bidirectional: bool = False,
    up: Literal["y", "z"] | None = None,
    index: bool | None = None,
) -> World:
    """A world of a graph. Each row of `edges` has the numbers of the nodes that it joins.

    A node's id is its number, as text, unless there are `ids`. An edge with no cost costs its
    length, or 1 without `positions`. Those are N by 3, with Y up; or N by 2, for X and Y with Z up.
    `speeds` are the limits for a fleet.
    """
    ends = _arrays.rows("edges", _arrays.wholes("edges", edges, np.uint32), 2)
    figures = [_per_edge("costs", costs, len(ends)), _per_edge("speeds", speeds, len(ends))]
    if bidirectional:
        ends, figures = np.vstack([ends, ends[:, ::-1]]), [it * 2 for it in figures]
    points = None if positions is None else _arrays.floats("positions", positions)
    if points is not None and points.ndim == 2 and points.shape[1] == 2:
        up = up or "z"
        points = np.insert(points, 2 if up == "z" else 1, 0.0, axis=1)
    points = None if points is None else _arrays.rows("positions", points, 3)
    if ids is None:
        count = int(ends.max(initial=0)) + 1 if points is None else len(points)
        if count > MAX_NODES:
            message = f"the graph has {count} nodes, past the limit of {MAX_NODES}"
            raise InputError(message, "too_large")
        ids = range(count)
    names = list(map(str, ids))
    if points is not None and len(points) != len(names):
        raise InputError(f"there are {len(points)} positions for {len(names)} ids", "invalid_map")
    native = _native.from_network(names, points, ends, figures[0], figures[1], up or "y")
    return world_of(Map(native), index)


def from_networkx(
    graph: Any,
    *,
    weight: str | None = "weight",
    pos: str | Mapping[Any, ArrayLike] | None = "pos",
    speed: str | None = None,
    up: Literal["y", "z"] | None = None,
    index: bool | None = None,
) -> World:
    """A world of any networkx graph, as `from_edges` makes one. A node's id is `str(node)`.

    `weight` and `speed` name attributes of the edges. `pos` names one of the nodes, or is a layout.
    """
    numbers = {node: number for number, node in enumerate(graph)}
    layout = dict(graph.nodes(data=pos)) if isinstance(pos, str) else pos or {}
    unplaced = [node for node in numbers if layout.get(node) is None]
    if unplaced and (len(unplaced) < len(numbers) or pos not in ("pos", None)):
        raise InputError(f"the node {unplaced[0]!r} has no position", "invalid_map")
    edges = list(graph.edges(data=True))
    costs = [data.get(weight) for *_, data in edges]
    if edges and weight not in ("weight", None) and all(cost is None for cost in costs):
        raise InputError(f"no edge has the attribute {weight!r}", "invalid_map")
    return from_edges(
        [(numbers[start], numbers[end]) for start, end, _ in edges],
        costs,
        positions=None if unplaced else np.array([layout[node] for node in numbers]),
        ids=numbers,
        speeds=[data.get(speed) for *_, data in edges],
        bidirectional=not graph.is_directed(),
        up=up,
        index=index,
    )


def _per_edge(name: str, given: Iterable[float | None] | None, count: int) -> list[float | None]:
    figures = [None] * count if given is None else list(given)
    if len(figures) != count:
        raise InputError(f"there are {len(figures)} {name} for {count} edges", "invalid_map")
    return list(figures)
