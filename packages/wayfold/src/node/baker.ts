// The baker's wasm in Node. It is apart, so that a server that only routes does not bundle it.

import { host } from '../host.js';
import './host.js';

host.baker = async () => Buffer.from((await import('../../wasm/bake.base64.js')).default, 'base64');
