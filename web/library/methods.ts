/* eslint-disable @typescript-eslint/require-await -- Every method is asynchronous, so that any may later leave the thread. */
import { withChosenClips } from '../engine/chosen-clips.ts';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { type Motion, type Outcome, Pipeline } from '../engine/pipeline.ts';
import { METRES_PER_UNIT } from '../engine/settings.ts';
import { readModel } from '../formats/read.ts';
import { findAmong } from '../formats/side-files.ts';
import { exportModel } from '../formats/write.ts';
import type * as Api from './api.ts';
import { SCHEMAS, checked } from './arguments.ts';
import { type Held, heldBy, modelOf } from './models.ts';

function fileOf(name: string, bytes: Api.Bytes): File {
  return new File([bytes as BlobPart], name);
}

function motionOf(motion: Api.Motion): Motion {
  if (typeof motion === 'string') return motion;
  const { character } = heldBy(motion);
  if (character.clips.length === 0) throw new SinewError('unsupported', 'The model to take motion from has no clips.');
  return character;
}

/** Runs `steps` with the caller's options. Their result has been stood upright, if it ever is to be. */
function through(
  core: Core,
  { character, warnings, placing }: Held,
  { body, method, resolution, maxInfluences, inPlace, mirror, onProgress }: Api.RigOptions,
  steps: (pipeline: Pipeline, input: Outcome) => Outcome,
): Outcome {
  const asItStands = { stance: { ...character.body.frame, metresPerUnit: 1 }, keepPlacement: true };
  const settings = { bodyType: body, bind: { method, resolution, maxInfluences }, motion: { inPlace, mirror } };
  // An exception that passed through the module would leak its memory, so the listener's waits for the end.
  const thrown: unknown[] = [];
  const pipeline = new Pipeline(core, { ...settings, ...(placing ?? asItStands) }, (stage, fraction) => {
    try {
      if (thrown.length === 0) onProgress?.(stage, fraction);
    } catch (error) {
      thrown.push(error);
    }
  });
  const outcome = steps(pipeline, { character, warnings });
  if (thrown.length > 0) throw thrown[0];
  return outcome;
}

export function sinewOver(core: Core): Api.Sinew {
  return {
    async read(name, bytes, options = {}) {
      const { sideFiles = {}, clips, up, forward, unit, keepPlacement } = checked('options', SCHEMAS.read, options);
      const file = fileOf(checked('name', SCHEMAS.name, name), checked('bytes', SCHEMAS.bytes, bytes));
      const { character, warnings } = await readModel(core, name, file, {
        findSideFile: findAmong(Object.entries(sideFiles).map(([path, contents]) => fileOf(path, contents))),
        skipClips: clips?.length === 0,
        ignoreUnit: unit !== undefined && !keepPlacement,
      });
      const placing = { stance: { up, forward, metresPerUnit: unit && METRES_PER_UNIT[unit] }, keepPlacement };
      return modelOf({ character: withChosenClips([character], clips)[0]!, warnings, placing });
    },

    async rig(model, options = {}) {
      const { motions, maxInfluences } = checked('options', SCHEMAS.rig, options);
      const sources = motions?.map(motionOf);
      const rigged = through(core, heldBy(model), options, (pipeline, input) => pipeline.rig(input, sources));
      return modelOf({ ...rigged, maxInfluences });
    },

    async bind(model, options = {}) {
      const { maxInfluences } = checked('options', SCHEMAS.bind, options);
      const bound = through(core, heldBy(model), options, (pipeline, input) => pipeline.bind(pipeline.place(input)));
      return modelOf({ ...bound, maxInfluences });
    },

    async retarget(model, motion, options = {}) {
      checked('options', SCHEMAS.retarget, options);
      const [held, source] = [heldBy(model), motionOf(motion)];
      const moved = through(core, held, options, (pipeline, input) =>
        pipeline.addMotions(pipeline.place(input), [source]),
      );
      return modelOf({ ...moved, maxInfluences: held.maxInfluences });
    },

    async write(model, format, options = {}) {
      checked('format', SCHEMAS.format, format);
      checked('options', SCHEMAS.write, options);
      const held = heldBy(model);
      const { character } = held.placing ? through(core, held, {}, (pipeline, input) => pipeline.place(input)) : held;
      return exportModel(core, character, format, { ...options, maxInfluences: held.maxInfluences });
    },
  };
}
