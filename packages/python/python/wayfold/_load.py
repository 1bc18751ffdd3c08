"""Worlds from files, from meshes and from grids."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfold import _arrays, _native
from wayfold._map import LOG, Map
from wayfold._world import World
from wayfold.errors import InputError

AREAS = 256


class LoadKeys(TypedDict, total=False):
    """How to read a map, in metres and degrees. One that the file cannot honour is an error."""

    index: bool | None
    """True builds an index at once, and false does without. By default a scene gets one as it is
    baked, and any other map once a batch would repay it."""
    up: Literal["y", "z"]
    mirror_x: bool
    scale: float
    """The metres in one of the file's units."""
    keep_island: Literal["largest"] | int | ArrayLike
    encoding: str
    treat_as: Literal["navmesh", "scene"]
    weld: float
    seam_height: float
    exact_heights: bool
    agent_radius: float
    """That by which a finished navmesh was shrunk, or the default of a grid's queries."""
    agent_height: float
    cell_size: float
    vehicle_type: str
    coordinates: str | os.PathLike[str]
    radius: float
    """This and all below say that the file is a scene, and how to bake it."""
    height: float
    climb: float
    slope: float
    cell: float
    drop: float
    jump: float
    grid: bool
    floor: float
    hollow_solids: bool
    ignore: str | Sequence[str]
    """Names of parts, in which `*` stands for any text. The last rule that names a part decides."""
    obstacle: str | Sequence[str]
    area_names: Mapping[str, int]
    pieces: bool
    """False bakes a scene into a smaller map that takes none."""


def open(path: str | os.PathLike[str], **keys: Unpack[LoadKeys]) -> World:
    """A world of the map in a file of any format that Wayfold reads. A scene is baked."""
    # For Python's own exceptions, such as FileNotFoundError.
    os.stat(path)
    index = keys.pop("index", None)
    return _loaded(os.fspath(path), _native.open(path, dict(keys)), index)


def read(
    content: bytes,
    *,
    name: str = "the map",
    files: Mapping[str, bytes] | None = None,
    **keys: Unpack[LoadKeys],
) -> World:
    """As `open`, from a file's content, and that of any `files` that it names."""
    index = keys.pop("index", None)
    made = _native.read(name, bytes(memoryview(content)), dict(files or {}), dict(keys))
    return _loaded(name, made, index)


def bake(
    vertices: ArrayLike, faces: ArrayLike, areas: ArrayLike | None = None, **keys: Unpack[LoadKeys]
) -> World:
    """A world of a scene's triangles, as `trimesh` has them, with perhaps an area for each."""
    return _of_mesh(vertices, faces, areas, {"treat_as": "scene", **keys})


def from_navmesh(
    vertices: ArrayLike, faces: ArrayLike, areas: ArrayLike | None = None, **keys: Unpack[LoadKeys]
) -> World:
    """A world of triangles that are the walkable surface itself. Cracks in it are mended."""
    return _of_mesh(vertices, faces, areas, {"treat_as": "navmesh", **keys})


def from_grid(
    blocked: ArrayLike | None = None,
    *,
    costs: ArrayLike | None = None,
    areas: ArrayLike | None = None,
    heights: ArrayLike | None = None,
    cell_size: float = 1.0,
    origin: ArrayLike = (0.0, 0.0, 0.0),
    yaw: float = 0.0,
    up: Literal["y", "z"] = "y",
    radius: float | None = None,
    height: float | None = None,
    index: bool | None = None,
) -> World:
    """A world of a 2D array in which true, or 1, is a blocked cell.

    Columns run along X from `origin`, and rows along Z, or along Y if Z is `up`. `costs` gives
    what a metre costs in each cell, with up to 256 different values, and infinity to block it. In
    its place, `areas` numbers the cells, for queries to price.
    """
    layers = {"blocked": blocked, "costs": costs, "areas": areas, "heights": heights}
    shapes = {name: np.shape(layer) for name, layer in layers.items() if layer is not None}
    shape = next(iter(shapes.values()), ())
    if len(shape) != 2 or len(set(shapes.values())) > 1:
        raise InputError(f"a grid needs 2D arrays of one shape, but has {shapes}", "invalid_map")
    closed = np.zeros(shape, np.bool_) if blocked is None else _bits(blocked)
    prices: dict[int, float] = {}
    if costs is not None:
        if areas is not None:
            raise InputError("give `costs` or `areas`, and not both", "invalid_map")
        closed, areas, prices = _priced(closed, _arrays.floats("costs", costs))
    cells = {
        "columns": shape[1],
        "blocked": closed.ravel(),
        "areas": None if areas is None else _arrays.wholes("areas", areas, np.uint8).ravel(),
        "heights": None if heights is None else np.asarray(heights, np.float32).ravel(),
    }
    placing = {"cell_size": cell_size, "origin": origin, "yaw": yaw, "up": up}
    map = Map(_native.from_cells(cells | placing | {"radius": radius, "height": height}))
    return world_of(map.with_areas(costs=prices) if prices else map, index)


def world_of(map: Map, index: bool | None) -> World:
    if index is not None and index != map.is_indexed:
        map = map.with_index() if index else map.without_index()
    return World(map, may_index=index is not False)


def _loaded(name: str, made: tuple[_native.Map, list[str], bool], index: bool | None) -> World:
    native, notes, was_baked = made
    for note in notes:
        LOG.warning("%s: %s", name, note)
    if was_baked and index is None:
        native = native.with_suitable_index()
    return world_of(Map(native, notes), index)


def _of_mesh(
    vertices: ArrayLike, faces: ArrayLike, areas: ArrayLike | None, keys: dict[str, Any]
) -> World:
    corners = _arrays.rows("faces", _arrays.wholes("faces", faces, np.uint32), 3)
    numbers = None if areas is None else _arrays.wholes("areas", areas, np.uint8).ravel()
    index = keys.pop("index", None)
    made = _native.from_triangles(_arrays.points("vertices", vertices), corners, numbers, keys)
    return _loaded("the mesh", made, index)


def _bits(blocked: ArrayLike) -> NDArray[np.bool_]:
    """An occupancy grid's 100, or an image's 255, could mean either, so only 0 and 1 are taken."""
    cells = np.asarray(blocked)
    if cells.dtype != np.bool_ and (odd := np.argwhere((cells != 0) & (cells != 1))).size:
        row, column = odd[0]
        raise InputError(
            f"`blocked` has {cells[row, column]} at ({row}, {column}), but takes 0 and 1; "
            "compare it first, as in `grid > 50`, or give it as `costs`",
            "invalid_map",
        )
    bits: NDArray[np.bool_] = cells != 0
    return bits


def _priced(
    closed: NDArray[np.bool_], costs: NDArray[np.float64]
) -> tuple[NDArray[np.bool_], NDArray[np.intp], dict[int, float]]:
    """What is blocked, an area for each different cost, and the costs of those."""
    closed = closed | (costs == np.inf)
    values = np.unique(costs[~closed])
    if len(values) > AREAS:
        message = f"`costs` has {len(values)} different values; round it to {AREAS} at most"
        raise InputError(message, "too_large")
    return closed, np.where(closed, 0, values.searchsorted(costs)), dict(enumerate(values.tolist()))
