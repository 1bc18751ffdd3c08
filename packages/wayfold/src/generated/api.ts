// Written by `cargo xtask generate-types`. Do not edit.

export type Point = [number, number, number];

export type Action = "walk" | "turn" | "stairs" | "ramp" | "link" | "stop" | "arrive";

export type AgentState = "idle" | "moving" | "waiting" | "on_link" | "arrived" | "blocked";

export type Algorithm = "auto" | "polyanya" | "funnel" | "jps" | "astar" | "dijkstra" | "bfs" | "dfs";

export type EventName = "stop" | "link_entered" | "link_left" | "arrived" | "quarry_lost" | "picked_up" | "delivered";

export type Measure = "plan" | "surface";

export type Order = "given" | "best" | "best_open";

export type OrderState = "waiting" | "unreachable" | "assigned" | "carried" | "delivered" | "lost";

export type ReasonCode = "start_off_map" | "goal_off_map" | "disconnected" | "blocked" | "too_narrow" | "too_low" | "too_steep" | "budget" | "deadlock" | "crowded";

export type Up = "y" | "z";

export type AgentMove = { id: string, position: Point, };

/**
 * What is left out stays as it is.
 */
export type AgentOrders = { id: string, goal?: Place, task?: Task, speed?: number, turn_rate?: number, look_ahead?: number, };

export type AgentReport = { id: string, position: Point, state: AgentState, heading: Point, velocity: Point, reason?: Reason, events?: Array<MotionEvent>, route?: Array<Point>,
/**
 * The order that a vehicle is fetching or carrying.
 */
order?: string,
/**
 * What a real vehicle may drive, from the node that it last came to. It is never taken back.
 */
base?: Array<Waypoint>,
/**
 * The rest of its route, which may change.
 */
horizon?: Array<Waypoint>, };

/**
 * `goal` is short for a `task` with only that.
 */
export type AgentSettings = { id: string, position: Place,
/**
 * The direction to face at once. A new agent faces +X without it.
 */
heading?: Point, goal?: Place, task?: Task,
/**
 * What it keeps from other agents and from walls. With none it keeps 0.3 from others, and goes
 * wherever a navmesh's own agent can.
 */
radius?: number,
/**
 * Metres a second. The default is 1.5.
 */
speed?: number,
/**
 * The most radians a second that it turns. The default is a full turn.
 */
turn_rate?: number,
/**
 * It faces the point this many metres further on. The default is 0.5.
 */
look_ahead?: number, smooth?: Smoothing, filter?: Filter,
/**
 * Walkers: where two meet, the one with less gives way. The default is 0.
 */
priority?: number,
/**
 * Walkers: whether it steps aside for one that cannot get by. The default is true.
 */
pushable?: boolean,
/**
 * Walkers: whether the game moves it, by `move_agent`.
 */
player?: boolean, };

export type AgentSize = { radius: number, height: number, };

export type Answer = FoundRoute | FleetPlan | Finding | BareAnswer;

export type Area = { area: number, name?: string,
/**
 * Of a metre, unless a query gives another. The default is 1.
 */
cost?: number,
/**
 * Whether routes keep off it, unless a query gives it a cost.
 */
excluded?: boolean,
/**
 * What a walker's speed is multiplied by there. The default is 1.
 */
speed?: number, };

export type AreaCosts = Record<number, number>;

export type AreaDefault = { area: number, name: string, cost: number, excluded: boolean,
/**
 * Only if it is not 1.
 */
speed?: number, };

export type AreaReport = { area: number, ground: number, } & ({ "polygons": number } | { "cells": number });

export type BakeSettings = { radius: number, height: number, climb: number, slope: number, cell: number, drop?: number, jump?: number, };

/**
 * An answer that has nothing to show.
 */
export type BareAnswer = { status: Status, reason?: Reason, steps?: Steps, };

export type Bounds = { min: Point, max: Point, };

export type BoxShape = { center: Point, size: Point,
/**
 * Radians about the up axis, as three.js's `rotation.y`.
 */
yaw?: number, };

