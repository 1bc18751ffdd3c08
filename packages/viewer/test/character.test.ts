// The character is an agent like any other. Time is stepped, and the tests look at where figures are drawn.

import assert from 'node:assert/strict';
import type { Frame, Position } from './probe.js';
import { viewerTest, type Viewer } from './viewer.js';

function pathOf(frames: Frame[]): Position[] {
  return frames.flatMap(({ character }) => (character ? [character] : []));
}

/** The least distance between any two of them. */
function leastGap(positions: Position[], others = positions): number {
  const gaps = positions.flatMap((a) =>
    others.filter((b) => a !== b).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2])),
  );
  return Math.min(...gaps);
}

/** Along the yard's one clear row, which is 17.5 m long. */
async function setOffAcrossTheYard(viewer: Viewer): Promise<void> {
  await viewer.route('-8.75, 0.75', '8.75, 0.75');
  await viewer.stopTime();
  await viewer.press('Walk');
  await viewer.advance(1);
}

viewerTest(
  'paint never ends a walk, and a detour adds to the whole trip',
  'Yard',
  async (viewer) => {
    const trip = () => viewer.number('Report', /([\d.]+) m\s+Whole trip/);
    await viewer.choose('Any');
    await setOffAcrossTheYard(viewer);
    await viewer.type('Paint at', '-9.25, -9.25');
    await viewer.advance(1);
    await viewer.shows('Character', /Walking.* of 17\.5 m · 0 replans/);

    for (const z of [0.25, 0.75, 1.25]) await viewer.type('Paint at', `0.25, ${z}`);
    await viewer.advance(0.6);
    await viewer.shows('Character', /Walking.*1 replan/);
    const whole = await trip();
    assert(whole > 17.6 && whole < 19, `${whole} m`);
    // No route can go in any direction over mud, but the walk goes on.
    await viewer.choose('Mud');
    await viewer.type('Paint at', '-9.25, -8.25');
    await viewer.shows('Report', 'Choose four or eight');
    const path = pathOf(await viewer.advance(6));
    assert(path.every(([x, , z]) => Math.abs(x - 0.25) > 0.25 || Math.abs(z - 0.75) > 0.75));
    await viewer.shows('Character', 'Arrived');
    assert(Math.abs((await viewer.number('Character', /([\d.]+) m ·/)) - whole) < 0.15);
  },
);

viewerTest('it goes round mud that is painted ahead, or turns dear', 'Yard', async (viewer) => {
  const isInMud = ([x, , z]: Position) => x > 1 && x < 5.5 && z > 0.5 && z < 1;
  await setOffAcrossTheYard(viewer);
  await viewer.choose('Mud');
  for (let x = 1.25; x < 5.5; x += 0.5) await viewer.type('Paint at', `${x}, 0.75`);
  assert.equal(await viewer.cost(), 17.91);
  assert(!pathOf(await viewer.advance(6)).some(isInMud));
  await viewer.shows('Character', 'Arrived');

  await viewer.setCost('Mud', 1);
  await viewer.press('Walk');
  await viewer.advance(1);
  await viewer.shows('Report', /17\.50 m\s*Whole trip/);
  await viewer.setCost('Mud', 9);
  assert(!pathOf(await viewer.advance(6)).some(isInMud));
  await viewer.shows('Character', /Arrived.*1 replan/);
});

viewerTest(
  'from under a crate it steps out on its own side of a wall',
  'Building',
  async (viewer) => {
    await viewer.route('3.1, 0, 0.4', '3.1, 0, 7');
    await viewer.press('Add an obstacle');
    await viewer.type('Crate 1', '-7, 0, 5');
    await viewer.stopTime();
    await viewer.press('Walk');
    const [, , z = 0] = pathOf(await viewer.advance(0.75)).at(-1) ?? [];
    assert(Math.abs(z - 2.5) < 0.2, `z is ${z}`);
    await viewer.type('Crate 1', '2.7, 0, 2.6');
    // The wall is at x = 3.5, and ends at z = 4.6.
    const path = pathOf(await viewer.advance(5));
    assert(path.every(([x, , z]) => x < 3.4 || z > 4.6));
    await viewer.shows('Character', 'Arrived');
  },
);

viewerTest('it walks through a crowd and touches nobody', 'Building', async (viewer) => {
  await viewer.stopTime();
  await viewer.setSlider('Crowd', 30);
  // It even starts where somebody stands.
  const taken = (await viewer.advance(3)).at(-1)?.crowd.find(([, y, z]) => y < 0.2 && z > 0);
  await viewer.type('Start', taken?.join() ?? assert.fail('nobody is on the ground floor'));
  await viewer.press('Walk');
  const frames = await viewer.advance(20);
  assert(frames.every(({ crowd }) => crowd.length === 30));
  const gaps = frames.map(({ character, crowd }) => leastGap(character ? [character] : [], crowd));
  // Each has a radius of 0.25 m.
  const least = Math.min(...gaps);
  assert(least > 0.47 && least < 1, `it came within ${least} m`);
  await viewer.shows('Character', 'Arrived');
});

viewerTest('a moving crate costs it only a few replans', 'Yard', async (viewer) => {
  await viewer.route('-8.75, 0.75', '8.75, 0.75');
  await viewer.stopTime();
  await viewer.press('Add an obstacle');
  await viewer.page.getByRole('checkbox', { name: 'Moving' }).press('Space');
  await viewer.setSlider('Speed', 1.5);
  await viewer.press('Walk');
  await viewer.advance(30, 60);
  await viewer.shows('Character', 'Arrived');
  const replans = await viewer.number('Character', /(\d+) replan/);
  assert(replans >= 1 && replans <= 6, `${replans} replans`);
});

viewerTest('it keeps to the route of a search that is not the best', 'Yard', async (viewer) => {
  await viewer.route('-8.75, 0.75', '-6.75, -0.75');
  await viewer.page.getByLabel('Algorithm').selectOption('Depth first');
  const length = await viewer.length();
  assert(length > 10);
  await viewer.stopTime();
  await viewer.setSlider('Speed', 12);
  await viewer.press('Walk');
  await viewer.advance(2 + length / 8, 8);
  await viewer.shows('Character', 'Arrived');
  assert((await viewer.number('Character', /([\d.]+) m ·/)) > 0.8 * length);
});

for (const size of [20, 50]) {
  viewerTest(
    `${size} vehicles start apart, stay apart and keep delivering`,
    'Factory',
    async (viewer) => {
      await viewer.stopTime();
      await viewer.setSlider('Crowd', size);
      await viewer.press('Walk');
      let delivered = 0;
      for (let part = 0; part < 3; part++) {
        for (const { crowd } of await viewer.advance(50, 4)) {
          // Each has a radius of 0.45 m.
          assert(crowd.length === size && leastGap(crowd) > 0.899, `${leastGap(crowd)} m apart`);
        }
        const now = await viewer.number('Fleet', /Delivered\s*(\d+)/);
        assert(now > delivered + 15, `${now} orders, after ${delivered}`);
        delivered = now;
      }
      await viewer.shows('Character', 'Arrived');
    },
  );
}
