// Bakes a navmesh, and leaves its file for the test to compare with another module's.

import { bake } from 'wayfold/bake';

const level = (await (await fetch('./level.json')).json()) as { positions: number[] };
const { world } = await bake(level, { radius: 0.4 });
document.body.dataset.result = JSON.stringify([...world.save()]);
