import type { MainModule } from '#wasm/single';
import { SinewError } from './errors.ts';
import type { Call, Plain } from './types.ts';

/** The module's functions, each less its first argument, and throwing a SinewError when it refuses. */
type Functions = {
  [Name in Exclude<keyof MainModule, 'MeshCache'>]: MainModule[Name] extends (
    call: Call,
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Plain<Result>
    : never;
};

export interface Core extends Functions {
  /** The same core, telling `onProgress` the fraction done of each long call. */
  reporting(onProgress: (fraction: number) => void): Core;
  /** A mesh with no skeleton cannot be stood upright or fitted before this. It is as large as the rest of the page. */
  loadRecogniser(): Promise<void>;
}

/** The stages that use threads stop gaining from more. */
export const MOST_THREADS = 8;

function faceOf(module: MainModule, call: Omit<Call, 'onError'>): Core {
  const guard =
    (operation: (call: Call, ...args: unknown[]) => unknown) =>
    (...args: unknown[]) => {
      const refusals: SinewError[] = [];
      const onError: Call['onError'] = (code, message) => refusals.push(new SinewError(code, message));
      const result = operation({ ...call, onError }, ...args);
      if (refusals[0]) throw refusals[0];
      return result;
    };
  const functions = Object.entries(module)
    .filter(([, member]) => typeof member === 'function')
    .map(([name, operation]) => [name, guard(operation as Parameters<typeof guard>[0])]);
  const face = Object.fromEntries(functions) as Functions;
  return {
    ...face,
    reporting: (onProgress) => faceOf(module, { ...call, onProgress }),
    async loadRecogniser() {
      if (!face.hasRecogniser()) face.useRecogniser((await import('./recogniser-file.ts')).recogniserFile());
    },
  };
}

/** More than one thread needs shared memory, which a page has only if it is cross-origin isolated. */
export async function loadCore(threads: number): Promise<Core> {
  const { default: instantiate } = await (threads > 1 ? import('#wasm/threaded') : import('#wasm/single'));
  const module = await instantiate({ threads });
  return faceOf(module, { threads, cache: new module.MeshCache(), onProgress: () => undefined });
}
