"""What methods give. The attributes are the keys of the API's JSON, with `from_` for `from`.

Written by `cargo xtask generate-bindings`. Do not edit.
"""

from typing import Literal, TypeAlias

from wayfold import keys
from wayfold._record import Costs, Points, Record, Vector

Status: TypeAlias = Literal["complete", "partial", "unreachable", "invalid", "ok"]


class Direction(Record):
    """Which of the optional keys it has depends on `action`."""

    action: str
    angle: float | None
    """The radians of a turn: to the left, or to the right if it is negative."""
    length: float
    """In metres."""
    link: str | None
    """The link's id."""
    point: int
    """The index in `points` at which it begins."""
    rise: float | None
    """The metres that stairs, a ramp or a link go up; negative for down."""
    stop: int | None
    """The stop's index in `via`."""
    storeys: int | None
    """How many floors that is."""
    text: str
    """The same in English, such as 'turn left'."""
    time: float
    """In seconds."""


LinkKind: TypeAlias = Literal["drop", "jump"]


class LinkLeg(Record):
    cost: float
    duration: float | None
    """The link's own, if it has one."""
    id: str
    kind: LinkKind | None
    point: int


class ExcludedArea(Record):
    area: int
    name: str
    """Empty if the map gives it none."""


class Gap(Record):
    distance: float
    from_: Vector
    to: Vector


class Reason(Record):
    """Which of the optional keys it has depends on `code`."""

    agents: list[str] | None
    areas: list[ExcludedArea] | None
    """The excluded areas that are in the way."""
    aside: float | None
    budget: int | None
    code: str
    distance: float | None
    from_island: int | None
    gap: Gap | None
    headroom: float | None
    """The metres over the floor there."""
    link: str | None
    """The full link that a walker waits for."""
    message: str
    nearest: Vector | None
    node: str | None
    """The node at which vehicles are in each other's way, or the nearest."""
    obstacles: list[str] | None
    point: Vector | None
    """Where an agent's shape stops it, or agents are in each other's way."""
    proven: bool | None
    """False if the search for a plan gave up before it had tried everything."""
    radius: float | None
    restricted_edge: list[str] | None
    """The ids at the ends of an edge whose load restriction is in the way."""
    rise: float | None
    slope: float | None
    """The slope there, in degrees."""
    step: float | None
    """The height of the step there."""
    stop: int | None
    to_island: int | None


StepNodes: TypeAlias = list[int] | list[str]


class Steps(Record):
    events: str
    """A letter a step: `o` for opened, `c` for closed."""
    nodes: StepNodes


class FoundRoute(Record):
    cost: float
    """What was minimised: length in plan view times area cost, plus the costs of links."""
    directions: list[Direction] | None
    exact: bool
    """Whether it is certain that no route costs less."""
    goal_moved: float
    """How far the last point is from the goal."""
    length: float
    """The 3D length of `points`."""
    links: list[LinkLeg]
    nodes: list[str] | None
    """On a graph, the ids of the nodes passed."""
    order: list[int]
    """If the best order was asked for: for each of `stops`, its index in `via`."""
    other_goal: int | None
    """Which of `other_goals` it leads to, if not to the goal."""
    pivots: list[int]
    """The index of each point where a smooth route had no room to curve."""
    points: Points
    polygons: list[int]
    reason: Reason | None
    """Why it is only partial."""
    start_moved: float
    """How far the start moved to get onto the map."""
    status: Status
    steps: Steps | None
    stops: list[int]
    """For each stop reached, its index in `points`."""
    time: float | None
    """If directions were asked for: the seconds that it takes to walk, and the steps in which
    to tell it.
    """


class Timetable(Record):
    """A vehicle is at each point at its time, moves straight and steadily between them, and
    stays at the last.
    """

    id: str
    nodes: list[str | None] | None
    """Graphs: the node at each point, if there is one."""
    points: Points
    times: Vector


class FleetPlan(Record):
    """Timetables by which no two vehicles ever meet."""

    cost: float
    """The sum of the times of last arrival."""
    lower_bound: float
    """That sum, if each vehicle were alone."""
    plans: list[Timetable]
    status: Literal["complete"]


class BareAnswer(Record):
    """An answer that has nothing to show."""

    reason: Reason | None
    status: Status
    steps: Steps | None


