// Starts the browser that `WAYFOLD_BROWSER` names: Chromium, or the machine's own Firefox.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { firefox, type Browser } from 'playwright-core';
import { launch as launchChromium, onPath } from '../../wayfold/test/chromium.js';

export function launch(): Promise<Browser> {
  const name = process.env.WAYFOLD_BROWSER ?? 'chromium';
  if (name === 'chromium') return launchChromium();
  if (name === 'firefox') return launchFirefox();
  throw new Error(`WAYFOLD_BROWSER is "${name}", but must be "chromium" or "firefox"`);
}

/**
 * It is driven over WebDriver BiDi. Playwright 1.65 sends a command there that Firefox 153 lacks, which is
 * why an older one is pinned. On Linux, Firefox has WebGL only with an X server, even when headless.
 */
async function launchFirefox(): Promise<Browser> {
  const executablePath = process.env.FIREFOX ?? onPath('firefox-esr') ?? onPath('firefox');
  if (!executablePath) throw new Error('put `firefox` on PATH, or its path in FIREFOX');
  const env = { ...process.env };
  if (process.platform === 'linux' && !env.DISPLAY) env.DISPLAY = await startDisplay();
  // The list of downloads would take the keyboard from the page.
  const firefoxUserPrefs = {
    'webgl.force-enabled': true,
    'browser.download.alwaysOpenPanel': false,
  };
  return firefox.launch({ channel: 'moz-firefox', executablePath, env, firefoxUserPrefs });
}

/** The server picks a free display, and ends with this process. */
async function startDisplay(): Promise<string> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.once('exit', () => server.kill());
  const ended = once(server, 'exit').then(() => Promise.reject(new Error('Xvfb could not start')));
  const said = once(createInterface(server.stdout), 'line');
  const [number] = (await Promise.race([said, ended])) as [string];
  server.stdout.destroy();
  server.unref();
  return `:${number}`;
}
