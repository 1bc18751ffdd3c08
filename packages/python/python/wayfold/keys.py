"""The keyword arguments and dicts that methods take, which are the API's JSON keys.

Written by `cargo xtask generate-bindings`. Do not edit.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, Required, TypeAlias, TypedDict

from numpy.typing import ArrayLike

AreaCosts: TypeAlias = Mapping[int, float]


class SnapLimits(TypedDict, total=False):
    above: float | None
    aside: float | None
    below: float | None


class FilterKeys(TypedDict, total=False):
    any_angle: bool | None
    """Grids: leave the cell centres and take the true shortest route."""
    area_costs: AreaCosts | None
    """The cost of a metre in each area."""
    ascent_cost: float | None
    """What each metre climbed adds to the cost."""
    budget: int | None
    """The most search steps to spend."""
    climb: float | None
    """Baked maps: the highest step that the agent takes."""
    diagonal: bool | None
    """Grids: allow diagonal steps. On by default."""
    digest: str | None
    """Refuse unless this is the world's digest."""
    excluded_areas: ArrayLike | None
    height: float | None
    """Baked maps: the headroom that the agent needs."""
    ignore: Sequence[str] | None
    """The ids of obstacles to pass through."""
    loaded: bool | None
    """Whether the vehicle carries a load, for a graph whose edges have load restrictions."""
    measure: str | None
    """Which length to minimise: 'plan', as seen from above, which is the default; or
    'surface', over the ground.
    """
    radius: float | None
    """The agent's whole radius. The default is the map's."""
    slope: float | None
    """Baked maps: the steepest slope that the agent walks, in degrees."""
    snap: SnapLimits | None
    """How far ends and stops may move to get onto the map."""


Place: TypeAlias = ArrayLike

Smoothing: TypeAlias = bool | Mapping[str, float]


class PathKeys(TypedDict, total=False):
    algorithm: str | None
    any_angle: bool | None
    """Grids: leave the cell centres and take the true shortest route."""
    area_costs: AreaCosts | None
    """The cost of a metre in each area."""
    ascent_cost: float | None
    """What each metre climbed adds to the cost."""
    budget: int | None
    """The most search steps to spend."""
    climb: float | None
    """Baked maps: the highest step that the agent takes."""
    diagonal: bool | None
    """Grids: allow diagonal steps. On by default."""
    digest: str | None
    """Refuse unless this is the world's digest."""
    directions: bool | None
    """Give the walking `time` too, and `directions` for a person."""
    excluded_areas: ArrayLike | None
    explain: bool | None
    """When the ends are on different islands, also find where those come closest."""
    height: float | None
    """Baked maps: the headroom that the agent needs."""
    ignore: Sequence[str] | None
    """The ids of obstacles to pass through."""
    left_handed: bool | None
    """For those: whether the map's axes are left-handed, as Unity's are. By default the map
    says.
    """
    loaded: bool | None
    """Whether the vehicle carries a load, for a graph whose edges have load restrictions."""
    measure: str | None
    """Which length to minimise: 'plan', as seen from above, which is the default; or
    'surface', over the ground.
    """
    order: str | None
    """In what order to pass them."""
    other_goals: Sequence[Place] | ArrayLike | None
    """Goals that would do as well. The route goes to the one that costs least to reach."""
    partial: bool | None
    """When the goal cannot be reached, go to the reachable point nearest to it."""
    polygons: bool | None
    """Navmeshes: list the polygons crossed."""
    radius: float | None
    """The agent's whole radius. The default is the map's."""
    slope: float | None
    """Baked maps: the steepest slope that the agent walks, in degrees."""
    smooth: Smoothing | None
    """Give a curve in place of corners."""
    snap: SnapLimits | None
    """How far ends and stops may move to get onto the map."""
    speed: float | None
    """For those: metres a second. The default is 1.5."""
    steps: bool | None
    """List what the search opened and closed."""
    via: Sequence[Place] | ArrayLike | None
    """Stops to pass on the way."""


