// The module that both bakes navmeshes and holds their worlds, as one that takes pieces needs.

import instantiate, { Engine } from '../../wasm/level.js';
import { Module } from './module.js';

const locate = () => new URL('../../wasm/level.wasm', import.meta.url);

export const level = new Module('level', locate, instantiate, Engine);
