// The module for worlds of every kind.

import instantiate, { Engine } from '../../wasm/engine.js';
import { Module } from './module.js';

const locate = () => new URL('../../wasm/engine.wasm', import.meta.url);

export const engine = new Module('engine', locate, instantiate, Engine);
