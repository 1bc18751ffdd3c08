#!/usr/bin/env python3
"""The Python package beside the same routes in Rust, pyastar2d's A* and SciPy's Dijkstra.

cargo xtask bench python --data DIR
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import wayfold

# They have no types, and only this benchmark installs them.
pyastar2d = import_module("pyastar2d")
sparse = import_module("scipy.sparse")
csgraph = import_module("scipy.sparse.csgraph")

Floats = NDArray[np.float64]
ROUNDS = 5
PEER_QUERIES = 100
TARGET = 5e-6


def mean_time(job: Callable[[Any, Any], object], starts: Any, goals: Any, rounds: int) -> float:
    """The mean over the queries of each one's best time."""
    best = [float("inf")] * len(starts)
    for _ in range(rounds):
        for at, (start, goal) in enumerate(zip(starts, goals, strict=True)):
            began = time.perf_counter()
            job(start, goal)
            best[at] = min(best[at], time.perf_counter() - began)
    return float(np.mean(best))


def batch_time(world: wayfold.World, starts: Any, goals: Any, **keys: Any) -> float:
    whole = mean_time(lambda *ends: world.find_paths(*ends, **keys), [starts], [goals], ROUNDS)
    return whole / len(starts)


def rust_time(program: Path, world: wayfold.World, starts: Any, goals: Any) -> float:
    queries = ({"from": start, "to": goal} for start, goal in zip(starts, goals, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        map_file, query_file = Path(folder, "map.wayfold"), Path(folder, "queries.jsonl")
        world.save(map_file)
        query_file.write_text("\n".join(map(json.dumps, queries)))
        return float(subprocess.check_output([program, map_file, query_file, str(ROUNDS)])) / 1000


def beside_rust(program: Path, title: str, world: wayfold.World, starts: Any, goals: Any) -> float:
    """Prints a row, and gives what Python adds."""

    def find(start: Any, goal: Any) -> Floats:
        return world.find_path(start, goal).points

    plain = [np.asarray(ends).tolist() for ends in (starts, goals)]
    # The two take turns, so that a slow spell of the machine does not fall on one.
    turns = [
        (rust_time(program, world, *plain), mean_time(find, starts, goals, ROUNDS))
        for _ in range(3)
    ]
    rust, python = np.min(turns, axis=0)
    row(title, [rust, python, python - rust, batch_time(world, starts, goals)])
    return float(python - rust)


def grid_graph(blocked: NDArray[np.bool_]) -> Any:
    """The steps between free cells in four directions, as a matrix."""
    numbers = np.arange(blocked.size).reshape(blocked.shape)
    pairs = [(numbers[:, :-1], numbers[:, 1:]), (numbers[:-1], numbers[1:])]
    steps = np.hstack([[a.ravel(), b.ravel()] for a, b in pairs])
    steps = steps[:, ~blocked.ravel()[steps].any(axis=0)]
    both_ways = np.hstack([steps, steps[::-1]])
    return sparse.csr_array((np.ones(both_ways.shape[1]), both_ways), shape=(blocked.size,) * 2)


def beside_peers_on_grid(path: Path) -> None:
    """In four directions, where all three find routes of the same cost."""
    world = wayfold.open(path, index=False)
    ends = [it[:: len(it) // PEER_QUERIES] for it in world.map.read_scenario(f"{path}.scen")]
    cells, blocked = [world.map.cells_at(it) for it in ends], world.map.blocked()
    numbers = [np.ravel_multi_index(tuple(it.T), blocked.shape) for it in cells]
    weights, graph = np.where(blocked, np.inf, 1).astype(np.float32), grid_graph(blocked)

    def astar(start: Any, goal: Any) -> float:
        return len(pyastar2d.astar_path(weights, start, goal, allow_diagonal=False)) - 1

    def ours(start: Any, goal: Any) -> float:
        return world.find_path(start, goal, diagonal=False).cost

    costs = list(map(ours, *ends))
    assert costs == list(map(astar, *cells)) == list(map(dijkstra_in(graph), *numbers))
    times = [
        mean_time(ours, ends[0], ends[1], ROUNDS),
        batch_time(world, ends[0], ends[1], diagonal=False),
        mean_time(astar, cells[0], cells[1], 2),
        mean_time(dijkstra_in(graph), numbers[0], numbers[1], 2),
    ]
    row(f"{path.stem}, no index", times)


def beside_scipy_on_roads(title: str, world: wayfold.World, starts: Any, goals: Any) -> None:
    edges, costs, ids = world.map.edges(), world.map.edge_costs(), world.map.node_ids()
    # A matrix would add up parallel edges, so only the cheapest of each goes in.
    order = np.argsort(costs)
    cheapest = order[np.unique(edges[order], axis=0, return_index=True)[1]]
    graph = sparse.csr_array((costs[cheapest], edges[cheapest].T), shape=(len(ids),) * 2)
    ends = starts[:PEER_QUERIES], goals[:PEER_QUERIES]
    numbers = [list(map(ids.index, it)) for it in ends]
    assert world.find_paths(*ends).costs.tolist() == list(map(dijkstra_in(graph), *numbers))
    ours = [mean_time(world.find_path, *ends, ROUNDS), batch_time(world, *ends)]
    row(title, [*ours, None, mean_time(dijkstra_in(graph), numbers[0], numbers[1], 2)])


def dijkstra_in(graph: Any) -> Callable[[Any, Any], float]:
    """SciPy's search takes no goal, so it reaches every node."""
    return lambda start, goal: csgraph.dijkstra(graph, True, start, True)[0][goal]


def row(title: str, seconds: Sequence[float | None]) -> None:
    cells = ("" if it is None else f"{it * 1e6:,.1f} µs" for it in seconds)
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rust", type=Path, help="the example `time_routes` of wayfold-api")
    parser.add_argument("--data", type=Path, required=True, help="the folder of the maps")
    arguments = parser.parse_args()
    data, added = arguments.data, []

    print("| Indexed map | Rust | Python | Added | In a batch |\n|---|--:|--:|--:|--:|")
    for name, scenario in [
        ("anyangle/arena.mesh", "anyangle/arena.scen"),
        ("anyangle/aurora.mesh", "anyangle/aurora.scen"),
        ("grid/Aurora.map", "grid/Aurora.map.scen"),
    ]:
        world = wayfold.open(data / name, index=True)
        ends = world.map.read_scenario(data / scenario)
        added.append(beside_rust(arguments.rust, Path(name).name, world, *ends))
    roads = wayfold.open(data / "graphs/DE.gr", index=True)
    starts, goals = np.random.default_rng(1).choice(roads.map.node_ids(), (2, 2000)).tolist()
    added.append(beside_rust(arguments.rust, "DE.gr", roads, starts, goals))

    print("\n| Map | Wayfold | In a batch | pyastar2d | SciPy |\n|---|--:|--:|--:|--:|")
    for name in ["den520d.map", "Aurora.map"]:
        beside_peers_on_grid(data / "grid" / name)
    beside_scipy_on_roads("DE, indexed", roads, starts, goals)
    plain = wayfold.World(roads.map.without_index(), may_index=False)
    beside_scipy_on_roads("DE, no index", plain, starts, goals)

    verdict = "met" if max(added) <= TARGET else "MISSED"
    print(f"\nPython adds at most {max(added) * 1e6:.1f} µs; the target of 5 µs is {verdict}.")


if __name__ == "__main__":
    main()
