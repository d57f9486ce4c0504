import { Document } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { expectClose, made, read } from './support/engine.js';
import { animate, documentOf, editedGlb, figureGeometry, io } from './support/models.js';
import { jointsAt } from './support/reading.js';

function extended(glb, name, extension) {
  return editedGlb(glb, (json) => Object.assign(json, { extensionsUsed: [name], extensions: { [name]: extension } }));
}

test.each([
  ['VRM', Math.PI, '-z'],
  ['VRMC_vrm', 0, 'z'],
])('an avatar with the %s extension faces as its version says, and is turned to +Z', async (name, turn, forward) => {
  const glb = await io.writeBinary(documentOf(figureGeometry().rotateY(turn)).document);
  const model = await read('Avatar.VRM', extended(glb, name, {}));
  expect(model).toMatchObject({ format: 'vrm', warnings: [] });
  expect(model.character.body.anatomy.upright).toEqual({ up: 'y', forward });
  const depths = made('rig', model).body.mesh.positions.filter((_, i) => i % 3 === 2);
  // The toes reach further ahead than the back does behind.
  expect(Math.max(...depths) + Math.min(...depths)).toBeCloseTo(0.06, 2);
});

test("an animation's joints are its humanoid's, and not the nodes of its expressions", async () => {
  const document = new Document();
  const [hips, spine, smile] = ['hips', 'spine', 'happy'].map((name) => document.createNode(name));
  hips.setTranslation([0, 1, 0]).addChild(spine.setTranslation([0, 0.5, 0]));
  document.createScene().addChild(hips).addChild(smile);
  animate(document, hips, 'translation', 'LINEAR', [0, 1.5], [0, 1, 0, 0, 1, 2]);
  const humanoid = { humanBones: { spine: { node: 1 }, hips: { node: 0 } } };
  const file = extended(await io.writeBinary(document), 'VRMC_vrm_animation', { humanoid });

  const { format, character } = await read('step.vrma', file);
  expect([format, character.labels.names]).toEqual(['vrma', ['hips', 'spine']]);
  expect(character.clips[0].times.at(-1)).toBe(1.5);
  expectClose(jointsAt(character, -1), [0, 1, 2, 0, 1.5, 2]);
});
