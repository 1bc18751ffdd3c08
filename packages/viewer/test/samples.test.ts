// On each sample: click, route, walk, block, replan, arrive.

import assert from 'node:assert/strict';
import { COLORS } from '../src/palette.js';
import { viewerTest } from './viewer.js';

const WALKS = [
  // The crate fills the foot of the nearer stairs.
  {
    sample: 'Building',
    start: '5, 0, 6.5',
    goal: '5.5, 3, -4',
    tool: 'Obstacle',
    block: '9.7, 1.2, 1.7',
  },
  {
    sample: 'Yard',
    start: '-8.75, 0, 0.75',
    goal: '8.75, 0, 0.75',
    tool: 'Obstacle',
    block: '3.25, 0, 0.75',
  },
  { sample: 'Factory', start: '0.12', goal: '27.12', tool: 'Lane', block: '20.5, 12' },
] as const;

function numbersOf(place: string): number[] {
  return place.split(',').map(Number);
}

for (const { sample, start, goal, tool, block } of WALKS) {
  viewerTest(
    `in the ${sample}, a character that is blocked on its way replans and arrives`,
    sample,
    async (viewer) => {
      const spots = { Start: await viewer.spotOf(start), Goal: await viewer.spotOf(goal) };
      const blockSpot = await viewer.spotOf(block);
      await viewer.type('Goal', '');
      assert.equal(await viewer.pixels(COLORS.route), 0);

      for (const [end, wanted] of [
        ['Start', start],
        ['Goal', goal],
      ] as const) {
        await viewer.clickWith(end, spots[end]);
        const typed = await viewer.field(end).inputValue();
        const off = numbersOf(typed).map((it, axis) => it - (numbersOf(wanted)[axis] ?? NaN));
        assert(
          sample === 'Factory' ? typed === wanted : Math.hypot(...off) < 0.3,
          `${end}: ${typed}`,
        );
      }
      const direct = await viewer.length();
      assert((await viewer.pixels(COLORS.route)) > 200);

      await viewer.stopTime();
      await viewer.press('Walk');
      await viewer.advance(0.4);
      await viewer.press('Pause');
      await viewer.advance(0.2);
      await viewer.shows('Character', /Paused\s*(?!0\.0)\d.*0 replans/);
      const trip = () => viewer.number('Report', /([\d.]+) m\s+Whole trip/);
      const before = await trip();
      await viewer.clickWith(tool, blockSpot);
      await viewer.advance(1);
      assert((await trip()) > before + 0.1);

      await viewer.slide('Speed', 'End');
      await viewer.press('Walk');
      await viewer.advance(10);
      await viewer.shows('Character', /Arrived.*1 replan/);
      const walked = await viewer.number('Character', /([\d.]+) m ·/);
      assert(walked > direct + 0.1, `it walked ${walked} m, and the direct way is ${direct} m`);
    },
  );
}

viewerTest(
  'a character with no way on waits, says why, and goes on when there is one',
  'Factory',
  async (viewer) => {
    await viewer.type('Goal', '14.14');
    await viewer.slide('Speed', 'Home');
    await viewer.press('Walk');
    await viewer.type('Close lane', '14.17, 14.16');
    await viewer.shows('Character', 'Blocked');
    assert.match(await viewer.page.getByRole('note').innerText(), /Blocked[^]*Barrier 1/);
    await viewer.press('Remove Barrier 1');
    await viewer.slide('Speed', 'End');
    await viewer.shows('Character', 'Arrived');
  },
);

viewerTest(
  'it walks a smoothed route by way of a stop, among a crowd and a moving crate',
  'Yard',
  async (viewer) => {
    const direct = await viewer.length();
    await viewer.choose('Smoothed');
    assert((await viewer.length()) < direct);
    await viewer.type('Add stop', '8.75, 8.75');
    const round = await viewer.length();
    assert(round > direct + 5);

    await viewer.press('Add an obstacle');
    const crate = await viewer.field('Crate 1').inputValue();
    await viewer.page.getByRole('checkbox', { name: 'Moving' }).press('Space');
    const withoutCrowd = await viewer.pixels(COLORS.crowd, 70);
    await viewer.slide('Crowd', 'PageUp');
    await viewer.page.getByRole('status', { name: 'Agents' }).filter({ hasText: '10' }).waitFor();
    await viewer.slide('Speed', 'End');
    await viewer.press('Walk');
    await viewer.shows('Character', 'Arrived');
    await viewer.page.getByRole('checkbox', { name: 'Moving' }).press('Space');
    assert((await viewer.number('Character', /([\d.]+) m ·/)) > round - 1);
    assert.notEqual(await viewer.field('Crate 1').inputValue(), crate);
    assert((await viewer.pixels(COLORS.crowd, 70)) > withoutCrowd + 30);
  },
);

viewerTest(
  'a fleet works through orders, and goes on when a station is cut off',
  'Factory',
  async (viewer) => {
    assert.equal(await viewer.pixels(COLORS.load, 40), 0);
    await viewer.stopTime();
    await viewer.press('Start a fleet');
    await viewer.advance(15, 4);
    await viewer.shows('Fleet', /Carrying\s*[1-9]\d* of 12/);
    assert((await viewer.pixels(COLORS.load, 40)) > 100);
    await viewer.type('Close lane', '14.17, 14.16');
    await viewer.advance(40, 4);
    await viewer.shows('Fleet', 'Cut off');
    const before = await viewer.number('Fleet', /Delivered\s*(\d+)/);
    await viewer.advance(30, 4);
    assert((await viewer.number('Fleet', /Delivered\s*(\d+)/)) > before);
    await viewer.press('Remove the fleet');
    await viewer.shows('Fleet', 'Start a fleet');
    assert.equal(await viewer.pixels(COLORS.load, 40), 0);
  },
);
