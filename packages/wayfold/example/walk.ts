import { Timer, Vector3 } from 'three';
import { Navigation } from 'wayfold/three';
import { camera, cart, character, level, renderer, scene } from './scene.js';

const navigation = await Navigation.bake(level, { radius: 0.4 });
navigation.addObstacle(cart);
navigation.addAgent(character, { speed: 3, height_offset: 0.9 }).goTo(new Vector3(8, 0, 0));

const timer = new Timer();
renderer.setAnimationLoop(() => {
  cart.position.z = Math.sin(timer.update().getElapsed());
  navigation.update(timer.getDelta());
  renderer.render(scene, camera);
});