class FleetKeys(TypedDict, total=False):
    any_angle: bool | None
    """Grids: leave the cell centres and take the true shortest route."""
    area_costs: AreaCosts | None
    """The cost of a metre in each area."""
    ascent_cost: float | None
    """What each metre climbed adds to the cost."""
    budget: int | None
    """The most search steps to spend."""
    climb: float | None
    """Baked maps: the highest step that the agent takes."""
    diagonal: bool | None
    """Grids: allow diagonal steps. On by default."""
    digest: str | None
    """Refuse unless this is the world's digest."""
    effort: float | None
    """How much work to spend on a better plan than the first, from 0 to 1,000. The default is
    1.
    """
    excluded_areas: ArrayLike | None
    height: float | None
    """Baked maps: the headroom that the agent needs."""
    ignore: Sequence[str] | None
    """The ids of obstacles to pass through."""
    loaded: bool | None
    """Whether the vehicle carries a load, for a graph whose edges have load restrictions."""
    measure: str | None
    """Which length to minimise: 'plan', as seen from above, which is the default; or
    'surface', over the ground.
    """
    radius: float | None
    """The agent's whole radius. The default is the map's."""
    slope: float | None
    """Baked maps: the steepest slope that the agent walks, in degrees."""
    snap: SnapLimits | None
    """How far ends and stops may move to get onto the map."""


class BoxShape(TypedDict, total=False):
    center: Required[ArrayLike]
    size: Required[ArrayLike]
    yaw: float | None
    """Radians about the up axis, as three.js's `rotation.y`."""


class CylinderShape(TypedDict, total=False):
    center: Required[ArrayLike]
    height: Required[float]
    radius: Required[float]


class PolygonShape(TypedDict, total=False):
    bottom: Required[float]
    points: Required[ArrayLike]
    top: Required[float]


class ObstacleKeys(TypedDict, total=False):
    area: int | None
    """Mark the floor as this area, in place of blocking it."""
    box: BoxShape | None
    cost: float | None
    """Give `edge` this cost, in place of closing it."""
    cylinder: CylinderShape | None
    edge: Sequence[str] | None
    """Graphs: the ids of the two nodes of a lane to close."""
    enabled: bool | None
    """While this is false it has no effect. The default is true."""
    node: str | None
    """Graphs: the id of a node to close."""
    one_way: bool | None
    """Close `edge` only from its first node to its second."""
    polygon: PolygonShape | None
    speed: float | None
    """Give `edge` this speed limit for fleets, in metres a second, in place of closing it."""


class Clearance(TypedDict, total=False):
    """Room in a link's flight for agents up to a radius and a height."""

    between: Required[ArrayLike]
    """The whole agent must keep between these distances from the link's centre line."""
    height: Required[float]
    radius: Required[float]


LinkKind: TypeAlias = Literal["drop", "jump"]


class LinkKeys(TypedDict, total=False):
    area: int | None
    bidirectional: bool | None
    """Whether it can be taken from `to` as well. Off by default."""
    capacity: int | None
    """The most agents on it at once."""
    clearances: Sequence[Clearance] | None
    """The room in its flight. With any, a larger agent than the map's own needs one that fits
    it.
    """
    cost: float | None
    """The default is its length times the cost of its area."""
    duration: float | None
    """The seconds that an agent takes; 0 for a teleporter. By default, as long as walking its
    cost.
    """
    kind: LinkKind | None
    manual: bool | None
    """Whether the game plays it. An agent then stays on it until `finish_link`."""
    width: float | None
    """The length of both ends, in metres. A route crosses wherever is best. The default is 0."""


class AreaKeys(TypedDict, total=False):
    cost: float | None
    """Of a metre, unless a query gives another. The default is 1."""
    excluded: bool | None
    """Whether routes keep off it, unless a query gives it a cost."""
    name: str | None
    speed: float | None
    """What a walker's speed is multiplied by there. The default is 1."""


class PieceKeys(TypedDict, total=False):
    area: int | None
    """The area of all its floor. The default is 0."""
    areas: ArrayLike | None
    """In place of `area`: one for each triangle."""
    obstacle: bool | None
    """Whether it is never floor, and cannot be stepped over. Off by default."""
    obstacle_only: ArrayLike | None
    """In place of `obstacle`: for each triangle, 1 if it is such, and 0 if not."""


