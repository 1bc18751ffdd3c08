<!-- The map's areas with their costs, or its islands, in the colours that the ground has. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { OpenMap } from '../maps/open-map.js';
import { areaColor, css, islandColor } from '../palette.js';
import { MUD, choices } from '../state/query.js';
import { colorBy, showsIslands } from '../state/view.js';
import { counted, figure } from '../words.js';
import ChoiceGroup from './ChoiceGroup.vue';
import NumberField from './NumberField.vue';

const MOST_LISTED = 6;

const { map } = defineProps<{ map: OpenMap }>();

const options = computed(() => [
  { value: 'area' as const, name: map.report.kind === 'graph' ? 'Plain' : 'Areas' },
  { value: 'island' as const, name: 'Islands' },
]);

const islands = computed(() =>
  map.report.islands
    .slice(0, MOST_LISTED)
    .map((it) => ('ground' in it ? `${figure(it.ground, 1)} m²` : counted(it.nodes, 'node'))),
);

const areas = computed(() => {
  const { report, source } = map;
  if (report.kind === 'graph') return [];
  return report.areas.map(({ area }) => {
    const stored = report.area_defaults.find((it) => it.area === area);
    const own = source.areaNames?.[area] ?? (area === MUD && report.kind === 'grid' ? 'Mud' : '');
    return {
      area,
      name: [stored?.name, own].find(Boolean) ?? (area === 0 ? 'Ground' : `Area ${area}`),
      color: css(areaColor(report.kind, area)),
      cost: choices.costs[area] ?? (choices.excluded.includes(area) ? undefined : 1),
    };
  });
});
</script>

<template>
  <div class="field">
    <span>Colour by</span>
    <ChoiceGroup v-model="colorBy" label="Colour by" :options />
  </div>
  <ul v-if="showsIslands" aria-label="Islands">
    <li v-for="(size, island) in islands" :key="island" class="row">
      <i class="swatch" :style="{ background: css(islandColor(island)) }" />
      <span class="grow">Island {{ island }}</span>
      <span class="muted">{{ size }}</span>
    </li>
    <li v-if="map.report.islands.length > MOST_LISTED" class="muted">
      and {{ figure(map.report.islands.length - MOST_LISTED) }} more
    </li>
  </ul>
  <ul v-if="colorBy === 'area' && areas.length > 0" aria-label="Areas">
    <li v-for="{ area, name, color, cost } in areas" :key="area" class="row">
      <i class="swatch" :style="{ background: color }" />
      <span class="grow">{{ name }}</span>
      <span class="muted">{{ cost === undefined ? 'excluded' : 'cost' }}</span>
      <NumberField
        :aria-label="`Cost of ${name}`"
        :value="cost"
        :min="1e-6"
        :max="1e6"
        @accept="(value) => (choices.costs[area] = value)"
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
