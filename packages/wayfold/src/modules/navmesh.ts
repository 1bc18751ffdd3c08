// The module for navmeshes with edits and crowds.

import instantiate, { Engine } from '../../wasm/navmesh.js';
import { Module } from './module.js';

const locate = () => new URL('../../wasm/navmesh.wasm', import.meta.url);

export const navmesh = new Module('navmesh', locate, instantiate, Engine);
