// What the files of several models are called, so that none replaces another.
import { INPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';

/** Windows cannot unpack a name with one of these. */
const NOT_IN_FILE_NAMES = /[\p{Cc}<>:"\\|?*]/gu;

/** Windows and macOS take names that differ only in case or in Unicode form for one. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export function stemOf(fileName: string): string {
  const format = formatNamedBy(fileName, INPUT_FORMATS);
  return (format ? fileName.slice(0, -format.length - 1) : fileName) || 'model';
}

/** A repeated name gets the first number that is no other's own name. */
export function numberedApart(stems: string[]): string[] {
  const own = new Set(stems.map(folded));
  const taken = new Set<string>();
  return stems.map((stem) => {
    let name = stem;
    for (let copy = 2; taken.has(folded(name)) || (name !== stem && own.has(folded(name))); copy++)
      name = `${stem}-${copy}`;
    taken.add(folded(name));
    return name;
  });
}

/** For the models of a folder, by their paths in it. Namesakes begin with the folders that not all of them are in. */
export function stemsInFolder(paths: string[]): string[] {
  const models = paths.map((path) => {
    const steps = path.replace(NOT_IN_FILE_NAMES, '_').split('/');
    return { stem: stemOf(steps.pop()!), folders: steps };
  });
  const namesakes = new Map<string, string[][]>();
  for (const { stem, folders } of models)
    namesakes.set(folded(stem), [...(namesakes.get(folded(stem)) ?? []), folders]);
  return models.map(({ stem, folders }) => {
    const telling = folders.filter((folder) => !namesakes.get(folded(stem))!.every((other) => other.includes(folder)));
    return [...telling.map(stemOf), stem].join('-');
  });
}
