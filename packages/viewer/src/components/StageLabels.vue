<!-- The pins of the start, the stops, the goal and the exits, and the reason for no route, at their places. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Place } from 'wayfold';
import { view } from '../scene/index.js';
import { onGround } from '../scene/placing.js';
import { exits, showsDistances } from '../state/exits.js';
import { fault } from '../state/fault.js';
import { map } from '../state/map.js';
import { choices } from '../state/query.js';
import { heights } from '../state/view.js';
import FaultNote from './FaultNote.vue';
import { clearOf } from './placing.js';

function locate(place: Place | undefined) {
  if (place === undefined || !map.value) return undefined;
  const point = onGround(map.value.pointOf(place));
  const spot = view.value?.project(point);
  const isHidden = point.y < heights.value[0] || point.y > heights.value[1];
  return (
    spot && {
      x: spot.x,
      y: spot.y,
      style: { '--x': `${spot.x}px`, '--y': `${spot.y}px` },
      isHidden,
    }
  );
}

const pins = computed(() =>
  [
    { kind: 'start', name: 'Start', text: 'A', spot: locate(choices.start) },
    ...choices.stops.map((stop, at) => {
      return { kind: 'stop', name: `Stop ${at + 1}`, text: String(at + 1), spot: locate(stop) };
    }),
    { kind: 'goal', name: 'Goal', text: 'B', spot: locate(choices.goal) },
    ...(showsDistances.value ? exits.value : []).map((exit, at) => {
      return { kind: 'exit', name: `Exit ${at + 1}`, text: `E${at + 1}`, spot: locate(exit) };
    }),
  ].filter(({ spot }) => spot),
);
const mark = computed(() => locate(fault.value?.at));
const callout = computed(() => {
  if (!mark.value || !view.value) return undefined;
  const taken = pins.value.flatMap(({ spot }) => spot ?? []);
  const { x, y } = clearOf([mark.value, ...taken], mark.value, view.value.size);
  return { translate: `${x}px ${y}px` };
});
</script>

<template>
  <div class="labels">
    <div
      v-for="{ kind, name, text, spot } in pins"
      :key="name"
      role="img"
      :aria-label="`${name} pin`"
      :class="['pin', kind, { faint: spot?.isHidden }]"
      :style="spot?.style"
    >
      <b>{{ text }}</b>
    </div>
    <div v-if="mark" class="mark" :style="mark.style" />
    <FaultNote v-if="callout" class="callout" :style="callout" />
  </div>
</template>

<style scoped>
.labels {
  position: absolute;
  inset: 0;
  pointer-events: none;
}
.pin {
  --color: #27324a;
  position: absolute;
  width: 10px;
  height: 10px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: var(--color);
  translate: calc(var(--x) - 5px) calc(var(--y) - 5px);
}
.start {
  --color: #0b8a63;
}
.goal {
  --color: #e03e1a;
}
.exit {
  --color: #0e7490;
  font-size: 0.6875rem;
}
.faint {
  opacity: 0.35;
}
b {
  position: absolute;
  bottom: 13px;
  left: -10px;
  isolation: isolate;
  width: 26px;
  color: #fff;
  line-height: 26px;
  text-align: center;
}
b::before {
  content: '';
  position: absolute;
  inset: 0;
  z-index: -1;
  border: 2px solid #fff;
  border-radius: 50% 50% 2px;
  background: var(--color);
  box-shadow: 1px 1px 5px #0006;
  rotate: 45deg;
}
.mark {
  position: absolute;
  width: 22px;
  height: 22px;
  border: 3px solid #e5304c;
  border-radius: 50%;
  translate: calc(var(--x) - 11px) calc(var(--y) - 11px);
}
.callout {
  position: absolute;
  width: 240px;
}
/* On a phone it would hide much of the map, so the page has it under that. */
@media (max-width: 759.9px) {
  .callout {
    display: none;
  }
}
</style>