class PointAnswer(Record):
    point: Vector | None
    status: Literal["ok"]


class HeightAnswer(Record):
    height: float
    status: Literal["ok"]


class RayAnswer(Record):
    hit: bool
    normal: Vector | None
    point: Vector
    share: float
    status: Literal["ok"]


class Wall(Record):
    distance: float
    normal: Vector
    point: Vector


class WallAnswer(Record):
    status: Literal["ok"]
    wall: Wall | None


class ReachableAnswer(Record):
    reachable: bool
    status: Literal["ok"]


class MatrixAnswer(Record):
    costs: Costs
    exact: bool
    status: Literal["ok"]


class Obstruction(Record):
    index: int
    obstacles: list[str]
    point: Vector | None


class CheckAnswer(Record):
    obstruction: Obstruction | None
    open: bool
    status: Literal["ok"]


class Extreme(Record):
    """The worst of something along a route, and where it is."""

    point: Vector
    value: float


class JudgementAnswer(Record):
    clearance: Extreme | None
    length: float
    obstruction: Obstruction | None
    over_manhattan: float | None
    over_straight: float | None
    sharpest_turn: Extreme | None
    status: Literal["ok"]
    valid: bool


class Waypoint(Record):
    """A node on a real vehicle's route."""

    bends: Points | None
    """The points that the lane to it passes, if that is curved."""
    goal: bool | None
    """True at the goal of the vehicle's task, or an end of its order."""
    node: str
    position: Vector
    sequence: int
    """It rises by one with each node that the vehicle comes to."""
    speed: float | None
    """The speed limit of that lane, in metres a second."""


class MotionEvent(Record):
    event: str
    link: str | None
    order: str | None
    stop: int | None


class AgentReport(Record):
    base: list[Waypoint] | None
    """What a real vehicle may drive, from the node that it last came to. It is never taken
    back.
    """
    events: list[MotionEvent]
    heading: Vector
    horizon: list[Waypoint] | None
    """The rest of its route, which may change."""
    id: str
    order: str | None
    """The order that a vehicle is fetching or carrying."""
    position: Vector
    reason: Reason | None
    route: Points | None
    state: str
    velocity: Vector


class CrowdAnswer(Record):
    agents: list[AgentReport]
    status: Literal["ok"]
    t: float


class SettingsAnswer(Record):
    """The crowd as `new_crowd` and `put_agent` take it."""

    crowd: keys.CrowdOptions
    settings: list[keys.AgentSettings]
    status: Literal["ok"]


class AreaAnswer(Record):
    area: int
    cost: float | None
    """Of a metre, for the filter that asked. `null` if that excludes it."""
    name: str
    speed: float
    status: Literal["ok"]


class FieldAnswer(Record):
    """For each of `points`: the cost to the cheapest goal, and the index of that."""

    distances: list[float | None]
    nearest: list[int | None]
    points: list[keys.Place]
    spacing: float | None
    status: Literal["ok"]


class LaneReport(Record):
    nodes: list[str]
    passes: int
    waited: float
    """The seconds that vehicles have waited on it, or to enter it."""


class OrderReport(Record):
    delivered: float | None
    eta: float | None
    """When it should be delivered: by its vehicle's route, or else by its place in the queue."""
    id: str
    picked_up: float | None
    placed: float
    state: str
    vehicle: str | None
    wait: float
    """From then until it was picked up, or until now."""


class VehicleReport(Record):
    deliveries: int
    distance: float
    driving: float
    dwelling: float
    held: float
    id: str
    idle: float
    utilization: float
    """The share of its time in which it had an order."""
    waiting: float


class FleetReport(Record):
    """How a fleet has fared. Times are in seconds."""

    lanes: list[LaneReport]
    """Those that have been used, with the most waiting first."""
    orders: list[OrderReport]
    throughput: float
    """Orders delivered for each hour."""
    vehicles: list[VehicleReport]


class FleetAnswer(Record):
    fleet: FleetReport
    status: Literal["ok"]


class DigestAnswer(Record):
    digest: str
    status: Literal["ok"]


class AreaDefault(Record):
    area: int
    cost: float
    excluded: bool
    name: str
    speed: float | None
    """Only if it is not 1."""


class ListedPiece(Record):
    """A piece as it is listed."""

    id: str
    triangles: int


