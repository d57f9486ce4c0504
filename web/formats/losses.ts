// What a character came with that a format has no place for.
import { keptIn, keptOfClips } from '../engine/kept.ts';
import type { Character, Warning } from '../engine/types.ts';
import type { AvatarOptions } from './avatar-options.ts';
import { type Provenance, provenanceOf } from './gltf/provenance.ts';
import { doesAnything } from './gltf/vrm-face.ts';
import { fitsVersion0 } from './gltf/vrm-licence.ts';
import { type OutputFormat, isMotionFormat } from './kinds.ts';
import { warnOf } from './model.ts';
import type { ExportOptions } from './prepare.ts';

const listed = (items: (string | false | undefined)[]) =>
  new Intl.ListFormat('en-GB').format(items.filter((item) => typeof item === 'string'));

function keysLost(character: Character, format: OutputFormat, apart: boolean): Warning[] {
  const kept = keptIn(character);
  const clips = keptOfClips(kept, character.clips).filter((clip) => clip !== undefined);
  const keyed = clips.filter(({ tracks }) =>
    tracks.some(({ node }) => format !== 'glb' || (apart && kept!.nodes[node]?.mesh)),
  );
  const cut = 'Looping, fading or layering left out some keys on morph targets, scale or props.';
  const message =
    format === 'glb'
      ? 'A file of clips alone has no meshes, so it goes without the keys on morph targets and props.'
      : `The ${format.toUpperCase()} goes without keys on morph targets, scale and props; a GLB keeps them.`;
  return [
    ...warnOf(clips.filter((clip) => clip.cut).length, 'keys-cut', cut),
    ...warnOf(keyed.length, 'keys-dropped', message),
  ];
}

function nodesLost(character: Character, format: string): Warning[] {
  const { nodes = [], scene } = keptIn(character) ?? {};
  const parents = new Set(nodes.map(({ parent }) => parent));
  const empties = nodes.filter(({ joint, mesh }, node) => joint === undefined && !mesh && !parents.has(node)).length;
  const extras = [scene, ...nodes, ...nodes.map(({ mesh }) => mesh)].filter((owner) => owner?.extras).length;
  const what = listed([empties > 0 && 'empty nodes', extras > 0 && 'custom properties']);
  return warnOf(
    empties + extras,
    'nodes-dropped',
    `The ${format.toUpperCase()} goes without the model's ${what}; a GLB keeps them.`,
  );
}

function avatarLost({ avatar, face, avatar0 }: Provenance, format: string): Warning[] {
  const hasToon = avatar0?.materials.some((own) => own?.shader === 'VRM/MToon');
  const what = listed([
    'licence terms',
    face?.expressions.some(doesAnything) && 'expressions',
    face?.gaze && 'gaze',
    hasToon && 'MToon',
  ]);
  return warnOf(
    avatar ? 1 : 0,
    'vrm-data-dropped',
    `The ${format.toUpperCase()} goes without the avatar's ${what}; a VRM keeps them.`,
  );
}

function lostInVersion0(
  character: Character,
  { avatar, avatar0, face }: Provenance,
  { licence }: AvatarOptions,
): Warning[] {
  const overrides = face?.expressions.flatMap((one) => [one.overrideBlink, one.overrideLookAt, one.overrideMouth]);
  const varies = character.springs.chains.some(
    ({ joints }) => new Set(joints.map(({ damping }) => damping.toFixed(2))).size > 1,
  );
  const what = listed([
    keptIn(character)?.nodes.some(({ constraint }) => constraint) && 'node constraints',
    overrides?.some((override = 'none') => override !== 'none') && 'expressions that override others',
    varies && 'springs that vary along a chain',
    avatar && !avatar0 && !licence && !fitsVersion0(avatar) && 'the terms on credit and modification',
  ]);
  return warnOf(what ? 1 : 0, 'vrm-0-lacks', `VRM 0 goes without ${what}; VRM 1 keeps them.`);
}

function lostInVersion1({ avatar0, face }: Provenance): Warning[] {
  const maps = avatar0?.materials.flatMap((own) => Object.keys(own?.textureProperties ?? {}));
  const what = listed([
    maps?.some((name) => /^_(ReceiveShadow|ShadingGrade)Texture$/.test(name)) && 'shadow and shading-grade textures',
    (face?.gaze?.rangeMapHorizontalOuter?.curve?.length ?? 0) > 8 && 'curves of gaze',
  ]);
  return warnOf(what ? 1 : 0, 'vrm-1-lacks', `VRM 1 goes without ${what}; VRM 0 keeps them.`);
}

export function lostIn(character: Character, format: OutputFormat, options: ExportOptions): Warning[] {
  if (format === 'nxa') return [];
  const { avatar = {}, animationOnly = false, splitClips = false } = options;
  const provenance = provenanceOf(character.appearance);
  if (format === 'vrm') {
    const lost = avatar.version === 0 ? lostInVersion0(character, provenance, avatar) : lostInVersion1(provenance);
    return [...lost, ...(splitClips ? keysLost(character, 'vrma', true) : [])];
  }
  const keys = keysLost(character, format, animationOnly || splitClips);
  if (animationOnly || isMotionFormat(format)) return keys;
  return [...keys, ...(format === 'fbx' ? nodesLost(character, format) : []), ...avatarLost(provenance, format)];
}
