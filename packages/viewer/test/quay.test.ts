// Agents of other shapes, directions, jumps, bridges and exits, all on one baked map.

import assert from 'node:assert/strict';
import { COLORS, DISTANCES } from '../src/palette.js';
import { viewerTest, type Viewer } from './viewer.js';

async function steps(viewer: Viewer): Promise<string> {
  return (await viewer.part('Directions').getByRole('listitem').allInnerTexts()).join('; ');
}

viewerTest(
  'the sliders give each shape its own route, and show where it cannot go',
  'Quay',
  async (viewer) => {
    await viewer.route('-4, -7', '0, -7');
    const throughGate = await viewer.length();
    const unbarred = await viewer.pixels(COLORS.barred, 45);
    await viewer.setSlider('Radius', 0.6);
    const throughArch = await viewer.length();
    assert((await viewer.pixels(COLORS.barred, 45)) > unbarred + 500);
    await viewer.setSlider('Height', 2.4);
    const round = await viewer.length();
    assert(
      throughGate < 4.1 && throughArch > 12 && round > throughArch + 10,
      `${throughArch}, ${round}`,
    );

    await viewer.choose('Usual');
    await viewer.type('Start', '-11, 0.8, -7');
    await viewer.setSlider('Climb', 0.1);
    await viewer.setSlider('Slope', 2);
    assert.match(await viewer.page.getByRole('note').innerText(), /^Too steep/);
  },
);

viewerTest(
  'a walker jumps the canal, and a wheelchair is told a way with no step',
  'Quay',
  async (viewer) => {
    assert.match(await steps(viewer), /Take the stairs down.*Jump across.*Jump across.*Arrive$/);
    assert((await viewer.pixels(COLORS.link, 70)) > 50);
    await viewer.stopTime();
    await viewer.press('Walk');
    const overWater = (await viewer.advance(10)).flatMap(({ character: [x, , z] = [0, 0, 0] }) =>
      x > 2 && x < 6 ? [z] : [],
    );
    assert(overWater.length > 0 && overWater.every((z) => z < -6));
    await viewer.shows('Character', /Arrived.*0 replans/);

    await viewer.choose('Wheelchair');
    const told = await steps(viewer);
    assert.match(told, /Take the ramp down; Turn left/);
    assert.doesNotMatch(told, /stairs|Jump/);
    await viewer.type('Add stop', '-9, 7');
    assert.match(await steps(viewer), /Call at stop 1/);
  },
);

viewerTest('a bridge is dragged into place, and its floor goes with it', 'Quay', async (viewer) => {
  await viewer.choose('Wheelchair');
  await viewer.route('0, -3.5', '8, -3.5');
  assert((await viewer.length()) > 20);
  await viewer.drag(await viewer.spotOf('4, 0, 6.5'), await viewer.spotOf('4, 0, -3.5'));
  await viewer.shows('Report', /^\s*Report\s*8\.0\d m/);
  await viewer.remake({ 'Jump, m': '0' });
  await viewer.shows('Report', /^\s*Report\s*8\.0\d m/);
  await viewer.press('Remove Bridge 1');
  await viewer.shows('Report', 'No route');
  await viewer.press('Add a bridge');
  await viewer.type('Bridge 1', '4, 0, -3.5');
  await viewer.shows('Report', 'Complete');
});

viewerTest(
  'the ground shows the distance to the nearest exit, and the crowd leaves by that',
  'Quay',
  async (viewer) => {
    const farthest = () => viewer.number('Exits', /Farthest, by cost\s*([\d.]+)/);
    const [near = 0] = DISTANCES;
    const plain = await viewer.pixels(near, 30);
    await viewer.page.getByLabel('Show the distance to the nearest').press('Space');
    assert((await viewer.pixels(near, 30)) > plain + 30);
    // From the north end of the west bank, through the arch to the first exit.
    const before = await farthest();
    assert(before > 19 && before < 22, `${before}`);
    await viewer.clickWith('Exit', await viewer.spotOf('0, 0, -8'));
    assert((await farthest()) < before - 3);

    await viewer.stopTime();
    await viewer.setSlider('Crowd', 20);
    await viewer.press('Send the crowd out');
    assert.deepEqual((await viewer.advance(30, 10)).at(-1)?.crowd, []);
    await viewer.shows('Exits', /Out\s*20 of 20/);
    await viewer.press('Call the crowd back');
    assert.equal((await viewer.advance(0.1))[0]?.crowd.length, 20);
  },
);
