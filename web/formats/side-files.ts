// References are written on other machines, so their folders, slashes and case cannot be trusted. A reference is never
// opened: it is only compared with the names of the files that came with the model.
import { MODEL_FORMATS, formatNamedBy } from './kinds.ts';

/** Finds a file that a model refers to, among only those that came with it. */
export type FindSideFile = (reference: string) => Promise<Blob | undefined>;

/** A path's folders and then its name, in a form that can be compared. */
export function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps;
}

function sharedEnding(a: string[], b: string[]): number {
  let shared = 0;
  while (shared < a.length && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/** Of the paths with the reference's file name, the one that shares most of its folders, and then the shallowest. */
export function bestMatch(paths: string[], reference: string): string | undefined {
  const wanted = stepsOf(reference);
  const matches = paths
    .map((path) => ({ path, steps: stepsOf(path) }))
    .map(({ path, steps }) => ({ path, depth: steps.length, shared: sharedEnding(wanted, steps) }))
    .filter(({ shared }) => shared > 0);
  return matches.sort((a, b) => b.shared - a.shared || a.depth - b.depth || (a.path < b.path ? -1 : 1))[0]?.path;
}

/** Each file is named by its path in the folder or archive that they share with the model. */
export function findAmong(files: File[]): FindSideFile {
  const paths = files.map((file) => file.name);
  const modelFolder = paths.find((path) => formatNamedBy(path, MODEL_FORMATS))?.replace(/[^/]*$/, '') ?? '';
  return (reference) => {
    const path = bestMatch(paths, modelFolder + reference);
    return Promise.resolve(files.find((file) => file.name === path));
  };
}

/**
 * For the model at `path`, among the files of several. A reference that leads straight to a file means that one. For any
 * other, the model's folder is searched and then each above it, but never a folder below those that holds another model.
 */
export function findInCast(path: string, files: File[]): FindSideFile {
  const foldersOf = (name: string) => name.split('/').map((_, depth, steps) => steps.slice(0, depth).join('/'));
  const models = files.filter(({ name }) => formatNamedBy(name, MODEL_FORMATS));
  const homes = new Set([...foldersOf(path), ...models.flatMap(({ name }) => foldersOf(name))]);
  const sorted = files.map(({ name }) => ({ name, home: foldersOf(name).findLast((folder) => homes.has(folder)) }));
  const rings = foldersOf(path)
    .reverse()
    .map((folder) => sorted.filter(({ home }) => home === folder).map(({ name }) => name));
  return (reference) => {
    const stated = path.replace(/[^/]*$/, '') + reference;
    const wanted = stepsOf(stated).join('/');
    const exact = files.map(({ name }) => name).filter((name) => stepsOf(name).join('/') === wanted);
    const found = [exact, ...rings].map((paths) => bestMatch(paths, stated)).find((match) => match !== undefined);
    return Promise.resolve(files.find(({ name }) => name === found));
  };
}

/** glTF and DAE write references as URIs, though exporters leave a stray "%" unescaped. */
export function pathOfUri(uri: string): string {
  return new URLSearchParams(`path=${uri.replace(/[+&]/g, encodeURIComponent)}`).get('path')!;
}
