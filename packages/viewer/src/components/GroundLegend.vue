<!-- The map's areas with their costs, or its islands, in the colours that the ground has. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Area } from 'wayfold';
import type { OpenMap } from '../maps/open-map.js';
import { css, islandColor } from '../palette.js';
import { areas, changeArea } from '../state/areas.js';
import { colorBy, showsIslands } from '../state/view.js';
import { counted, figure, sentence } from '../words.js';
import ChoiceGroup from './ChoiceGroup.vue';
import NumberField from './NumberField.vue';

/** A noisy floor plan can have a million islands, so they are listed this many at a time. */
const PAGE = 200;

const { map } = defineProps<{ map: OpenMap }>();

const options = computed(() => [
  { value: 'area' as const, name: map.report.kind === 'graph' ? 'Plain' : 'Areas' },
  { value: 'island' as const, name: 'Islands' },
]);

const listed = ref(PAGE);
const islands = computed(() =>
  map.report.islands
    .slice(0, listed.value)
    .map((it) => ('ground' in it ? `${figure(it.ground, 1)} m²` : counted(it.nodes, 'node'))),
);

function nameOf({ area, name }: Area): string {
  return name ? sentence(name) : area === 0 ? 'Ground' : `Area ${area}`;
}
</script>

<template>
  <div class="field">
    <span>Colour by</span>
    <ChoiceGroup v-model="colorBy" label="Colour by" :options />
  </div>
  <ul v-if="showsIslands" class="listing" aria-label="Islands" tabindex="0">
    <li v-for="(size, island) in islands" :key="island" class="row">
      <i class="swatch" :style="{ background: css(islandColor(island)) }" />
      <span class="grow">Island {{ island }}</span>
      <span class="muted">{{ size }}</span>
    </li>
    <li v-if="map.report.islands.length > listed">
      <button @click="listed += PAGE">
        List more of the other {{ figure(map.report.islands.length - listed) }}
      </button>
    </li>
  </ul>
  <ul v-if="colorBy === 'area' && areas.length > 0" aria-label="Areas">
    <li v-for="it in areas" :key="it.area" class="row">
      <i class="swatch" :style="{ background: css(it.color) }" />
      <span class="grow">{{ nameOf(it) }}</span>
      <span class="muted">cost</span>
      <NumberField
        :aria-label="`Cost of ${nameOf(it)}`"
        :value="it.cost ?? 1"
        :min="1e-6"
        :max="1e6"
        @accept="(cost) => changeArea(it.area, { cost })"
      />
      <input
        type="checkbox"
        :aria-label="`Allow ${nameOf(it)}`"
        title="Whether routes may use it"
        :checked="!it.excluded"
        @change="changeArea(it.area, { excluded: !it.excluded })"
      />
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  gap: 0.25rem;
}
</style>