class Filter(TypedDict, total=False):
    """Where an agent may go, and what it costs."""

    any_angle: bool | None
    """Grids: leave the cell centres and take the true shortest route."""
    area_costs: AreaCosts | None
    """The cost of a metre in each area."""
    ascent_cost: float | None
    """What each metre climbed adds to the cost."""
    budget: int | None
    """The most search steps to spend."""
    climb: float | None
    """Baked maps: the highest step that the agent takes."""
    diagonal: bool | None
    """Grids: allow diagonal steps. On by default."""
    excluded_areas: ArrayLike | None
    height: float | None
    """Baked maps: the headroom that the agent needs."""
    ignore: Sequence[str] | None
    """The ids of obstacles to pass through."""
    loaded: bool | None
    """Whether the vehicle carries a load, for a graph whose edges have load restrictions."""
    measure: str | None
    """Which length to minimise: 'plan', as seen from above, which is the default; or
    'surface', over the ground.
    """
    radius: float | None
    """The agent's whole radius. The default is the map's."""
    slope: float | None
    """Baked maps: the steepest slope that the agent walks, in degrees."""
    snap: SnapLimits | None
    """How far ends and stops may move to get onto the map."""


class Zone(TypedDict, total=False):
    """The floor that one of these stands on."""

    box: BoxShape | None
    cylinder: CylinderShape | None
    polygon: PolygonShape | None


Goal: TypeAlias = Place | Zone


class Sphere(TypedDict, total=False):
    center: Required[ArrayLike]
    radius: Required[float]


class Task(TypedDict, total=False):
    """It has one of the first eight; or none, to stand idle."""

    aside: float | None
    """How far to the leader's left to `follow`."""
    chase: Place | None
    """An agent's id, or a point."""
    distance: float | None
    """How near to keep in a `chase`, how far behind to `follow`, or how far to `flee`."""
    flee: Place | None
    """An agent's id, or a point."""
    follow: str | None
    """An agent's id."""
    goal: Place | None
    goals: Sequence[Goal] | ArrayLike | None
    """It goes to whichever costs least to reach."""
    leave: bool | None
    """Whether it leaves the floor at its goal, and is then in nobody's way."""
    next: int | None
    """The index of the stop to go on from, in `via`, `route` or `patrol`."""
    patrol: Sequence[Place] | ArrayLike | None
    pause: float | None
    """The seconds to wait at each stop of `via`, `patrol` or `wander`."""
    route: Sequence[Place] | ArrayLike | None
    """Points to go along."""
    via: Sequence[Place] | ArrayLike | None
    """Stops on the way to `goal`."""
    wander: Sphere | None


class AgentKeys(TypedDict, total=False):
    filter: Filter | None
    goal: Place | None
    heading: ArrayLike | None
    """The direction to face at once. A new agent faces +X without it."""
    look_ahead: float | None
    """It faces the point this many metres further on. The default is 0.5."""
    player: bool | None
    """Walkers: whether the game moves it, by `move_agent`."""
    priority: int | None
    """Walkers: where two meet, the one with less gives way. The default is 0."""
    pushable: bool | None
    """Walkers: whether it steps aside for one that cannot get by. The default is true."""
    radius: float | None
    """What it keeps from other agents and from walls. With none it keeps 0.3 from others, and
    goes wherever a navmesh's own agent can.
    """
    smooth: Smoothing | None
    speed: float | None
    """Metres a second. The default is 1.5."""
    task: Task | None
    turn_rate: float | None
    """The most radians a second that it turns. The default is a full turn."""


class DirectKeys(TypedDict, total=False):
    goal: Place | None
    look_ahead: float | None
    speed: float | None
    task: Task | None
    turn_rate: float | None


class OrderKeys(TypedDict, total=False):
    dwell: float | None
    """The seconds that the vehicle stays at each end. The default is 0."""


class WhereaboutsKeys(TypedDict, total=False):
    position: Place | None
    """A node or a point of its base."""
    sequence: int | None
    """That of the last waypoint that it has come to."""


class Area(TypedDict, total=False):
    area: Required[int]
    cost: float | None
    """Of a metre, unless a query gives another. The default is 1."""
    excluded: bool | None
    """Whether routes keep off it, unless a query gives it a cost."""
    name: str | None
    speed: float | None
    """What a walker's speed is multiplied by there. The default is 1."""


