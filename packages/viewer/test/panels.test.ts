// What a click or a drag means, and what the panels say.

import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { Color } from 'three';
import { COLORS, areaColor } from '../src/palette.js';
import { PHONE, overtype, viewerTest } from './viewer.js';

function square(x: number, y: number, side: number): string {
  const corners = [
    [x, 0],
    [x, side],
    [x + side, side],
    [x + side, 0],
  ];
  return `${corners.map(([a, b]) => `v ${a} ${y} ${b}\n`).join('')}f -4 -3 -2 -1\n`;
}

async function boxOf(locator: Locator) {
  return (await locator.boundingBox()) ?? assert.fail('it is not shown');
}

viewerTest(
  'a crate is dragged onto the stairs and upstairs, and none is put in the sky',
  'Building',
  async (viewer) => {
    const [floor, stairs, upstairs] = [
      await viewer.spotOf('7, 0, 6'),
      await viewer.spotOf('9.7, 1.4, 1.3'),
      await viewer.spotOf('5, 3, -4'),
    ];
    const canvas = await boxOf(viewer.page.getByRole('application'));
    await viewer.clickWith('Obstacle', { x: canvas.x + 30, y: canvas.y + 100 });
    assert.equal(await viewer.field('Crate 1').count(), 0);

    await viewer.clickWith('Obstacle', floor);
    await viewer.drag(floor, stairs);
    const [, onStairs = 0] = await viewer.numbersIn('Crate 1');
    assert(Math.abs(onStairs - 1.4) < 0.5, `it is at y = ${onStairs}`);
    await viewer.drag(stairs, upstairs);
    assert.equal((await viewer.numbersIn('Crate 1'))[1], 3);
  },
);

viewerTest('a click on top of a barrier opens its own lane', 'Factory', async (viewer) => {
  const [foot, top] = [await viewer.spotOf('12, 0, 26.5'), await viewer.spotOf('12, 0.9, 26.5')];
  await viewer.clickWith('Lane', foot);
  await viewer.shows('World', /12\.2[67] – 12\.2[67]/);
  await viewer.clickWith('Lane', top);
  assert.doesNotMatch(await viewer.part('World').innerText(), /Barrier/);
});

viewerTest(
  'two numbers just off the mesh get the height of the ground beside them',
  'Yard',
  async (viewer) => {
    await viewer.drop({ 'ledge.obj': square(0, -8.67e-19, 8) + square(12, 10, 8) });
    await viewer.shows('Map', 'ledge.obj');
    await viewer.route('13, 4', '20.26, 4');
    assert.equal(await viewer.field('Goal').inputValue(), '20.26, 10, 4');
    assert.equal(await viewer.length(), 7);
    await viewer.type('Goal', '9.5, 4');
    assert.equal(await viewer.field('Goal').inputValue(), '9.5, 0, 4');
  },
);

viewerTest(
  'the Map panel has every island and repair, and the bounds of the last bake',
  'Building',
  async (viewer) => {
    await viewer.shows('Map', /x\s*-10\.7 to 10\.7/);
    await viewer.remake({ 'Radius, m': '0.6' });
    await viewer.shows('Map', /x\s*-10\.4 to 10\.4/);

    const islands = Array.from({ length: 9 }, (_, at) => square(5 * at, 0, 4));
    await viewer.drop({
      'isles.obj': [...islands, square(44, 0, 4), square(-4.01, 0, 4)].join(''),
    });
    await viewer.shows('Map', /Merged vertices\s*2\s*Welded vertices\s*2/);
    await viewer.choose('Islands');
    assert.equal(
      await viewer.page.getByRole('list', { name: 'Islands' }).getByRole('listitem').count(),
      9,
    );
  },
);

viewerTest(
  "a graph shows its nodes' names, and the route lists those that it passes",
  'Factory',
  async (viewer) => {
    const items = (name: string) =>
      viewer.page.getByRole('list', { name, exact: true }).getByRole('listitem');
    await viewer.route('0.12', '3.12');
    assert.deepEqual(await items('Nodes').allInnerTexts(), ['0.12', '1.12', '2.12', '3.12']);
    const [name, pin] = [
      await boxOf(items('Names of nodes').filter({ hasText: /^\s*0\.12\s*$/ })),
      await viewer.pin('Start'),
    ];
    assert(Math.hypot(name.x + name.width / 2 - pin.x, name.y - pin.y) < 8);
    await viewer.page.getByLabel('Show the nodes’ names').press('Space');
    assert.equal(await items('Names of nodes').count(), 0);
  },
);

