// The limits are promises too. This takes gigabytes of memory, and runs only under `./run test --slow`.
import { afterAll, expect, test } from 'vitest';
import { Workspace } from './support/command.js';
import { core } from './support/engine.js';
import { documentOf, figureGeometry, io, plainPng } from './support/models.js';

const JOINTS = 1024;
const work = new Workspace();
const limits = core.limits();
afterAll(() => work.remove());

/** A chain up the middle of the figure, and from its foot a chain through each limb. */
function addSkeleton({ document, scene }) {
  const skin = document.createSkin();
  const addChain = (parent, start, span, count) => {
    for (let i = 0; i < count; i++) {
      const joint = document.createNode().setTranslation(i === 0 ? start : span.map((x) => x / (count - 1)));
      skin.addJoint(joint);
      parent.addChild(joint);
      parent = joint;
    }
  };
  const perLimb = Math.floor(JOINTS / 5);
  addChain(scene, [0, 0.95, 0], [0, 0.75, 0], JOINTS - 4 * perLimb);
  const [hips] = skin.listJoints();
  for (const x of [1, -1]) {
    addChain(hips, [0.1 * x, 0.46, 0], [0.75 * x, 0, 0], perLimb);
    addChain(hips, [0.1 * x, 0, 0], [0, -0.88, 0], perLimb);
  }
}

/** The densest figure within the limit, with a texture that fills the file to within a kilobyte of the largest. */
async function largestGlb() {
  const model = documentOf(figureGeometry(37));
  addSkeleton(model);
  const png = plainPng(0, 0, 0);
  const texture = model.document.createTexture().setMimeType('image/png').setImage(png);
  model.primitive.setMaterial(model.document.createMaterial().setBaseColorTexture(texture));
  const room = limits.fileBytes - (await io.writeBinary(model.document)).length;
  texture.setImage(Buffer.concat([png], room - 500));
  return io.writeBinary(model.document);
}

test('a file of 500 MB, with 5.9 million triangles and 1,024 joints, is bound and written', async () => {
  const glb = await largestGlb();
  expect(glb.length).toBeGreaterThan(499_999_000);
  work.write('largest.glb', glb);
  expect(work.report('bind largest.glb -o bound.glb')).toMatchObject({
    triangles: 5_914_080,
    joints: JOINTS,
    bound: true,
  });
}, 900_000);
