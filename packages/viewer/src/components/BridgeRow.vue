<!-- One bridge's place and direction. -->
<script setup lang="ts">
import type { Bridge } from '../maps/bridge.js';
import { readPoint, spellPlace } from '../maps/places.js';
import { changeBridge, removeBridge } from '../state/bridges.js';
import { map } from '../state/map.js';
import IconButton from './IconButton.vue';
import TextField from './TextField.vue';

const { bridge } = defineProps<{ bridge: Bridge }>();

function moveTo(text: string): void {
  if (map.value) changeBridge(bridge, { position: readPoint(map.value, text) });
}
</script>

<template>
  <div class="stack thing" role="group" :aria-label="bridge.id">
    <TextField :label="bridge.id" :value="spellPlace(bridge.position)" :accept="moveTo">
      <IconButton
        class="quiet"
        icon="close"
        :label="`Remove ${bridge.id}`"
        @click="removeBridge(bridge)"
      />
    </TextField>
    <div class="row options">
      <label class="row">
        <input
          type="checkbox"
          :checked="bridge.isTurned"
          @change="changeBridge(bridge, { isTurned: !bridge.isTurned })"
        />
        Turned
      </label>
      <span class="muted">Drag to move</span>
    </div>
  </div>
</template>
