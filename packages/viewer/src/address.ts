// Keeps the page's address and the open sample in step: the address names the sample after `#`.

import { watch } from 'vue';
import type { Source } from './maps/source.js';
import { SAMPLES } from './samples/index.js';
import { map, open } from './state/map.js';

function hashOf({ name }: Source): string {
  return `#${name.toLowerCase()}`;
}

function named(): Source | undefined {
  return SAMPLES.find((it) => hashOf(it) === location.hash);
}

/** It starts on the sample that the address names, or else the first. */
export function followAddress(): void {
  void open(named() ?? SAMPLES[0]);
  window.addEventListener('hashchange', () => {
    const sample = named();
    if (sample) void open(sample);
  });
  watch(
    () => map.value?.source,
    (source) => {
      const hash = source && !source.isFile ? hashOf(source) : '';
      history.replaceState(null, '', location.pathname + location.search + hash);
    },
  );
}
