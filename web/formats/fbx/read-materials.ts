// An FBX's materials. Babylon.js knows what each program's shaders call their colours and maps.
import {
  type FBXMaterialMap,
  isPbrShaderType,
  mapColor,
  mapScalar,
} from '@babylonjs/loaders/FBX/interpreter/materialModel.js';
import {
  type FBXMaterialData,
  type FBXTextureRef,
  extractMaterial,
  extractTextureRef,
} from '@babylonjs/loaders/FBX/interpreter/materials.js';
import { resolvePropertyValues } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { linearOf } from '../scene/colours.ts';
import { type MapKind, PLAIN_GREY, type Surface, type TextureMap } from '../scene/surface.ts';
import { type FbxFile, type FbxObject, type FbxRecord, recordIn, textIn } from './file.ts';

/** FBX says nothing of colour spaces. Blender's colours are linear, and Sinew writes its own as Blender does. */
const BLENDER_LIKE = /Blender|Sinew/;
const CLAMP = 1;
const LAYER_KINDS = ['Texture', 'LayeredTexture'];

type Slots = Partial<Record<MapKind, FBXTextureRef>>;

const textureIn = (map: FBXMaterialMap<FBXTextureRef> | undefined) => (map?.textureEnabled ? map.texture : undefined);
const times = (colour: number[] | undefined, factor = 1) => colour?.map((channel) => channel * factor);
const referenceOf = (record: FbxRecord) =>
  textIn(record, 'RelativeFilename') || textIn(record, 'FileName') || textIn(record, 'Filename');

/** A text file holds an image as base64, in pieces that may each be padded. */
function contentOf(video: FbxRecord): Blob | undefined {
  const pieces = (recordIn(video, 'Content')?.properties ?? []).map(({ value }) => value);
  const base64 = pieces
    .filter((piece) => typeof piece === 'string')
    .join('')
    .split(/=+/);
  const content = new Blob([
    ...pieces.filter((piece): piece is Uint8Array<ArrayBuffer> => piece instanceof Uint8Array),
    ...base64.map((piece) => Uint8Array.from(atob(piece), (letter) => letter.charCodeAt(0))),
  ]);
  return content.size > 0 ? content : undefined;
}

function slotsOf({ model: { pbr, fbx, shaderType } }: FBXMaterialData, isBlenderLike: boolean): Slots {
  const common = {
    colour: textureIn(pbr.baseColor) ?? textureIn(fbx.diffuseColor),
    emission:
      mapScalar(pbr.emissionFactor) === 0 && pbr.emissionColor?.value?.slice(0, 3).some(Boolean)
        ? undefined
        : textureIn(pbr.emissionColor),
  };
  if (isPbrShaderType(shaderType)) {
    return {
      ...common,
      [shaderType === '3dsMaxPhysicalMaterial' || shaderType === 'openPbrMaterial' ? 'bump' : 'normal']: textureIn(
        pbr.normalMap,
      ),
      opacity: textureIn(pbr.opacity),
      occlusion: textureIn(pbr.ambientOcclusion),
      roughness: textureIn(pbr.roughness),
      glossiness: textureIn(pbr.glossiness),
      metalness: textureIn(pbr.metalness),
    };
  }
  return {
    ...common,
    opacity: textureIn(fbx.transparencyColor) ?? textureIn(fbx.transparencyFactor),
    normal: textureIn(fbx.normalMap),
    bump: textureIn(fbx.bump),
    // Blender keeps these two in the nearest places that Phong's model has.
    roughness: isBlenderLike ? textureIn(fbx.specularExponent) : undefined,
    metalness: isBlenderLike ? textureIn(fbx.reflectionFactor) : undefined,
  };
}

function valuesOf({ model: { pbr, fbx, shaderType }, properties }: FBXMaterialData, isBlenderLike: boolean) {
  const emission = mapColor(pbr.emissionColor);
  if (isPbrShaderType(shaderType)) {
    return {
      colour: mapColor(pbr.baseColor) ?? PLAIN_GREY,
      opacity: mapScalar(pbr.opacity) ?? 1,
      emission: times(emission, mapScalar(pbr.emissionFactor)),
      roughness: mapScalar(pbr.roughness),
      metalness: mapScalar(pbr.metalness),
    };
  }
  const linear = (colour: number[] | undefined) => (colour && !isBlenderLike ? [...linearOf(colour)] : colour);
  // Maya varies the colour under a factor of 1, and 3ds Max the factor under a white.
  const [clearness = 1] = mapColor(fbx.transparencyColor) ?? [];
  return {
    colour: linear(mapColor(fbx.diffuseColor)) ?? PLAIN_GREY,
    opacity: properties.opacity ?? 1 - clearness * (properties.transparencyFactor ?? 0),
    emission: times(linear(emission), mapScalar(pbr.emissionFactor)),
  };
}

