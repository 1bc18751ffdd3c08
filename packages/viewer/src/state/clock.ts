// Moves everything on, frame by frame, for as long as anything moves.

import { computed, watch } from 'vue';
import { advanceCrowd, crowdSize } from './crowd.js';
import { advanceCrates, areCratesMoving } from './obstacles.js';
import { reveal, search } from './playback.js';
import { advanceWalk, isBlocked, phase } from './walk.js';

/** After a longer frame, such as in a hidden tab, things go on from where they were. */
const LONGEST_FRAME = 0.25;

const isAnythingMoving = computed(
  () =>
    (phase.value === 'walking' && !isBlocked.value) ||
    areCratesMoving.value ||
    crowdSize.value > 0 ||
    search.isPlaying ||
    reveal.isPlaying,
);

const MOVERS = [advanceWalk, advanceCrates, advanceCrowd, search.advance, reveal.advance];

export function startClock(): void {
  watch(isAnythingMoving, (isMoving, _, onCleanup) => {
    if (!isMoving) return;
    let last: number | undefined;
    let frame = requestAnimationFrame(function tick(now) {
      frame = requestAnimationFrame(tick);
      const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
      last = now;
      if (seconds > 0) MOVERS.forEach((advance) => advance(seconds));
    });
    onCleanup(() => cancelAnimationFrame(frame));
  });
}
