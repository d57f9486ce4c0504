// Other programs' names for the joints of the humanoid that Sinew fits, whose own are those of Godot's profile.
import type { NameScheme } from './kinds.ts';

type Row = Record<NameScheme, string>;

const row = (godot: string, mixamo: string, unreal: string): Row => ({ godot, mixamo: `mixamorig:${mixamo}`, unreal });

function bothSides(godot: string, mixamo: string, unreal: string): Row[] {
  return [row(`Left${godot}`, `Left${mixamo}`, `${unreal}_l`), row(`Right${godot}`, `Right${mixamo}`, `${unreal}_r`)];
}

function finger(godot: string, other = godot, parts = ['Proximal', 'Intermediate', 'Distal']): Row[] {
  return parts.flatMap((part, i) =>
    bothSides(godot + part, `Hand${other}${i + 1}`, `${other.toLowerCase()}_0${i + 1}`),
  );
}

/** `numbers` are Unreal's, from the body outward. */
function twists(godot: string, mixamo: string, unreal: string, numbers: number[]): Row[] {
  return numbers.flatMap((number, i) =>
    bothSides(`${godot}Twist${i + 1}`, `${mixamo}Twist${i + 1}`, `${unreal}_twist_0${number}`),
  );
}

/** Every fitted humanoid has these. Mixamo's skeleton has no root, so that keeps its name. */
const ALWAYS_FITTED: Row[] = [
  { godot: 'Root', mixamo: 'Root', unreal: 'root' },
  row('Hips', 'Hips', 'pelvis'),
  row('Spine', 'Spine', 'spine_01'),
  row('Chest', 'Spine1', 'spine_02'),
  row('Neck', 'Neck', 'neck_01'),
  row('Head', 'Head', 'head'),
  ...bothSides('UpperArm', 'Arm', 'upperarm'),
  ...bothSides('LowerArm', 'ForeArm', 'lowerarm'),
  ...bothSides('Hand', 'Hand', 'hand'),
  ...bothSides('UpperLeg', 'UpLeg', 'thigh'),
  ...bothSides('LowerLeg', 'Leg', 'calf'),
  ...bothSides('Foot', 'Foot', 'foot'),
  ...bothSides('Toes', 'ToeBase', 'ball'),
];

const ROWS = new Map(
  [
    ...ALWAYS_FITTED,
    row('UpperChest', 'Spine2', 'spine_03'),
    ...bothSides('Shoulder', 'Shoulder', 'clavicle'),
    ...twists('UpperArm', 'Arm', 'upperarm', [1, 2]),
    ...twists('LowerArm', 'ForeArm', 'lowerarm', [2, 1]),
    ...twists('UpperLeg', 'UpLeg', 'thigh', [1, 2]),
    ...finger('Thumb', 'Thumb', ['Metacarpal', 'Proximal', 'Distal']),
    ...finger('Index'),
    ...finger('Middle'),
    ...finger('Ring'),
    ...finger('Little', 'Pinky'),
  ].map((names) => [names.godot, names]),
);

/** So a humanoid that Sinew fitted is still known after a trip through another format. */
export function areFittedNames(names: string[]): boolean {
  return ALWAYS_FITTED.every(({ godot }) => names.includes(godot));
}

/** A joint that the scheme does not have, or that the user has named, keeps its name. */
export function renamed(names: string[], scheme: NameScheme): string[] {
  return names.map((name) => ROWS.get(name)?.[scheme] ?? name);
}
