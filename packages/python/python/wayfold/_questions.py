"""The methods of a world that leave it as it is."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfold import _arrays, _native, answers
from wayfold._arrays import place, places, with_ids
from wayfold._comparison import Comparison
from wayfold._field import DistanceField
from wayfold._record import Floats, Json
from wayfold._route import Route, Routes
from wayfold.errors import UnreachableError
from wayfold.keys import FilterKeys, FleetKeys, Goal, PathKeys, Place, Region, Trip

Places = Iterable[Place] | ArrayLike


@dataclass(frozen=True, eq=False)
class Rays:
    """Many rays, a row each. One that starts off the map has NaN, and no hit."""

    hits: NDArray[np.bool_]
    points: Floats
    """Where each ended."""
    shares: Floats
    """Of the way to its goal."""
    normals: Floats
    """Those of the walls, or NaN for a ray that hit none."""


class Questions:
    """Any number of threads may ask at once, and none waits for an edit.

    A place is a point `[x, y, z]`, or on a graph a node's id. A question other than for a route
    raises `UnreachableError` if it starts off the map, or its budget runs out.
    """

    _native: _native.World

    def find_path(self, start: Place, goal: Place, **keys: Unpack[PathKeys]) -> Route:
        """The best route, or why there is none."""
        found = None if keys else self._native.find_plain_path(start, goal)
        return Route(found or self._native.find_path(_query(start, goal, keys)))

    def find_paths(self, starts: Places, goals: Places, **keys: Unpack[PathKeys]) -> Routes:
        """A route from each start to its goal, on all cores. Either may be one place for all.

        A batch that would repay an index builds one first.
        """
        ends = _arrays.paired(self._ends("starts", starts), self._ends("goals", goals))
        return Routes(*self._native.find_paths(*ends, with_ids(keys)))

    def compare(self, start: Place, goal: Place, **keys: Unpack[PathKeys]) -> Comparison:
        """The route, the work and the time of every algorithm that can honour the query."""
        return Comparison(self._native.copy_without_agents(), _query(start, goal, keys))

    def reachable(self, start: Place, goal: Place, **keys: Unpack[FilterKeys]) -> bool:
        ends = {"from": place(start), "to": place(goal)}
        return answers.ReachableAnswer(self._ask("reachable", **ends, **keys)).reachable

    def cost_matrix(
        self, starts: Places, goals: Places | None = None, **keys: Unpack[FilterKeys]
    ) -> answers.MatrixAnswer:
        """Its `costs` have a row for each start, with infinity where there is no route.

        The goals are the starts unless they are given.
        """
        ends = {"from": places(starts), "to": places(goals)}
        return answers.MatrixAnswer(self._ask("cost_matrix", **ends, **keys))

    def distance_field(
        self,
        goals: Iterable[Goal] | ArrayLike,
        points: Places | None = None,
        *,
        spacing: float | None = None,
        **keys: Unpack[FilterKeys],
    ) -> DistanceField:
        """The cost to the nearest of `goals`, which may be regions, from `points` or everywhere."""
        snapshot, question = self._native.snapshot(), {"goals": places(goals), **keys}
        where = {"points": places(points), "spacing": spacing}
        answer = _answer(snapshot, "distance_field", question | where)
        # The caller may go on to change the goals, and the picture is drawn later.
        return DistanceField(answer, snapshot, copy.deepcopy(question))

    def plan_fleet(self, vehicles: Sequence[Trip], **keys: Unpack[FleetKeys]) -> answers.FleetPlan:
        """On a grid or a graph, timetables by which no two vehicles meet."""
        trips = [with_ids(trip) for trip in vehicles]
        return answers.FleetPlan(self._ask("plan_fleet", vehicles=trips, **keys))

    def check_path(self, route: Route | Places, **keys: Unpack[FilterKeys]) -> answers.CheckAnswer:
        """Whether a route is still `open`, with no search."""
        if isinstance(route, Route):
            route = route.points if len(route.points) else route.nodes or []
        return answers.CheckAnswer(self._ask("check_path", route=places(route), **keys))

    def judge_path(
        self, route: Route | ArrayLike, **keys: Unpack[FilterKeys]
    ) -> answers.JudgementAnswer:
        """Whether any polyline is `valid` to walk, with its length, clearance and sharpest turn."""
        points = route.points if isinstance(route, Route) else route
        return answers.JudgementAnswer(self._ask("judge_path", route=points, **keys))

    def nearest_point(self, point: ArrayLike, **keys: Unpack[FilterKeys]) -> Floats | None:
        """The nearest walkable point, however far."""
        return answers.PointAnswer(self._ask("nearest_point", point=point, **keys)).point

    def ground_height(self, point: ArrayLike, **keys: Unpack[FilterKeys]) -> float:
        """The height of the ground, within the snap limits."""
        return answers.HeightAnswer(self._ask("ground_height", point=point, **keys)).height

    def area(self, point: ArrayLike, **keys: Unpack[FilterKeys]) -> answers.AreaAnswer:
        """The number of the `area` under a point, with its `name`, `cost` and `speed`."""
        return answers.AreaAnswer(self._ask("area", point=point, **keys))

    def raycast(
        self, start: ArrayLike, goal: ArrayLike, **keys: Unpack[FilterKeys]
    ) -> answers.RayAnswer:
        """Whether a straight line along the surface `hit` a wall, and where it ended."""
        return answers.RayAnswer(self._ask("raycast", **{"from": start, "to": goal}, **keys))

    def slide(self, start: ArrayLike, goal: ArrayLike, **keys: Unpack[FilterKeys]) -> Floats:
        """Where a move ends, sliding along walls and never through one."""
        return np.array(self._ask("slide", **{"from": start, "to": goal}, **keys)["point"])

    def nearest_wall(
        self, point: ArrayLike, reach: float | None = None, **keys: Unpack[FilterKeys]
    ) -> answers.Wall | None:
        return answers.WallAnswer(self._ask("nearest_wall", point=point, reach=reach, **keys)).wall

    def random_point(
        self, seed: int, within: Region | None = None, **keys: Unpack[FilterKeys]
    ) -> Floats | None:
        """A point, evenly by area. One `within` a sphere can be reached from its centre."""
        return answers.PointAnswer(
            self._ask("random_point", seed=seed, within=within, **keys)
        ).point

    def nearest_points(self, points: ArrayLike, **keys: Unpack[FilterKeys]) -> Floats:
        """`nearest_point` for each row, on all cores, with NaN where there is none."""
        return self._native.snapshot().nearest_points(_arrays.points("points", points), dict(keys))

    def ground_heights(self, points: ArrayLike, **keys: Unpack[FilterKeys]) -> Floats:
        """`ground_height` for each row, on all cores, with NaN off the map."""
        given = _arrays.points("points", points)
        return self._native.snapshot().ground_heights(given, dict(keys)).ravel()

    def raycasts(self, starts: ArrayLike, goals: ArrayLike, **keys: Unpack[FilterKeys]) -> Rays:
        """`raycast` for each pair of rows, on all cores. Either may be one point for all."""
        rays = self._native.snapshot().raycasts(_moves(starts, goals), dict(keys))
        return Rays(~np.isnan(rays[:, 4]), rays[:, :3], rays[:, 3], rays[:, 4:])

    def slides(self, starts: ArrayLike, goals: ArrayLike, **keys: Unpack[FilterKeys]) -> Floats:
        """`slide` for each pair of rows, on all cores, with NaN off the map."""
        return self._native.snapshot().slides(_moves(starts, goals), dict(keys))

    def random_points(
        self, count: int, seed: int, within: Region | None = None, **keys: Unpack[FilterKeys]
    ) -> Floats:
        """`count` of `random_point`, on all cores, with NaN where there is none."""
        # With `seed + row`, nearby seeds would give the same points.
        seeds = np.random.SeedSequence(seed).generate_state(count, np.uint64).reshape(-1, 1)
        sphere = None if within is None else (within["center"], within["radius"])
        return self._native.snapshot().random_points(seeds, sphere, dict(keys))

    def _ask(self, name: str, /, **keys: Any) -> Json:
        return _answer(self._native.snapshot(), name, keys)

    def _ends(self, name: str, given: Any) -> Floats | list[str]:
        if self._native.snapshot().map().kind() == "graph":
            ids = [place(given)] if np.isscalar(given) else places(given)
            if all(isinstance(it, str) for it in ids):
                return list(ids)
        return _arrays.points(name, given)


def _answer(snapshot: _native.Snapshot, name: str, keys: Json) -> Json:
    answer = snapshot.ask(name, keys).json()
    if answer["status"] == "unreachable":
        raise UnreachableError(answers.Reason(answer["reason"]))
    return answer


def _query(start: Place, goal: Place, keys: PathKeys) -> Json:
    return {"from": place(start), "to": place(goal), **with_ids(keys)}


def _moves(starts: ArrayLike, goals: ArrayLike) -> Floats:
    ends = _arrays.points("starts", starts), _arrays.points("goals", goals)
    return np.hstack(_arrays.paired(*ends))