/**
 * Room in a link's flight for agents up to a radius and a height.
 */
export type Clearance = { radius: number, height: number,
/**
 * The whole agent must keep between these distances from the link's centre line.
 */
between: [number, number], };

/**
 * All that is worth knowing about a map, ready to serialise.
 */
export type CommonReport = { kind: string, up: Up, bounds: Bounds | null, agent: AgentSize, bake: BakeSettings | null, index: IndexReport | null, area_defaults: Array<AreaDefault>, obstacles: Array<Obstacle>, links: Array<Link>,
/**
 * Only if the map takes pieces.
 */
pieces?: Array<ListedPiece>, };

/**
 * It has exactly one of these, but that `routes`, `changed` and `agents` go with another. The last five are for graphs.
 */
export type CrowdCommand = { new_crowd?: CrowdOptions, put_agent?: AgentSettings, direct_agent?: AgentOrders, remove_agent?: string,
/**
 * Puts a player, or an agent on a manual link, where the game has it.
 */
move_agent?: AgentMove,
/**
 * The id of an agent whose manual link the game has played.
 */
finish_link?: string,
/**
 * Gives the agents as `put_agent` takes them, with their tasks.
 */
list_agents?: boolean, step?: number,
/**
 * With `step`: give the rest of each route too.
 */
routes?: boolean,
/**
 * With `step`: give only the agents that it changed.
 */
changed?: boolean,
/**
 * With `step` or `list_agents`: give only those with these ids.
 */
agents?: Array<string>, put_order?: TransportOrder, remove_order?: string, hold_agent?: Hold, report_agent?: Whereabouts, fleet_report?: boolean, };

export type CrowdOptions = {
/**
 * About the most search steps in one step of the crowd. The default is 20,000.
 */
work_budget?: number,
/**
 * The least seconds between two routes for one task. The default is 0.5.
 */
replan_interval?: number,
/**
 * Graphs: the least metres between vehicles that queue in a lane. The default is 0.25.
 */
gap?: number,
/**
 * Graphs: the vehicles are real ones, and this many metres are released ahead of each.
 */
release?: number,
/**
 * Wandering agents draw their goals from this and their ids.
 */
seed?: number,
/**
 * Whether walkers take another way when that is quicker than a queue. The default is true.
 */
avoid_jams?: boolean, };

export type CylinderShape = { center: Point, radius: number, height: number, };

/**
 * Which of the optional keys it has depends on `action`.
 */
export type Direction = { action: Action,
/**
 * The same in English, such as "turn left".
 */
text: string,
/**
 * The index in `points` at which it begins.
 */
point: number,
/**
 * In metres.
 */
length: number,
/**
 * In seconds.
 */
time: number,
/**
 * The radians of a turn: to the left, or to the right if it is negative.
 */
angle?: number,
/**
 * The metres that stairs, a ramp or a link go up; negative for down.
 */
rise?: number,
/**
 * How many floors that is.
 */
storeys?: number,
/**
 * The link's id.
 */
link?: string,
/**
 * The stop's index in `via`.
 */
stop?: number, };

/**
 * It has exactly one of these.
 */
export type Edit = { put_obstacle?: Obstacle, remove_obstacle?: string, enable_obstacle?: string, disable_obstacle?: string, put_link?: Link, remove_link?: string, put_piece?: Piece, remove_piece?: string, put_area?: Area, reset?: boolean, };

export type ExcludedArea = { area: number,
/**
 * Empty if the map gives it none.
 */
name: string, };

/**
 * The worst of something along a route, and where it is.
 */
export type Extreme = { value: number, point: Point, };

/**
 * Where an agent may go, and what it costs.
 */
