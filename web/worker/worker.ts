// Runs the core off the page's thread. It keeps no document, so it can be replaced at any moment.
import { expose } from 'comlink';
import { type Core, MOST_THREADS, loadCore } from '../engine/core.ts';
import { type Edit, Editor, type Work, workOn } from '../engine/edits.ts';
import { SinewError } from '../engine/errors.ts';
import { type OnProgress, Pipeline, type Source } from '../engine/pipeline.ts';
import { type Preview, previewOf } from '../engine/preview.ts';
import type { Sample } from '../engine/settings.ts';
import type { Character, ErrorCode } from '../engine/types.ts';
import type { OutputFormat } from '../formats/kinds.ts';
import { readModel } from '../formats/read.ts';
import { findAmong } from '../formats/side-files.ts';
import { writeModel } from '../formats/write.ts';

export interface Opened {
  work: Work;
  /** The place among the character's clips of the one in the preview. */
  clip: number;
  preview: Preview;
  /** The motions that can be generated for it. */
  repertoire: string[];
  threads: number;
}

/** What to make of a file: its model, its clips, or its clips if it has any and is no saved document.
 * A file with no mesh has only clips. */
export type Purpose = 'model' | 'clips' | 'either';

/** A thrown error would cross without its code. */
export type Reply<Value> = { value: Value } | { refusal: { code: ErrorCode; message: string } };

const threads = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
const loading = loadCore(threads);

async function reply<Value>(task: (core: Core) => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await task(await loading) };
  } catch (error) {
    if (!(error instanceof SinewError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

function opened(core: Core, work: Work, clip = 0): Opened {
  const preview = previewOf(core, work.character, clip, work.fit?.doubtful);
  return { work, clip, preview, repertoire: core.builtInMotions(work.character.body), threads };
}

const api = {
  openSample: (name: Sample, onProgress: OnProgress) =>
    reply((core) => opened(core, workOn(new Pipeline(core, {}, onProgress).sample(name)))),

  /** A rigged NXA is a saved document, and opens as it is. Any other model is rigged afresh. */
  openFile: (file: File, sideFiles: File[], purpose: Purpose, onProgress: OnProgress) =>
    reply(async (core): Promise<Opened | { source: Source; hasMesh: boolean }> => {
      const read = (skipClips: boolean) =>
        readModel(core, file.name, file, { findSideFile: findAmong(sideFiles), skipClips });
      const model = await read(purpose === 'model');
      const hasMesh = model.character.body.mesh.triangles.length > 0;
      const { format, character, warnings } = hasMesh || purpose !== 'model' ? model : await read(false);
      const { body, labels, clips } = character;
      const saved = format === 'nxa' && body.weights.length > 0;
      const forClips = purpose === 'clips' || (purpose === 'either' && !saved) || !hasMesh;
      if (clips.length > 0 && forClips) {
        const { frame } = core.findStance(body, { up: undefined, forward: undefined, metresPerUnit: undefined });
        return { source: { body: { skeleton: body.skeleton, frame }, labels, clips }, hasMesh };
      }
      if (purpose === 'clips') throw new SinewError('unsupported', 'The file has no clips.');
      const input = { character, warnings };
      return opened(core, saved ? workOn(input) : workOn(new Pipeline(core, {}, onProgress).rig(input), input));
    }),

  /** Makes the edit, if there is one, and previews that clip. */
  edit: (work: Work, edit: Edit | undefined, clip: number, onProgress: OnProgress) =>
    reply((core) => opened(core, edit ? new Editor(core, onProgress).apply(work, edit) : work, clip)),

  write: (character: Character, format: OutputFormat, bakeTissue: boolean) =>
    reply((core) => {
      const outcome = { character, warnings: [] };
      return writeModel(core, (bakeTissue ? new Pipeline(core).bakeSoftTissue(outcome) : outcome).character, format);
    }),
};

export type WorkerApi = typeof api;

expose(api);
