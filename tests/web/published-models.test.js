// Exports every model in a folder of your own: SINEW_MODELS=FOLDER npx vitest run published-models
import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import validator from 'gltf-validator';
import { beforeAll, describe, expect, test } from 'vitest';
import { load } from '../../web/cli/files.ts';
import { INPUT_FORMATS, NAME_SCHEMES, formatNamedBy } from '../../web/formats/kinds.ts';
import { exportModel } from '../../web/formats/write.ts';
import { loadAvatar } from './support/avatar.js';
import { hasBlender, inBlender } from './support/blender.js';
import { core, made, read } from './support/engine.js';
import { importFaults } from './support/import-rules.js';

const folder = process.env.SINEW_MODELS;
const names = folder ? readdirSync(folder).filter((name) => formatNamedBy(name, INPUT_FORMATS)) : [];
/** Metres. */
const MOST_GAP = 1e-3;

async function errorsIn(bytes) {
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0).map(({ code, pointer }) => `${code} at ${pointer}`);
}

const isSkinned = ({ body }) => body.weights.length > 0;

describe.skipIf(!folder)('a published model', () => {
  describe.each(names.flatMap((name) => ['as it is', 'rigged afresh'].map((how) => [name, how])))(
    '%s, %s',
    (name, how) => {
      let character;
      beforeAll(async () => {
        const model = await load(core, join(folder, name));
        const afresh = how === 'rigged afresh' && model.character.body.mesh.triangles.length > 0;
        character = made(afresh ? 'nothing' : 'rig', model);
      });

      test('is a valid GLB, in a T or not', async () => {
        for (const tPose of [false, true]) {
          expect(await errorsIn((await exportModel(core, character, 'glb', { tPose })).bytes)).toEqual([]);
        }
      });

      test.for(['glb', 'fbx'])("keeps the engines' import rules as a %s", async (format, { skip }) => {
        skip(!isSkinned(character));
        const skeletons = character.body.anatomy.body === 'humanoid' ? NAME_SCHEMES : [];
        for (const skeleton of [undefined, ...skeletons]) {
          const options = { skeleton, fps: 30, clips: character.clips.length > 0 ? [0] : [] };
          const { bytes } = await exportModel(core, character, format, options);
          expect(await importFaults(bytes, format, { ...options, ownRoot: how === 'as it is', extras: true })).toEqual(
            [],
          );
        }
      });

      test('keeps its geometry, skeleton, weights and tissue from NXA to GLB to NXA', async () => {
        const throughNxa = (one) => core.readNxa(core.writeNxa(one)).character;
        const kept = ({ body: { mesh, skeleton, weights }, anchors }) => ({
          arrays: [mesh.positions, mesh.triangles, skeleton.positions, weights].map((array) =>
            hash('sha1', new Uint8Array(array.buffer)),
          ),
          parents: skeleton.parents,
          anchors,
        });
        const saved = throughNxa(character);
        const again = await read('again.glb', (await exportModel(core, saved, 'glb')).bytes);
        expect(kept(throughNxa(again.character))).toEqual(kept(saved));
      });

      test('is a valid VRM that three-vrm loads', async ({ skip }) => {
        skip(!isSkinned(character) || character.body.anatomy.body !== 'humanoid');
        const { bytes } = await exportModel(core, character, 'vrm');
        expect(await errorsIn(bytes)).toEqual([]);
        const { springBoneManager } = await loadAvatar(bytes);
        const moving = character.anchors.filter(({ maxDisplacement }) => maxDisplacement > 0);
        expect(springBoneManager?.joints.size ?? 0).toBe(moving.length);
      });

      test.for(['glb', 'fbx'])(
        'deforms in Blender, as a %s, as it does in Sinew',
        async (format, { skip, annotate }) => {
          skip(!hasBlender || !isSkinned(character) || character.clips.length === 0);
          const { bytes } = await exportModel(core, character, format, { clips: [0] });
          const last = character.clips[0].times.length - 1;
          const keys = [0, 1 / 3, 2 / 3, 1].map((share) => Math.round(share * last));
          const { gaps } = inBlender(`model.${format}`, bytes, character, keys);
          await annotate(`${(1000 * Math.max(...gaps)).toFixed(3)} mm`);
          expect(Math.max(...gaps)).toBeLessThan(MOST_GAP);
        },
      );
    },
  );
});
