<!-- Every algorithm's search and route, side by side. -->
<script setup lang="ts">
import { nextTick, onMounted, shallowRef, useTemplateRef } from 'vue';
import type { Algorithm } from 'wayfold';
import { stage } from '../scene/index.js';
import { enter, rivals, type Entry } from '../state/comparison.js';
import { map } from '../state/map.js';
import { preview } from '../state/playback.js';
import { choices, query } from '../state/query.js';
import { ALGORITHM_NAMES, figure, metres } from '../words.js';
import FactList from './FactList.vue';
import IconButton from './IconButton.vue';

const ASPECT = 3 / 2;

const emit = defineEmits<{ close: [] }>();
const dialog = useTemplateRef<HTMLDialogElement>('dialog');
const [compared, asked] = [map.value, query.value];
const cards = shallowRef<{ algorithm: Algorithm; entry?: Entry; picture?: string }[]>(
  compared ? rivals(compared).map((algorithm) => ({ algorithm })) : [],
);

onMounted(async () => {
  dialog.value?.showModal();
  for (const [at, { algorithm }] of cards.value.entries()) {
    await new Promise(requestAnimationFrame);
    if (!dialog.value?.open || !compared || !asked || compared !== map.value) return;
    const entry = (preview.value = enter(compared, asked, algorithm));
    await nextTick();
    cards.value = cards.value.with(at, { algorithm, entry, picture: stage.value?.picture(ASPECT) });
    preview.value = undefined;
  }
});

function factsOf({ route, work, milliseconds }: Entry) {
  return {
    Length: route ? route.points.length > 0 && metres(route.length) : 'No route',
    Cost: route && figure(route.cost, 2),
    Expanded: figure(work),
    Time: milliseconds < 1 ? `${figure(1000 * milliseconds)} µs` : `${figure(milliseconds, 1)} ms`,
  };
}

function choose(algorithm: Algorithm): void {
  choices.algorithm = algorithm;
  dialog.value?.close();
}
</script>

<template>
  <dialog ref="dialog" aria-labelledby="comparison" @close="emit('close')">
    <header class="row">
      <h2 id="comparison" class="grow">Algorithms, side by side</h2>
      <IconButton class="quiet" icon="close" label="Close" @click="dialog?.close()" />
    </header>
    <ul :style="{ '--columns': cards.length === 4 ? 2 : Math.min(cards.length, 3) }">
      <li v-for="{ algorithm, entry, picture } in cards" :key="algorithm" class="stack">
        <div class="picture" :style="{ aspectRatio: ASPECT }">
          <img v-if="picture" :src="picture" :alt="`The search of ${ALGORITHM_NAMES[algorithm]}`" />
        </div>
        <div class="row">
          <h3 class="grow">{{ ALGORITHM_NAMES[algorithm] }}</h3>
          <button :aria-label="`Use ${ALGORITHM_NAMES[algorithm]}`" @click="choose(algorithm)">
            Use
          </button>
        </div>
        <FactList v-if="entry" :facts="factsOf(entry)" />
        <p v-else class="muted">Searching…</p>
      </li>
    </ul>
  </dialog>
</template>

<style scoped>
dialog {
  margin: auto;
  padding: 0.875rem 1.25rem 1.25rem;
  border: 1px solid var(--rule);
  border-radius: 14px;
  background: var(--panel);
  color: inherit;
}
dialog::backdrop {
  background: #070a10d0;
}
h2 {
  font-size: 1rem;
}
h3 {
  font-size: 0.875rem;
}
ul {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 19rem));
  gap: 1.25rem;
  margin-top: 0.75rem;
}
li {
  align-content: start;
  gap: 0.375rem;
}
.picture {
  border-radius: 9px;
  background: #1f283d;
}
img {
  display: block;
  width: 100%;
}
@media (max-width: 620px) {
  ul {
    grid-template-columns: repeat(2, minmax(0, 19rem));
    gap: 0.75rem;
  }
}
</style>
