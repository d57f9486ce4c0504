// An FBX's takes. Babylon.js evaluates their curves and blends their layers.
import {
  type FBXAnimationStackData,
  type FBXCurveData,
  type FBXCurveNodeData,
  FBX_TIME_UNIT,
  evaluateLayeredChannel,
  evaluateLayeredProperty,
  extractAnimations,
} from '@babylonjs/loaders/FBX/interpreter/animation.js';
import type { FBXConnection } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import type { Matrix4 } from '../math.ts';
import type { Shape } from '../scene/polygons.ts';
import { BAKED_FRAMES, MOST_CLIP_SECONDS, STEP_RAMP, sampleTimes } from '../scene/sample-times.ts';
import type { Take } from '../scene/stage.ts';
import { type FbxFile, type FbxObject, type FbxRecord, numberProperty, recordIn, valueIn } from './file.ts';
import { type FbxModel, type Keyable, placerOf } from './hierarchy.ts';

/** By `TimeMode`. Milliseconds and a custom rate have their own entries there, and none here. */
const NTSC = 1000 / 1001;
const FRAME_RATES = [
  30,
  120,
  100,
  60,
  50,
  48,
  30,
  30,
  30 * NTSC,
  30 * NTSC,
  25,
  24,
  30,
  24 * NTSC,
  0,
  96,
  72,
  60 * NTSC,
  120 * NTSC,
];
const [LEAST_RATE, USUAL_RATE, MOST_RATE] = [24, 30, 240];
/** FBX 2019.5 brought a second length of tick, which a header of this version may declare. */
const TIMECODE_HEADER = 1004;
const OLDER_TIMECODE = 127;
const NEWER_TICKS_PER_SECOND = 141_120_000;

/** A slow rate is multiplied, so that the file's own frames are among those that are baked. */
function frameRateOf({ settings }: FbxFile): number {
  const rate = FRAME_RATES[numberProperty(settings, 'TimeMode') ?? 0] || numberProperty(settings, 'CustomFrameRate');
  return rate && rate > 0 && rate <= MOST_RATE ? rate * Math.ceil((LEAST_RATE * NTSC) / rate) : USUAL_RATE;
}

/** Of the seconds that the curves are counted in, which assume the older tick. */
function secondsPerUnit({ top }: FbxFile): number {
  const timecode = valueIn(top, 'FBXHeaderExtension', 'OtherFlags', 'TCDefinition') ?? OLDER_TIMECODE;
  const isNewer = Number(valueIn(top, 'FBXHeaderExtension', 'FBXHeaderVersion')) >= TIMECODE_HEADER;
  return isNewer && timecode !== OLDER_TIMECODE ? FBX_TIME_UNIT / NEWER_TICKS_PER_SECOND : 1;
}

/** The range that the animator set, where the library would take the range of reference. */
function withOwnRange(stack: FBXAnimationStackData, record: FbxRecord): FBXAnimationStackData {
  const [start = 0, stop = 0] = ['LocalStart', 'LocalStop'].map((name) => numberProperty(record, name));
  return stop > start ? { ...stack, startTime: start / FBX_TIME_UNIT, stopTime: stop / FBX_TIME_UNIT } : stack;
}

/** The library searches every connection for each curve, so it is shown one take's at a time. */
function* stacksOf(file: FbxFile): Generator<FBXAnimationStackData> {
  const { graph, document } = file;
  const options = { rebaseKeyframes: false };
  const stacks = file.all('AnimationStack');
  if (stacks.length === 0) yield* extractAnimations(graph, document, options);
  const touching = new Map(file.all('AnimationCurveNode').map(({ id }): [number, FBXConnection[]] => [id, []]));
  for (const connection of graph.connections) {
    if (connection.type === 'OP')
      (touching.get(connection.childId) ?? touching.get(connection.parentId))?.push(connection);
  }
  for (const stack of stacks) {
    const layers = file.under(stack, 'AnimationLayer');
    const connections = layers
      .flatMap((layer) => file.under(layer, 'AnimationCurveNode'))
      .flatMap(({ id }) => touching.get(id)!);
    const ids = [
      stack.id,
      ...layers.map(({ id }) => id),
      ...connections.flatMap(({ childId, parentId }) => [childId, parentId]),
    ];
    const objects = new Map(ids.filter((id) => graph.objects.has(id)).map((id) => [id, graph.objects.get(id)!]));
    for (const read of extractAnimations({ ...graph, objects, connections }, undefined, options))
      yield withOwnRange(read, stack.node);
  }
}

