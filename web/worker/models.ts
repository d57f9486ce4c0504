// From what a user gives the page to a model or a motion.
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Original } from '../engine/work.ts';
import { formatNamedBy } from '../formats/kinds.ts';
import type { Model } from '../formats/model.ts';
import { readModel } from '../formats/read.ts';
import { findAmong, findInCast } from '../formats/side-files.ts';
import { readUpTo } from '../share/parcel.ts';

/** A model, and the files that came with it. */
export interface Files {
  file: File;
  sideFiles: File[];
  /** Where it lies among them, if they are those of several models. */
  path?: string;
}

/**
 * What to make of a file: its model, its clips, or its clips if it has any and is no saved document. A file with no mesh
 * has only clips.
 */
export type Purpose = 'model' | 'clips' | 'either';

/** A model opens even if its clips are beyond reading, since it may be meant to be rigged afresh. */
export async function readFiles(core: Core, { file, sideFiles, path }: Files, purpose: Purpose): Promise<Model> {
  const needsClips = purpose === 'clips';
  // An NXA may be a saved document, which must open as it is.
  const asMotion =
    needsClips ||
    (purpose === 'either' ? !formatNamedBy(file.name, ['nxa']) : !!formatNamedBy(file.name, ['bvh', 'vrma']));
  const findSideFile = path === undefined ? findAmong(sideFiles) : findInCast(path, sideFiles);
  const read = (skipClips: boolean) => readModel(core, file.name, file, { findSideFile, skipClips, asMotion });
  try {
    return await read(false);
  } catch (error) {
    if (needsClips || !(error instanceof SinewError)) throw error;
    const model = await read(true);
    const message = `Its clips were left out. ${error.message}`;
    return { ...model, warnings: [...model.warnings, { code: 'clips-unread', count: 1, message }] };
  }
}

/** A rigged NXA is a saved document, which opens as it is. */
export function isSaved({ format, character }: Model): boolean {
  return format === 'nxa' && character.body.weights.length > 0;
}

export function originalOf(model: Model): Original {
  return { character: model.character, warnings: model.warnings, placed: isSaved(model) };
}

/** Only the one file is fetched, without cookies: nothing that it refers to is. */
export async function download(core: Core, url: string): Promise<Files> {
  const { host, pathname } = new URL(url);
  const response = await fetch(url, { credentials: 'omit', referrerPolicy: 'no-referrer' }).catch(() => {
    throw new SinewError(
      'unsupported',
      `${host} could not be reached, or does not let other sites read its files (CORS). ` +
        'Download the model and drop it here, or have it served with an Access-Control-Allow-Origin header.',
    );
  });
  if (!response.ok || !response.body)
    throw new SinewError('bad-input', `${host} answered ${response.status} and not with the model.`);
  const limit = core.limits().fileBytes;
  const excess = `The file at ${host} is over ${limit / 1e6} MB, the most that Sinew takes.`;
  if (Number(response.headers.get('Content-Length')) > limit) {
    await response.body.cancel();
    throw new SinewError('over-limit', excess);
  }
  return { file: new File([await readUpTo(response.body, limit, excess)], pathname.split('/').at(-1)!), sideFiles: [] };
}
