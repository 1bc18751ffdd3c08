<!-- The settings with which the map is read and baked. An empty one has its default. -->
<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { BAKE_FIELDS, FILE_FIELDS, entriesOf, settingsOf, type Entries } from '../maps/settings.js';
import { map, open, recipe } from '../state/map.js';
import PanelSection from './PanelSection.vue';

const entries = ref<Entries>({});
watch(recipe, (now) => (entries.value = entriesOf(now?.settings ?? {})), { immediate: true });

const source = computed(() => recipe.value?.source);
/** Nothing is known about a file that could not be read. */
const report = computed(() => (map.value?.source === source.value ? map.value?.report : undefined));
const isBaked = computed(() => Boolean(report.value?.bake));
const suitable = computed(() => {
  if (source.value?.takes === 'bake') return BAKE_FIELDS;
  const kind = isBaked.value ? 'scene' : report.value?.kind;
  return [...FILE_FIELDS, ...BAKE_FIELDS].filter(
    (it) =>
      !kind ||
      it.suits.includes(kind) ||
      entries.value[it.key] ||
      (it.suits.includes('scene') && entries.value.as === 'scene'),
  );
});
const fields = computed(() => suitable.value.filter(({ needs }) => !needs || entries.value[needs]));

function placeholderOf(key: string): string {
  const used = Object.entries(report.value?.bake ?? {}).find(([name]) => name === key)?.[1];
  return used === undefined ? 'default' : String(Number(used.toPrecision(3)));
}

function submit(): void {
  if (source.value) void open(source.value, settingsOf(entries.value));
}
</script>

<template>
  <PanelSection v-if="source?.takes" :title="source.takes === 'bake' ? 'Bake' : 'Read and bake'">
    <form @submit.prevent="submit">
      <div v-for="{ key, label, options, min, max, isText } in fields" :key>
        <label class="muted" :for="`setting-${key}`">{{ label }}</label>
        <select v-if="options" :id="`setting-${key}`" v-model="entries[key]">
          <option v-for="(name, value) in options" :key="value" :value>{{ name }}</option>
        </select>
        <input v-else-if="isText" :id="`setting-${key}`" v-model="entries[key]" type="text" />
        <input
          v-else
          :id="`setting-${key}`"
          v-model="entries[key]"
          type="number"
          step="any"
          :min="min ?? 0"
          :max
          :placeholder="placeholderOf(key)"
        />
      </div>
      <button>{{ isBaked || source.takes === 'bake' ? 'Bake again' : 'Read again' }}</button>
    </form>
  </PanelSection>
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 0.375rem;
}
label {
  display: block;
  margin-bottom: 0.125rem;
  font-size: 0.75rem;
  white-space: nowrap;
}
input[type='number'] {
  padding-right: 0.125rem;
}
select {
  padding: 0 0 0 0.25rem;
}
button {
  grid-column: 1 / -1;
  margin-top: 0.25rem;
}
</style>
