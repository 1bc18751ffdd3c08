<!-- A labelled line of text. What `accept` throws is shown under it. -->
<script setup lang="ts">
import { ref, useId, useTemplateRef, watch } from 'vue';
import { map } from '../state/map.js';
import { messageOf } from '../words.js';

const props = defineProps<{
  label: string;
  /** Without one, the field is a command: it acts on Enter, and is then emptied. */
  value?: string;
  placeholder?: string;
  accept: (text: string) => void;
}>();

const id = useId();
const input = useTemplateRef('input');
const text = ref(props.value ?? '');
const problem = ref<string>();
let isEdited = false;
/** From when it takes the focus until its text is accepted. */
let isInUse = false;

function refresh(): void {
  [text.value, problem.value, isEdited] = [props.value ?? '', undefined, false];
}

function commit(): void {
  try {
    if (isEdited) props.accept(text.value);
    [problem.value, isEdited, isInUse] = [undefined, false, false];
    if (props.value === undefined) text.value = '';
  } catch (error) {
    problem.value = messageOf(error);
  }
}

function onInput(): void {
  isEdited = isInUse = true;
}

function onFocus(): void {
  isInUse = true;
}

function onBlur(): void {
  if (props.value === undefined) return;
  if (isEdited) commit();
  else refresh();
}

// A value that changes by itself must not write over what is being typed.
watch(
  () => props.value,
  () => (isInUse && document.activeElement === input.value ? undefined : refresh()),
);
watch(() => map.value?.layout, refresh);
</script>

<template>
  <div class="field">
    <label :for="id">{{ label }}</label>
    <div class="row">
      <input
        :id
        ref="input"
        v-model="text"
        type="text"
        autocomplete="off"
        spellcheck="false"
        :placeholder
        :aria-invalid="problem !== undefined"
        :aria-describedby="problem && `${id}-problem`"
        @input="onInput"
        @focus="onFocus"
        @blur="onBlur"
        @keydown.enter="commit"
        @keydown.esc="refresh"
      />
      <slot />
    </div>
    <p v-if="problem" :id="`${id}-problem`" class="bad" role="alert">{{ problem }}</p>
  </div>
</template>

<style scoped>
p {
  grid-column: 1 / -1;
}
</style>
