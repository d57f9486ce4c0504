// VRM 1.0: a GLB with the extensions VRMC_vrm and VRMC_springBone.
import type { GLTF } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import type { Character } from '../../engine/types.ts';
import { type Written, unusualImages } from '../model.ts';
import { GlbBuilder } from './glb-builder.ts';
import { provenanceOf } from './provenance.ts';
import { springExtensionOf } from './vrm-springs.ts';
import { addCharacter } from './write-glb.ts';

const SPEC_VERSION = '1.0';

/** Where a model does not say who made it or what they allow, Sinew grants nothing. */
const STRICTEST_TERMS = {
  authors: ['Unknown'],
  licenseUrl: 'https://vrm.dev/licenses/1.0/',
  avatarPermission: 'onlyAuthor',
  allowExcessivelyViolentUsage: false,
  allowExcessivelySexualUsage: false,
  commercialUsage: 'personalNonProfit',
  allowPoliticalOrReligiousUsage: false,
  allowAntisocialOrHateUsage: false,
  creditNotation: 'required',
  allowRedistribution: false,
  modification: 'prohibited',
};

const PRESET_EXPRESSIONS = new Set([
  ...['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral', 'aa', 'ih', 'ou', 'ee', 'oh'],
  ...['blink', 'blinkLeft', 'blinkRight', 'lookUp', 'lookDown', 'lookLeft', 'lookRight'],
]);

/** A player sets every target of an expression to 0 until it is asked for, so one that shows by default gets none. */
function expressionsOf({ nodes = [], meshes = [] }: GLTF.IGLTF) {
  const binds = new Map<string, { node: number; index: number; weight: number }[]>();
  nodes.forEach(({ mesh = -1 }, node) => {
    const { weights, extras } = meshes[mesh] ?? {};
    (extras?.targetNames as string[] | undefined)?.forEach((name, index) => {
      if (name && weights?.[index] === 0) binds.set(name, [...(binds.get(name) ?? []), { node, index, weight: 1 }]);
    });
  });
  const all = Array.from(binds, ([name, morphTargetBinds]) => [name, { morphTargetBinds }] as const);
  return {
    preset: Object.fromEntries(all.filter(([name]) => PRESET_EXPRESSIONS.has(name))),
    custom: Object.fromEntries(all.filter(([name]) => !PRESET_EXPRESSIONS.has(name))),
  };
}

export function writeVrm(core: Core, character: Character): Written {
  const avatar = core.asAvatar(character);
  const glb = new GlbBuilder();
  const json = addCharacter(core, glb, avatar.character);
  const { copyright, avatar: meta } = provenanceOf(character.appearance);
  const bones = avatar.bones.map(
    ({ name, joint }) => [name[0]!.toLowerCase() + name.slice(1), { node: joint }] as const,
  );
  const extensions = {
    VRMC_vrm: {
      specVersion: SPEC_VERSION,
      meta: { name: 'Avatar', copyrightInformation: copyright, ...STRICTEST_TERMS, ...meta },
      humanoid: { humanBones: Object.fromEntries(bones) },
      expressions: expressionsOf(json),
    },
    ...(avatar.springs.chains.length > 0 && {
      VRMC_springBone: { specVersion: SPEC_VERSION, ...springExtensionOf(avatar.springs) },
    }),
  };
  const extensionsUsed = [...(json.extensionsUsed ?? []), ...Object.keys(extensions)];
  return {
    bytes: glb.finish({ ...json, extensions, extensionsUsed }),
    warnings: unusualImages(character.appearance.images),
  };
}
