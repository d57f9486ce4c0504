import { SinewError } from '../../engine/errors.ts';
import { NUMBER, badNumbers, lineAt } from '../text.ts';

/** An end site is a joint too, since only it tells where a head or a toe points. */
export interface Hierarchy {
  names: string[];
  parents: number[];
  offsets: number[];
  /** Three numbers for each column of a frame, as the core's ChannelTable has them. */
  columns: number[];
}

const NAME = String.raw`[ \t]*(?<name>.*?)[ \t]*(?=\{(?:\s|$)|$)`;
const STATEMENT = new RegExp(
  [
    String.raw`\b(?<node>ROOT|JOINT|End[ \t]*Site)\b${NAME}`,
    String.raw`\bOFFSET\b(?<offset>(?:\s+[-+.\d][^\s}]*)*)`,
    String.raw`\bCHANNELS\s+(?<count>\d+)(?<channels>(?:\s+[XYZ](?:position|rotation)\b)*)`,
    String.raw`(?<close>\})`,
    '(?:#|//).*',
  ].join('|'),
  'gim',
);
const TRIPLE = new RegExp(String.raw`^(?:\s+${NUMBER}){3}(?:\s|#|$)`);

const wordsOf = (text: string) => text.toLowerCase().match(/\S+/g) ?? [];

/** `text` is all that comes before MOTION. Its keywords may be in any case. */
export function readHierarchy(text: string): Hierarchy {
  const [names, parents, offsets, columns]: [string[], number[], number[], number[]] = [[], [], [], []];
  let joint = -1;
  for (const { groups = {}, index } of text.matchAll(STATEMENT)) {
    const { node, name = '', offset, count, channels = '', close } = groups;
    const onLine = (noun: string) => `The ${noun} on line ${lineAt(text, index)} of the BVH file`;
    if (node) {
      if (/root/i.test(node) ? names.length > 0 : names.length === 0) throw notOneRoot();
      if (joint < 0 && names.length > 0) throw new SinewError('bad-input', `${onLine('joint')} is outside its ROOT.`);
      names.push(/end/i.test(node) ? `${names[joint]}_end` : name);
      offsets.push(0, 0, 0);
      joint = parents.push(joint) - 1;
    } else if (close) {
      joint = parents[joint] ?? -1;
    } else if (offset !== undefined && joint >= 0) {
      if (!TRIPLE.test(offset)) throw badNumbers(onLine('offset'), offset, 'is not three numbers');
      for (let axis = 0; axis < 3; axis++) offsets[3 * joint + axis] = parseFloat(wordsOf(offset)[axis]!);
    } else if (count) {
      const listed = wordsOf(channels);
      if (listed.length !== Number(count) || joint < 0)
        throw new SinewError('bad-input', `${onLine('channels')} are not ${count} positions and rotations.`);
      for (const channel of listed)
        columns.push(joint, channel.endsWith('rotation') ? 1 : 0, 'xyz'.indexOf(channel[0]!));
    }
  }
  if (names.length === 0) throw notOneRoot();
  if (joint >= 0) throw new SinewError('bad-input', `The BVH file's joint ${names[joint]} has no closing brace.`);
  return { names, parents, offsets, columns };
}

function notOneRoot(): SinewError {
  return new SinewError('unsupported', 'The BVH file does not have exactly one ROOT; export one performer at a time.');
}
