// glTF's materials, as far as FBX's Phong surface goes.
import type { GLTF } from '@gltf-transform/core';
import { Matrix3 } from 'three/src/math/Matrix3.js';
import type { Appearance } from '../../engine/types.ts';
import { materialsAsGltf } from '../gltf/materials.ts';
import { provenanceOf } from '../gltf/provenance.ts';
import { namer } from '../namer.ts';
import { type Entry, type FbxBuilder, classed, property } from './builder.ts';

type Image = Appearance['images'][number];

export interface Paint {
  id: bigint;
  /** The UV set that its textures use, and what glTF would do to those coordinates first. */
  uv?: { set: number; transform: Matrix3 };
}

/** KHR_texture_transform. */
interface TextureTransform {
  offset?: [number, number];
  rotation?: number;
  scale?: [number, number];
  texCoord?: number;
}

const GLTF_CLAMP = 33071;
const PLAIN: GLTF.IMaterial = { name: 'Plain', pbrMetallicRoughness: { metallicFactor: 0 } };
/** Importers unpack an image to a file of its texture's name. */
const NOT_IN_FILE_NAMES = /[^\p{L}\p{N} _-]/gu;

function uvOf({ texCoord = 0, extensions }: GLTF.ITextureInfo): Paint['uv'] {
  const given: TextureTransform = extensions?.KHR_texture_transform ?? {};
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = given;
  const transform = new Matrix3().makeTranslation(...offset);
  transform.multiply(new Matrix3().makeRotation(-rotation)).multiply(new Matrix3().makeScale(...scale));
  return { set: given.texCoord ?? texCoord, transform };
}

/** FBX says nothing of colour spaces or of roughness. Colours stay linear, and the rest is as Blender reads it. */
function phongOf(source: GLTF.IMaterial): Entry[] {
  const { baseColorFactor = [1, 1, 1, 1], roughnessFactor = 1, ...finish } = source.pbrMetallicRoughness ?? {};
  const colour = baseColorFactor.slice(0, 3);
  const opacity = source.alphaMode === 'BLEND' ? (baseColorFactor[3] ?? 1) : 1;
  const shininess = (10 * (1 - roughnessFactor)) ** 2;
  return [
    property.text('ShadingModel', 'Phong'),
    property.colour('DiffuseColor', colour),
    property.number('DiffuseFactor', 1),
    property.colour('EmissiveColor', source.emissiveFactor ?? [0, 0, 0]),
    property.number('EmissiveFactor', 1),
    property.colour('AmbientColor', [0, 0, 0]),
    property.colour('TransparentColor', opacity < 1 ? [1, 1, 1] : [0, 0, 0]),
    property.number('TransparencyFactor', 1 - opacity),
    property.number('Opacity', opacity),
    property.double('BumpFactor', source.normalTexture?.scale ?? 1),
    property.colour('SpecularColor', colour),
    property.number('SpecularFactor', 0.25),
    property.number('Shininess', shininess),
    property.number('ShininessExponent', shininess),
    property.colour('ReflectionColor', colour),
    // Beside a texture, which FBX has no place for, the factor is mostly left at 1.
    property.number('ReflectionFactor', finish.metallicRoughnessTexture ? 0 : (finish.metallicFactor ?? 1)),
  ];
}

/** Adds each of a character's materials and images to the file when it is first asked for. */
export class PaintBox {
  private readonly json: GLTF.IGLTF;
  private readonly imageNames: string[];
  private readonly materialName = namer();
  private readonly textureName = namer();
  private readonly paints = new Map<GLTF.IMaterial | undefined, Paint>();
  private readonly textures = new Map<Image, bigint>();

  constructor(
    private readonly fbx: FbxBuilder,
    private readonly appearance: Appearance,
  ) {
    this.json = materialsAsGltf(appearance, []);
    this.imageNames = provenanceOf(appearance).imageNames ?? [];
  }

  /** Those that are in the file. */
  get images(): Image[] {
    return [...this.textures.keys()];
  }

  paintOf(index: number): Paint {
    const source = this.json.materials?.[index];
    const paint = this.paints.get(source) ?? this.addMaterial(source ?? PLAIN, index);
    this.paints.set(source, paint);
    return paint;
  }

  private addMaterial(source: GLTF.IMaterial, index: number): Paint {
    const id = this.fbx.add('Material', this.materialName(source.name || `Material ${index + 1}`), '', [
      ['Version', 102],
      ['ShadingModel', 'Phong'],
      ['MultiLayer', 0],
      ['Properties70', ...phongOf(source)],
    ]);
    const maps = {
      DiffuseColor: source.pbrMetallicRoughness?.baseColorTexture,
      EmissiveColor: source.emissiveTexture,
      NormalMap: source.normalTexture,
    };
    for (const [slot, info] of Object.entries(maps)) {
      const texture = this.textureOf(info);
      if (texture) this.fbx.connect(texture, id, slot);
    }
    const leading = Object.values(maps).find(Boolean);
    return { id, uv: leading && uvOf(leading) };
  }

  private textureOf(info: GLTF.ITextureInfo | undefined): bigint | undefined {
    const { source, sampler = -1, extensions = {} } = this.json.textures?.[info?.index ?? -1] ?? {};
    const sources = [source, ...Object.values(extensions).map((other) => (other as GLTF.ITexture).source)];
    const image = sources.map((index) => this.appearance.images[index ?? -1]).find((one) => one?.bytes.length);
    if (image && !this.textures.has(image))
      this.textures.set(image, this.addTexture(image, this.json.samplers?.[sampler]));
    return image && this.textures.get(image);
  }

  /** The image goes in as the file that it is. */
  private addTexture(image: Image, { wrapS, wrapT }: GLTF.ISampler = {}): bigint {
    const given = this.imageNames[this.appearance.images.indexOf(image)];
    const name = this.textureName(given?.replace(/\.\w{3,4}$/, '').replace(NOT_IN_FILE_NAMES, '_') || 'texture');
    const file = `${name}.${image.mimeType.replace('image/', '').replace('jpeg', 'jpg').replace(/\W/g, '')}`;
    const texture = this.fbx.add('Texture', name, '', [
      ['Type', 'TextureVideoClip'],
      ['Version', 202],
      ['TextureName', classed(name, 'Texture')],
      [
        'Properties70',
        property.choice('WrapModeU', Number(wrapS === GLTF_CLAMP)),
        property.choice('WrapModeV', Number(wrapT === GLTF_CLAMP)),
        property.text('UVSet', 'UVMap'),
        property.switch('UseMaterial', true),
      ],
      ['Media', classed(name, 'Video')],
      ['FileName', file],
      ['RelativeFilename', file],
    ]);
    const video = this.fbx.add('Video', name, 'Clip', [
      ['Type', 'Clip'],
      ['Properties70', ['P', 'Path', 'KString', 'XRefUrl', '', file]],
      ['UseMipMap', 0],
      ['Filename', file],
      ['RelativeFilename', file],
      ['Content', image.bytes],
    ]);
    this.fbx.connect(video, texture);
    return texture;
  }
}
