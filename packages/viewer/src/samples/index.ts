// The maps that come with the viewer.

import { building } from './building.js';
import { factory } from './factory.js';
import { quay } from './quay.js';
import { yard } from './yard.js';

export const SAMPLES = [building, quay, yard, factory] as const;
