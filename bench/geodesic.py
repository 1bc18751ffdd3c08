#!/usr/bin/env python3
"""Compares `"measure": "surface"` with exact geodesics from pygeodesic, and times it.

    pip install pygeodesic numpy
    bench/geodesic.py target/release/wayfold undulating.obj "undulating.obj --as navmesh"

Each level, with any flags for loading it, is converted, and its ground is read back from an OBJ.
The exact algorithm needs a manifold, so it gets the largest part that holds together edge to edge.
A route that takes a step, or leaves that part, can therefore beat the reference.
"""

import argparse
import json
import resource
import shlex
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pygeodesic import geodesic  # type: ignore[import-not-found, import-untyped, unused-ignore]

Points = NDArray[np.float64]
Face = tuple[int, int, int]
Request = dict[str, object]

SOURCES, GOALS = 10, 30
# Metres within which two corners are one, or a corner lies on a side.
TOUCH = 1e-4


def read_ground(path: Path) -> tuple[Points, list[Face]]:
    """Reads triangles, and gives corners that touch the same number."""
    numbers: dict[tuple[int, ...], int] = {}
    points, renamed, faces = list[list[float]](), list[int](), list[Face]()
    for words in map(str.split, path.read_text().splitlines()):
        if words[:1] == ["v"]:
            point = [float(word) for word in words[1:4]]
            name = tuple(round(it / TOUCH + 0.318) for it in point)
            if name not in numbers:
                numbers[name] = len(points)
                points.append(point)
            renamed.append(numbers[name])
        elif words[:1] == ["f"]:
            a, b, c = (renamed[int(word.split("/")[0]) - 1] for word in words[1:])
            if len({a, b, c}) == 3:
                faces.append((a, b, c))
    return np.array(points), faces


def sides(face: Face) -> list[tuple[int, int]]:
    return [(face[0], face[1]), (face[1], face[2]), (face[2], face[0])]


def conform(points: Points, faces: list[Face]) -> tuple[Points, list[Face]]:
    """Makes a fan of each face that has another's corner on a side."""
    known = {side for face in faces for side in sides(face)}
    loose = np.array(sorted({a for a, b in known if (b, a) not in known}))
    places, middles, result = points[loose], list[Points](), []

    def corners_on(a: int, b: int) -> list[int]:
        run, offsets = points[b] - points[a], places - points[a]
        shares = offsets @ run / (run @ run)
        is_on = np.linalg.norm(offsets - np.outer(shares, run), axis=1) < TOUCH
        is_on &= (shares > 0) & (shares < 1) & (loose != a) & (loose != b)
        return list(loose[is_on][np.argsort(shares[is_on])])

    for face in faces:
        ring = []
        for a, b in sides(face):
            ring += [a] if (b, a) in known else [a, *corners_on(a, b)]
        if len(ring) == 3:
            result.append(face)
        elif len(set(ring)) == len(ring):
            middle = len(points) + len(middles)
            middles.append(points[list(face)].mean(axis=0))
            result += [(middle, a, b) for a, b in zip(ring, ring[1:] + ring[:1], strict=True)]
    return np.vstack([points, *middles]), result


def largest_manifold(points: Points, faces: list[Face]) -> tuple[Points, list[Face]]:
    """Keeps the largest part, with a corner of its own for each fan of faces round a point."""
    owners: dict[tuple[int, int], Face] = {}
    for face in faces:
        if not any(side in owners for side in sides(face)):
            owners.update(dict.fromkeys(sides(face), face))

    def flood(seed: Face, pivot: int | None) -> list[Face]:
        found, seen = [seed], {seed}
        for face in found:
            for a, b in sides(face):
                other = owners.get((b, a))
                if other and other not in seen and pivot in (None, a, b):
                    seen.add(other)
                    found.append(other)
        return found

    left, largest = set(owners.values()), list[Face]()
    while left:
        part = flood(min(left), None)
        left.difference_update(part)
        largest = max(largest, part, key=len)
    corners: dict[Face, dict[int, int]] = defaultdict(dict)
    kept: list[int] = []
    for face in largest:
        for corner in face:
            if corner not in corners[face]:
                for other in flood(face, corner):
                    corners[other][corner] = len(kept)
                kept.append(corner)
    return points[kept], [(it[a], it[b], it[c]) for (a, b, c), it in corners.items()]


def add_ends(points: Points, faces: list[Face]) -> tuple[Points, list[Face], list[int]]:
    """Adds a corner in the middle of seeded faces, since the reference starts only at corners."""
    a, b, c = (points[[face[at] for face in faces]] for at in range(3))
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    count = min(SOURCES + GOALS, len(faces))
    chosen = np.random.default_rng(1).choice(len(faces), count, False, areas / areas.sum())
    ends = list(range(len(points), len(points) + count))
    result = [face for at, face in enumerate(faces) if at not in chosen]
    for end, at in zip(ends, chosen, strict=True):
        result += [(end, *side) for side in sides(faces[at])]
    return np.vstack([points, (a + b + c)[chosen] / 3]), result, ends


def batch(wayfold: str, level: Path, requests: list[Request]) -> tuple[Points, float]:
    """Gives the length of each route, and the processor time of the whole run."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    lines = "".join(json.dumps(it) + "\n" for it in requests)
    command = [wayfold, "batch", str(level), "--threads", "1"]
    text = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return np.array([json.loads(line)["length"] for line in text.splitlines()]), seconds


def compare(wayfold: str, level: str, folder: Path) -> list[str]:
    saved, ground = folder / "level.wayfold", folder / "ground.obj"
    for source, target in [(shlex.split(level), saved), ([str(saved)], ground)]:
        subprocess.run([wayfold, "convert", *source, "-o", target], capture_output=True, check=True)
    points, faces, ends = add_ends(*largest_manifold(*conform(*read_ground(ground))))
    reference = geodesic.PyGeodesicAlgorithmExact(points, np.array(faces, dtype=np.int32))
    starts, goals = ends[:SOURCES], np.array(ends[SOURCES:])
    exact = np.hstack([reference.geodesicDistances(np.array([it]), goals)[0] for it in starts])
    requests: list[Request] = [
        {"from": list(points[start]), "to": list(points[goal])}
        for start in starts
        for goal in goals
    ]
    loading = batch(wayfold, saved, [])[1]

    def run(**keys: object) -> tuple[Points, str]:
        lengths, seconds = batch(wayfold, saved, [it | keys for it in requests])
        return lengths / exact - 1, f"{1e3 * (seconds - loading) / len(requests):.2f} ms"

    in_plan, (excess, time) = run()[0], run(measure="surface")
    shares = [in_plan.max(), excess.max(), excess.min()]
    climbing = run(measure="surface", ascent_cost=8)[1]
    return [Path(level).name, f"{len(faces):,}", *(f"{it:.3%}" for it in shares), time, climbing]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wayfold", help="the command to test")
    parser.add_argument("levels", nargs="+", help="a file, and any flags for loading it")
    arguments = parser.parse_args()
    print("| Level | Triangles | Worst in plan view | Worst | Least | A route | With ascent |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for level in arguments.levels:
        with tempfile.TemporaryDirectory() as folder:
            print("|", " | ".join(compare(arguments.wayfold, level, Path(folder))), "|", flush=True)


if __name__ == "__main__":
    main()
