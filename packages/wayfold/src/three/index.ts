// The `wayfold/three` entry: maps from scenes, objects as obstacles, pieces and agents, and helpers.

export type { Agent, AgentOptions } from './agent.js';
export { routeCurve } from './curve.js';
export type { RouteLike } from './curve.js';
export type { Visibility } from './draws.js';
export { MapHelper, RouteHelper, SearchHelper, ShapeHelper } from './helpers.js';
export type { MapHelperOptions, RouteHelperOptions } from './helpers.js';
export { Navigation } from './navigation.js';
export type { PathOptions, VectorRoute } from './navigation.js';
export type { ObstacleOptions, TrackedObstacle } from './obstacle.js';
export { linkOutline, obstacleOutline } from './outlines.js';
export type { PointOf } from './outlines.js';
export type { PieceOptions } from './pieces.js';
export { trianglesOf } from './triangles.js';
export type { MeshSelection } from './triangles.js';
export type { PlaceLike } from './vectors.js';
