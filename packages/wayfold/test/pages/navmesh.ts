// Sends an agent over a wall by a link.

import { load } from 'wayfold/navmesh';

const world = await load('./level.wayfold');
world.putObstacle({ id: 'wall', box: { center: [4.5, 1, 4.5], size: [1, 2, 20] } });
world.putLink({ id: 'jump', from: [3, 0, 4], to: [6, 0, 4] });
world.crowd.putAgent({ id: 'ann', position: [1, 0, 1], goal: [8, 0, 8] });
const events = Array.from({ length: 200 }, () => world.crowd.step(0.1)).flat();
document.body.dataset.result = JSON.stringify(events.map(({ event }) => event));
