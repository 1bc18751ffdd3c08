// The canvas and its scene, drawn only when something has changed.

import {
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Mesh,
  PerspectiveCamera,
  Plane,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Box3,
  type Material,
  type Object3D,
} from 'three';
import { ref, watchEffect } from 'vue';
import { Rig } from './camera.js';

/** As far from the map as any height need be. */
const FAR = 1e12;

export class Stage {
  readonly rig: Rig;
  /** What clicks can land on. */
  readonly solids = new Group();
  /** Counts the changes of the camera and of the canvas's size. */
  readonly viewChanges = ref(0);
  /** The metres that one pixel covers, where the camera looks. */
  readonly pixel = ref(1);
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #sun = new DirectionalLight(0xfff3e0, 1.55);
  readonly #cuts = [new Plane(new Vector3(0, 1, 0), FAR), new Plane(new Vector3(0, -1, 0), FAR)];
  #isFrameAsked = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.localClippingEnabled = true;
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#scene.add(new HemisphereLight(0xf2f6ff, 0x8c8578, 1.95), this.#sun, this.solids);
    this.rig = new Rig(canvas);
    this.rig.controls.addEventListener('change', () => this.#viewChanged());
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** Keeps in the scene what `build` makes, and builds it again when the state that it read changes. */
  show(build: () => Object3D[] | undefined, parent: Object3D = this.#scene): void {
    watchEffect((onCleanup) => {
      const group = new Group();
      build()?.forEach((object) => group.add(object));
      parent.add(group);
      this.#adopt(group);
      onCleanup(() => this.#release(group));
    });
  }

  /** Aims the sun, whose shadows cover only these bounds. */
  light(bounds: Box3, hasShadows: boolean): void {
    const radius = 0.6 * bounds.getSize(new Vector3()).length() + 2;
    const { shadow, position } = this.#sun;
    position.set(-0.5, 1, 0.62).setLength(2 * radius);
    const [left, right] = [-radius, radius];
    Object.assign(shadow.camera, {
      left,
      right,
      bottom: left,
      top: right,
      near: radius,
      far: 3 * radius,
    });
    shadow.camera.updateProjectionMatrix();
    Object.assign(shadow, { normalBias: radius / 500, radius: 2.5 });
    this.#sun.castShadow = hasShadows;
    this.invalidate(true);
  }

  /** Shows only what is between two heights. */
  cut(heights: [number, number]): void {
    this.#cuts.forEach((plane, at) => {
      plane.constant = Math.min(FAR, -plane.normal.y * (heights[at] ?? 0));
    });
    this.#renderer.clippingPlanes = heights.some(Number.isFinite) ? this.#cuts : [];
    this.invalidate(true);
  }

  invalidate(shadowsToo = false): void {
    this.#renderer.shadowMap.needsUpdate ||= shadowsToo;
    if (this.#isFrameAsked) return;
    this.#isFrameAsked = true;
    requestAnimationFrame(() => {
      this.#isFrameAsked = false;
      this.#renderer.render(this.#scene, this.rig.focus());
    });
  }

  /** Tells where points are on the canvas as it is now, in CSS pixels, unless they are behind the camera. */
  projector(): (point: Vector3) => Vector2 | undefined {
    const { matrixWorldInverse, projectionMatrix } = this.rig.focus();
    const [half, seen] = [this.#renderer.getSize(new Vector2()).divideScalar(2), new Vector3()];
    return (point) => {
      if (seen.copy(point).applyMatrix4(matrixWorldInverse).z >= 0) return undefined;
      const { x, y } = seen.applyMatrix4(projectionMatrix);
      return new Vector2(1 + x, 1 - y).multiply(half);
    };
  }

  /** A small picture of the whole map, as a data URL. */
  picture(aspect: number): string {
    const renderer = this.#renderer;
    const size = renderer.getSize(new Vector2());
    const width = Math.min(560, size.x, size.y * aspect);
    const camera = new PerspectiveCamera(undefined, aspect);
    this.rig.fit(camera, 0.97);
    renderer.setViewport(0, size.y - width / aspect, width, width / aspect);
    renderer.render(this.#scene, this.rig.focus(camera));
    renderer.setViewport(0, 0, size.x, size.y);
    const copy = document.createElement('canvas');
    copy.width = width * renderer.getPixelRatio();
    copy.height = copy.width / aspect;
    copy.getContext('2d')?.drawImage(this.canvas, 0, 0);
    this.invalidate();
    return copy.toDataURL();
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.rig.setAspect(clientWidth / clientHeight);
    this.#viewChanged();
  }

  #viewChanged(): void {
    this.viewChanges.value++;
    this.pixel.value = this.rig.span / Math.max(this.canvas.clientHeight, 1);
    this.invalidate();
  }

  #adopt(group: Group): void {
    this.invalidate();
    group.traverse((object) => {
      if (!(object instanceof Mesh) || !object.castShadow) return;
      // The renderer's own planes do not cut shadows.
      Object.assign(object.material as Material, { clippingPlanes: this.#cuts, clipShadows: true });
      this.invalidate(true);
    });
  }

  /** Materials are left to the garbage collector: disposing of one drops its compiled shader. */
  #release(group: Group): void {
    group.removeFromParent().traverse((object) => {
      const { geometry } = object as Partial<Mesh>;
      if (!geometry?.userData.isShared) geometry?.dispose();
      if (object instanceof InstancedMesh) object.dispose();
      this.invalidate(object.castShadow);
    });
  }
}
