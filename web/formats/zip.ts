import { type UnzipFileInfo, unzipSync } from 'fflate';
import { SinewError, checkLimit } from '../engine/errors.ts';
import { BUNDLE_LIMITS, isHidden } from './bundle.ts';
import { MODEL_FORMATS, SIDE_FILE_FORMATS, formatNamedBy } from './kinds.ts';

/** Stored, and deflated. */
const METHODS = [0, 8];
/** In the first entry's header. The lowest bit says that it is encrypted. */
const FLAGS_OFFSET = 6;

/** Some Windows programs write backslashes. */
function pathOf(entryName: string): string {
  return entryName.replaceAll('\\', '/');
}

function isWanted({ name }: UnzipFileInfo): boolean {
  return !isHidden(pathOf(name)) && formatNamedBy(name, [...MODEL_FORMATS, ...SIDE_FILE_FORMATS]) !== undefined;
}

/** Reads the archive's directory, and expands nothing. */
function listEntries(bytes: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  const note = (entry: UnzipFileInfo) => {
    checkLimit(entries.push(entry), BUNDLE_LIMITS.files, 'or more files');
    return false;
  };
  try {
    unzipSync(bytes, { filter: note });
  } catch (error) {
    if (error instanceof SinewError) throw error;
    throw new SinewError('truncated', 'The ZIP file is truncated or damaged: its list of files cannot be read.');
  }
  return entries;
}

/** The models and side files of an archive, in memory. An entry never expands past the size that it declares. */
export function unzip(bytes: Uint8Array): File[] {
  const wanted = listEntries(bytes).filter(isWanted);
  if (bytes[FLAGS_OFFSET]! & 1 || wanted.some(({ compression }) => !METHODS.includes(compression))) {
    throw new SinewError('unsupported', 'The ZIP file has a password or an unusual compression; unpack it first.');
  }
  const expandedBytes = wanted.reduce((sum, { size, originalSize }) => sum + Math.max(size, originalSize), 0);
  checkLimit(expandedBytes, BUNDLE_LIMITS.expandedBytes, 'bytes unpacked');
  const entries = Object.entries(unzipSync(bytes, { filter: isWanted }));
  return entries.map(([name, contents]) => new File([contents], pathOf(name)));
}
