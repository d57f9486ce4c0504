import { type Document, type GLTF, ImageUtils, type Node } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { type Kept, withKept } from '../../engine/kept.ts';
import type { Appearance, Warning } from '../../engine/types.ts';
import { Quaternion, Vector3 } from '../math.ts';
import { type Contents, type Source, warnOf } from '../model.ts';
import { narrowed } from '../text.ts';
import { checkAccessors, checkBuffers, checkHeader, checkNodes, checkText } from './checks.ts';
import { SealedIO } from './io.ts';
import { extractMaterials } from './materials.ts';
import { provenanceIn } from './provenance.ts';
import { readDocument } from './read-document.ts';
import { isWorthKeeping } from './read-kept.ts';
import { faceIn } from './vrm-face.ts';
import { avatarSprings, springsDeclaredIn } from './vrm-springs.ts';
import { storedSprings } from './extras.ts';
import { CONSTRAINT, avatarAnatomy, humanBonesIn, withBoneSkin, withSource } from './vrm.ts';

/** An image that is missing keeps its place, with no bytes. */
function readImages(document: Document): { images: Appearance['images']; warnings: Warning[] } {
  const textures = document.getRoot().listTextures();
  const images = textures.map((texture) => {
    const bytes = new Uint8Array(texture.getImage() ?? []);
    return { mimeType: ImageUtils.getMimeType(bytes) ?? texture.getMimeType(), bytes };
  });
  const missing = textures.filter((texture) => !texture.getImage()?.length).map((texture) => texture.getURI());
  const message = `The model needs its side files with it; it is shown without ${missing.join(', ')}.`;
  return { images, warnings: warnOf(missing.length, 'textures-missing', message) };
}

const recordOf = (value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value) ? { ...value } : undefined;

/** With what only the JSON says of each node. `numbers` has each node of the file's among the kept. */
function annotated(kept: Kept, json: GLTF.IGLTF, numbers: (number | undefined)[]): Kept {
  const nodes = kept.nodes.map((node) => ({ ...node }));
  const keptOf = (node = -1) => nodes[numbers[node] ?? -1] ?? {};
  const { lights } = (json.extensions?.KHR_lights_punctual ?? {}) as { lights?: unknown[] };
  json.nodes?.forEach(({ camera = -1, extensions }, node) => {
    const { light = -1 } = (extensions?.KHR_lights_punctual ?? {}) as { light?: number };
    const constraint = recordOf(extensions?.[CONSTRAINT]);
    const own = { camera: recordOf(json.cameras?.[camera]), light: recordOf(lights?.[light]) };
    Object.assign(keptOf(node), own, { constraint: constraint && withSource(constraint, numbers) });
  });
  for (const [bone, node] of humanBonesIn(json)) Object.assign(keptOf(node), { bone });
  for (const { joints, center = -1 } of springsDeclaredIn(json)?.springs ?? []) {
    Object.assign(keptOf(joints?.[0]?.node), { centre: numbers[center] ?? -1 });
  }
  return { ...kept, nodes, scene: { ...kept.scene, fileExtras: recordOf(json.extras) } };
}

function turnedBy(node: Node | undefined): (offset: number[]) => number[] {
  const turn = new Quaternion().fromArray(node?.getWorldRotation() ?? [0, 0, 0, 1]);
  return (offset) => new Vector3().fromArray(offset).applyQuaternion(turn).toArray();
}

async function readChecked(core: Core, source: Source): Promise<Contents> {
  const io = new SealedIO(source);
  const file = await io.parse();
  const { json } = file;
  checkBuffers(file);
  checkAccessors(core, json);
  checkNodes(core, json);

  const springs = springsDeclaredIn(json);
  const swing = springs?.springs?.flatMap(({ joints = [] }) => joints.flatMap(({ node }) => node ?? [])) ?? [];
  const document = await io.decode({ ...file, json: withBoneSkin(json, swing) });
  const { images, warnings } = readImages(document);
  const { skipClips, asMotion } = source;
  const {
    joints,
    kept: tree,
    keptNodes,
    ...contents
  } = readDocument(core, document, { materials: '', images, skipClips, asMotion });
  const nodes = document.getRoot().listNodes();
  const places = new Map(nodes.map((node, index) => [node, index]));
  const numbers = nodes.map((node) => keptNodes.get(node));
  const kept = annotated(tree, json, numbers);

  const character = !asMotion && isWorthKeeping(kept) ? withKept(contents.character, kept) : contents.character;
  const firstVertices = numbers.map((n = -1) => kept.nodes[n]?.mesh?.firstVertex);
  const face = faceIn(json, firstVertices, turnedBy(nodes[humanBonesIn(json).get('head') ?? -1]));
  character.appearance.materials = extractMaterials(json, provenanceIn(json, face));
  character.springs = springs
    ? avatarSprings(core, springs, nodes, joints, character.body.skeleton)
    : storedSprings(document.getRoot().getDefaultScene(), joints);
  const stated =
    avatarAnatomy(
      json,
      joints.map((joint) => places.get(joint)!),
    ) ?? contents.stated;
  return { ...contents, character, stated, warnings: [...contents.warnings, ...warnings] };
}

/** A GLB, a VRM or a VRM animation. */
export function readGlb(core: Core, source: Source): Promise<Contents> {
  checkHeader(source.bytes);
  return readChecked(core, source);
}

export function readGltf(core: Core, source: Source): Promise<Contents> {
  const bytes = narrowed(source.bytes);
  checkText(bytes);
  return readChecked(core, { ...source, bytes });
}
