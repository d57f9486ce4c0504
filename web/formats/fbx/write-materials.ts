// glTF's materials, as far as FBX's Phong surface goes.
import type { GLTF } from '@gltf-transform/core';
import { ClampToEdgeWrapping, Color, Matrix3, MeshStandardMaterial, RepeatWrapping, Texture } from 'three';
import type { Appearance } from '../../engine/types.ts';
import { materialsAsGltf } from '../gltf/materials.ts';
import { provenanceOf } from '../gltf/provenance.ts';
import { namer } from './namer.ts';

type Image = Appearance['images'][number];

export interface Paint {
  material: MeshStandardMaterial;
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
/** Importers unpack an image to a file of its texture's name. */
const NOT_IN_FILE_NAMES = /[^\p{L}\p{N} _-]/gu;

/** FBX says nothing of colour spaces. These stay linear, as Blender reads and writes them. */
function colourOf([red = 0, green = 0, blue = 0]: number[]): Color {
  return new Color(red, green, blue);
}

function uvOf({ texCoord = 0, extensions }: GLTF.ITextureInfo): Paint['uv'] {
  const given: TextureTransform = extensions?.KHR_texture_transform ?? {};
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = given;
  const transform = new Matrix3().makeTranslation(...offset);
  transform.multiply(new Matrix3().makeRotation(-rotation)).multiply(new Matrix3().makeScale(...scale));
  return { set: given.texCoord ?? texCoord, transform };
}

/** A character's materials as three.js's, whose textures are blank and only stand for image files. */
export class PaintBox {
  readonly imageOf = new Map<Texture, Image>();
  readonly paints: Paint[];
  private readonly json: GLTF.IGLTF;
  private readonly imageNames: string[];
  private readonly unique = namer();
  private readonly textures = new Map<Image, Texture>();

  constructor(private readonly appearance: Appearance) {
    this.json = materialsAsGltf(appearance, []);
    this.imageNames = provenanceOf(appearance).imageNames ?? [];
    this.paints = (this.json.materials ?? []).map((material, index) => this.paintOf(material, index));
  }

  private paintOf(source: GLTF.IMaterial, index: number): Paint {
    const { baseColorFactor = [1, 1, 1, 1], baseColorTexture, ...finish } = source.pbrMetallicRoughness ?? {};
    const material = new MeshStandardMaterial({
      name: source.name || `Material ${index + 1}`,
      color: colourOf(baseColorFactor),
      opacity: source.alphaMode === 'BLEND' ? (baseColorFactor[3] ?? 1) : 1,
      // Beside a texture, which FBX has no place for, the factor is mostly left at 1.
      metalness: finish.metallicRoughnessTexture ? 0 : (finish.metallicFactor ?? 1),
      roughness: finish.roughnessFactor ?? 1,
      emissive: colourOf(source.emissiveFactor ?? []),
      map: this.textureOf(baseColorTexture),
      normalMap: this.textureOf(source.normalTexture),
      emissiveMap: this.textureOf(source.emissiveTexture),
    });
    material.normalScale.setScalar(source.normalTexture?.scale ?? 1);
    const leading = baseColorTexture ?? source.emissiveTexture ?? source.normalTexture;
    return { material, uv: leading && uvOf(leading) };
  }

  private textureOf(info: GLTF.ITextureInfo | undefined): Texture | null {
    const { source, sampler = -1, extensions = {} } = this.json.textures?.[info?.index ?? -1] ?? {};
    const sources = [source, ...Object.values(extensions).map((other) => (other as GLTF.ITexture).source)];
    const image = sources.map((index) => this.appearance.images[index ?? -1]).find((one) => one?.bytes.length);
    if (!image) return null;
    if (!this.textures.has(image)) {
      const texture = new Texture();
      const { wrapS, wrapT } = this.json.samplers?.[sampler] ?? {};
      const given = this.imageNames[this.appearance.images.indexOf(image)];
      texture.name = this.unique(given?.replace(/\.\w{3,4}$/, '').replace(NOT_IN_FILE_NAMES, '_') || 'texture');
      texture.wrapS = wrapS === GLTF_CLAMP ? ClampToEdgeWrapping : RepeatWrapping;
      texture.wrapT = wrapT === GLTF_CLAMP ? ClampToEdgeWrapping : RepeatWrapping;
      this.textures.set(image, texture);
      this.imageOf.set(texture, image);
    }
    return this.textures.get(image)!;
  }
}
