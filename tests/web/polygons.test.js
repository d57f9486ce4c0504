import { expect, test } from 'vitest';
import { daeOf } from './support/dae.js';
import { read } from './support/engine.js';
import { FbxScene } from './support/fbx.js';
import { areasOf } from './support/reading.js';

const WRITERS = {
  obj: (points) =>
    `${points.map((point) => `v ${point.join(' ')}\n`).join('')}f ${points.map((_, i) => i + 1).join(' ')}\n`,
  ply: (points) =>
    `ply\nformat ascii 1.0\nelement vertex ${points.length}\nproperty float x\nproperty float y\nproperty float z\n` +
    `element face 1\nproperty list uchar int vertex_indices\nend_header\n` +
    `${points.map((point) => `${point.join(' ')}\n`).join('')}${points.length} ${[...points.keys()].join(' ')}\n`,
  dae: (points) => daeOf({ positions: points.flat(), polygons: [[...points.keys()]] }),
  fbx: (points) => {
    const scene = new FbxScene({ centimetresPerUnit: 100 });
    scene.polygon(scene.model('Shape', 'Mesh'), points);
    return scene.binary();
  },
};

/** Anticlockwise, with their areas. */
const OUTLINES = [
  ['a dart', '0,0 2,1 4,0 2,3', 4],
  ['a comb', '0,0 5,0 5,3 4,3 4,1 3,1 3,3 2,3 2,1 1,1 1,3 0,3', 11],
  ['an L whose inner corner is there twice', '0,0 2,0 2,1 1,1 1,1 1,2 0,2', 3],
  ['a ring with a slit', '0,0 3,0 3,3 0,3 0,0 1,1 1,2 2,2 2,1 1,1', 8],
];

test.each(Object.keys(WRITERS).flatMap((format) => OUTLINES.map((outline) => [format, ...outline])))(
  'in %s, %s is filled and no more, from any first corner and either way round',
  async (format, _, outline, area) => {
    // Tilted, which leaves its area as seen from +Z the same.
    const points = outline
      .split(' ')
      .map((pair) => pair.split(',').map(Number))
      .map(([x, y]) => [x, y, 2 * x - y]);
    for (const first of points.keys()) {
      const turned = [...points.slice(first), ...points.slice(0, first)];
      const sign = first % 2 === 0 ? 1 : -1;
      const { character } = await read(`shape.${format}`, WRITERS[format](sign > 0 ? turned : turned.reverse()));
      const areas = areasOf(character).map((one) => sign * one);
      expect(Math.min(...areas)).toBeGreaterThanOrEqual(-1e-9);
      expect(areas.reduce((sum, one) => sum + one)).toBeCloseTo(area, 6);
    }
  },
);
