// An ordinary three.js scene, which knows nothing of Wayfold.

import * as THREE from 'three';

function box(color: number, size: THREE.Vector3Tuple, position: THREE.Vector3Tuple): THREE.Mesh {
  const mesh = new THREE.Mesh(
    new THREE.BoxGeometry(...size),
    new THREE.MeshLambertMaterial({ color }),
  );
  mesh.position.set(...position);
  return mesh;
}

export const level = new THREE.Group().add(
  box(0xd9d4c7, [20, 0.2, 12], [0, -0.1, 0]),
  box(0x8a93a0, [0.4, 2, 7], [-4, 1, -2.5]),
  box(0x8a93a0, [0.4, 2, 7], [5, 1, -2.5]),
);

export const cart = box(0xe09a2b, [1.5, 1, 5], [0.5, 0.5, 0]);

export const character = new THREE.Mesh(
  new THREE.CapsuleGeometry(0.3, 1.2),
  new THREE.MeshLambertMaterial({ color: 0x2b6fe0 }),
);
character.position.set(-8, 0.9, 0);

const sun = new THREE.DirectionalLight(0xffffff, 1.5);
sun.position.set(3, 8, 5);
export const scene = new THREE.Scene().add(
  level,
  cart,
  character,
  sun,
  new THREE.AmbientLight(0xffffff, 1.4),
);
scene.background = new THREE.Color(0xf4f6f8);

export const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(0, 15, 16);
camera.lookAt(0, 0, 0);

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
