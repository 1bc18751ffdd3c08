"""The same bits as the engine gives natively."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

import wayfold

SET = Path(os.environ["WAYFOLD_CONFORMANCE"])
CASES = sorted(path.name for path in SET.iterdir())


def read(case):
    requests, answers = (
        list(map(json.loads, (SET / case / name).read_text("utf-8").splitlines()))
        for name in ("requests.jsonl", "answers.jsonl")
    )
    return wayfold.open(SET / case / "map.wayfold"), requests, answers


def test_the_set_is_there():
    assert len(CASES) >= 15


@pytest.mark.parametrize("case", CASES)
def test_a_batch_gives_the_native_answers(case):
    world, requests, answers = read(case)
    # Text tells 1 from 1.0, and one zero from the other.
    assert list(map(json.dumps, world.batch(requests))) == list(map(json.dumps, answers))


@pytest.mark.parametrize("case", CASES)
def test_methods_give_the_native_answers(case):
    world, requests, answers = read(case)
    for request, answer in zip(requests, answers, strict=True):
        if answer["status"] == "invalid":
            with pytest.raises(wayfold.InputError) as raised:
                world.request(request)
            assert {"code": raised.value.code, "message": str(raised.value)} == answer["reason"]
        elif "from" in request and request.pop("ask", "path") == "path" and "points" in answer:
            start, goal = request.pop("from"), request.pop("to")
            routes = [world.find_path(start, goal, **request)]
            routes.extend(world.find_paths([start], [goal], **request))
            for route in routes:
                assert json.dumps(route.to_dict()) == json.dumps(answer)
                assert route.points.tobytes() == np.array(answer["points"], float).tobytes()
                assert (route.length, route.cost) == (answer["length"], answer["cost"])
        elif "step" in request:
            step = world.crowd.step(request.pop("step"), **request)
            assert step.to_dict() == answer
            assert step.positions.tolist() == [agent["position"] for agent in answer["agents"]]
        elif "from" not in request:
            assert world.request(request) == answer
