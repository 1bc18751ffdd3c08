// Starts the viewer, on the sample that the address names after `#`, or else the first.

import { createApp } from 'vue';
import App from './App.vue';
import { SAMPLES } from './samples/index.js';
import { startClock } from './state/clock.js';
import { open } from './state/map.js';
import './styles/base.css';
import './styles/controls.css';

createApp(App).mount('#app');
startClock();
void open(SAMPLES.find(({ name }) => location.hash === `#${name.toLowerCase()}`) ?? SAMPLES[0]);
