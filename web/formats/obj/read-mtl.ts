import { type MaterialInfo, MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import type { FindSideFile } from '../side-files.ts';
import { PLAIN_GREY, type Surface } from '../surfaces.ts';
import { textOf } from '../text.ts';

/** Such as `-s 1 1 1` or `-clamp on`, before a texture's name. */
const TEXTURE_OPTIONS = /^(?:-[a-z]+(?: +(?:[-+.\d]+|on|off)(?= ))+ +)*/i;

/** With one statement a line and single kinds of space and line end, as the loader expects. */
function statementsOf(bytes: ArrayBuffer): string {
  return textOf(bytes).replaceAll('\\\n', ' ').replaceAll('\t', ' ');
}

function surfaceOf(name: string, { kd, d, map_kd }: MaterialInfo): Surface {
  return {
    name,
    colour: kd ?? PLAIN_GREY,
    opacity: parseFloat(String(d)),
    texture: map_kd?.replace(TEXTURE_OPTIONS, ''),
  };
}

/** The surface of each name, which is plain grey if no library defines it, and the libraries that were not found. */
export async function readLibraries(
  libraries: string[],
  findSideFile: FindSideFile,
): Promise<{ surfaceNamed: (name: string) => Surface; lost: string[] }> {
  const lost = [];
  const infos = new Map<string, MaterialInfo>();
  for (const library of new Set(libraries)) {
    const file = await findSideFile(library);
    if (!file) lost.push(library);
    const defined = file ? new MTLLoader().parse(statementsOf(await file.arrayBuffer()), '').materialsInfo : {};
    for (const [name, info] of Object.entries(defined)) infos.set(name, info);
  }
  return { surfaceNamed: (name) => surfaceOf(name, infos.get(name) ?? {}), lost };
}
