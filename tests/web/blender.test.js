// Runs wherever `blender` is on the path.
import { beforeAll, describe, expect, test } from 'vitest';
import { prepareForExport } from '../../web/formats/prepare.ts';
import { exportModel } from '../../web/formats/write.ts';
import { hasBlender, inBlender } from './support/blender.js';
import { PAINT, dressedCharacter } from './support/dressed.js';
import { core } from './support/engine.js';

describe.skipIf(!hasBlender)('Blender', () => {
  let figure;
  beforeAll(async () => (figure = await dressedCharacter(0.8)));

  test.each([
    ['glb', {}],
    ['glb', { tPose: true, bakeTissue: true }],
    ['fbx', { names: 'mixamo' }],
  ])('imports a %s with %o, and deforms it as Sinew does', async (format, options) => {
    const { bytes } = await exportModel(core, figure, format, options);
    const { character } = prepareForExport(core, figure, format, options);
    const { gaps, bones, ...held } = inBlender(`figure.${format}`, bytes, character, [0, 5, 11, 16]);
    expect(Math.max(...gaps)).toBeLessThan(1e-4);
    expect(bones.toSorted()).toEqual(character.labels.names.toSorted());
    const images = [Buffer.from(PAINT).toString('hex')];
    expect(held).toEqual({ armatures: 1, meshes: ['Body'], shapes: ['happy', 'Réach', 'Idle'], images });
  });
});