class WorldAnswer(Record):
    areas: list[AreaDefault]
    """Only if any has a name, a cost or a speed."""
    digest: str
    links: list[keys.Link]
    obstacles: list[keys.Obstacle]
    pieces: list[ListedPiece] | None
    """Only if the map takes pieces."""
    status: Literal["ok"]


Answer: TypeAlias = (
    FoundRoute
    | FleetPlan
    | BareAnswer
    | PointAnswer
    | HeightAnswer
    | RayAnswer
    | WallAnswer
    | ReachableAnswer
    | MatrixAnswer
    | CheckAnswer
    | JudgementAnswer
    | CrowdAnswer
    | SettingsAnswer
    | AreaAnswer
    | FieldAnswer
    | FleetAnswer
    | DigestAnswer
    | WorldAnswer
)


class AgentSize(Record):
    height: float
    radius: float


class AreaReport(Record):
    """A count, under the name of what it counts."""

    area: int
    cells: int | None
    ground: float
    polygons: int | None


class BakeSettings(Record):
    cell: float
    climb: float
    drop: float | None
    height: float
    jump: float | None
    radius: float
    slope: float


class Bounds(Record):
    max: Vector
    min: Vector


class IndexReport(Record):
    bytes: int
    kind: str


class Island(Record):
    """A count, under the name of what it counts."""

    bounds: Bounds
    cells: int | None
    ground: float
    point: Vector
    polygons: int | None


class NearMiss(Record):
    gap: float
    islands: list[int]
    length: float
    point: Vector
    step: float


class Repairs(Record):
    crowded_edges: int
    dropped_islands: int
    flipped_triangles: int
    point_contacts: int
    repeated_triangles: int
    repeated_vertices: int
    source_faces: int
    source_vertices: int
    t_junctions: int
    welded_vertices: int
    zero_area_triangles: int


class Seam(Record):
    from_: Vector
    island: int
    step: float
    to: Vector


class NavMeshReport(Record):
    agent: AgentSize
    area_defaults: list[AreaDefault]
    areas: list[AreaReport]
    bake: BakeSettings | None
    bounds: Bounds | None
    ground: float
    index: IndexReport | None
    islands: list[Island]
    kind: Literal["navmesh"]
    links: list[keys.Link]
    near_misses: list[NearMiss]
    obstacles: list[keys.Obstacle]
    pieces: list[ListedPiece] | None
    """Only if the map takes pieces."""
    polygons: int
    repairs: Repairs
    seams: list[Seam]
    up: str


class GridReport(Record):
    agent: AgentSize
    area_defaults: list[AreaDefault]
    areas: list[AreaReport]
    bake: BakeSettings | None
    bounds: Bounds | None
    cell_size: float
    columns: int
    free_cells: int
    ground: float
    index: IndexReport | None
    islands: list[Island]
    kind: Literal["grid"]
    links: list[keys.Link]
    obstacles: list[keys.Obstacle]
    origin: Vector
    pieces: list[ListedPiece] | None
    """Only if the map takes pieces."""
    rows: int
    up: str
    yaw: float


class GraphIsland(Record):
    bounds: Bounds | None
    node: str | None
    """The id of its first node."""
    nodes: int


class GraphReport(Record):
    """How many edges of each sort a graph has. An edge has one direction, so a two-way lane is
    two.
    """

    agent: AgentSize
    area_defaults: list[AreaDefault]
    bake: BakeSettings | None
    bounds: Bounds | None
    cannot_be_left: list[str]
    cannot_be_reached: list[str]
    edges: int
    """All of them."""
    index: IndexReport | None
    islands: list[GraphIsland]
    kind: Literal["graph"]
    links: list[keys.Link]
    locations: list[str] | None
    """The ids of the stations, which can be named wherever a node can."""
    loops: int
    """Those that end where they start."""
    no_edge_in: list[str]
    no_edge_out: list[str]
    nodes: int
    obstacles: list[keys.Obstacle]
    one_way_edges: int
    """Those between two nodes with no edge that runs back."""
    parallel_edges: int
    """Those that repeat the start and the end of another."""
    pieces: list[ListedPiece] | None
    """Only if the map takes pieces."""
    up: str
    zero_cost_edges: int
    """Those that cost nothing."""


Report: TypeAlias = NavMeshReport | GridReport | GraphReport
