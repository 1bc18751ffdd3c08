// Starts the machine's own Chromium, with WebGL in software.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

export function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((it) => join(it, program)).find(existsSync);
}

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? onPath('chromium');
  if (!executablePath) throw new Error('put `chromium` on PATH, or its path in CHROMIUM');
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  return chromium.launch({ executablePath, args });
}
