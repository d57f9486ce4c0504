import type { Core } from './core.ts';
import type { Body, Clip } from './types.ts';

const PAGES = 24;
/** Radians round to its left, from where both a stride and a wave can be seen. */
const VIEW_YAW = 0.9;

/** A clip as a few drawings of its skeleton, for a thumbnail. */
export interface Flipbook {
  seconds: number;
  /** Paths of an SVG, in a square from 0 to 100. The head's is a point, if it has one. */
  pages: { bones: string; head: string }[];
  /** The page that is least like the first, which tells most about the clip. */
  cover: number;
}

export function flipbookOf(core: Core, rig: Pick<Body, 'skeleton' | 'anatomy'>, clip: Clip): Flipbook {
  const places = core.flipbookOf(rig, clip, PAGES);
  const count = rig.skeleton.parents.length;
  const bones = bonesToDraw(rig);
  const seen = Array.from({ length: PAGES * count }, (_, i): [number, number] => [
    places[3 * i]! * Math.cos(VIEW_YAW) - places[3 * i + 2]! * Math.sin(VIEW_YAW),
    -places[3 * i + 1]!,
  ]);
  const pages = Array.from({ length: PAGES }, (_, page) =>
    bones.map((bone) => bone.map((joint) => seen[page * count + joint]!)),
  );

  const points = pages.flat(2);
  const extent = (axis: 0 | 1) =>
    points.reduce<[number, number]>(
      ([least, most], point) => [Math.min(least, point[axis]), Math.max(most, point[axis])],
      [Infinity, -Infinity],
    );
  const [[left, right], [top, bottom]] = [extent(0), extent(1)];
  const scale = 82 / (Math.max(right - left, bottom - top) || 1);
  const drawn = ([x, y]: [number, number]) =>
    `${(50 + scale * (x - (left + right) / 2)).toFixed(1)} ${(50 + scale * (y - (top + bottom) / 2)).toFixed(1)}`;
  const head = rig.anatomy.roles.indexOf('head');
  const opening = pages[0]!.flat();
  const changes = pages.map((page) =>
    page.flat().reduce((sum, [x, y], i) => sum + Math.hypot(x - opening[i]![0], y - opening[i]![1]), 0),
  );
  return {
    seconds: clip.times.at(-1)!,
    pages: pages.map((page, i) => ({
      bones: page.map((bone) => `M${bone.map(drawn).join('L')}`).join(''),
      head: head < 0 ? '' : `M${drawn(seen[i * count + head]!)}h0`,
    })),
    cover: changes.indexOf(Math.max(...changes)),
  };
}

/** Each joint of the trunk and the limbs, with the nearest such joint above it. */
function bonesToDraw({ skeleton: { parents }, anatomy }: Pick<Body, 'skeleton' | 'anatomy'>): [number, number][] {
  const chains = anatomy.chains.filter(({ kind }) => !['finger', 'hair', 'cloth'].includes(kind));
  const drawn = new Set(chains.length > 0 ? chains.flatMap(({ joints }) => joints) : parents.keys());
  const before = new Map(chains.flatMap(({ joints }) => joints.slice(1).map((joint, i) => [joint, joints[i]!])));
  return [...drawn].flatMap((joint): [number, number][] => {
    let above = before.get(joint) ?? parents[joint]!;
    while (above >= 0 && !drawn.has(above)) above = parents[above]!;
    return above < 0 ? [] : [[above, joint]];
  });
}
