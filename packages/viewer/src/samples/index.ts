// The maps that come with the viewer, one of each kind.

import { building } from './building.js';
import { factory } from './factory.js';
import { yard } from './yard.js';

export const SAMPLES = [building, yard, factory] as const;
