<!-- One crate's place, size and motion. -->
<script setup lang="ts">
import { computed } from 'vue';
import { readPoint, spellPlace } from '../maps/places.js';
import type { Crate } from '../maps/stored.js';
import { map } from '../state/map.js';
import { changeCrate, removeCrate, setMoving } from '../state/obstacles.js';
import IconButton from './IconButton.vue';
import NumberField from './NumberField.vue';
import TextField from './TextField.vue';

const { crate } = defineProps<{ crate: Crate }>();

const isMoving = computed({
  get: () => crate.shuttle !== undefined,
  set: (value) => setMoving(crate, value),
});

function moveTo(text: string): void {
  if (map.value) changeCrate(crate, { position: readPoint(map.value, text) });
}
</script>

<template>
  <div v-if="map" class="stack thing" role="group" :aria-label="crate.id">
    <TextField
      :label="crate.id"
      :value="spellPlace(map.layout.round(crate.position))"
      :accept="moveTo"
    >
      <IconButton
        class="quiet"
        icon="close"
        :label="`Remove ${crate.id}`"
        @click="removeCrate(crate)"
      />
    </TextField>
    <div class="row options">
      <label class="row"><input v-model="isMoving" type="checkbox" /> Moving</label>
      <label class="row muted">
        Side
        <NumberField
          :value="crate.side"
          :min="0.01"
          :max="Math.ceil(map.layout.extent)"
          @accept="(side) => changeCrate(crate, { side })"
        />
      </label>
    </div>
  </div>
</template>