/** Curves that were baked to a key a frame look the same at every frame without their steps. */
function* rampsOf(curves: FBXCurveData[], shortestStep: number, ramp: number): Generator<number> {
  for (const { keys } of curves) {
    for (let i = 1; i < keys.length; i++) {
      const [from, to] = [keys[i - 1]!, keys[i]!];
      if (from.interpolation !== 'constant' || from.value === to.value || to.time - from.time < shortestStep) continue;
      yield from.constantMode === 'next' ? from.time + ramp : to.time - ramp;
    }
  }
}

function timesOf(stack: FBXAnimationStackData, curves: FBXCurveData[], rate: number, unit: number) {
  const keys = new Set<number>();
  for (const curve of curves) for (const { time } of curve.keys) keys.add(time * unit);
  const inOrder = Float64Array.from(keys).sort();
  const [first = 0, last = 0] = [inOrder[0], inOrder.at(-1)];
  const [from, to] = [stack.startTime * unit, stack.stopTime * unit];
  // Some programs leave a range that is endless, or that misses the keys.
  const isUsable = to >= first && from <= last && to - from <= MOST_CLIP_SECONDS;
  const ramps = Array.from(rampsOf(curves, BAKED_FRAMES / rate / unit, STEP_RAMP / unit), (time) => time * unit);
  return sampleTimes({ start: isUsable ? from : first, end: isUsable ? to : last, keys, ramps, rate });
}

/** Whether any take keys a model. Before version 7, takes are not objects. */
export function hasKeys(file: FbxFile): boolean {
  const isKeyed = (model: FbxObject) =>
    file.under(model, 'AnimationCurveNode').some((curveNode) => file.under(curveNode, 'AnimationCurve').length > 0);
  const holdsKeys = ({ name, children }: FbxRecord): boolean => name === 'Key' || children.some(holdsKeys);
  return file.all('Model').some(isKeyed) || (recordIn(file.top, 'Takes')?.children.some(holdsKeys) ?? false);
}

export function takesOf(file: FbxFile, models: FbxModel[], root: Matrix4): Take[] {
  const [rate, unit] = [frameRateOf(file), secondsPerUnit(file)];
  const place = placerOf(models, root);
  return Array.from(stacksOf(file), (stack) => {
    const ofModel = new Map(models.map(({ id }): [number, FBXCurveNodeData[]] => [id, []]));
    for (const curveNode of stack.curveNodes) ofModel.get(curveNode.targetModelId)?.push(curveNode);
    const curvesOf = ({ id }: FbxModel) => ofModel.get(id)!.flatMap(({ curves }) => curves);
    const valuesAt = ({ id, transform }: FbxModel, time: number): Keyable => {
      const curveNodes = ofModel.get(id)!;
      if (curveNodes.length === 0) return transform;
      const channel = (type: 'T' | 'R' | 'S', name: keyof Keyable) =>
        evaluateLayeredChannel(curveNodes, stack.layers, type, transform[name], transform.rotationOrder, time / unit);
      return {
        translation: channel('T', 'translation'),
        rotation: channel('R', 'rotation'),
        scale: channel('S', 'scale'),
      };
    };
    const ofShapes = stack.curveNodes.filter(({ type }) => type === 'DeformPercent');
    const sliderOf = ({ slider, value }: Shape) => {
      const sources = ofShapes
        .filter(({ targetModelId }) => String(targetModelId) === slider)
        .map(({ layerIndex, curves }) => ({ layerIndex, curves }));
      const channel = sources[0]?.curves[0]?.channel;
      if (channel === undefined) return undefined;
      return (time: number) => evaluateLayeredProperty(sources, stack.layers, [channel], [value], time / unit)[0]!;
    };
    return {
      name: stack.name,
      times: timesOf(stack, [...models.flatMap(curvesOf), ...ofShapes.flatMap(({ curves }) => curves)], rate, unit),
      keyed: new Set(models.flatMap((model, n) => (curvesOf(model).length > 0 ? n : []))),
      sliderOf,
      poseAt: (time) => place((model) => valuesAt(model, time)),
    };
  });
}