viewerTest(
  'a file is offered only its own fields, and never a flag or a backtick',
  'Yard',
  async (viewer) => {
    const offered = async (name: string, content: string | Uint8Array) => {
      await viewer.drop({ [name]: content });
      await viewer.shows('Map', name);
      assert.doesNotMatch(await viewer.page.locator('body').innerText(), /`|--[a-z]|wayfold bake/);
      return (await viewer.page.locator('form label').allInnerTexts())
        .map((it) => it.split(',')[0])
        .join();
    };
    assert.equal(await offered('yard.wayfold', (await viewer.save('Save map')).bytes), '');
    assert.equal(
      await offered('plan.csv', '0,0,0\n0,1,0\n'),
      'Up,Mirror x,Grid cell,Agent,Headroom,Encoding',
    );
    assert.equal(await offered('roads.json', '[{"begin": "a", "end": "b"}]'), 'Encoding');
    const wall = 'v 0 0 4\nv 6 0 4\nv 6 3 4\nv 0 3 4\nf -4 -3 -2 -1\n';
    assert.match(
      await offered('room.obj', square(0, 0, 8) + wall),
      /Scale,Encoding,Radius,.*,Jump/,
    );
    await viewer.shows('Map', '“Save map” saves the result');
    await viewer.drop({ 'a `b`.obj': 'v 0 0 0\nv 1 0 0\n' });
    assert.match(
      await viewer.page.getByRole('alert').innerText(),
      /^a `b`\.obj: [^`]*“v” lines[^`]*$/,
    );
  },
);

viewerTest(
  'mud, carpet and crates have colours of their own, and the address follows the sample',
  'Building',
  async (viewer) => {
    const [carpet, wood] = [areaColor('navmesh', 1), 0xd9a066];
    const colors = [COLORS.mud, carpet, COLORS.obstacle, wood].map((it) =>
      new Color().setHex(it, 'srgb-linear'),
    );
    for (const [at, own] of colors.slice(0, 2).entries()) {
      for (const { r, g, b } of colors.slice(at + 1))
        assert(Math.hypot(own.r - r, own.g - g, own.b - b) > 0.3);
    }
    assert((await viewer.pixels(carpet, 30)) > 500);
    await viewer.openSample('Yard');
    await viewer.page.waitForURL(/#yard$/);
    const clean = await viewer.pixels(COLORS.mud, 20);
    await viewer.choose('Mud');
    await viewer.type('Paint at', '0.25, 8.75');
    assert((await viewer.pixels(COLORS.mud, 20)) > clean + 20);

    await viewer.page.evaluate(() => (location.hash = '#factory'));
    await viewer.shows('Map', 'One-way');
    await viewer.drop({ 'plan.csv': '0,0,0\n0,1,0\n' });
    await viewer.page.waitForFunction(() => location.hash === '');
    assert.equal(await viewer.page.evaluate(() => location.hash), '');
  },
);

viewerTest(
  "on a phone, no reason hides a pin, and a bake's progress and errors are in view",
  'Building',
  async (viewer) => {
    const { page } = viewer;
    const assertPinsAreClear = async () => {
      const { x, y, width, height } = await boxOf(page.getByRole('note'));
      for (const pin of [await viewer.pin('Start'), await viewer.pin('Goal')]) {
        assert(pin.x < x || pin.x > x + width || pin.y < y || pin.y - 40 > y + height);
      }
    };
    await viewer.route('7, 0, 3', '9.5, 3, -6.8');
    await page.evaluate(() => scrollTo(0, 0));
    await assertPinsAreClear();

    await viewer.remake({ 'Climb, m': '5' });
    assert((await page.evaluate(() => scrollY)) > PHONE.height);
    const alert = await boxOf(page.getByRole('alert'));
    assert(alert.y >= 0 && alert.y + alert.height <= PHONE.height);
    await overtype(page.getByLabel('Climb, m'), '');
    const top = await page
      .getByRole('button', { name: 'Bake again' })
      .evaluate(async (button: HTMLElement) => {
        button.click();
        await Promise.resolve();
        return document.querySelector('progress')?.getBoundingClientRect().top ?? NaN;
      });
    assert(top >= 0 && top < PHONE.height, `the bar is at ${top}`);

    // A wide window has the reason on the map, right above the start if nothing moved it.
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
    await page.setViewportSize({ width: 900, height: 560 });
    await page.locator('main').getByRole('note').waitFor();
    await viewer.pixels(COLORS.fault);
    await assertPinsAreClear();
  },
  PHONE,
);
