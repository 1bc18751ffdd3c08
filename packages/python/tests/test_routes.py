import math
from types import MappingProxyType

import numpy as np
import pytest

import wayfold

WEST, EAST = [0.5, 0, 0.5], [8.5, 0, 0.5]


def test_a_route_has_an_array_of_points(room):
    route = room.find_path(WEST, EAST, diagonal=False)
    assert route and route.status == "complete" and route.reason is None
    assert route.points.dtype == np.float64 and route.points[[0, -1]].tolist() == [WEST, EAST]
    assert (route.length, route.cost, route.exact, route.stops) == (24, 24, True, [])
    assert repr(route) == f"<Route complete, {len(route.points)} points, cost 24>"
    assert not hasattr(route, "lenght") and "start_moved" in dir(route)


def test_no_route_is_an_answer_with_a_reason(room):
    room.put_obstacle("door", box={"center": [4.5, 1, 8.5], "size": [1, 2, 1]})
    route = room.find_path(WEST, EAST)
    assert not route and route.points.shape == (0, 3) and route.cost == math.inf
    assert (route.reason.code, route.reason.obstacles, route.exact) == ("blocked", ["door"], False)
    assert room.find_path(WEST, EAST, partial=True).status == "partial"
    assert room.find_path(WEST, EAST, ignore={"door"})
    assert room.find_path([0.5, 0, -9], EAST).reason.nearest.shape == (3,)


def test_numpy_values_pass_for_plain_ones(room):
    plain = room.find_path(WEST, EAST, via=[[2.5, 0, 7.5]], budget=9999, area_costs={0: 2})
    assert plain.cost == pytest.approx(2 * plain.length) and len(plain.stops) == 1
    assert plain == room.find_path(
        np.float32(WEST),
        np.array([EAST, EAST]).T[:, 0],
        via=np.array([[2.5, 0, 7.5]]),
        budget=np.int64(9999),
        area_costs=MappingProxyType({np.uint8(0): np.float32(2)}),
        partial=np.False_,
    )


def endless():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("start", "keys", "message"),
    [
        (WEST, {"partal": True}, 'did you mean "partial"'),
        ([1, 2], {}, '"from" must have 3 numbers'),
        ([math.nan, 0, 0], {}, "NaN|finite"),
        ([10**400, 0, 0], {}, "too large"),
        (WEST, {"radius": "wide"}, '"radius" must be a number'),
        (WEST, {"radius": object()}, "type `object`"),
        (WEST, {"via": endless()}, "nests more than"),
        (WEST, {"digest": "0" * 16}, "is for the world 0000"),
    ],
)
def test_bad_input_says_what_is_wrong(room, start, keys, message):
    with pytest.raises(ValueError, match=message) as raised:
        room.find_path(start, EAST, **keys)
    assert isinstance(raised.value, wayfold.Error)


def test_a_batch_gives_what_single_calls_do_and_indexes_when_that_pays(maze):
    world, plain = wayfold.from_grid(maze), wayfold.from_grid(maze, index=False)
    starts, goals = world.random_points(3000, seed=1), world.random_points(3000, seed=2)
    assert len(world.find_paths(starts[:70], goals[:70])) == 70 and not world.map.is_indexed
    routes = world.find_paths(starts, goals)
    assert world.map.is_indexed
    assert routes[:200] == [
        plain.find_path(*ends) for ends in zip(starts[:200], goals, strict=False)
    ]
    assert routes.costs.tolist() == plain.find_paths(starts, goals).costs.tolist()
    assert not plain.map.is_indexed
    assert set(routes.statuses) == {"complete", "unreachable"}
    assert routes.lengths.tolist() == [route.length for route in routes]
    traced = [it.find_path(starts[0], goals[0], steps=True) for it in (world, plain)]
    assert traced[0].steps == traced[1].steps and traced[0].steps.events


def test_a_batch_pairs_one_place_with_all_and_names_a_bad_item(room, plant):
    assert room.find_paths(WEST, [EAST, WEST], diagonal=False).costs.tolist() == [24, 0]
    assert plant.find_paths("Dock", ["Mid", "Store"]).costs.tolist() == [9, 18]
    assert len(room.find_paths(WEST, [])) == 0
    with pytest.raises(ValueError, match="2 starts, but 3 goals"):
        room.find_paths([WEST] * 2, [EAST] * 3)
    with pytest.raises(ValueError, match=r"shape \(N, 3\), not \(3, 2\)"):
        room.find_paths(np.zeros((3, 2)), EAST)
    with pytest.raises(ValueError, match="item 1: .*Stoer"):
        plant.find_paths("Dock", ["Mid", "Stoer"])


def test_a_route_can_be_sampled_and_followed(room):
    route = room.find_path(WEST, [0.5, 0, 6.5], via=[[0.5, 0, 3.5]])
    positions, headings = route.sample([1, 99])
    assert positions.tolist() == [[0.5, 0, 1.5], [0.5, 0, 6.5]] and headings[0].tolist() == [
        0,
        0,
        1,
    ]
    follower = route.follow(speed=2)
    assert [(it.event, it.stop) for it in follower.advance(2)] == [("stop", 0)]
    assert (follower.distance, follower.has_arrived) == (4, False)
    follower.set_pace(speed=1)
    assert [it.event for it in follower.advance(2)] == ["arrived"]
    assert follower.position.tolist() == [0.5, 0, 6.5]


def test_a_comparison_has_every_algorithm(room):
    trials = room.compare(WEST, EAST).trials
    assert list(trials) == ["auto", "jps", "astar", "dijkstra", "bfs", "dfs"]
    assert trials["dijkstra"].route.cost == pytest.approx(trials["jps"].route.cost)
    assert trials["dijkstra"].expanded > trials["jps"].expanded
