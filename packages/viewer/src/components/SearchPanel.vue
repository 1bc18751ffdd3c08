<!-- Watching the search, revealing its route, and comparing algorithms. -->
<script setup lang="ts">
import { ref } from 'vue';
import { COLORS, css } from '../palette.js';
import { plan } from '../state/plan.js';
import { reveal, search, sets } from '../state/playback.js';
import { route } from '../state/route.js';
import { figure } from '../words.js';
import AppIcon from './AppIcon.vue';
import CompareDialog from './CompareDialog.vue';
import PanelSection from './PanelSection.vue';
import PlayerControls from './PlayerControls.vue';

const isComparing = ref(false);
</script>

<template>
  <PanelSection title="Search">
    <p class="row muted">
      <span class="grow">Explore</span>
      <template v-for="set in ['open', 'closed'] as const" :key="set">
        <i class="swatch" :style="{ background: css(COLORS[set]) }" />
        <span>{{ sets && figure(sets[set]) }} {{ set }}</span>
      </template>
    </p>
    <PlayerControls :player="search" name="the search" :disabled="!plan?.route" />
    <p class="row muted">
      <span class="grow">Reveal the route</span>
      <span v-if="reveal.position !== undefined">{{ reveal.position }} of {{ reveal.length }}</span>
    </p>
    <PlayerControls :player="reveal" name="the reveal" :disabled="!route" />
    <button :disabled="!plan?.route" @click="isComparing = true">
      <AppIcon name="compare" /> Compare algorithms
    </button>
    <CompareDialog v-if="isComparing" @close="isComparing = false" />
  </PanelSection>
</template>

<style scoped>
p {
  margin-bottom: -0.25rem;
}
button {
  margin-top: 0.25rem;
}
</style>
