#!/usr/bin/env python3
"""Fleets, through the command line: the quality of plans, and deliveries against a fleet's size.

Usage: fleet.py BINARY plan GRID VEHICLES EFFORT...
       fleet.py BINARY shift PLANT HOURS VEHICLES...

GRID is a Moving AI map whose free cells are all joined. Starts and goals are random cells.

PLANT is a graph with two or more locations, or `lattice` for a generated one. There are always
orders waiting, each between two random stations, with a stay of 5 s at each. Every vehicle is held
for up to a minute about every ten. The exit status is 1 if one stalls, which is to go half an hour
without a delivery.
"""

import itertools
import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]
RATE = 10
# More than any vehicle can deliver.
ORDERS_A_VEHICLE_HOUR = 80
STALL_SECONDS = 1800


def lattice() -> Json:
    """Aisles every 9 m over 99 by 63 m, one-way by turns, and 60 stations on spurs 6 m long."""
    at = {
        f"{x}.{z}": [3 * x, 0, 3 * z]
        for x in range(34)
        for z in range(22)
        if x % 3 == 0 or z % 3 == 0
    }
    edges: list[Json] = []
    for line, step in itertools.product(range(0, 34, 3), range(33)):
        along = [step, step + 1][:: -1 if line % 2 else 1]
        for ends in ([f"{it}.{line}" for it in along], [f"{line}.{it}" for it in along[::-1]]):
            if all(end in at for end in ends):
                edges.append({"from": ends[0], "to": ends[1]})
    locations: list[Json] = []
    for x, (z, way) in itertools.product(range(2, 32), ((0, -2), (21, 2))):
        at[f"{x}.{z + way}"] = [3 * x, 0, 3 * (z + way)]
        edges.append({"from": f"{x}.{z}", "to": f"{x}.{z + way}", "bidirectional": True})
        locations.append({"id": f"Station {len(locations)}", "nodes": [f"{x}.{z + way}"]})
    return {
        "nodes": [{"id": name, "position": point} for name, point in at.items()],
        "edges": edges,
        "locations": locations,
    }


def run(binary: str, *arguments: str | Path, requests: str = "") -> tuple[str, float]:
    """What the command printed, and its seconds of processor time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [binary, *arguments], input=requests, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return done.stdout, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def plans(binary: str, grid: str, count: str, *efforts: str) -> bool:
    rows = Path(grid).read_text().partition("map\n")[2].split()
    centres = [
        [x + 0.5, 0, z + 0.5]
        for z, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell == "."
    ]
    dice = random.Random(1)
    starts, goals = (dice.sample(centres, int(count)) for _ in range(2))
    vehicles = [
        {"id": str(number), "from": start, "to": goals[number]}
        for number, start in enumerate(starts)
    ]
    print("| Effort | Over the lower bound | Time |\n|--:|--:|--:|")
    for effort in efforts:
        request = json.dumps({"ask": "plan_fleet", "effort": float(effort), "vehicles": vehicles})
        answer, spent = run(binary, "batch", grid, "--threads=1", requests=request)
        plan = json.loads(answer)
        if plan["status"] != "complete":
            print(plan["reason"]["message"], file=sys.stderr)
            return False
        print(
            f"| {effort} | {plan['cost'] / plan['lower_bound']:.3f} | {spent:.2f} s |", flush=True
        )
    return True


def script(starts: list[list[float]], stations: list[str], seconds: int) -> Json:
    dice = random.Random(1)
    agents = [
        {"id": f"v{number}", "position": start, "radius": 0.5}
        for number, start in enumerate(starts)
    ]
    count = len(agents) * ORDERS_A_VEHICLE_HOUR * seconds // 3600
    trips = [dice.sample(stations, 2) for _ in range(count)]
    orders = [
        {
            "id": f"o{number}",
            "t": max(0, number - len(agents)) * seconds / count,
            "pickup": a,
            "dropoff": b,
            "dwell": 5,
        }
        for number, (a, b) in enumerate(trips)
    ]
    holds = [
        {
            "t": dice.uniform(0, seconds),
            "hold_agent": {"id": agent["id"], "seconds": dice.uniform(1, 60)},
        }
        for agent in agents
        for _ in range(seconds // 600)
    ]
    return {"agents": agents, "orders": orders, "edits": holds}


def measure(binary: str, plant: Path, seconds: int, size: int, scratch: Path) -> bool:
    """Prints a row, and says whether no vehicle stalled."""
    stations = json.loads(run(binary, "inspect", plant, "--json")[0])["locations"]
    draws = "\n".join(json.dumps({"ask": "random_point", "seed": seed}) for seed in range(size))
    starts = [
        json.loads(line)["point"]
        for line in run(binary, "batch", plant, requests=draws)[0].splitlines()
    ]
    (scratch / "shift.json").write_text(json.dumps(script(starts, stations, seconds)))
    options = (
        f"--seconds={seconds}",
        f"--rate={RATE}",
        "--threads=1",
        f"--report={scratch / 'report.json'}",
    )
    _, spent = run(binary, "simulate", plant, scratch / "shift.json", *options)
    report = json.loads((scratch / "report.json").read_text())["fleet"]
    done = [order for order in report["orders"] if "delivered" in order]
    stall = 0.0
    for vehicle in report["vehicles"]:
        times = sorted(
            [0, seconds]
            + [order["delivered"] for order in done if order["vehicle"] == vehicle["id"]]
        )
        stall = max(stall, *(b - a for a, b in itertools.pairwise(times)))
    waiting = sum(vehicle["waiting"] for vehicle in report["vehicles"]) / size / seconds
    use = f"{3600 * len(done) / seconds:,.0f} | {waiting:.0%} | {stall / 60:.1f} min"
    print(f"| {size} | {use} | {1000 * spent / seconds / RATE:.2f} ms |", flush=True)
    return stall < STALL_SECONDS


def shifts(binary: str, source: str, hours: str, *sizes: str) -> bool:
    print("| Vehicles | Deliveries an hour | Waiting | Longest without a delivery | A step |")
    print("|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        plant = Path(scratch, "lattice.json") if source == "lattice" else Path(source)
        if source == "lattice":
            plant.write_text(json.dumps(lattice()))
        outcomes = [
            measure(binary, plant, round(3600 * float(hours)), int(size), Path(scratch))
            for size in sizes
        ]
    return all(outcomes)


if __name__ == "__main__":
    if len(sys.argv) < 6 or sys.argv[2] not in ("plan", "shift"):
        sys.exit(__doc__)
    sys.exit(not (plans if sys.argv[2] == "plan" else shifts)(sys.argv[1], *sys.argv[3:]))