export type Filter = {
/**
 * The agent's whole radius. The default is the map's.
 */
radius?: number,
/**
 * Baked maps: the headroom that the agent needs.
 */
height?: number,
/**
 * Baked maps: the highest step that the agent takes.
 */
climb?: number,
/**
 * Baked maps: the steepest slope that the agent walks, in degrees.
 */
slope?: number,
/**
 * How far ends and stops may move to get onto the map.
 */
snap?: SnapLimits,
/**
 * The cost of a metre in each area.
 */
area_costs?: AreaCosts, excluded_areas?: Array<number>,
/**
 * Which length to minimise: "plan", as seen from above, which is the default; or "surface", over the ground.
 */
measure?: Measure,
/**
 * What each metre climbed adds to the cost.
 */
ascent_cost?: number,
/**
 * The ids of obstacles to pass through.
 */
ignore?: Array<string>,
/**
 * Whether the vehicle carries a load, for a graph whose edges have load restrictions.
 */
loaded?: boolean,
/**
 * Grids: allow diagonal steps. On by default.
 */
diagonal?: boolean,
/**
 * Grids: leave the cell centres and take the true shortest route.
 */
any_angle?: boolean,
/**
 * The most search steps to spend.
 */
budget?: number, };

/**
 * Each has the status `ok`.
 */
export type Finding = { status: Status, point: Point | null, } | { status: Status, height: number, } | { status: Status, hit: boolean, point: Point, share: number, normal: Point | null, } | { status: Status, wall: Wall | null, } | { status: Status, reachable: boolean, } | { status: Status, costs: Array<Array<number | null>>, exact: boolean, } | { status: Status, open: boolean, obstruction: Obstruction | null, } | { status: Status, valid: boolean, obstruction: Obstruction | null, length: number, over_straight: number | null, over_manhattan: number | null, clearance: Extreme | null, sharpest_turn: Extreme | null, } | { status: Status, t: number, agents: Array<AgentReport>, } | { status: Status, crowd: CrowdOptions, settings: Array<AgentSettings>, } | { status: Status, area: number, name: string,
/**
 * Of a metre, for the filter that asked. `null` if that excludes it.
 */
cost: number | null, speed: number, } | { status: Status, points: Array<Place>, distances: Array<number | null>, nearest: Array<number | null>, spacing: number | null, } | { status: Status, fleet: FleetReport, } | { status: Status, digest: string, } | { status: Status, digest: string, obstacles: Array<Obstacle>, links: Array<Link>,
/**
 * Only if any has a name, a cost or a speed.
 */
areas?: Array<AreaDefault>,
/**
 * Only if the map takes pieces.
 */
pieces?: Array<ListedPiece>, };

/**
 * Timetables by which no two vehicles ever meet.
 */
export type FleetPlan = { status: "complete",
/**
 * The sum of the times of last arrival.
 */
cost: number,
/**
 * That sum, if each vehicle were alone.
 */
lower_bound: number, plans: Array<Timetable>, };

export type FleetQuery = { vehicles: Array<Trip>,
/**
 * How much work to spend on a better plan than the first, from 0 to 1,000. The default is 1.
 */
effort?: number, };

/**
 * How a fleet has fared. Times are in seconds.
 */
export type FleetReport = {
/**
 * Orders delivered for each hour.
 */
throughput: number, orders: Array<OrderReport>, vehicles: Array<VehicleReport>,
/**
 * Those that have been used, with the most waiting first.
 */
lanes: Array<LaneReport>, };

export type FoundRoute = { status: 'complete' | 'partial', points: Array<Point>,
/**
 * On a graph, the ids of the nodes passed.
 */
nodes?: Array<string>,
/**
 * The 3D length of `points`.
 */
length: number,
/**
 * What was minimised: length in plan view times area cost, plus the costs of links.
 */
cost: number,
/**
 * Whether it is certain that no route costs less.
 */
exact: boolean,
/**
 * For each stop reached, its index in `points`.
 */
stops?: Array<number>,
/**
 * If the best order was asked for: for each of `stops`, its index in `via`.
 */
order?: Array<number>,
/**
 * Which of `other_goals` it leads to, if not to the goal.
 */
other_goal?: number, links?: Array<LinkLeg>,
/**
 * The index of each point where a smooth route had no room to curve.
 */
pivots?: Array<number>, polygons?: Array<number>,
/**
 * How far the start moved to get onto the map.
 */
start_moved: number,
/**
 * How far the last point is from the goal.
 */
goal_moved: number,
/**
 * If directions were asked for: the seconds that it takes to walk, and the steps in which to tell it.
 */
time?: number, directions?: Array<Direction>,
/**
 * Why it is only partial.
 */
reason?: Reason, steps?: Steps, };

