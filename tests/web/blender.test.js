// Skipped where `blender` is not on the path, except in CI, where that is a failure.
import { beforeAll, describe, expect, test } from 'vitest';
import { prepareForExport } from '../../web/formats/prepare.ts';
import { exportModel } from '../../web/formats/write.ts';
import { hasBlender, inBlender } from './support/blender.js';
import { PAINT, dressedCharacter } from './support/dressed.js';
import { core, expectClose } from './support/engine.js';

describe.skipIf(!hasBlender && !process.env.CI)('Blender', () => {
  let figure;
  beforeAll(async () => (figure = await dressedCharacter(0.8)));

  test.each([
    ['glb', {}],
    ['glb', { tPose: true, bakeTissue: true }],
    ['fbx', { names: 'mixamo' }],
  ])('imports a %s with %o, and deforms it as Sinew does', async (format, options) => {
    const { bytes } = await exportModel(core, figure, format, options);
    const { character } = prepareForExport(core, figure, format, options);
    const { gaps, bones, meshes, armatures, shapes, images } = inBlender(
      `figure.${format}`,
      bytes,
      character,
      [0, 5, 11, 16],
    );
    expect(Math.max(...gaps)).toBeLessThan(1e-4);
    expect(bones.toSorted()).toEqual(character.labels.names.toSorted());
    expect([armatures, meshes, shapes]).toEqual([1, ['Body'], ['happy', 'Réach', 'Idle']]);
    expect(images).toEqual([Buffer.from(PAINT).toString('hex')]);
  });

  test("shows an FBX's material in its own colour", async () => {
    const materials = JSON.stringify({ materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.5, 0.1, 0, 1] } }] });
    const plain = { ...figure, appearance: { ...figure.appearance, materials } };
    const { bytes } = await exportModel(core, plain, 'fbx');
    expectClose(inBlender('figure.fbx', bytes, plain, []).colours.flat(), [0.5, 0.1, 0]);
  });

  test.each(['glb', 'fbx'])('plays a %s whose clip stretches every bone', async (format) => {
    const { positions } = figure.body.skeleton;
    const [run] = figure.clips;
    // A pose is a quaternion and then an offset. These offsets put each joint 5% further from the origin.
    const atBind = (i) => positions[(3 * Math.floor(i / 7) + (i % 7) - 4) % positions.length];
    const poses = run.poses.map((value, i) => (i % 7 < 4 ? value : 1.05 * value + 0.05 * atBind(i)));
    const stretched = { ...figure, clips: [{ ...run, poses }] };
    const { bytes } = await exportModel(core, stretched, format);
    expect(Math.max(...inBlender(`figure.${format}`, bytes, stretched, [0, 11]).gaps)).toBeLessThan(1e-4);
  });
});
