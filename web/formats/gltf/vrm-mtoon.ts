// MToon, VRM's toon shader. Version 0 lists Unity's properties beside the materials, and version 1 extends each.
import type { GLTF } from '@gltf-transform/core';
import * as v from 'valibot';
import { flippedOffset, lenient } from './vrm-face.ts';

export const MTOON = 'VRMC_materials_mtoon';

const tableOf = <Schema extends v.GenericSchema>(schema: Schema) => v.optional(v.record(v.string(), schema), {});

/** An item of version 0's `materialProperties`. */
export const PROPERTIES = v.object({
  name: lenient(v.string()),
  shader: v.string(),
  renderQueue: lenient(v.number()),
  floatProperties: tableOf(v.number()),
  vectorProperties: tableOf(v.array(v.number())),
  textureProperties: tableOf(v.number()),
  keywordMap: tableOf(v.boolean()),
  tagMap: tableOf(v.string()),
});

export type Properties = v.InferOutput<typeof PROPERTIES>;

/** Each is version 0's name, version 1's, the default in version 1, and the factor that takes 0's to 1's. */
const NUMBERS = [
  ['_RimLightingMix', 'rimLightingMixFactor', 1, 1],
  ['_RimFresnelPower', 'parametricRimFresnelPowerFactor', 5, 1],
  ['_RimLift', 'parametricRimLiftFactor', 0, 1],
  ['_OutlineWidth', 'outlineWidthFactor', 0, 0.01],
  ['_OutlineLightingMix', 'outlineLightingMixFactor', 1, 1],
  ['_UvAnimScrollX', 'uvAnimationScrollXSpeedFactor', 0, 1],
  ['_UvAnimScrollY', 'uvAnimationScrollYSpeedFactor', 0, -1],
  ['_UvAnimRotation', 'uvAnimationRotationSpeedFactor', 0, 2 * Math.PI],
] as const;
const COLOURS = [
  ['_ShadeColor', 'shadeColorFactor', [1, 1, 1]],
  ['_RimColor', 'parametricRimColorFactor', [0, 0, 0]],
  ['_OutlineColor', 'outlineColorFactor', [0, 0, 0]],
] as const;
const TEXTURES = [
  ['_ShadeTexture', 'shadeMultiplyTexture'],
  ['_SphereAdd', 'matcapTexture'],
  ['_RimTexture', 'rimMultiplyTexture'],
  ['_OutlineWidthTexture', 'outlineWidthMultiplyTexture'],
  ['_UvAnimMaskTexture', 'uvAnimationMaskTexture'],
] as const;
const OUTLINES = ['none', 'worldCoordinates', 'screenCoordinates'];
/** Version 0's modes of blending, by number. */
const BLENDS = [
  { alphaMode: 'OPAQUE', queue: 2000, tag: 'Opaque', keyword: undefined },
  { alphaMode: 'MASK', queue: 2450, tag: 'TransparentCutout', keyword: '_ALPHATEST_ON' },
  { alphaMode: 'BLEND', queue: 3000, tag: 'Transparent', keyword: '_ALPHABLEND_ON' },
  { alphaMode: 'BLEND', queue: 2501, tag: 'Transparent', keyword: '_ALPHABLEND_ON' },
] as const;
const [CUTOUT, TRANSPARENT, WRITES_DEPTH] = [1, 2, 3];
const MOST_QUEUE_OFFSET = 9;

type MToon = Partial<
  Record<
    | (typeof NUMBERS)[number][1]
    | `shading${'Shift' | 'Toony'}Factor`
    | 'giEqualizationFactor'
    | 'renderQueueOffsetNumber',
    number
  > &
    Record<(typeof COLOURS)[number][1], number[]> &
    Record<(typeof TEXTURES)[number][1], GLTF.ITextureInfo> & {
      outlineWidthMode: string;
      transparentWithZWrite: boolean;
    }
>;

const unit = (x: number) => Math.min(Math.max(x, 0), 1);
const linear = (colour: readonly number[]) =>
  colour.slice(0, 3).map((x) => unit(x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4));
const encoded = (colour: readonly number[], alpha = 1) => [
  ...colour.slice(0, 3).map((x) => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055)),
  alpha,
];

