// An avatar's expressions, gaze and first-person view, in one form for both versions of VRM. A mesh is known by its
// first vertex, which no export changes.
import type { GLTF } from '@gltf-transform/core';
import * as v from 'valibot';
import { grouped } from '../../engine/grouped.ts';
import { PRESETS } from './vrm-presets.ts';

/** A member that a file has spoiled is only left out. */
export const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

/** And so is an item. */
export const listOf = <Schema extends v.GenericSchema>(item: Schema) =>
  v.pipe(
    v.optional(v.fallback(v.array(lenient(item)), []), []),
    v.transform((items) => items.filter((one) => one !== undefined)),
  );

const [number, numbers] = [v.number(), v.array(v.number())];
const point = v.tuple([number, number, number]);

const EFFECTS = {
  isBinary: lenient(v.boolean()),
  overrideBlink: lenient(v.string()),
  overrideLookAt: lenient(v.string()),
  overrideMouth: lenient(v.string()),
  materialColorBinds: listOf(v.object({ material: number, type: v.string(), targetValue: numbers })),
  textureTransformBinds: listOf(v.object({ material: number, scale: lenient(numbers), offset: lenient(numbers) })),
};

/** `curve` is version 0's alone. */
const range = lenient(
  v.object({ inputMaxValue: lenient(number), outputScale: lenient(number), curve: lenient(numbers) }),
);
const RANGES = {
  rangeMapHorizontalInner: range,
  rangeMapHorizontalOuter: range,
  rangeMapVerticalDown: range,
  rangeMapVerticalUp: range,
};

export const FACE = v.object({
  expressions: listOf(
    v.object({
      name: v.string(),
      preset: lenient(v.picklist(PRESETS)),
      morphs: listOf(v.object({ firstVertex: number, index: number, weight: number })),
      ...EFFECTS,
    }),
  ),
  /** `offset` is from the head to between the eyes, with +Y up and +Z ahead. */
  gaze: lenient(
    v.object({ type: v.optional(v.picklist(['bone', 'expression']), 'bone'), offset: lenient(point), ...RANGES }),
  ),
  views: listOf(v.object({ firstVertex: number, type: v.string() })),
});

export type Face = v.InferOutput<typeof FACE>;
export type Expression = Face['expressions'][number];

const expressions1 = lenient(
  v.record(
    v.string(),
    lenient(
      v.object({ morphTargetBinds: listOf(v.object({ node: number, index: number, weight: number })), ...EFFECTS }),
    ),
  ),
);
const VERSION_1 = v.object({
  expressions: lenient(v.object({ preset: expressions1, custom: expressions1 })),
  lookAt: lenient(v.looseObject({ offsetFromHeadBone: lenient(point) })),
  firstPerson: lenient(v.object({ meshAnnotations: listOf(v.object({ node: number, type: v.string() })) })),
});

const range0 = lenient(v.object({ xRange: lenient(number), yRange: lenient(number), curve: lenient(numbers) }));
const VERSION_0 = v.object({
  blendShapeMaster: lenient(
    v.object({
      blendShapeGroups: listOf(
        v.object({
          name: lenient(v.string()),
          presetName: lenient(v.string()),
          isBinary: lenient(v.boolean()),
          binds: listOf(v.object({ mesh: number, index: number, weight: v.optional(number, 100) })),
          materialValues: listOf(
            v.object({ materialName: v.string(), propertyName: v.string(), targetValue: numbers }),
          ),
        }),
      ),
    }),
  ),
  firstPerson: lenient(
    v.object({
      firstPersonBoneOffset: lenient(v.object({ x: lenient(number), y: lenient(number), z: lenient(number) })),
      meshAnnotations: listOf(v.object({ mesh: number, firstPersonFlag: v.string() })),
      lookAtTypeName: lenient(v.string()),
      lookAtHorizontalInner: range0,
      lookAtHorizontalOuter: range0,
      lookAtVerticalDown: range0,
      lookAtVerticalUp: range0,
    }),
  ),
});

export const DIRECTIONS = ['HorizontalInner', 'HorizontalOuter', 'VerticalDown', 'VerticalUp'] as const;

const RENAMED_PRESETS: Record<string, string> = {
  ...{ aa: 'a', ih: 'i', ou: 'u', ee: 'e', oh: 'o', happy: 'joy', sad: 'sorrow', relaxed: 'fun' },
  ...{ blinkLeft: 'blink_l', blinkRight: 'blink_r', surprised: 'unknown' },
};

/** As version 0 has it. */
export const presetName0 = (preset = 'unknown') => RENAMED_PRESETS[preset] ?? preset.toLowerCase();

