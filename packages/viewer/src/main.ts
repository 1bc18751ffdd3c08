// Starts the viewer.

import { createApp } from 'vue';
import { followAddress } from './address.js';
import App from './App.vue';
import { startClock } from './state/clock.js';
import './styles/base.css';
import './styles/controls.css';

createApp(App).mount('#app');
startClock();
followAddress();
