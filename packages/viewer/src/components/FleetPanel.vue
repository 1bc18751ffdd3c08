<!-- Starts a fleet on a plant that has stations, and says how its orders are going. -->
<script setup lang="ts">
import { computed } from 'vue';
import { crowdSize, members } from '../state/crowd.js';
import { map } from '../state/map.js';
import { shift } from '../state/orders.js';
import { tool } from '../state/tools.js';
import { counted, figure } from '../words.js';
import AppIcon from './AppIcon.vue';
import FactList from './FactList.vue';
import PanelSection from './PanelSection.vue';

const VEHICLES = 12;

const facts = computed(() => ({
  Driving: `${shift.driving} of ${members.value.length}`,
  Carrying: `${members.value.filter((it) => it.isLoaded).length} of ${members.value.length}`,
  Delivered: counted(shift.delivered, 'order'),
  'An hour': shift.delivered > 0 && figure((3600 * shift.delivered) / shift.seconds),
  Blocked: shift.blocked > 0 && counted(shift.blocked, 'vehicle'),
  'Cut off': shift.dropped > 0 && counted(shift.dropped, 'order'),
}));

function startOrStop(): void {
  crowdSize.value = crowdSize.value > 0 ? 0 : VEHICLES;
  if (crowdSize.value > 0) tool.value = 'lane';
}
</script>

<template>
  <PanelSection v-if="map?.stations.size" title="Fleet">
    <button @click="startOrStop">
      <AppIcon :name="crowdSize > 0 ? 'close' : 'play'" />
      {{ crowdSize > 0 ? 'Remove the fleet' : 'Start a fleet' }}
    </button>
    <template v-if="crowdSize > 0">
      <FactList :facts />
      <p class="muted">Click a lane to close it, or to open it again.</p>
    </template>
  </PanelSection>
</template>
