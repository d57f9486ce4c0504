import { type FileEntry, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SinewError, checkLimit } from '../engine/errors.ts';
import { BUNDLE_LIMITS, isHidden } from './bundle.ts';
import { MODEL_FORMATS, SIDE_FILE_FORMATS, formatNamedBy } from './kinds.ts';
import { decodedAs, textOf } from './text.ts';

/** Stored, and deflated. */
const METHODS = [0, 8];
/** A name that is not UTF-8 is in the code page of the system that wrote it, and the archive does not say which. */
const CODE_PAGES = ['shift_jis', 'gbk', 'big5', 'euc-kr', 'ibm866', 'windows-1252'];

/** An entry whose size is known at once, and which is unpacked only if it is read. It never expands past that size. */
class PackedFile extends File {
  constructor(
    private readonly entry: FileEntry,
    path: string,
  ) {
    // Some Windows programs write backslashes.
    super([], path.replaceAll('\\', '/'));
  }

  override get size(): number {
    return this.entry.uncompressedSize;
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    try {
      return (await this.entry.getData(new Uint8ArrayWriter(), { checkCrc32: true, useWebWorkers: false })).buffer;
    } catch {
      throw new SinewError('bad-input', `The ZIP file is damaged: ${this.name} cannot be unpacked.`);
    }
  }
}

/** Reads the archive's directory, and expands nothing. */
async function listEntries(bytes: Uint8Array): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  // A name is only ever compared, so none is unsafe.
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { strictness: 'tolerant', filenameValidation: 'tolerant' });
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (!entry.directory) checkLimit(entries.push(entry), BUNDLE_LIMITS.files, 'or more files');
    }
  } catch (error) {
    if (error instanceof SinewError) throw error;
    throw new SinewError('truncated', 'The ZIP file is truncated or damaged: its list of files cannot be read.');
  }
  return entries;
}

/** A side file goes under every reading of its name, so that the model's reference picks the right one. */
function pathsOf({ filename, filenameUTF8, rawFilename }: FileEntry): string[] {
  if (filenameUTF8) return [filename];
  if (formatNamedBy(filename, MODEL_FORMATS)) return [textOf(rawFilename)];
  return [...new Set([filename, ...CODE_PAGES.flatMap((page) => decodedAs(page, rawFilename) ?? [])])];
}

/** The models and side files of an archive. */
export async function unzip(bytes: Uint8Array): Promise<File[]> {
  const wanted = (await listEntries(bytes)).filter(
    ({ filename }) =>
      !isHidden(filename.replaceAll('\\', '/')) && formatNamedBy(filename, [...MODEL_FORMATS, ...SIDE_FILE_FORMATS]),
  );
  if (wanted.some(({ encrypted, compressionMethod }) => encrypted || !METHODS.includes(compressionMethod))) {
    throw new SinewError('unsupported', 'The ZIP file has a password or an unusual compression; unpack it first.');
  }
  const expandedBytes = wanted.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkLimit(expandedBytes, BUNDLE_LIMITS.expandedBytes, 'bytes unpacked');
  return wanted.flatMap((entry) => pathsOf(entry).map((path) => new PackedFile(entry, path)));
}
