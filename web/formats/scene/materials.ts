// Makes glTF's materials of surfaces.
import { type GLTF, ImageUtils } from '@gltf-transform/core';
import type { Appearance, Warning } from '../../engine/types.ts';
import { warnOf } from '../model.ts';
import type { FindSideFile } from '../side-files.ts';
import type { Image } from './pixels.ts';
import type { MapKind, Surface, TextureMap } from './surface.ts';

export interface Materials extends Pick<Appearance, 'materials' | 'images'> {
  /** For each surface, how many sets of coordinates its textures need. */
  uvSetCounts: number[];
  warnings: Warning[];
}

/** A map whose image was found. */
interface Found extends TextureMap {
  image: Image;
}

const TRANSFORM = 'KHR_texture_transform';
const [CLAMP, REPEAT] = [33071, 10497] as const;
const DEFAULT_ROUGHNESS = 0.8;

/** Most models need no pixel read, so the decoders are loaded for those that do. */
const loadPixels = () => import('./pixels.ts');

function fraction(value: number | undefined, otherwise: number): number {
  return value !== undefined && Number.isFinite(value) ? Math.min(Math.max(value, 0), 1) : otherwise;
}

/** Nothing, unless it is a PNG or a JPEG, which are all that glTF allows unextended. */
async function imageOf(file: Blob | undefined): Promise<Image | undefined> {
  const bytes = new Uint8Array(file ? await file.arrayBuffer() : new ArrayBuffer(0));
  const mimeType = ImageUtils.getMimeType(bytes);
  return mimeType ? { mimeType, bytes } : undefined;
}

function transformOf({ scale: [u = 1, v = 1] = [], offset: [across = 0, up = 0] = [] }: TextureMap) {
  const isIdentity = u === 1 && v === 1 && across === 0 && up === 0;
  return isIdentity ? undefined : { [TRANSFORM]: { scale: [u, v], offset: [across, 1 - v - up] } };
}

/** The place of `item` in `list`, at whose end it is put unless one that says the same is there. */
function placeIn<Item>(list: Item[], item: Item): number {
  const place = list.findIndex((other) => JSON.stringify(other) === JSON.stringify(item));
  return place >= 0 ? place : list.push(item) - 1;
}

class MaterialMaker {
  readonly images: Image[] = [];
  readonly textures: GLTF.ITexture[] = [];
  readonly samplers: GLTF.ISampler[] = [];
  /** References: those that were not found or cannot be read, and those that a material shows. */
  readonly missing = new Set<string>();
  readonly shown = new Set<string>();
  private readonly files = new Map<Blob | string, Image | undefined>();
  private readonly packed = new Map<string, Image | undefined>();

  constructor(private readonly findSideFile: FindSideFile) {}

  async materialOf(surface: Surface): Promise<GLTF.IMaterial> {
    const maps: Partial<Record<MapKind, Found>> = {};
    for (const [kind, map] of Object.entries(surface.maps ?? {})) maps[kind as MapKind] = await this.find(map);
    const cutOut = maps.opacity && (await this.pack([maps.colour, maps.opacity], 'withOpacity'));
    const finish = await this.finishOf(maps);
    const normal = maps.normal ?? (maps.bump && !(await loadPixels()).isGrey(maps.bump.image) ? maps.bump : undefined);
    const colour = maps.colour ? [1, 1, 1] : surface.colour.map((channel) => fraction(channel, 0));
    const emission = maps.emission ? [1, 1, 1] : surface.emission?.map((channel) => fraction(channel, 0));
    const opacity = cutOut ? 1 : fraction(surface.opacity, 1);
    return {
      name: surface.name,
      doubleSided: true,
      alphaMode: opacity < 1 ? 'BLEND' : cutOut && 'MASK',
      pbrMetallicRoughness: {
        baseColorFactor: [...colour, opacity],
        baseColorTexture: this.use(cutOut ?? maps.colour),
        metallicFactor: finish && maps.metalness ? 1 : fraction(surface.metalness, 0),
        roughnessFactor:
          finish && (maps.roughness ?? maps.glossiness) ? 1 : fraction(surface.roughness, DEFAULT_ROUGHNESS),
        metallicRoughnessTexture: this.use(finish),
      },
      normalTexture: normal && { ...this.use(normal)!, scale: surface.normalScale },
      occlusionTexture: this.use(maps.occlusion),
      emissiveTexture: this.use(maps.emission),
      emissiveFactor: emission?.some((channel) => channel > 0) ? emission : undefined,
    };
  }

