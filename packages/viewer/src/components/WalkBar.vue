<!-- Starts and stops the character, and says how it is doing. -->
<script setup lang="ts">
import { computed } from 'vue';
import { reveal, search } from '../state/playback.js';
import * as walk from '../state/walk.js';
import { counted, figure, sentence } from '../words.js';
import AppIcon from './AppIcon.vue';
import IconButton from './IconButton.vue';

const { phase, pace, speed, canWalk, isUnderWay, hindrance, walked, trip, replans } = walk;
const speedText = computed(() => `${figure(speed.value, speed.value < 100 ? 1 : 0)} m/s`);
const state = computed(() => (hindrance.value ? 'Blocked' : sentence(phase.value)));
const distances = computed(() => {
  const known = [walked.value, isUnderWay.value ? trip.value : undefined];
  return known.flatMap((it) => (it === undefined ? [] : figure(it, 1))).join(' of ');
});

function walkOrPause(): void {
  reveal.stop();
  search.stop();
  walk.walkOrPause();
}
</script>

<template>
  <section class="card" aria-label="Character">
    <div class="row">
      <button class="primary" :disabled="!canWalk && !isUnderWay" @click="walkOrPause">
        <AppIcon :name="phase === 'walking' ? 'pause' : 'play'" />
        {{ phase === 'walking' ? 'Pause' : 'Walk' }}
      </button>
      <IconButton
        icon="back"
        label="Back to the start"
        :disabled="phase === 'ready'"
        @click="walk.goBack"
      />
    </div>
    <p class="state">
      <b role="status" :class="{ bad: hindrance }">{{ state }}</b>
      <span v-if="phase !== 'ready'" class="muted">
        {{ distances }} m · {{ counted(replans, 'replan') }}
      </span>
    </p>
    <div class="row grow pace">
      <label class="muted" for="speed">Speed</label>
      <input
        id="speed"
        v-model.number="pace"
        class="grow"
        type="range"
        min="0.25"
        max="12"
        step="0.25"
        :aria-valuetext="speedText"
      />
      <span class="speed">{{ speedText }}</span>
    </div>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.25rem 0.75rem;
  width: min(40rem, 100%);
  padding: 0.375rem 0.75rem 0.375rem 0.375rem;
  white-space: nowrap;
}
.primary {
  width: 5.25rem;
}
.state {
  display: flex;
  gap: 0.5rem;
  min-width: 13.5rem;
}
b {
  font-weight: 600;
}
.pace {
  flex-basis: 12rem;
  gap: 0.5rem;
  padding-left: 0.375rem;
}
.speed {
  min-width: 3.5rem;
  text-align: right;
}
@container (max-width: 30rem) {
  section {
    column-gap: 0.5rem;
    padding: 0.25rem 0.5rem 0.25rem 0.25rem;
  }
  .state {
    flex-direction: column;
    gap: 0;
    min-width: 8.5rem;
    font-size: 0.6875rem;
    line-height: 1.25;
  }
  .pace {
    flex-basis: 2rem;
    padding: 0;
  }
  .pace > :not(input) {
    position: absolute;
    clip-path: inset(50%);
  }
}
</style>
