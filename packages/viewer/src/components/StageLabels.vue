<!-- The pins of the start, the stops and the goal, and the reason for no route, at their places. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Place } from 'wayfold';
import { stage } from '../scene/index.js';
import { onGround } from '../scene/placing.js';
import { fault } from '../state/fault.js';
import { map } from '../state/map.js';
import { choices } from '../state/query.js';
import { heights } from '../state/view.js';

const view = computed(
  () => stage.value && { stage: stage.value, at: stage.value.viewChanges.value },
);

function locate(place: Place | undefined) {
  if (place === undefined || !map.value) return undefined;
  const point = onGround(map.value.pointOf(place));
  const spot = view.value?.stage.project(point);
  const isHidden = point.y < heights.value[0] || point.y > heights.value[1];
  return spot && { style: { '--x': `${spot.x}px`, '--y': `${spot.y}px` }, isHidden };
}

const pins = computed(() =>
  [
    { kind: 'start', name: 'Start', text: 'A', spot: locate(choices.start) },
    ...choices.stops.map((stop, at) => {
      return { kind: 'stop', name: `Stop ${at + 1}`, text: String(at + 1), spot: locate(stop) };
    }),
    { kind: 'goal', name: 'Goal', text: 'B', spot: locate(choices.goal) },
  ].filter(({ spot }) => spot),
);
const callout = computed(() => locate(fault.value?.at));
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
    <p v-if="fault && callout" class="callout" role="note" :style="callout.style">
      <strong>{{ fault.title }}</strong> {{ fault.message }}
    </p>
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
.callout {
  position: absolute;
  width: 15rem;
  padding: 0.5rem 0.75rem;
  border: 1px solid #e5304c;
  border-radius: 9px;
  background: #2a121af2;
  font-size: 0.75rem;
  translate: clamp(0.5rem, var(--x) - 50%, 100cqw - 100% - 0.5rem) calc(var(--y) + 1.25rem);
}
strong {
  display: block;
  color: var(--bad);
  font-size: 0.8125rem;
}
</style>
