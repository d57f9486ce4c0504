import { Line, type Material, type Matrix4, type Object3D } from 'three';
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import type { Warning } from '../../engine/types.ts';
import { linesDropped, readDocument } from '../gltf/read-document.ts';
import type { Contents, Source } from '../model.ts';
import { type Surface, materialsOf } from '../surfaces.ts';
import { type BoundTrack, DocumentBuilder } from './document-builder.ts';
import { type Patch, countCorners, meshesUnder, patchesOf } from './geometry.ts';

/** What a three.js loader made of a file. */
export interface LoadedScene extends Pick<Contents, 'declaredUnit'> {
  root: Object3D;
  /** Without it, the parts have no materials. */
  surfaceOf?: (material: Material) => Surface;
  clips?: { name: string; tracks: BoundTrack[] }[];
  /** The world matrices at bind of those objects that do not simply stand so. */
  bindPose?: Map<Object3D, Matrix4>;
  lostSideFiles?: string[];
  warnings?: Warning[];
}

/** glTF wants coordinates wherever there is a texture. */
function ensureCoordinates({ attributes }: Patch): void {
  if (attributes.some(({ semantic }) => semantic === 'TEXCOORD_0')) return;
  const vertexCount = attributes[0]!.values.length / 3;
  attributes.push({ semantic: 'TEXCOORD_0', width: 2, values: new Float32Array(2 * vertexCount) });
}

/** Materials that say the same thing are one surface, since a loader may make a copy for each mesh. */
function listSurfaces(patches: Patch[], surfaceOf: LoadedScene['surfaceOf']) {
  const distinct = new Map<string, { surface: Surface; index: number }>();
  const indexOfPatch = new Map<Patch, number>();
  for (const patch of patches) {
    const surface = patch.material && surfaceOf?.(patch.material);
    if (!surface) continue;
    const key = JSON.stringify(surface);
    if (!distinct.has(key)) distinct.set(key, { surface, index: distinct.size });
    indexOfPatch.set(patch, distinct.get(key)!.index);
  }
  return {
    surfaces: Array.from(distinct.values(), ({ surface }) => surface),
    surfaceIndexOf: (patch: Patch) => indexOfPatch.get(patch) ?? -1,
  };
}

function leftOut(root: Object3D): Warning[] {
  let lines = 0;
  root.traverse((object) => object instanceof Line && lines++);
  return linesDropped(lines);
}

export async function readScene(core: Core, source: Source, scene: LoadedScene): Promise<Contents> {
  const { root, surfaceOf, clips = [], bindPose = [], lostSideFiles, warnings = [] } = scene;
  const meshes = meshesUnder(root);
  const corners = meshes.reduce((sum, mesh) => sum + countCorners(mesh), 0);
  checkLimit(Math.floor(corners / 3), core.limits().triangles, 'triangles');

  const patchesOfMesh = meshes.map(patchesOf);
  const patches = patchesOfMesh.flat();
  const { surfaces, surfaceIndexOf } = listSurfaces(patches, surfaceOf);
  const { materials, images, textured, ...found } = await materialsOf(surfaces, source.findSideFile, lostSideFiles);
  patches.filter((patch) => textured[surfaceIndexOf(patch)]).forEach(ensureCoordinates);

  const builder = new DocumentBuilder(root, surfaces.length);
  meshes.forEach((mesh, i) => builder.addMesh(mesh, patchesOfMesh[i]!, surfaceIndexOf));
  for (const { name, tracks } of clips) builder.addClip(name, tracks);
  const {
    character,
    bindQuats,
    warnings: lost,
  } = readDocument(core, builder.document, {
    materials,
    images,
    skipClips: source.skipClips,
    bindPose: new Map(Array.from(bindPose, ([object, matrix]) => [builder.nodeOf(object), matrix])),
  });
  return {
    character,
    bindQuats,
    declaredUnit: scene.declaredUnit,
    warnings: [...warnings, ...lost, ...leftOut(root), ...found.warnings],
  };
}
