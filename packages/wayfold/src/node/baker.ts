// The baker's wasm in Node. It is apart, so that a server that only routes does not bundle it.

import './engine.js';
import { embed } from './host.js';

embed('bake', () => import('../../wasm/bake.base64.js'));
