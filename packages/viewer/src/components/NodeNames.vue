<!-- The names of as many of a graph's nodes as there is room for. Zooming in shows more. -->
<script setup lang="ts">
import { computed } from 'vue';
import { vectorAt } from '../maps/vectors.js';
import { view } from '../scene/index.js';
import { map } from '../state/map.js';
import { heights, showsNames } from '../state/view.js';

/** In pixels: about the width of a letter, and the room that a name keeps round itself. */
const [LETTER, ASIDE, LINE] = [6, 14, 20];
/** A node that is no junction needs this many times that room. */
const ALONG_A_LANE = 2.5;
const [MOST_NAMES, MOST_TRIED] = [150, 3000];

/** Junctions and dead ends come before the nodes along a lane. */
const nodes = computed(() => {
  const { geometry, layout } = map.value ?? {};
  if (geometry?.kind !== 'graph' || !layout || !showsNames.value) return [];
  const neighbours = geometry.ids.map(() => new Set<number | undefined>());
  geometry.edges.forEach((node, at) => neighbours[node]?.add(geometry.edges[at ^ 1]));
  return geometry.ids
    .map((id, at) => ({
      id,
      point: layout.toStage(vectorAt(geometry.positions, at)),
      rank: Math.abs((neighbours[at]?.size ?? 0) - 2),
    }))
    .sort((a, b) => b.rank - a.rank);
});

const names = computed(() => {
  const placed: { id: string; x: number; y: number }[] = [];
  if (!view.value) return placed;
  const [{ project, size }, [low, high]] = [view.value, heights.value];
  let tried = 0;
  for (const { id, point, rank } of nodes.value) {
    const { x = -1, y = -1 } = (point.y >= low && point.y <= high && project(point)) || {};
    if (x < 0 || y < 0 || x > size.x || y > size.y) continue;
    const room = rank > 0 ? 1 : ALONG_A_LANE;
    const isInWay = (other: (typeof placed)[number]) =>
      Math.abs(other.y - y) < room * LINE &&
      Math.abs(other.x - x) < room * ASIDE + (LETTER * (other.id.length + id.length)) / 2;
    if (!placed.some(isInWay)) placed.push({ id, x, y });
    if (placed.length === MOST_NAMES || ++tried === MOST_TRIED) break;
  }
  return placed;
});
</script>

<template>
  <ul v-if="names.length > 0" aria-label="Names of nodes">
    <li
      v-for="{ id, x, y } in names"
      :key="id"
      :style="{ translate: `calc(${x}px - 50%) ${y + 5}px` }"
    >
      {{ id }}
    </li>
  </ul>
</template>

<style scoped>
ul {
  position: absolute;
  inset: 0;
  pointer-events: none;
}
li {
  position: absolute;
  padding: 0 3px;
  border-radius: 3px;
  background: #131824b8;
  font-size: 10px;
  white-space: nowrap;
}
</style>
