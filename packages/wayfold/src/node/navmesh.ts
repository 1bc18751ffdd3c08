// The `wayfold/navmesh` entry in Node.

import { embed } from './host.js';

embed('navmesh', () => import('../../wasm/navmesh.base64.js'));

export * from '../navmesh.js';
