"""An answer's JSON, read through attributes. Its class's annotations say what each key becomes."""

import functools
import inspect
import math
import types
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Json: TypeAlias = dict[str, Any]


def _vector(numbers: list[float]) -> Floats:
    return np.array(numbers, np.float64)


def _points(points: list[float]) -> Floats:
    return _vector(points).reshape(-1, 3)


def _costs(rows: list[float]) -> Floats:
    # NumPy reads the `None` of a pair with no route as NaN.
    return np.nan_to_num(np.atleast_2d(_vector(rows)), nan=math.inf)


Vector: TypeAlias = Annotated[Floats, _vector]
Points: TypeAlias = Annotated[Floats, _points]
Costs: TypeAlias = Annotated[Floats, _costs]


class Record:
    """A part of an answer. Each attribute is made when it is first read."""

    def __init__(self, json: Json) -> None:
        self._given = json

    def to_dict(self) -> Json:
        """The answer as the command line gives it, once `json.loads` has read that."""
        plain: Json = as_lists(self._json())
        return plain

    def _json(self) -> Json:
        return self._given

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json() == other._json()

    def __dir__(self) -> list[str]:
        kind: type = type(self)
        return sorted({*super().__dir__(), *_readers(kind)})

    def __repr__(self) -> str:
        parts = ", ".join(f"{key}={_short(value)}" for key, value in self._json().items())
        return f"{type(self).__name__}({parts})"

    # Hidden from type checkers, which would otherwise let any attribute pass.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            read = _readers(type(self)).get(name)
            if read is None:
                message = f"{type(self).__name__!r} object has no attribute {name!r}"
                raise AttributeError(message, name=name, obj=self)
            value = self.__dict__[name] = read(self._json().get(name.removesuffix("_")))
            return value


def as_lists(value: Any) -> Any:
    """A copy of the JSON `value`, whose points are tuples, with lists alone."""
    if isinstance(value, dict):
        return {key: as_lists(part) for key, part in value.items()}
    return list(map(as_lists, value)) if isinstance(value, list | tuple) else value


def _short(value: object) -> str:
    return f"[{len(value)} items]" if isinstance(value, list) and len(value) > 4 else repr(value)


@functools.cache
def _readers(kind: type) -> dict[str, Callable[[Any], Any]]:
    hints = {key: it for base in kind.__mro__ for key, it in inspect.get_annotations(base).items()}
    return {name: _reader(hint) for name, hint in hints.items() if not name.startswith("_")}


def _reader(hint: Any) -> Callable[[Any], Any]:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        to_array: Callable[[Any], Floats] = parts[1]
        return to_array
    if origin in (typing.Union, types.UnionType):
        read = _reader(parts[0])
        return lambda value: None if value is None else read(value)
    if origin is list:
        read_item = _reader(parts[0])
        return lambda items: [read_item(item) for item in items or ()]
    return hint if isinstance(hint, type) and issubclass(hint, Record) else as_lists
