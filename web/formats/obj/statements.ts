import { textOf } from '../text.ts';

/** An OBJ or MTL file with one statement a line and single kinds of space and line end, as three.js's loaders expect. */
export function statementsOf(bytes: ArrayBuffer | Uint8Array): string {
  return textOf(bytes).replaceAll('\\\n', ' ').replaceAll('\t', ' ');
}
