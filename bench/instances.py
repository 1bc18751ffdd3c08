#!/usr/bin/env python3
"""What instances cost `wayfold serve` in memory, and what keeping them costs an edit in time.

    bench/instances.py target/release/wayfold aurora.mesh Aurora.map dungeon.obj

It needs Linux, to read the server's memory. The state file is in the folder for temporary files.
"""

import argparse
import json
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

INSTANCES = 10_000
FURNISHED = 1000
EDITS = 1000
ROUNDS = 10
BATCH = 500
# A crowd gives up its scratch memory a few seconds after its last request.
REST = 5


class Server:
    """One connection, with as little between the clock and the socket as may be."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        host, port = process.stdout.readline().removeprefix("http://").split(":")
        self.process, self.socket = process, socket.create_connection((host, int(port)))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.reader = self.socket.makefile("rb")

    def send(self, method: str, path: str, body: str = "") -> bytes:
        head = f"{method} /v1/maps/map{path} HTTP/1.1\r\nHost: localhost\r\n"
        self.socket.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        status, length = self.reader.readline(), 0
        while (line := self.reader.readline()) != b"\r\n":
            if line.startswith(b"content-length"):
                length = int(line[15:])
        answer = self.reader.read(length)
        assert status[9:11] == b"20" and b'"invalid"' not in answer, answer
        return answer

    def timed(self, path: str, body: str) -> float:
        start = time.perf_counter()
        self.send("POST", path, body)
        return time.perf_counter() - start

    def points(self, count: int) -> list[list[float]]:
        seeds = lines([{"ask": "random_point", "seed": seed} for seed in range(count)])
        return [json.loads(it)["point"] for it in self.send("POST", "/batch", seeds).splitlines()]

    def memory(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024


@contextmanager
def serve(program: Path, folder: str, *flags: str) -> Iterator[Server]:
    """It is killed at the end."""
    command = [str(program), "serve", "map.wayfold", "--port=0", "--timeout=3600", *flags]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


def lines(requests: list[Any]) -> str:
    return "\n".join(map(json.dumps, requests))


def box(name: str, center: list[float]) -> dict[str, Any]:
    return {"put_obstacle": {"id": name, "box": {"center": center, "size": [1, 2, 1]}}}


def time_edits(program: Path, folder: str) -> list[str]:
    """A hundred boxes are moved about, by turns on a server that keeps them and on one that does not."""
    with serve(program, folder, "--no-state") as plain, serve(program, folder) as keeping:
        moves = [box(str(at % 100), point) for at, point in enumerate(plain.points(EDITS))]
        singles: list[list[float]] = [[], []]
        batches: list[list[float]] = [[], []]
        for _ in range(ROUNDS):
            for side, server in enumerate([plain, keeping]):
                singles[side] += [server.timed("/edit", json.dumps(move)) for move in moves]
                batches[side].append(server.timed("/batch", lines(moves[:BATCH])) / BATCH)
    pairs = [[statistics.mean(it) for it in times] for times in (singles, batches)]
    return [f"{a * 1e6:.0f} → {b * 1e6:.0f} µs, {b / a:.2f}×" for a, b in pairs]


def weigh_instances(program: Path, folder: str) -> list[str]:
    """Bare ones; then some get five boxes each; then as many get five agents, who walk for a second."""
    with serve(program, folder, "--forget=map") as server:
        points = server.points(EDITS)
        marks, start = [server.memory()], time.perf_counter()
        for number in range(INSTANCES):
            server.send("PUT", f"/instances/{number}")
        making = (time.perf_counter() - start) / INSTANCES
        marks.append(server.memory())
        for number in range(FURNISHED):
            boxes = [box(str(at), points[(number + at) % EDITS]) for at in range(5)]
            server.send("POST", f"/instances/{number}/edit", json.dumps({"edits": boxes}))
        marks.append(server.memory())
        rested = []
        for number in range(FURNISHED):
            ends = [(points[(number + at) % EDITS], points[number - at - 9]) for at in range(5)]
            agents = [{"id": str(at), "position": a, "goal": b} for at, (a, b) in enumerate(ends)]
            requests = [*({"put_agent": agent} for agent in agents), {"step": 1}]
            server.send("POST", f"/instances/{FURNISHED + number}/batch", lines(requests))
            if number % 50 == 49:
                time.sleep(REST)
                rested.append(server.memory())
        sizes = [(marks[1] - marks[0]) / INSTANCES, (marks[2] - marks[1]) / FURNISHED]
        # The slope leaves out the scratch memory of those at work, which the next ones use again.
        crowds = range(50, FURNISHED + 1, 50)
        sizes.append(statistics.linear_regression(crowds[4:], rested[4:]).slope)
    start = time.perf_counter()
    with serve(program, folder) as server:
        restart = time.perf_counter() - start
        assert len(json.loads(server.send("GET", "/instances"))["instances"]) == INSTANCES
    totals = [sizes[0], sizes[0] + sizes[1], sizes[0] + sizes[2]]
    return [f"{making * 1e6:.0f} µs", *(f"{it / 1000:.1f} KB" for it in totals), f"{restart:.2f} s"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wayfold", type=Path)
    parser.add_argument("maps", type=Path, nargs="+")
    arguments = parser.parse_args()
    program = arguments.wayfold.resolve()
    print("| Map | An edit | In a batch | Making | Bare | 5 boxes | 5 agents | Restart |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for path in arguments.maps:
        with tempfile.TemporaryDirectory() as folder:
            convert = [program, "convert", path, "-o", Path(folder, "map.wayfold")]
            subprocess.run(convert, check=True, capture_output=True)
            cells = [path.name, *time_edits(program, folder), *weigh_instances(program, folder)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
