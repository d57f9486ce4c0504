import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { checkTriples } from '../text.ts';
import { meshesUnder } from '../three/geometry.ts';
import { readScene } from '../three/read-scene.ts';
import { readLibraries } from './read-mtl.ts';
import { statementsOf } from './statements.ts';

/** OBJLoader would turn a whole object into lines for one loose edge, and logs each statement that it does not know. */
const UNUSED_STATEMENT = /^ *(?!(?:v[nt]?|f|o|g|usemtl)\s)\S.*/gm;
const FACE_WITH_NORMALS = /^ *f +\S+\/\S*\/\S/m;

export async function readObj(core: Core, source: Source): Promise<Contents> {
  const text = statementsOf(source.bytes);
  checkTriples(text, 'v', 'vertex', 'OBJ');
  const faces = text.match(/^ *f /gm)?.length ?? 0;
  if (faces === 0) throw new SinewError('unsupported', 'The OBJ file has no faces, so there is no skin to rig.');
  checkLimit(faces, core.limits().triangles, 'triangles');

  const root = new OBJLoader().parse(text.replace(UNUSED_STATEMENT, '').replace(/^( *[vf].*?)#.*/gm, '$1'));
  const hasNormals = FACE_WITH_NORMALS.test(text);
  for (const { geometry } of meshesUnder(root)) {
    if (geometry.getAttribute('position').array.some(Number.isNaN)) {
      throw new SinewError('bad-input', 'A face of the OBJ file uses a vertex that the file does not have.');
    }
    // The loader makes flat ones up, which would part every vertex from its neighbours.
    if (!hasNormals) geometry.deleteAttribute('normal');
  }

  const libraries = Array.from(text.matchAll(/^ *mtllib +(\S.*)/gm), ([, name]) => name!.trim());
  const { surfaceNamed, lost } = await readLibraries(libraries, source.findSideFile);
  return readScene(core, source, { root, surfaceOf: ({ name }) => surfaceNamed(name), lostSideFiles: lost });
}
