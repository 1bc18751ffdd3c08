"""Pictures, which show in a notebook."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from wayfold import _native
from wayfold.errors import InputError

NOTEBOOK_SIZE = 900


class PictureKeys(TypedDict, total=False):
    """The keyword arguments of every picture."""

    title: str
    size: int
    """The longer side, from 256 to 8192 pixels. It is 1600 in a file, and 900 in a notebook."""
    floor: float
    """On a navmesh, show the storey at this height."""
    colour_by: Literal["islands", "areas"]


class Picture:
    """A view from above. It is drawn when it is shown, saved or asked for its content."""

    def __init__(self, draw: Callable[[_native.Canvas], bytes], keys: PictureKeys) -> None:
        self._draw, self._keys = draw, keys
        # A bad key is refused here, and not later by a notebook's display.
        _native.Canvas("png", **keys)

    def png(self) -> bytes:
        return self._draw(_native.Canvas("png", **self._keys))

    def svg(self) -> str:
        return self._draw(_native.Canvas("svg", **self._keys)).decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes PNG or SVG, by the extension. A failure leaves any old file as it was."""
        kind = Path(path).suffix.lower()
        if kind not in (".png", ".svg"):
            raise InputError(f"{os.fspath(path)}: a picture's name must end in .png or .svg")
        _native.write_file(path, self._draw(_native.Canvas(kind[1:], **self._keys)))

    def _repr_png_(self) -> bytes:
        keys: PictureKeys = {"size": NOTEBOOK_SIZE, **self._keys}
        return Picture(self._draw, keys).png()


class Shown:
    """What a notebook shows as its picture, or as text if it cannot be drawn."""

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        raise NotImplementedError

    def _repr_png_(self) -> bytes | None:
        with contextlib.suppress(InputError):
            return self.picture()._repr_png_()
        return None
