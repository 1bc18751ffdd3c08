<!-- The route's measures, or why there is none. -->
<script setup lang="ts">
import { computed } from 'vue';
import { fault } from '../state/fault.js';
import { judgement, outcome, route } from '../state/route.js';
import { figure, metres, sentence } from '../words.js';
import FactList from './FactList.vue';
import PanelSection from './PanelSection.vue';

const facts = computed(() => {
  if (!route.value || !outcome.value) return {};
  const { cost, exact, points, nodes, start_moved, goal_moved } = route.value;
  const { over_straight, over_manhattan, clearance, sharpest_turn } = judgement.value ?? {};
  const times = (ratio?: number | null) => typeof ratio === 'number' && `${figure(ratio, 2)} ×`;
  return {
    Cost: figure(cost, 2),
    'Best possible': exact ? 'Yes' : 'Not promised',
    [nodes ? 'Nodes' : 'Points']: figure((nodes ?? points).length),
    Expanded: figure(outcome.value.work),
    'Over straight line': times(over_straight),
    'Over Manhattan': times(over_manhattan),
    'Least clearance': clearance && metres(clearance.value),
    'Sharpest turn': sharpest_turn && `${figure((sharpest_turn.value * 180) / Math.PI)}°`,
    'Start moved': start_moved >= 0.005 && metres(start_moved),
    'Goal moved': goal_moved >= 0.005 && metres(goal_moved),
  };
});
</script>

<template>
  <PanelSection title="Report">
    <p class="row headline">
      <b v-if="route?.points.length" class="length">{{ metres(route.length) }}</b>
      <span role="status" :class="['badge', route ? 'good' : outcome ? 'bad' : 'muted']">
        {{ route ? 'Complete' : outcome ? 'No route' : 'Set a start and a goal' }}
      </span>
    </p>
    <FactList v-if="route" :facts />
    <p v-else-if="outcome">{{ fault?.message ?? sentence(outcome.refusal ?? '') }}</p>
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
.good {
  color: var(--good);
}
</style>
