// Runs the example, and notes each frame where the character is.

import { Box3 } from 'three';
import { cart, character, scene } from '../../example/scene.js';
import '../../example/walk.js';

const seen = { gap: Infinity, swing: 0, cartTravel: 0 };
scene.onAfterRender = () => {
  const feet = character.position.clone().setY(0.5);
  seen.gap = Math.min(seen.gap, new Box3().setFromObject(cart).distanceToPoint(feet));
  seen.swing = Math.max(seen.swing, Math.abs(feet.z));
  seen.cartTravel = Math.max(seen.cartTravel, Math.abs(cart.position.z));
  if (Math.hypot(feet.x - 8, feet.z) < 1e-6) document.body.dataset.result = JSON.stringify(seen);
};
