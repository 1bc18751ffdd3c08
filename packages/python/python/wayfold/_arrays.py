"""Checks of what callers give as arrays. NumPy's own casts would wrap or round in silence."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfold._record import Floats, Json
from wayfold.errors import InputError

Whole = TypeVar("Whole", np.uint8, np.uint32, np.uint64)


def floats(name: str, given: ArrayLike) -> Floats:
    try:
        return np.asarray(given).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"`{name}` must be an array of numbers: {error}") from None


def wholes(name: str, given: ArrayLike, kind: type[Whole]) -> NDArray[Whole]:
    array, most = np.asarray(given), np.iinfo(kind).max
    if array.dtype.kind not in "iu":
        array = floats(name, array)
    bad = array[~((array >= 0) & (array <= most) & (array == np.floor(array)))]
    if bad.size:
        raise InputError(f"`{name}` has {bad[0]}, but takes whole numbers from 0 to {most}")
    return array.astype(kind)


def rows(name: str, array: NDArray[Any], width: int) -> NDArray[Any]:
    """`array` as rows of `width`. It may also be one row, or empty."""
    if array.size and (array.ndim not in (1, 2) or array.shape[-1] != width):
        raise InputError(f"`{name}` must have the shape (N, {width}), not {array.shape}")
    return array.reshape(-1, width)


def points(name: str, given: ArrayLike) -> Floats:
    return rows(name, floats(name, given), 3)


def place(given: Any) -> Any:
    """`given`, or if that is an integer, the id of the node that it stands for."""
    return str(given) if isinstance(given, (int, np.integer)) else given


def places(given: Any) -> Any:
    """A list of places. What is no such list is left for the engine to refuse."""
    if isinstance(given, np.ndarray) and given.ndim != 1:
        return given
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    return list(map(place, given)) if is_list else given


PLACE_KEYS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["from", "to", "position", "goal", "pickup", "dropoff", "node"], place),
    **dict.fromkeys(["via", "other_goals", "edge"], places),
}


def with_ids(keys: Mapping[str, Any], **more: Any) -> Json:
    """Both together, with an id for each integer that stands for a node."""
    more.update(keys)
    for key, value in more.items():
        if key in PLACE_KEYS:
            more[key] = PLACE_KEYS[key](value)
    return more


def paired(starts: Any, goals: Any) -> tuple[Any, Any]:
    """Both as long as the longer, if the other is a single one."""
    if len(starts) != len(goals) and 1 not in (len(starts), len(goals)):
        raise InputError(f"there are {len(starts)} starts, but {len(goals)} goals")
    count = len(goals) if len(starts) == 1 else len(starts)
    return _repeated(starts, count), _repeated(goals, count)


def _repeated(items: Any, count: int) -> Any:
    if len(items) == count:
        return items
    return items * count if isinstance(items, list) else items.repeat(count, axis=0)