export class MaterialReader {
  private readonly materials = new Map<number, FBXMaterialData>();
  /** By a video's id, and by its reference: a file that several videos name is embedded in only one of them. */
  private readonly contents = new Map<number | string, Blob>();
  private readonly isBlenderLike: boolean;

  constructor(private readonly file: FbxFile) {
    this.isBlenderLike = BLENDER_LIKE.test(
      textIn(file.top, 'FBXHeaderExtension', 'Creator') + textIn(file.top, 'Creator'),
    );
    for (const { id, node } of file.all('Video')) {
      const content = contentOf(node);
      if (content) this.contents.set(id, content).set(referenceOf(node), content);
    }
  }

  /** One for each of the model's materials, in the order that its polygons number them. */
  surfacesOf(model: FbxObject, uvSetNames: string[]): Surface[] {
    const { file } = this;
    // Before version 7 a texture is connected to the model, and its geometry says which polygons it is on.
    const older = file.under(model, 'Texture');
    return file.under(model, 'Material').map(({ id, node }, index, all) => {
      if (!this.materials.has(id)) this.materials.set(id, extractMaterial(node, id, file.graph, file.templates));
      const material = this.materials.get(id)!;
      const slots = slotsOf(material, this.isBlenderLike);
      const own = older.length === all.length ? older[index] : undefined;
      slots.colour ??= own && extractTextureRef(own.id, own.node, undefined, file.graph);
      const maps = Object.entries<FBXTextureRef | undefined>(slots).map(
        ([kind, texture]) => [kind, texture && this.mapOf(texture, uvSetNames)] as const,
      );
      const references = [...older, ...this.texturesUnder({ id })].map((texture) => this.imageOf(texture).reference);
      return {
        name: material.name,
        ...valuesOf(material, this.isBlenderLike),
        maps: Object.fromEntries(maps),
        references: references.filter(Boolean),
      };
    });
  }

  /** With those that feed them, as the layers of a stack or the inputs of a shader's node do. */
  private texturesUnder(parent: { id: number }): FbxObject[] {
    const found = new Map<number, FbxObject>();
    const addUnder = (above: { id: number }) => {
      for (const kind of LAYER_KINDS)
        for (const texture of this.file.under(above, kind)) found.set(texture.id, texture);
    };
    addUnder(parent);
    for (const texture of found.values()) addUnder(texture);
    return [...found.values()];
  }

  private imageOf(texture: FbxObject): Pick<TextureMap, 'reference' | 'embedded'> {
    const [video] = this.file.under(texture, 'Video');
    const reference = (video && referenceOf(video.node)) || referenceOf(texture.node);
    const embedded = (video && this.contents.get(video.id)) ?? (reference ? this.contents.get(reference) : undefined);
    return { reference: reference || (embedded ? `embedded image ${video!.id}` : ''), embedded };
  }

  /** A texture with no image of its own, such as 3ds Max's Normal Bump, stands for the first that feeds it. */
  private mapOf(texture: FBXTextureRef, uvSetNames: string[]): TextureMap | undefined {
    const own = { id: texture.id, node: this.file.graph.objects.get(texture.id)! };
    const image = [own, ...this.texturesUnder(own)].map((one) => this.imageOf(one)).find(({ reference }) => reference);
    return (
      image && {
        ...image,
        uvSet: Math.max(uvSetNames.indexOf(texture.uvSetName ?? ''), 0),
        scale: texture.uvScaling,
        offset: texture.uvTranslation,
        turned: resolvePropertyValues(own.node, undefined, 'Rotation')?.some((degrees) => degrees !== 0),
        clamped: [texture.wrapU === CLAMP, texture.wrapV === CLAMP],
      }
    );
  }
}