  /** One image that serves as both is taken to be packed as glTF's is. */
  private async finishOf({ roughness, glossiness, metalness }: Partial<Record<MapKind, Found>>) {
    if (roughness && roughness.image === metalness?.image) return roughness;
    return this.pack([roughness ?? glossiness, metalness], roughness ? 'withRoughness' : 'withGlossiness');
  }

  private async find(map: TextureMap | undefined): Promise<Found | undefined> {
    if (!map) return undefined;
    const { reference, embedded } = map;
    const key = embedded ?? reference;
    if (!this.files.has(key)) this.files.set(key, await imageOf(embedded ?? (await this.findSideFile(reference))));
    const image = this.files.get(key);
    if (!image) this.missing.add(reference);
    return image && { ...map, image };
  }

  /** One map made of two, where either may be absent. It lies as the first does. */
  private async pack(maps: (Found | undefined)[], how: 'withOpacity' | 'withRoughness' | 'withGlossiness') {
    const [first, second] = maps;
    const leading = first ?? second;
    if (!leading) return undefined;
    const known = [...this.files.values()];
    const key = JSON.stringify([how, maps.map((map) => map && known.indexOf(map.image))]);
    if (!this.packed.has(key)) this.packed.set(key, (await loadPixels()).pack(how, first?.image, second?.image));
    const image = this.packed.get(key);
    for (const map of maps) if (map) (image ? this.shown : this.missing).add(map.reference);
    return image && { ...leading, image };
  }

  private use(map: Found | undefined): GLTF.ITextureInfo | undefined {
    if (!map) return undefined;
    const { image, reference, uvSet, clamped = [] } = map;
    this.shown.add(reference);
    if (!this.images.includes(image)) this.images.push(image);
    const [wrapS, wrapT] = clamped.map((isClamped) => (isClamped ? CLAMP : REPEAT));
    const sampler = clamped.includes(true) ? placeIn(this.samplers, { wrapS, wrapT }) : undefined;
    const index = placeIn(this.textures, { source: this.images.indexOf(image), sampler });
    return { index, texCoord: uvSet || undefined, extensions: transformOf(map) };
  }
}

/** `lost` names side files that are already known to be missing, to be warned of with the textures. */
export async function materialsOf(
  surfaces: Surface[],
  findSideFile: FindSideFile,
  lost: string[] = [],
): Promise<Materials> {
  const maker = new MaterialMaker(findSideFile);
  const materials: GLTF.IMaterial[] = [];
  for (const surface of surfaces) materials.push(await maker.materialOf(surface));
  const { images, textures, samplers, shown } = maker;
  const mapsOf = ({ maps = {} }: Surface) => Object.values<TextureMap | undefined>(maps).filter((map) => !!map);
  const shownOf = (surface: Surface) => mapsOf(surface).filter(({ reference }) => shown.has(reference));
  const extensionsUsed = surfaces.flatMap(shownOf).some(transformOf) ? [TRANSFORM] : undefined;
  const json = { materials, textures, samplers: samplers.length > 0 ? samplers : undefined, extensionsUsed };

  const missing = [...lost, ...maker.missing].filter((reference) => !shown.has(reference));
  const named = surfaces.flatMap((surface) => [
    ...mapsOf(surface).map((map) => map.reference),
    ...(surface.references ?? []),
  ]);
  const unused = [...new Set(named)].filter((reference) => !shown.has(reference) && !maker.missing.has(reference));
  const turned = [...new Set(surfaces.flatMap(shownOf).flatMap((map) => (map.turned ? map.reference : [])))];
  const advice = 'The model needs its side files with it, and its textures as PNG or JPEG';
  const reason = 'A material has no place for specular, height, layered and such maps';
  return {
    materials: surfaces.length > 0 ? JSON.stringify(json) : '',
    images,
    uvSetCounts: surfaces.map((surface) => Math.max(0, ...shownOf(surface).map(({ uvSet = 0 }) => uvSet + 1))),
    warnings: [
      ...warnOf(missing.length, 'side-files-missing', `${advice}; it is shown without ${missing.join(', ')}.`),
      ...warnOf(unused.length, 'maps-dropped', `${reason}; it is shown without ${unused.join(', ')}.`),
      ...warnOf(turned.length, 'map-rotation-dropped', `The rotation of ${turned.join(', ')} is left out.`),
    ],
  };
}
