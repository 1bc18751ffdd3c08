// Bakes in a page, and leaves what it saw for the test to read.

import { WayfoldError } from 'wayfold';
import { bake, importFile } from 'wayfold/bake';

const level = { positions: [0, 0, 0, 0, 0, 40, 40, 0, 40, 40, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
const shares: number[] = [];
const { world } = await bake(level, { onProgress: ({ share }) => shares.push(share) });

const stop = new AbortController();
const failures = await Promise.all(
  [
    bake(level, { signal: stop.signal, onProgress: () => stop.abort() }),
    importFile(new File(['v 0 0 0\nf 1 2 999\n'], 'level.obj')),
  ].map((job) =>
    job.catch((error: unknown) =>
      error instanceof WayfoldError ? error.code : (error as Error).name,
    ),
  ),
);
const { status } = world.findPath({ from: [1, 0, 1], to: [30, 0, 30] });
document.body.dataset.result = JSON.stringify({ shares, failures, status });