function blendOf({ shader, floatProperties: { _BlendMode, _ZWrite }, keywordMap }: Properties): number {
  if (keywordMap._ALPHABLEND_ON || shader.includes('Transparent'))
    return _ZWrite === 1 || shader.endsWith('ZWrite') ? WRITES_DEPTH : TRANSPARENT;
  return keywordMap._ALPHATEST_ON || shader.endsWith('Cutout')
    ? CUTOUT
    : BLENDS[_BlendMode ?? 0]
      ? (_BlendMode ?? 0)
      : 0;
}

/** Version 1 has ten places in the order of drawing for each kind of transparency, and keeps the queues' ranks. */
function queueOffsetOf(own: Properties, all: Properties[]): number {
  const blend = blendOf(own);
  const queues = [
    ...new Set(all.filter((other) => blendOf(other) === blend).map(({ renderQueue = 0 }) => renderQueue)),
  ];
  if (blend === WRITES_DEPTH)
    return Math.min(queues.filter((queue) => queue < (own.renderQueue ?? 0)).length, MOST_QUEUE_OFFSET);
  return blend === TRANSPARENT
    ? -Math.min(queues.filter((queue) => queue > (own.renderQueue ?? 0)).length, MOST_QUEUE_OFFSET)
    : 0;
}

/** The material as version 1 has it. `all` are the properties of the whole file. */
export function withMToon(material: GLTF.IMaterial, own: Properties | undefined, all: Properties[]): GLTF.IMaterial {
  if (!own?.shader.startsWith('VRM/')) return material;
  const { floatProperties: floats, vectorProperties: vectors, textureProperties: textures } = own;
  const [tiling = [0, 0, 1, 1], colour = [1, 1, 1, 1]] = [vectors._MainTex, vectors._Color];
  const transform = { offset: flippedOffset(tiling, tiling.slice(2)), scale: tiling.slice(2) };
  const textureOf = (name: string): GLTF.ITextureInfo | undefined => {
    const isTiled = name !== '_SphereAdd' && tiling.join() !== '0,0,1,1';
    return name in textures
      ? { index: textures[name]!, ...(isTiled && { extensions: { KHR_texture_transform: transform } }) }
      : undefined;
  };
  const blend = blendOf(own);
  const { _ShadeShift: low = 0, _ShadeToony: toony = 0.9, _IndirectLightIntensity: indirect = 0.1 } = floats;
  const high = 1 + (low - 1) * toony;
  const mtoon = {
    specVersion: '1.0',
    transparentWithZWrite: blend === WRITES_DEPTH,
    renderQueueOffsetNumber: queueOffsetOf(own, all),
    shadingShiftFactor: -(high + low) / 2,
    shadingToonyFactor: unit(1 - (high - low) / 2),
    giEqualizationFactor: unit(1 - indirect),
    outlineWidthMode: OUTLINES[floats._OutlineWidthMode ?? 0],
    ...Object.fromEntries(
      NUMBERS.map(([old, name, , factor]) => [name, (floats[old] ?? Number(old === '_RimFresnelPower')) * factor]),
    ),
    ...Object.fromEntries(COLOURS.map(([old, name, usual]) => [name, linear(vectors[old] ?? usual)])),
    ...Object.fromEntries(TEXTURES.map(([old, name]) => [name, textureOf(old)])),
    ...(floats._OutlineColorMode !== 1 && { outlineLightingMixFactor: 0 }),
  };
  const normals = textureOf('_BumpMap');
  return {
    ...material,
    pbrMetallicRoughness: {
      ...material.pbrMetallicRoughness,
      baseColorFactor: [...linear(colour), unit(colour[3] ?? 1)],
      baseColorTexture: textureOf('_MainTex'),
    },
    normalTexture: normals && { ...normals, scale: floats._BumpScale },
    emissiveFactor: linear(vectors._EmissionColor ?? [0, 0, 0]),
    emissiveTexture: textureOf('_EmissionMap'),
    alphaMode: BLENDS[blend]!.alphaMode,
    alphaCutoff: blend === CUTOUT ? floats._Cutoff : undefined,
    doubleSided: floats._CullMode === 0,
    extensions: {
      ...material.extensions,
      KHR_materials_unlit: {},
      ...(own.shader === 'VRM/MToon' && { [MTOON]: mtoon }),
    },
  };
}

