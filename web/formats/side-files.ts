/** Finds a file that a model refers to, among only those that came with it. */
export type FindSideFile = (reference: string) => Promise<Blob | undefined>;

/** References are written on other machines, so their folders, slashes and case cannot be trusted. */
export function sameFileName(a: string, b: string): boolean {
  const key = (path: string) => path.split(/[/\\]/).at(-1)!.normalize().toLowerCase();
  return key(a) === key(b);
}

export function findAmong(files: File[]): FindSideFile {
  return (reference) => Promise.resolve(files.find((file) => sameFileName(file.name, reference)));
}
