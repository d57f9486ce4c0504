// The grammar of --edit. Parsing and help are both read from here.
import {
  type ClipChange,
  type ClipEdit,
  DEFAULT_FADE_SECONDS,
  FADE_RANGE,
  HAND_SHAPES,
  SPEED_RANGE,
} from '../engine/clip-edits.ts';
import type { Point } from '../engine/types.ts';
import { UsageError, listed } from './arguments.ts';
import { NUMBER, POINT } from './values.ts';

type Parts = (string | undefined)[];

interface EditSpec {
  /** What follows its name, for people and as a pattern. */
  usage: string;
  pattern: string;
  help: string;
  change(parts: Parts): ClipChange;
}

function within(what: string, text: string, [least, most]: readonly [number, number]): number {
  if (Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`${what} must be from ${least} to ${most}, not "${text}".`);
}

function plain(kind: 'remove' | 'reverse' | 'mirror' | 'in-place', help: string): EditSpec {
  return { usage: '', pattern: '', help, change: () => ({ kind }) };
}

function naming(kind: 'rename' | 'copy', help: string): EditSpec {
  return { usage: '=NAME', pattern: '=(.+)', help, change: ([name]) => ({ kind, name: name! }) };
}

function turning(kind: 'heading' | 'turn', help: string): EditSpec {
  return { usage: '=DEGREES', pattern: `=(${NUMBER})`, help, change: ([angle]) => ({ kind, degrees: Number(angle) }) };
}

export const EDITS: Record<ClipChange['kind'], EditSpec> = {
  rename: naming('rename', 'Give it another name'),
  copy: naming('copy', 'Add a copy of it'),
  remove: plain('remove', 'Leave it out'),
  trim: {
    usage: '=FROM[,TO]',
    pattern: `=(${NUMBER})(?:,(${NUMBER}))?`,
    help: 'Keep only that part',
    change: ([from, to]) => ({ kind: 'trim', from: Number(from), to: to === undefined ? to : Number(to) }),
  },
  speed: {
    usage: '=FACTOR',
    pattern: `=(${NUMBER})`,
    help: 'Play it so many times as fast',
    change: ([factor]) => ({ kind: 'speed', factor: within('A speed', factor!, SPEED_RANGE) }),
  },
  reverse: plain('reverse', 'Play it backward'),
  mirror: plain('mirror', 'Swap its left and right'),
  'in-place': plain('in-place', 'Take out its travel'),
  heading: turning('heading', 'Set out from the origin, so far to the left of forward'),
  turn: turning('turn', 'Turn it so much farther to its left'),
  loop: {
    usage: '[=whole]',
    pattern: '(=whole)?',
    help: 'Find the best cut, or keep the whole, and blend its ends',
    change: ([whole]) => ({ kind: 'loop', whole: whole !== undefined }),
  },
  fade: {
    usage: '=CLIP[,SECONDS]',
    pattern: `=(.+?)(?:,(${NUMBER}))?`,
    help: `Cross-fade into that clip at its end. The default is ${DEFAULT_FADE_SECONDS} seconds`,
    change: ([other, seconds]) => ({
      kind: 'fade',
      other: other!,
      seconds: seconds === undefined ? seconds : within("A fade's seconds", seconds, FADE_RANGE),
    }),
  },
  layer: {
    usage: '=CLIP[,JOINT]',
    pattern: '=(.+?)(?:,([^,]*))?',
    help: "Take that clip's upper body, or all that hangs from the joint",
    change: ([other, joint]) => ({ kind: 'layer', other: other!, joint: joint || undefined }),
  },
  hands: {
    usage: '=SHAPE[,left|right]',
    pattern: `=(${HAND_SHAPES.join('|')})(?:,(left|right))?`,
    help: `Hold the fingers as ${HAND_SHAPES.join('|')}`,
    change: ([shape, side]) => ({ kind: 'hands', shape, side }) as ClipChange,
  },
  offset: {
    usage: '=JOINT,X,Y,Z[,X,Y,Z]',
    pattern: `=(.+?),${POINT}(?:,${POINT})?`,
    help: 'Turn a joint by so many degrees about each axis, and move it by so many metres',
    change([joint, ...numbers]) {
      const [turn, move] = [0, 3].map((at) => numbers.slice(at, at + 3).map((text) => Number(text ?? 0)) as Point);
      return { kind: 'offset', joint: joint!, turn, move };
    },
  },
};

/** A clip's name may have a colon in it, so the clip ends at the first one that an edit follows. */
export function parseClipEdit(text: string): ClipEdit {
  const kinds = Object.keys(EDITS);
  const [, clip, kind, rest = ''] = new RegExp(`^(?:(.+?):)??(${kinds.join('|')})(=.*)?$`, 's').exec(text) ?? [];
  if (kind === undefined)
    throw new UsageError(`--edit must be [CLIP:]EDIT, with an edit of ${listed(kinds)}, not "${text}".`);
  const spec = EDITS[kind as ClipChange['kind']];
  const parts = new RegExp(`^${spec.pattern}$`, 's').exec(rest)?.slice(1);
  if (!parts) throw new UsageError(`--edit must be [CLIP:]${kind}${spec.usage}, not "${text}". ${spec.help}.`);
  return { ...spec.change(parts), clip };
}
