import type { GLTF } from '@gltf-transform/core';
import { grouped } from '../../engine/grouped.ts';
import type { MeshParts } from '../meshes.ts';
import { withoutEmptyLists } from './glb-builder.ts';
import {
  COLOUR_TYPES,
  DIRECTIONS,
  type Expression,
  type Face,
  doesAnything,
  flippedOffset,
  presetName0,
} from './vrm-face.ts';
import { PRESETS, presetsAmong } from './vrm-presets.ts';

/** Degrees that a target may lie off the line of sight, and that the eyes then turn. */
const [WIDEST_LOOK, EYE_TURN] = [90, 10];
/** Unity's keys for a straight line. */
const STRAIGHT = [0, 0, 0, 1, 1, 1, 1, 0];

/** A player sets every target of an expression to 0 until it is asked for, so one that shows by default gets none. */
function expressionsByName(meshes: MeshParts[]): Expression[] {
  const targets = meshes.flatMap(([{ firstVertex, morphs }]) =>
    morphs.flatMap(({ name, weight }, index) => (name && weight === 0 ? { name, firstVertex, index } : [])),
  );
  const named = grouped(targets, ({ name }) => name);
  const expression = (name: string, preset: string | undefined, mix: [string, number][]): Expression => ({
    name,
    preset,
    morphs: mix.flatMap(([target, weight]) =>
      named.get(target)!.map(({ firstVertex, index }) => ({ firstVertex, index, weight })),
    ),
    materialColorBinds: [],
    textureTransformBinds: [],
  });
  // Face trackers drive ARKit's targets by their own names.
  const custom = [...named.keys()].filter(
    (name) => !PRESETS.some((preset) => preset.toLowerCase() === name.toLowerCase()),
  );
  return [
    ...presetsAmong([...named.keys()]).map(([preset, mix]) => expression(preset, preset, mix)),
    ...custom.map((name) => expression(name, undefined, [[name, 1]])),
  ];
}

/** Writes an avatar's own face, or else one made from the names of its morph targets and from its eyes. */
export class FaceWriter {
  private readonly expressions: Expression[];
  private readonly gaze: Face['gaze'];
  private readonly meshOf: Map<number, number>;

  /** `eyes` is the offset from the head to between its eye joints, if it has them. Mesh nodes follow the joints. */
  constructor(
    private readonly own: Face | undefined,
    private readonly meshes: MeshParts[],
    private readonly jointCount: number,
    eyes: [number, number, number] | undefined,
  ) {
    this.meshOf = new Map(
      meshes.flatMap((parts, mesh) => parts.map(({ firstVertex }) => [firstVertex, mesh] as const)),
    );
    const derived = own?.expressions.some(doesAnything) ? [] : expressionsByName(meshes);
    this.expressions = derived.length > 0 ? derived : (own?.expressions ?? []);
    const looks = this.expressions.some(
      (expression) => expression.preset?.startsWith('look') && doesAnything(expression),
    );
    const drives = own?.gaze && (own.gaze.type === 'bone' ? eyes : looks);
    this.gaze =
      drives || (!eyes && !looks)
        ? own?.gaze
        : { type: eyes ? 'bone' : 'expression', offset: eyes ?? own?.gaze?.offset };
  }

  /** `intoHead` turns an upright offset into the head's own axes. */
  version1(intoHead: (offset: number[]) => number[]): object {
    const { gaze, jointCount } = this;
    const entries = (isPreset: boolean) =>
      this.expressions
        .filter(({ preset }) => (preset !== undefined) === isPreset)
        .map(({ name, preset, morphs, ...effects }) => {
          const morphTargetBinds = this.bindsOf(morphs).map(({ mesh, ...bind }) => ({
            node: jointCount + mesh,
            ...bind,
          }));
          return [preset ?? name, withoutEmptyLists({ morphTargetBinds, ...effects })] as const;
        });
    const ranges = this.ranges().map(
      ([way, inputMaxValue, outputScale]) => [`rangeMap${way}`, { inputMaxValue, outputScale }] as const,
    );
    const meshAnnotations = this.views().map(({ mesh, type }) => ({ node: jointCount + mesh, type }));
    return {
      expressions: { preset: Object.fromEntries(entries(true)), custom: Object.fromEntries(entries(false)) },
      lookAt: gaze && {
        type: gaze.type,
        offsetFromHeadBone: gaze.offset && intoHead(gaze.offset),
        ...Object.fromEntries(ranges),
      },
      firstPerson: meshAnnotations.length > 0 ? { meshAnnotations } : undefined,
    };
  }

  /** Each of `materials` has a name of its own. */
  version0(head: number, materials: GLTF.IMaterial[]): object {
    const blendShapeGroups = this.expressions.map(({ name, preset, isBinary = false, morphs, ...effects }) => {
      const colours = effects.materialColorBinds.map(({ material, type, targetValue }) => {
        return { material, propertyName: [...COLOUR_TYPES].find(([, other]) => other === type)?.[0], targetValue };
      });
      const shifts = effects.textureTransformBinds.map(({ material, scale = [1, 1], offset = [0, 0] }) => {
        return { material, propertyName: '_MainTex_ST', targetValue: [...scale, ...flippedOffset(offset, scale)] };
      });
      return {
        name,
        presetName: presetName0(preset),
        isBinary,
        binds: this.bindsOf(morphs).map((bind) => ({ ...bind, weight: Number((100 * bind.weight).toPrecision(9)) })),
        materialValues: [...colours, ...shifts]
          .map(({ material, ...value }) => ({ materialName: materials[material]?.name, ...value }))
          .filter(({ materialName, propertyName }) => materialName && propertyName),
      };
    });
    const [x = 0, y = 0.06, z = 0] = this.gaze?.offset ?? [];
    const ranges = this.ranges().map(
      ([way, xRange, yRange, curve]) => [`lookAt${way}`, { curve, xRange, yRange }] as const,
    );
    const firstPerson = {
      firstPersonBone: head,
      firstPersonBoneOffset: { x: -x, y, z },
      meshAnnotations: this.views().map(({ mesh, type }) => ({
        mesh,
        firstPersonFlag: type.replace(/^./, (first) => first.toUpperCase()),
      })),
      lookAtTypeName: this.gaze?.type === 'expression' ? 'BlendShape' : 'Bone',
      ...Object.fromEntries(ranges),
    };
    return { firstPerson, blendShapeMaster: { blendShapeGroups } };
  }

  private bindsOf(morphs: Expression['morphs']) {
    return morphs.flatMap(({ firstVertex, index, weight }) => {
      const mesh = this.meshOf.get(firstVertex) ?? -1;
      return this.meshes[mesh]?.[0].morphs[index] ? { mesh, index, weight } : [];
    });
  }

  private views() {
    return (this.own?.views ?? []).flatMap(({ firstVertex, type }) =>
      this.meshOf.has(firstVertex) ? { mesh: this.meshOf.get(firstVertex)!, type } : [],
    );
  }

  private ranges() {
    const usual = this.gaze?.type === 'expression' ? 1 : EYE_TURN;
    return DIRECTIONS.map((way) => {
      const {
        inputMaxValue = WIDEST_LOOK,
        outputScale = usual,
        curve = STRAIGHT,
      } = this.gaze?.[`rangeMap${way}`] ?? {};
      return [way, inputMaxValue, outputScale, curve] as const;
    });
  }
}
