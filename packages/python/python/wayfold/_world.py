"""A map in play."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from wayfold import _arrays, _native
from wayfold._arrays import place, with_ids
from wayfold._crowd import Crowd
from wayfold._map import Map, report_of
from wayfold._picture import Picture, PictureKeys, Shown
from wayfold._questions import Questions
from wayfold._record import Json, as_lists
from wayfold.answers import AreaDefault, DigestAnswer, ListedPiece, Report, WorldAnswer
from wayfold.keys import AreaKeys, Edit, Link, LinkKeys, Obstacle, ObstacleKeys, PieceKeys, Place


class World(Questions, Shown):
    """A map with the obstacles, links, pieces and agents that are on it now.

    `World(map)` makes another of a map that is loaded, and shares that and its index. An edit that
    raises has changed nothing.
    """

    def __init__(self, map: Map, *, may_index: bool = True) -> None:
        """Unless it `may_index`, no batch builds an index by itself."""
        self._native, self._notes = _native.World(map._native, may_index), map.notes

    @property
    def map(self) -> Map:
        """The map underneath, as its pieces are now."""
        return Map(self._native.snapshot().map(), self._notes)

    @property
    def crowd(self) -> Crowd:
        return Crowd(self._native)

    @property
    def digest(self) -> str:
        """Equal for worlds with the same map, pieces, obstacles and links."""
        return DigestAnswer(self._ask("digest")).digest

    def obstacles(self) -> list[Obstacle]:
        """Each as the dict that `edit` takes under `put_obstacle`."""
        return WorldAnswer(self._ask("world")).obstacles

    def links(self) -> list[Link]:
        """Each as the dict that `edit` takes under `put_link`."""
        return WorldAnswer(self._ask("world")).links

    def areas(self) -> list[AreaDefault]:
        """Those that the map or an edit has set."""
        return WorldAnswer(self._ask("world")).areas

    def pieces(self) -> list[ListedPiece] | None:
        """`None` if the map takes none."""
        return WorldAnswer(self._ask("world")).pieces

    def put_obstacle(self, id: str, **keys: Unpack[ObstacleKeys]) -> None:
        """Adds or moves an obstacle: a `box`, a `cylinder`, a `polygon`, an `edge` or a `node`."""
        self._native.perform({"put_obstacle": with_ids(keys, id=id)})

    def remove_obstacle(self, id: str) -> None:
        self._native.perform({"remove_obstacle": id})

    def enable_obstacle(self, id: str) -> None:
        self._native.perform({"enable_obstacle": id})

    def disable_obstacle(self, id: str) -> None:
        """Leaves it in place with no effect, like a door that stands open."""
        self._native.perform({"disable_obstacle": id})

    def put_area(self, area: int, **keys: Unpack[AreaKeys]) -> None:
        """Gives an area a name, a cost and a speed, in place of any that it had."""
        self._native.perform({"put_area": {"area": area, **keys}})

    def put_link(self, id: str, start: Place, end: Place, **keys: Unpack[LinkKeys]) -> None:
        """Adds or moves a way that leaves the surface: a lift, a jump or a teleporter."""
        link = {"id": id, "from": place(start), "to": place(end), **keys}
        self._native.perform({"put_link": link})

    def remove_link(self, id: str) -> None:
        self._native.perform({"remove_link": id})

    def put_piece(
        self, id: str, vertices: ArrayLike, faces: ArrayLike, **keys: Unpack[PieceKeys]
    ) -> None:
        """Adds or replaces a part of the scene, from N by 3 arrays, and bakes what it touches."""
        piece = {"id": id, **keys, "positions": _arrays.points("vertices", vertices).ravel()}
        piece["indices"] = _arrays.rows(
            "faces", _arrays.wholes("faces", faces, np.uint32), 3
        ).ravel()
        if (flags := keys.get("obstacle_only")) is not None:
            piece["obstacle_only"] = _arrays.wholes("obstacle_only", flags, np.uint8)
        self._native.perform({"put_piece": piece})

    def remove_piece(self, id: str) -> None:
        self._native.perform({"remove_piece": id})

    def reset(self) -> None:
        """Goes back to the obstacles, links, pieces and areas that it began with. Agents stay."""
        self._native.perform({"reset": True})

    def edit(self, edits: Iterable[Edit], *, digest: str | None = None) -> None:
        """Applies all of `edits` or none, which is quicker than one by one."""
        self._native.perform({"edits": list(edits), "digest": digest})

    def request(self, request: Mapping[str, Any]) -> Json:
        """Carries out any request of the JSON API, given as a dict, and gives its answer as one."""
        answer: Json = as_lists(self._native.perform(request).json())
        return answer

    def batch(self, requests: Iterable[Mapping[str, Any]]) -> list[Json]:
        """`request` for each in order, with questions on all cores, as `wayfold batch` does.

        A bad one gets an `invalid` answer, and the rest go on.
        """
        return [as_lists(reply.json()) for reply in self._native.perform_all(list(requests))]

    def build_index(self, memory: int | None = None) -> None:
        """Speeds up routes from now on, unless it has an index. Other threads can go on asking."""
        if not (map := self.map).is_indexed:
            self._native.adopt_index(map.with_index(memory)._native)

    def to_map(self) -> Map:
        """A map whose worlds begin as this one is now, but for its agents."""
        return Map(self._native.snapshot().to_map(), self._notes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves `to_map()`."""
        self.to_map().save(path)

    def report(self) -> Report:
        """Its islands, areas and repairs, as `wayfold inspect` gives them."""
        return report_of(self._native.snapshot())

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        """The world as it is now."""
        snapshot = self._native.snapshot()
        return Picture(lambda canvas: canvas.world(snapshot), keys)

    def copy(self) -> "World":
        """A world like this one that changes apart from it, and shares its map.

        Its agents, like those of a pickled world, find their routes afresh.
        """
        twin = object.__new__(type(self))
        twin._native, twin._notes = self._native.copy(), self._notes
        return twin

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def __getstate__(self) -> Json:
        map, edits, crowd = self._native.saved()
        return {"map": Map(map, self._notes), "rest": (self._native.may_index, edits, crowd)}

    def __setstate__(self, state: Json) -> None:
        self._native = _native.World(state["map"]._native, *state["rest"])
        self._notes = state["map"].notes

    def __repr__(self) -> str:
        return f"<World on {self.map!r}>"
