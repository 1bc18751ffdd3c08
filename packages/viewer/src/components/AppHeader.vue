<!-- The samples, and opening and saving files. -->
<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { SAMPLES } from '../samples/index.js';
import { map, open, openFiles, progress, recipe } from '../state/map.js';
import { plan } from '../state/plan.js';
import { saveMap, saveRoute } from '../state/save.js';
import AppIcon from './AppIcon.vue';
import ChoiceGroup from './ChoiceGroup.vue';

const options = SAMPLES.map((value) => ({ value, name: value.name }));
const sample = computed({
  get: () => recipe.value?.source,
  set: (source) => source && void open(source),
});
const chooser = useTemplateRef<HTMLInputElement>('chooser');

function onChosen(): void {
  if (!chooser.value) return;
  openFiles([...(chooser.value.files ?? [])]);
  // The same file can then be chosen again.
  chooser.value.value = '';
}
</script>

<template>
  <header>
    <h1 class="row"><img src="/icon.svg" alt="" width="24" height="24" /> Wayfold</h1>
    <ChoiceGroup v-model="sample" label="Sample" :options />
    <button @click="chooser?.click()"><AppIcon name="open" /> Open files</button>
    <input ref="chooser" type="file" multiple hidden @change="onChosen" />
    <div class="row saving">
      <button class="quiet" :disabled="!map || Boolean(progress)" @click="saveMap">
        <AppIcon name="save" /> Save map
      </button>
      <button class="quiet" :disabled="!plan?.route" @click="saveRoute">
        <AppIcon name="save" /> Save route
      </button>
    </div>
  </header>
</template>

<style scoped>
header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.5rem;
  padding: 0.625rem 1rem;
  border-bottom: 1px solid var(--rule);
}
h1 {
  flex: 1 0 auto;
  gap: 0.5rem;
  font-size: 1.0625rem;
  font-weight: 680;
  letter-spacing: -0.015em;
}
.saving {
  margin-left: auto;
}
@media (min-width: 860px) {
  h1 {
    flex: 0 0 17.75rem;
  }
}
</style>