export type Gap = { from: Point, to: Point, distance: number, };

export type Goal = Place | Zone;

export type GraphIsland = { nodes: number,
/**
 * The id of its first node.
 */
node: string | null, bounds: Bounds | null, };

export type GraphReport = { nodes: number, islands: Array<GraphIsland>, cannot_be_reached: Array<string>, cannot_be_left: Array<string>, no_edge_in: Array<string>, no_edge_out: Array<string>,
/**
 * The ids of the stations, which can be named wherever a node can.
 */
locations?: Array<string>,
/**
 * All of them.
 */
edges: number,
/**
 * Those between two nodes with no edge that runs back.
 */
one_way_edges: number,
/**
 * Those that end where they start.
 */
loops: number,
/**
 * Those that repeat the start and the end of another.
 */
parallel_edges: number,
/**
 * Those that cost nothing.
 */
zero_cost_edges: number, };

export type GridReport = { columns: number, rows: number, cell_size: number, origin: Point, yaw: number, free_cells: number, ground: number, islands: Array<Island>, areas: Array<AreaReport>, };

export type Hold = { id: string,
/**
 * Without it, the vehicle has broken down. 0 lets it go on.
 */
seconds?: number, };

export type IndexReport = { kind: string, bytes: number, };

export type Island = { ground: number, bounds: Bounds, point: Point, } & ({ "polygons": number } | { "cells": number });

export type LaneReport = { nodes: Array<string>, passes: number,
/**
 * The seconds that vehicles have waited on it, or to enter it.
 */
waited: number, };

export type Link = { id: string, from: Place, to: Place,
/**
 * The default is its length times the cost of its area.
 */
cost?: number,
/**
 * Whether it can be taken from `to` as well. Off by default.
 */
bidirectional?: boolean, area?: number,
/**
 * The length of both ends, in metres. A route crosses wherever is best. The default is 0.
 */
width?: number, kind?: LinkKind,
/**
 * The room in its flight. With any, a larger agent than the map's own needs one that fits it.
 */
clearances?: Array<Clearance>,
/**
 * The seconds that an agent takes; 0 for a teleporter. By default, as long as walking its cost.
 */
duration?: number,
/**
 * The most agents on it at once.
 */
capacity?: number,
/**
 * Whether the game plays it. An agent then stays on it until `finish_link`.
 */
manual?: boolean, };

/**
 * How a link is taken: down from a ledge, or across a gap.
 */
export type LinkKind = "drop" | "jump";

export type LinkLeg = { id: string, point: number, cost: number, kind?: LinkKind,
/**
 * The link's own, if it has one.
 */
duration?: number, };

/**
 * A piece as it is listed.
 */
export type ListedPiece = { id: string, triangles: number, };

export type MotionEvent = { event: EventName, stop?: number, link?: string, order?: string, };

export type NavMeshReport = { polygons: number, repairs: Repairs, seams: Array<Seam>, near_misses: Array<NearMiss>, ground: number, islands: Array<Island>, areas: Array<AreaReport>, };

export type NearMiss = { point: Point, length: number, gap: number, step: number, islands: [number, number], };

/**
 * It has exactly one shape.
 */
