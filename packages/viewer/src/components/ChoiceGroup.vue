<!-- Radio buttons, as one row of segments. -->
<script setup lang="ts" generic="Value">
import { useId } from 'vue';
import AppIcon from './AppIcon.vue';
import type { IconName } from './icons.js';

defineProps<{ label: string; options: { value: Value; name: string; icon?: IconName }[] }>();
const chosen = defineModel<Value>({ required: true });
const group = useId();
</script>

<template>
  <div class="choices" role="radiogroup" :aria-label="label">
    <label v-for="{ value, name, icon } in options" :key="name" :title="icon && name">
      <input type="radio" :name="group" :checked="value === chosen" @change="chosen = value" />
      <AppIcon v-if="icon" :name="icon" />
      <span :class="{ spare: icon }">{{ name }}</span>
    </label>
  </div>
</template>

<style scoped>
.choices {
  display: flex;
  padding: 2px;
  border-radius: calc(var(--radius) + 1px);
  background: var(--field);
}
label {
  position: relative;
  display: flex;
  flex: auto;
  align-items: center;
  justify-content: center;
  gap: 0.3125rem;
  height: 1.625rem;
  padding: 0 0.5625rem;
  border-radius: calc(var(--radius) - 1px);
  color: var(--muted);
  font-weight: 500;
  white-space: nowrap;
}
label:hover {
  color: var(--text);
}
label:has(:checked) {
  background: var(--hover);
  color: var(--text);
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  border-radius: inherit;
  appearance: none;
  cursor: pointer;
}
@container (max-width: 46rem) {
  label:not(:has(:checked)) .spare {
    position: absolute;
    width: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
}
@container (max-width: 26rem) {
  label {
    padding: 0 0.3125rem;
  }
}
</style>
