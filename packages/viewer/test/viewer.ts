// The built site in a browser, driven as a user would. Every wait is for something that the page shows.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Browser, Locator, Page } from 'playwright-core';
import { preview, type PreviewServer } from 'vite';
import { launch } from './browser.js';
import { install, type Frame } from './probe.js';

/** Only a failure waits this many milliseconds. */
const PATIENCE = Number(process.env.WAYFOLD_PATIENCE ?? 180_000);

let [browser, server]: [Browser?, PreviewServer?] = [];

before(async () => {
  const root = fileURLToPath(new URL('..', import.meta.url));
  // It is served from a folder, as a project's pages are.
  server = await preview({ root, base: '/some/folder/', logLevel: 'error', preview: { port: 0 } });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await server?.close();
});

type Sample = 'Building' | 'Quay' | 'Yard' | 'Factory';

export const PHONE = { width: 360, height: 700 };

export interface Spot {
  x: number;
  y: number;
}

/** A test on a fresh page, which fails too if the console shows an error. */
export function viewerTest(
  name: string,
  sample: Sample,
  body: (viewer: Viewer) => Promise<void>,
  viewport = { width: 900, height: 560 },
) {
  test(name, { timeout: 3 * PATIENCE }, async () => {
    assert(browser && server?.resolvedUrls?.local[0]);
    const page = await browser.newPage({ viewport });
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    try {
      // The compiler names each function by a helper of its own, which the page lacks.
      await page.addInitScript(`window.__name = (it) => it; (${String(install)})()`);
      await page.goto(`${server.resolvedUrls.local[0]}#${sample.toLowerCase()}`);
      const viewer = new Viewer(page);
      await viewer.part('Map').or(page.getByRole('alert')).waitFor();
      assert.deepEqual(await page.getByRole('alert').allInnerTexts(), []);
      await body(viewer);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  });
}

/** In Firefox, Playwright's `fill` adds to a number field's text, and causes no `change`. */
export async function overtype(field: Locator, text: string): Promise<void> {
  await field.press('ControlOrMeta+a');
  await (text ? field.pressSequentially(text) : field.press('Delete'));
}

export class Viewer {
  constructor(readonly page: Page) {}

  part(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByRole('textbox', { name: label, exact: true });
  }

  shows(part: string, text: string | RegExp): Promise<void> {
    return this.part(part).filter({ hasText: text }).waitFor();
  }

  /** These four use the keyboard alone. */
  press(button: string): Promise<void> {
    return this.page.getByRole('button', { name: button, exact: true }).press('Enter');
  }

  choose(option: string): Promise<void> {
    return this.page.getByRole('radio', { name: option, exact: true }).press('Space');
  }

  slide(slider: string, key: string): Promise<void> {
    return this.page.getByRole('slider', { name: slider, exact: true }).press(key);
  }

  /** Starts something, and pauses it a few frames later, however slow the machine is. */
  playBriefly(button: string): Promise<void> {
    const toggle = this.page.getByRole('button', { name: button, exact: true });
    return toggle.evaluate(async (it: HTMLButtonElement) => {
      it.click();
      for (const end = performance.now() + 300; performance.now() < end;) {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      }
      it.click();
    });
  }

  /** From now on, things move only in `advance`, and so the same way on any machine. */
  stopTime(): Promise<void> {
    return this.page.evaluate(() => window.probe.stopTime());
  }

  advance(seconds: number, framesASecond = 20): Promise<Frame[]> {
    return this.page.evaluate((time) => window.probe.advance(...time), [
      seconds,
      framesASecond,
    ] as const);
  }

  async setSlider(slider: string, value: number): Promise<void> {
    await this.page.getByRole('slider', { name: slider, exact: true }).fill(String(value));
  }

  /** Reads or bakes the map again with these settings, by their labels. */
  async remake(settings: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(settings)) {
      const field = this.page.locator('form').getByLabel(label, { exact: true });
      const isList = await field.evaluate((it) => it instanceof HTMLSelectElement);
      await (isList ? field.selectOption(value) : overtype(field, value));
    }
    await this.page.getByRole('button', { name: /^(Read|Bake) again$/ }).press('Enter');
    await this.page.getByRole('progressbar').waitFor({ state: 'detached' });
  }

  async route(start: string, goal: string): Promise<void> {
    await this.type('Start', start);
    await this.type('Goal', goal);
  }

  async numbersIn(label: string): Promise<number[]> {
    return (await this.field(label).inputValue()).split(',').map(Number);
  }

  async setCost(area: string, cost: number): Promise<void> {
    await overtype(this.page.getByLabel(`Cost of ${area}`), String(cost));
    await this.page.keyboard.press('Enter');
  }

  cost(): Promise<number> {
    return this.number('Report', /Cost\s+([\d.]+)/);
  }

  async type(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press('Enter');
  }

  async openSample(name: Sample): Promise<void> {
    await this.choose(name);
    await this.shows(
      'Map',
      { Building: 'Carpet', Quay: 'Jumps', Yard: '40 × 40', Factory: 'One-way' }[name],
    );
  }

  /** Files are names with their text, or their bytes. */
  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    const contents = Object.entries(files).map(([name, it]) => ({
      name,
      bytes: [...Buffer.from(it)],
    }));
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of all)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, contents);
    await this.page.locator('main canvas').dispatchEvent('drop', { dataTransfer });
  }

  /** Saves the map, and opens that file in place of it. */
  async reopen(): Promise<Buffer> {
    const { name, bytes } = await this.save('Save map');
    await this.drop({ [name]: bytes });
    await this.shows('Map', name);
    return bytes;
  }

  async save(button: string): Promise<{ name: string; bytes: Buffer }> {
    // Firefox saves the file too, but Playwright is not told of that.
    const isTold = browser?.browserType().name() === 'chromium';
    const file = await this.page.evaluateHandle(() => ({ coming: window.probe.nextFile() }));
    await this.page.getByRole('progressbar').waitFor({ state: 'detached' });
    await Promise.all([isTold && this.page.waitForEvent('download'), this.press(button)]);
    const { name, bytes } = await file.evaluate(({ coming }) => coming);
    return { name, bytes: Buffer.from(bytes) };
  }

  async pin(name: string): Promise<Spot> {
    const box = await this.page.getByRole('img', { name: `${name} pin` }).boundingBox();
    assert(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Where a place is on the screen, found by putting a stop there for a moment. */
  async spotOf(place: string): Promise<Spot> {
    await this.type('Add stop', place);
    const spot = await this.pin('Stop 1');
    await this.press('Remove stop 1');
    return spot;
  }

  async clickWith(tool: string, { x, y }: Spot): Promise<void> {
    await this.choose(tool);
    await this.page.mouse.click(x, y);
  }

  async drag(from: Spot, to: Spot): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The first number that the pattern captures in a part's text. */
  async number(part: string, pattern: RegExp): Promise<number> {
    const text = await this.part(part).innerText();
    const [, digits] = pattern.exec(text) ?? assert.fail(`${String(pattern)} is not in: ${text}`);
    return Number(digits?.replaceAll(',', ''));
  }

  length(): Promise<number> {
    return this.number('Report', /([\d.]+) m\s+Complete/);
  }

  /** How many of the canvas's pixels are near a colour, once the next frame has been drawn. */
  async pixels(color: number, tolerance = 12): Promise<number> {
    const style = '.labels, .overlay, main > ul { visibility: hidden }';
    const picture = await this.page.locator('main canvas').screenshot({ style });
    return this.page.evaluate(
      async ([png, wanted, within]) => {
        const image = await createImageBitmap(
          await (await fetch(`data:image/png;base64,${png}`)).blob(),
        );
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context?.drawImage(image, 0, 0);
        const data = context?.getImageData(0, 0, image.width, image.height).data ?? [];
        let count = 0;
        for (let at = 0; at < data.length; at += 4) {
          const off = [16, 8, 0].map((bits, it) => (data[at + it] ?? 0) - ((wanted >> bits) & 255));
          if (Math.hypot(...off) <= within) count++;
        }
        return count;
      },
      [picture.toString('base64'), color, tolerance] as const,
    );
  }
}
