<!-- Changing the world: crates, painted cells, closed lanes and the crowd. -->
<script setup lang="ts">
import { readPoint } from '../maps/places.js';
import { MOST_AGENTS, crowdSize, members } from '../state/crowd.js';
import { closedLanes, readLane, toggleLane } from '../state/lanes.js';
import { map } from '../state/map.js';
import { addCrate, crates } from '../state/obstacles.js';
import { brush, paintAlong } from '../state/paint.js';
import { tool } from '../state/tools.js';
import { sentence } from '../words.js';
import AppIcon from './AppIcon.vue';
import ChoiceGroup from './ChoiceGroup.vue';
import CrateRow from './CrateRow.vue';
import IconButton from './IconButton.vue';
import PanelSection from './PanelSection.vue';
import TextField from './TextField.vue';

const BRUSHES = (['wall', 'mud', 'floor'] as const).map((it) => ({
  value: it,
  name: sentence(it),
}));

function paintAt(text: string): void {
  const point = map.value && readPoint(map.value, text);
  if (point) void paintAlong(point, point);
}
</script>

<template>
  <PanelSection title="World">
    <template v-if="map?.hasPositions">
      <div class="field">
        <label for="crowd">Crowd</label>
        <div class="row">
          <input
            id="crowd"
            v-model.number="crowdSize"
            class="grow"
            type="range"
            :max="MOST_AGENTS"
          />
          <output class="count" aria-label="Agents">{{ members.length }}</output>
        </div>
      </div>
      <button @click="addCrate()"><AppIcon name="add" /> Add an obstacle</button>
      <CrateRow v-for="crate in crates" :key="crate.id" :crate />
    </template>
    <template v-if="map?.geometry.kind === 'grid'">
      <div class="field">
        <span>Brush</span>
        <ChoiceGroup v-model="brush" label="Brush" :options="BRUSHES" @change="tool = 'paint'" />
      </div>
      <TextField label="Paint at" placeholder="x, y, z" :accept="paintAt" />
    </template>
    <template v-if="map?.geometry.kind === 'graph'">
      <TextField
        label="Close lane"
        placeholder="Node id, node id"
        :accept="(text) => toggleLane(readLane(text))"
      />
      <div v-for="{ id, ends } in closedLanes" :key="id" class="field">
        <span>{{ id }}</span>
        <div class="row">
          <span class="grow">{{ ends[0] }} – {{ ends[1] }}</span>
          <IconButton
            class="quiet"
            icon="close"
            :label="`Remove ${id}`"
            @click="toggleLane(ends)"
          />
        </div>
      </div>
    </template>
  </PanelSection>
</template>

<style scoped>
.count {
  min-width: 1.625rem;
  text-align: right;
}
</style>
