<!-- What the map is, and which of its parts are shown. -->
<script setup lang="ts">
import { computed } from 'vue';
import { map } from '../state/map.js';
import { showsNames, showsScenery, showsSeams, storey } from '../state/view.js';
import { figure, plain, sentence } from '../words.js';
import FactList from './FactList.vue';
import GroundLegend from './GroundLegend.vue';
import { factsOf } from './map-facts.js';
import PanelSection from './PanelSection.vue';

const storeys = computed(() => {
  const { storeys = [], layout } = map.value ?? {};
  const foot = layout?.bounds.min[layout.up] ?? 0;
  return storeys.map((height, at) => `${at + 1}, at ${figure(foot + height, 1)} m`);
});
</script>

<template>
  <PanelSection v-if="map" title="Map">
    <FactList :facts="factsOf(map)" />
    <p v-for="(note, at) in map.made.notes" :key="at" class="note muted">
      {{ sentence(plain(note)) }}
    </p>
    <p v-if="!map.hasPositions" class="note muted">
      The nodes have no positions, so they are drawn in columns, and nothing can walk between them.
    </p>
    <div v-if="storeys.length > 1" class="field">
      <label for="storey">Storey</label>
      <select id="storey" v-model="storey">
        <option :value="undefined">All</option>
        <option v-for="(name, at) in storeys" :key="at" :value="at">{{ name }}</option>
      </select>
    </div>
    <GroundLegend :map />
    <label v-if="map.report.kind === 'navmesh'" class="row">
      <input v-model="showsSeams" type="checkbox" /> Show repaired seams
    </label>
    <label v-if="map.report.kind === 'graph'" class="row">
      <input v-model="showsNames" type="checkbox" /> Show the nodes’ names
    </label>
    <label v-if="map.isBakedScene" class="row">
      <input v-model="showsScenery" type="checkbox" /> Show the scene
    </label>
  </PanelSection>
</template>

<style scoped>
.note {
  padding-left: 0.625rem;
  border-left: 2px solid var(--hover);
  font-size: 0.75rem;
}
</style>
