// The drawing of a grid: its floor, its lines, and its blocked cells as walls.

import { Color, InstancedMesh, Matrix4, Mesh, MeshLambertMaterial, Vector3 } from 'three';
import type { GridGeometry } from 'wayfold';
import { cornerOf } from '../maps/cells.js';
import type { OpenMap } from '../maps/open-map.js';
import { COLORS } from '../palette.js';
import type { Drawing } from './ground.js';
import { Sheet, UNDER_GROUND, shadedBox } from './shapes.js';
import { hairlines } from './strokes.js';

/** On a grid with more cells a side, lines and walls would be too small to see. */
const MOST_DETAILED = 200;

interface Run<Value> {
  row: number;
  from: number;
  to: number;
  value: Value;
}

/** Divides each row into runs of cells that are alike, leaving out those that have no value. */
function runsOf<Value>(
  { rows, columns }: GridGeometry,
  valueAt: (cell: number) => Value | undefined,
  isAlike: (a: Value, b: Value) => boolean = Object.is,
): Run<Value>[] {
  const runs: Run<Value>[] = [];
  for (let cell = 0; cell < rows * columns; cell++) {
    const [row, from, value, last] = [
      Math.floor(cell / columns),
      cell % columns,
      valueAt(cell),
      runs.at(-1),
    ];
    if (value === undefined) continue;
    if (last?.row === row && last.to === from && isAlike(last.value, value)) last.to++;
    else runs.push({ row, from, to: from + 1, value });
  }
  return runs;
}

export function drawGrid(grid: GridGeometry, map: OpenMap): Drawing {
  const { columns, rows, heights, islands } = grid;
  const { layout } = map;
  const bottom = layout.bounds.min[layout.up];
  const at = (column: number, row: number, height = bottom) =>
    layout.toStage(cornerOf(grid, column, row)).setY(height - bottom);

  const surface = new Sheet();
  const cover = (corners: [number, number][], height: number) =>
    surface.add(
      corners.map(([column, row]) => at(column, row, height)),
      ...corners.map(([column, row]): [number, number] => [column / columns, row / rows]),
    );
  const floorOf = (cell: number) => (islands[cell] === -1 ? bottom : heights[cell]);
  if (heights.every((_, cell) => floorOf(cell) === bottom)) {
    cover(
      [
        [0, 0],
        [0, rows],
        [columns, rows],
        [columns, 0],
      ],
      bottom,
    );
  } else {
    for (const { row, from, to, value } of runsOf(grid, floorOf)) {
      cover(
        [
          [from, row],
          [from, row + 1],
          [to, row + 1],
          [to, row],
        ],
        value,
      );
    }
  }

  const origin = at(0, 0);
  const axes = new Matrix4()
    .makeBasis(at(1, 0).sub(origin), new Vector3(0, 1, 0), at(0, 1).sub(origin))
    .setPosition(origin);
  if (Math.max(columns, rows) > MOST_DETAILED) return { surface, marks: [] };
  const lines = [
    ...Array.from({ length: columns + 1 }, (_, column) => [at(column, 0), at(column, rows)]),
    ...Array.from({ length: rows + 1 }, (_, row) => [at(0, row), at(columns, row)]),
  ];
  const solids = [walls(grid, map), plinth(grid, layout.extent)];
  for (const solid of solids) {
    solid.matrixAutoUpdate = false;
    solid.matrix.copy(axes);
    solid.castShadow = solid.receiveShadow = true;
  }
  return { surface, solids, marks: [hairlines(0x4a4636, 0.14, lines.flat())] };
}

/** These two are measured in cells along the level axes, and in metres upward. */
function walls(grid: GridGeometry, { source }: OpenMap): Mesh {
  const plain = { height: 1.2 * grid.cell_size, color: COLORS.wall };
  const lookAt = (cell: number) =>
    source.wallAt?.(cell % grid.columns, Math.floor(cell / grid.columns)) ?? plain;
  const runs = runsOf(
    grid,
    (cell) => (grid.islands[cell] === -1 ? lookAt(cell) : undefined),
    (a, b) => a.color === b.color && a.height === b.height,
  );
  const material = new MeshLambertMaterial({ vertexColors: true });
  const boxes = new InstancedMesh(shadedBox(), material, runs.length);
  runs.forEach(({ row, from, to, value }, at) => {
    const matrix = new Matrix4().makeScale(to - from, value.height, 1);
    boxes.setMatrixAt(at, matrix.setPosition((from + to) / 2, 0, row + 0.5));
    boxes.setColorAt(at, new Color(value.color));
  });
  return boxes;
}

function plinth({ columns, rows }: GridGeometry, extent: number): Mesh {
  const thickness = extent / 45;
  const box = shadedBox()
    .scale(columns, thickness, rows)
    .translate(columns / 2, -1.02 * thickness, rows / 2);
  return new Mesh(
    box,
    new MeshLambertMaterial({ color: 0xcfc8b8, vertexColors: true, ...UNDER_GROUND }),
  );
}
