// glTF's materials, as far as FBX's Phong surface goes.
import type { GLTF } from '@gltf-transform/core';
import { ClampToEdgeWrapping, Color, Matrix3, MeshStandardMaterial, RepeatWrapping, Texture } from 'three';
import type { Appearance } from '../../engine/types.ts';
import { materialsAsGltf } from '../gltf/materials.ts';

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

/** FBX says nothing of colour spaces. Sinew reads its colours as sRGB, and so writes them so. */
function shown([red = 0, green = 0, blue = 0]: number[]): Color {
  return new Color(red, green, blue).convertLinearToSRGB();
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
  private readonly textures = new Map<Image, Texture>();

  constructor(private readonly appearance: Appearance) {
    this.json = materialsAsGltf(appearance, []);
    this.paints = (this.json.materials ?? []).map((material, index) => this.paintOf(material, index));
  }

  private paintOf(source: GLTF.IMaterial, index: number): Paint {
    const { baseColorFactor = [1, 1, 1, 1], baseColorTexture, ...finish } = source.pbrMetallicRoughness ?? {};
    const material = new MeshStandardMaterial({
      name: source.name || `Material ${index + 1}`,
      color: shown(baseColorFactor),
      opacity: source.alphaMode === 'BLEND' ? (baseColorFactor[3] ?? 1) : 1,
      // Beside a texture, which FBX has no place for, the factor is mostly left at 1.
      metalness: finish.metallicRoughnessTexture ? 0 : (finish.metallicFactor ?? 1),
      roughness: finish.roughnessFactor ?? 1,
      emissive: shown(source.emissiveFactor ?? []),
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
      texture.name = `texture_${this.textures.size + 1}`;
      texture.wrapS = wrapS === GLTF_CLAMP ? ClampToEdgeWrapping : RepeatWrapping;
      texture.wrapT = wrapT === GLTF_CLAMP ? ClampToEdgeWrapping : RepeatWrapping;
      this.textures.set(image, texture);
      this.imageOf.set(texture, image);
    }
    return this.textures.get(image)!;
  }
}