export type Obstacle = { id: string, box?: BoxShape, cylinder?: CylinderShape, polygon?: PolygonShape,
/**
 * Graphs: the ids of the two nodes of a lane to close.
 */
edge?: [string, string],
/**
 * Graphs: the id of a node to close.
 */
node?: string,
/**
 * Close `edge` only from its first node to its second.
 */
one_way?: boolean,
/**
 * Mark the floor as this area, in place of blocking it.
 */
area?: number,
/**
 * While this is false it has no effect. The default is true.
 */
enabled?: boolean,
/**
 * Give `edge` this cost, in place of closing it.
 */
cost?: number,
/**
 * Give `edge` this speed limit for fleets, in metres a second, in place of closing it.
 */
speed?: number, };

export type Obstruction = { index: number, point: Point | null, obstacles: Array<string>, };

export type OrderReport = { id: string, state: OrderState, vehicle?: string, placed: number,
/**
 * From then until it was picked up, or until now.
 */
wait: number, picked_up?: number, delivered?: number,
/**
 * When it should be delivered: by its vehicle's route, or else by its place in the queue.
 */
eta?: number, };

export type Piece = { id: string,
/**
 * Three coordinates for each vertex, in metres and the map's own axes.
 */
positions: Array<number>,
/**
 * Three vertices for each triangle, numbered from 0, and anticlockwise as seen from outside. Without
 * it, each three vertices are a triangle.
 */
indices?: Array<number>,
/**
 * The area of all its floor. The default is 0.
 */
area?: number,
/**
 * In place of `area`: one for each triangle.
 */
areas?: Array<number>,
/**
 * Whether it is never floor, and cannot be stepped over. Off by default.
 */
obstacle?: boolean,
/**
 * In place of `obstacle`: for each triangle, 1 if it is such, and 0 if not.
 */
obstacle_only?: Array<number>, };

export type Place = Point | string;

export type PolygonShape = { points: Array<[number, number]>, bottom: number, top: number, };

/**
 * Which of the optional keys it has depends on `code`.
 */
export type Reason = { code: ReasonCode, message: string, stop?: number, nearest?: Point, distance?: number, aside?: number, rise?: number, from_island?: number, to_island?: number, gap?: Gap,
/**
 * The excluded areas that are in the way.
 */
areas?: Array<ExcludedArea>,
/**
 * The ids at the ends of an edge whose load restriction is in the way.
 */
restricted_edge?: Array<string>, obstacles?: Array<string>, agents?: Array<string>,
/**
 * The full link that a walker waits for.
 */
link?: string,
/**
 * The node at which vehicles are in each other's way, or the nearest.
 */
node?: string,
/**
 * False if the search for a plan gave up before it had tried everything.
 */
proven?: boolean, radius?: number,
/**
 * Where an agent's shape stops it, or agents are in each other's way.
 */
point?: Point,
/**
 * The metres over the floor there.
 */
headroom?: number,
/**
 * The height of the step there.
 */
step?: number,
/**
 * The slope there, in degrees.
 */
slope?: number, budget?: number, };

export type Repairs = { source_vertices: number, source_faces: number, repeated_vertices: number, welded_vertices: number, flipped_triangles: number, repeated_triangles: number, zero_area_triangles: number, t_junctions: number, crowded_edges: number, point_contacts: number, dropped_islands: number, };

/**
 * What a route is asked for with, beside the keys of a filter.
 */
export type RouteRequest = { from: Place, to: Place,
/**
 * Stops to pass on the way.
 */
via?: Array<Place>,
/**
 * In what order to pass them.
 */
order?: Order,
/**
 * Goals that would do as well. The route goes to the one that costs least to reach.
 */
other_goals?: Array<Place>, algorithm?: Algorithm,
/**
 * When the goal cannot be reached, go to the reachable point nearest to it.
 */
partial?: boolean,
/**
 * Give a curve in place of corners.
 */
smooth?: Smoothing,
/**
 * Give the walking `time` too, and `directions` for a person.
 */
directions?: boolean,
/**
 * For those: metres a second. The default is 1.5.
 */
speed?: number,
/**
 * For those: whether the map's axes are left-handed, as Unity's are. By default the map says.
 */
left_handed?: boolean,
/**
 * Navmeshes: list the polygons crossed.
 */
polygons?: boolean,
/**
 * When the ends are on different islands, also find where those come closest.
 */
explain?: boolean,
/**
 * List what the search opened and closed.
 */
steps?: boolean, };

