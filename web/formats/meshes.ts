import { type PartArrays, splitIntoParts } from '../engine/layout.ts';
import type { Character } from '../engine/types.ts';

/** What other programs call a mesh: parts that share a name and a list of morph targets. There is at least one. */
export type MeshParts = [PartArrays, ...PartArrays[]];

const identityOf = ({ name, morphs }: PartArrays) =>
  JSON.stringify([name, morphs.map((morph) => [morph.name, morph.weight])]);

/** Such parts in a row were one mesh in the file that they came from, and become so again. */
export function meshesOf(character: Character): MeshParts[] {
  const meshes: MeshParts[] = [];
  for (const part of splitIntoParts(character)) {
    const last = meshes.at(-1);
    if (last && identityOf(last[0]) === identityOf(part)) last.push(part);
    else meshes.push([part]);
  }
  return meshes;
}
