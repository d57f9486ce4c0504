import { Bone, LoadingManager, type Texture } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import type { Core } from '../../engine/core.ts';
import type { Contents, Source } from '../model.ts';
import { ReferenceRecorder, hosted, surfaceOfMaterial } from '../three/hosting.ts';
import { readScene } from '../three/read-scene.ts';
import { bindTracks } from '../three/tracks.ts';
import { checkedFbx } from './checks.ts';
import { inItsColourSpace } from './colour-space.ts';
import { restoreMorphWeights } from './morph-weights.ts';
import { bindPoseOf, mergeRepeatedBones, restoreNames, unitOf, uprightRoot } from './scene-repairs.ts';

/** The loader sizes a camera by the window. */
const GLOBALS = { window: { innerWidth: 1, innerHeight: 1 } };
/** How the loader hands over an image that is inside the file. Fetching such an address only reads memory. */
const IN_MEMORY = /^(blob|data):/;

/** Each texture's reference, and the embedded images under the references that are made up for them. */
async function takeEmbeddedImages(recorded: Map<Texture, string>) {
  const references = new Map(recorded);
  const embedded = new Map<string, Blob>();
  const referenceOfAddress = new Map<string, string>();
  for (const [texture, address] of recorded) {
    if (!IN_MEMORY.test(address)) continue;
    if (!referenceOfAddress.has(address)) {
      const reference = `embedded image ${embedded.size + 1}`;
      embedded.set(reference, await (await fetch(address)).blob());
      referenceOfAddress.set(address, reference);
      URL.revokeObjectURL(address);
    }
    references.set(texture, referenceOfAddress.get(address)!);
  }
  return { references, embedded };
}

export async function readFbx(core: Core, source: Source): Promise<Contents> {
  const file = checkedFbx(core, source.bytes);
  const recorder = new ReferenceRecorder();
  const loader = new FBXLoader(new LoadingManager().addHandler(/^/, recorder));
  const loaded = hosted(() => loader.parse(file, ''), GLOBALS);
  const { references, embedded } = await takeEmbeddedImages(recorder.references);

  const declaredUnit = unitOf(loaded);
  const root = uprightRoot(loaded, source.ignoreUnit ? 1 : declaredUnit);
  restoreMorphWeights(root, file);
  mergeRepeatedBones(root);
  const keyed = restoreNames(root);
  // A mesh is often named after the bone that carries it, and is not what the keys are for.
  const objectsKeyed = (key: string) => {
    const objects = keyed.get(key) ?? [];
    const bones = objects.filter((object) => object instanceof Bone);
    return bones.length > 0 ? bones : objects;
  };
  const findSideFile = async (reference: string) => embedded.get(reference) ?? source.findSideFile(reference);
  const referenceOf = (texture: Texture) => references.get(texture) ?? texture.name;
  return readScene(
    core,
    { ...source, findSideFile },
    {
      root,
      declaredUnit,
      surfaceOf: (material) => inItsColourSpace(surfaceOfMaterial(material, referenceOf), file),
      bindPose: bindPoseOf(root),
      ...bindTracks(source.skipClips ? [] : loaded.animations, objectsKeyed),
    },
  );
}