/** The type of each of version 0's colours. */
export const COLOUR_TYPES = new Map([
  ['_Color', 'color'],
  ['_EmissionColor', 'emissionColor'],
  ['_ShadeColor', 'shadeColor'],
  ['_RimColor', 'rimColor'],
  ['_OutlineColor', 'outlineColor'],
]);

/** Between Unity's offset and glTF's, either way: its V runs upward. */
export const flippedOffset = ([u = 0, up = 0]: number[], [, height = 1]: number[]) => [u, 1 - height - up];

/** The first vertex of the mesh on each node of the file, if it has one. */
type FirstVertices = (number | undefined)[];

function faceOfVersion1(extension: unknown, firsts: FirstVertices, toUpright: (offset: number[]) => number[]): unknown {
  const { expressions, lookAt, firstPerson } = v.parse(v.fallback(VERSION_1, {}), extension);
  const all = (['preset', 'custom'] as const).flatMap((kind) =>
    Object.entries(expressions?.[kind] ?? {}).map(([name, expression]) => ({
      ...expression,
      name,
      preset: kind === 'preset' ? name : undefined,
      morphs: expression?.morphTargetBinds.map((bind) => ({ ...bind, firstVertex: firsts[bind.node] })),
    })),
  );
  return {
    expressions: all,
    gaze: lookAt && { ...lookAt, offset: lookAt.offsetFromHeadBone && toUpright(lookAt.offsetFromHeadBone) },
    views: firstPerson?.meshAnnotations.map(({ node, type }) => ({ firstVertex: firsts[node], type })),
  };
}

function faceOfVersion0(
  extension: unknown,
  firsts: FirstVertices,
  { nodes = [], materials = [] }: GLTF.IGLTF,
): unknown {
  const { blendShapeMaster, firstPerson: view } = v.parse(v.fallback(VERSION_0, {}), extension);
  const users = grouped(nodes.keys(), (node) => nodes[node]!.mesh);
  const firstsOf = (mesh: number) => (users.get(mesh) ?? []).map((node) => firsts[node]);
  const expressions = blendShapeMaster?.blendShapeGroups.map(
    ({ name, presetName, isBinary, binds, materialValues }) => {
      const values = materialValues
        .map((value) => ({
          ...value,
          material: materials.findIndex((material) => material.name === value.materialName),
        }))
        .filter(({ material }) => material >= 0);
      const isNamed = (preset: string) =>
        preset === 'surprised' ? name?.toLowerCase() === preset : presetName0(preset) === presetName?.toLowerCase();
      return {
        name: name ?? presetName,
        preset: PRESETS.filter(isNamed).at(-1),
        isBinary,
        morphs: binds.flatMap(({ mesh, index, weight }) =>
          firstsOf(mesh).map((firstVertex) => ({ firstVertex, index, weight: weight / 100 })),
        ),
        materialColorBinds: values.map((value) => ({ ...value, type: COLOUR_TYPES.get(value.propertyName) })),
        textureTransformBinds: values
          .filter(({ propertyName }) => propertyName.startsWith('_MainTex_ST'))
          .map(({ material, targetValue: to }) => ({
            material,
            scale: to.slice(0, 2),
            offset: flippedOffset(to.slice(2), to),
          })),
      };
    },
  );
  if (!view) return { expressions };
  const ranges = DIRECTIONS.map((way) => {
    const { xRange, yRange, curve } = view[`lookAt${way}`] ?? {};
    return [`rangeMap${way}`, { inputMaxValue: xRange, outputScale: yRange, curve }] as const;
  });
  const { x = 0, y = 0, z = 0 } = view.firstPersonBoneOffset ?? {};
  return {
    expressions,
    // Unity's X is to the right.
    gaze: {
      type: view.lookAtTypeName === 'BlendShape' ? 'expression' : 'bone',
      offset: [-x, y, z],
      ...Object.fromEntries(ranges),
    },
    views: view.meshAnnotations.flatMap(({ mesh, firstPersonFlag: flag }) =>
      firstsOf(mesh).map((firstVertex) => ({ firstVertex, type: flag.replace(/^./, (first) => first.toLowerCase()) })),
    ),
  };
}

/** `toUpright` turns an offset in the head's own axes. */
export function faceIn(
  json: GLTF.IGLTF,
  firsts: FirstVertices,
  toUpright: (offset: number[]) => number[],
): Face | undefined {
  const { VRM, VRMC_vrm } = json.extensions ?? {};
  if (!VRM && !VRMC_vrm) return undefined;
  return v.parse(FACE, VRMC_vrm ? faceOfVersion1(VRMC_vrm, firsts, toUpright) : faceOfVersion0(VRM, firsts, json));
}

export function doesAnything({ morphs, materialColorBinds, textureTransformBinds }: Expression): boolean {
  return morphs.length + materialColorBinds.length + textureTransformBinds.length > 0;
}
