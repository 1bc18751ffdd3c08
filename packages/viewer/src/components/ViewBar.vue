<!-- Chooses the view. -->
<script setup lang="ts">
import { stage } from '../scene/index.js';
import { viewPoint, type ViewPoint } from '../state/view.js';
import ChoiceGroup from './ChoiceGroup.vue';
import IconButton from './IconButton.vue';

const VIEWS: { value: ViewPoint; name: string }[] = [
  { value: 'orbit', name: 'Orbit' },
  { value: 'top', name: 'Top' },
];
</script>

<template>
  <div class="card row">
    <ChoiceGroup v-model="viewPoint" label="View" :options="VIEWS" />
    <IconButton class="quiet" icon="fit" label="Show the whole map" @click="stage?.rig.frame()" />
  </div>
</template>
