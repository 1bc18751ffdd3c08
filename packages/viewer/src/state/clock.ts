// Moves everything on, frame by frame, for as long as anything moves.

import { computed, watch } from 'vue';
import { members, watchCrowd } from './crowd.js';
import { map } from './map.js';
import { advanceCrates, movingCrates } from './obstacles.js';
import { reveal, search } from './playback.js';
import { isUnderWay, pace, phase, watchCharacter } from './walk.js';

/** After a longer frame, such as in a hidden tab, things go on from where they were. */
const LONGEST_FRAME = 0.25;
/** The character is looked at each time that it has gone so many units, or its trail would cut corners. */
const LONGEST_STRIDE = 0.3;

const isAnythingMoving = computed(
  () =>
    isUnderWay.value ||
    movingCrates.value.length > 0 ||
    members.value.length > 0 ||
    search.isPlaying ||
    reveal.isPlaying,
);

function advanceAgents(seconds: number): void {
  const open = map.value;
  if (!open?.world.crowd.ids.length) return;
  const parts = phase.value === 'walking' ? Math.ceil((seconds * pace.value) / LONGEST_STRIDE) : 1;
  const events = Array.from({ length: parts }, () => {
    const own = open.world.crowd.step(seconds / parts);
    watchCharacter(open, own);
    return own;
  });
  watchCrowd(open, events.flat(), seconds);
}

const MOVERS = [advanceCrates, advanceAgents, search.advance, reveal.advance];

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