export type Seam = { from: Point, to: Point, step: number, island: number, };

export type Smoothing = boolean | { turn_radius?: number, tension?: number, lane_offset?: number };

export type SnapLimits = { aside?: number, below?: number, above?: number, };

export type Sphere = { center: Point, radius: number, };

/**
 * How a request turned out.
 */
export type Status = "complete" | "partial" | "unreachable" | "invalid" | "ok";

export type StepNodes = Array<number> | Array<string>;

export type Steps = {
/**
 * A letter a step: `o` for opened, `c` for closed.
 */
events: string, nodes: StepNodes, };

/**
 * It has one of the first eight; or none, to stand idle.
 */
export type Task = { goal?: Place,
/**
 * It goes to whichever costs least to reach.
 */
goals?: Array<Goal>,
/**
 * Points to go along.
 */
route?: Array<Place>, patrol?: Array<Place>, wander?: Sphere,
/**
 * An agent's id, or a point.
 */
chase?: Place,
/**
 * An agent's id.
 */
follow?: string,
/**
 * An agent's id, or a point.
 */
flee?: Place,
/**
 * Stops on the way to `goal`.
 */
via?: Array<Place>,
/**
 * Whether it leaves the floor at its goal, and is then in nobody's way.
 */
leave?: boolean,
/**
 * The seconds to wait at each stop of `via`, `patrol` or `wander`.
 */
pause?: number,
/**
 * The index of the stop to go on from, in `via`, `route` or `patrol`.
 */
next?: number,
/**
 * How near to keep in a `chase`, how far behind to `follow`, or how far to `flee`.
 */
distance?: number,
/**
 * How far to the leader's left to `follow`.
 */
aside?: number, };

/**
 * A vehicle is at each point at its time, moves straight and steadily between them, and stays at the last.
 */
export type Timetable = { id: string, points: Array<Point>, times: Array<number>,
/**
 * Graphs: the node at each point, if there is one.
 */
nodes?: Array<string | null>, };

export type TransportOrder = { id: string, pickup: Place, dropoff: Place,
/**
 * The seconds that the vehicle stays at each end. The default is 0.
 */
dwell?: number, };

/**
 * Only on a graph can a vehicle have a size, a pace or a load of its own.
 */
export type Trip = { id: string, from: Place, to: Place,
/**
 * The default is 0.3.
 */
radius?: number,
/**
 * Metres a second. The default is 1.5.
 */
speed?: number,
/**
 * Radians a second, for turns on the spot at corners. By default those take no time.
 */
turn_rate?: number, loaded?: boolean, };

export type VehicleReport = { id: string, driving: number, waiting: number, dwelling: number, held: number, idle: number,
/**
 * The share of its time in which it had an order.
 */
utilization: number, distance: number, deliveries: number, };

export type Wall = { distance: number, point: Point, normal: Point, };

/**
 * A node on a real vehicle's route.
 */
export type Waypoint = {
/**
 * It rises by one with each node that the vehicle comes to.
 */
sequence: number, node: string, position: Point,
/**
 * The points that the lane to it passes, if that is curved.
 */
bends?: Array<Point>,
/**
 * The speed limit of that lane, in metres a second.
 */
speed?: number,
/**
 * True at the goal of the vehicle's task, or an end of its order.
 */
goal?: boolean, };

/**
 * Where a real vehicle has got to. It has `sequence` or `position`.
 */
export type Whereabouts = { id: string,
/**
 * That of the last waypoint that it has come to.
 */
sequence?: number,
/**
 * A node or a point of its base.
 */
position?: Place, };

/**
 * The floor that one of these stands on.
 */
export type Zone = { box?: BoxShape, cylinder?: CylinderShape, polygon?: PolygonShape, };
