// The wasm that holds worlds in Node. Each is read only when a world needs it.

import { embed } from './host.js';

embed('level', () => import('../../wasm/level.base64.js'));
embed('engine', () => import('../../wasm/engine.base64.js'));
