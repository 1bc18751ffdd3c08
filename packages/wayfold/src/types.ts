// The package's public types, put together from those that the Rust code generates.

import type * as api from './generated/api.js';

export type {
  Action,
  AgentOrders,
  AgentReport,
  AgentSettings,
  AgentState,
  Algorithm,
  Answer,
  Area,
  Bounds,
  CrowdOptions,
  Direction,
  Filter,
  FleetPlan,
  FleetQuery,
  FleetReport,
  FoundRoute,
  Goal,
  Hold,
  LaneReport,
  Link,
  LinkKind,
  Measure,
  MotionEvent,
  NearMiss,
  Obstacle,
  Obstruction,
  Order,
  OrderReport,
  OrderState,
  Place,
  Point,
  Reason,
  ReasonCode,
  Seam,
  Smoothing,
  Sphere,
  Steps,
  Task,
  Timetable,
  TransportOrder,
  Trip,
  Up,
  VehicleReport,
  Wall,
  Waypoint,
  Whereabouts,
  Zone,
} from './generated/api.js';

export type MapKind = 'navmesh' | 'grid' | 'graph';

/** Part of a scene. Its lists may be typed arrays. */
export type Piece = {
  [Key in keyof api.Piece]: NonNullable<api.Piece[Key]> extends number[]
    ? ArrayLike<number>
    : api.Piece[Key];
};

export type Edit = Omit<api.Edit, 'put_piece'> & { put_piece?: Piece };

export type PieceEdit = { put_piece: Piece } | { remove_piece: string };

export type Query = api.RouteRequest & api.Filter & { digest?: string };

/** There is no route; or another question starts off the map, or ran out of budget. */
export interface Unreachable {
  status: 'unreachable';
  reason: api.Reason;
  steps?: api.Steps;
}

export type Route = api.FoundRoute | Unreachable;

type Finding<Key extends string> = Extract<api.Finding, Record<Key, unknown>> & { status: 'ok' };

export type PointAnswer = Exclude<Finding<'point'>, { hit: boolean }>;
export type HeightAnswer = Finding<'height'>;
export type AreaAnswer = Finding<'area'>;
export type DistanceField = Finding<'distances'>;
export type RayAnswer = Finding<'hit'>;
export type WallAnswer = Finding<'wall'>;
export type ReachableAnswer = Finding<'reachable'>;
export type CostMatrix = Finding<'costs'>;
export type PathCheck = Finding<'open'>;
export type PathReport = Finding<'valid'>;
export type WorldContents = Finding<'obstacles'>;

/** What `wayfold inspect --json` prints. */
export type Report = Omit<api.CommonReport, 'kind'> &
  (
    | ({ kind: 'navmesh' } & api.NavMeshReport)
    | ({ kind: 'grid' } & api.GridReport)
    | ({ kind: 'graph' } & api.GraphReport)
  );

/** Metres a second, radians a second, and how many metres ahead to face. */
export type Pace = Pick<api.AgentOrders, 'speed' | 'turn_rate' | 'look_ahead'>;

/** Something that happened to the agent with the id `agent`. */
export type CrowdEvent = api.MotionEvent & { agent: string };