Link = TypedDict(
    "Link",
    {
        "area": int | None,
        "bidirectional": bool | None,
        "capacity": int | None,
        "clearances": Sequence[Clearance] | None,
        "cost": float | None,
        "duration": float | None,
        "from": Required[Place],
        "id": Required[str],
        "kind": LinkKind | None,
        "manual": bool | None,
        "to": Required[Place],
        "width": float | None,
    },
    total=False,
)


class Obstacle(TypedDict, total=False):
    """It has exactly one shape."""

    area: int | None
    """Mark the floor as this area, in place of blocking it."""
    box: BoxShape | None
    cost: float | None
    """Give `edge` this cost, in place of closing it."""
    cylinder: CylinderShape | None
    edge: Sequence[str] | None
    """Graphs: the ids of the two nodes of a lane to close."""
    enabled: bool | None
    """While this is false it has no effect. The default is true."""
    id: Required[str]
    node: str | None
    """Graphs: the id of a node to close."""
    one_way: bool | None
    """Close `edge` only from its first node to its second."""
    polygon: PolygonShape | None
    speed: float | None
    """Give `edge` this speed limit for fleets, in metres a second, in place of closing it."""


class Piece(TypedDict, total=False):
    area: int | None
    """The area of all its floor. The default is 0."""
    areas: ArrayLike | None
    """In place of `area`: one for each triangle."""
    id: Required[str]
    indices: ArrayLike | None
    """Three vertices for each triangle, numbered from 0, and anticlockwise as seen from
    outside. Without it, each three vertices are a triangle.
    """
    obstacle: bool | None
    """Whether it is never floor, and cannot be stepped over. Off by default."""
    obstacle_only: ArrayLike | None
    """In place of `obstacle`: for each triangle, 1 if it is such, and 0 if not."""
    positions: Required[ArrayLike]
    """Three coordinates for each vertex, in metres and the map's own axes."""


class Edit(TypedDict, total=False):
    """It has exactly one of these."""

    disable_obstacle: str | None
    enable_obstacle: str | None
    put_area: Area | None
    put_link: Link | None
    put_obstacle: Obstacle | None
    put_piece: Piece | None
    remove_link: str | None
    remove_obstacle: str | None
    remove_piece: str | None
    reset: bool | None


class Region(TypedDict, total=False):
    center: Required[ArrayLike]
    radius: Required[float]


Trip = TypedDict(
    "Trip",
    {
        "from": Required[Place],
        "id": Required[str],
        "loaded": bool | None,
        "radius": float | None,
        "speed": float | None,
        "to": Required[Place],
        "turn_rate": float | None,
    },
    total=False,
)


class AgentSettings(TypedDict, total=False):
    """`goal` is short for a `task` with only that."""

    filter: Filter | None
    goal: Place | None
    heading: ArrayLike | None
    """The direction to face at once. A new agent faces +X without it."""
    id: Required[str]
    look_ahead: float | None
    """It faces the point this many metres further on. The default is 0.5."""
    player: bool | None
    """Walkers: whether the game moves it, by `move_agent`."""
    position: Required[Place]
    priority: int | None
    """Walkers: where two meet, the one with less gives way. The default is 0."""
    pushable: bool | None
    """Walkers: whether it steps aside for one that cannot get by. The default is true."""
    radius: float | None
    """What it keeps from other agents and from walls. With none it keeps 0.3 from others, and
    goes wherever a navmesh's own agent can.
    """
    smooth: Smoothing | None
    speed: float | None
    """Metres a second. The default is 1.5."""
    task: Task | None
    turn_rate: float | None
    """The most radians a second that it turns. The default is a full turn."""


class CrowdOptions(TypedDict, total=False):
    avoid_jams: bool | None
    """Whether walkers take another way when that is quicker than a queue. The default is true."""
    gap: float | None
    """Graphs: the least metres between vehicles that queue in a lane. The default is 0.25."""
    release: float | None
    """Graphs: the vehicles are real ones, and this many metres are released ahead of each."""
    replan_interval: float | None
    """The least seconds between two routes for one task. The default is 0.5."""
    seed: int | None
    """Wandering agents draw their goals from this and their ids."""
    work_budget: int | None
    """About the most search steps in one step of the crowd. The default is 20,000."""
