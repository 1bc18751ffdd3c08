<!-- The settings with which the map is read and baked. An empty one has its default. -->
<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { entriesOf, fieldsFor, settingsOf, type Entries } from '../maps/settings.js';
import { failure, map, open, recipe } from '../state/map.js';
import PanelSection from './PanelSection.vue';

const entries = ref<Entries>({});
watch(recipe, (now) => (entries.value = entriesOf(now?.settings ?? {})), { immediate: true });

const source = computed(() => recipe.value?.source);
/** Nothing is known about a file that could not be read, but for what its error advises. */
const own = computed(() => (map.value?.source === source.value ? map.value : undefined));
const fields = computed(() =>
  fieldsFor(own.value?.made.choices ?? [], entries.value, failure.value),
);

function placeholderOf(key: string): string {
  const used = Object.entries(own.value?.report.bake ?? {}).find(([name]) => name === key)?.[1];
  if (used !== undefined) return String(Number(used.toPrecision(3)));
  return key === 'drop' || key === 'jump' ? 'none' : 'default';
}

function submit(): void {
  if (source.value) void open(source.value, settingsOf(entries.value));
}
</script>

<template>
  <PanelSection
    v-if="source && fields.length > 0"
    :title="source.isFile ? 'Read and bake' : 'Bake'"
  >
    <p v-if="source.isFile">{{ source.name }} <span v-if="!own" class="bad">is not open</span></p>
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
      <button>{{ own?.report.bake ? 'Bake again' : 'Read again' }}</button>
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
