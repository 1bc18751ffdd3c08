// The `wayfold` entry in Node.

import './host.js';

export * from '../index.js';
