// BVH: one tree with no axes of its own, in centimetres, and one run of frames.
import type { Core } from '../../engine/core.ts';
import { pointAt } from '../../engine/layout.ts';
import type { Character, Clip, NodeTrack, Skeleton } from '../../engine/types.ts';
import { frameRateOf } from '../frame-rate.ts';
import { type Written, warnOf } from '../model.ts';
import { namer } from '../namer.ts';

const UNITS_PER_METRE = 100;
const NO_AXES = new Float64Array();
/** An end site carries its joint's bone on by this share of its length. */
const END_SHARE = 0.4;
const POSITIONS = 'Xposition Yposition Zposition';
/** The last is applied first. */
const ROTATIONS = 'Zrotation Yrotation Xrotation';

const decimal = (value: number) => String(Number(value.toFixed(4)));
const lengths = (metres: ArrayLike<number>) => Array.from(metres, (x) => decimal(x * UNITS_PER_METRE)).join(' ');

/** Also gives the joints in the order of their channels. Several roots hang from one that has none to speak of. */
function hierarchyOf({ parents, positions }: Skeleton, names: string[], moves: boolean[]) {
  const unique = namer();
  const words = parents.map((_, joint) => unique(names[joint]?.replace(/[\s{}]+/g, '_') || `joint_${joint}`));
  const childrenOf = (joint: number) => parents.flatMap((parent, child) => (parent === joint ? [child] : []));
  const [lines, order] = [['HIERARCHY'], [] as number[]];
  const add = (joint: number, depth: number) => {
    const put = (...texts: string[]) => texts.forEach((text) => lines.push('\t'.repeat(depth) + text));
    const placeOf = (j = -1) => (j < 0 ? [0, 0, 0] : pointAt(positions, j));
    const bone = placeOf(joint).map((x, axis) => x - placeOf(parents[joint])[axis]!);
    const channels = (moves[joint] ?? true) ? `6 ${POSITIONS}` : '3';
    put(`${depth === 0 ? 'ROOT' : 'JOINT'} ${words[joint] ?? unique('Armature')}`, '{');
    put(`\tOFFSET ${lengths(bone)}`, `\tCHANNELS ${channels} ${ROTATIONS}`);
    order.push(joint);
    const children = childrenOf(joint);
    for (const child of children) add(child, depth + 1);
    if (children.length === 0) put('\tEnd Site', '\t{', `\t\tOFFSET ${lengths(bone.map((x) => x * END_SHARE))}`, '\t}');
    put('}');
  };
  add(childrenOf(-1).length > 1 ? -1 : 0, 0);
  return { lines, order };
}

/** One joint's channels at each key. `rest` is given for one that has position channels. */
function channelsOf(core: Core, { times }: Clip, { rotations, translations }: NodeTrack, rest?: NodeTrack): string[] {
  const curves = core.eulerCurves(times, rotations);
  let at = 0;
  return Array.from(times, (time, key) => {
    at = curves.times.indexOf(time, at);
    const angles = pointAt(curves.angles, at).map((angle) => decimal((angle * 180) / Math.PI));
    const place = rest && lengths(translations.length > 0 ? pointAt(translations, key) : rest.translations);
    return [...(place ? [place] : []), ...angles.reverse()].join(' ');
  });
}

export function writeBvh(core: Core, character: Character): Written {
  core.validate(character);
  const { skeleton } = character.body;
  const rate = frameRateOf(character.clips);
  const clips = character.clips.map((clip) => core.atFrameRate(skeleton, clip, rate));
  const tracks = clips.map((clip) => core.nodeTracks(skeleton, NO_AXES, clip));
  const rest = core.restNodes(skeleton, NO_AXES);
  const moves = skeleton.parents.map(
    (parent, j) => parent < 0 || tracks.some((all) => all[j]!.translations.length > 0),
  );
  const { lines, order } = hierarchyOf(skeleton, character.labels.names, moves);

  const spans: string[] = [];
  let count = 0;
  const frames = clips.flatMap((clip, c) => {
    spans.push(`${clip.name} ${count} to ${(count += clip.times.length) - 1}`);
    const columns = order.map((j) =>
      j < 0 ? [] : channelsOf(core, clip, tracks[c]![j]!, moves[j] ? rest[j] : undefined),
    );
    return Array.from(clip.times, (_, key) => columns.map((column) => column[key] ?? '0 0 0 0 0 0').join(' '));
  });
  const text = [...lines, 'MOTION', `Frames: ${count}`, `Frame Time: ${(1 / rate).toFixed(9)}`, ...frames, ''].join(
    '\n',
  );
  const message = `BVH holds one clip, so these follow one another, by frame: ${spans.join(', ')}.`;
  return {
    bytes: new TextEncoder().encode(text),
    warnings: warnOf(clips.length > 1 ? clips.length : 0, 'clips-joined', message),
  };
}
