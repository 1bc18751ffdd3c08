// The camera, and the pointer and keys that move it.

import { Box3, MOUSE, MathUtils, PerspectiveCamera, TOUCH, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { ViewPoint } from '../state/view.js';

/** From the top the lens is so long that nothing leans. */
const LENSES = {
  orbit: { fov: 26, direction: new Vector3(0.32, 0.84, 1).normalize() },
  top: { fov: 3, direction: new Vector3(0, 1, 1e-4).normalize() },
};
const ZOOM_KEYS: Record<string, number> = { '+': 0.8, '=': 0.8, '-': 1.25 };

export class Rig {
  readonly camera = new PerspectiveCamera();
  readonly controls: OrbitControls;
  /** Until the user moves it, it keeps all of the map in view as the window changes. */
  #isFitted = true;
  #bounds = new Box3(new Vector3(-1, 0, -1), new Vector3(1, 0, 1));
  #viewPoint: ViewPoint = 'orbit';

  constructor(canvas: HTMLCanvasElement) {
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, {
      maxPolarAngle: 1.5,
      zoomToCursor: true,
      keyPanSpeed: 24,
      keyRotateSpeed: 12,
    });
    this.controls.screenSpacePanning = false;
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener('change', () => (this.#isFitted = false));
    canvas.addEventListener('keydown', (event) => {
      const factor = ZOOM_KEYS[event.key];
      if (factor === undefined || event.ctrlKey || event.metaKey) return;
      this.camera.position.lerp(this.controls.target, 1 - factor);
      this.controls.update();
    });
  }

  /** Shows all of the bounds. */
  frame(bounds = this.#bounds, viewPoint = this.#viewPoint): void {
    [this.#bounds, this.#viewPoint] = [bounds, viewPoint];
    const { controls } = this;
    const isTop = viewPoint === 'top';
    controls.enableRotate = !isTop;
    controls.mouseButtons.LEFT = isTop ? MOUSE.PAN : MOUSE.ROTATE;
    controls.touches.ONE = isTop ? TOUCH.PAN : TOUCH.ROTATE;
    // The tools lie over the top and the bottom of the picture.
    controls.target.copy(this.fit(this.camera, 0.94, 0.8));
    const distance = controls.getDistance();
    [controls.minDistance, controls.maxDistance] = [distance / 400, distance * 4];
    controls.update();
    this.#isFitted = true;
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    if (this.#isFitted) this.frame();
  }

  /** Places a camera so that the bounds fill these shares of its picture, and gives its target. */
  fit(camera: PerspectiveCamera, across: number, down = across): Vector3 {
    const { fov, direction } = LENSES[this.#viewPoint];
    camera.fov = fov;
    camera.position.copy(direction);
    camera.lookAt(0, 0, 0);
    const half = this.#bounds.getSize(new Vector3()).multiplyScalar(0.5);
    const corners = Array.from({ length: 8 }, (_, corner) => {
      const sign = (bit: number) => (corner & bit ? 1 : -1);
      const offset = new Vector3(sign(1), sign(2), sign(4)).multiply(half);
      return offset.applyQuaternion(camera.quaternion.clone().invert());
    });
    // Two opposite sides of the view close in on the corners. The camera goes where they meet.
    const meet = (axis: 'x' | 'y', slope: number) => {
      const side = (sign: number) =>
        Math.max(...corners.map((it) => sign * it[axis] + slope * it.z));
      return { shift: (side(1) - side(-1)) / 2, distance: (side(1) + side(-1)) / (2 * slope) };
    };
    const slope = Math.tan(MathUtils.degToRad(fov / 2));
    const [x, y] = [meet('x', across * slope * camera.aspect), meet('y', down * slope)];
    const target = new Vector3(x.shift, y.shift, 0)
      .applyQuaternion(camera.quaternion)
      .add(this.#bounds.getCenter(new Vector3()));
    camera.position.copy(target).addScaledVector(direction, Math.max(x.distance, y.distance) || 1);
    return target;
  }

  /** Keeps the depth buffer's precision for the map, and brings the matrices up to date. */
  focus(camera = this.camera): PerspectiveCamera {
    const radius = this.#bounds.getSize(new Vector3()).length() + 10;
    const away = this.#bounds.getCenter(new Vector3()).distanceTo(camera.position);
    camera.near = Math.max(away - radius, camera.position.distanceTo(this.controls.target) / 20);
    camera.far = away + radius;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** The height of the picture, in metres, at the point that the camera looks at. */
  get span(): number {
    return 2 * this.controls.getDistance() * Math.tan(MathUtils.degToRad(this.camera.fov / 2));
  }
}
