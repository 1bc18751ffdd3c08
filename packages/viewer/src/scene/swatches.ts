// A texture with a texel for each polygon, cell or node, so that recolouring a map rebuilds nothing.

import { Color, DataTexture, LinearMipmapLinearFilter, SRGBColorSpace } from 'three';
import type { Geometry } from 'wayfold';
import { CLOSED, OPEN } from '../maps/recording.js';
import { COLORS, islandColor } from '../palette.js';

export class Swatches {
  readonly texture: DataTexture;
  readonly #texels: Uint8Array;
  readonly #width: number;
  readonly #height: number;

  constructor(readonly geometry: Geometry) {
    const { length } = geometry.islands;
    this.#width = geometry.kind === 'grid' ? geometry.columns : Math.ceil(Math.sqrt(length + 1));
    this.#height = Math.max(1, Math.ceil(length / this.#width));
    this.#texels = new Uint8Array(4 * this.#width * this.#height);
    this.texture = new DataTexture(this.#texels, this.#width, this.#height);
    this.texture.colorSpace = SRGBColorSpace;
    if (geometry.kind === 'grid' && this.#width > 256) {
      Object.assign(this.texture, { generateMipmaps: true, minFilter: LinearMipmapLinearFilter });
    }
  }

  uvOf(piece: number): [number, number] {
    const [column, row] = [piece % this.#width, Math.floor(piece / this.#width)];
    return [(column + 0.5) / this.#width, (row + 0.5) / this.#height];
  }

  /** Without `areaColor`, it tells islands apart. `marks` are those of a search, which cover either. */
  paint(areaColor: ((area: number) => number) | undefined, marks: Uint8Array | undefined): void {
    const { geometry } = this;
    const groups = !areaColor ? geometry.islands : 'areas' in geometry ? geometry.areas : [];
    const known = new Map<number, number>();
    const groundColor = (group: number) => {
      const color = known.get(group) ?? (areaColor ?? islandColor)(group);
      known.set(group, color);
      return color;
    };
    const texels = new DataView(this.#texels.buffer);
    geometry.islands.forEach((island, piece) => {
      const mark = marks?.[piece];
      let color = island === -1 ? BLOCKED : groundColor(groups[piece] ?? 0);
      if (mark === OPEN) color = COLORS.open;
      if (mark === CLOSED) color = COLORS.closed;
      texels.setUint32(4 * piece, color * 256 + 255);
    });
    this.texture.needsUpdate = true;
  }
}

const BLOCKED = new Color(COLORS.wall).multiplyScalar(0.5).getHex();
