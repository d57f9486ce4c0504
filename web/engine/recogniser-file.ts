import dataUrl from '../../models/recogniser.bin?inline';

/** The file travels in this module, so that it is found in the same way under Node, in a page and by a bundler. */
export function recogniserFile(): Uint8Array<ArrayBuffer> {
  const text = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
