import { BUNDLE_LIMITS, isHidden } from './bundle.ts';

/** A folder gives its entries a batch at a time, and then an empty batch. */
async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return;
    yield* batch;
  }
}

/** What cannot be read is left out, and is reported as missing if the model refers to it. */
async function* filesOf(entry: FileSystemEntry): AsyncGenerator<File> {
  if (isHidden(entry.name)) return;
  if (entry.isDirectory) {
    for await (const child of entriesOf(entry as FileSystemDirectoryEntry)) yield* filesOf(child);
    return;
  }
  const file = await new Promise<File | undefined>((resolve) =>
    (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
  );
  if (file) yield new File([file], entry.fullPath.slice(1));
}

/** The files of a drop, with those in folders named by their paths. It must be called during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return Array.from(files);
  const found: File[] = [];
  for (const entry of entries) {
    for await (const file of filesOf(entry)) if (found.push(file) === BUNDLE_LIMITS.files) return found;
  }
  // An empty folder is handed on as an empty file, so that it gets an answer.
  return found.length > 0 ? found : [new File([], entries[0]!.name)];
}

/** The files of a folder that was picked, as if it had been dropped. */
export function pickedFiles(files: File[]): File[] {
  const shown = files.filter(({ webkitRelativePath }) => !isHidden(webkitRelativePath));
  return shown.slice(0, BUNDLE_LIMITS.files).map((file) => new File([file], file.webkitRelativePath));
}
