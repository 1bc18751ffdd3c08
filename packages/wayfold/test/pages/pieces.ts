// Bakes pieces in a Worker, and leaves what it saw for the test to read.

import { WayfoldError } from 'wayfold';
import { rebake } from 'wayfold/bake';
import { Navigation } from 'wayfold/three';
import { crossing, river } from './river.js';

const { level, bridge } = river();
const navigation = await Navigation.bake(level, { index: true });
const { world } = navigation;
const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
const codeOf = (job: Promise<void>) =>
  job.catch((error: unknown) => (error instanceof WayfoldError ? error.code : String(error)));

const crossings = [crossing(navigation)];
const adding = navigation.addPiece(bridge);
crossings.push(crossing(navigation));
await adding;
crossings.push(crossing(navigation));
for (let frame = 0; frame < 12; frame++) {
  bridge.position.z += 0.5;
  navigation.update(0.02);
  await pause();
}
await navigation.rebaked();
crossings.push(crossing(navigation));
await navigation.removePiece(bridge);
crossings.push(crossing(navigation));

// A piece that is put on this thread while the Worker is busy is not lost.
const post = (id: string, z: number) => ({ id, positions: [-7, 1, z, -7, 1, z + 2, -5, 1, z] });
const here = world.snapshot();
const failures = [await codeOf(rebake(world, [{ remove_piece: 'ferry' }]))];
const baking = rebake(world, [{ put_piece: post('far', 3) }]);
for (let turn = 0; turn < 20; turn++) await Promise.resolve();
const isWaitedFor = !world.hasPiece('far');
world.putPiece(post('near', -5));
await baking;
here.edit([{ put_piece: post('near', -5) }, { put_piece: post('far', 3) }]);
const isAsIfHere = here.digest() === world.digest();

for (let turn = 0; turn < 3000 && !world.report().index; turn++) await pause();
const isIndexed = Boolean(world.report().index);

const doomed = codeOf(rebake(world, [{ remove_piece: 'far' }]));
for (let turn = 0; turn < 20; turn++) await Promise.resolve();
world.dispose();
failures.push(await doomed);
document.body.dataset.result = JSON.stringify({
  crossings,
  isWaitedFor,
  isIndexed,
  isAsIfHere,
  failures,
});
