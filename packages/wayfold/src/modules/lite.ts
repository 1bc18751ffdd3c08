// The module that routes and probes on a navmesh as it was built.

import instantiate, { Engine } from '../../wasm/lite.js';
import { Module } from './module.js';

const locate = () => new URL('../../wasm/lite.wasm', import.meta.url);

export const lite = new Module('lite', locate, instantiate, Engine);
