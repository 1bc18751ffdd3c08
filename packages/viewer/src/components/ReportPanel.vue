<!-- The route's measures, or why there is none. -->
<script setup lang="ts">
import { computed } from 'vue';
import { fault } from '../state/fault.js';
import { map } from '../state/map.js';
import { plan } from '../state/plan.js';
import { keepsToCells } from '../state/query.js';
import { judgement, route } from '../state/route.js';
import { isUnderWay, trip, walked } from '../state/walk.js';
import { figure, metres, sentence } from '../words.js';
import FactList from './FactList.vue';
import PanelSection from './PanelSection.vue';

const facts = computed(() => {
  if (!route.value || !plan.value) return {};
  const { cost, exact, points, nodes, start_moved, goal_moved } = route.value;
  const { over_straight, over_manhattan, clearance, sharpest_turn } = judgement.value ?? {};
  const times = (ratio?: number | null) => typeof ratio === 'number' && `${figure(ratio, 2)} ×`;
  return {
    Length: isUnderWay.value && metres(route.value.length),
    Cost: figure(cost, 2),
    'Best possible': exact ? 'Yes' : 'Not promised',
    [nodes ? 'Nodes' : 'Points']: figure((nodes ?? points).length),
    Expanded: figure(plan.value.work),
    'Over straight line': times(over_straight),
    'Over Manhattan': times(over_manhattan),
    'Least clearance': clearance && metres(clearance.value),
    'Sharpest turn': sharpest_turn && `${figure((sharpest_turn.value * 180) / Math.PI)}°`,
    'Start moved': start_moved >= 0.005 && metres(start_moved),
    'Goal moved': goal_moved >= 0.005 && metres(goal_moved),
  };
});

const headline = computed(() => {
  if (isUnderWay.value && trip.value === undefined) return { state: 'Blocked', look: 'bad' };
  if (isUnderWay.value) return { state: 'Whole trip', look: 'good', length: trip.value };
  if (!route.value)
    return plan.value
      ? { state: 'No route', look: 'bad' }
      : { state: 'Set a start and a goal', look: 'muted' };
  const { points, length } = route.value;
  return { state: 'Complete', look: 'good', length: points.length > 0 ? length : undefined };
});

/** A walker cuts the corners of a route from cell to cell, so its trip can be the shorter. */
const heading = computed(() => {
  if (!route.value) return 'No route from the start now';
  const byCells = map.value?.geometry.kind === 'grid' && keepsToCells.value;
  return `The route ${byCells ? 'by cells ' : ''}from the start now`;
});
</script>

<template>
  <PanelSection title="Report">
    <p class="row headline">
      <b v-if="headline.length !== undefined" class="length">{{ metres(headline.length) }}</b>
      <span role="status" :class="['badge', headline.look]">{{ headline.state }}</span>
    </p>
    <p v-if="fault || plan?.refusal">{{ fault?.message ?? sentence(plan?.refusal ?? '') }}</p>
    <template v-if="isUnderWay">
      <FactList
        :facts="{ Walked: metres(walked), Left: trip !== undefined && metres(trip - walked) }"
      />
      <h3 class="muted">
        {{ heading }}
      </h3>
    </template>
    <FactList v-if="route" :facts />
    <ol v-if="route?.nodes?.length" class="listing nodes" aria-label="Nodes" tabindex="0">
      <li v-for="(id, at) in route.nodes" :key="at">{{ id }}</li>
    </ol>
  </PanelSection>
</template>

<style scoped>
.headline {
  justify-content: space-between;
}
.length {
  font-size: 1.75rem;
  font-weight: 620;
  letter-spacing: -0.02em;
  line-height: 1.1;
}
.badge {
  flex: none;
  padding: 0.125rem 0.5625rem;
  border-radius: 1rem;
  background: color-mix(in srgb, currentcolor 14%, transparent);
  font-size: 0.75rem;
  font-weight: 600;
}
h3 {
  padding-top: 0.5rem;
  border-top: 1px solid var(--rule);
  font-size: 0.75rem;
  font-weight: 500;
}
.nodes {
  display: flex;
  flex-wrap: wrap;
  gap: 0.1875rem;
  max-height: 6.5rem;
}
.nodes li {
  padding: 0 0.3125rem;
  border-radius: 4px;
  background: var(--raised);
  font-size: 0.75rem;
}
.good {
  color: var(--good);
}
</style>
