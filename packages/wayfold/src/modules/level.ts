// The module that bakes a navmesh in a Worker, and then holds the page's world of it.

import instantiate, { Engine } from '../../wasm/level.js';
import { Module } from './module.js';

const locate = () => new URL('../../wasm/level.wasm', import.meta.url);

export const level = new Module('level', locate, instantiate, Engine);
