// The morph targets that make each of VRM's preset expressions, by the names that VRoid, VRChat and ARKit give them.
import { grouped } from '../../engine/grouped.ts';

export const PRESETS = [
  ...['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral', 'aa', 'ih', 'ou', 'ee', 'oh'],
  ...['blink', 'blinkLeft', 'blinkRight', 'lookUp', 'lookDown', 'lookLeft', 'lookRight'],
];

/** Targets and their weights. It applies to a model that has the first of them. */
type Mix = Record<string, number>;

const each = (...names: string[]): Mix[] => names.map((name) => ({ [name]: 1 }));
const both = (name: string, weight = 1): Mix => ({ [`${name}Left`]: weight, [`${name}Right`]: weight });

/** In order of preference, after the preset's own name. ARKit has only muscles, and its weights are estimates. */
const MIXES: Record<string, Mix[]> = {
  happy: [...each('Fcl_ALL_Joy', 'joy'), { ...both('mouthSmile'), ...both('cheekSquint', 0.5) }],
  angry: [...each('Fcl_ALL_Angry'), { ...both('browDown'), ...both('noseSneer', 0.5), ...both('mouthFrown', 0.4) }],
  sad: [...each('Fcl_ALL_Sorrow', 'sorrow'), { ...both('mouthFrown'), browInnerUp: 0.8 }],
  relaxed: [...each('Fcl_ALL_Fun', 'fun'), { ...both('mouthSmile', 0.4), ...both('eyeSquint', 0.4) }],
  surprised: [
    ...each('Fcl_ALL_Surprised'),
    { ...both('eyeWide'), ...both('browOuterUp'), browInnerUp: 1, jawOpen: 0.3 },
  ],
  neutral: each('Fcl_ALL_Neutral'),
  aa: [...each('Fcl_MTH_A', 'v_aa', 'viseme_aa', 'a'), { jawOpen: 0.7 }],
  ih: [...each('Fcl_MTH_I', 'v_ih', 'viseme_I', 'viseme_ih', 'i'), { ...both('mouthStretch', 0.5), jawOpen: 0.15 }],
  ou: [
    ...each('Fcl_MTH_U', 'v_ou', 'viseme_U', 'viseme_ou', 'u'),
    { mouthPucker: 0.8, mouthFunnel: 0.3, jawOpen: 0.1 },
  ],
  ee: [...each('Fcl_MTH_E', 'v_e', 'v_ee', 'viseme_E', 'e'), { ...both('mouthStretch', 0.6), jawOpen: 0.35 }],
  oh: [...each('Fcl_MTH_O', 'v_oh', 'viseme_O', 'viseme_oh', 'o'), { mouthFunnel: 0.7, jawOpen: 0.4 }],
  blink: [...each('Fcl_EYE_Close', 'eyesClosed'), both('blink'), both('eyeBlink')],
  blinkLeft: each('Fcl_EYE_Close_L', 'eyeBlinkLeft'),
  blinkRight: each('Fcl_EYE_Close_R', 'eyeBlinkRight'),
  lookUp: [...each('looking_up', 'eyesLookUp'), both('eyeLookUp')],
  lookDown: [...each('looking_down', 'eyesLookDown'), both('eyeLookDown')],
  lookLeft: [{ eyeLookOutLeft: 1, eyeLookInRight: 1 }],
  lookRight: [{ eyeLookOutRight: 1, eyeLookInLeft: 1 }],
};

/** Without case, punctuation, or a prefix such as `vrc.`, `blendShape1.vrc_` or VRoid's `Face.M_F00_000_00_`. */
function essenceOf(name: string): string {
  const sided = name
    .toLowerCase()
    .replace(/[._ -]l$/, 'left')
    .replace(/[._ -]r$/, 'right');
  return sided.replace(/^.*(\.(vrc_)?|(?=fcl_))|^vrc_/, '').replace(/[_ -]/g, '');
}

/** For each preset that these targets can make, their names and weights. */
export function presetsAmong(names: string[]): [preset: string, mix: [name: string, weight: number][]][] {
  const alike = grouped(names, essenceOf);
  // Letters are vowels only if all five are there.
  if (!['a', 'i', 'u', 'e', 'o'].every((vowel) => alike.has(vowel))) for (const vowel of 'aiueo') alike.delete(vowel);
  return PRESETS.flatMap((preset) => {
    const mixes = [{ [preset]: 1 }, ...MIXES[preset]!].map((mix) => Object.entries(mix));
    const mix = mixes.find((targets) => alike.has(essenceOf(targets[0]![0])));
    const found = mix?.flatMap(([name, weight]) =>
      (alike.get(essenceOf(name)) ?? []).map((own): [string, number] => [own, weight]),
    );
    return found ? [[preset, found]] : [];
  });
}