function floatsOf(material: GLTF.IMaterial, mtoon: MToon, blend: number): Properties['floatProperties'] {
  const { shadingShiftFactor: shift = 0, shadingToonyFactor: toony = 0.9, giEqualizationFactor = 0.9 } = mtoon;
  const [low, high] = [-shift - (1 - toony), -shift + (1 - toony)];
  const blends = blend >= TRANSPARENT;
  return {
    ...Object.fromEntries(NUMBERS.map(([old, name, usual, factor]) => [old, (mtoon[name] ?? usual) / factor])),
    _ShadeShift: Math.min(Math.max(low, -1), 1),
    _ShadeToony: low < 1 ? unit((1 - high) / (1 - low)) : 1,
    _IndirectLightIntensity: 1 - giEqualizationFactor,
    _Cutoff: material.alphaCutoff ?? 0.5,
    _BumpScale: material.normalTexture?.scale ?? 1,
    _BlendMode: blend,
    _CullMode: material.doubleSided ? 0 : 2,
    _OutlineWidthMode: Math.max(OUTLINES.indexOf(mtoon.outlineWidthMode ?? 'none'), 0),
    // Unity's numbers for the blending factors, and the shader's settings that version 1 has fixed.
    ...{ _SrcBlend: blends ? 5 : 1, _DstBlend: blends ? 10 : 0, _ZWrite: Number(blend !== TRANSPARENT) },
    ...{ _OutlineColorMode: 1, _OutlineCullMode: 1, _OutlineScaledMaxDistance: 1, _ReceiveShadowRate: 1 },
    ...{ _ShadingGradeRate: 1, _LightColorAttenuation: 0, _MToonVersion: 38 },
  };
}

/** The other way. Any material but MToon is left to glTF. */
export function propertiesOf(material: GLTF.IMaterial): Properties {
  const { name, pbrMetallicRoughness: { baseColorFactor = [1, 1, 1, 1], baseColorTexture } = {} } = material;
  const mtoon = material.extensions?.[MTOON] as MToon | undefined;
  if (!mtoon) return v.parse(PROPERTIES, { name, shader: 'VRM_USE_GLTFSHADER', renderQueue: -1 });
  const opaque = material.alphaMode === 'MASK' ? CUTOUT : 0;
  const blend = material.alphaMode === 'BLEND' ? (mtoon.transparentWithZWrite ? WRITES_DEPTH : TRANSPARENT) : opaque;
  const maps = { _MainTex: baseColorTexture, _BumpMap: material.normalTexture, _EmissionMap: material.emissiveTexture };
  const textures = [...Object.entries(maps), ...TEXTURES.map(([old, own]) => [old, mtoon[own]] as const)];
  const { offset = [0, 0], scale = [1, 1] } = (baseColorTexture?.extensions?.KHR_texture_transform ?? {}) as Partial<
    Record<string, number[]>
  >;
  const floatProperties = floatsOf(material, mtoon, blend);
  const outline = [[], ['WIDTH_WORLD', 'COLOR_MIXED'], ['WIDTH_SCREEN', 'COLOR_MIXED']][
    floatProperties._OutlineWidthMode!
  ]!;
  const { queue, tag, keyword } = BLENDS[blend]!;
  const keywords = [keyword, material.normalTexture && '_NORMALMAP', ...outline.map((word) => `MTOON_OUTLINE_${word}`)];
  return {
    name,
    shader: 'VRM/MToon',
    renderQueue: queue + (mtoon.renderQueueOffsetNumber ?? 0),
    floatProperties,
    vectorProperties: {
      _Color: encoded(baseColorFactor, baseColorFactor[3]),
      _EmissionColor: encoded(material.emissiveFactor ?? [0, 0, 0]),
      _MainTex: [...flippedOffset(offset, scale), ...scale],
      ...Object.fromEntries(COLOURS.map(([old, own, usual]) => [old, encoded(mtoon[own] ?? usual)])),
    },
    textureProperties: Object.fromEntries(
      textures.flatMap(([old, texture]) => (texture ? [[old, texture.index]] : [])),
    ),
    keywordMap: Object.fromEntries(keywords.flatMap((word) => (word ? [[word, true]] : []))),
    tagMap: { RenderType: tag },
  };
}
