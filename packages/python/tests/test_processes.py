"""Pickles, threads, forks and signals."""

import copy
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayfold

WEST, EAST = [0.5, 0, 0.5], [8.5, 0, 0.5]
BRIDGE = [[8, 0, 3], [8, 0, 6], [14, 0, 6], [14, 0, 3]], [[0, 1, 2], [0, 2, 3]]
ONLY_UNIX = pytest.mark.skipif(os.name != "posix", reason="it needs fork or a timer's signal")


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("twin_of", [pickled, copy.copy, copy.deepcopy])
def test_a_twin_has_the_edits_and_can_undo_them(banks, twin_of):
    bare = banks.digest
    banks.put_piece("bridge", *BRIDGE)
    banks.put_link("ladder", [1, 0, 1], [11, 0, 4], cost=0)
    banks.put_obstacle("cart", box={"center": [5, 0.5, 5], "size": [1, 1, 1], "yaw": -0.0})
    assert twin_of(banks).find_path([1, 0, 1], [20, 0, 1]) == banks.find_path([1, 0, 1], [20, 0, 1])
    # The link has lost its floor, and could not be put now.
    banks.remove_piece("bridge")
    twin = twin_of(banks)
    assert twin.digest == banks.digest
    twin.put_piece("bridge", *BRIDGE)
    assert twin.find_path([1, 0, 1], [20, 0, 1]).links[0].id == "ladder"
    twin.reset()
    assert twin.digest == bare != banks.digest


@pytest.mark.parametrize("twin_of", [pickled, copy.copy])
def test_a_twin_has_the_agents(room, twin_of):
    room.put_area(0, speed=0.5)
    room.crowd.put_agent("guard", WEST, goal=EAST, speed=3)
    room.crowd.step(2)
    twin = twin_of(room)
    assert twin.crowd.list_agents() == room.crowd.list_agents() and twin.areas() == room.areas()
    step = twin.crowd.step(30)
    assert step.t == pytest.approx(32) and step.positions.tolist() == [EAST]
    assert room.crowd.step(0).positions.tolist() != [EAST]


def test_answers_and_errors_can_be_pickled(room):
    route = room.find_path(WEST, EAST)
    assert (
        pickled(route) == route
        and pickled(route).sample(1)[0].tolist() == route.sample(1)[0].tolist()
    )
    assert pickled(route)._repr_png_() is None
    assert list(pickled(room.find_paths(WEST, [EAST]))) == [route]
    room.crowd.put_agent("guard", WEST)
    assert pickled(room.crowd.step(1)).agents[0].id == "guard"
    assert pickled(wayfold.InputError("bad", "too_large")).code == "too_large"
    with pytest.raises(wayfold.UnreachableError) as raised:
        room.ground_height([99, 0, 99])
    assert pickled(raised.value).reason == raised.value.reason


def costs_in(world):
    return world.find_paths(WEST, [EAST] * 9, diagonal=False).costs.tolist()


@ONLY_UNIX
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_child_of_a_fork_can_use_all_cores_too(room):
    assert costs_in(room) == [24] * 9
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(costs_in, [room]).get(timeout=120) == [24] * 9


def test_threads_see_each_group_of_edits_whole(room):
    door = {"id": "door", "box": {"center": [4.5, 1, 8.5], "size": [1, 2, 1]}}
    hop = {"id": "hop", "from": WEST, "to": EAST, "cost": 30}

    def edit():
        for _ in range(300):
            room.edit([{"put_obstacle": door}, {"put_link": hop}])
            room.reset()

    with ThreadPoolExecutor(4) as threads:
        edits = threads.submit(edit)
        batches = list(threads.map(costs_in, [room] * 300))
    edits.result()
    assert all(costs in ([24] * 9, [30] * 9) for costs in batches)


def test_a_batch_lets_other_threads_run(maze):
    world = wayfold.from_grid(maze, index=False)
    points, events, go = world.random_points(2000, seed=1), [], threading.Event()
    other = threading.Thread(target=lambda: go.wait() and events.append("other"))
    other.start()
    interval = sys.getswitchinterval()
    # Python itself will not switch threads now.
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(1000):
            world._native.find_paths(points, points[::-1], {})
            if events:
                break
        events.append("batch")
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert events == ["other", "batch"]


@ONLY_UNIX
@pytest.mark.parametrize("is_batch", [False, True])
def test_a_signal_stops_hours_of_work(is_batch):
    world = wayfold.from_grid(np.zeros((2000, 2000), bool), index=False)
    corners, keys = [[0.5, 0, 0.5], [1999.5, 0, 1999.5]], {"algorithm": "dijkstra"}
    old = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        with pytest.raises(KeyboardInterrupt):
            if is_batch:
                world.find_paths(corners[0], corners[1:] * 100_000, **keys)
            else:
                world.find_path(*corners, via=corners[::-1] * 5000, **keys)
    finally:
        signal.signal(signal.SIGALRM, old)
    assert world.find_path(*corners)
