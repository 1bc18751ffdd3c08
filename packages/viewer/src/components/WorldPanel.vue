<!-- Changing the world: crates, bridges, painted cells, closed lanes and the crowd. -->
<script setup lang="ts">
import { readPoint } from '../maps/places.js';
import { addBridge, bridges } from '../state/bridges.js';
import { MOST_AGENTS, crowdSize, members } from '../state/crowd.js';
import { closedLanes, readLane, toggleLane } from '../state/lanes.js';
import { map } from '../state/map.js';
import { addCrate, crates } from '../state/obstacles.js';
import { BRUSHES, brush, paintAlong } from '../state/paint.js';
import { tool } from '../state/tools.js';
import { sentence } from '../words.js';
import AppIcon from './AppIcon.vue';
import BridgeRow from './BridgeRow.vue';
import ChoiceGroup from './ChoiceGroup.vue';
import CrateRow from './CrateRow.vue';
import IconButton from './IconButton.vue';
import PanelSection from './PanelSection.vue';
import TextField from './TextField.vue';

const brushes = BRUSHES.toReversed().map((it) => ({ value: it, name: sentence(it) }));

function paintAt(text: string): void {
  const point = map.value && readPoint(map.value, text);
  if (point) paintAlong(point, point);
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
    <template v-if="map?.world.takesPieces">
      <button @click="addBridge"><AppIcon name="add" /> Add a bridge</button>
      <BridgeRow v-for="bridge in bridges" :key="bridge.id" :bridge />
    </template>
    <template v-if="map?.geometry.kind === 'grid'">
      <div class="field">
        <span>Brush</span>
        <ChoiceGroup v-model="brush" label="Brush" :options="brushes" @change="tool = 'paint'" />
      </div>
      <TextField label="Paint at" placeholder="x, y, z" :accept="paintAt" />
    </template>
    <template v-if="map?.geometry.kind === 'graph'">
      <TextField
        label="Close lane"
        placeholder="Node id, node id"
        :accept="(text) => toggleLane(readLane(text))"
      />
      <div v-for="{ id, edge } in closedLanes" :key="id" class="field">
        <span>{{ id }}</span>
        <div class="row">
          <span class="grow">{{ edge[0] }} – {{ edge[1] }}</span>
          <IconButton
            class="quiet"
            icon="close"
            :label="`Remove ${id}`"
            @click="toggleLane(edge)"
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
