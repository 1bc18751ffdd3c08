"""The types, the methods and the manual keep up with the API."""

import inspect
import re
import runpy
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import wayfold

PACKAGE = Path(__file__).parents[1]
GENERATOR = runpy.run_path(str(PACKAGE / "tools/generate.py"))
SCHEMAS = GENERATOR["SCHEMAS"]
# What Python calls by another name, or gives by a keyword.
RENAMED = {
    "path": "find_path",
    "world": "obstacles",
    "edits": "edit",
    "new_crowd": "reset",
    "digest": "edit",
}


def test_the_generated_types_are_not_stale():
    for path, text in GENERATOR["files"]().items():
        assert path.read_text("utf-8") == text, "run `cargo xtask generate-bindings`"


def test_every_request_has_a_method():
    requests = [SCHEMAS[it["$ref"].rpartition("/")[2]] for it in SCHEMAS["Request"]["anyOf"]]
    questions = [it["properties"]["ask"]["enum"][0] for it in requests if "ask" in it["properties"]]
    for name in [*questions, *SCHEMAS["EditRequest"]["properties"]]:
        assert hasattr(wayfold.World, RENAMED.get(name, name)), name
    of_step = inspect.signature(wayfold.Crowd.step).parameters
    for name in SCHEMAS["CrowdRequest"]["properties"].keys() - {"digest", *of_step}:
        assert hasattr(wayfold.Crowd, RENAMED.get(name, name)), name


def test_every_key_of_a_question_is_an_argument_of_its_method():
    spelled = {"from": {"start", "starts"}, "to": {"goal", "goals"}}
    for schema in SCHEMAS.values():
        name = schema.get("properties", {}).get("ask", {}).get("enum", ["world"])[0]
        if name not in ("digest", "world"):
            parameters = inspect.signature(
                getattr(wayfold.World, RENAMED.get(name, name))
            ).parameters
            (keys,) = typing.get_args(parameters["keys"].annotation)
            taken = {"ask", *parameters, *keys.__annotations__}
            assert [
                key for key in schema["properties"] if not spelled.get(key, {key}) & taken
            ] == []


@pytest.mark.parametrize("key", wayfold.LoadKeys.__annotations__.keys() - {"index"})
def test_every_load_key_is_read(key):
    with pytest.raises(TypeError, match=f"`{key}`: (?!there is no such option)"):
        wayfold.read(b"[[0]]", **{key: object()})


def test_the_stub_is_that_of_the_native_module(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "wayfold._native"]
    outcome = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert outcome.returncode == 0, outcome.stdout


@pytest.mark.parametrize("page", ["README.md", "../../README.md", "../../docs/python.md"])
def test_the_manual_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    level = PACKAGE / "../../conformance/maps/yard.obj"
    (tmp_path / "level.obj").write_bytes(level.read_bytes())
    blocks = re.findall("```python\n(.*?)```", (PACKAGE / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    (tmp_path / "page.py").write_text("\n".join(blocks), "utf-8")
    runpy.run_path("page.py")
