// The package's entry.
import { loadCore } from '../engine/core.ts';
import { SinewError as EngineError } from '../engine/errors.ts';
import type { LoadOptions, Refusal, Sinew } from './api.ts';
import { SCHEMAS, checked } from './arguments.ts';
import { sinewOver } from './methods.ts';

export type * from './api.ts';

/** For `instanceof`. */
export const SinewError: abstract new (...args: never[]) => Refusal = EngineError;
export type SinewError = Refusal;

/** Starts the WebAssembly module. One serves any number of models. */
export async function loadSinew(options: LoadOptions = {}): Promise<Sinew> {
  const core = await loadCore(checked('options', SCHEMAS.load, options).threads ?? 1);
  await core.loadRecogniser();
  return sinewOver(core);
}
