import { type Document, ImageUtils } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import type { Appearance, Warning } from '../../engine/types.ts';
import { type Contents, type Source, warnOf } from '../model.ts';
import { narrowed } from '../text.ts';
import { checkAccessors, checkBuffers, checkHeader, checkNodes, checkText } from './checks.ts';
import { SealedIO } from './io.ts';
import { extractMaterials } from './materials.ts';
import { provenanceIn } from './provenance.ts';
import { readDocument } from './read-document.ts';
import { avatarSprings } from './vrm-springs.ts';
import { storedSprings } from './extras.ts';
import { avatarAnatomy, avatarDataDropped, withAnimationSkin } from './vrm.ts';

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

async function readChecked(core: Core, source: Source): Promise<Contents> {
  const io = new SealedIO(source);
  const file = await io.parse();
  const { json } = file;
  checkBuffers(file);
  checkAccessors(core, json);
  checkNodes(core, json);

  const document = await io.decode({ ...file, json: withAnimationSkin(json) });
  const { images, warnings } = readImages(document);
  const { skipClips, asMotion } = source;
  const materials = extractMaterials(json, provenanceIn(json));
  const { joints, ...contents } = readDocument(core, document, { materials, images, skipClips, asMotion });
  const nodes = new Map(
    document
      .getRoot()
      .listNodes()
      .map((node, index) => [node, index]),
  );
  const stated =
    avatarAnatomy(
      json,
      joints.map((joint) => nodes.get(joint)!),
    ) ?? contents.stated;
  const { character } = contents;
  const { skeleton } = character.body;
  character.springs =
    avatarSprings(core, json, [...nodes.keys()], joints, skeleton) ??
    storedSprings(document.getRoot().getDefaultScene(), joints);
  return { ...contents, stated, warnings: [...contents.warnings, ...warnings, ...avatarDataDropped(json)] };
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
