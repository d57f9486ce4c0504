// Runs the core off the page's thread. It keeps no document, so it can be replaced at any moment.
import { expose } from 'comlink';
import { type Core, MOST_THREADS, loadCore } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { type OnProgress, type Outcome, Pipeline, type Sample } from '../engine/pipeline.ts';
import { type Preview, previewOf } from '../engine/preview.ts';
import type { BindOptions, Character, ErrorCode } from '../engine/types.ts';
import type { OutputFormat } from '../formats/kinds.ts';
import { readModel } from '../formats/read.ts';
import { findAmong } from '../formats/side-files.ts';
import { writeModel } from '../formats/write.ts';

export interface Opened extends Outcome {
  preview: Preview;
  threads: number;
}

/** A thrown error would cross without its code. */
export type Reply<Value> = { value: Value } | { refusal: { code: ErrorCode; message: string } };

const threads = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
const loading = loadCore(threads);

async function reply<Value>(work: (core: Core) => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await work(await loading) };
  } catch (error) {
    if (!(error instanceof SinewError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

function opened(core: Core, outcome: Outcome): Opened {
  return { ...outcome, preview: previewOf(core, outcome.character), threads };
}

const api = {
  openSample: (name: Sample, onProgress: OnProgress) =>
    reply((core) => opened(core, new Pipeline(core, {}, onProgress).sample(name))),

  /** A rigged NXA is a saved document, and opens as it is. Anything else is rigged afresh. */
  openFile: (file: File, sideFiles: File[], onProgress: OnProgress) =>
    reply(async (core) => {
      const { format, character, warnings } = await readModel(core, file.name, file, {
        findSideFile: findAmong(sideFiles),
        skipClips: true,
      });
      const saved = format === 'nxa' && character.body.weights.length > 0;
      const input = { character, warnings };
      return opened(core, saved ? input : new Pipeline(core, {}, onProgress).rig(input));
    }),

  rebind: (input: Outcome, bind: Partial<BindOptions>, onProgress: OnProgress) =>
    reply((core) => opened(core, new Pipeline(core, { bind }, onProgress).bind(input))),

  write: (character: Character, format: OutputFormat) => reply((core) => writeModel(core, character, format)),
};

export type WorkerApi = typeof api;

expose(api);
