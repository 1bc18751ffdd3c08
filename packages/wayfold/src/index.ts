// The `wayfold` entry: worlds, routes, edits and agents.

export { fromRoads, fromRows, fromTriangles, init, load } from './create.js';
export type { GridOptions, MeshOptions, Road, RoadOptions } from './create.js';
export type { Crowd } from './crowd.js';
export { WayfoldError } from './error.js';
export type { ErrorCode } from './error.js';
export type { Fleet } from './fleet.js';
export type { Followable, Follower } from './follower.js';
export { edgePoints } from './geometry.js';
export type { Geometry, GraphGeometry, GridGeometry, NavMeshGeometry } from './geometry.js';
export type { Bytes, Triangles } from './input.js';
export { memoryBytes } from './modules/module.js';
export type { SlicedSearch } from './search.js';
export type * from './types.js';
export type { LiteWorld } from './worlds/lite.js';
export type { LiveWorld } from './worlds/live.js';
export type { World } from './worlds/world.js';
