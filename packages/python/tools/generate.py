"""Writes `wayfold/keys.py` and `wayfold/answers.py` from the API's schemas in `openapi.json`.

A test fails while they are stale, so a new key of the API cannot go missing from the types.
"""

import json
import keyword
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

PACKAGE = Path(__file__).resolve().parents[1]
OPENAPI = PACKAGE.parents[1] / "crates/wayfold-server/openapi.json"
SCHEMAS: dict[str, Schema] = json.loads(OPENAPI.read_text("utf-8"))["components"]["schemas"]
NOTICE = "Written by `cargo xtask generate-bindings`. Do not edit."

# Each class of keyword arguments has the optional keys of a schema, but for those named here.
KEYWORDS = {
    "FilterKeys": ("NearestPointRequest", ["ask"]),
    "PathKeys": ("PathRequest", ["ask"]),
    "FleetKeys": ("PlanFleetRequest", ["ask"]),
    "ObstacleKeys": ("Obstacle", []),
    "LinkKeys": ("Link", []),
    "AreaKeys": ("Area", []),
    "PieceKeys": ("Piece", ["indices"]),
    "AgentKeys": ("AgentSettings", []),
    "DirectKeys": ("AgentOrders", []),
    "OrderKeys": ("TransportOrder", []),
    "WhereaboutsKeys": ("Whereabouts", []),
}
# What is passed as a dict, beside all that those refer to.
GIVEN_WHOLE = ["Edit", "Goal", "Region", "Trip"]
# These are listed as they are put, so that they can be put again.
LISTED_AS_GIVEN = ["AgentSettings", "CrowdOptions", "Link", "Obstacle", "Place"]
SCALARS = {"boolean": "bool", "integer": "int", "number": "float", "string": "str", "null": "None"}


class Module:
    """The declarations of one file. Each comes after those that it names."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}

    def need(self, name: str) -> str:
        if name not in self.declarations:
            self.declarations[name] = self.declare(name, SCHEMAS[name])
        return name

    def declare(self, name: str, schema: Schema) -> str:
        if "properties" in schema:
            return self.declare_class(name, schema)
        return f"{name}: TypeAlias = {self.hint(schema)}\n"

    def hint(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self.need(schema["$ref"].rpartition("/")[2])
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return " | ".join(dict.fromkeys(map(self.hint, choices)))
        if "enum" in schema:
            return f"Literal[{', '.join(map(json.dumps, schema['enum']))}]"
        match schema["type"]:
            case list(kinds):
                return " | ".join(self.hint({**schema, "type": kind}) for kind in kinds)
            case "array":
                return self.list_hint(schema)
            case "object":
                value = schema.get("additionalProperties")
                return f"Mapping[int, {self.hint(value)}]" if value else "Mapping[str, float]"
            case kind:
                return SCALARS[kind]

    def declare_class(self, name: str, schema: Schema) -> str:
        raise NotImplementedError

    def list_hint(self, schema: Schema) -> str:
        raise NotImplementedError


class Keys(Module):
    """What requests take, as typed dicts."""

    HEAD = f'''"""The keyword arguments and dicts that methods take, which are the API's JSON keys.

{NOTICE}
"""

from collections.abc import Mapping, Sequence
from typing import Literal, Required, TypeAlias, TypedDict

from numpy.typing import ArrayLike
'''

    def declare(self, name: str, schema: Schema) -> str:
        return (
            "Place: TypeAlias = ArrayLike\n" if name == "Place" else super().declare(name, schema)
        )

    def declare_class(self, name: str, schema: Schema) -> str:
        hints = {key: self.hint(it) for key, it in schema["properties"].items()}
        hints |= {key: f"Required[{hints[key]}]" for key in schema.get("required", [])}
        if any(map(keyword.iskeyword, hints)):
            entries = "".join(f'"{key}": {hint},' for key, hint in hints.items())
            return f'{name} = TypedDict("{name}", {{{entries}}}, total=False)\n'
        return class_text(f"{name}(TypedDict, total=False)", schema, hints)

    def list_hint(self, schema: Schema) -> str:
        item = self.hint(schema["items"])
        if item in ("int", "float", "ArrayLike"):
            return "ArrayLike"
        return f"Sequence[{item}]" + " | ArrayLike" * (item in ("Place", "Goal"))

    def text(self) -> str:
        for name, (source, left_out) in KEYWORDS.items():
            schema = SCHEMAS[source]
            left_out = left_out + schema.get("required", [])
            keys = {key: it for key, it in schema["properties"].items() if key not in left_out}
            self.declarations[name] = self.declare_class(name, {"properties": keys})
        for name in GIVEN_WHOLE + LISTED_AS_GIVEN:
            self.need(name)
        return "\n".join([self.HEAD, *self.declarations.values()])


class Answers(Module):
    """What requests give, as records."""

    HEAD = f'''"""What methods give. The attributes are the keys of the API's JSON, with `from_` for `from`.

{NOTICE}
"""

from typing import Literal, TypeAlias

from wayfold import keys
from wayfold._record import Costs, Points, Record, Vector
'''

    def need(self, name: str) -> str:
        return f"keys.{name}" if name in LISTED_AS_GIVEN else super().need(name)

    def declare_class(self, name: str, schema: Schema) -> str:
        hints = {}
        for key, part in schema["properties"].items():
            hint = "Status" if (name, key) == ("FoundRoute", "status") else self.hint(part)
            is_always_there = key in schema.get("required", []) or hint.startswith("list")
            hints[key] = hint if is_always_there or hint.endswith("None") else f"{hint} | None"
        return class_text(f"{name}(Record)", schema, hints)

    def list_hint(self, schema: Schema) -> str:
        item = self.hint(schema["items"])
        if item == "Vector":
            return "Points"
        if item == "list[float | None]":
            return "Costs"
        return "Vector" if item == "float" else f"list[{item}]"

    def text(self) -> str:
        for name in ["Status", "Answer", "Report"]:
            self.need(name)
        return "\n".join([self.HEAD, *self.declarations.values()])


def class_text(head: str, schema: Schema, hints: dict[str, str]) -> str:
    lines = [f"class {head}:", *docstring(schema)]
    for key, hint in hints.items():
        lines.append(f"    {key}{'_' * keyword.iskeyword(key)}: {hint}")
        lines.extend(docstring(schema["properties"][key]))
    return "\n".join(lines) + "\n"


def docstring(schema: Schema) -> list[str]:
    text = " ".join(schema.get("description", "").replace('"', "'").split())
    lines = textwrap.wrap(text, 88)
    if len(lines) > 1:
        lines.append("")
    return [textwrap.indent('"""' + "\n".join(lines) + '"""', "    ")] if text else []


def files() -> dict[Path, str]:
    """Each file, and what it should hold."""
    texts = {"keys.py": Keys().text(), "answers.py": Answers().text()}
    command = [sys.executable, "-m", "ruff", "format", "-"]
    return {
        PACKAGE / "python/wayfold" / name: subprocess.check_output(
            command, input=text, cwd=PACKAGE, encoding="utf-8"
        )
        for name, text in texts.items()
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8", newline="\n")
