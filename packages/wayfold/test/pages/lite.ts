// Loads a navmesh, routes and probes.

import { load } from 'wayfold/lite';

const world = await load('./level.wayfold');
const route = world.findPath({ from: [1, 0, 1], to: [8, 0, 8] });
const ray = world.raycast([1, 0, 1], [-9, 0, 1]);
document.body.dataset.result = JSON.stringify([route.status, ray.status === 'ok' && ray.hit]);
